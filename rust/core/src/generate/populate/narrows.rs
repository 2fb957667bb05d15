//! Finds narrows: the places that could hold a door on a map without doors.
//!
//! ```text
//! #.....#
//! ##xxx##    a short straight run between two walls, with floor all along both sides
//! #.....#
//! ```
//!
//! The floor must widen on at least one side of a narrow, or every slice of a small room would
//! count. For the same reason, a door or corridor that leaves a room does not widen that room.

use crate::base::grid::BitGrid;
use crate::map::MAX_DOOR_WIDTH;
use crate::{Cell, CellKind, Direction, Map, Rect};

/// A wider gap looks like part of the room.
pub const MAX_WIDTH: i32 = 7;

/// Every narrow, with the direction of walking through the narrow.
pub fn all(map: &Map) -> Vec<(Rect, Direction)> {
    let open = BitGrid::of(map.cells(), CellKind::is_walkable);
    let [rooms, corridors] =
        [CellKind::Room, CellKind::Corridor].map(|kind| BitGrid::of(map.cells(), |it| it == kind));
    let plain = rooms.clone().or(&corridors);
    let mut narrows = Vec::new();
    for way in [Direction::Down, Direction::Right] {
        let along = way.across();
        let passable = open.shifted(way).and(&open.shifted(way.opposite())).and(&plain);
        let wall_follows = open.shifted(along.opposite()).inverted();
        let [beside_room, beside_floor] =
            [&rooms, &open].map(|floor| floor.shifted(way).or(&floor.shifted(way.opposite())));
        let widens_toward = |side: Direction| {
            let back = side.opposite();
            beside_floor.shifted(back).and(&corridors).or(&beside_room.shifted(back))
        };
        let widens_after = widens_toward(along);
        let mut widens_before = widens_toward(along.opposite());
        // The last cell of each run of `width` passable cells that begins at a wall.
        let mut tips = passable.clone().without(&open.shifted(along));
        for width in 1..=MAX_WIDTH {
            let run = |last| (Rect::spanning(last - along.offset() * (width - 1), last), way);
            let widens = widens_after.clone().or(&widens_before);
            narrows.extend(widens.and(&tips).and(&wall_follows).cells().map(run));
            widens_before = widens_before.shifted(along);
            tips = tips.shifted(along).and(&passable);
        }
    }
    narrows
}

/// The narrowest run from wall to wall through `cell`, with the direction of walking through the
/// run.
pub fn through(map: &Map, cell: Cell) -> Option<(Rect, Direction)> {
    let runs = [Direction::Down, Direction::Right].into_iter().filter_map(|way| {
        let end = |side: Direction| {
            let mut cells = (0..MAX_DOOR_WIDTH).map(|steps| cell + side.offset() * steps);
            cells.find(|cell| !map.is_walkable(cell.step(side)))
        };
        let run = Rect::spanning(end(way.across())?, end(way.across().opposite())?);
        let mut sides = run.cells().flat_map(|cell| [cell.step(way), cell.step(way.opposite())]);
        sides.all(|cell| map.is_walkable(cell)).then_some((run, way))
    });
    runs.min_by_key(|(run, _)| run.size().area())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::generate::layout::cave::CaveLayout;
    use crate::{Request, generate};

    #[test]
    fn all_narrows_match_a_look_at_each_cell() {
        let map = generate(&Request::new(CaveLayout::default(), 3)).unwrap();
        let found: HashSet<_> = all(&map).into_iter().collect();
        let cells = map.cells().cells_where(CellKind::is_walkable);
        let slow: HashSet<_> = cells
            .filter_map(|cell| through(&map, cell))
            .filter(|(run, _)| run.size().area() <= MAX_WIDTH as usize)
            .filter(|(run, _)| {
                let Rect { x, y, width, height } = run.grown(1);
                let corners =
                    [x, x + width - 1].map(|x| [y, y + height - 1].map(|y| Cell::new(x, y)));
                corners.as_flattened().iter().any(|&corner| map.is_walkable(corner))
            })
            .collect();
        assert!(slow.len() > 10 && slow.is_subset(&found));
        // Where two narrows cross, a look at the cell gives only the narrower.
        for (run, _) in found {
            assert!(through(&map, run.top_left()).unwrap().0.size().area() <= run.size().area());
        }
    }
}
