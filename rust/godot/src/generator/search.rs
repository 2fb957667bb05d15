//! `find_seeds`: copies the settings of every floor, so that any thread can make any seed's map.

use dungeon_core::generate::run;
use dungeon_core::search::Search;
use dungeon_core::{Request, Result, refuse};
use godot::prelude::*;

use super::settings::Settings;
use super::state::{Generator, report};
use crate::layouts;
use crate::resources::floor::DungeonFloor;
use crate::resources::layout::LayoutSlot;
use crate::resources::population::DungeonPopulation;
use crate::resources::query::DungeonQuery;

pub fn find_seeds(
    this: &Gd<impl Generator>,
    query: Option<Gd<DungeonQuery>>,
    count: i64,
    max_tries: i64,
) -> PackedInt64Array {
    let settings = this.bind().settings();
    let seeds = search(&settings, query, Search::new(settings.fixed_seed(), count, max_tries));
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
    let threads = if settings.use_thread { search.threads } else { 1 };
    Search { threads, ..search }.run(&query, requests(settings))
}

/// The request for any seed, on any thread.
pub fn requests(settings: &Settings) -> impl Fn(i64) -> Result<Request> + Send + Sync + use<> {
    // A fault stays a value, as it matters only to the seeds that choose that resource.
    let copy = |layout: &LayoutSlot, population: &Option<Gd<DungeonPopulation>>| {
        (layouts::read(layout), population.as_ref().map(|it| it.bind().settings()).transpose())
    };
    let own = copy(&settings.layout, &settings.population);
    let copy_floor = |floor: &Gd<DungeonFloor>| {
        let (layout, population) = (floor.bind().layout.clone(), floor.bind().population.clone());
        copy(&layout, &population)
    };
    let floors: Vec<_> = settings.floors.iter().map(|it| it.as_ref().map(copy_floor)).collect();
    let (run, depth) = (settings.core_floors(), settings.depth);

    move |seed| {
        let picks = run::choose(&run, seed, depth)?;
        let source = |pick: Option<usize>| pick.and_then(|it| floors[it].as_ref()).unwrap_or(&own);
        let ((layout, _), (_, population)) = (source(picks.layout), source(picks.population));
        Ok(Request {
            layout: layout.clone()?,
            population: population.clone()?,
            roles: Vec::new(),
            seed,
            depth,
        })
    }
}
