//! Where a level goes and what it is made of, read and checked before anything changes.

use dungeon_core::map::EditedMap;
use dungeon_core::tiling::{Painting, PieceArt};
use dungeon_core::{Cell, Map, Result};
use godot::prelude::*;

use super::navigation::{Clearance, has_own};
use super::spawn_scenes::SpawnScenes;
use super::targets::{GROUND, Targets};
use super::theme::CheckedTheme;
use crate::backend::{Backend, FittedArt, Painted};
use crate::pieces::{Extent, PieceScenes};
use crate::resources::piece::PieceList;
use crate::resources::population::DungeonPopulation;
use crate::resources::role::RoleList;
use crate::resources::theme::{FIT_HASH, StoreyNeeds};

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
        let piece_scenes = PieceScenes::new(
            pieces,
            &targets.models(),
            &theme.libraries,
            theme.fitted.cell_size,
            Extent::Whole,
        )?;
        let clearance = |radius| Clearance::new::<B>(radius, &ground, &theme.fitted);
        let clearance = agent_radius.map(clearance).transpose()?;
        Ok(Self { targets, spawn_parent, theme, spawn_scenes, piece_scenes, clearance })
    }

    /// For a level with storeys whose stairs have that length, or with `None` for a flat level.
    pub fn with_stairs(mut self, stair_length: Option<i32>) -> Result<Self> {
        let Some(stair_length) = stair_length else { return Ok(self) };
        let (ground, piece_height) = (self.targets.ground(), self.piece_scenes.looks.wall_height());
        self.theme.fit_storeys(&ground, StoreyNeeds { stair_length, piece_height })?;
        if !B::STOREYS_OVERLAP
            && self.clearance.is_none()
            && has_own::<B>(&ground, &self.theme.libraries[GROUND])
        {
            self.theme.warnings.push(format!(
                "The navigation of the target's items does not cover stairs, so agents stay on their \
                 storey. Turn off {} on the target, and turn on build_navigation.",
                B::OWN_NAVIGATION
            ));
        }
        Ok(self)
    }

    /// The same for one storey, which is painted into `targets` and has no spawns of its own.
    pub(super) fn for_storey(&self, targets: Targets<B>) -> Self {
        Self {
            targets,
            spawn_parent: self.spawn_parent.clone(),
            theme: self.theme.clone(),
            spawn_scenes: SpawnScenes::default(),
            piece_scenes: self.piece_scenes.clone(),
            clearance: self.clearance,
        }
    }

    /// For a level whose spawns are in the scene already.
    pub fn without_spawns(self) -> Self {
        Self { spawn_scenes: SpawnScenes::default(), ..self }
    }

    /// Whether the theme has walls that are sorted with the player.
    pub fn is_y_sorted(&self) -> bool {
        self.theme.art.face_height() > 0
    }

    /// Whether the ground already has the library that the level would be painted from.
    pub fn has_its_library(&self) -> bool {
        let ground = self.targets.are_alive().then(|| self.targets.layer(GROUND)).flatten();
        let library = self.theme.libraries[GROUND].clone().upcast::<Resource>().to_variant();
        // A library with moved items is made anew each time, and counts in the look's fingerprint.
        self.theme.fitted.libraries[GROUND] != self.theme.libraries[GROUND]
            || ground.is_none_or(|ground| ground.upcast::<Node>().get(B::LIBRARY) == library)
    }

    /// A hash of the cells of `paintings`, and of how the theme sizes them and moves its items.
    pub fn look_fingerprint<'a>(
        &self,
        paintings: impl Iterator<Item = &'a Painting<Painted<B>>>,
    ) -> i64 {
        let FittedArt { libraries, cell_size, .. } = &self.theme.fitted;
        let moved = libraries.iter().map(|library| library.upcast_ref::<Resource>());
        let moved = moved.filter(|it| it.has_meta(FIT_HASH)).map(|it| it.get_meta(FIT_HASH));
        let hashes = moved.chain(cell_size.map(|size| size.to_variant())).map(|it| it.hash_u32());
        hashes.map(i64::from).chain(paintings.map(Painting::fingerprint)).fold(0, i64::wrapping_add)
    }

    /// The cells of `map` that the theme's decoration blocks.
    pub fn decoration_obstacles(&self, map: &Map) -> Vec<Cell> {
        self.piece_scenes.looks.obstacles(&*self.theme.art, map)
    }

    /// Refuses a map that was made with other entries or pieces.
    pub fn check(&self, map: &EditedMap) -> Result<()> {
        self.spawn_scenes.check(map.original())?;
        self.piece_scenes.looks.check_edited(map)
    }
}
