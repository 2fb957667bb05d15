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

    /// For each column of `band` and the one after it, the open nodes to its left in the rows of
    /// `band`. The difference of two of these counts a rectangle.
    pub fn totals(&self, band: Rect, totals: &mut Vec<i32>) {
        let columns = (band.x + 1) as usize..=(band.right() + 1) as usize;
        let (top, bottom) = (self.0.row(band.y + 1), self.0.row(band.bottom() + 1));
        totals.clear();
        totals.extend(
            bottom[columns.clone()].iter().zip(&top[columns]).map(|(all, above)| all - above),
        );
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
            let mut totals = Vec::new();
            tally.totals(rect, &mut totals);
            let slow = rect.cells().filter(|&node| links.is_open(node)).count();
            assert_eq!(totals[rect.width as usize] - totals[0], slow as i32, "{rect:?}");
        }
    }
}
