//! Items, which reward exploring dead ends and corners.

use std::collections::BinaryHeap;

use super::floor::Floor;
use super::pool::EntryPool;
use super::scatter::{Cells, PlacementRule, Scatter};
use super::settings::Population;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::{AreaId, AreaKind, SpawnKind};
use crate::{Cell, Map};

const RULE: PlacementRule =
    PlacementRule { kind: SpawnKind::Item, footprint: 1, priority, derive: nooks };

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    if population.item_count == 0 {
        return;
    }
    let mut rng = job.stream(Stage::Items);
    let mut pool = EntryPool::new(population, &[SpawnKind::Item]);
    let mut scatter = Scatter::new(RULE, floor, &mut rng);
    for member in pool.draw(population.item_count, &mut rng) {
        let Some(rect) = scatter.next(floor, &mut rng, |_| true) else { break };
        floor.add(pool.take(member), rect);
    }
    pool.report("item_count", population.item_count, "give the map more space or item spots", job);
}

/// Corridors come last. Among other areas, the area with the fewest pickups comes first. Ties go to
/// dead ends, then rooms with one neighbour, then other rooms.
fn priority(_: &PlacementRule, floor: &Floor, id: AreaId, load: u32, rng: &mut Stream) -> u64 {
    let areas = floor.map.areas();
    let seclusion = match areas[id].kind {
        _ if floor.spots.are_drawn(SpawnKind::Item, id) => 4,
        AreaKind::DeadEnd => 4,
        AreaKind::Corridor => 0,
        AreaKind::Room if id == floor.start_area() => 1,
        AreaKind::Room if areas.neighbors(id).len() == 1 => 3,
        AreaKind::Room => 2,
    };
    let emptiness = u64::from(u32::MAX - load);
    u64::from(seclusion > 0) << 60 | emptiness << 24 | seclusion << 16 | rng.bits() >> 48
}

/// The most walled-in cells first, and of those the farthest from the start.
fn nooks(map: &Map, area: AreaId, _: &mut Stream) -> Cells {
    let walls = |cell: Cell| {
        cell.neighbors().iter().filter(|&&next| !map.cells[next].is_walkable()).count()
    };
    let rank = |cell, steps| (walls(cell) as u8, steps, cell);
    let mut cells = BinaryHeap::from(map.distances.map_cells(map.areas.runs(area), rank));
    Box::new(std::iter::from_fn(move || cells.pop().map(|(_, _, cell)| cell)))
}
