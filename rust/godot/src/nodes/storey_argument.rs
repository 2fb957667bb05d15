//! The `storey` argument of the fog's and the minimap's methods.

use dungeon_core::fog_of_war::FogMemory;
use dungeon_core::{Cell, Rect, Result, refuse};
use godot::prelude::*;

use super::follow::on_sheet;
use crate::util::convert;
use crate::util::log::logged;

/// One storey of a level, or all of a world.
pub struct StoreyArgument<'a> {
    memory: &'a FogMemory,
    index: usize,
}

impl<'a> StoreyArgument<'a> {
    /// Logs an error for `method` if there is no such storey.
    pub fn read(memory: &'a FogMemory, method: &str, storey: i64) -> Option<Self> {
        let index = check(memory, storey).map_err(|error| error.within(format!("{method}()")));
        Some(Self { memory, index: logged(index)? })
    }

    /// The cell of the sheet for a `cell` of this storey, unless that is beyond its top or bottom.
    pub fn cell(&self, cell: Vector2i) -> Option<Cell> {
        let cell = convert::cell(cell);
        let Some(map) = self.memory.level().map(|it| it.original()) else {
            return self.memory.everywhere().contains(cell).then_some(cell);
        };
        Some(on_sheet(map, cell, self.index)).filter(|&it| map.in_storey(it) == cell)
    }

    /// Those of `cells` that lie on this storey, in its own coordinates.
    pub fn own_cells(&self, cells: &[Cell]) -> Vec<Cell> {
        let rect = storey_rect(self.memory, self.index);
        let corner = self.memory.level().map_or(Cell::default(), |_| rect.top_left());
        cells.iter().filter(|&&cell| rect.contains(cell)).map(|&cell| cell - corner).collect()
    }

    /// Row by row.
    pub fn revealed_cells(&self) -> Vec<Cell> {
        self.own_cells(&self.memory.revealed_cells(storey_rect(self.memory, self.index)))
    }
}

/// The cells of `storey` on the sheet. A flat level and a world have all their cells on storey 0.
pub fn storey_rect(memory: &FogMemory, storey: usize) -> Rect {
    let map = memory.level().map(|it| it.original());
    map.map_or(memory.everywhere(), |map| Rect::at(map.storey_corner(storey), map.storey_size()))
}

fn check(memory: &FogMemory, storey: i64) -> Result<usize> {
    match memory.level() {
        Some(map) => map.check_storey(storey),
        None if storey == 0 => Ok(0),
        None => refuse!("storey is {storey}, but a world has only storey 0. Pass 0."),
    }
}
