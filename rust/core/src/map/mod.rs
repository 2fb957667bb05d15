//! The result of a generation.

mod area;
mod lists;
mod path;
mod picture;
mod piece;
mod plan;
mod routes;
mod scores;
mod slot;
mod spawn;
mod stats;

pub use area::{Area, AreaId, AreaKind, Areas};
pub(crate) use lists::Lists;
pub use picture::{Palette, cell_color, spawn_color};
pub use piece::{Connector, PlacedConnector, PlacedPiece, Placement, Profile};
pub use plan::{Origin, Partition, Plan};
pub use scores::MAX_SCORE;
pub use slot::{Exits, Slot, SlotId};
pub use spawn::{Spawn, SpawnKind, is_default_id};
pub use stats::Stat;
use xxhash_rust::xxh3::Xxh3Default;

use crate::grid::Grid;
use crate::{Cell, Direction, Rect, Size, seed};

/// The most cells that one door has.
pub const MAX_DOOR_WIDTH: i32 = 16;

/// The numbers are the `CELL_` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum CellKind {
    #[default]
    Solid = 0,
    /// A closed cell with a walkable one among its eight neighbours.
    Wall = 1,
    Room = 2,
    Corridor = 3,
    Door = 4,
}

impl CellKind {
    pub const ALL: [Self; 5] = [Self::Solid, Self::Wall, Self::Room, Self::Corridor, Self::Door];

    pub fn is_walkable(self) -> bool {
        self >= Self::Room
    }
}

/// A row of door cells across a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub rect: Rect,
    /// The way through it that leads away from the start.
    pub facing: Direction,
    /// The areas behind and in front of it, going that way.
    pub areas: [AreaId; 2],
}

/// A finished dungeon. It does not change once made. The default has no cells at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub(crate) seed: i64,
    pub(crate) depth: i64,
    pub(crate) cells: Grid<CellKind>,
    /// Steps from the start, and -1 where closed.
    pub(crate) distances: Grid<i32>,
    /// Steps plus danger. Without any danger there is none, and the distances serve.
    pub(crate) scores: Option<Grid<i32>>,
    pub(crate) areas: Areas,
    pub(crate) doors: Vec<Door>,
    /// The start and the exit come first.
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) plan: Plan,
    pub(crate) warnings: Vec<String>,
}

impl Map {
    pub fn seed(&self) -> i64 {
        self.seed
    }

    pub fn depth(&self) -> i64 {
        self.depth
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn cells(&self) -> &Grid<CellKind> {
        &self.cells
    }

    /// Outside the map is solid.
    pub fn cell(&self, cell: Cell) -> CellKind {
        self.cells.get(cell).unwrap_or_default()
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.cell(cell).is_walkable()
    }

    pub fn start(&self) -> Cell {
        self.spawns.first().map(Spawn::cell).unwrap_or_default()
    }

    pub fn exit(&self) -> Cell {
        self.spawns.get(1).map(Spawn::cell).unwrap_or_default()
    }

    pub fn areas(&self) -> &Areas {
        &self.areas
    }

    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What was asked for and met only in part.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A hash of the size and the cells.
    pub fn terrain_fingerprint(&self) -> i64 {
        let mut hash = Xxh3Default::new();
        hash.update(&self.size().width.to_le_bytes());
        hash.update(self.cells.map(|kind| kind as u8).values());
        seed::json_safe(hash.digest())
    }

    /// A hash of the spawns.
    pub fn spawn_fingerprint(&self) -> i64 {
        let mut hash = Xxh3Default::new();
        for Spawn { kind, rect, facing, entry_id, lock_id, .. } in &self.spawns {
            for number in [*kind as i32, rect.x, rect.y, rect.width, rect.height, *facing as i32] {
                hash.update(&number.to_le_bytes());
            }
            // A default id follows from the kind.
            if !is_default_id(entry_id) {
                hash.update(entry_id.as_bytes());
            }
            if let Some(lock_id) = lock_id {
                hash.update(&lock_id.to_le_bytes());
            }
        }
        seed::json_safe(hash.digest())
    }

    /// A hash of cells and spawns, below 2^53.
    pub fn fingerprint(&self) -> i64 {
        self.terrain_fingerprint() ^ self.spawn_fingerprint()
    }
}
