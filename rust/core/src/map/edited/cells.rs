//! A finished map, and the cells that edits have laid over it.

use std::sync::{Arc, OnceLock};

use crate::base::grid::SharedGrid;
use crate::map::area::{AreaId, AreaKind};
use crate::map::cell_kind::CellKind;
use crate::map::cell_reader::CellReader;
use crate::map::dungeon::Map;
use crate::map::surface::{Surface, SurfaceTypes};
use crate::{Cell, Rect, Size};

/// All that an edit can change of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellState {
    pub kind: CellKind,
    /// The letter of its surface, or 0.
    pub letter: u8,
    /// Only a walkable cell has one.
    pub area: Option<AreaId>,
    /// Whether it is open now and in the original, but was rock in between.
    pub is_reopened: bool,
}

impl CellState {
    pub fn is_rock(self) -> bool {
        !self.kind.is_walkable() && self.letter == 0
    }
}

/// A map with the edits that were made during play, which may be none. It never changes: an edit
/// gives a new one. A clone is cheap.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::map::{CellReader, EditedMap, MapEdit};
/// use dungeon_core::{Cell, Request, generate};
///
/// let layout = DrawnLayout::new("#####\n#<.>#\n#####\n#####");
/// let old = EditedMap::from(generate(&Request::new(layout, 1))?);
/// let wall = Cell::new(2, 2);
/// let new = old.edit(&[wall], &MapEdit::Dig)?.map;
/// assert!(new.is_edited() && new.is_walkable(wall));
/// assert!(!old.is_edited() && !old.is_walkable(wall));
/// assert_eq!(new.whole().distance(wall), Some(2));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EditedMap {
    pub(crate) original: Arc<Map>,
    /// Every cell that an edit has ever changed, also by raising or burying a wall.
    pub(crate) edits: SharedGrid<CellState>,
    /// The original's surfaces, then those that edits have brought. So each keeps its place.
    pub(crate) surface_types: SurfaceTypes,
    /// The number of corridors that were dug apart from all floor. Their ids follow the original's.
    pub(crate) dug_areas: u32,
    pub(super) whole: Arc<OnceLock<Arc<Map>>>,
    /// For a level with storeys, `edits` once more, as the map of each storey has them.
    pub(super) storey_edits: Vec<SharedGrid<CellState>>,
    /// For the map of one storey, the level that it is part of.
    pub(super) level: Option<Arc<EditedMap>>,
    /// For a chunk that knows its neighbours, the one at each of [`Cell::AROUND`].
    pub(super) surroundings: Option<Arc<[Option<EditedMap>; 8]>>,
}

impl From<Arc<Map>> for EditedMap {
    fn from(original: Arc<Map>) -> Self {
        let surface_types = original.surfaces.used_types();
        let (edits, whole, storey_edits, level, surroundings) = Default::default();
        Self {
            original,
            edits,
            surface_types,
            dug_areas: 0,
            whole,
            storey_edits,
            level,
            surroundings,
        }
    }
}

impl From<Map> for EditedMap {
    fn from(original: Map) -> Self {
        Arc::new(original).into()
    }
}

impl Default for EditedMap {
    fn default() -> Self {
        Map::default().into()
    }
}

impl PartialEq for EditedMap {
    fn eq(&self, other: &Self) -> bool {
        (&self.original, &self.edits, &self.surface_types, self.dug_areas)
            == (&other.original, &other.edits, &other.surface_types, other.dug_areas)
    }
}

impl EditedMap {
    /// The map before any edit. Its spawns, doors, pieces, roles and names still hold.
    pub fn original(&self) -> &Arc<Map> {
        &self.original
    }

    pub fn size(&self) -> Size {
        self.original.size()
    }

    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether an edit has ever changed `cell`, also by raising or burying a wall.
    pub fn was_edited(&self, cell: Cell) -> bool {
        self.edits.get(cell).is_some()
    }

    /// Whether `cell` is open in the original and an edit has ever made it rock.
    pub fn was_filled(&self, cell: Cell) -> bool {
        let is_filled = |state: CellState| state.is_reopened || state.is_rock();
        self.edits.get(cell).is_some_and(is_filled) && !self.original.is_rock(cell)
    }

