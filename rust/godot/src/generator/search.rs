//! `find_seeds`: copies the settings of every floor, so that any thread can make any seed's map.

use dungeon_core::search::Search;
use dungeon_core::{Request, Result, refuse, run};
use godot::prelude::*;

use super::settings::Settings;
use super::{Generator, driver};
use crate::layouts::LayoutSlot;
use crate::population::DungeonPopulation;
use crate::query::DungeonQuery;

pub fn find_seeds(
    this: &Gd<impl Generator>,
    query: Option<Gd<DungeonQuery>>,
    count: i64,
    max_tries: i64,
) -> PackedInt64Array {
    let settings = this.bind().settings();
    let seeds = search(&settings, query, Search::new(settings.fixed_seed(), count, max_tries));
    driver::report(this, seeds.as_ref().err());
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
    // A fault stays a value, as it matters only to the seeds that choose that resource.
    let copy = |layout: &LayoutSlot, population: &Option<Gd<DungeonPopulation>>| {
        (layout.settings(), population.as_ref().map(|it| it.bind().settings()).transpose())
    };
    let own = copy(&settings.layout, &settings.population);
    let floors = settings.floors.iter().map(|floor| floor.as_ref().map(Gd::bind));
    let floors: Vec<_> =
        floors.map(|floor| floor.map(|it| copy(&it.layout, &it.population))).collect();
    let (run, depth) = (settings.run(), settings.depth);

    let request_for = |seed| {
        let picks = run::choose(&run, seed, depth)?;
        let source = |pick: Option<usize>| pick.and_then(|it| floors[it].as_ref()).unwrap_or(&own);
        let ((layout, _), (_, population)) = (source(picks.layout), source(picks.population));
        Ok(Request { layout: layout.clone()?, population: population.clone()?, seed, depth })
    };
    let threads = if settings.use_thread { search.threads } else { 1 };
    Search { threads, ..search }.run(&query, request_for)
}
