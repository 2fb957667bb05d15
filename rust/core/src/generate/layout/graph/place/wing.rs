//! Joins a wing, which is a large branch that was laid out alone, to the board.
//!
//! A stem leads from the wing's parent to open space. The wing slides along the stem's last leg, as
//! near as it fits. So the wing's rooms never run out of space, however many there are.

use super::board::{Board, Item};
use super::candidates::exits;
use super::{claims, costs};
use crate::base::geometry::MAX_SIDE;
use crate::base::random::Stream;
use crate::generate::layout::connector::beside;
use crate::generate::layout::graph::rooms::corridor::{Corridor, Points};
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom, along_wall, extent};
use crate::generate::layout::graph::topology::order::{Order, Step};
use crate::{Direction, Rect};

/// The stems that are tried for a wing, without slack.
pub const STEMS: i32 = 24;

/// The corridor to a wing, with its last leg as short as it can be.
pub struct Stem {
    link: usize,
    room: usize,
    points: Points,
    exit: Door,
    /// The direction of the last leg.
    pub way: Direction,
}

impl Stem {
    /// The best of some random stems to the room of `step`, whose last leg meets nothing.
    pub fn draw(
        board: &Board,
        order: &Order,
        step: &Step,
        ways: &[Direction],
        (pitch, slack): (i32, i32),
        rng: &mut Stream,
    ) -> Option<Self> {
        let (link, room, spacing) = (step.links[0], step.room, board.spacing);
        let from = board.network.across(link, room);
        let exits = exits(board, order, link, from, rng);
        let claims = claims::within(board, order, board.bounds.grown(pitch), &[link], pitch);
        let half_width = pitch * (order.rooms_beyond[link] as i32).isqrt() / 2;
        let mut best: Option<(i32, Self)> = None;
        for index in 0..STEMS * (1 + 2 * slack) {
            let &(exit, of_exit) = rng.pick(&exits)?;
            let mut points = Points::from_slice(&[board.room(from).inside(exit, spacing.width)]);
            let mut way = exit.facing;
            for leg in 0..index as usize % (2 + slack.min(2) as usize) {
                let steps = spacing.stride() + rng.between(0, pitch * (1 + slack));
                points.push(points[leg] + way.offset() * steps);
                way = way.turned(2 * rng.between(0, 1) - 1);
            }
            let last =
                points[points.len() - 1] + way.offset() * (spacing.width + spacing.length.min);
            points.push(last);
            let stem = Self { link, room, points, exit, way };
            let endless = stem.corridor(board, MAX_SIDE);
            if !ways.contains(&way) || !board.fits(link, &endless) {
                continue;
            }
            let tip = Rect::of(last);
            let in_front = board.rects_in(beside(tip, way, MAX_SIDE).grown(half_width));
            let slide =
                in_front.map(|rect| extent(rect, way).1 - extent(tip, way).0).max().unwrap_or(0);
            let is_crossed =
                |claim: &&claims::Claim| endless.legs.iter().any(|leg| leg.intersects(claim.0));
            let wing =
                Rect::of(last + way.offset() * (slide.max(0) + half_width)).grown(half_width);
            let cost = of_exit
                + costs::of_corridor(&stem.corridor(board, slide.max(0)), spacing)
                + claims.iter().filter(is_crossed).map(|claim| claim.1).sum::<i32>()
                + costs::of_bounds(board.bounds.union(wing), spacing)
                + board.cost_behind(wing);
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best = Some((cost, stem));
            }
        }
        best.map(|(_, stem)| stem)
    }

    /// With the last leg longer by `slide`.
    fn corridor(&self, board: &Board, slide: i32) -> Corridor {
        let mut points = self.points.clone();
        let last = points.len() - 1;
        points[last] = points[last] + self.way.offset() * slide;
        self.through(&points, self.exit, board)
    }

    fn through(&self, points: &Points, exit: Door, board: &Board) -> Corridor {
        let entry = Door {
            facing: self.way.opposite(),
            at: along_wall(points[points.len() - 1], self.way),
        };
        let mut corridor = Corridor::through(points, [exit, entry], board.spacing.width);
        if board.network.ends[self.link][0] == self.room {
            corridor.reverse();
        }
        corridor
    }

    /// A board with only the wing's first room, which `slot` joins to an endless stem.
    pub fn empty_board<'a>(
        &self,
        outer: &Board<'a>,
        mut room: PlacedRoom,
        slot: Door,
    ) -> Board<'a> {
        let (mut board, end) =
            (Board::new(outer.network, outer.spacing), self.points[self.points.len() - 1]);
        room.move_by(end - room.inside(slot, outer.spacing.width));
        let rect = room.rect;
        board.add(Item::Room(self.room, room));
        let points = Points::from_slice(&[end - self.way.offset() * MAX_SIDE, end]);
        board.add(Item::Corridor(
            self.link,
            self.through(&points, Door { facing: self.way, at: 0 }, outer),
        ));
        board.bounds = rect;
        board.back = Some((self.way, extent(rect, self.way).0));
        board
    }

    /// Adds the rooms of `wing` to `board`. False if the wing fits nowhere along the stem.
    pub fn join(&self, wing: Board, board: &mut Board, order: &Order, pitch: i32) -> bool {
        let mut items = wing.into_items();
        items.retain(|item| !matches!(item, Item::Corridor(link, _) if *link == self.link));
        let shortest = self.corridor(board, 0);
        let last =
            usize::from(board.network.ends[self.link][1] == self.room) * (shortest.legs.len() - 1);
        let bent =
            shortest.legs.iter().enumerate().filter(|&(index, _)| index != last).map(|it| *it.1);
        // Links that are still to come need a way between the wing and the rest.
        let waiting = (0..board.network.room_count()).filter(|&room| board.placed(room).is_some());
        let is_last = waiting.map(|room| board.missing_links(room)).sum::<usize>() == 1;
        let gap = board.spacing.gap + if is_last { 0 } else { board.spacing.stride() };
        let claims = claims::within(board, order, board.bounds.grown(pitch), &[self.link], pitch);
        let is_across = |rect: &Rect| (rect.height > rect.width) == self.way.is_horizontal();
        let ways_out =
            claims.iter().filter(|it| it.1 >= costs::NO_SLOT).map(|it| it.0).filter(is_across);
        let fixed: Vec<_> =
            board.rects().chain(bent).map(|rect| rect.grown(gap)).chain(ways_out).collect();

        let mut blocked = Vec::new();
        for own in items.iter().flat_map(Item::rects) {
            let (path, (near, far)) =
                (own.union(beside(*own, self.way, 2 * MAX_SIDE)), extent(*own, self.way));
            let met = fixed.iter().filter(|rect| rect.intersects(path));
            blocked.extend(
                met.map(|&rect| extent(rect, self.way)).map(|(from, to)| (from - far, to - near)),
            );
        }
        blocked.sort_unstable();
        let slide = blocked
            .iter()
            .fold(0, |slide, &(from, to)| if from < slide { slide.max(to) } else { slide });
        if slide > MAX_SIDE / 2 {
            return false;
        }
        for mut item in items {
            item.move_by(self.way.offset() * slide);
            board.add(item);
        }
        board.add(Item::Corridor(self.link, self.corridor(board, slide)));
        true
    }
}
