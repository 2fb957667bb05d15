//! The painted cells of one layer, which can be looked up and replaced by rectangle.

use std::ops::Range;

use dungeon_core::{Cell, Rect};

/// The list is sorted row by row. A map cell may have several entries, one above another.
pub struct LayerCells<P> {
    list: Vec<P>,
    cell_of: fn(&P) -> Cell,
}

impl<P: Copy> LayerCells<P> {
    /// `list` must be in reading order.
    pub fn new(list: Vec<P>, cell_of: fn(&P) -> Cell) -> Self {
        Self { list, cell_of }
    }

    pub fn all(&self) -> &[P] {
        &self.list
    }

    /// The entries inside `rect`, in reading order.
    pub fn within(&self, rect: Rect) -> Vec<P> {
        let rows = self.list[self.rows_of(rect)].iter();
        rows.filter(|entry| rect.contains((self.cell_of)(entry))).copied().collect()
    }

    /// Makes `new` the only entries inside `rect`, and gives those that were there.
    pub fn replace(&mut self, rect: Rect, new: &[P]) -> Vec<P> {
        let (range, cell_of) = (self.rows_of(rect), self.cell_of);
        let (old, mut rows): (Vec<P>, Vec<P>) =
            self.list[range.clone()].iter().partition(|entry| rect.contains(cell_of(entry)));
        rows.extend(new);
        rows.sort_by_key(|entry| (cell_of(entry).y, cell_of(entry).x));
        self.list.splice(range, rows);
        old
    }

    /// The indexes of the entries in the rows that `rect` covers.
    fn rows_of(&self, rect: Rect) -> Range<usize> {
        let first_in = |y| self.list.partition_point(|entry| (self.cell_of)(entry).y < y);
        first_in(rect.y)..first_in(rect.bottom().max(rect.y))
    }
}

#[cfg(test)]
mod tests {
    use dungeon_core::base::random::{Stage, Stream};

    use super::*;

    type Entry = (Cell, i32);

    /// None, one or two entries on each cell of a small map.
    fn random_layer(rng: &mut Stream) -> LayerCells<Entry> {
        let mut list = Vec::new();
        for cell in Rect::new(0, 0, 12, 9).cells() {
            list.extend((0..rng.between(0, 2)).map(|_| (cell, rng.between(0, 999))));
        }
        LayerCells::new(list, |entry| entry.0)
    }

    #[test]
    fn replacing_a_rectangle_changes_its_cells_and_no_other() {
        for seed in 0..300 {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let (mut layer, other) = (random_layer(&mut rng), random_layer(&mut rng));
            let [x, y, width, height] =
                [(-3, 12), (-3, 9), (0, 14), (0, 11)].map(|(least, most)| rng.between(least, most));
            let rect = Rect::new(x, y, width, height);
            let part = |layer: &LayerCells<Entry>, is_inside: bool| -> Vec<Entry> {
                let entries = layer.all().iter().copied();
                entries.filter(|entry| rect.contains(entry.0) == is_inside).collect()
            };
            let (inside, outside) = (part(&layer, true), part(&layer, false));

            assert_eq!(layer.replace(rect, &other.within(rect)), inside);
            assert_eq!(part(&layer, true), part(&other, true));
            assert_eq!(part(&layer, false), outside);
            assert!(layer.all().is_sorted_by_key(|entry| (entry.0.y, entry.0.x)));
        }
    }
}
