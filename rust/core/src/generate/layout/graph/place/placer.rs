//! Adds one chain of rooms to the board.

use smallvec::SmallVec;

use super::board::{Board, Item};
use super::candidates::{self, Candidate, Candidates};
use super::claims::{self, Claim};
use super::heading::Heading;
use super::wing::{STEMS, Stem};
use super::{costs, detour, direct};
use crate::base::random::Stream;
use crate::generate::layout::graph::rooms::room::{PlacedRoom, steps_between};
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::generate::layout::graph::rooms::template::Template;
use crate::generate::layout::graph::topology::network::Network;
use crate::generate::layout::graph::topology::order::{Chain, Order, Step};
use crate::{Cell, Direction, Rect};

/// The places that are tried for a room. A room that closes a loop gets twice as many.
const CANDIDATES: usize = 24;
/// How often a loop is built, to keep the best.
const LOOP_TRIES: usize = 3;

pub struct Placer<'a> {
    pub board: Board<'a>,
    /// The candidates that were tried, and other work in the same measure.
    pub work: usize,
    /// 0 at first, and higher after failures, which allows longer corridors.
    pub slack: i32,
    order: &'a Order,
    templates: &'a [Template<'a>],
    /// Each room's size is drawn once, because the best place alone would favour small rooms.
    wanted: Vec<PlacedRoom>,
    /// The usual distance from the middle of a room to the middle of the next.
    pitch: i32,
    rng: &'a mut Stream,
}

