//! Checks a generated map against what its neighbours expect, and makes a chunk of it.

use super::chunk_layout::ChunkLayout;
use crate::base::grid::{BitGrid, Regions};
use crate::generate::seams::Opening;
use crate::map::{AreaKind, Door, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// `None` if a player could not get from every opening to every other.
pub fn finish(mut map: Map, layout: &ChunkLayout) -> Option<Map> {
    let (chunk, start) = (map.chunk()?.clone(), map.start());
    let mut floor = BitGrid::of(map.cells(), CellKind::is_walkable);
    let barriers = map.spawns.iter().filter(|it| it.kind == SpawnKind::Lock || it.is_obstacle);
    barriers.for_each(|spawn| floor.fill(spawn.rect, false));
    let parts = Regions::of(&floor);
    chunk
        .openings
        .iter()
        .all(|&it| floor.get(it) && parts.at(it) == parts.at(start))
        .then_some(())?;

    map.areas.list.iter_mut().for_each(|area| area.on_main_path = false);
    for cell in map.ways_to_openings()?.cells() {
        let area = &mut map.areas.list[map.areas.ids[cell] as usize - 1];
        area.on_main_path = true;
        if area.kind == AreaKind::DeadEnd {
            area.kind = AreaKind::Corridor;
        }
    }
    map.spawns.drain(usize::from(chunk.place == Cell::default())..2);
    map.plan.chunk.as_mut()?.anchor = Some(start);
    let mut map = map.reframed(chunk.cells);
    if layout.fitted.style.lattice().is_some() && layout.fitted.dig_style.doors {
        layout.site.openings.iter().for_each(|&opening| hang_door(&mut map, opening));
        map.doors.sort_by_key(|door| (door.rect.y, door.rect.x));
    }
    Some(map)
}

/// A wall of one cell between two chunks belongs to the lower or the right one. The finish cannot hang
/// a door there, because it sees no floor behind.
fn hang_door(map: &mut Map, Opening { side, rect, .. }: Opening) {
    let (facing, along) = (side.opposite(), side.across().offset());
    let is_all = |rect: Rect, kind| rect.cells().all(|cell| map.cell(cell) == kind);
    let ends = [rect.top_left() - along, rect.top_left() + along * rect.width.max(rect.height)];
    if matches!(side, Direction::Left | Direction::Up)
        && is_all(rect, CellKind::Corridor)
        && is_all(rect.moved(facing.offset()), CellKind::Room)
        && ends.iter().all(|&end| map.cell(end) == CellKind::Wall)
    {
        let areas =
            [rect.top_left(), rect.top_left().step(facing)].map(|it| map.areas.id_of_walkable(it));
        map.cells.fill(rect, CellKind::Door);
        map.doors.push(Door { rect, facing, areas, is_secret: false });
    }
}
