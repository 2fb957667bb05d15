//! Digging, filling and laying surfaces.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cells::{CellState, EditedMap};
use crate::map::area::AreaId;
use crate::map::cell_kind::CellKind;
use crate::map::cell_reader::CellReader;
use crate::map::surface::Surface;
use crate::{Cell, Rect, Result, refuse};

/// What to do to some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapEdit {
    /// Turns rock into floor.
    Dig,
    /// Turns floor and surfaces into rock.
    Fill,
    /// Lays a surface on rock, on floor, or in place of another surface.
    SetSurface(Surface),
    /// Leaves plain floor in place of a surface.
    RemoveSurface,
}

/// What an edit did.
#[derive(Clone, Debug)]
pub struct EditResult {
    pub map: EditedMap,
    /// The storey that the cells below are on, in its own coordinates.
    pub storey: usize,
    /// Those of the given cells that changed, in reading order.
    pub cells: Vec<Cell>,
    /// The cells beside them that became walls, or stopped being walls.
    pub walls: Vec<Cell>,
}

impl EditedMap {
    /// The map after `edit`. Cells that are as the edit wants them stay as they are, and the order of
    /// `cells` makes no difference. Refuses the border, and closing the start or the exit.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::map::{EditedMap, MapEdit};
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let map = EditedMap::from(generate(&Request::new(DrawnLayout::new("#####\n#<.>#\n#####"), 1))?);
    /// let cut = map.edit(&[Cell::new(2, 1)], &MapEdit::Fill)?.map;
    /// assert_eq!(cut.whole().distance(Cell::new(3, 1)), None);
    /// assert!(map.edit(&[Cell::new(1, 1)], &MapEdit::Fill).is_err(), "that is the start");
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn edit(&self, cells: &[Cell], edit: &MapEdit) -> Result<EditResult> {
        self.edit_storey(0, cells, edit)
    }

    /// As [`Self::edit`], for cells of one storey. It also refuses to change a stair or an open hall.
    /// See [`Self::storey`] for an example.
    pub fn edit_storey(&self, storey: usize, cells: &[Cell], edit: &MapEdit) -> Result<EditResult> {
        self.check_storey(storey as i64)?;
        let (size, corner) = (self.original.storey_size(), self.original.storey_corner(storey));
        let mut map = Self { whole: Arc::default(), level: None, ..self.clone() };
        let (letter, is_walkable) = match edit {
            MapEdit::Dig | MapEdit::RemoveSurface => (0, true),
            MapEdit::Fill => (0, false),
            MapEdit::SetSurface(surface) => map.add_surface_type(surface)?,
        };
        let is_changed = |state: CellState| match edit {
            MapEdit::Dig => state.is_rock(),
            MapEdit::Fill => !state.is_rock(),
            MapEdit::SetSurface(_) | MapEdit::RemoveSurface => state.letter != letter,
        };
        let mut changed = Vec::new();
        for &cell in cells {
            if !Rect::at(Cell::default(), size).contains(cell) {
                refuse!("cell {cell} is outside the map, whose size is {size}.");
            }
            let cell = cell + corner;
            if is_changed(self.state(cell)) {
                self.check_change(cell, is_walkable)?;
                self.check_stack_cell(cell, is_walkable, *edit == MapEdit::Fill)?;
                changed.push(cell);
            }
        }
        if changed.is_empty() {
            return Ok(EditResult { map: self.clone(), storey, cells: changed, walls: Vec::new() });
        }
        changed.sort_unstable_by_key(|cell| (cell.y, cell.x));
        changed.dedup();

        if is_walkable {
            map.open(&changed, letter);
        } else {
            changed
                .iter()
                .for_each(|&it| map.edits.set(it, CellState { letter, ..Default::default() }));
        }
        for &cell in changed.iter().filter(|&&cell| *edit != MapEdit::Fill && self.was_filled(cell))
        {
            map.edits.set(cell, CellState { is_reopened: true, ..map.state(cell) });
        }
        let mut walls = map.fit_walls(&changed);
        walls.retain(|it| changed.binary_search_by_key(&(it.y, it.x), |it| (it.y, it.x)).is_err());
        map.share_with_storeys(changed.iter().chain(&walls).copied());
        changed.iter_mut().chain(&mut walls).for_each(|cell| *cell = *cell - corner);
        Ok(EditResult { map, storey, cells: changed, walls })
    }

