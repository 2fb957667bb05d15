//! Finds a cell for each key that the player can reach before the key's lock.

use super::doorways::Doorway;
use super::floor::Floor;
use crate::base::grid::{BitGrid, Regions};
use crate::map::{AreaKind, SpawnKind};
use crate::{Cell, CellKind};

/// A key within this many cells of a lock is too easy to find.
const LOCK_SIGHT: i32 = 4;

/// A cell for the key of each of `locks`, or `None` where no cell is free. Each lock must divide
/// the map, touch no other lock, and come after the locks nearer to the start. So each lock can be
/// reached once the earlier locks are open.
///
/// A key goes into the most recently opened part that has a spot, so the locks form a chain.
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
        let part = parts.at(entrance);
        let [from, to] = [part, part + 1].map(|part| spots.partition_point(|spot| spot.0 < part));
        within_reach.push(spots[from..to].iter());
        entrance = lock.beyond();
        within_reach.iter_mut().rev().find_map(|left| left.next_back()).map(|(_, spot)| spot.cell)
    };
    locks.iter().map(key_for).collect()
}

/// A candidate cell for a key. Fields compare in order, and the greatest spot is the best.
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

/// The drawn spots and the best derived spot of each run, each with the index of its part.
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
    spots.extend(drawn.map(|cell| (parts.at(cell), rate(cell))).chain(derived));
    spots
}
