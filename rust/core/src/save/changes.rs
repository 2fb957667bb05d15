//! The changes of a world as JSON.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::document::{Index, SavedCell, SavedFloor, SavedRect, Version, Whole};
use super::edits::FLOORS;
use super::errors::within;
use super::json;
use crate::map::{AreaId, CellState, ChunkGrid};
use crate::world::{ChunkChanges, WorldChanges, WorldIdentity};
use crate::{Cell, CellKind, Error, Rect, Result, Size, refuse};

const VERSION: i32 = 1;
/// The longest text of changes, in bytes.
pub const MAX_CHANGES_BYTES: usize = 1 << 28;

type Number = Whole<{ i32::MIN }, { i32::MAX }>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the changes of a world")]
struct Document {
    format_version: Index,
    /// The seed and the depth are strings, because a JSON number keeps only 53 bits.
    seed: String,
    depth: String,
    chunk_size: [Index; 2],
    chunks: Vec<SavedChunk>,
    /// A hash of all other values. A text that was edited on purpose can leave it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedChunk {
    chunk: [Number; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gone: Vec<SavedCell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edits: Vec<SavedRow>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dug_areas: Option<Index>,
}

/// A row of cells as they are after all edits. They are rock if they have no floor and no surface.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRow {
    rect: SavedRect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    floor: Option<(SavedFloor, Index)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    surface: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    was_filled: bool,
}

impl Document {
    /// It is taken from the values, so the layout of the text does not count.
    fn hash(&mut self) -> String {
        let checksum = self.checksum.take();
        let hash = xxh3_64(json::write(self).as_bytes());
        self.checksum = checksum;
        format!("{hash:016x}")
    }
}

