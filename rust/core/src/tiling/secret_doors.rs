//! Makes the wall around a secret door look like any other wall.
//!
//! A terrain tile shows the floor behind it, as a rim or a face. So the door and the wall beside it
//! are painted as if the passage were rock:
//!
//! ```text
//! map   .......      painted as   .......
//!       #==+==#                   #=====#      = the cells that are taken from this picture
//!         #,#
//! ```
//!
//! A face with a height covers the first cells of a passage that leads up or down the map. Those tiles
//! go on a layer without collision, because a player may reach the passage from its other end.

use std::sync::Arc;

use crate::map::{AreaKind, CellReader, CellState, Door, EditedMap};
use crate::{Cell, Direction, Map, Rect};

/// How many cells on each side of a door see the passage or its walls.
const WALL_BESIDE: i32 = 2;
/// How far from those cells the passage is filled.
const FILLED: i32 = 4;

pub struct Disguise {
    door: Rect,
    /// The map without the beginning of the passage.
    pub map: EditedMap,
    /// The cells to paint from that map.
    pub wall: Rect,
}

impl Disguise {
    /// Whether `cell` is open in `map`, and painted as a wall.
    pub fn covers(&self, map: &EditedMap, cell: Cell) -> bool {
        self.wall.contains(cell) && !map.is_rock(cell) && self.map.is_rock(cell)
    }
}

/// One for each secret door that is still closed, and whose wall reaches into `rect`.
pub fn disguises(map: &EditedMap, rect: Rect, face_height: i32) -> impl Iterator<Item = Disguise> {
    let is_closed = |door: &&Door| door.is_secret && door.rect.cells().all(|it| map.is_rock(it));
    let has_passage = |door: &&Door| !shares_wall(map.original(), door);
    let doors = map.original().doors_in(rect.grown(WALL_BESIDE + face_height));
    doors.filter(is_closed).filter(has_passage).map(move |door| {
        let along = door.facing.across().offset() * WALL_BESIDE;
        let wall = door.rect.moved(along).union(door.rect.moved(along * -1));
        let filled = FILLED + 2 * face_height;
        let behind = wall.grown(filled).moved(door.facing.offset() * (filled + 1));
        // Tall tiles are drawn raised, so the tile below a wall shows in the wall's cell.
        let below = i32::from(face_height > 0 && door.facing == Direction::Down);
        let wall = wall.moved(Cell::new(0, below)).union(wall.moved(Cell::new(0, -face_height)));
        let is_passage = |&cell: &Cell| map.area_at(cell) == Some(door.areas[1]);
        let cells: Vec<_> = behind.cells().filter(is_passage).collect();
        let mut map = map.clone();
        cells.iter().for_each(|&cell| map.edits.set(cell, CellState::default()));
        map.fit_walls(&cells);
        Disguise { door: door.rect, map, wall }
    })
}

/// Whether a room lies along the back of the door's wall. That wall is thin all along, so a disguise
/// would stand out.
fn shares_wall(map: &Map, door: &Door) -> bool {
    let along = door.facing.across().offset() * (WALL_BESIDE + 1);
    let behind = door.rect.moved(door.facing.offset());
    let is_room = |cell| map.areas().at(cell) == Some(door.areas[1]);
    map.areas()[door.areas[1]].kind == AreaKind::Room
        && [along, along * -1].into_iter().any(|offset| behind.moved(offset).cells().all(is_room))
}

/// The floor cells of `map` that faces of that height cover, each with the secret door whose wall that
/// is. The cell shows again when the door is dug.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::tiling::covered_cells;
/// use dungeon_core::{Cell, Rect, Request, generate};
///
/// let layout = DrawnLayout::new("#####\n##,##\n##,##\n##S##\n#<.>#\n#...#\n#####");
/// let map = generate(&Request::new(layout, 1))?.into();
/// assert_eq!(covered_cells(&map, 1), [(Cell::new(2, 2), Rect::new(2, 3, 1, 1))]);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn covered_cells(map: &Arc<Map>, face_height: i32) -> Vec<(Cell, Rect)> {
    let (map, mut covered) = (EditedMap::from(map.clone()), Vec::new());
    for disguise in disguises(&map, map.bounds(), face_height).take_while(|_| face_height > 0) {
        let cells = disguise.wall.cells().filter(|&cell| disguise.covers(&map, cell));
        covered.extend(cells.map(|cell| (cell, disguise.door)));
    }
    covered
}
