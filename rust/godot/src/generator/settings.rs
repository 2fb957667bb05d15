//! From a generator's properties to a request for the core.

use std::collections::BTreeSet;

use dungeon_core::base::seed;
use dungeon_core::generate::modifier::Modifier;
use dungeon_core::generate::role::Role;
use dungeon_core::generate::run::{self, Parts};
use dungeon_core::map::{EditedMap, Surface};
use dungeon_core::{Request, Result};
use godot::prelude::*;

use crate::resources::floor::DungeonFloor;
use crate::resources::layout::LayoutSlot;
use crate::resources::modifier::ModifierList;
use crate::resources::piece::PieceList;
use crate::resources::population::DungeonPopulation;
use crate::resources::role::RoleList;
use crate::resources::theme::{DungeonTheme2D, DungeonTheme3D};
use crate::{layouts, pieces};

/// A copy of the properties that every generator has.
pub struct Settings {
    pub layout: LayoutSlot,
    pub modifiers: ModifierList,
    /// A fault stays a value, since showing a saved map needs no settings.
    pub surface_types: Result<Vec<Surface>>,
    pub population: Option<Gd<DungeonPopulation>>,
    pub roles: RoleList,
    pub floors: Vec<Option<Gd<DungeonFloor>>>,
    pub seed: i64,
    pub seed_text: GString,
    pub use_random_seed: bool,
    pub depth: i64,
    pub generate_on_ready: bool,
    pub use_thread: bool,
}

/// The resources for one depth. A theme is `None` where no floor sets it.
pub struct DepthSettings {
    pub layout: LayoutSlot,
    pub modifiers: ModifierList,
    /// A fault stays a value, since showing a saved map needs no settings.
    pub surface_types: Result<Vec<Surface>>,
    pub population: Option<Gd<DungeonPopulation>>,
    pub roles: RoleList,
    pub theme_2d: Option<Gd<DungeonTheme2D>>,
    pub theme_3d: Option<Gd<DungeonTheme3D>>,
}

impl Settings {
    /// The seed that is set, as a number or as text.
    pub fn fixed_seed(&self) -> i64 {
        seed::from_text(&self.seed_text.to_string()).unwrap_or(self.seed)
    }

    /// The seed for the next map.
    pub fn next_seed(&self) -> i64 {
        if self.use_random_seed { random_seed() } else { self.fixed_seed() }
    }

    /// Each of `floors` as the core knows it.
    pub fn core_floors(&self) -> Vec<run::Floor> {
        let floors = self.floors.iter();
        floors
            .map(|floor| floor.as_ref().map(|floor| floor.bind().settings()).unwrap_or_default())
            .collect()
    }

    /// The resources that serve `depth`, which the seed picks among the floors.
    pub fn at_depth(&self, seed: i64, depth: i64) -> Result<DepthSettings> {
        Ok(self.of_floors(run::choose(&self.core_floors(), seed, depth)?))
    }

    /// Each resource from the floor with that index, or else the generator's own.
    pub fn of_floors(&self, picks: Parts<Option<usize>>) -> DepthSettings {
        let floor = |pick: Option<usize>| Some(self.floors[pick?].as_ref()?.bind());
        DepthSettings {
            layout: floor(picks.layout).map_or(self.layout.clone(), |floor| floor.layout.clone()),
            modifiers: floor(picks.layout_modifiers)
                .map_or_else(|| self.modifiers.clone(), |floor| floor.layout_modifiers.list()),
            surface_types: self.surface_types.clone(),
            population: floor(picks.population)
                .map_or(self.population.clone(), |floor| floor.population.clone()),
            roles: floor(picks.room_roles)
                .map_or_else(|| self.roles.clone(), |floor| RoleList::new(&floor.room_roles)),
            theme_2d: floor(picks.theme_2d).and_then(|floor| floor.theme_2d.clone()),
            theme_3d: floor(picks.theme_3d).and_then(|floor| floor.theme_3d.clone()),
        }
    }
}

impl DepthSettings {
    pub fn request(&self, seed: i64, depth: i64) -> Result<Request> {
        let population = self.population.as_ref().map(|population| population.bind().settings());
        Ok(Request {
            layout: layouts::read(&self.layout)?,
            modifiers: self.core_modifiers()?,
            surface_types: self.surface_types.clone()?,
            population: population.transpose()?,
            roles: self.core_roles()?,
            seed,
            depth,
        })
    }

    /// This may instantiate the scenes of pieces, so the caller must have nothing bound.
    pub fn core_roles(&self) -> Result<Vec<Role>> {
        self.roles.settings(pieces::settings, layouts::read_modifiers)
    }

    /// As [`Self::core_roles`].
    pub fn core_modifiers(&self) -> Result<Vec<Modifier>> {
        layouts::read_modifiers(&self.modifiers)
    }

    /// Leaves out the script modifiers that cannot run in the editor, and says why for each.
    pub fn skip_scripts_without_tool(&mut self) -> Vec<String> {
        let lists = self.roles.modifiers_mut().chain([&mut self.modifiers]);
        lists.flat_map(ModifierList::skip_scripts_without_tool).collect()
    }

    /// The id of each surface that a new map may have, and of those that `map` has.
    pub fn surface_ids(&self, map: Option<&EditedMap>) -> Vec<String> {
        let built_in = Surface::built_in();
        let of_map = map.into_iter().flat_map(EditedMap::surface_types);
        let all = built_in.iter().chain(self.surface_types.iter().flatten()).chain(of_map);
        let ids: BTreeSet<_> = all.map(|surface| surface.id.clone()).collect();
        ids.into_iter().collect()
    }

    /// The pieces of the layout, of the roles and of all their modifiers.
    pub fn pieces(&self) -> Result<PieceList> {
        let mut pieces = self.layout.pieces();
        let storeys = self.layout.storey_layouts().unwrap_or_default();
        storeys.iter().try_for_each(|layout| pieces.merge(&layout.pieces()))?;
        self.roles.iter().try_for_each(|role| pieces.merge(&role.pieces))?;
        let lists = self.roles.iter().map(|role| &role.modifiers).chain([&self.modifiers]);
        lists.flat_map(ModifierList::pieces).try_for_each(|vaults| pieces.merge(&vaults))?;
        Ok(pieces)
    }
}

/// A seed from the operating system, so that Godot's own generator is left alone.
pub fn random_seed() -> i64 {
    use std::hash::BuildHasher;
    seed::json_safe(std::hash::RandomState::new().hash_one(()))
}
