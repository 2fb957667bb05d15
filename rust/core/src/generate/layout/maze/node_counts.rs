//! A summed-area table: counts the open nodes of any rectangle in four look-ups.

use wide::i32x16;

use crate::base::grid::Grid;
use crate::generate::layout::lattice::Links;
use crate::{Rect, Size};

/// How many rectangles are counted at once, with vector instructions.
pub const BATCH: usize = 16;

/// Entry (x, y) counts the open nodes left of column x - 1 and above row y - 1. The spare entries
/// all round let a rectangle reach one node past the lattice, and a batch farther.
pub struct NodeCounts(Grid<i32>);

impl NodeCounts {
    pub fn of(links: &Links) -> Self {
        let Size { width, height } = links.size();
        let mut sums = Grid::new(Size::new(width + 2 + BATCH as i32, height + 3), 0);
        for y in 0..=height {
            let [above, row] = sums.two_rows_mut([y + 1, y + 2]);
            let (exits, mut in_row) = (if y < height { links.row(y) } else { &[] }, 0);
            let (own, beyond) = row[2..].split_at_mut(exits.len());
            for (sum, exits) in own.iter_mut().zip(exits) {
                in_row += i32::from(!exits.is_empty());
                *sum = in_row;
            }
            beyond.fill(in_row);
            row.iter_mut().zip(above).for_each(|(sum, above)| *sum += *above);
        }
        Self(sums)
    }

    /// The open nodes in `first`, and in each rectangle of a batch that lies one column farther right.
    #[inline(always)]
    pub fn batch(&self, first: Rect) -> i32x16 {
        let (top, bottom) = (self.0.row(first.y + 1), self.0.row(first.bottom() + 1));
        let before = |x: i32| {
            let columns = (x + 1) as usize..(x + 1) as usize + BATCH;
            let lanes = |row: &[i32]| i32x16::from_array(row.try_into().unwrap_or_default());
            lanes(&bottom[columns.clone()]) - lanes(&top[columns])
        };
        before(first.right()) - before(first.x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};
    use crate::map::Exits;
    use crate::{Cell, Direction};

    #[test]
    fn counts_match_looking_at_each_node() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let kinds = [Exits::NONE, Exits::NONE.with(Direction::Up)];
        let links = Links::from_fn(Size::new(7, 5), |_| kinds[rng.index(2)]);
        let counts = NodeCounts::of(&links);
        let reach = links.bounds().grown(1);
        for rect in reach.cells().flat_map(|a| reach.cells().map(move |b| Rect::spanning(a, b))) {
            for (step, fast) in (0..).zip(counts.batch(rect).to_array()) {
                let cells = rect.moved(Cell::new(step, 0)).cells();
                assert_eq!(
                    fast,
                    cells.filter(|&node| links.is_open(node)).count() as i32,
                    "{rect:?}"
                );
            }
        }
    }
}
