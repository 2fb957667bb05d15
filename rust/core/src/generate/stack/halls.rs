//! Opens the floor of rooms that lie above other rooms. A gallery stays all round each opening.

use super::storey::Storey;
use crate::base::grid::{BitGrid, Regions, Run};
use crate::base::random::Stream;
use crate::map::{OpenHall, Stack, Surface};
use crate::{Cell, CellKind, Direction, Rect};

const NARROWEST: i32 = 2;
const FEWEST_CELLS: usize = 6;
/// An opening in a large cave stays this narrow.
const WIDEST: i32 = 8;
/// The floor between an opening and a stair.
const STAIR_GAP: i32 = 1;

/// `chance` gives that of an opening in the floor of each storey.
pub fn place(
    storeys: &mut [Storey],
    stack: &Stack,
    chance: impl Fn(usize) -> f64,
    rng: &mut Stream,
) -> Vec<OpenHall> {
    let mut halls = Vec::new();

    let lowest = if stack.goes_up { 0 } else { storeys.len() - 1 };
    let mut below = free_room_cells(&storeys[lowest]);
    for storey in std::iter::successors(stack.above(lowest), |&storey| stack.above(storey)) {
        let mut own = free_room_cells(&storeys[storey]);
        let shared = own.shrunk().and(&below);
        for middle in middles(&Regions::of(&shared)) {
            let Some(cells) = rng.chance(chance(storey)).then(|| grow(middle, &shared)) else {
                continue;
            };
            let is_large =
                cells.width.min(cells.height) >= NARROWEST && cells.size().area() >= FEWEST_CELLS;
            // Two openings could touch at a corner.
            if is_large && own.all_in(cells.grown(1)) {
                own.fill(cells, false);
                storeys[storey].cover(cells, Surface::OPENING);
                halls.push(OpenHall { storey, cells });
            }
        }
        below = own;
    }
    halls
}

/// The room floor that no surface, piece, stair or marked spot has a claim on.
fn free_room_cells(storey: &Storey) -> BitGrid {
    let carving = &storey.carving;
    let mut cells = BitGrid::of(&carving.cells, |kind| kind == CellKind::Room);
    if storey.has_own_surfaces {
        cells = cells.without(&carving.surfaces.cells());
    }
    cells = storey.pieces.iter().fold(cells, BitGrid::without);
    storey.wells.iter().for_each(|well| cells.fill(well.strip().grown(STAIR_GAP), false));
    carving.marks.spots.iter().for_each(|spot| cells.set(spot.cell, false));
    cells
}

/// For each region that is large enough, the middle of its longest run.
fn middles(regions: &Regions) -> impl Iterator<Item = Cell> {
    let mut longest = vec![Run::default(); regions.count()];
    for (run, region) in regions.iter() {
        if run.width() > longest[region].width() {
            longest[region] = run;
        }
    }
    let large = longest.into_iter().zip(&regions.sizes).filter(|it| *it.1 as usize >= FEWEST_CELLS);
    large.map(|(run, _)| run.rect().center())
}

/// A rectangle of `cells` that holds `middle`, grown evenly for as long as it can.
fn grow(middle: Cell, cells: &BitGrid) -> Rect {
    let mut rect = Rect::of(middle);
    // A side that is blocked once stays blocked.
    let mut is_free = [true; 4];
    while is_free.contains(&true) {
        for (way, is_free) in Direction::ALL.into_iter().zip(&mut is_free).filter(|it| *it.1) {
            let larger = rect.union(rect.moved(way.offset()));
            *is_free = larger.width.max(larger.height) <= WIDEST && cells.all_in(larger.edge(way));
            rect = if *is_free { larger } else { rect };
        }
    }
    rect
}
