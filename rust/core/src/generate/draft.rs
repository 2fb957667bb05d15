//! The map as a script sees it.

use super::job::Change;
use super::survey;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::Grid;
use crate::base::random::Stream;
use crate::map::drawing::Drawing;
use crate::map::{SpawnKind, Spot, Surface, Surfaces};
use crate::{Cell, CellKind, Rect, Result, Size};

/// The most spots that one call of a script may mark.
const MAX_SPOTS: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// The most rooms and corridors that playback shows one by one.
const MAX_STEPS: usize = 200;

/// A map that can still change. Changes to the border and outside it are ignored. The default draft
/// has no cells.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::generate::modifier::{Modifier, ModifierKind, ScriptModifier};
/// use dungeon_core::{Cell, Request, generate};
///
/// let moat = ScriptModifier::new(|draft| {
///     (0..draft.size().height).for_each(|y| draft.set_surface(Cell::new(30, y), "lava"));
/// });
/// let modifiers = vec![Modifier::new(ModifierKind::Script(moat))];
/// let map = generate(&Request { modifiers, ..Request::new(BspLayout::default(), 7) })?;
/// assert!(!map.surfaces().cells_of("bridge").is_empty());
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    /// Without walls.
    pub(super) cells: Grid<CellKind>,
    pub(super) surfaces: Surfaces,
    /// The cells that may change.
    pub(super) inner: Rect,
    pub(super) depth: i64,
    pub(super) corridor_width: i32,
    pub(super) rooms: Vec<Rect>,
    pub(super) spots: Vec<Spot>,
    pub(super) rng: Stream,
    pub(super) failure: Option<String>,
    pub(super) warning: Option<String>,
    /// The steps for playback, if they are wanted.
    pub(super) steps: Option<Vec<(&'static str, Change)>>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            cells: Grid::default(),
            surfaces: Surfaces::default(),
            inner: Rect::default(),
            depth: 0,
            corridor_width: 1,
            rooms: Vec::new(),
            spots: Vec::new(),
            rng: Stream::fixed(0),
            failure: None,
            warning: None,
            steps: None,
        }
    }
}

impl Draft {
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn depth(&self) -> i64 {
        self.depth
    }

    /// The kind that `cell` would have on a map. Cells outside are solid.
    pub fn cell(&self, cell: Cell) -> CellKind {
        let Some(kind) = self.cells.get(cell) else { return CellKind::Solid };
        let is_rock = |cell| {
            !self.cells.get(cell).is_some_and(CellKind::is_walkable)
                && self.surfaces.letter_at(cell) == 0
        };
        let is_wall = is_rock(cell) && !Cell::AROUND.iter().all(|&offset| is_rock(cell + offset));
        if is_wall { CellKind::Wall } else { kind }
    }

    /// Removes the surface of `cell` too. A wall and a solid cell are both rock.
    pub fn set_cell(&mut self, cell: Cell, kind: CellKind) {
        self.fill_rect(Rect::of(cell), kind);
    }

    /// The number of each cell's kind, row by row.
    pub fn cells(&self) -> Vec<u8> {
        let mut cells = self.cells.clone();
        survey::raise_walls(&mut cells, &self.surfaces);
        cells.values().iter().map(|&kind| kind as u8).collect()
    }

    /// The reverse of [`Self::cells`]. A cell whose kind stays keeps its surface.
    pub fn set_cells(&mut self, kinds: &[u8]) {
        if !self.has_length("set_cells()", kinds.len()) {
            return;
        }
        for cell in self.inner.cells() {
            let number = kinds[self.cells.index_of(cell)];
            match CellKind::ALL.get(usize::from(number)) {
                Some(&kind) if without_wall(kind) == self.cells[cell] => {}
                Some(&kind) => self.set_cell(cell, kind),
                None => {
                    return self.fail(&format!(
                        "set_cells() got the kind {number} at {cell}. Use the CELL_ constants."
                    ));
                }
            }
        }
    }

