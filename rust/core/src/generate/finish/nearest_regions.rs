//! Finds, for each cell of a map, the region that is fewest steps away.
//!
//! Steps along rows and steps along columns add up. So each row is first divided among its own
//! runs. A sweep down and a sweep up then carry each row's result to the next row, many cells at a
//! time.

use crate::base::grid::{BitGrid, Grid, Regions, Run};
use crate::{Cell, Size};

/// More steps than any map is across.
const FAR: i16 = i16::MAX / 2;

/// A run writes this many cells at a time, and the next run overwrites the excess.
const BLOCK: usize = 16;

/// The number of a region. Most maps can use 16 bits, which halves the work.
pub trait Label: Copy + Default + PartialEq + Into<u32> + TryFrom<u32> {}

impl Label for u16 {}
impl Label for u32 {}

pub struct NearestRegions<L> {
    /// The steps from each cell to the nearest open cell.
    pub steps: Grid<i16>,
    /// The region of the nearest open cell. A tie goes to the first open cell in reading order.
    pub owners: Grid<L>,
}

impl<L: Label> NearestRegions<L> {
    /// There must be at least one region, and `L` must hold the number of each.
    pub fn of(regions: &Regions, size: Size) -> Self {
        let mut all = Self { steps: Grid::new(size, FAR), owners: Grid::new(size, L::default()) };
        let width = size.width as usize;
        let (mut steps, mut owners) = (vec![0; width + BLOCK], vec![L::default(); width + BLOCK]);
        let mut labels = regions.labels.iter().map(|&label| L::try_from(label).unwrap_or_default());
        for runs in regions.runs.chunk_by(|a, b| a.y == b.y) {
            share_row(runs, &mut labels, &mut steps, &mut owners);
            all.steps.row_mut(runs[0].y.into()).copy_from_slice(&steps[..width]);
            all.owners.row_mut(runs[0].y.into()).copy_from_slice(&owners[..width]);
        }
        // A tie goes to the upper row.
        (1..size.height).for_each(|y| all.propagate([y - 1, y], |theirs, own| theirs <= own));
        (1..size.height).rev().for_each(|y| all.propagate([y, y - 1], |theirs, own| theirs < own));
        all
    }

    /// Carries the nearest regions of the first of `rows` over to the second.
    fn propagate(&mut self, rows: [i32; 2], wins: impl Fn(i16, i16) -> bool) {
        let [their_steps, steps] = self.steps.two_rows_mut(rows);
        let [their_owners, owners] = self.owners.two_rows_mut(rows);
        take_nearer(their_steps, their_owners, steps, owners, wins);
    }

    /// The open cell nearest to `cell`. `open` holds the cells of the regions.
    pub fn source(&self, cell: Cell, open: &BitGrid) -> Cell {
        let steps = i32::from(self.steps[cell]);
        let sides = |dy: i32| [dy.abs() - steps, steps - dy.abs()].map(|dx| Cell::new(dx, dy));
        let mut diamond = (-steps..=steps).flat_map(sides).map(|offset| cell + offset);
        diamond.find(|&near| open.get(near)).unwrap_or(cell)
    }
}

/// Gives each cell of a row the region of its neighbour in another row, if the neighbour's distance
/// `wins`.
// The compiler vectorises this loop only in a function of separate slices that reads before
// writing.
#[inline(never)]
fn take_nearer<L: Label>(
    their_steps: &[i16],
    their_owners: &[L],
    steps: &mut [i16],
    owners: &mut [L],
    wins: impl Fn(i16, i16) -> bool,
) {
    let neighbors = their_steps.iter().zip(their_owners);
    for ((steps, owner), (&theirs, &them)) in steps.iter_mut().zip(owners).zip(neighbors) {
        let (own_steps, own) = (*steps, *owner);
        *steps = own_steps.min(theirs + 1);
        *owner = if wins(theirs + 1, own_steps) { them } else { own };
    }
}

/// Divides one row among its `runs`. `steps` and `owners` are a [`BLOCK`] longer than the row.
fn share_row<L: Label>(
    runs: &[Run],
    labels: impl Iterator<Item = L>,
    steps: &mut [i16],
    owners: &mut [L],
) {
    let (mut from, width) = (0, steps.len() - BLOCK);
    for ((index, run), label) in runs.iter().enumerate().zip(labels) {
        let halfway_to = |next: &Run| usize::from(run.end + next.start).div_ceil(2);
        let until = runs.get(index + 1).map_or(width, halfway_to);
        let (first, last) = (run.start as i16, run.end as i16 - 1);
        while from < until {
            let block: [i16; BLOCK] = std::array::from_fn(|offset| {
                let x = from as i16 + offset as i16;
                (first - x).max(x - last).max(0)
            });
            steps[from..from + BLOCK].copy_from_slice(&block);
            owners[from..from + BLOCK].fill(label);
            from += BLOCK;
        }
        from = until;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};

    #[test]
    fn nearest_regions_match_comparing_each_cell_with_every_open_one() {
        for (seed, chance) in (0..24).zip([0.01, 0.05, 0.4].into_iter().cycle()) {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let grid = Grid::from_fn(Size::new(50 + seed as i32, 20), |_| rng.chance(chance));
            let open = BitGrid::of(&grid, |is_open| is_open);
            let regions = Regions::of(&open);
            let nearest = NearestRegions::<u16>::of(&regions, open.size());
            for cell in open.bounds().cells() {
                let (source, region) = regions
                    .iter()
                    .flat_map(|(run, region)| run.rect().cells().map(move |it| (it, region)))
                    .min_by_key(|(source, _)| source.steps_to(cell))
                    .unwrap();
                assert_eq!(i32::from(nearest.steps[cell]), source.steps_to(cell));
                assert_eq!(nearest.owners[cell] as usize, region);
                assert_eq!(nearest.source(cell, &open), source);
            }
        }
    }
}
