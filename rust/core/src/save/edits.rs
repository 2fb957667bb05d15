//! Saves and loads the cells that were edited during play.

use super::document::{Document, SavedEdit, SavedFloor, SavedRect, Whole};
use super::errors::within;
use super::surfaces;
use crate::map::{AreaId, CellReader, CellState, EditedMap, Surface};
use crate::{Cell, CellKind, Map, Rect, Result, refuse};

pub const FLOORS: [(SavedFloor, CellKind); 3] = [
    (SavedFloor::Room, CellKind::Room),
    (SavedFloor::Corridor, CellKind::Corridor),
    (SavedFloor::Door, CellKind::Door),
];

/// Adds the edits of `map` to the document of its original.
pub fn describe(map: &EditedMap, document: &mut Document) {
    // Loading derives the walls.
    let runs = map.edit_rows();
    let describe = |(run, state): (Rect, CellState)| SavedEdit {
        rect: SavedRect::of(run),
        floor: FLOORS.iter().find(|it| it.1 == state.kind).map(|it| it.0),
        area: state.area.map(|area| Whole(area.0 as i32)),
        surface: map.surface(run.top_left()).map(|surface| surface.letter),
        was_filled: state.is_reopened,
    };
    let added = &map.surface_types()[map.original.surfaces.types().len()..];
    document.edits = map.is_edited().then(|| runs.into_iter().map(describe).collect());
    document.edit_surface_types =
        (!added.is_empty()).then(|| added.iter().map(surfaces::describe_type).collect());
    document.dug_areas = (map.dug_areas > 0).then_some(Whole(map.dug_areas as i32));
}

pub fn rebuild(document: &Document, original: Map) -> Result<EditedMap> {
    let mut map = EditedMap::from(original);
    let edits = document.edits.as_deref().unwrap_or_default();
    if edits.is_empty() && (document.dug_areas.is_some() || document.edit_surface_types.is_some()) {
        refuse!("it has dug_areas or edit_surface_types, but no edits");
    }
    for (index, saved) in document.edit_surface_types.iter().flatten().enumerate() {
        let surface = surfaces::read_type(saved, map.surface_types());
        map.add_surface_type(&surface.map_err(within("edit_surface_types", index))?)?;
    }
    map.dug_areas = document.dug_areas.map_or(0, |count| count.0 as u32);
    if map.dug_areas as usize > map.size().area() {
        refuse!("dug_areas is {}, which is more than the map has cells", map.dug_areas);
    }
    for (index, edit) in edits.iter().enumerate() {
        set_cells(&mut map, edit).map_err(within("edits", index))?;
    }
    map.fit_walls(&map.edited_cells().collect::<Vec<_>>());
    map.share_with_storeys(map.edited_cells().collect::<Vec<_>>().into_iter());
    Ok(map)
}

fn set_cells(map: &mut EditedMap, edit: &SavedEdit) -> Result<()> {
    let (rect, state) = (edit.rect.get(), read_state(map, edit)?);
    if rect.height != 1 || !map.bounds().encloses(rect) {
        refuse!("its rect is not one row of cells in the map");
    }
    for cell in rect.cells() {
        map.check_stack_cell(cell, state.kind.is_walkable(), state.is_rock())?;
        let is_on_end = map.original.spawns.iter().take(2).any(|end| end.rect.contains(cell));
        match state.kind {
            _ if state.area.is_some_and(|area| is_on_other_storey(map, area, cell)) => {
                refuse!("the area of {cell} is on another storey")
            }
            _ if map.was_edited(cell) => refuse!("an earlier edit has the cell {cell} too"),
            _ if !state.is_rock() && map.original.is_on_border(cell) => {
                refuse!("the border is open at {cell}")
            }
            kind if is_on_end && !kind.is_walkable() => {
                refuse!("the start or the exit at {cell} is not walkable")
            }
            CellKind::Door if state.letter != 0 || map.original.door_at(cell).is_none() => {
                refuse!("the door at {cell} has a surface, or is in no doorway of the map")
            }
            _ => map.edits.set(cell, state),
        }
    }
    Ok(())
}

fn is_on_other_storey(map: &EditedMap, area: AreaId, cell: Cell) -> bool {
    let own = map.original.areas.list.get(area.index());
    own.is_some_and(|own| map.original.storey_of(own.center) != map.original.storey_of(cell))
}

fn read_state(map: &EditedMap, edit: &SavedEdit) -> Result<CellState> {
    let kind = FLOORS.iter().find(|it| Some(it.0) == edit.floor).map_or(CellKind::Solid, |it| it.1);
    let area = edit.area.map(|id| AreaId(id.0 as u32));
    if area.is_some() != kind.is_walkable() {
        refuse!("it needs both floor and area, or neither");
    }
    if let Some(area) = area.filter(|area| area.index() >= map.area_count()) {
        refuse!("there is no area {}, as the map has {}", area.0, map.area_count());
    }
    let is_reopened = edit.was_filled && (kind.is_walkable() || edit.surface.is_some());
    let state = CellState { kind, letter: 0, area, is_reopened };
    let Some(letter) = edit.surface else { return Ok(state) };
    match map.surface_types().iter().find(|surface| surface.letter == letter) {
        None => refuse!("no surface has the letter {letter:?}"),
        Some(surface) if Surface::is_of_stack(&surface.id) => {
            refuse!("no edit lays a stair or an opening")
        }
        Some(surface) if surface.is_walkable != kind.is_walkable() => {
            refuse!("its floor and its surface disagree on whether it is walkable")
        }
        Some(_) => Ok(CellState { letter: letter as u8, ..state }),
    }
}
