//! The maps of the loaded chunks and of the ring around them, whose cells decide how a border looks.

use std::cell::{self, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::generate::job::Observer;
use dungeon_core::generate::world::World;
use dungeon_core::map::EditedMap;
use dungeon_core::world::WorldChanges;
use dungeon_core::{Cell, Map, Rect, Result};

/// Is set while a world's scripts may run, which must not start the same work again.
#[derive(Clone, Default)]
pub struct ScriptFlag(Rc<cell::Cell<bool>>);

impl ScriptFlag {
    pub fn is_set(&self) -> bool {
        self.0.get()
    }

    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.0.replace(true);
        let result = work();
        self.0.set(before);
        result
    }
}

pub struct ChunkMaps {
    pub world: Arc<World>,
    pub changes: RefCell<WorldChanges>,
    known: RefCell<HashMap<Cell, EditedMap>>,
}

impl ChunkMaps {
    pub fn new(world: World, changes: WorldChanges) -> Self {
        Self { world: world.into(), changes: changes.into(), known: RefCell::default() }
    }

    pub fn get(&self, chunk: Cell) -> Option<EditedMap> {
        self.known.borrow().get(&chunk).cloned()
    }

    /// The map of `chunk` with its neighbours.
    pub fn among_neighbors(&self, chunk: Cell) -> Option<EditedMap> {
        Some(self.get(chunk)?.among(|offset| self.get(chunk + offset)))
    }

    /// The maps that are still to be made before `chunk` can be painted.
    pub fn missing_for(&self, chunk: Cell) -> Vec<Cell> {
        let (known, around) = (self.known.borrow(), Rect::of(chunk).grown(1));
        around
            .intersection(self.world.grid().chunks())
            .cells()
            .filter(|it| !known.contains_key(it))
            .collect()
    }

    /// The work of making `chunks`, whose result goes to [`Self::add`].
    pub fn work(
        &self,
        chunks: Vec<Cell>,
    ) -> impl AsyncFnOnce(&mut dyn Observer) -> Result<Vec<Map>> + use<> {
        let world = self.world.clone();
        async move |observer| {
            let mut maps = Vec::new();
            for chunk in chunks {
                maps.push(world.make_chunk_with_pauses(chunk, observer).await?);
            }
            Ok(maps)
        }
    }

    pub fn add(&self, maps: Vec<Map>) {
        for map in maps {
            let chunk = map.chunk().expect("a world makes chunks").place;
            self.known
                .borrow_mut()
                .entry(chunk)
                .or_insert_with(|| self.changes.borrow().restore(map));
        }
    }

    /// Takes `map` as the chunk after an edit.
    pub fn replace(&self, chunk: Cell, map: &EditedMap) {
        self.changes.borrow_mut().record_edits(map);
        self.known.borrow_mut().insert(chunk, map.clone());
    }

    /// Forgets the maps that no chunk in `kept` needs.
    pub fn keep_around(&self, kept: &[Rect]) {
        self.known
            .borrow_mut()
            .retain(|&chunk, _| kept.iter().any(|it| it.grown(1).contains(chunk)));
    }
}
