//! The storeys of an edited level.

use std::sync::Arc;

use super::cells::{CellState, EditedMap};
use crate::map::cell_reader::CellReader;
use crate::map::surface::Surface;
use crate::{Cell, Rect, Result, refuse};

impl EditedMap {
    /// One storey as a flat map, with its edits. A flat map is its own storey 0. After the first call
    /// for a storey, this takes the same time on any map.
    ///
    /// ```
    /// use dungeon_core::generate::stack::{StackLayout, StackSettings};
    /// use dungeon_core::map::{CellReader, EditedMap, MapEdit};
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let layout = StackLayout::new(StackSettings::default())?;
    /// let level = EditedMap::from(generate(&Request::new(layout, 7))?);
    /// let dug = level.edit_storey(1, &[Cell::new(1, 1)], &MapEdit::Dig)?.map;
    /// assert!(dug.storey(1)?.is_walkable(Cell::new(1, 1)));
    /// assert!(!dug.storey(0)?.is_edited());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn storey(&self, index: usize) -> Result<Self> {
        self.check_storey(index as i64)?;
        let Some(original) = self.original.storey_map(index) else { return Ok(self.clone()) };
        Ok(Self {
            edits: self.storey_edits.get(index).cloned().unwrap_or_default(),
            surface_types: self.surface_types.clone(),
            dug_areas: self.dug_areas,
            level: Some(Arc::new(self.clone())),
            ..original.clone().into()
        })
    }

    /// The level that this map is a storey of, or else this map.
    pub fn level(&self) -> &Self {
        self.level.as_deref().unwrap_or(self)
    }

    /// `storey` as an index, unless the map has no such storey.
    pub fn check_storey(&self, storey: i64) -> Result<usize> {
        match (usize::try_from(storey), self.original.storey_count()) {
            (Ok(index), count) if index < count => Ok(index),
            (_, 1) => refuse!("storey is {storey}, but the map has only storey 0. Pass 0."),
            (_, count) => {
                refuse!("storey is {storey}. Pass one of the map's, from 0 to {}.", count - 1)
            }
        }
    }

    /// Gives the storeys what `edits` has for those cells of the sheet.
    pub(crate) fn share_with_storeys(&mut self, cells: impl Iterator<Item = Cell>) {
        let Some(stack) = self.original.stack() else { return };
        self.storey_edits.resize(stack.storey_count, Default::default());
        for (cell, state) in cells.filter_map(|cell| Some((cell, self.edits.get(cell)?))) {
            let index = stack.storey_of(cell);
            let storey = self.original.storey_map(index).and_then(|map| map.as_storey());
            let area = state.area.zip(storey).map(|(area, storey)| storey.own_area(area));
            self.storey_edits[index].set(cell - stack.corner(index), CellState { area, ..state });
        }
    }

    /// Refuses to give a cell of the sheet that state if it would damage a stair or an open hall.
    pub(crate) fn check_stack_cell(
        &self,
        cell: Cell,
        is_walkable: bool,
        is_rock: bool,
    ) -> Result<()> {
        let Some(stack) = self.original.stack() else { return Ok(()) };
        let own = self.original.in_storey(cell);
        if self.surface(cell).is_some_and(|surface| Surface::is_of_stack(&surface.id)) {
            refuse!("cell {own} is part of a stair or an open hall, which cannot change.");
        }
        if !is_walkable && self.original.is_landing(cell) {
            refuse!("cell {own} is the landing of a stair, which stays walkable.");
        }
        if is_rock && stack.under_halls().any(|rect: Rect| rect.contains(cell)) {
            refuse!("cell {own} lies under an open hall, and cannot become rock.");
        }
        Ok(())
    }
}
