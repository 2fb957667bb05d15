//! Where a link may leave a room.
//!
//! The links of loops must leave a room in the order in which the graph lies flat. Otherwise a later
//! link would have to cross an earlier one.

use super::board::Board;
use super::costs;
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom};
use crate::generate::layout::graph::topology::order::Order;

/// The part of a room's walls that is left for one link.
pub struct DoorRange<'a> {
    pub room: &'a PlacedRoom,
    width: i32,
    stride: i32,
    /// The links that the room still lacks after this one.
    later_links: i32,
    /// For a link of a loop: the place of the door that it must be beside, the direction from that
    /// door (1 for clockwise), and the distance to the next door.
    arc: Option<(i32, i32, i32)>,
    /// For the first link of a loop that ends in the same room: the room's doors, and the direction
    /// in which the loop's last door must follow.
    loop_end: Option<(&'a [Door], i32)>,
}

impl<'a> DoorRange<'a> {
    pub fn new(board: &'a Board, order: &Order, link: usize, room: usize) -> Self {
        let placed = board.room(room);
        let beside = order.beside[link][board.network.end_at(link, room)];
        let arc = beside.and_then(|beside| {
            let from = placed.around(board.door(beside.link, room)?);
            let sign = if beside.is_clockwise { 1 } else { -1 };
            let distances = board.doors(room).iter().map(|&it| distance(placed, from, sign, it));
            Some((from, sign, distances.filter(|&it| it > 0).min().unwrap_or(placed.perimeter())))
        });
        let loop_end = beside.filter(|_| arc.is_none());
        let loop_end = loop_end.map(|it| (board.doors(room), if it.is_clockwise { -1 } else { 1 }));
        let later_links = board.missing_links(room) as i32 - 1;
        let (width, stride) = (board.spacing.width, board.spacing.stride());
        Self { room: placed, width, stride, later_links, arc, loop_end }
    }

    /// How far `door` is from the door that it must be beside. 0 if there is no such door.
    pub fn distance(&self, door: Door) -> i32 {
        self.arc.map_or(0, |(from, sign, _)| distance(self.room, from, sign, door))
    }

    /// `None` if the link cannot have that door.
    pub fn cost(&self, door: Door) -> Option<i32> {
        let (first, last) = self.room.door_range(door.facing, self.width);
        let is_piece = self.room.orientation.is_some();
        let mut cost = 0;
        if !self.room.slots.contains(&door) {
            (!is_piece && (first..=last).contains(&door.at)).then_some(())?;
            cost += costs::OFF_SLOT;
        }
        if let Some((_, _, end)) = self.arc {
            let own = self.distance(door);
            (0 < own && own < end).then_some(())?;
            if self.later_links > 0 {
                let left = own + self.stride..=end - self.stride;
                let slots = self.room.slots.iter().filter(|&&it| left.contains(&self.distance(it)));
                let lacking = (self.later_links - slots.count() as i32).max(0);
                cost += lacking * costs::NO_SLOT * if is_piece { 4 } else { 1 };
            }
        }
        if let Some((doors, sign)) = self.loop_end {
            let from = self.room.around(door);
            let distances = |doors: &[Door], least: i32| {
                let all = doors.iter().map(|&it| distance(self.room, from, sign, it));
                all.filter(|&it| it >= least).min().unwrap_or(self.room.perimeter())
            };
            let has_slot = distances(&self.room.slots, self.stride) < distances(doors, 0);
            cost += if has_slot { 0 } else { 4 * costs::NO_SLOT };
        }
        Some(cost)
    }
}

fn distance(room: &PlacedRoom, from: i32, sign: i32, door: Door) -> i32 {
    let distance = (room.around(door) - from) * sign;
    if distance < 0 { distance + room.perimeter() } else { distance }
}
