//! A square of up to 4×4 cells, with the tiles that each cell may have.

use super::settings::ExampleLayout;
use super::tiles::{ROCK, Tiles};
use crate::base::grid::Grid;
use crate::{Cell, Rect};

/// One word for each row, so that a window is quick to compare and to hash. Cells past its side are
/// empty sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Window(pub [u64; 4]);

impl std::hash::Hash for Window {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.into_iter().for_each(|row| state.write_u64(row));
    }
}

/// The cells of a window of that side.
pub fn places(side: i32) -> impl Iterator<Item = Cell> + Clone {
    Rect::new(0, 0, side, side).cells()
}

impl Window {
    pub fn from_fn(side: i32, tiles: impl Fn(Cell) -> Tiles) -> Self {
        let mut rows = [0; 4];
        for place in places(side) {
            rows[place.y as usize] |= u64::from(tiles(place)) << (Tiles::BITS * place.x as u32);
        }
        Self(rows)
    }

    /// The window of `map` with that top left cell. All outside the map is rock.
    pub fn at(map: &Grid<Tiles>, corner: Cell, side: i32) -> Self {
        Self::from_fn(side, |place| map.get(corner + place).unwrap_or(ROCK))
    }

    pub fn get(&self, place: Cell) -> Tiles {
        (self.0[place.y as usize] >> (Tiles::BITS * place.x as u32)) as Tiles
    }

    /// This window in each way that `layout` may turn and mirror it. Some may be equal.
    pub fn orientations(self, side: i32, layout: &ExampleLayout) -> impl Iterator<Item = Self> {
        let mirrored = Self::from_fn(side, |it| self.get(Cell::new(side - 1 - it.x, it.y)));
        let turned = move |window: &Self| {
            Some(Self::from_fn(side, |it| window.get(Cell::new(it.y, side - 1 - it.x))))
        };
        let turns = if layout.can_rotate { 4 } else { 1 };
        let unturned = [self].into_iter().chain(layout.can_mirror.then_some(mirrored));
        unturned.flat_map(move |window| std::iter::successors(Some(window), turned).take(turns))
    }
}
