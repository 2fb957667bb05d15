//! A map as text or pixels.

use super::cell_kind::CellKind;
use super::drawing::{spawn_symbol, terrain_symbol};
use super::dungeon::Map;
use super::legend::SECRET_DOOR;
use super::spawn::{Spawn, SpawnKind};
use crate::base::grid::Grid;

/// The red, green, blue and alpha that stand for a kind of cell.
pub fn cell_color(kind: CellKind) -> [u8; 4] {
    match kind {
        CellKind::Solid => [22, 22, 30, 255],
        CellKind::Wall => [78, 84, 106, 255],
        CellKind::Room => [222, 212, 186, 255],
        CellKind::Corridor => [172, 156, 126, 255],
        CellKind::Door => [196, 112, 52, 255],
    }
}

/// The red, green, blue and alpha that stand for a kind of spawn.
pub fn spawn_color(kind: SpawnKind) -> [u8; 4] {
    match kind {
        SpawnKind::Start => [46, 178, 88, 255],
        SpawnKind::Exit => [52, 120, 236, 255],
        SpawnKind::EasyEnemy => [240, 104, 104, 255],
        SpawnKind::HardEnemy => [190, 24, 40, 255],
        SpawnKind::SpecialEnemy => [214, 56, 196, 255],
        SpawnKind::DoorEnemy => [116, 16, 56, 255],
        SpawnKind::Treasure => [250, 184, 0, 255],
        SpawnKind::Item => [24, 190, 200, 255],
        SpawnKind::Gate => [104, 66, 30, 255],
        SpawnKind::Lock => [92, 40, 180, 255],
        SpawnKind::Key => [164, 116, 255, 255],
        SpawnKind::Door => [232, 140, 64, 255],
        SpawnKind::Prop => [108, 128, 92, 255],
        SpawnKind::StairUp => [120, 226, 214, 255],
        SpawnKind::StairDown => [0, 138, 138, 255],
    }
}

/// The red, green, blue and alpha of each kind of cell and of spawn, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub cells: [[u8; 4]; CellKind::ALL.len()],
    /// A spawn whose alpha is 0 leaves its floor showing.
    pub spawns: [[u8; 4]; SpawnKind::ALL.len()],
}

impl Default for Palette {
    fn default() -> Self {
        Self { cells: CellKind::ALL.map(cell_color), spawns: SpawnKind::ALL.map(spawn_color) }
    }
}

impl Map {
    /// An edit may have filled the place of a spawn that is gone.
    pub(super) fn spawns_on_floor(&self) -> impl Iterator<Item = &Spawn> {
        self.spawns.iter().filter(|spawn| spawn.rect.cells().all(|cell| self.is_walkable(cell)))
    }

    /// The character of each cell, surface and closed secret door.
    pub(super) fn terrain_symbols(&self) -> Grid<u8> {
        let mut symbols = self.cells.map(terrain_symbol);
        self.surfaces.write_letters(&mut symbols);
        self.closed_secret_cells().for_each(|cell| symbols[cell] = SECRET_DOOR);
        symbols
    }

    /// A line for each row and a character for each cell, in the legend of [`crate::map::drawing`].
    /// An empty line lies between two storeys.
    pub fn to_text(&self) -> String {
        let mut symbols = self.terrain_symbols();
        for spawn in self.spawns_on_floor() {
            if let Some(symbol) = spawn_symbol(spawn.kind) {
                symbols.fill(spawn.rect, symbol);
            }
        }
        let rows = (0..self.size().height).map(|y| String::from_utf8_lossy(symbols.row(y)));
        let rows: Vec<_> = rows.collect();
        let storeys = rows.chunks(self.storey_size().height.max(1) as usize);
        storeys.map(|rows| rows.join("\n")).collect::<Vec<_>>().join("\n\n")
    }

    /// Four bytes a cell, row by row: red, green, blue and alpha. A role tints its rooms.
    pub fn to_pixels(&self, palette: &Palette) -> Vec<u8> {
        let mut pixels = self.cells.map(|kind| palette.cells[kind as usize]);
        for (room, label) in self.roles.iter() {
            for cell in self.areas.cells(room).filter(|&cell| self.cells[cell] == CellKind::Room) {
                pixels[cell] = label.tint(pixels[cell]);
            }
        }
        for (cell, surface) in self.surfaces.iter() {
            pixels[cell] = surface.color;
        }
        // A stair shows by its surface.
        for spawn in self.spawns_on_floor().filter(|spawn| !spawn.kind.is_stair()) {
            let color @ [.., alpha] = palette.spawns[spawn.kind as usize];
            if alpha > 0 {
                pixels.fill(spawn.rect, color);
            }
        }
        pixels.values().as_flattened().to_vec()
    }
}
