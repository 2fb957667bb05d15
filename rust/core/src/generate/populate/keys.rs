//! Finds each key a place that is reached before its lock.

use super::cuts::region_at;
use super::doorways::Doorway;
use super::floor::Floor;
use crate::base::grid::{BitGrid, Regions};
use crate::map::{AreaKind, SpawnKind};
use crate::{Cell, CellKind};

/// A key within this many cells of a lock takes no looking for.
const LOCK_SIGHT: i32 = 4;

/// A cell for the key of each of `locks`, if there is one. The locks part the map, do not touch
/// each other and come nearest first, so each is reached once the earlier ones are open.
///
/// A key goes into the part that opened last and has a spot, which makes the locks a chain.
pub fn plan(floor: &Floor, locks: &[Doorway], to_exit: &BitGrid) -> Vec<Option<Cell>> {
    let mut open = BitGrid::of(floor.map.cells(), CellKind::is_walkable);
    locks.iter().for_each(|lock| open.fill(lock.rect, false));
    let parts = Regions::of(&open);
    let mut spots = spots(floor, &parts, locks, to_exit);
    spots.sort_unstable();

    // The spots that are left in each part that has opened, the best last.
    let mut within_reach = Vec::new();
    let mut entrance = floor.map.start();
    let key_for = |lock: &Doorway| {
        let part = region_at(&parts, entrance);
        let [from, to] = [part, part + 1].map(|part| spots.partition_point(|spot| spot.0 < part));
        within_reach.push(spots[from..to].iter());
        entrance = lock.beyond();
        within_reach.iter_mut().rev().find_map(|left| left.next_back()).map(|(_, spot)| spot.cell)
    };
    locks.iter().map(key_for).collect()
}

/// The greatest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    is_in_side_area: bool,
    is_off_path: bool,
    is_out_of_corridors: bool,
    is_away_from_locks: bool,
    stands_apart: bool,
    distance: i32,
    cell: Cell,
}

/// The drawn spots and the best derived one of each run, with the parts that they lie in.
fn spots(
    floor: &Floor,
    parts: &Regions,
    locks: &[Doorway],
    to_exit: &BitGrid,
) -> Vec<(usize, Spot)> {
    let around_locks = |margin| {
        let mut cells = BitGrid::new(floor.map.size());
        locks.iter().for_each(|lock| cells.fill(lock.rect.grown(margin), true));
        cells
    };
    let (locked, near_locks) = (around_locks(0), around_locks(LOCK_SIGHT));
    let mut near_things = BitGrid::new(floor.map.size());
    floor.map.spawns().iter().for_each(|spawn| near_things.fill(spawn.rect.grown(1), true));
    let areas = floor.map.areas();
    let rate = |cell: Cell| {
        let area = &areas[areas.id_of_walkable(cell)];
        Spot {
            is_in_side_area: !area.on_main_path,
            is_off_path: !to_exit.get(cell),
            is_out_of_corridors: area.kind != AreaKind::Corridor,
            is_away_from_locks: !near_locks.get(cell),
            stands_apart: !near_things.get(cell),
            distance: floor.map.distances[cell],
            cell,
        }
    };
    let is_free = |&cell: &Cell| floor.is_free(SpawnKind::Key, cell);
    let is_derived =
        |&cell: &Cell| floor.spots.are_derived(SpawnKind::Key, areas.id_of_walkable(cell));
    let drawn = floor.spots.of(SpawnKind::Key).filter(|&cell| !locked.get(cell)).filter(is_free);
    let derived = parts.iter().filter_map(|(run, part)| {
        Some((part, run.rect().cells().filter(is_free).filter(is_derived).map(rate).max()?))
    });
    // A maze has millions of runs, so a list that grew by doubling would set the peak of memory.
    let mut spots = Vec::with_capacity(floor.spots.of(SpawnKind::Key).len() + parts.runs.len());
    spots.extend(drawn.map(|cell| (region_at(parts, cell), rate(cell))).chain(derived));
    spots
}