    /// The cells that pass [`Self::was_edited`], in reading order.
    pub fn edited_cells(&self) -> impl Iterator<Item = Cell> {
        self.edits.iter().map(|(cell, _)| cell)
    }

    /// The cells that may differ in `other`, or `None` if that is no version of the same original.
    pub fn differences(&self, other: &Self) -> Option<Vec<Cell>> {
        Arc::ptr_eq(&self.original, &other.original).then(|| self.edits.differences(&other.edits))
    }

    /// Every surface that a cell has, or had before an edit. An edit only adds to the end.
    pub fn surface_types(&self) -> &[Surface] {
        self.surface_types.list()
    }

    /// The area of `cell`, if it is walkable.
    pub fn area_at(&self, cell: Cell) -> Option<AreaId> {
        self.edits.get(cell).map_or_else(|| self.original.areas.at(cell), |state| state.area)
    }

    pub fn area_kind(&self, area: AreaId) -> AreaKind {
        self.original.areas.list.get(area.index()).map_or(AreaKind::Corridor, |it| it.kind)
    }

    /// The indexes of the spawns that have lost a cell of their floor.
    pub fn buried_spawns(&self) -> impl Iterator<Item = usize> {
        let spawns = self.original.spawns.iter().enumerate().filter(|_| self.is_edited());
        spawns.filter(|(_, it)| !it.rect.cells().all(|cell| self.is_walkable(cell))).map(|it| it.0)
    }

    /// The edited cells as rows of equal cells, in reading order. Walls count as plain rock.
    pub(crate) fn edit_rows(&self) -> Vec<(Rect, CellState)> {
        let mut rows: Vec<(Rect, CellState)> = Vec::new();
        for (cell, state) in self.edits.iter() {
            let state = if state.is_rock() { CellState::default() } else { state };
            match rows.last_mut() {
                Some((row, own)) if *own == state && cell == Cell::new(row.right(), row.y) => {
                    row.width += 1;
                }
                _ => rows.push((Rect::of(cell), state)),
            }
        }
        rows
    }

    pub(crate) fn area_count(&self) -> usize {
        self.original.areas.count() + self.dug_areas as usize
    }

    pub(crate) fn state(&self, cell: Cell) -> CellState {
        self.edits.get(cell).unwrap_or_else(|| CellState {
            kind: self.original.cell(cell),
            letter: self.original.surfaces.letter_at(cell),
            area: self.original.areas.at(cell),
            is_reopened: false,
        })
    }

    /// Around `cells`, makes walls of the rock beside floor or a surface, and buries the other walls.
    /// Returns the cells that this changes.
    pub(crate) fn fit_walls(&mut self, cells: &[Cell]) -> Vec<Cell> {
        let mut changed = Vec::new();
        let bounds = self.bounds();
        for cell in cells.iter().flat_map(|&it| Rect::of(it).grown(1).intersection(bounds).cells())
        {
            let state = self.state(cell);
            if !state.is_rock() {
                continue;
            }
            let is_seen = Cell::AROUND.iter().any(|&offset| !self.is_rock(cell + offset));
            let kind = if is_seen { CellKind::Wall } else { CellKind::Solid };
            if kind != state.kind {
                self.edits.set(cell, CellState { kind, ..state });
                changed.push(cell);
            }
        }
        changed
    }
}

impl CellReader for EditedMap {
    fn bounds(&self) -> Rect {
        self.original.cells.bounds()
    }

    #[inline]
    fn cell(&self, cell: Cell) -> CellKind {
        self.edits.get(cell).map_or_else(|| self.original.cell(cell), |state| state.kind)
    }

    #[inline]
    fn surface(&self, cell: Cell) -> Option<&Surface> {
        match self.edits.get(cell) {
            Some(state) => self.surface_types.of_letter(state.letter),
            None => self.original.surface(cell),
        }
    }

    fn bare_row(&self, first: Cell, length: usize) -> &[CellKind] {
        match self.edits.may_have_any(Rect::new(first.x, first.y, length as i32, 1)) {
            true => &[],
            false => self.original.bare_row(first, length),
        }
    }
}
