//! The painted cells of one layer, which can be looked up and replaced one at a time.

use std::borrow::Cow;
use std::collections::HashMap;

use dungeon_core::Cell;

/// A map cell may have several entries, one above another.
pub struct LayerCells<P> {
    /// As they were first painted, in reading order.
    list: Vec<P>,
    /// These hide the entries of `list`.
    replaced: HashMap<Cell, Vec<P>>,
    count: usize,
    cell_of: fn(&P) -> Cell,
}

/// What differs in some cells.
pub struct Difference<P> {
    pub old: Vec<P>,
    pub new: Vec<P>,
}

impl<P: Copy + PartialEq> LayerCells<P> {
    /// `list` must be in reading order.
    pub fn new(list: Vec<P>, cell_of: fn(&P) -> Cell) -> Self {
        Self { count: list.len(), list, replaced: HashMap::new(), cell_of }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// In reading order.
    pub fn all(&self) -> Cow<'_, [P]> {
        if self.replaced.is_empty() {
            return Cow::Borrowed(&self.list);
        }
        let kept = self.list.iter().filter(|it| !self.replaced.contains_key(&(self.cell_of)(it)));
        let mut all: Vec<_> = kept.chain(self.replaced.values().flatten()).copied().collect();
        all.sort_by_key(|entry| order((self.cell_of)(entry)));
        Cow::Owned(all)
    }

    pub fn at(&self, cell: Cell) -> &[P] {
        let replaced = self.replaced.get(&cell).map(Vec::as_slice);
        replaced.unwrap_or_else(|| entries_at(&self.list, cell, self.cell_of))
    }

    /// Gives each of `cells` the entries that `source`, which is in reading order, has for it.
    pub fn replace(&mut self, cells: &[Cell], source: &[P]) -> Difference<P> {
        let mut difference = Difference { old: Vec::new(), new: Vec::new() };
        for &cell in cells {
            let (old, new) = (self.at(cell), entries_at(source, cell, self.cell_of));
            if old != new {
                difference.old.extend(old);
                difference.new.extend(new);
                self.replaced.insert(cell, new.to_vec());
            }
        }
        self.count = self.count + difference.new.len() - difference.old.len();
        difference
    }
}

fn entries_at<P>(list: &[P], cell: Cell, cell_of: fn(&P) -> Cell) -> &[P] {
    let rest = &list[list.partition_point(|entry| order(cell_of(entry)) < order(cell))..];
    &rest[..rest.iter().take_while(|entry| cell_of(entry) == cell).count()]
}

fn order(cell: Cell) -> (i32, i32) {
    (cell.y, cell.x)
}

#[cfg(test)]
mod tests {
    use dungeon_core::Rect;
    use dungeon_core::base::random::{Stage, Stream};

    use super::*;

    type Entry = (Cell, i32);

    /// None, one or two entries on each cell of a small map.
    fn random_layer(rng: &mut Stream) -> LayerCells<Entry> {
        let mut list = Vec::new();
        for cell in Rect::new(0, 0, 12, 9).cells() {
            list.extend((0..rng.between(0, 2)).map(|_| (cell, rng.between(0, 2))));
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
            let part = |layer: &LayerCells<Entry>, test: &dyn Fn(Cell) -> bool| -> Vec<Entry> {
                layer.all().iter().copied().filter(|entry| test(entry.0)).collect()
            };
            let differs: Vec<_> = rect.cells().filter(|&it| layer.at(it) != other.at(it)).collect();
            let old = part(&layer, &|cell| differs.contains(&cell));
            let outside = part(&layer, &|cell| !rect.contains(cell));

            let difference = layer.replace(&rect.cells().collect::<Vec<_>>(), &other.all());
            assert_eq!(difference.old, old);
            assert_eq!(difference.new, part(&other, &|cell| differs.contains(&cell)));
            assert_eq!(
                part(&layer, &|it| rect.contains(it)),
                part(&other, &|it| rect.contains(it))
            );
            assert_eq!(part(&layer, &|cell| !rect.contains(cell)), outside);
            assert_eq!(layer.count(), layer.all().len());
        }
    }
}
