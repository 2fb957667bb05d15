//! Finds a cell for each key that the player can reach before the key's lock.

use std::collections::BinaryHeap;

use super::doorways::Doorway;
use super::floor::Floor;
use crate::base::grid::{BitGrid, RegionIndex, Run};
use crate::base::lists::Lists;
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
    let parts = RegionIndex::by_sides(&open);
    let spots = Spots::new(floor, &open, &parts, locks, to_exit);

    // The spots that are left in each part that has opened.
    let mut within_reach = Vec::new();
    let mut entrance = floor.map.start();
    let key_for = |lock: &Doorway| {
        within_reach.push(spots.best_first(parts.at(entrance)));
        entrance = lock.beyond(floor.map);
        within_reach.iter_mut().rev().find_map(Iterator::next)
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

impl Spot {
    /// Whether only a farther spot can be better.
    fn is_flawless(&self) -> bool {
        self.is_in_side_area
            && self.is_off_path
            && self.is_out_of_corridors
            && self.is_away_from_locks
            && self.stands_apart
    }
}

/// The drawn spots and the best derived spot of each run, part by part.
struct Spots<'a> {
    floor: &'a Floor<'a>,
    runs: Lists<Run>,
    drawn: Lists<Cell>,
    to_exit: &'a BitGrid,
    near_locks: BitGrid,
    near_things: BitGrid,
}

impl<'a> Spots<'a> {
    fn new(
        floor: &'a Floor,
        open: &BitGrid,
        parts: &RegionIndex,
        locks: &[Doorway],
        to_exit: &'a BitGrid,
    ) -> Self {
        let around_locks = |margin| {
            let mut cells = BitGrid::new(floor.map.size());
            locks.iter().for_each(|lock| cells.fill(lock.rect.grown(margin), true));
            cells
        };
        let (locked, near_locks) = (around_locks(0), around_locks(LOCK_SIGHT));
        let mut near_things = BitGrid::new(floor.map.size());
        floor.map.spawns().iter().for_each(|spawn| near_things.fill(spawn.rect.grown(1), true));
        let (all, labels) = (open.runs(), parts.labels.iter().map(|&part| part as usize));
        let runs = Lists::collect(parts.count, || labels.clone().zip(all.iter().copied()));
        let is_free = |&cell: &Cell| !locked.get(cell) && floor.is_free(SpawnKind::Key, cell);
        let drawn = Lists::collect(parts.count, || {
            floor.spots.of(SpawnKind::Key).filter(is_free).map(|cell| (parts.at(cell), cell))
        });
        Self { floor, runs, drawn, to_exit, near_locks, near_things }
    }

    /// The farthest runs are rated first, and the others only while they could hold a better spot.
    fn best_first(&self, part: usize) -> impl Iterator<Item = Cell> {
        let (runs, distances) = (self.runs.get(part), &self.floor.map.distances);
        let farthest = |&run: &Run| distances.highest_on(run);
        let mut unrated: BinaryHeap<(i32, u32)> = runs.iter().map(farthest).zip(0..).collect();
        let mut rated: BinaryHeap<_> =
            self.drawn.get(part).iter().map(|&it| self.rate(it)).collect();
        std::iter::from_fn(move || {
            while let Some(&(distance, index)) = unrated.peek()
                && rated.peek().is_none_or(|best| !best.is_flawless() || best.distance <= distance)
            {
                unrated.pop();
                rated.extend(self.best_derived(runs[index as usize]));
            }
            rated.pop().map(|spot| spot.cell)
        })
    }

    fn best_derived(&self, run: Run) -> Option<Spot> {
        let Floor { spots, map, .. } = self.floor;
        let suits = |&cell: &Cell| {
            self.floor.is_free(SpawnKind::Key, cell)
                && spots.are_derived(SpawnKind::Key, map.areas.id_of_walkable(cell))
        };
        run.rect().cells().filter(suits).map(|cell| self.rate(cell)).max()
    }

    fn rate(&self, cell: Cell) -> Spot {
        let map = &*self.floor.map;
        let area = &map.areas[map.areas.id_of_walkable(cell)];
        Spot {
            is_in_side_area: !area.on_main_path,
            is_off_path: !self.to_exit.get(cell),
            is_out_of_corridors: area.kind != AreaKind::Corridor,
            is_away_from_locks: !self.near_locks.get(cell),
            stands_apart: !self.near_things.get(cell),
            distance: map.distances.at(cell),
            cell,
        }
    }
}
