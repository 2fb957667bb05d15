//! The space that placed rooms need for the rooms that are still to be linked to them.

use super::board::Board;
use super::costs;
use crate::Rect;
use crate::generate::layout::connector::beside;
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom};
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::generate::layout::graph::topology::order::Order;

/// A branch of this many rooms needs more than the space for its first room.
const LARGE_BRANCH: usize = 3;

/// A rectangle, and the cost of building in it.
pub type Claim = (Rect, i32);

/// What a room waits for.
#[derive(Default)]
struct Needs {
    links: i32,
    large_branches: i32,
    /// The rooms of the largest branch.
    largest: i32,
}

impl Needs {
    /// Leaves out the links in `except`.
    fn of(board: &Board, order: &Order, room: usize, except: &[usize]) -> Self {
        let mut needs = Self::default();
        for link in &board.network.links_of[room] {
            if board.corridor(*link).is_none() && !except.contains(link) {
                needs.links += 1;
                needs.large_branches += i32::from(order.rooms_beyond[*link] >= LARGE_BRANCH);
                needs.largest = needs.largest.max(order.rooms_beyond[*link] as i32);
            }
        }
        needs
    }

    /// How far the way must be clear for a large branch.
    fn way_out(&self, pitch: i32) -> i32 {
        pitch * (self.largest + 1) / 2
    }

    /// The cost of each large branch that has no way out.
    fn cost(&self) -> i32 {
        costs::NO_WAY_OUT * self.largest.isqrt()
    }
}

/// The slots of `room` that no door has taken.
pub fn free_slots<'a>(board: &'a Board, room: usize) -> impl Iterator<Item = Door> + 'a {
    let stride = board.spacing.stride();
    board.room(room).slots.iter().copied().filter(move |slot| {
        let is_near =
            |door: &Door| door.facing == slot.facing && (door.at - slot.at).abs() < stride;
        !board.doors(room).iter().any(is_near)
    })
}

/// The space for a small room in front of a slot, or for a row of such rooms that is `depth` long.
fn front(room: &PlacedRoom, slot: Door, depth: Option<i32>, spacing: Spacing) -> Rect {
    let side = (spacing.least_side - spacing.width) / 2;
    let wall = room.doorway(Door { at: slot.at - side, ..slot }, spacing.width + 2 * side).rect;
    let first = wall.moved(slot.facing.offset() * (spacing.length.min - 1));
    beside(first, slot.facing, depth.unwrap_or(spacing.least_side))
}

/// The claims that reach into `window`, of all rooms that wait for other links than `links`.
pub fn within(
    board: &Board,
    order: &Order,
    window: Rect,
    links: &[usize],
    pitch: i32,
) -> Vec<Claim> {
    let mut claims = Vec::new();
    for room in (0..board.network.room_count()).filter(|&room| board.missing_links(room) > 0) {
        let Some(placed) = board.placed(room) else { continue };
        let needs = Needs::of(board, order, room, links);
        if needs.links == 0 || !placed.rect.grown(needs.way_out(pitch)).intersects(window) {
            continue;
        }
        let mut claim = |depth: Option<i32>, wanted: i32, cost: i32| {
            let (first, mut free) = (claims.len(), 0);
            // A room with many slots is large, and its slots outside the window count as free.
            let is_large = placed.slots.len() > 8;
            let slots = placed.slots.iter().map(|&slot| front(placed, slot, depth, board.spacing));
            if slots.clone().any(|rect| rect.intersects(window)) {
                for rect in slots {
                    let is_near = rect.intersects(window);
                    if (is_large && !is_near) || board.is_clear(rect) {
                        free += 1;
                        claims.extend(is_near.then_some((rect.grown(board.spacing.gap), 0)));
                    }
                }
            }
            let taken = if is_large { board.doors(room).len() as i32 } else { 0 };
            let spare = (free - taken - wanted).max(0);
            claims[first..].iter_mut().for_each(|claim| claim.1 = cost / (1 + 4 * spare));
        };
        claim(None, needs.links, costs::NO_SLOT);
        if needs.large_branches > 0 {
            claim(Some(needs.way_out(pitch)), needs.large_branches, needs.cost());
        }
    }
    claims
}

/// The cost of the space that `room`, which was just placed, lacks for its other links.
pub fn lack_of_space(board: &Board, order: &Order, room: usize, pitch: i32) -> i32 {
    let needs = Needs::of(board, order, room, &[]);
    let clear = |depth: Option<i32>| {
        let fronts = free_slots(board, room)
            .map(move |slot| front(board.room(room), slot, depth, board.spacing));
        fronts.filter(|&rect| board.is_clear(rect))
    };
    let lacking = needs.links - clear(None).take(needs.links as usize).count() as i32;
    let ways_out = clear(Some(needs.way_out(pitch))).take(needs.large_branches as usize).count();
    lacking * costs::NO_SLOT + (needs.large_branches - ways_out as i32) * needs.cost()
}
