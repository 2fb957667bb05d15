//! Measures a whole map on which every step costs 1. This is several times as fast as the general flood.

use rustc_hash::FxHashSet;

use crate::base::grid::Grid;
use crate::map::{CellReader, EditedMap};
use crate::{Cell, CellKind};

const UNREACHED: i32 = -1;
const CLOSED: i32 = -2;

pub fn is_plain(map: &EditedMap) -> bool {
    map.surface_types().iter().all(|surface| surface.cost == 1 || !surface.is_walkable)
}

/// As [`flood`](super::flood::flood) without a limit or diagonal steps, for a map that [`is_plain`].
pub fn plain_flood(map: &EditedMap, goals: &[Cell], blocked: &FxHashSet<Cell>) -> Grid<i32> {
    let unmeasured = |kind: CellKind| if kind.is_walkable() { UNREACHED } else { CLOSED };
    let mut distances = map.original().cells().map(unmeasured);
    map.edited_cells().for_each(|cell| distances[cell] = unmeasured(map.cell(cell)));
    let blocked: Vec<_> = blocked.iter().copied().filter(|&cell| map.is_walkable(cell)).collect();
    blocked.iter().for_each(|&cell| distances[cell] = CLOSED);
    let goals = goals.iter().copied().filter(|&goal| map.is_walkable(goal));
    goals.clone().for_each(|goal| distances[goal] = 0);
    let sources = goals.map(|goal| distances.index_of(goal) as u32).collect();
    distances.flood(sources, UNREACHED, |steps| steps + 1);

    let way_out = |cell: Cell| {
        let beside = cell.neighbors().into_iter().map(|next| distances[next]);
        Some((cell, beside.filter(|&steps| steps >= 0).min()? + 1))
    };
    let measured: Vec<_> = blocked.into_iter().filter_map(way_out).collect();
    measured.into_iter().for_each(|(cell, steps)| distances[cell] = steps);
    distances
}
