//! What a generator does when a script digs, fills or lays a surface.

use std::rc::Rc;

use dungeon_core::map::{CellReader, EditResult, EditedMap, MapEdit, Surface, SurfaceTypes};
use dungeon_core::{Cell, Rect, Result, refuse};
use godot::prelude::*;

use super::driver::emit;
use super::dungeon::Dungeon;
use super::machine::LevelState;
use super::state::{Generator, report, with_state};
use super::{calls, debug_view, frames, request, storeys};
use crate::level::Level;
use crate::resources::map::DungeonMap;
use crate::util::cell_list::CellList;
use crate::util::convert;

/// `edit` gives the edit for the current map. A mistake in the script is logged. A refusal that play
/// can cause, such as a pickaxe that meets the border, only sets the last error.
pub fn edit<G: Generator>(
    this: &Gd<G>,
    method: &str,
    cells: CellList,
    storey: i64,
    edit: impl FnOnce(&EditedMap) -> Result<MapEdit>,
) -> bool {
    if !calls::may_change_level(this, method) {
        return false;
    }
    let owner = format!("{method}()");
    let done = cells.read("cells").and_then(|cells| match editable(this)? {
        Some(dungeon) => {
            let map = dungeon.core_map();
            Ok(make(this, &dungeon, &map, (&cells, map.check_storey(storey)?), &edit(&map)?))
        }
        None => Ok(still_painting()),
    });
    if !this.is_instance_valid() {
        return done.is_ok_and(|done| done.is_ok());
    }
    match done {
        Err(mistake) => report(this, Some(&mistake.within(owner))),
        Ok(Err(refusal)) => {
            let message = GString::from(&refusal.within(owner).to_string());
            with_state(this, |state| state.last_error = message);
        }
        Ok(Ok(changed)) => {
            report(this, None);
            if !changed.is_empty() {
                with_state(this, |state| state.edited_storey = storey as usize);
                debug_view::show_edit(this);
                frames::ask_for_tick(this);
                emit(this, "map_edited", &[convert::cells(changed).to_variant()]);
            }
            return true;
        }
    }
    false
}

/// The edit that lays the surface `id`, or removes surfaces if `id` is empty.
pub fn for_surface(this: &Gd<impl Generator>, map: &EditedMap, id: &str) -> Result<MapEdit> {
    if id.is_empty() {
        return Ok(MapEdit::RemoveSurface);
    }
    let own = map.surface_types().iter().find(|surface| surface.id == id);
    if let Some(own) = own.filter(|_| !Surface::is_of_stack(id)) {
        return Ok(MapEdit::SetSurface(own.clone()));
    }
    let types = SurfaceTypes::with(&this.bind().settings().surface_types?)?;
    Ok(MapEdit::SetSurface(types.named(id)?.clone()))
}

/// `None` while a level is being painted.
fn editable<G: Generator>(this: &Gd<G>) -> Result<Option<Rc<Dungeon<G::Backend>>>> {
    let level = with_state(this, |state| state.machine.level().clone());
    let dungeon =
        level.current().filter(|it| !level.is_preview() && it.core_map().size().area() > 0);
    match (&level, dungeon) {
        (LevelState::Painting { .. }, _) if !level.is_preview() => Ok(None),
        (_, Some(it)) if it.level.as_ref().is_some_and(Level::is_being_edited) => Ok(None),
        (_, Some(dungeon)) => Ok(Some(dungeon.clone())),
        (_, None) => refuse!("there is no map to edit yet. Call generate() or apply() first."),
    }
}

fn still_painting<T>() -> Result<T> {
    refuse!("a level is being painted. Wait for the signal generated.")
}

/// Returns the cells that changed.
fn make<G: Generator>(
    this: &Gd<G>,
    dungeon: &Dungeon<G::Backend>,
    map: &EditedMap,
    (cells, storey): (&[Cell], usize),
    edit: &MapEdit,
) -> Result<Vec<Cell>> {
    let result = map.edit_storey(storey, cells, edit)?;
    if result.cells.is_empty() {
        return Ok(result.cells);
    }
    if dungeon.level.is_some() || dungeon.is_baked {
        check_spawns(this, &result)?;
    }
    let baked = match dungeon.level.is_none() && dungeon.is_baked {
        true => unstarted_level(this, map)?,
        false => None,
    };
    let level = dungeon.level.as_ref().or(baked.as_ref());
    level.iter().try_for_each(|level| level.storey(storey).check_edit(&result.cells))?;
    let warnings = dungeon.map().bind().paint_warnings.clone();
    let old = dungeon.map.replace(DungeonMap::wrap(result.map.clone(), warnings));
    let shown = level.iter().try_for_each(|level| level.show_edit(map, &result));
    shown.inspect_err(|_| drop(dungeon.map.replace(old)))?;
    // The edit may have made a new layer.
    storeys::show_grounds(this);
    Ok(result.cells)
}

/// Refuses to close the place of a spawn that still has a node.
fn check_spawns(this: &Gd<impl Generator>, result: &EditResult) -> Result<()> {
    let (cells, map) = (&result.cells, &result.map.storey(result.storey)?);
    let around = Rect::around(cells);
    // All cells of one edit are equally walkable.
    let spawns = map.original().spawns().iter().take_while(|_| !map.is_walkable(cells[0]));
    let is_changed =
        |at: &Cell| cells.binary_search_by_key(&(at.y, at.x), |it| (it.y, it.x)).is_ok();
    for (index, spawn) in spawns.enumerate().filter(|(_, spawn)| spawn.rect.intersects(around)) {
        let index = map.original().as_storey().map_or(index, |storey| storey.level_spawn(index));
        if let Some(cell) = spawn.rect.cells().find(is_changed)
            && calls::has_spawn(this, index)
        {
            refuse!("cell {cell} is the place of spawn {index}. Free the spawn's node first.");
        }
    }
    Ok(())
}

/// A baked level is started after `_ready`, where a script may already edit it. Its navigation is
/// then built from the edited map.
fn unstarted_level<G: Generator>(
    this: &Gd<G>,
    map: &EditedMap,
) -> Result<Option<Level<G::Backend>>> {
    let request = request::for_baked(this, map.clone())?;
    let result = request.build.without_navigation().run(false)?;
    Ok(request.output.map(|output| Level::new(output, result, &[])))
}
