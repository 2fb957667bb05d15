//! The revealed cells of a level or of a world, behind one interface.

use std::sync::Arc;

use super::world::WorldFog;
use crate::map::{CellReader, EditedMap, MAX_WORLD_CELL, Surface};
use crate::query::fog::{Fog, MAX_RADIUS};
use crate::world::{WorldCells, WorldIdentity};
use crate::{Cell, CellKind, Rect, Result};

/// What a fog lies on.
#[derive(Clone, Copy)]
pub enum Terrain<'a> {
    /// With storeys, the sheet of them all.
    Level(&'a EditedMap),
    World(WorldIdentity, &'a WorldCells),
}

/// It reads as the cells that it lies on.
///
/// ```
/// use dungeon_core::fog_of_war::{FogMemory, Terrain};
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#######\n#<...>#\n#######"), 1))?;
/// let (start, exit) = (map.start(), map.exit());
/// let mut memory = FogMemory::new(Terrain::Level(&map.into()));
/// memory.look_from(start, 2);
/// assert!(memory.is_revealed(start) && !memory.is_revealed(exit));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum FogMemory {
    Level(Fog),
    World(WorldFog),
}

impl Default for FogMemory {
    fn default() -> Self {
        Self::new(Terrain::Level(&EditedMap::default()))
    }
}

impl FogMemory {
    /// Nothing is revealed.
    pub fn new(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Level(map) => {
                let mut fog = Fog::new(map.original().clone());
                fog.follow_edits(map);
                Self::Level(fog)
            }
            Terrain::World(identity, cells) => Self::World(WorldFog::new(identity, cells)),
        }
    }

    /// `None` for a world.
    pub fn level(&self) -> Option<&EditedMap> {
        match self {
            Self::Level(fog) => Some(fog.edited_map()),
            Self::World(_) => None,
        }
    }

    /// The level's map or those of the loaded chunks, each with the place of its cell (0, 0).
    pub fn maps(&self) -> Vec<(Cell, &EditedMap)> {
        match self {
            Self::Level(fog) => vec![(Cell::default(), fog.edited_map())],
            Self::World(fog) => {
                let placed = |chunk| Some((fog.grid().corner(chunk), fog.cells().map(chunk)?));
                fog.cells().chunks().into_iter().filter_map(placed).collect()
            }
        }
    }

    /// Whether `cell` lies in the level, or in a loaded chunk.
    pub fn has_map_at(&self, cell: Cell) -> bool {
        match self {
            Self::Level(_) => self.bounds().contains(cell),
            Self::World(fog) => fog.cells().map(fog.grid().chunk_of(cell)).is_some(),
        }
    }

    /// A rectangle around every cell that could be revealed.
    pub fn everywhere(&self) -> Rect {
        self.level().map_or(Rect::of(Cell::default()).grown(MAX_WORLD_CELL), CellReader::bounds)
    }

    /// Goes on with a later state of the same terrain, and returns rectangles around what differs in
    /// it. Returns `None` and changes nothing for another terrain.
    pub fn follow(&mut self, terrain: Terrain) -> Option<Vec<Rect>> {
        match (self, terrain) {
            (Self::Level(fog), Terrain::Level(map)) => {
                if fog.edited_map().differences(map)?.is_empty() {
                    return Some(Vec::new());
                }
                Some(fog.follow_edits(map)?.into_iter().map(Rect::of).collect())
            }
            (Self::World(fog), Terrain::World(identity, cells)) => {
                (fog.identity == identity).then(|| fog.follow(cells))
            }
            _ => None,
        }
    }

    pub fn is_revealed(&self, cell: Cell) -> bool {
        match self {
            Self::Level(fog) => fog.revealed().get(cell),
            Self::World(fog) => fog.is_revealed(cell),
        }
    }

    /// Those within `rect`, row by row.
    pub fn revealed_cells(&self, rect: Rect) -> Vec<Cell> {
        match self {
            Self::Level(fog) => {
                fog.revealed().window(rect).cells().map(|cell| cell + rect.top_left()).collect()
            }
            Self::World(fog) => {
                fog.revealed_cells().into_iter().filter(|&it| rect.contains(it)).collect()
            }
        }
    }

    pub(super) fn reveal(&mut self, cell: Cell) {
        match self {
            Self::Level(fog) => fog.revealed_mut().set(cell, true),
            Self::World(fog) => fog.set_revealed(cell, true),
        }
    }

    /// Whether both lie on the same level or world.
    pub fn has_terrain_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Level(own), Self::Level(other)) => Arc::ptr_eq(own.map(), other.map()),
            (Self::World(own), Self::World(other)) => own.identity == other.identity,
            _ => false,
        }
    }

    /// Within `rect`, reveals exactly the cells that `other` has revealed. Both have one terrain.
    pub fn copy_revealed(&mut self, other: &Self, rect: Rect) {
        let is_all = rect.encloses(self.everywhere());
        match (self, other) {
            (Self::Level(own), Self::Level(other)) => own.copy_revealed(other, rect),
            (Self::World(own), Self::World(other)) if is_all => {
                own.revealed.clone_from(&other.revealed)
            }
            (Self::World(own), Self::World(other)) => {
                rect.cells().for_each(|cell| own.set_revealed(cell, other.is_revealed(cell)));
            }
            _ => {}
        }
    }

    /// Reveals the level, or the loaded chunks.
    pub fn reveal_all(&mut self) {
        match self {
            Self::Level(fog) => fog.reveal_all(),
            Self::World(fog) => fog.reveal_all(),
        }
    }

    pub fn hide_all(&mut self) {
        match self {
            Self::Level(fog) => *self = Self::new(Terrain::Level(&fog.edited_map().clone())),
            Self::World(fog) => fog.hide_all(),
        }
    }

    /// As [`Fog::look_from`].
    pub fn look_from(&mut self, eye: Cell, radius: i32) -> Option<Rect> {
        match self {
            Self::Level(fog) => fog.look_from(eye, radius),
            Self::World(fog) => fog.look_from(eye, radius.clamp(0, MAX_RADIUS)),
        }
    }

    /// As [`Fog::enter_room`].
    pub fn enter_room(&mut self, cell: Cell) -> Option<Rect> {
        match self {
            Self::Level(fog) => fog.enter_room(cell),
            Self::World(fog) => fog.enter_room(cell),
        }
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Level(fog) => fog.to_text(),
            Self::World(fog) => fog.to_text(),
        }
    }

    /// Replaces the revealed cells with those of [`Self::to_text`]. A failure changes nothing.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        match self {
            Self::Level(fog) => fog.restore(text),
            Self::World(fog) => fog.restore(text),
        }
    }
}

impl CellReader for FogMemory {
    fn bounds(&self) -> Rect {
        match self {
            Self::Level(fog) => fog.edited_map().bounds(),
            Self::World(fog) => fog.cells().bounds(),
        }
    }

    fn cell(&self, cell: Cell) -> CellKind {
        match self {
            Self::Level(fog) => fog.edited_map().cell(cell),
            Self::World(fog) => fog.cells().cell(cell),
        }
    }

    fn surface(&self, cell: Cell) -> Option<&Surface> {
        match self {
            Self::Level(fog) => fog.edited_map().surface(cell),
            Self::World(fog) => fog.cells().surface(cell),
        }
    }
}