impl<'a> Placer<'a> {
    pub fn new(
        network: &'a Network,
        order: &'a Order,
        templates: &'a [Template<'a>],
        spacing: Spacing,
        rng: &'a mut Stream,
    ) -> Self {
        let wanted: Vec<_> = templates.iter().map(|template| template.draw(spacing, rng)).collect();
        let mut sides: Vec<_> = wanted.iter().map(|room| room.perimeter() / 4).collect();
        sides.sort_unstable();
        let pitch = sides[sides.len() / 2] + (spacing.length.min + spacing.length.max) / 2;
        let board = Board::new(network, spacing);
        Self { board, work: 0, slack: 0, order, templates, wanted, pitch, rng }
    }

    /// False if the chain found no place. The board is then as it was.
    pub fn add_chain(&mut self, chain: &Chain) -> bool {
        if let (Some(link), []) = (chain.closing_link, &chain.steps[..]) {
            return self.add_link(link).is_some();
        }
        let mark = self.board.mark();
        let mut best: Option<(i32, Vec<Item>)> = None;
        for _ in 0..if chain.closing_link.is_some() { LOOP_TRIES } else { 1 } {
            let limit = best.as_ref().map_or(i32::MAX, |best| best.0);
            if let Some(cost) = self.add_steps(chain, limit) {
                best = Some((cost, self.board.items_since(mark)));
            }
            self.board.undo(mark);
        }
        best.map(|(_, items)| items.into_iter().for_each(|item| self.board.add(item))).is_some()
    }

    /// A stem for the wing that begins with `step`, and a board for the wing.
    pub fn begin_wing(&mut self, step: &Step) -> Option<(Stem, Board<'a>)> {
        self.work += (STEMS * (1 + 2 * self.slack)) as usize;
        let room = self.templates[step.room].draw(self.board.spacing, self.rng);
        let ways: SmallVec<[Direction; 8]> =
            room.slots.iter().map(|it| it.facing.opposite()).collect();
        let stem =
            Stem::draw(&self.board, self.order, step, &ways, (self.pitch, self.slack), self.rng)?;
        let slots: Vec<_> =
            room.slots.iter().filter(|it| it.facing == stem.way.opposite()).collect();
        let slot = **self.rng.pick(&slots)?;
        let board = stem.empty_board(&self.board, room, slot);
        Some((stem, board))
    }

    /// False if the wing found no place.
    pub fn join_wing(&mut self, stem: &Stem, wing: Board) -> bool {
        stem.join(wing, &mut self.board, self.order, self.pitch)
    }

    /// The cost of the chain, if it found a place for less than `limit`.
    fn add_steps(&mut self, chain: &Chain, limit: i32) -> Option<i32> {
        // A shorter pitch gives a flatter loop, whose rooms wind to and fro.
        let pitch = self.pitch * self.rng.between(70, 100) / 100;
        let mut total = 0;
        for (index, step) in chain.steps.iter().enumerate() {
            let heading = self.heading(chain, index, pitch);
            total += self.add_room(step, heading)?;
            for &link in &step.links {
                if self.board.corridor(link).is_none() {
                    total += self.add_link(link)?;
                }
            }
            (total < limit).then_some(())?;
        }
        Some(total)
    }

    /// `None` for a room that is on no loop, or that closes its loop.
    fn heading(&self, chain: &Chain, index: usize, pitch: i32) -> Option<Heading> {
        let (network, steps) = (self.board.network, &chain.steps[index..]);
        let closing = chain.closing_link.filter(|_| steps.len() > 1)?;
        let ends = [(steps[0].links[0], steps[0].room), (closing, steps[steps.len() - 1].room)];
        let [from, end] = ends.map(|(link, new)| self.middle_for(link, network.across(link, new)));
        Heading::new(from, end, steps.len() as i32 + 1, pitch)
    }

    /// The middle of `room`, or in a large room a point near where `link` must leave it.
    fn middle_for(&self, link: usize, room: usize) -> Cell {
        let placed = self.board.room(room);
        let beside = self.order.beside[link][self.board.network.end_at(link, room)];
        let door = beside.and_then(|beside| self.board.door(beside.link, room));
        let near = door.filter(|_| placed.perimeter() > 6 * self.pitch);
        near.map_or(placed.rect.center(), |door| placed.inside(door, 1))
    }

    /// Adds the room of `step` and one of its links. The cost leaves out the other links.
    fn add_room(&mut self, step: &Step, heading: Option<Heading>) -> Option<i32> {
        let network = self.board.network;
        let mut links: SmallVec<[usize; 4]> = step.links.iter().copied().collect();
        if links.is_empty() {
            self.board.add(Item::Room(step.room, self.wanted[step.room].clone()));
            return Some(0);
        }
        if links.len() > 1 && self.rng.index(2) == 0 {
            links.swap(0, 1);
        }
        let from = network.across(links[0], step.room);
        // A room where ways fork may need a longer corridor to find space around it.
        let forks = (network.links_of[step.room].len() as i32 - 2).clamp(0, 3);
        // A bend between two forks turns a whole branch, which gives the map another outline.
        let is_between_forks = forks > 0 && network.links_of[from].len() > 2;
        let is_on_loop = self.order.beside[links[0]][0].is_some();
        let candidates = Candidates {
            wants_bend: is_between_forks && !is_on_loop && self.slack == 0 && self.rng.index(5) < 2,
            from: self.board.room(from).clone(),
            exits: candidates::exits(&self.board, self.order, links[0], from, self.rng),
            template: self.templates[step.room],
            wanted: &self.wanted[step.room].clone(),
            extra_length: self.pitch
                * (3 * self.slack + 3 * i32::from(links.len() > 1) + 2 * forks)
                / 6,
        };
        let doorways = candidates.exits.iter().map(|exit| candidates.from.doorway(exit.0, 1).rect);
        let size = candidates.wanted.rect;
        let reach = size.width.max(size.height) + self.pitch + candidates.extra_length;
        let window = doorways.reduce(Rect::union)?.grown(reach);
        self.board.focus(window.grown(self.pitch));
        let claims = claims::within(&self.board, self.order, window, &links, self.pitch);

        let count = CANDIDATES * links.len().min(2) * (2 + self.slack.min(2) as usize) / 2;
        self.work += count;
        let mut drawn = Vec::with_capacity(count);
        drawn.extend((0..count).filter_map(|_| candidates.draw(&self.board, self.rng)));
        let mut ranks: Vec<_> = (drawn.iter().enumerate())
            .map(|(index, it)| (self.cost_of_place(it, &claims, heading), index))
            .collect();
        ranks.sort_unstable();
        let mut best: Option<(i32, i32, &Candidate)> = None;
        for (cost, index) in ranks {
            let limit = best.map_or(i32::MAX, |best| best.0) - cost;
            if limit <= 0 {
                break;
            }
            let mark = self.board.mark();
            if let Some((of_links, of_space)) =
                self.try_out(step.room, &links, &drawn[index], limit)
            {
                best = Some((cost + of_links + of_space, cost + of_space, &drawn[index]));
            }
            self.board.undo(mark);
        }
        let (_, cost, candidate) = best?;
        self.put(step.room, links[0], candidate).then_some(cost)
    }

    /// The costs that can be known without putting the candidate on the board.
    fn cost_of_place(
        &self,
        candidate: &Candidate,
        claims: &[Claim],
        heading: Option<Heading>,
    ) -> i32 {
        let (rect, bounds, spacing) = (candidate.room.rect, self.board.bounds, self.board.spacing);
        let whole = candidate.corridor.legs.iter().fold(rect, |whole, &leg| whole.union(leg));
        let is_taken = |claim: Rect| {
            claim.intersects(whole)
                && (claim.intersects(rect)
                    || candidate.corridor.legs.iter().any(|leg| leg.intersects(claim)))
        };
        candidate.cost
            + claims.iter().filter(|claim| is_taken(claim.0)).map(|claim| claim.1).sum::<i32>()
            + heading.map_or(0, |heading| heading.cost(rect.center()))
            + self.board.cost_behind(rect)
            + (costs::of_bounds(bounds.union(whole), spacing) - costs::of_bounds(bounds, spacing))
            + rect.center().steps_to(bounds.center())
    }

    /// Puts the candidate on the board with its links. Gives the cost of the other links and of the
    /// space that the room lacks, if together they are below `limit`.
    fn try_out(
        &mut self,
        room: usize,
        links: &[usize],
        candidate: &Candidate,
        limit: i32,
    ) -> Option<(i32, i32)> {
        let (network, spacing) = (self.board.network, self.board.spacing);
        let least = |board: &Board, link: usize| {
            let other = board.room(network.across(link, room)).rect;
            costs::of_length(
                steps_between(candidate.room.rect, other).max(spacing.length.min),
                spacing,
            )
        };
        (links[1..].iter().map(|&link| least(&self.board, link)).sum::<i32>() < limit)
            .then_some(())?;
        self.put(room, links[0], candidate).then_some(())?;
        let mut of_links = 0;
        for &link in &links[1..] {
            let detour = least(&self.board, link) + costs::DETOUR;
            match direct::route(&self.board, self.order, link, (limit - of_links).min(2 * detour)) {
                Some((cost, corridor)) => {
                    of_links += cost;
                    self.board.add(Item::Corridor(link, corridor));
                }
                None => of_links += 2 * detour,
            }
            (of_links < limit).then_some(())?;
        }
        let of_space = claims::lack_of_space(&self.board, self.order, room, self.pitch);
        (of_links + of_space < limit).then_some((of_links, of_space))
    }

    /// False if the corridor does not fit.
    fn put(&mut self, room: usize, link: usize, candidate: &Candidate) -> bool {
        let mut corridor = candidate.corridor.clone();
        if self.board.network.ends[link][0] == room {
            corridor.reverse();
        }
        self.board.add(Item::Room(room, candidate.room.clone()));
        let fits = self.board.fits(link, &corridor);
        if fits {
            self.board.add(Item::Corridor(link, corridor));
        }
        fits
    }

    /// Adds a link between two placed rooms, and gives its cost.
    fn add_link(&mut self, link: usize) -> Option<i32> {
        let longest =
            self.board.spacing.length.max + self.pitch * (1 + self.slack * (1 + self.slack) / 2);
        let limit = costs::STEP * longest + costs::NO_SLOT * self.slack;
        let (cost, corridor) =
            direct::route(&self.board, self.order, link, limit).or_else(|| {
                let mut cells = 0;
                let route = (self.slack > 0)
                    .then(|| detour::route(&self.board, self.order, link, longest, &mut cells));
                self.work += cells / 2;
                route?
            })?;
        self.board.add(Item::Corridor(link, corridor));
        Some(cost)
    }
}
