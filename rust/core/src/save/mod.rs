//! A map as JSON.
//!
//! A file holds only what cannot be derived. Walls, rectangles, neighbours, distances and scores
//! are measured again on loading, so they cannot disagree with the cells. Every stored value is
//! checked before use.

mod changes;
mod document;
mod edits;
mod errors;
mod json;
mod names;
mod plan;
mod roles;
mod secret_doors;
mod spawns;
mod storeys;
mod surfaces;
mod terrain;
mod version;

use std::sync::Arc;

pub use self::changes::{MAX_CHANGES_BYTES, check_changes_length};
use self::document::{Danger, Document, Lengths, Version, Whole};
use self::errors::{area_mut, within};
use crate::base::geometry::MAX_SIDE;
use crate::generate::survey;
use crate::map::EditedMap;
use crate::{Error, Map, Result, Size, refuse};

/// The newest version that is read. A map is written in the oldest version that can hold it.
pub const FORMAT_VERSION: i32 = 2;

/// The longest JSON, in bytes. A map of the largest size with a door on every other cell fits.
pub const MAX_JSON_BYTES: usize = 1 << 30;

/// Far more warnings than a generation gives, which is a few for each entry of the population.
const MAX_WARNINGS: usize = 1 << 16;

impl Map {
    /// The map as JSON. Fails for the empty map, or if very long ids take the text over
    /// [`MAX_JSON_BYTES`].
    ///
    /// ```
    /// use dungeon_core::generate::layout::bsp::BspLayout;
    /// use dungeon_core::{Map, Request, generate};
    ///
    /// let map = generate(&Request::new(BspLayout::default(), 7))?;
    /// assert_eq!(Map::from_json(&map.to_json()?)?, map);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String> {
        write(self, |_| {})
    }

    /// Loads the text of [`Map::to_json`]. The error says what is damaged, too large or too new.
    ///
    /// ```
    /// use dungeon_core::Map;
    ///
    /// let error = Map::from_json(r#"{"format_version": 99}"#).unwrap_err();
    /// assert!(error.to_string().ends_with("Update the addon."));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        let map = EditedMap::from_json(text)?;
        if map.is_edited() {
            refuse!("The saved map has edits. Load it as an EditedMap.");
        }
        Ok(Arc::unwrap_or_clone(map.original))
    }
}

impl EditedMap {
    /// The original and its edits as JSON. Without edits, it is the text of [`Map::to_json`].
    ///
    /// ```
    /// use dungeon_core::generate::layout::bsp::BspLayout;
    /// use dungeon_core::map::{EditedMap, MapEdit};
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let map = EditedMap::from(generate(&Request::new(BspLayout::default(), 7))?);
    /// let map = map.edit(&[Cell::new(1, 1)], &MapEdit::Dig)?.map;
    /// assert_eq!(EditedMap::from_json(&map.to_json()?)?, map);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String> {
        write(self.original(), |document| edits::describe(self, document))
    }

    /// As [`Map::from_json`], for a text with or without edits.
    pub fn from_json(text: &str) -> Result<Self> {
        check_json_length(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        // A newer file may differ in any other way, so its version is read alone.
        let Version { format_version: Whole(version) } = json::read(text).map_err(damaged)?;
        if version > FORMAT_VERSION {
            refuse!(
                "The saved map has format_version {version}, and this version of the addon reads \
                 up to {FORMAT_VERSION}. Update the addon."
            );
        }
        let lengths = json::read(text).map_err(damaged)?;
        check_lengths(&lengths)?;
        json::read(text).and_then(rebuild).map_err(damaged)
    }
}

fn write(map: &Map, add_edits: impl FnOnce(&mut Document)) -> Result<String> {
    if map.size().area() == 0 {
        refuse!("The map is empty, so it has no JSON. Save one that a generator made.");
    }
    if map.as_storey().is_some() {
        refuse!("The map is one storey of a level, so it has no JSON. Save the whole level's map.");
    }
    if map.chunk().is_some() {
        refuse!("A chunk's map has no JSON. Save the world's seed and its save_changes() instead.");
    }
    let mut document = describe(map);
    add_edits(&mut document);
    document.format_version = Whole(version::needed_by(&document));
    let text = json::write(&document);
    if text.len() > MAX_JSON_BYTES {
        refuse!(
            "The map takes {} bytes as JSON, over the limit of {MAX_JSON_BYTES}. \
                 Shorten the ids of its entries and pieces, or lower size.",
            text.len()
        );
    }
    Ok(text)
}

