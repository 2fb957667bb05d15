//! Saves and loads surfaces: a drawing of their letters, and the types that it uses.

use super::document::{Document, SavedSurface, Whole};
use super::errors::within;
use super::terrain::{BLANK, read_rows, write_rows};
use crate::base::grid::Grid;
use crate::map::{Surface, SurfaceTypes, Surfaces};
use crate::{CellKind, Map, Result, refuse};

pub fn rows(map: &Map) -> Option<Vec<String>> {
    (!map.surfaces.is_empty()).then(|| {
        let mut symbols = Grid::new(map.size(), BLANK);
        map.surfaces.write_letters(&mut symbols);
        write_rows(&symbols)
    })
}

pub fn describe_types(map: &Map) -> Option<Vec<SavedSurface>> {
    (!map.surfaces.is_empty()).then(|| map.surfaces.types().iter().map(describe_type).collect())
}

pub fn describe_type(surface: &Surface) -> SavedSurface {
    SavedSurface {
        id: surface.id.clone(),
        letter: surface.letter,
        is_walkable: surface.is_walkable,
        blocks_sight: surface.blocks_sight,
        cost: Whole(surface.cost),
        color: surface.color.map(|channel| Whole(channel.into())),
    }
}

/// `map` must already have its floor.
pub fn rebuild(document: &Document, map: &mut Map) -> Result<()> {
    let mut list = Vec::new();
    for (index, saved) in document.surface_types.iter().flatten().enumerate() {
        list.push(read_type(saved, &list).map_err(within("surface_types", index))?);
    }
    let types = SurfaceTypes::of(list);
    map.surfaces = Surfaces::new(types.clone(), map.size());
    let Some(rows) = &document.surfaces else { return Ok(()) };
    let letters = read_rows("surfaces", rows, map.size(), |it| types.of_letter(it).is_some())?;
    let inside = letters.bounds().grown(-1);
    for cell in letters.cells_where(|letter| letter != BLANK) {
        let is_walkable = types.of_letter(letters[cell]).is_some_and(|it| it.is_walkable);
        match map.cells[cell] {
            _ if !inside.contains(cell) => refuse!("the border has a surface at {cell}"),
            CellKind::Door => refuse!("the door at {cell} has a surface"),
            kind if kind.is_walkable() != is_walkable => {
                refuse!("cells and surfaces disagree on whether {cell} is walkable")
            }
            _ => map.surfaces.set(cell, letters[cell]),
        }
    }
    map.surfaces.drop_unused_types();
    Ok(())
}

pub fn read_type(saved: &SavedSurface, earlier: &[Surface]) -> Result<Surface> {
    let &SavedSurface { ref id, letter, is_walkable, blocks_sight, cost, color } = saved;
    if id.is_empty() {
        refuse!("its id is empty");
    }
    if earlier.iter().any(|other| other.id == *id) {
        refuse!("an earlier surface has the id \"{id:.40}\" too");
    }
    if !Surface::is_free_letter(letter) || earlier.iter().any(|other| other.letter == letter) {
        refuse!("its letter {letter:?} is taken, or is no visible ASCII character");
    }
    let color = color.map(|channel| channel.0 as u8);
    Ok(Surface { id: id.clone(), letter, is_walkable, blocks_sight, cost: cost.0, color })
}
