//! A summed-area table: counts the open nodes of any rectangle in four look-ups.

use crate::grid::Grid;
use crate::layout::lattice::Links;
use crate::{Cell, Rect, Size};

/// Entry (x, y) counts the open nodes left of column x - 1 and above row y - 1. The spare entries
/// all round let a rectangle reach one node past the lattice.
pub struct Tally(Grid<i32>);

impl Tally {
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

    /// The open nodes in `first` and in the rectangles one, two and more columns to its right.
    pub fn counts_from(&self, first: Rect) -> impl Iterator<Item = i32> {
        let columns = |x: i32| {
            let [top, bottom] =
                [first.y, first.bottom()].map(|y| &self.0.row(y + 1)[(x + 1) as usize..]);
            bottom.iter().zip(top).map(|(bottom, top)| bottom - top)
        };
        columns(first.right()).zip(columns(first.x)).map(|(right, left)| right - left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;
    use crate::map::Exits;
    use crate::random::{Stage, Stream};

    #[test]
    fn counts_match_looking_at_each_node() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let kinds = [Exits::NONE, Exits::NONE.with(Direction::Up)];
        let links = Links::from_fn(Size::new(7, 5), |_| kinds[rng.index(2)]);
        let tally = Tally::of(&links);
        let reach = links.bounds().grown(1);
        for rect in reach.cells().flat_map(|a| reach.cells().map(move |b| Rect::spanning(a, b))) {
            let slow = (0..=reach.right() - rect.right()).map(|x| {
                rect.moved(Cell::new(x, 0)).cells().filter(|&node| links.is_open(node)).count()
                    as i32
            });
            assert!(tally.counts_from(rect).eq(slow), "{rect:?}");
        }
    }
}
