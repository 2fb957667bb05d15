//! Random places for a room, each at the end of a corridor from a placed room.

use smallvec::SmallVec;

use super::board::Board;
use super::claims::free_slots;
use super::costs;
use super::doors::DoorRange;
use crate::Direction;
use crate::base::random::Stream;
use crate::generate::layout::graph::rooms::corridor::{Corridor, Points};
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom};
use crate::generate::layout::graph::rooms::template::Template;
use crate::generate::layout::graph::topology::order::Order;

/// The most slots of one room that are tried for one link.
const MAX_SLOTS: usize = 4;

pub struct Candidate {
    pub room: PlacedRoom,
    /// From the placed room to the new room.
    pub corridor: Corridor,
    pub cost: i32,
}

/// The doors by which `link` may leave `room`, with their costs. The best come up more often.
pub fn exits(
    board: &Board,
    order: &Order,
    link: usize,
    room: usize,
    rng: &mut Stream,
) -> Vec<(Door, i32)> {
    let (range, width) = (DoorRange::new(board, order, link, room), board.spacing.width);
    let mut slots: SmallVec<[Door; 8]> = free_slots(board, room).collect();
    if slots.len() > MAX_SLOTS {
        let first = rng.index(slots.len());
        slots.rotate_left(first);
        slots.sort_by_key(|&slot| range.distance(slot));
        slots.truncate(MAX_SLOTS);
    }
    let mut doors = [&slots[..], &slots[..]].concat();
    if range.room.orientation.is_none() {
        let is_small = range.room.slots.len() == Direction::ALL.len();
        let near = if is_small || slots.is_empty() { &range.room.slots } else { &slots[..] };
        for &Door { facing, at } in near {
            let (first, last) = range.room.door_range(facing, width);
            let shift = if is_small { last - first } else { board.spacing.door_pitch() / 2 };
            doors.push(Door {
                facing,
                at: rng.between(first.max(at - shift), last.min(at + shift)),
            });
        }
    }
    doors.into_iter().filter_map(|door| Some((door, range.cost(door)?))).collect()
}

/// Draws the candidates for one room.
pub struct Candidates<'a> {
    pub from: PlacedRoom,
    pub exits: Vec<(Door, i32)>,
    pub template: Template<'a>,
    /// The size that a generated room should keep.
    pub wanted: &'a PlacedRoom,
    /// How many cells longer than usual a corridor may be.
    pub extra_length: i32,
    /// Whether the corridor should go round a corner.
    pub wants_bend: bool,
}

impl Candidates<'_> {
    /// `None` if the place is taken, or if a piece has no connector that faces the corridor.
    pub fn draw(&self, board: &Board, rng: &mut Stream) -> Option<Candidate> {
        let (spacing, width) = (board.spacing, board.spacing.width);
        let &(exit, mut cost) = rng.pick(&self.exits)?;
        let is_piece = matches!(self.template, Template::Piece(_));
        let bends = match rng.index(12) {
            0 | 1 => 1,
            2 if self.extra_length > 0 && (is_piece || self.from.orientation.is_some()) => 2,
            3..9 if self.wants_bend => 1,
            _ => 0,
        };
        let mut points = Points::from_slice(&[self.from.inside(exit, width)]);
        let mut way = exit.facing;
        for leg in 0..=bends {
            way = if leg == 0 { way } else { way.turned(2 * rng.between(0, 1) - 1) };
            let least = if bends == 0 { spacing.length.min } else { spacing.gap };
            let extra = if rng.index(2) == 0 { self.extra_length } else { 0 };
            let steps = width + rng.between(least, spacing.length.max + extra);
            points.push(points[leg] + way.offset() * steps);
        }

        let keeps_size = !is_piece && rng.index(3) > 0;
        let redrawn = (!keeps_size).then(|| self.template.draw(spacing, rng));
        let room = redrawn.as_ref().unwrap_or(self.wanted);
        cost += costs::RESIZED * i32::from(!is_piece && room.rect != self.wanted.rect);
        let facing = way.opposite();
        let slots = || room.slots.iter().filter(|slot| slot.facing == facing);
        let count = Some(slots().count()).filter(|&count| count > 0)?;
        let mut entry = *slots().nth(rng.index(count))?;
        if !is_piece && rng.index(4) == 0 {
            let (first, last) = room.door_range(facing, width);
            entry.at = rng.between(first, last);
            cost += costs::OFF_SLOT * i32::from(!room.slots.contains(&entry));
        }
        let end = points[points.len() - 1];
        let offset = end - room.inside(entry, width);
        board.is_clear(room.rect.moved(offset)).then_some(())?;
        let mut room = redrawn.unwrap_or_else(|| self.wanted.clone());
        room.move_by(offset);
        entry.at = if facing.is_horizontal() { end.y } else { end.x };
        let corridor = Corridor::through(&points, [exit, entry], width);
        cost += costs::of_corridor(&corridor, spacing) + rng.between(0, costs::NOISE);
        cost += costs::NO_BEND * i32::from(self.wants_bend && bends == 0);
        Some(Candidate { room, corridor, cost })
    }
}
