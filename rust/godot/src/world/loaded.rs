//! What other nodes may read of a running world, in 2D and in 3D.

use std::cell::{self, Ref, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use dungeon_core::Cell;
use dungeon_core::map::{ChunkGrid, EditedMap};
use dungeon_core::tiling::PieceArt;
use dungeon_core::world::{WorldCells, WorldIdentity};
use godot::prelude::*;

use super::looks::Look;
use super::space::Space;
use super::spawns::LiveSpawns;
use crate::backend::WorldBackend;
use crate::resources::map::DungeonMap;

/// A node gets another one for each new world. A chunk is loaded from when its cells are painted.
pub struct LoadedWorld {
    pub identity: WorldIdentity,
    pub spawns: LiveSpawns,
    /// The highest `wall_face_height` of its themes.
    pub face_height: i32,
    pub has_walls_on_edges: bool,
    host: Gd<Node>,
    floor: Transform3D,
    origin: Rc<cell::Cell<Cell>>,
    cells: RefCell<WorldCells>,
    maps: RefCell<HashMap<Cell, Gd<DungeonMap>>>,
    revision: cell::Cell<u64>,
}

impl LoadedWorld {
    pub(super) fn new<B: WorldBackend>(
        host: Gd<Node>,
        identity: WorldIdentity,
        first: &Look<B>,
        face_height: i32,
        origin: Rc<cell::Cell<Cell>>,
    ) -> Self {
        let cells = WorldCells::new(ChunkGrid(identity.chunk_size)).into();
        let (spawns, maps, revision) = Default::default();
        let (floor, has_walls_on_edges) =
            (first.floor, first.of_chunks.theme().art.has_walls_on_edges());
        Self {
            identity,
            spawns,
            face_height,
            has_walls_on_edges,
            host,
            floor,
            origin,
            cells,
            maps,
            revision,
        }
    }

    pub fn grid(&self) -> ChunkGrid {
        ChunkGrid(self.identity.chunk_size)
    }

    /// The loaded chunks by the cells of the world. Hold it only while no script can run. During a
    /// teleport, its bounds span both places.
    pub fn cells(&self) -> Ref<'_, WorldCells> {
        self.cells.borrow()
    }

    /// Changes whenever [`Self::cells`] does.
    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// The map of a loaded chunk. An edit replaces it.
    pub fn map(&self, chunk: Cell) -> Option<Gd<DungeonMap>> {
        self.maps.borrow().get(&chunk).cloned()
    }

    pub fn has(&self, chunk: Cell) -> bool {
        self.maps.borrow().contains_key(&chunk)
    }

    /// Where the cells are now. It changes when the node moves or the origin is shifted.
    pub fn space(&self) -> Space {
        Space::new(&self.host, self.grid(), self.origin.get(), self.floor)
    }

    pub(super) fn insert(&self, chunk: Cell, map: EditedMap, warnings: Vec<String>) {
        self.revision.update(|it| it + 1);
        self.cells.borrow_mut().insert(chunk, map.clone());
        self.maps.borrow_mut().insert(chunk, DungeonMap::wrap(map, warnings));
    }

    pub(super) fn remove(&self, chunk: Cell) {
        self.revision.update(|it| it + 1);
        self.cells.borrow_mut().remove(chunk);
        self.maps.borrow_mut().remove(&chunk);
    }
}
