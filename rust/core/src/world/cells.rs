//! The loaded chunks as one map.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::map::{CellReader, ChunkGrid, EditResult, EditedMap, MapEdit, Surface};
use crate::query::path::find_path;
use crate::{Cell, CellKind, Rect, Result, refuse};

/// Reads chunks by the cells of the world. A chunk that is not here is solid rock.
///
/// ```
/// use dungeon_core::Cell;
/// use dungeon_core::generate::world::{World, WorldSettings};
/// use dungeon_core::map::CellReader;
/// use dungeon_core::world::WorldCells;
///
/// let world = World::new(WorldSettings::default())?;
/// let mut cells = WorldCells::new(world.grid());
/// let mut floor = Vec::new();
/// for chunk in [Cell::new(-1, 0), Cell::new(0, 0)] {
///     let map = world.make_chunk(chunk, &mut ())?;
///     floor.push(world.grid().corner(chunk) + map.start());
///     cells.insert(chunk, map.into());
/// }
/// assert!(!cells.find_path(floor[0], floor[1], &[]).is_empty());
/// cells.remove(Cell::new(-1, 0));
/// assert!(!cells.is_walkable(floor[0]));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorldCells {
    grid: ChunkGrid,
    maps: FxHashMap<Cell, EditedMap>,
    bounds: Rect,
}

impl WorldCells {
    pub fn new(grid: ChunkGrid) -> Self {
        Self { grid, maps: FxHashMap::default(), bounds: Rect::default() }
    }

    pub fn map(&self, chunk: Cell) -> Option<&EditedMap> {
        self.maps.get(&chunk)
    }

    /// In reading order.
    pub fn chunks(&self) -> Vec<Cell> {
        let mut chunks: Vec<_> = self.maps.keys().copied().collect();
        chunks.sort_unstable_by_key(|chunk| (chunk.y, chunk.x));
        chunks
    }

    /// Adds a chunk, or replaces its map.
    pub fn insert(&mut self, chunk: Cell, map: EditedMap) {
        self.maps.insert(chunk, map);
        self.measure();
    }

    pub fn remove(&mut self, chunk: Cell) {
        self.maps.remove(&chunk);
        self.measure();
    }

    /// As [`Map::find_path`](crate::Map::find_path), across the chunks that are here.
    pub fn find_path(&self, from: Cell, to: Cell, blocked: &[Cell]) -> Vec<Cell> {
        find_path(self, None, [from, to], blocked)
    }

    /// What `edit` would make of each chunk that it changes, in the cells of that chunk.
    pub fn edit(&self, cells: &[Cell], edit: &MapEdit) -> Result<Vec<(Cell, EditResult)>> {
        let mut by_chunk = BTreeMap::<Cell, Vec<Cell>>::new();
        for &cell in cells {
            let (chunk, local) = self.grid.locate(cell);
            if !self.maps.contains_key(&chunk) {
                refuse!("cell {cell} is in chunk {chunk}, which is not loaded.");
            }
            by_chunk.entry(chunk).or_default().push(local);
        }
        let mut results = Vec::new();
        for (chunk, cells) in by_chunk {
            let result = self.maps[&chunk].edit(&cells, edit);
            let result = result.map_err(|error| error.within(format!("in chunk {chunk}")))?;
            results.extend((!result.cells.is_empty()).then_some((chunk, result)));
        }
        Ok(results)
    }

    fn measure(&mut self) {
        let rects = self.maps.keys().map(|&chunk| self.grid.cells_of(chunk));
        self.bounds = rects.reduce(Rect::union).unwrap_or_default();
    }

    #[inline]
    fn locate(&self, cell: Cell) -> Option<(&EditedMap, Cell)> {
        let (chunk, local) = self.grid.locate(cell);
        Some((self.maps.get(&chunk)?, local))
    }
}

impl CellReader for WorldCells {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn cell(&self, cell: Cell) -> CellKind {
        let Some((map, local)) = self.locate(cell) else { return CellKind::Solid };
        // A chunk's map has walls only around its own floor.
        let is_wall = || {
            !map.bounds().grown(-1).contains(local)
                && map.is_rock(local)
                && Cell::AROUND.iter().any(|&offset| !self.is_rock(cell + offset))
        };
        match map.cell(local) {
            CellKind::Solid if is_wall() => CellKind::Wall,
            kind => kind,
        }
    }

    fn surface(&self, cell: Cell) -> Option<&Surface> {
        self.locate(cell).and_then(|(map, local)| map.surface(local))
    }

    fn is_walkable(&self, cell: Cell) -> bool {
        self.locate(cell).is_some_and(|(map, local)| map.is_walkable(local))
    }
}
