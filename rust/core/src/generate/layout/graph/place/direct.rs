//! Corridors between two placed rooms that are straight or have one bend.

use smallvec::SmallVec;

use super::board::Board;
use super::costs;
use super::doors::DoorRange;
use crate::generate::layout::graph::rooms::corridor::Corridor;
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom, along_wall};
use crate::generate::layout::graph::topology::order::Order;
use crate::{Cell, Direction};

/// The best such corridor for `link` that costs less than `limit`, and its cost.
pub fn route(board: &Board, order: &Order, link: usize, limit: i32) -> Option<(i32, Corridor)> {
    let [from, to] = board.network.ends[link].map(|room| DoorRange::new(board, order, link, room));
    let (spacing, width) = (board.spacing, board.spacing.width);
    let mut best = None;
    let mut limit = limit;
    let mut consider = |doors: [Door; 2]| {
        let (start, end) = (from.room.inside(doors[0], width), to.room.inside(doors[1], width));
        let is_straight = doors[0].facing == doors[1].facing.opposite();
        let bend = if doors[0].facing.is_horizontal() {
            Cell::new(end.x, start.y)
        } else {
            Cell::new(start.x, end.y)
        };
        let is_ahead = |point: Cell, door: Door, other: Cell| {
            let (way, offset) = (door.facing.offset(), other - point);
            way.x * offset.x + way.y * offset.y >= spacing.stride()
        };
        let is_long_enough =
            is_ahead(start, doors[0], bend) && (is_straight || is_ahead(end, doors[1], bend));
        let cost = costs::of_length(start.steps_to(end) - width, spacing)
            + if is_straight { 0 } else { costs::BEND };
        (is_long_enough && cost < limit).then_some(())?;
        let cost = cost + from.cost(doors[0])? + to.cost(doors[1])?;
        let points: &[Cell] = if is_straight { &[start, end] } else { &[start, bend, end] };
        let corridor = (cost < limit).then(|| Corridor::through(points, doors, width))?;
        board.fits(link, &corridor).then(|| (limit, best) = (cost, Some((cost, corridor))))
    };
    let offset = to.room.rect.center() - from.room.rect.center();
    let horizontal = if offset.x > 0 { Direction::Right } else { Direction::Left };
    let vertical = if offset.y > 0 { Direction::Down } else { Direction::Up };
    for (facing, other) in [(horizontal, vertical), (vertical, horizontal)] {
        let own = places(from.room, facing, to.room, width);
        for &at in own.iter().chain(&places(to.room, facing.opposite(), from.room, width)) {
            consider([Door { facing, at }, Door { facing: facing.opposite(), at }]);
        }
        for far in places(to.room, other.opposite(), from.room, width) {
            for &at in &own {
                consider([Door { facing, at }, Door { facing: other.opposite(), at: far }]);
            }
        }
    }
    best
}

/// A few places in one wall of `room` for a door that leads to `other`.
fn places(
    room: &PlacedRoom,
    facing: Direction,
    other: &PlacedRoom,
    width: i32,
) -> SmallVec<[i32; 4]> {
    let middle = along_wall(other.rect.center(), facing) - width / 2;
    let in_wall = room.slots.iter().filter(|slot| slot.facing == facing);
    let mut places: SmallVec<[i32; 4]> = in_wall.map(|slot| slot.at).collect();
    if places.len() > 2 {
        places.sort_by_key(|at| (at - middle).abs());
        places.truncate(2);
    }
    if room.orientation.is_none() {
        let (first, last) = room.door_range(facing, width);
        places.push(middle.clamp(first, last));
    }
    places
}