/// Refuses a length over [`MAX_JSON_BYTES`]. A caller can check the length before converting a
/// text.
pub fn check_json_length(bytes: usize) -> Result<()> {
    if bytes > MAX_JSON_BYTES {
        refuse!(
            "The saved map is too large: {bytes} bytes, over the limit of {MAX_JSON_BYTES}. \
             Load a text that to_json() wrote."
        );
    }
    Ok(())
}

/// An empty string takes far more memory than text, so these lists are counted before they are read.
fn check_lengths(lengths: &Lengths) -> Result<()> {
    for (name, length, limit) in [
        ("cells", lengths.cells.len(), MAX_SIDE as usize),
        ("areas", lengths.areas.len(), MAX_SIDE as usize),
        ("surfaces", lengths.surfaces.as_ref().map_or(0, Vec::len), MAX_SIDE as usize),
        ("warnings", lengths.warnings.len(), MAX_WARNINGS),
    ] {
        if length > limit {
            refuse!(
                "The saved map is too large: {name} has {length} lines, over the limit of {limit}. \
                 Load a text that to_json() wrote."
            );
        }
    }
    Ok(())
}

fn damaged(cause: Error) -> Error {
    Error::Refused(format!("The saved map is damaged: {cause}. Load a text that to_json() wrote."))
}

fn describe(map: &Map) -> Document {
    let dangerous = map.areas.iter().filter(|(_, area)| area.danger_cost > 0);
    Document {
        format_version: Whole(FORMAT_VERSION),
        seed: map.seed.to_string(),
        depth: map.depth.to_string(),
        width: Whole(map.size().width),
        height: Whole(map.size().height),
        cells: terrain::cell_rows(map),
        areas: terrain::area_rows(map),
        surfaces: surfaces::rows(map),
        surface_types: surfaces::describe_types(map),
        secret_doors: secret_doors::describe(map),
        storey_count: map.stack().map(|stack| Whole(stack.storey_count as i32)),
        goes_up: map.stack().map(|stack| stack.goes_up),
        stairs: map.stack().map(storeys::describe_stairs),
        open_halls: map.stack().map(storeys::describe_halls).filter(|halls| !halls.is_empty()),
        danger: dangerous
            .map(|(id, area)| Danger { area: Whole(id.0 as i32), cost: Whole(area.danger_cost) })
            .collect(),
        spawns: map.spawns.iter().map(spawns::describe).collect(),
        partitions: plan::describe_partitions(map),
        slots: plan::describe_slots(map),
        pieces: plan::describe_pieces(map),
        spots: plan::describe_spots(map),
        profile: map.plan.profile,
        roles: roles::describe(map),
        room_names: names::describe_rooms(map),
        lock_names: names::describe_locks(map),
        warnings: map.warnings.clone(),
        edits: None,
        edit_surface_types: None,
        dug_areas: None,
    }
}

fn rebuild(mut document: Document) -> Result<EditedMap> {
    version::check(&document)?;
    let size = Size::new(document.width.0, document.height.0);
    let has_parts = document.secret_doors.is_some() || document.storey_count.is_some();
    let mut map = terrain::rebuild(size, &document.cells, &document.areas, has_parts)?;
    surfaces::rebuild(&document, &mut map)?;
    storeys::rebuild(&document, &mut map)?;
    secret_doors::rebuild(document.secret_doors.as_deref(), &mut map)?;
    if has_parts {
        terrain::check_connected(&map.floor_with_secret_doors(), map.storey_size().height)?;
    }
    survey::raise_walls(&mut map.cells, &map.surfaces);
    map.seed = long_number("seed", &document.seed)?;
    map.depth = long_number("depth", &document.depth)?;
    map.spawns = spawns::rebuild(&document.spawns, document.format_version.0, &map)?;
    storeys::check_spawns(&map)?;
    roles::rebuild(document.roles.as_deref().unwrap_or_default(), &mut map)?;
    names::rebuild(&document, &mut map)?;
    plan::rebuild(&document, &mut map)?;
    for (index, Danger { area, cost }) in document.danger.iter().enumerate() {
        let area = area_mut(&mut map.areas, area.0).map_err(within("danger", index))?;
        area.danger_cost = cost.0;
    }
    map.warnings = std::mem::take(&mut document.warnings);

    map.measure_from(map.start());
    map.mark_main_path();
    map.measure_scores();
    edits::rebuild(&document, map)
}

fn long_number(name: &str, text: &str) -> Result<i64> {
    match text.parse() {
        Ok(number) => Ok(number),
        Err(_) => refuse!("{name} is \"{text:.40}\", which is no whole number of 64 bits"),
    }
}