    fn check_change(&self, cell: Cell, stays_walkable: bool) -> Result<()> {
        let own = self.original.in_storey(cell);
        let is_chunk = self.original.chunk().is_some();
        if !is_chunk && self.original.is_on_border(cell) {
            refuse!("cell {own} is on the map's border, which stays closed.");
        }
        let ends = if is_chunk { usize::from(self.original.has_start()) } else { 2 };
        for (name, end) in ["start", "exit"][..ends].iter().zip(&self.original.spawns) {
            if !stays_walkable && end.rect.contains(cell) {
                refuse!("cell {own} is the {name}, which stays walkable.");
            }
        }
        Ok(())
    }

    /// The letter of the map's surface with that id, and whether it is walkable. A map that has the
    /// id already keeps its own settings for it.
    pub(crate) fn add_surface_type(&mut self, surface: &Surface) -> Result<(u8, bool)> {
        if self.surface_types.named(&surface.id).is_err() {
            if let Some(other) = self.surface_types().iter().find(|it| it.letter == surface.letter)
            {
                refuse!(
                    "the surface \"{}\" has the letter {:?}, which this map uses for \"{}\". Choose \
                     another letter.",
                    surface.id,
                    surface.letter,
                    other.id
                );
            }
            self.surface_types = self.surface_types.followed_by(surface.clone());
        }
        self.surface_types.named(&surface.id).map(|it| (it.letter as u8, it.is_walkable))
    }

    /// Makes `cells` floor with that surface. Areas spread from the floor that is there, one step at a
    /// time, so that a tunnel joins the areas at its ends.
    fn open(&mut self, cells: &[Cell], letter: u8) {
        let mut closed = FxHashSet::default();
        for &cell in cells {
            match self.area_at(cell) {
                Some(area) => self.set_floor(cell, area, letter),
                None => drop(closed.insert(cell)),
            }
        }
        let mut front = cells.to_vec();
        let mut unvisited = cells.iter();
        while !closed.is_empty() {
            let lowest = |&cell: &Cell| {
                let beside = cell.neighbors().into_iter().filter_map(|it| self.area_at(it));
                Some((cell, beside.min()?))
            };
            let mut joined: Vec<_> = front.iter().filter_map(lowest).collect();
            joined.retain(|(cell, _)| closed.remove(cell));
            if joined.is_empty() {
                let Some(&first) = unvisited.find(|cell| closed.remove(cell)) else { break };
                joined.push((first, self.new_area()));
            }
            joined.iter().for_each(|&(cell, area)| self.set_floor(cell, area, letter));
            front = joined.iter().flat_map(|(cell, _)| cell.neighbors()).collect();
        }
    }

    /// A doorway is a door again whenever it is plain floor.
    fn set_floor(&mut self, cell: Cell, area: AreaId, letter: u8) {
        let kind = match self.cell(cell) {
            _ if letter == 0 && self.original.door_at(cell).is_some() => CellKind::Door,
            kind @ (CellKind::Room | CellKind::Corridor) => kind,
            _ => self.area_kind(area).floor(),
        };
        self.edits.set(cell, CellState { kind, letter, area: Some(area), is_reopened: false });
    }

    /// An area keeps its id when it is filled, so a game could add areas without end. After one for
    /// each cell of the map, the last serves for all that follow.
    fn new_area(&mut self) -> AreaId {
        self.dug_areas = (self.dug_areas + 1).min(self.size().area() as u32);
        AreaId(self.area_count() as u32 - 1)
    }
}