impl WorldChanges {
    /// The changes as JSON, with a line for each chunk that has any.
    ///
    /// ```
    /// use dungeon_core::Cell;
    /// use dungeon_core::generate::world::{World, WorldSettings};
    /// use dungeon_core::world::WorldChanges;
    ///
    /// let none = WorldChanges::new(&World::new(WorldSettings::default())?);
    /// let mut changes = none.clone();
    /// changes.record_gone_spawn(Cell::new(-3, 9), Cell::new(12, 5));
    /// assert_eq!(none.read_json(&changes.to_json()?)?, changes);
    /// assert!(none.read_json(&changes.to_json()?.replace("12", "13")).is_err());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String> {
        let WorldIdentity { seed, depth, chunk_size } = self.identity;
        let mut document = Document {
            format_version: Whole(VERSION),
            seed: seed.to_string(),
            depth: depth.to_string(),
            chunk_size: [Whole(chunk_size.width), Whole(chunk_size.height)],
            chunks: self.chunks.iter().map(|(&chunk, it)| self.describe(chunk, it)).collect(),
            checksum: None,
        };
        document.checksum = Some(document.hash());
        let text = json::write(&document);
        check_changes_length(text.len()).map(|()| text)
    }

    /// The changes in `text`, which must come from the same world as these changes.
    pub fn read_json(&self, text: &str) -> Result<Self> {
        check_changes_length(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        let Version { format_version: Whole(version) } = json::read(text).map_err(damaged)?;
        let mut document: Document = match json::read(text) {
            _ if version > VERSION && text.contains("\"chunks\"") => refuse!(
                "The saved changes have format_version {version}, and this version of the addon \
                 reads up to {VERSION}. Update the addon."
            ),
            document => document.map_err(damaged)?,
        };
        let hash = document.hash();
        if version > VERSION || document.checksum.as_ref().is_some_and(|it| *it != hash) {
            return Err(damaged(Error::Refused("checksum does not match the other values".into())));
        }
        self.check_world(&document)?;
        let mut changes = Self { chunks: Default::default(), ..self.clone() };
        for (index, saved) in document.chunks.iter().enumerate() {
            changes.add(saved).map_err(within("chunks", index)).map_err(damaged)?;
        }
        Ok(changes)
    }

    fn describe(&self, chunk: Cell, changes: &ChunkChanges) -> SavedChunk {
        let row = |&(rect, state): &(Rect, CellState)| SavedRow {
            rect: SavedRect::of(rect),
            floor: (FLOORS.iter().find(|it| it.1 == state.kind).zip(state.area))
                .map(|(floor, area)| (floor.0, Whole(area.0 as i32))),
            surface: self.surface_types.of_letter(state.letter).map(|it| it.id.clone()),
            was_filled: state.is_reopened,
        };
        SavedChunk {
            chunk: [Whole(chunk.x), Whole(chunk.y)],
            gone: changes.gone.iter().copied().map(SavedCell::of).collect(),
            edits: changes.edits.iter().map(row).collect(),
            dug_areas: (changes.dug_areas > 0).then_some(Whole(changes.dug_areas as i32)),
        }
    }

    fn check_world(&self, document: &Document) -> Result<()> {
        let WorldIdentity { seed, depth, chunk_size } = self.identity;
        let size = Size::new(document.chunk_size[0].0, document.chunk_size[1].0);
        for (name, saved, own) in [
            ("seed", &document.seed, seed.to_string()),
            ("depth", &document.depth, depth.to_string()),
            ("chunk_size", &size.to_string(), chunk_size.to_string()),
        ] {
            if *saved != own {
                refuse!(
                    "The saved changes belong to a world with {name} {saved:.40}, and this world has \
                     {name} {own}. Set {name} to the saved value first."
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, saved: &SavedChunk) -> Result<()> {
        let (chunk, size) =
            (Cell::new(saved.chunk[0].0, saved.chunk[1].0), self.identity.chunk_size);
        if !ChunkGrid(size).chunks().contains(chunk) || self.chunks.contains_key(&chunk) {
            refuse!("chunk {chunk} is outside the world, or is listed twice");
        }
        let bounds = Rect::at(Cell::default(), size);
        let mut changes = ChunkChanges {
            edits: Vec::new(),
            dug_areas: saved.dug_areas.map_or(0, |count| count.0 as u32),
            gone: saved.gone.iter().map(|cell| cell.get()).collect(),
        };
        if changes.dug_areas as usize > size.area() {
            refuse!("dug_areas is {}, which is more than a chunk has cells", changes.dug_areas);
        }
        if let Some(cell) = changes.gone.iter().find(|&&cell| !bounds.contains(cell)) {
            refuse!("gone has the cell {cell}, which is outside the chunk");
        }
        for (index, row) in saved.edits.iter().enumerate() {
            let (rect, end) =
                (row.rect.get(), changes.edits.last().map(|it| (it.0.y, it.0.right())));
            if rect.height != 1 || !bounds.encloses(rect) || end > Some((rect.y, rect.x)) {
                refuse!(
                    "edits[{index}] is not one row of the chunk that follows the rows before it"
                );
            }
            changes.edits.push((rect, self.read_state(row).map_err(within("edits", index))?));
        }
        self.chunks.insert(chunk, changes);
        Ok(())
    }

    fn read_state(&self, row: &SavedRow) -> Result<CellState> {
        let floor = FLOORS.iter().find(|it| Some(it.0) == row.floor.map(|floor| floor.0));
        let kind = floor.map_or(CellKind::Solid, |it| it.1);
        let surface = row.surface.as_ref().map(|id| self.surface_types.named(id)).transpose()?;
        if surface.is_some_and(|it| it.is_walkable != kind.is_walkable() || kind == CellKind::Door)
        {
            refuse!("its floor and its surface do not go together");
        }
        let letter = surface.map_or(0, |it| it.letter as u8);
        let is_reopened = row.was_filled && (kind.is_walkable() || letter != 0);
        Ok(CellState { kind, letter, area: row.floor.map(|it| AreaId(it.1.0 as u32)), is_reopened })
    }
}

/// Refuses a length over [`MAX_CHANGES_BYTES`]. A caller can check it before converting a text.
pub fn check_changes_length(bytes: usize) -> Result<()> {
    if bytes > MAX_CHANGES_BYTES {
        refuse!(
            "The changes take {bytes} bytes, over the limit of {MAX_CHANGES_BYTES}. \
             Keep fewer changes in one world."
        );
    }
    Ok(())
}

fn damaged(cause: Error) -> Error {
    let cause = cause.to_string();
    Error::Refused(format!(
        "The saved changes are damaged: {}. Load a text that save_changes() wrote.",
        cause.trim_end_matches('.')
    ))
}
