//! Which cells of an endless world a player has seen.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::grid::BitGrid;
use crate::map::{AreaId, AreaKind, CellReader, ChunkGrid, EditedMap};
use crate::query::revealed_text::{read_counts, write_counts};
use crate::query::revealing;
use crate::world::{WorldCells, WorldIdentity};
use crate::{Cell, CellKind, Rect, Result, refuse};

/// The first word of the saved text. A new format needs a new tag.
const TAG: &str = "revealed_world1";

/// One bit for each cell of the chunks that were ever seen. Only the loaded chunks have their maps here.
///
/// ```
/// use dungeon_core::Cell;
/// use dungeon_core::fog_of_war::WorldFog;
/// use dungeon_core::generate::world::{World, WorldSettings};
/// use dungeon_core::world::{WorldCells, WorldChanges};
///
/// let (world, chunk) = (World::new(WorldSettings::default())?, Cell::new(-2, 5));
/// let (mut cells, map) = (WorldCells::new(world.grid()), world.make_chunk(chunk, &mut ())?);
/// let eye = world.grid().corner(chunk) + map.start();
/// cells.insert(chunk, map.into());
/// let mut fog = WorldFog::new(WorldChanges::new(&world).identity(), &cells);
/// fog.look_from(eye, 3);
/// cells.remove(chunk);
/// fog.follow(&cells);
/// assert!(fog.is_revealed(eye), "an unloaded chunk is remembered");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorldFog {
    pub(super) identity: WorldIdentity,
    cells: WorldCells,
    pub(super) revealed: FxHashMap<Cell, BitGrid>,
    entered_rooms: FxHashSet<(Cell, AreaId)>,
}

impl WorldFog {
    /// A fog that hides the whole world.
    pub fn new(identity: WorldIdentity, cells: &WorldCells) -> Self {
        let (revealed, entered_rooms) = Default::default();
        Self { identity, cells: cells.clone(), revealed, entered_rooms }
    }

    pub fn grid(&self) -> ChunkGrid {
        ChunkGrid(self.identity.chunk_size)
    }

    /// The loaded chunks.
    pub fn cells(&self) -> &WorldCells {
        &self.cells
    }

    /// Goes on with the chunks that are loaded now, and returns rectangles around all that differs.
    pub fn follow(&mut self, cells: &WorldCells) -> Vec<Rect> {
        let (old, grid) = (std::mem::replace(&mut self.cells, cells.clone()), self.grid());
        let unloaded = old.chunks().into_iter().filter(|&chunk| cells.map(chunk).is_none());
        let mut changed: Vec<_> = unloaded.map(|chunk| grid.cells_of(chunk)).collect();
        for chunk in cells.chunks() {
            let maps = old.map(chunk).zip(cells.map(chunk));
            let Some(edited) = maps.and_then(|(old, new)| old.differences(new)) else {
                changed.push(grid.cells_of(chunk).grown(1));
                continue;
            };
            // A map knows nothing of the walls that its edits raise or bury in the next chunk.
            for rect in edited.into_iter().map(|it| Rect::of(it + grid.corner(chunk)).grown(1)) {
                let is_loaded = |&cell: &Cell| cells.map(grid.chunk_of(cell)).is_some();
                let buried =
                    rect.cells().filter(is_loaded).filter(|&it| revealing::is_buried(cells, it));
                buried.for_each(|cell| self.set_revealed(cell, false));
                changed.push(rect);
            }
        }
        self.entered_rooms.retain(|&(chunk, _)| cells.map(chunk).is_some());
        changed
    }

    pub fn is_revealed(&self, cell: Cell) -> bool {
        let (chunk, local) = self.grid().locate(cell);
        self.revealed.get(&chunk).is_some_and(|bits| bits.get(local))
    }

    /// The chunks within `chunks` of which some cell was revealed.
    pub fn revealed_chunks(&self, chunks: Rect) -> Vec<Cell> {
        match i64::from(chunks.width) * i64::from(chunks.height) < self.revealed.len() as i64 {
            true => chunks.cells().filter(|it| self.revealed.contains_key(it)).collect(),
            false => self.revealed.keys().copied().filter(|&it| chunks.contains(it)).collect(),
        }
    }

    /// Row by row.
    pub fn revealed_cells(&self) -> Vec<Cell> {
        let chunks = self.revealed.iter().map(|(&chunk, bits)| (self.grid().corner(chunk), bits));
        let mut cells: Vec<_> =
            chunks.flat_map(|(corner, bits)| bits.cells().map(move |it| it + corner)).collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }

    pub(super) fn set_revealed(&mut self, cell: Cell, is_revealed: bool) {
        let (chunk, local) = self.grid().locate(cell);
        if is_revealed != self.is_revealed(cell) {
            let bits = self.revealed.entry(chunk);
            bits.or_insert_with(|| BitGrid::new(self.identity.chunk_size)).set(local, is_revealed);
        }
    }

    /// Reveals the loaded chunks.
    pub fn reveal_all(&mut self) {
        let cells =
            self.cells.chunks().into_iter().flat_map(|chunk| self.grid().cells_of(chunk).cells());
        self.reveal(cells.filter(|&cell| !revealing::is_buried(&self.cells, cell)).collect());
    }

