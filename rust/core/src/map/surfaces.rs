//! Which surface lies on each cell.

use super::surface::{Surface, SurfaceTypes};
use crate::base::grid::{BitGrid, Grid};
use crate::{Cell, Rect, Size};

/// The surfaces of a map. Without any, it takes no memory for cells.
#[derive(Clone, Debug, Default)]
pub struct Surfaces {
    /// Until a map is finished, these include the types that no cell has.
    types: SurfaceTypes,
    size: Size,
    /// The letter of each cell's surface, or 0. It has no cells until the first surface is set.
    letters: Grid<u8>,
}

impl PartialEq for Surfaces {
    fn eq(&self, other: &Self) -> bool {
        self.types() == other.types() && self.letters == other.letters
    }
}

impl Eq for Surfaces {}

impl Surfaces {
    pub(crate) fn new(types: SurfaceTypes, size: Size) -> Self {
        Self { types, size, letters: Grid::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.letters.values().is_empty()
    }

    /// The surfaces that some cell has, sorted by id.
    pub fn types(&self) -> &[Surface] {
        if self.is_empty() { &[] } else { self.types.list() }
    }

    /// The place in [`Self::types`] of the surface on `cell`.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        self.types.place_of(self.letters.get(cell)?)
    }

    pub fn at(&self, cell: Cell) -> Option<&Surface> {
        self.types.of_letter(self.letters.get(cell)?)
    }

    /// Each cell that has a surface, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Surface)> {
        self.letters.cells_where(|letter| letter != 0).filter_map(|it| Some((it, self.at(it)?)))
    }

    /// The cells of the surface with that id, in reading order.
    pub fn cells_of(&self, id: &str) -> Vec<Cell> {
        let Some(surface) = self.types().iter().find(|it| it.id == id) else { return Vec::new() };
        self.letters.cells_where(|letter| letter == surface.letter as u8).collect()
    }

    /// For each cell, 0 for no surface, or else 1 plus its place in [`Self::types`].
    pub fn indexes(&self) -> Grid<u8> {
        if self.is_empty() {
            return Grid::new(self.size, 0);
        }
        self.letters.map(|letter| self.types.place_of(letter).map_or(0, |place| place as u8 + 1))
    }

    /// The cells that have any surface.
    pub fn cells(&self) -> BitGrid {
        if self.is_empty() {
            return BitGrid::new(self.size);
        }
        BitGrid::of(&self.letters, |letter| letter != 0)
    }

    /// [`Self::types`], for a finished map.
    pub(crate) fn used_types(&self) -> SurfaceTypes {
        if self.is_empty() { SurfaceTypes::of(Vec::new()) } else { self.types.clone() }
    }

    /// A copy of `count` rows from `first` on, with all the types.
    pub(crate) fn rows(&self, first: i32, count: i32) -> Self {
        let letters =
            if self.is_empty() { Grid::default() } else { self.letters.rows(first, count) };
        Self { types: self.types.clone(), size: Size::new(self.size.width, count), letters }
    }

    /// The types that a cell may be given.
    pub(crate) fn known(&self) -> &SurfaceTypes {
        &self.types
    }

    /// `types` must have every surface that a cell has already.
    pub(crate) fn set_known(&mut self, types: SurfaceTypes) {
        self.types = types;
    }

    /// Whether a cell of `row`, which is one row of the map, has a surface.
    pub(crate) fn any_in_row(&self, row: Rect) -> bool {
        let letters = || &self.letters.row(row.y)[row.x as usize..row.right() as usize];
        !self.is_empty() && letters().iter().fold(0, |all, letter| all | letter) != 0
    }

    pub(crate) fn any_in(&self, rect: Rect) -> bool {
        !self.is_empty() && self.letters.any_in(rect, |letter| letter != 0)
    }

    /// The letter of each cell of a row, or 0. `None` if no cell of the row has a surface.
    pub(crate) fn letters_in_row(&self, y: i32) -> Option<&[u8]> {
        self.any_in_row(Rect::new(0, y, self.size.width, 1)).then(|| self.letters.row(y))
    }

    /// 0 for no surface, and outside the map.
    pub(crate) fn letter_at(&self, cell: Cell) -> u8 {
        self.letters.get(cell).unwrap_or(0)
    }

    /// `letter` is that of a known type, or 0 to remove a surface.
    pub(crate) fn set(&mut self, cell: Cell, letter: u8) {
        if self.has_space_for(letter) {
            self.letters[cell] = letter;
        }
    }

    /// As [`Self::set`], for the cells of `rect` that lie in the map.
    pub(crate) fn fill(&mut self, rect: Rect, letter: u8) {
        if self.has_space_for(letter) {
            self.letters.fill(rect, letter);
        }
    }

    /// Replaces the surface of `cell`, if it has one, by a bridge. For a cell that was just opened.
    pub(crate) fn bridge(&mut self, cell: Cell) {
        if self.letter_at(cell) != 0 {
            self.letters[cell] = self.bridge_letter();
        }
    }

    pub(crate) fn bridge_letter(&self) -> u8 {
        self.types.letter_of(Surface::BRIDGE)
    }

    /// Makes the grid for the first surface. False if there is no grid and none is needed.
    fn has_space_for(&mut self, letter: u8) -> bool {
        if self.is_empty() && letter != 0 {
            self.letters = Grid::new(self.size, 0);
        }
        !self.is_empty()
    }

    /// Writes the letter of each surface over its cell of `symbols`.
    pub(crate) fn write_letters(&self, symbols: &mut Grid<u8>) {
        for (symbol, &letter) in symbols.values_mut().iter_mut().zip(self.letters.values()) {
            *symbol = if letter == 0 { *symbol } else { letter };
        }
    }

    pub(crate) fn drop_unused_types(&mut self) {
        if self.is_empty() {
            return;
        }
        let mut is_seen = [false; 256];
        self.cells().cells().for_each(|cell| is_seen[usize::from(self.letters[cell])] = true);
        let is_used = |it: &&Surface| is_seen[it.letter as usize];
        let used: Vec<_> = self.types.list().iter().filter(is_used).cloned().collect();
        if used.is_empty() {
            self.letters = Grid::default();
        }
        self.types = SurfaceTypes::of(used);
    }
}
