//! Places spawns on a surveyed map, so that rewards lie far from the start and behind enemies.

pub(crate) mod checks;
mod cuts;
mod depths;
mod doors;
mod doorways;
pub(super) mod ends;
mod enemies;
pub(super) mod entrances;
mod entry;
mod exit_locks;
mod few_spots;
mod floor;
mod gates;
mod items;
mod keys;
mod listed;
mod lock_chain;
mod lock_sites;
mod locks;
mod narrows;
mod pool;
mod props;
mod rooms;
mod scatter;
mod settings;
mod spots;
mod stairs;
mod treasure;

pub use self::depths::SCALE_CELLS;
pub use self::entry::{Entry, MAX_COUNT, MAX_DANGER, MAX_FOOTPRINT, MAX_GROUP_SIZE};
use self::floor::Floor;
use self::pool::EntryPool;
pub(super) use self::rooms::{Contents, RoleContents};
pub use self::settings::{MAX_ENTRIES, MAX_LOCKS, Pick, Population};
use super::carving::Marks;
use super::job::Job;
use crate::base::random::Stage;
use crate::map::SpawnKind;
use crate::{Map, Result};

/// Places one kind of spawn.
type Step = fn(&mut Floor, &Population, &mut Job);

/// Locks come before gates, which have many more doorways to choose from. Props come last, so
/// that they can keep clear of everything that a player must reach.
const STEPS: [Step; 7] = [
    enemies::place,
    treasure::place,
    items::place,
    locks::place,
    gates::place,
    doors::place,
    props::place,
];

/// Adds every spawn, the distances and the scores. `population` must have passed its check. A map
/// with roles has its start and its exit already.
pub(super) async fn populate(
    map: &mut Map,
    marks: &Marks,
    contents: &Contents,
    population: Option<&Population>,
    job: &mut Job<'_>,
) -> Result<()> {
    if let Some(lines) = &marks.spawns {
        map.names.locks = marks.lock_names.clone().into_iter().collect();
        return listed::place(map, lines, contents, population);
    }
    if map.spawns.is_empty() {
        ends::place(map, marks, population.map_or(Pick::Deepest, |it| it.exit_pick), job)?;
    }
    stairs::place(map, population, job);
    let Some(population) = population else {
        if !contents.roles.is_empty() || !marks.locks.is_empty() {
            rooms::place(&mut Floor::new(map, marks), contents, marks, &[], job);
        }
        map.measure_scores();
        return Ok(());
    };
    let population = &*depths::for_level(population, map);
    name_ends(map, population, job);
    job.checkpoint(0.0).await?;
    let mut floor = Floor::new(map, marks);
    rooms::place(&mut floor, contents, marks, &population.entries, job);
    for (done, step) in STEPS.into_iter().enumerate() {
        job.checkpoint((done + 1) as f32 / (STEPS.len() + 1) as f32).await?;
        step(&mut floor, population, job);
    }
    few_spots::report(&floor, population, job);
    Ok(())
}

/// Gives the start and the exit the ids of their entries.
fn name_ends(map: &mut Map, population: &Population, job: &Job) {
    for (index, kind) in [SpawnKind::Start, SpawnKind::Exit].into_iter().enumerate() {
        let mut pool = EntryPool::new(population, &[kind]);
        if let Some(member) = pool.next(&mut job.branch(Stage::EndEntries, index as u32)) {
            map.spawns[index].entry_id = pool.take(member).id;
        }
    }
}
