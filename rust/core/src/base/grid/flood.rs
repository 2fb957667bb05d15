//! The breadth-first flood behind chambers and distance fields.

use std::hint::select_unpredictable;

use super::array::Grid;
use super::bits::{BitGrid, ones};

/// The steps that [`Grid::flood_from_many`] takes band by band.
const EARLY_STEPS: usize = 16;

/// Tall enough that, within [`EARLY_STEPS`], no floods meet across a whole band.
const BAND_ROWS: usize = 2 * EARLY_STEPS;

/// The indexes of the cells that a flood reached last, at the start of a buffer that only grows.
#[derive(Default)]
struct Front {
    buffer: Vec<u32>,
    length: usize,
}

impl Front {
    fn cells(&self) -> &[u32] {
        &self.buffer[..self.length]
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Floods the `dry` cells by side steps from the indexes in `sources`. `onward` turns a flooded
    /// cell's value into that of its dry neighbours. A cell that two floods reach at once goes to
    /// the earlier of `sources`.
    ///
    /// No cell on the edge may be dry or a source, and `onward` must not give `dry`.
    pub fn flood(&mut self, sources: Vec<u32>, dry: T, onward: impl Fn(T) -> T) {
        let mut front = Front { length: sources.len(), buffer: sources };
        let mut spare = Front::default();
        while front.length > 0 {
            self.advance(&mut front, &mut spare, dry, &onward);
        }
    }

    /// As [`Grid::flood`], for sources all over the grid. They count in reading order.
    ///
    /// Each step of such a flood would read the whole grid from memory. Here a band of rows takes
    /// its first steps while the band is in the cache. Each band stays a step ahead of the band
    /// below, so the result equals that of a plain flood.
    pub fn flood_from_many(&mut self, sources: &BitGrid, dry: T, onward: impl Fn(T) -> T) {
        // The lowest band first.
        let mut fronts: [Front; EARLY_STEPS] = Default::default();
        let (mut spare, mut rest) = (Front::default(), Vec::new());
        for band in 1..(self.size.height as usize).div_ceil(BAND_ROWS) + EARLY_STEPS {
            fronts.rotate_right(1);
            let Front { buffer, length } = &mut fronts[0];
            buffer.clear();
            for y in (band - 1) * BAND_ROWS..(band * BAND_ROWS).min(self.size.height as usize) {
                let firsts = (y as u32 * self.size.width as u32..).step_by(64);
                for (&word, first) in sources.row(y as i32).iter().zip(firsts) {
                    ones(word).for_each(|bit| buffer.push(first + bit));
                }
            }
            *length = buffer.len();
            fronts.iter_mut().for_each(|front| self.advance(front, &mut spare, dry, &onward));
            rest.extend(fronts[EARLY_STEPS - 1].cells());
        }
        self.flood(rest, dry, onward);
    }

    /// Takes one step from `front`, and replaces `front` with the newly reached cells.
    #[inline]
    fn advance(&mut self, front: &mut Front, spare: &mut Front, dry: T, onward: impl Fn(T) -> T) {
        let (width, values) = (self.size.width as usize, self.values.as_mut_slice());
        if spare.buffer.len() < 4 * front.length {
            spare.buffer.resize(4 * front.length, 0);
        }
        let (reached, mut count) = (spare.buffer.as_mut_slice(), 0);
        for &index in front.cells() {
            let index = index as usize;
            let value = onward(values[index]);
            // Reading all four neighbours first keeps each read from waiting for the previous
            // write.
            let neighbors = [index + 1, index + width, index - 1, index - width]
                .map(|next| (next, values[next]));
            let (slots, mut used) = (&mut reached[count..count + 4], 0);
            for (next, old) in neighbors {
                // No branch: the processor cannot predict whether a neighbour is dry.
                values[next] = select_unpredictable(old == dry, value, old);
                slots[used] = next as u32;
                used += usize::from(old == dry);
            }
            count += used;
        }
        spare.length = count;
        std::mem::swap(front, spare);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::base::random::{Stage, Stream};
    use crate::{Rect, Size};

    #[test]
    fn a_flood_matches_a_plain_queue() {
        const DRY: i32 = 0;
        for seed in 0..20 {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let mut slow = Grid::from_fn(Size::new(40, 20), |cell| {
                let is_open = Rect::new(1, 1, 38, 18).contains(cell) && rng.chance(0.7);
                match (is_open, rng.chance(0.01)) {
                    (false, _) => -1,
                    (true, false) => DRY,
                    (true, true) => rng.between(1, 1000) * 1000,
                }
            });
            let mut queue: VecDeque<_> = slow.cells_where(|value| value > DRY).collect();
            let mut fast = slow.clone();
            let front = queue.iter().map(|&cell| fast.index_of(cell) as u32).collect();
            fast.flood(front, DRY, |value| value + 1);

            while let Some(cell) = queue.pop_front() {
                for next in cell.neighbors() {
                    if slow[next] == DRY {
                        slow[next] = slow[cell] + 1;
                        queue.push_back(next);
                    }
                }
            }
            assert_eq!(fast, slow);
        }
    }

    #[test]
    fn a_flood_by_bands_gives_each_cell_to_the_same_source() {
        const DRY: i32 = 0;
        for seed in 0..200 {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let size = Size::new(rng.between(3, 12), rng.between(3, 300));
            // From floods that meet at once to those that cross whole bands.
            let sources = [0.2, 0.02, 0.005, 0.002][seed as usize % 4];
            let mut whole = Grid::from_fn(size, |cell| {
                let inner = Rect::new(1, 1, size.width - 2, size.height - 2);
                match (inner.contains(cell) && rng.chance(0.9), rng.chance(sources)) {
                    (false, _) => -1,
                    (true, false) => DRY,
                    (true, true) => rng.between(1, 1000) * 1000,
                }
            });
            let sources: Vec<_> = whole.cells_where(|value| value > DRY).collect();
            let indexes = sources.iter().map(|&cell| whole.index_of(cell) as u32).collect();
            let mut banded = whole.clone();
            banded
                .flood_from_many(&BitGrid::of(&whole, |value| value > DRY), DRY, |value| value + 1);
            whole.flood(indexes, DRY, |value| value + 1);
            assert_eq!(banded, whole, "seed {seed}");
        }
    }
}