    pub fn hide_all(&mut self) {
        self.revealed.clear();
        self.entered_rooms.clear();
    }

    /// As [`Fog::look_from`](crate::query::fog::Fog::look_from), with a `radius` in its range.
    pub fn look_from(&mut self, eye: Cell, radius: i32) -> Option<Rect> {
        self.reveal(revealing::cells_in_view(&self.cells, eye, radius))
    }

    /// As [`Fog::enter_room`](crate::query::fog::Fog::enter_room). A room that lies across a border is
    /// revealed in both chunks.
    pub fn enter_room(&mut self, cell: Cell) -> Option<Rect> {
        let (chunk, local) = self.grid().locate(cell);
        let map = self.cells.map(chunk)?;
        let room =
            map.original().areas().at(local).filter(|&id| map.area_kind(id) == AreaKind::Room)?;
        if !self.entered_rooms.insert((chunk, room)) {
            return None;
        }
        let halves = std::iter::once((chunk, room)).chain(self.cells.other_half(chunk, room));
        let floor = halves.filter_map(|(chunk, room)| {
            let corner = self.grid().corner(chunk);
            Some(revealing::room_floor(self.cells.map(chunk)?, room).map(move |cell| cell + corner))
        });
        self.reveal(revealing::with_walls(&self.cells, floor.flatten()).collect())
    }

    fn reveal(&mut self, mut cells: Vec<Cell>) -> Option<Rect> {
        cells.retain(|&cell| !self.is_revealed(cell));
        cells.iter().for_each(|&cell| self.set_revealed(cell, true));
        (!cells.is_empty()).then(|| Rect::around(&cells))
    }

    /// As [`Fog::to_pixels`](crate::query::fog::Fog::to_pixels), for a whole chunk with that `map`. The
    /// chunk need not be loaded.
    pub fn to_pixels(
        &self,
        chunk: Cell,
        map: &EditedMap,
        colors: &[[u8; 4]; 5],
        shows_all: bool,
    ) -> Vec<u8> {
        let (corner, revealed) = (self.grid().corner(chunk), self.revealed.get(&chunk));
        let color = |cell| {
            let is_revealed = revealed.is_some_and(|bits| bits.get(cell));
            // Rock that is seen is a wall, even if its floor lies in the next chunk.
            let is_wall = || is_revealed || self.cells.cell(corner + cell) == CellKind::Wall;
            match is_revealed || shows_all {
                true if revealing::is_buried(map, cell) && is_wall() => {
                    colors[CellKind::Wall as usize]
                }
                true => revealing::color_of(map, cell, colors),
                false => [0; 4],
            }
        };
        map.bounds().cells().map(color).collect::<Vec<_>>().into_flattened()
    }

    /// Tints the rooms that have a role, in the `pixels` that [`Self::to_pixels`] gave for `map`.
    pub fn tint_roles(map: &EditedMap, pixels: &mut [u8]) {
        revealing::tint_roles(map, map.bounds(), pixels);
    }

    /// One line: a tag and the world's identity, then each chunk's place and counts, then `end`.
    /// Semicolons part them.
    pub fn to_text(&self) -> String {
        let mut chunks: Vec<_> = self.revealed.iter().filter(|it| it.1.count() > 0).collect();
        chunks.sort_unstable_by_key(|(chunk, _)| (chunk.y, chunk.x));
        let parts =
            chunks.iter().map(|(at, bits)| format!("; {} {}{}", at.x, at.y, write_counts(bits)));
        format!("{}{}; end", self.heading(), parts.collect::<String>())
    }

    /// Replaces the revealed cells with those of [`Self::to_text`]. A failure changes nothing.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let mut parts = text.trim_start_matches('\u{feff}').split(';');
        let heading: Vec<_> = parts.next().unwrap_or_default().split_whitespace().collect();
        let is_whole =
            heading.first() == Some(&TAG) && parts.next_back().map(str::trim) == Some("end");
        if is_whole && heading.join(" ") != self.heading() {
            refuse!(
                "The revealed cells belong to a world with another seed, depth or chunk_size. Start \
                 the saved world first."
            );
        }
        let Some(revealed) = is_whole.then(|| self.read_chunks(parts)).flatten() else {
            refuse!(
                "The revealed cells are damaged, or do not belong to a world. Pass the text that \
                 save_revealed() gave."
            );
        };
        self.revealed = revealed;
        self.entered_rooms.clear();
        Ok(())
    }

    fn heading(&self) -> String {
        let WorldIdentity { seed, depth, chunk_size } = self.identity;
        format!("{TAG} {seed} {depth} {} {}", chunk_size.width, chunk_size.height)
    }

    fn read_chunks<'a>(
        &self,
        parts: impl Iterator<Item = &'a str>,
    ) -> Option<FxHashMap<Cell, BitGrid>> {
        let mut revealed = FxHashMap::default();
        for mut words in parts.map(str::split_whitespace) {
            let chunk = Cell::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            let bits = read_counts(self.identity.chunk_size, words)?;
            if !self.grid().chunks().contains(chunk) || revealed.insert(chunk, bits).is_some() {
                return None;
            }
        }
        Some(revealed)
    }
}
