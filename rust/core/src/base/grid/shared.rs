//! A sparse grid whose copies share what they have not changed.

use std::sync::Arc;

use crate::{Cell, Rect};

/// The side of the squares that are shared or copied as a whole.
const SIDE: i32 = 16;

type Square<T> = Arc<[Option<T>; (SIDE * SIDE) as usize]>;
type Row<T> = Arc<Vec<Option<Square<T>>>>;

/// A value for some cells, whose coordinates are not negative. Setting a cell of a clone copies one
/// square, and the list of the squares in its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedGrid<T> {
    rows: Vec<Option<Row<T>>>,
}

impl<T> Default for SharedGrid<T> {
    fn default() -> Self {
        Self { rows: Vec::new() }
    }
}

impl<T: Copy + PartialEq> SharedGrid<T> {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.square(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))?[index_in_square(cell)]
    }

    /// False only if no cell of `rect` has a value.
    pub fn may_have_any(&self, rect: Rect) -> bool {
        let square = |x: i32, y: i32| Cell::new(x.div_euclid(SIDE), y.div_euclid(SIDE));
        let squares =
            Rect::spanning(square(rect.x, rect.y), square(rect.right() - 1, rect.bottom() - 1));
        !self.is_empty() && squares.cells().any(|it| self.square(it.x, it.y).is_some())
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        let row = Arc::make_mut(slot(&mut self.rows, cell.y / SIDE).get_or_insert_default());
        let square = slot(row, cell.x / SIDE).get_or_insert_with(|| Arc::new([None; _]));
        Arc::make_mut(square)[index_in_square(cell)] = Some(value);
    }

    /// Each cell that has a value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        let rows = (0..).zip(&self.rows).filter_map(|(y, row)| Some((y * SIDE, row.as_ref()?)));
        let lines = rows.flat_map(|(top, row)| (top..top + SIDE).map(move |y| (y, row)));
        lines.flat_map(|(y, row)| {
            let squares =
                (0..).zip(row.iter()).filter_map(|(x, it)| Some((x * SIDE, it.as_ref()?)));
            squares.flat_map(move |(left, square)| {
                let cells = Rect::new(left, y, SIDE, 1).cells();
                cells.filter_map(|cell| Some((cell, square[index_in_square(cell)]?)))
            })
        })
    }

    /// The cells that differ in `other`. Squares that the two grids share are not read.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for y in 0..self.rows.len().max(other.rows.len()) as i32 {
            let rows = [self, other].map(|grid| grid.row(y));
            if rows[0].map(Arc::as_ptr) == rows[1].map(Arc::as_ptr) {
                continue;
            }
            for x in 0..rows.iter().flatten().map(|row| row.len() as i32).max().unwrap_or(0) {
                if self.square(x, y).map(Arc::as_ptr) != other.square(x, y).map(Arc::as_ptr) {
                    let square = Rect::new(x * SIDE, y * SIDE, SIDE, SIDE).cells();
                    cells.extend(square.filter(|&cell| self.get(cell) != other.get(cell)));
                }
            }
        }
        cells
    }

    fn row(&self, y: i32) -> Option<&Row<T>> {
        self.rows.get(y as usize)?.as_ref()
    }

    fn square(&self, x: i32, y: i32) -> Option<&Square<T>> {
        self.row(y)?.get(x as usize)?.as_ref()
    }
}

fn index_in_square(cell: Cell) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

fn slot<T: Clone>(list: &mut Vec<Option<T>>, index: i32) -> &mut Option<T> {
    let index = index as usize;
    list.resize(list.len().max(index + 1), None);
    &mut list[index]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::random::{Stage, Stream};

    #[test]
    fn it_matches_a_plain_map_and_leaves_its_clones_alone() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let (mut grid, mut plain) = (SharedGrid::default(), BTreeMap::new());
        for value in 0..300 {
            let (old, cell) = (grid.clone(), Cell::new(rng.between(0, 70), rng.between(0, 50)));
            grid.set(cell, value);
            assert_eq!(old.get(cell), plain.insert((cell.y, cell.x), value));
            assert_eq!(grid.differences(&old), [cell]);
            assert_eq!(old.differences(&grid), [cell]);
            assert!(grid.iter().eq(plain.iter().map(|(&(y, x), &it)| (Cell::new(x, y), it))));
        }
        assert_eq!(grid.get(Cell::new(-1, i32::MIN)), None);
    }
}
