//! `find_seeds`: copies the settings of every floor, so that any thread can make any seed's map.

use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind};
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::Role;
use dungeon_core::generate::run::{self, Parts};
use dungeon_core::map::Surface;
use dungeon_core::search::Search;
use dungeon_core::{Request, Result, refuse};
use godot::prelude::*;

use super::scripts;
use super::settings::Settings;
use super::state::{Generator, report};
use crate::layouts;
use crate::resources::query::DungeonQuery;

pub fn find_seeds(
    this: &Gd<impl Generator>,
    query: Option<Gd<DungeonQuery>>,
    count: i64,
    max_tries: i64,
) -> PackedInt64Array {
    let settings = this.bind().settings();
    let run = || search(&settings, query, Search::new(settings.fixed_seed(), count, max_tries));
    let seeds =
        scripts::check_not_calling(this, "find_seeds").map(|()| scripts::calling(this, run));
    let Some(seeds) = seeds.transpose().map(Result::flatten) else {
        return PackedInt64Array::new();
    };
    report(this, seeds.as_ref().err());
    seeds.unwrap_or_default().into()
}

fn search(
    settings: &Settings,
    query: Option<Gd<DungeonQuery>>,
    search: Search,
) -> Result<Vec<i64>> {
    let Some(query) = query else {
        refuse!("find_seeds(): query is null. Pass a DungeonQuery; a new one matches every map.");
    };
    let query = query.bind().settings()?;
    let requests = Requests::new(settings);
    let threads = if settings.use_thread && !requests.has_script() { search.threads } else { 1 };
    Search { threads, ..search }.run(&query, |seed| requests.for_seed(seed))
}

/// Gives the request for any seed, on any thread.
pub struct Requests {
    own: Resources,
    floors: Vec<Resources>,
    run: Vec<run::Floor>,
    surface_types: Result<Vec<Surface>>,
    depth: i64,
}

/// A fault stays a value, as it matters only to the seeds that choose that resource.
struct Resources {
    layout: Result<Arc<dyn Layout>>,
    modifiers: Result<Vec<Modifier>>,
    population: Result<Option<Population>>,
    roles: Result<Vec<Role>>,
}

impl Requests {
    pub fn new(settings: &Settings) -> Self {
        let copy = |floor: Option<usize>| {
            let chosen = settings.of_floors(Parts {
                layout: floor,
                layout_modifiers: floor,
                population: floor,
                room_roles: floor,
                ..Parts::default()
            });
            Resources {
                layout: layouts::read(&chosen.layout),
                modifiers: chosen.core_modifiers(),
                population: chosen.population.as_ref().map(|it| it.bind().settings()).transpose(),
                roles: chosen.core_roles(),
            }
        };
        Self {
            own: copy(None),
            floors: (0..settings.floors.len()).map(|index| copy(Some(index))).collect(),
            run: settings.core_floors(),
            surface_types: settings.surface_types.clone(),
            depth: settings.depth,
        }
    }

    /// Whether some seed's request may call a script, which only the main thread may do.
    pub fn has_script(&self) -> bool {
        let floors = self.floors.iter().zip(&self.run).filter(|(_, it)| it.serves(self.depth));
        floors.map(|(floor, _)| floor).chain([&self.own]).any(|it| {
            let of_roles = it.roles.iter().flatten().flat_map(|role| &role.modifiers);
            let mut all = it.modifiers.iter().flatten().chain(of_roles);
            it.layout.as_ref().is_ok_and(|layout| layout.has_script())
                || all.any(|it| it.enabled && matches!(it.kind, ModifierKind::Script(_)))
        })
    }

    pub fn for_seed(&self, seed: i64) -> Result<Request> {
        let picks = run::choose(&self.run, seed, self.depth)?;
        let source = |pick: Option<usize>| pick.map_or(&self.own, |index| &self.floors[index]);
        Ok(Request {
            layout: source(picks.layout).layout.clone()?,
            modifiers: source(picks.layout_modifiers).modifiers.clone()?,
            surface_types: self.surface_types.clone()?,
            population: source(picks.population).population.clone()?,
            roles: source(picks.room_roles).roles.clone()?,
            seed,
            depth: self.depth,
        })
    }
}
