//! A summed-area table: counts the open nodes of any rectangle in four look-ups.

use crate::base::grid::Grid;
use crate::generate::layout::lattice::Links;
use crate::{Cell, Size};

/// Entry (x, y) counts the open nodes left of column x - 1 and above row y - 1. The spare entries
/// all round let a rectangle reach one node past the lattice.
pub struct NodeCounts(Grid<i32>);

impl NodeCounts {
    pub fn of(links: &Links) -> Self {
        let Size { width, height } = links.size();
        let mut sums = Grid::new(Size::new(width + 3, height + 3), 0);
        for y in 0..=height {
            let mut in_row = 0;
            for x in 0..=width {
                in_row += i32::from(links.is_open(Cell::new(x, y)));
                sums[Cell::new(x + 2, y + 2)] = sums[Cell::new(x + 2, y + 1)] + in_row;
            }
        }
        Self(sums)
    }

    /// The `height` rows from `y` down.
    pub fn band(&self, y: i32, height: i32) -> Band<'_> {
        Band { top: self.0.row(y + 1), bottom: self.0.row(y + height + 1) }
    }
}

/// Some rows of a [`NodeCounts`].
pub struct Band<'a> {
    top: &'a [i32],
    bottom: &'a [i32],
}

impl Band<'_> {
    /// The open nodes from column `left` up to, but not in, column `right`.
    pub fn count(&self, left: i32, right: i32) -> i32 {
        let before = |x: i32| self.bottom[(x + 1) as usize] - self.top[(x + 1) as usize];
        before(right) - before(left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};
    use crate::map::Exits;
    use crate::{Direction, Rect};

    #[test]
    fn counts_match_looking_at_each_node() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let kinds = [Exits::NONE, Exits::NONE.with(Direction::Up)];
        let links = Links::from_fn(Size::new(7, 5), |_| kinds[rng.index(2)]);
        let counts = NodeCounts::of(&links);
        let reach = links.bounds().grown(1);
        for rect in reach.cells().flat_map(|a| reach.cells().map(move |b| Rect::spanning(a, b))) {
            let fast = counts.band(rect.y, rect.height).count(rect.x, rect.right());
            let slow = rect.cells().filter(|&node| links.is_open(node)).count();
            assert_eq!(fast, slow as i32, "{rect:?}");
        }
    }
}