    /// As [`Self::set_cell`], for each cell of `rect`.
    pub fn fill_rect(&mut self, rect: Rect, kind: CellKind) {
        let rect = self.clipped(rect);
        self.cells.fill(rect, without_wall(kind));
        self.surfaces.fill(rect, 0);
    }

    /// Makes `rect` room floor, and adds it to [`Self::room_rects`].
    pub fn add_room(&mut self, rect: Rect) {
        self.fill_rect(rect, CellKind::Room);
        self.rooms.extend(Some(self.clipped(rect)).filter(|rect| !rect.is_empty()));
        self.record("Room", &[self.clipped(rect)], CellKind::Room);
    }

    /// The rooms that the step began with, then those that it added.
    pub fn room_rects(&self) -> &[Rect] {
        &self.rooms
    }

    /// Digs along the row of `from`, then along the column of `to`. Floor stays as it is, and a
    /// surface that is not walkable gets a bridge.
    pub fn carve_corridor(&mut self, from: Cell, to: Cell) {
        let near = |cell: Cell| {
            let [x, y] = [cell.x, cell.y].map(|it| it.clamp(-MAX_SIDE, 2 * MAX_SIDE));
            Cell::new(x, y)
        };
        let (from, to, extra) = (near(from), near(to), self.corridor_width - 1);
        let bend = Cell::new(to.x, from.y);
        let legs = [Rect::spanning(from, bend), Rect::spanning(bend, to)].map(|leg| {
            self.clipped(Rect { width: leg.width + extra, height: leg.height + extra, ..leg })
        });
        for cell in legs.into_iter().flat_map(Rect::cells) {
            if !self.cells[cell].is_walkable() {
                self.cells[cell] = CellKind::Corridor;
                self.surfaces.bridge(cell);
            }
        }
        self.record("Corridor", &legs, CellKind::Corridor);
    }

    pub fn surface(&self, cell: Cell) -> Option<&Surface> {
        self.surfaces.at(cell)
    }

    /// A surface replaces rock and doors too. An empty `id` removes the surface and leaves floor.
    pub fn set_surface(&mut self, cell: Cell, id: &str) {
        let surface = (!id.is_empty()).then(|| self.surfaces.known().named(id)).transpose();
        let surface = surface.map(|it| it.map(|it| (it.letter as u8, it.is_walkable)));
        match self.report("set_surface()", surface) {
            Some(_) if !self.inner.contains(cell) => {}
            Some(Some((letter, is_walkable))) => self.cover(cell, letter, is_walkable),
            Some(None) if self.surfaces.letter_at(cell) != 0 => self.cover(cell, 0, true),
            _ => {}
        }
    }

    /// The letter of each cell's surface, or 0 for none, row by row.
    pub fn surface_letters(&self) -> Vec<u8> {
        let mut letters = Grid::new(self.size(), 0);
        self.surfaces.write_letters(&mut letters);
        letters.values().to_vec()
    }

    /// The reverse of [`Self::surface_letters`]: [`Self::set_surface`] for each cell that differs.
    pub fn set_surface_letters(&mut self, letters: &[u8]) {
        if !self.has_length("set_surface_letters()", letters.len()) {
            return;
        }
        for cell in self.inner.cells() {
            let letter = letters[self.cells.index_of(cell)];
            match self.surfaces.known().of_letter(letter) {
                _ if letter == self.surfaces.letter_at(cell) => {}
                Some(surface) => self.cover(cell, letter, surface.is_walkable),
                None if letter == 0 => self.cover(cell, 0, true),
                None => {
                    return self.fail(&format!(
                        "set_surface_letters() got {:?} at {cell}. Use 0, or a surface's letter.",
                        char::from(letter)
                    ));
                }
            }
        }
    }

