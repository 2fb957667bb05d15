//! The different things that a cell of an example can be, and the example in those terms.

use super::settings::ExampleLayout;
use crate::base::grid::{BitGrid, Grid};
use crate::generate::layout::free_form;
use crate::map::drawing::Drawing;
use crate::map::{Spot, SurfaceTypes, Surfaces};
use crate::{CellKind, Direction, Result, Size, refuse};

/// A set of tiles, with one bit for each. A cell that is decided has a set of one.
pub type Tiles = u16;

/// Walls and solid cells are one tile.
pub const ROCK: Tiles = 1;
pub const MAX_TILES: usize = Tiles::BITS as usize;

/// Each tile of `set`, as a set of one.
pub fn each(mut set: Tiles) -> impl Iterator<Item = Tiles> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

pub fn index_of(tile: Tiles) -> usize {
    tile.trailing_zeros() as usize
}

pub struct Example {
    pub cells: Grid<Tiles>,
    pub spots: Vec<Spot>,
    /// The kind and the surface's letter of each tile.
    tiles: Vec<(CellKind, u8)>,
    types: SurfaceTypes,
}

impl Example {
    pub fn read(layout: &ExampleLayout, types: &SurfaceTypes) -> Result<Self> {
        let Drawing { cells: kinds, spots, surfaces } = Drawing::parse_with(&layout.text, types)?;
        let (size, side) = (kinds.size(), layout.pattern_size);
        if !free_form::has_floor(&kinds) {
            refuse!("text has no floor to learn from. Draw at least two cells of floor (.).");
        }
        if !Size::square(side).fits_in(size) {
            let or_lower =
                if Size::square(2).fits_in(size) { ", or lower pattern_size" } else { "" };
            refuse!(
                "text has the size {size}, which is smaller than one pattern of pattern_size {side}. \
                 Draw at least {side} rows of {side} cells{or_lower}."
            );
        }
        let mut tiles = vec![(CellKind::Solid, 0)];
        let mut cells = Grid::new(size, ROCK);
        for cell in kinds.bounds().cells() {
            let kind = if kinds[cell].is_walkable() { kinds[cell] } else { CellKind::Solid };
            let tile = (kind, surfaces.letter_at(cell));
            let index = tiles.iter().position(|&it| it == tile).unwrap_or(tiles.len());
            if index == MAX_TILES {
                refuse!(
                    "text has more than {MAX_TILES} kinds of cell, counting rock, floor, corridor, \
                     door and each surface. Use fewer surfaces, and add the others with modifiers."
                );
            }
            tiles.extend((index == tiles.len()).then_some(tile));
            cells[cell] = 1 << index;
        }
        Ok(Self { cells, spots, tiles, types: types.clone() })
    }

    pub fn all(&self) -> Tiles {
        Tiles::MAX >> (MAX_TILES - self.tiles.len())
    }

    pub fn walkable(&self) -> Tiles {
        each(self.all()).filter(|&tile| self.kind_of(tile).is_walkable()).sum()
    }

    pub fn kind_of(&self, tile: Tiles) -> CellKind {
        self.tiles[index_of(tile)].0
    }

    /// Whether the example has doors, and no corridor that enters a room without one.
    pub fn has_door_at_each_entrance(&self) -> bool {
        let of_kind = |kind| BitGrid::of(&self.cells, |tile| self.kind_of(tile) == kind);
        let (rooms, corridors) = (of_kind(CellKind::Room), of_kind(CellKind::Corridor));
        of_kind(CellKind::Door).count() > 0
            && Direction::ALL.iter().all(|&way| rooms.shifted(way).and(&corridors).count() == 0)
    }

    /// The kinds and the surfaces of a map of this example's tiles.
    pub fn terrain_of(&self, map: &Grid<Tiles>) -> (Grid<CellKind>, Surfaces) {
        let letter = |tile| self.tiles[index_of(tile)].1;
        let covered: Tiles = each(self.all()).filter(|&tile| letter(tile) != 0).sum();
        let mut surfaces = Surfaces::new(self.types.clone(), map.size());
        for cell in map.cells_where(|tile| tile & covered != 0) {
            surfaces.set(cell, letter(map[cell]));
        }
        (map.map(|tile| self.kind_of(tile)), surfaces)
    }
}
