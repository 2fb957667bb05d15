//! Chooses locks that bar the exit, however many loops the map has.
//!
//! A doorway joins the two masses of rock at its ends. Doorways and masses that form a ring divide
//! the map in two. If the main path crosses that ring once, the start and the exit lie on
//! different sides.
//!
//! ```text
//! ###########
//! #<..L....>#
//! #.#######.#     two doorways, and the mass of rock between them
//! #...L.....#
//! ###########
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::cuts::Cuts;
use super::floor::Floor;
use crate::base::grid::BitGrid;
use crate::base::lists::Lists;
use crate::base::random::Stream;
use crate::map::{Connector, MAX_DOOR_WIDTH, SpawnKind};
use crate::{Cell, CellKind, Direction, Rect};

/// The longest row of cells that is locked, in a cave without any narrower place.
const MAX_WIDTH: i32 = 2 * MAX_DOOR_WIDTH;
/// The steps around the start that stay free, so that the first key has a cell.
const START_GAP: i32 = 3;
/// The cells between the doorways of two locks.
const LOCK_GAP: i32 = 1;
/// The cost of each step by which a lock is too near to another lock or to the exit.
const CROWDING_COST: usize = 20;
/// How many doorways on the main path are compared for one lock, and tried at most.
const COMPARED: usize = 12;
const MAX_TRIED: usize = 64;
/// The most masses of rock that the search for one ring visits.
const MAX_VISITED: usize = 2000;

/// A row of floor cells from wall to wall.
#[derive(Clone, Copy)]
struct Row {
    doorway: Connector,
    masses: [usize; 2],
    cost: i32,
}

/// The doorways of up to `count` locks, spread along the main path.
pub fn choose(floor: &Floor, count: usize, rng: &mut Stream) -> Vec<Vec<Connector>> {
    let path = floor.map.main_path();
    let mut rings = Rings::new(floor, &path);
    // The start's room may be closed to the population, and every key needs a cell before its lock.
    let free = (0..path.len()).filter(|&step| floor.is_free(SpawnKind::Key, path[step]));
    let last_needed = free.take(START_GAP as usize).last().unwrap_or(0);
    rings.crossings.retain(|&(step, _)| step > last_needed);
    let (mut locks, mut steps) = (Vec::new(), BTreeSet::from([path.len()]));
    let spacing = path.len() / (count + 2);
    for share in 0..count {
        // The first lock of few stands well away from the start.
        let [from, to] = [share, share + 1].map(|it| (2 * it + 1) * path.len() / (2 * count + 1));
        let mut crossings = rings.crossings.clone();
        crossings.retain(|(_, row)| rings.is_clear(row));
        rng.shuffle(&mut crossings);
        let miss = |step: usize| from.saturating_sub(step).max(step.saturating_sub(to));
        let crowding = |step: usize| {
            let nearest = [steps.range(..step).next_back(), steps.range(step..).next()];
            let gap = nearest.into_iter().flatten().map(|other| other.abs_diff(step)).min();
            gap.map_or(0, |gap| spacing.saturating_sub(gap))
        };
        let cost_of =
            |step: usize, cost: i32| cost + (miss(step) + CROWDING_COST * crowding(step)) as i32;
        crossings.sort_by_cached_key(|&(step, row)| cost_of(step, row.cost));
        // Where loops abound, the smallest rings are those around the start and around the exit.
        let by_end = |&(step, _): &(usize, Row)| step.min(path.len() - step);
        if crossings.len() > MAX_TRIED {
            crossings[MAX_TRIED / 2..].sort_by_key(by_end);
        }
        let found = crossings.iter().take(MAX_TRIED).filter_map(|&(step, row)| {
            let ring = rings.through(row)?;
            Some((cost_of(step, ring.iter().map(|row| row.cost).sum()), step, ring))
        });
        let Some((_, step, ring)) = found.take(COMPARED).min_by_key(|it| it.0) else { break };
        steps.insert(step);
        ring.iter().for_each(|row| rings.locked.fill(row.doorway.rect.grown(LOCK_GAP), true));
        locks.push(ring.iter().map(|row| row.doorway).collect());
    }
    locks
}

struct Rings {
    /// The rows that the main path crosses, each with the number of that step.
    crossings: Vec<(usize, Row)>,
    /// The rows off the main path, and their indexes by mass.
    others: Vec<Row>,
    by_mass: Lists<u32>,
    /// The cells that no further lock may cover.
    locked: BitGrid,
}

