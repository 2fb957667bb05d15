//! Which cells a minimap reveals, and how they look. Levels and worlds share these rules.

use rustc_hash::FxHashSet;

use crate::map::{AreaId, CellReader, EditedMap};
use crate::{Cell, CellKind, Map, Rect};

/// The floor and the surfaces within `radius` that are in sight of `eye`, and the walls beside them.
pub fn cells_in_view(map: &impl CellReader, eye: Cell, radius: i32) -> Vec<Cell> {
    if map.is_rock(eye) {
        return Vec::new();
    }
    let is_near = |cell: &Cell| cell.distance_squared(eye) <= radius * (radius + 1);
    let around = Rect::of(eye).grown(radius).cells().filter(is_near);
    with_walls(map, around.filter(|&cell| !map.is_rock(cell) && is_in_sight(map, eye, cell)))
        .collect()
}

/// The floor, the doors and the pools of `room`.
pub fn room_floor(map: &EditedMap, room: AreaId) -> impl Iterator<Item = Cell> {
    let floor = map.original().areas().cells(room);
    let doors = floor.clone().flat_map(Cell::neighbors);
    let doors = doors.filter(|&cell| map.cell(cell) == CellKind::Door);
    floor.chain(doors).chain(pools_of(map.original(), room)).filter(|&cell| !map.is_rock(cell))
}

/// Each cell of `floor` and the walls around it. A wall may come several times.
pub fn with_walls(
    map: &impl CellReader,
    floor: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = Cell> {
    floor.flat_map(move |seen| {
        let around = Rect::of(seen).grown(1).cells();
        around.filter(move |&cell| cell == seen || map.cell(cell) == CellKind::Wall)
    })
}

/// Whether `cell` is rock that touches no floor, which is never revealed.
pub fn is_buried(map: &impl CellReader, cell: Cell) -> bool {
    map.cell(cell) == CellKind::Solid && map.is_rock(cell)
}

/// The colour of the cell's surface, or else of its kind. `colors` is in the order of [`CellKind::ALL`].
pub fn color_of(map: &impl CellReader, cell: Cell, colors: &[[u8; 4]; 5]) -> [u8; 4] {
    map.surface(cell).map_or_else(|| colors[map.cell(cell) as usize], |surface| surface.color)
}

/// Tints the rooms that have a role. `pixels` has four bytes for each cell of `rect`.
pub fn tint_roles(map: &EditedMap, rect: Rect, pixels: &mut [u8]) {
    let roles = map.original().roles();
    if roles.labels().is_empty() {
        return;
    }
    for (cell, pixel) in rect.cells().zip(pixels.as_chunks_mut().0) {
        let is_bare = map.cell(cell) == CellKind::Room && map.surface(cell).is_none();
        if let Some(role) = map.area_at(cell).filter(|_| is_bare).and_then(|room| roles.of(room)) {
            *pixel = role.tint(*pixel);
        }
    }
}

/// The surfaces that are not walkable, touch the floor of `room`, and lie in its rectangle or next
/// to it.
fn pools_of(map: &Map, room: AreaId) -> FxHashSet<Cell> {
    let mut pools = FxHashSet::default();
    if map.surfaces().is_empty() {
        return pools;
    }
    let bounds = map.areas()[room].rect.grown(1);
    let is_pool = |&it: &Cell| bounds.contains(it) && !map.is_walkable(it) && !map.is_rock(it);
    let mut next: Vec<Cell> = map.areas().cells(room).collect();
    while let Some(cell) = next.pop() {
        next.extend(cell.neighbors().into_iter().filter(is_pool).filter(|&it| pools.insert(it)));
    }
    pools
}

/// Follows the line between two cells' centres without diagonal steps, so that sight never passes
/// between two walls that touch at a corner. A target that blocks sight is itself seen.
fn is_in_sight(map: &impl CellReader, eye: Cell, target: Cell) -> bool {
    let Cell { x: dx, y: dy } = target - eye;
    let (across, down) = (Cell::new(dx.signum(), 0), Cell::new(0, dy.signum()));
    let mut cell = eye;
    while cell != target {
        let gone = cell - eye;
        // Which edge of the cell the line meets first.
        let lead = (2 * gone.x.abs() + 1) * dy.abs() - (2 * gone.y.abs() + 1) * dx.abs();
        let goes_across = lead < 0 || lead == 0 && !map.blocks_sight(cell + across);
        cell = cell + if goes_across { across } else { down };
        if cell != target && map.blocks_sight(cell) {
            return false;
        }
    }
    true
}
