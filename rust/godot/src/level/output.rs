//! Where a level goes and what it is made of, read and checked before anything changes.

use dungeon_core::{Cell, Map, Result};
use godot::prelude::*;

use super::navigation::Clearance;
use super::spawn_scenes::SpawnScenes;
use super::targets::{GROUND, Targets};
use super::theme::CheckedTheme;
use crate::backend::Backend;
use crate::pieces::{Extent, PieceScenes};
use crate::resources::piece::PieceList;
use crate::resources::population::DungeonPopulation;
use crate::resources::role::RoleList;

/// A copy of the properties that say how a level is shown.
pub struct OutputSettings<B: Backend> {
    pub targets: Targets<B>,
    pub theme: Option<Gd<B::Theme>>,
    pub spawn_parent: Gd<Node>,
    /// `None` builds no navigation.
    pub agent_radius: Option<f64>,
}

/// The part of a request that refers to engine objects, and so stays on the main thread.
pub struct Output<B: Backend> {
    pub targets: Targets<B>,
    pub spawn_parent: Gd<Node>,
    pub(super) theme: CheckedTheme<B>,
    pub(super) spawn_scenes: SpawnScenes,
    pub(super) piece_scenes: PieceScenes<B>,
    pub(super) clearance: Option<Clearance>,
}

impl<B: Backend> Output<B> {
    pub fn read(
        settings: OutputSettings<B>,
        pieces: &PieceList,
        population: Option<&Gd<DungeonPopulation>>,
        roles: &RoleList,
        surface_ids: &[String],
    ) -> Result<Self> {
        let OutputSettings { targets, theme, spawn_parent, agent_radius } = settings;
        let theme = CheckedTheme::read(&targets, theme, roles, surface_ids)?;
        let spawn_scenes = SpawnScenes::new::<B>(population, roles)?;
        let ground = targets.ground();
        let piece_scenes =
            PieceScenes::new(pieces, &targets.models(), &theme.libraries, Extent::Whole)?;
        let clearance = |radius| Clearance::new::<B>(radius, &ground, &theme.libraries[GROUND]);
        let clearance = agent_radius.map(clearance).transpose()?;
        Ok(Self { targets, spawn_parent, theme, spawn_scenes, piece_scenes, clearance })
    }

    /// For a level whose spawns are in the scene already.
    pub fn without_spawns(self) -> Self {
        Self { spawn_scenes: SpawnScenes::default(), ..self }
    }

    /// Whether the ground already has the library that the level would be painted from.
    pub fn has_its_library(&self) -> bool {
        let ground = self.targets.are_alive().then(|| self.targets.layer(GROUND)).flatten();
        let library = self.theme.libraries[GROUND].clone().upcast::<Resource>().to_variant();
        ground.is_none_or(|ground| ground.upcast::<Node>().get(B::LIBRARY) == library)
    }

    /// The cells of `map` that the theme's decoration blocks.
    pub fn decoration_obstacles(&self, map: &Map) -> Vec<Cell> {
        self.piece_scenes.looks.obstacles(&*self.theme.art, map)
    }

    /// Refuses a map that was made with other entries or pieces.
    pub fn check(&self, map: &Map) -> Result<()> {
        self.spawn_scenes.check(map)?;
        self.piece_scenes.looks.check(map)
    }
}