impl Rings {
    fn new(floor: &Floor, path: &[Cell]) -> Self {
        let cuts = Cuts::of(floor.map);
        let mut on_path = BitGrid::new(floor.map.size());
        path.iter().for_each(|&cell| on_path.fill(Rect::of(cell), true));
        let (mut crossings, mut others) = (Vec::new(), Vec::new());
        for_each_row(floor, |doorway, cost| {
            if cuts.has_stairs_round(doorway.rect) {
                return;
            }
            let row = Row { doorway, masses: cuts.masses_at_ends(doorway), cost };
            let touched = doorway.rect.cells().filter(|&cell| on_path.get(cell));
            let steps = touched.map(|cell| floor.map.distances.at(cell) as usize);
            if let Some((first, last)) = steps.clone().min().zip(steps.max()) {
                let [entering, leaving] = [first - 1, last].map(|step| path[step + 1] - path[step]);
                if entering == leaving {
                    let is_along = entering == doorway.facing.offset();
                    let facing = if is_along { doorway.facing } else { doorway.facing.opposite() };
                    crossings
                        .push((first, Row { doorway: Connector { facing, ..doorway }, ..row }));
                }
            } else if row.masses[0] != row.masses[1] {
                others.push(row);
            }
        });
        let by_mass = Lists::collect(cuts.mass_count(), || {
            others.iter().zip(0..).flat_map(|(row, index)| row.masses.map(|mass| (mass, index)))
        });
        let mut locked = BitGrid::new(floor.map.size());
        let solid = floor
            .map
            .spawns
            .iter()
            .filter(|it| matches!(it.kind, SpawnKind::Lock | SpawnKind::Prop));
        solid.for_each(|spawn| locked.fill(spawn.rect.grown(LOCK_GAP), true));
        floor.map.secret_doors().for_each(|door| locked.fill(door.rect.grown(LOCK_GAP), true));
        Self { crossings, others, by_mass, locked }
    }

    fn is_clear(&self, row: &Row) -> bool {
        !self.locked.any_in(row.doorway.rect)
    }

    /// The cheapest ring that crosses the main path at `first`, unless its rows touch each other.
    fn through(&self, first: Row) -> Option<Vec<Row>> {
        let [from, to] = first.masses;
        // The row that each mass was reached by.
        let mut reached: FxHashMap<usize, u32> = FxHashMap::default();
        let mut next = BinaryHeap::from([Reverse((0, from, u32::MAX))]);
        while !reached.contains_key(&to) {
            let Reverse((cost, mass, by)) = next.pop().filter(|_| reached.len() < MAX_VISITED)?;
            if *reached.entry(mass).or_insert(by) != by || mass == to {
                continue;
            }
            for &index in self.by_mass.get(mass) {
                let row = &self.others[index as usize];
                let other = row.masses[0] + row.masses[1] - mass;
                if !reached.contains_key(&other) && self.is_clear(row) {
                    next.push(Reverse((cost + row.cost, other, index)));
                }
            }
        }
        let (mut ring, mut mass) = (vec![first], to);
        while mass != from {
            let row = self.others[reached[&mass] as usize];
            if ring.iter().any(|other| other.doorway.rect.grown(1).intersects(row.doorway.rect)) {
                return None;
            }
            mass = row.masses[0] + row.masses[1] - mass;
            ring.push(row);
        }
        Some(ring)
    }
}

/// Visits each row of cells that a lock could close, with the cost of that.
fn for_each_row(floor: &Floor, mut visit: impl FnMut(Connector, i32)) {
    let open = BitGrid::of(floor.map.cells(), CellKind::is_walkable);
    for way in [Direction::Down, Direction::Right] {
        let along = way.across();
        for first in open.clone().without(&open.shifted(along)).cells() {
            let width = (1..=MAX_WIDTH).find(|&width| !open.get(first + along.offset() * width));
            let Some(width) = width else { continue };
            let rect = Rect::spanning(first, first + along.offset() * (width - 1));
            let side = |way| floor.map.distances.at(rect.center().step(way));
            let facing = if side(way) < side(way.opposite()) { way.opposite() } else { way };
            let doorway = Connector { rect, facing };
            if let Some(cost) = cost_of(floor, doorway) {
                visit(doorway, cost);
            }
        }
    }
}

/// A drawn spot is the best place for a lock, then a door, a corridor, and a narrow part of a room.
fn cost_of(floor: &Floor, doorway: Connector) -> Option<i32> {
    let (map, rect, width) = (&*floor.map, doorway.rect, doorway.width());
    let kind = map.cells[rect.top_left()];
    let is_passable = |cell: &Cell| {
        [doorway.facing, doorway.facing.opposite()]
            .iter()
            .all(|&way| map.is_walkable(cell.step(way)))
    };
    let passable = rect.cells().filter(is_passable).count() as i32;
    // A passage that runs diagonally through a cave has no row with floor all along both sides.
    let needed = if kind == CellKind::Room { (width + 1) / 2 } else { width };
    let is_usable = |cell: Cell| {
        (map.cells[cell] == CellKind::Door) == (kind == CellKind::Door)
            && map.distances.at(cell) > START_GAP
            && floor.is_vacant(SpawnKind::Lock, cell)
    };
    if passable < needed
        || !rect.cells().all(is_usable)
        || kind == CellKind::Door && width > MAX_DOOR_WIDTH
    {
        return None;
    }
    let area = map.areas.id_of_walkable(rect.top_left());
    if floor.spots.within(SpawnKind::Lock, area).any(|cell| rect.contains(cell)) {
        return Some(1);
    }
    let unmarked = if floor.spots.are_derived(SpawnKind::Lock, area) { 0 } else { 100 };
    Some(
        match kind {
            CellKind::Door => 20 + width,
            CellKind::Corridor => 35 + width,
            _ => 50 + 2 * width * width + 10 * (width - passable),
        } + unmarked,
    )
}
