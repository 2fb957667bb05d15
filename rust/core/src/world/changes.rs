//! What a player has changed in a world, kept while the chunks come and go.

use std::collections::{BTreeMap, BTreeSet};

use crate::generate::world::World;
use crate::map::{AreaId, CellState, EditedMap, SpawnKind, SurfaceTypes};
use crate::{Cell, CellKind, Map, Rect, Size};

/// What tells one world from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldIdentity {
    pub seed: i64,
    pub depth: i64,
    pub chunk_size: Size,
}

/// The edits and the gone spawns of one world. Only a chunk that has some takes memory.
///
/// ```
/// use dungeon_core::Cell;
/// use dungeon_core::generate::world::{World, WorldSettings};
/// use dungeon_core::map::{CellReader, MapEdit};
/// use dungeon_core::world::WorldChanges;
///
/// let (world, chunk, corner) = (World::new(WorldSettings::default())?, Cell::new(3, -2), Cell::new(0, 0));
/// let mut changes = WorldChanges::new(&world);
/// let map = changes.restore(world.make_chunk(chunk, &mut ())?);
/// changes.record_edits(&map.edit(&[corner], &MapEdit::Dig)?.map);
/// assert!(changes.restore(world.make_chunk(chunk, &mut ())?).is_walkable(corner));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldChanges {
    pub(crate) identity: WorldIdentity,
    pub(crate) surface_types: SurfaceTypes,
    pub(crate) chunks: BTreeMap<Cell, ChunkChanges>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChunkChanges {
    /// Rows of equal cells, in reading order.
    pub edits: Vec<(Rect, CellState)>,
    pub dug_areas: u32,
    /// The top left cell of each gone spawn. Unlike an index, it means no other spawn if an update of
    /// the game changes the population.
    pub gone: BTreeSet<Cell>,
}

impl WorldChanges {
    /// No changes.
    pub fn new(world: &World) -> Self {
        let (request, chunk_size) = (&world.settings().request, world.settings().chunk_size);
        Self {
            identity: WorldIdentity { seed: request.seed, depth: request.depth, chunk_size },
            surface_types: world.surface_types().clone(),
            chunks: BTreeMap::new(),
        }
    }

    pub fn identity(&self) -> WorldIdentity {
        self.identity
    }

    /// Remembers all edits of `map`, which is a chunk of this world.
    pub fn record_edits(&mut self, map: &EditedMap) {
        if let Some(chunk) = map.original().chunk().filter(|_| map.is_edited()) {
            let changes = self.chunks.entry(chunk.place).or_default();
            (changes.edits, changes.dug_areas) = (map.edit_rows(), map.dug_areas);
        }
    }

    /// `cell` is the spawn's top left cell on the map of `chunk`.
    pub fn record_gone_spawn(&mut self, chunk: Cell, cell: Cell) {
        self.chunks.entry(chunk).or_default().gone.insert(cell);
    }

    /// The indexes of the spawns of the chunk `map` that are gone or have lost their floor.
    pub fn gone_spawns(&self, map: &EditedMap) -> Vec<usize> {
        let changes = map.original().chunk().and_then(|chunk| self.chunks.get(&chunk.place));
        let Some(ChunkChanges { gone, .. }) = changes else { return Vec::new() };
        let spawns = map.original().spawns().iter().enumerate();
        let gone = spawns.filter(|(_, spawn)| gone.contains(&spawn.cell())).map(|it| it.0);
        gone.chain(map.buried_spawns()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A newly made chunk with its edits. An edit that no longer suits the chunk, because the settings
    /// have changed since, is fitted to it.
    pub fn restore(&self, original: Map) -> EditedMap {
        let changes = original.chunk().and_then(|chunk| self.chunks.get(&chunk.place));
        let mut map = EditedMap::from(original);
        let Some(ChunkChanges { edits, dug_areas, .. }) = changes else { return map };
        map.dug_areas = *dug_areas;
        let start = map
            .original
            .spawns
            .first()
            .filter(|it| it.kind == SpawnKind::Start)
            .map(|it| it.cell());
        for &(row, mut state) in edits {
            if let Some(surface) = self.surface_types.of_letter(state.letter)
                && map.add_surface_type(surface).is_err()
            {
                continue;
            }
            if state.area.is_some_and(|area| area.index() >= map.area_count()) {
                map.dug_areas = map.dug_areas.max(1);
                state.area = Some(AreaId(map.area_count() as u32 - 1));
            }
            for cell in row.cells().filter(|&cell| state.kind.is_walkable() || Some(cell) != start)
            {
                let is_stray_door =
                    state.kind == CellKind::Door && map.original.door_at(cell).is_none();
                let kind = if is_stray_door { CellKind::Corridor } else { state.kind };
                map.edits.set(cell, CellState { kind, ..state });
            }
        }
        map.fit_walls(&map.edited_cells().collect::<Vec<_>>());
        map
    }
}
