//! `find_seeds`: copies the settings of every floor, so that any thread can make any seed's map.

use dungeon_core::generate::run::{self, Parts};
use dungeon_core::search::Search;
use dungeon_core::{Request, Result, refuse};
use godot::prelude::*;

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
    let copy = |floor: Option<usize>| {
        let picks =
            Parts { layout: floor, population: floor, room_roles: floor, ..Parts::default() };
        let chosen = settings.of_floors(picks);
        let population = chosen.population.as_ref().map(|it| it.bind().settings()).transpose();
        (layouts::read(&chosen.layout), population, chosen.core_roles())
    };
    let own = copy(None);
    let floors: Vec<_> = (0..settings.floors.len()).map(|index| copy(Some(index))).collect();
    let (run, depth) = (settings.core_floors(), settings.depth);

    move |seed| {
        let picks = run::choose(&run, seed, depth)?;
        let source = |pick: Option<usize>| pick.map_or(&own, |index| &floors[index]);
        let ((layout, ..), (_, population, _), (.., roles)) =
            (source(picks.layout), source(picks.population), source(picks.room_roles));
        Ok(Request {
            layout: layout.clone()?,
            population: population.clone()?,
            roles: roles.clone()?,
            seed,
            depth,
        })
    }
}