    /// Draws `text`, in the legend of drawn layouts, with its top left at `cell`. A space leaves its cell
    /// as it is.
    pub fn stamp(&mut self, text: &str, cell: Cell) {
        let drawing = Drawing::parse_with(text, self.surfaces.known());
        let Some(Drawing { cells, spots, surfaces }) = self.report("stamp()", drawing) else {
            return;
        };
        let shown = self.clipped(Rect::at(cell, cells.size()));
        for on_map in shown.cells() {
            let (kind, letter) = (cells[on_map - cell], surfaces.letter_at(on_map - cell));
            if kind != CellKind::Solid || letter != 0 {
                self.cells[on_map] = without_wall(kind);
                self.surfaces.set(on_map, letter);
            }
        }
        if !shown.is_empty() {
            spots.into_iter().for_each(|spot| self.mark(spot.cell + cell, spot.kind));
        }
    }

    /// Marks a spot for a spawn, as a letter in a piece does. It counts if `cell` is floor when the
    /// step ends.
    pub fn mark(&mut self, cell: Cell, kind: SpawnKind) {
        if self.spots.len() == MAX_SPOTS {
            self.fail(&format!("mark() was called over {MAX_SPOTS} times. Mark fewer cells."));
        } else if self.inner.contains(cell) {
            self.spots.push(Spot { kind, cell });
        }
    }

    /// A number from `from` to `to`, both included, in either order.
    pub fn random_int(&mut self, from: i64, to: i64) -> i64 {
        self.rng.between_longs(from.min(to), from.max(to))
    }

    /// A number from 0 up to 1, which is left out.
    pub fn random_float(&mut self) -> f64 {
        const DIGITS: u32 = f64::MANTISSA_DIGITS;
        (self.rng.bits() >> (u64::BITS - DIGITS)) as f64 / (1_u64 << DIGITS) as f64
    }

    /// Fails the request when the step ends. Only the first message counts.
    pub fn fail(&mut self, message: &str) {
        self.failure.get_or_insert_with(|| message.into());
    }

    /// Adds a warning to the map. Only the first message counts.
    pub fn warn(&mut self, message: &str) {
        self.warning.get_or_insert_with(|| message.into());
    }

    /// Whether an array of that length has one element for each cell. If not, the step fails.
    fn has_length(&mut self, method: &str, length: usize) -> bool {
        let size = self.size();
        if length != size.area() {
            self.fail(&format!(
                "{method} got {length} cells, but size {size} has {}. Pass one for each cell.",
                size.area()
            ));
        }
        length == size.area()
    }

    fn record(&mut self, label: &'static str, rects: &[Rect], kind: CellKind) {
        if let Some(steps) = self.steps.as_mut().filter(|steps| steps.len() < MAX_STEPS) {
            steps.push((label, Change::Cells(rects.iter().map(|&rect| (rect, kind)).collect())));
        }
    }

    fn report<T>(&mut self, method: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(&error.within(method).to_string())).ok()
    }

    fn cover(&mut self, cell: Cell, letter: u8, is_walkable: bool) {
        self.cells[cell] = match self.cells[cell] {
            _ if !is_walkable => CellKind::Solid,
            CellKind::Corridor | CellKind::Door => CellKind::Corridor,
            _ => CellKind::Room,
        };
        self.surfaces.set(cell, letter);
    }

    /// The part of `rect` that may change. A script's rectangle may reach past the largest number.
    fn clipped(&self, rect: Rect) -> Rect {
        let span = |from: i32, length: i32| {
            let [from, to] = [from, from.saturating_add(length)].map(|it| it.clamp(0, MAX_SIDE));
            (from, (to - from).max(0))
        };
        let ((x, width), (y, height)) = (span(rect.x, rect.width), span(rect.y, rect.height));
        Rect::new(x, y, width, height).intersection(self.inner)
    }
}

fn without_wall(kind: CellKind) -> CellKind {
    if kind == CellKind::Wall { CellKind::Solid } else { kind }
}
