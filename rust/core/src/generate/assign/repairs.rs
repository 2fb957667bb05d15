//! Digs rooms and closes loops for the roles that a level cannot serve.
//!
//! Each repair is a guess at what one role lacks. The roles are then assigned again, and the repair
//! stays only if fewer rooms are missing. So a repair never breaks what worked before.

use std::cmp::Reverse;

use super::access;
use super::ends::Assignment;
use super::fit::{Bans, Misses, Rooms, Ways};
use super::level::Level;
use super::needs::{Need, Needs};
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::populate::entrances;
use crate::generate::role::Location;
use crate::generate::stamp::{Place, Stamp, Stamper, Stencil};
use crate::map::{AreaId, AreaKind, Origin};
use crate::{Cell, Result, Size};

/// A level is given up after this many useless repairs in a row.
const PATIENCE: u32 = 12;
/// The room before the exit is looked for among this many of the farthest rooms.
const FAR_ROOMS: usize = 5;

/// Repairs `best` while `tries` are left.
pub async fn repair(
    mut best: Assignment,
    needs: &Needs<'_>,
    tries: &mut u32,
    rng: &mut Stream,
    job: &mut Job<'_>,
) -> Result<Assignment> {
    let mut failures = 0;
    while best.faults.rooms > 0 && *tries > 0 && failures < PATIENCE {
        job.checkpoint(1.0).await?;
        (*tries, failures) = (*tries - 1, failures + 1);
        if let Some(level) = guess(&best, needs, rng) {
            let next = Assignment::best(level, needs, &Bans::new(), job)?;
            if next.faults.rooms < best.faults.rooms {
                (best, failures) = (next, 0);
            }
        }
    }
    Ok(best)
}

fn guess(assignment: &Assignment, needs: &Needs, rng: &mut Stream) -> Option<Level> {
    let Assignment { level, route, matching, .. } = assignment;
    let (ends, bans) = (route.ends, Bans::new());
    let lacking: Vec<usize> =
        (0..needs.roles.len()).filter(|&it| matching.missing[it] > 0).collect();
    // The room before the exit moves the main path, on which all other locations depend.
    let guard = needs.at(Location::BeforeExit).filter(|role| lacking.contains(role));
    let role = guard.or_else(|| rng.pick(&lacking).copied());
    let mut guesser = Guesser {
        assignment,
        rooms: Rooms::new(level, needs, &bans),
        ways: assignment.ways(),
        stamper: access::stamper(assignment, needs),
        rng,
    };
    let label = match role {
        Some(role) if guard.is_some() => guesser.make_guard(role)?,
        Some(role) => guesser.make_room(role)?,
        None => guesser.dig_room(None, Place::Near(ends[1]))?,
    };
    let mut level = level.changed(guesser.stamper.finish()?, label);
    level.likely_start = Some(ends[0]);
    let rooms = level.map.areas.of_kind(AreaKind::Room).count();
    needs.rules.most_rooms.is_none_or(|(most, _)| rooms <= most as usize).then_some(level)
}

/// The name of a repair in playback.
type Label = &'static str;

struct Guesser<'a> {
    assignment: &'a Assignment,
    rooms: Rooms<'a>,
    ways: Ways<'a>,
    stamper: Stamper<'a>,
    rng: &'a mut Stream,
}

impl Guesser<'_> {
    /// Makes a far room the only way to another room.
    fn make_guard(&mut self, role: usize) -> Option<Label> {
        let (map, need) = (self.ways.map, &self.rooms.needs.roles[role]);
        let mut rooms = self.rooms.ids.clone();
        rooms.retain(|&room| room != self.ways.route.end_areas[0]);
        rooms.retain(|&room| map.is_on_last_storey(room) && !map.has_landing(room));
        let is_too_small = |room| self.rooms.own_misses(map, role, room) != Misses::NONE;
        rooms.sort_by_key(|&it| {
            (is_too_small(it), self.ways.progress_miss(need, it), Reverse(map.areas[it].distance))
        });
        let Some(&guard) = self.rng.pick(&rooms[..rooms.len().min(FAR_ROOMS)]) else {
            return self.dig_room(Some(role), Place::Near(self.ways.route.ends[1]));
        };
        let mut cell = map.areas[guard].center;
        if is_too_small(guard) {
            cell = self.enlarge(role, guard)?;
        } else if self.rng.chance(0.6)
            && let Some(label) = self.close_all_but_way_from(guard)
        {
            return Some(label);
        }
        self.dig_room(self.rooms.role_at(Location::Exit), Place::Behind(cell))
    }

    /// Closes every way into one neighbour of `guard`, except a corridor that only joins the two.
    fn close_all_but_way_from(&mut self, guard: AreaId) -> Option<Label> {
        let map = self.ways.map;
        let mut pairs = Vec::new();
        for &corridor in map.areas.neighbors(guard) {
            if let &[a, b] = map.areas.neighbors(corridor) {
                pairs.push((if a == guard { b } else { a }, corridor));
            }
        }
        pairs.retain(|&(room, _)| {
            map.areas[room].kind == AreaKind::Room && room != self.ways.route.end_areas[0]
        });
        let &(room, corridor) = self.rng.pick(&pairs)?;
        let mut entrances = entrances::of(map, room);
        entrances.retain(|entrance| map.areas.at(entrance.outside[0]) != Some(corridor));
        self.close(entrances)
    }

    /// Makes one more room fit `role`.
    fn make_room(&mut self, role: usize) -> Option<Label> {
        let (map, need) = (self.ways.map, &self.rooms.needs.roles[role]);
        let is_taken = |room: AreaId| {
            let rooms = &self.assignment.matching.rooms;
            let owner = rooms.binary_search_by_key(&room, |it| it.0).map(|index| rooms[index].1);
            owner.is_ok_and(|owner| self.rooms.needs.roles[owner].role.min_count > 0)
        };
        let (mut small, mut looped) = (Vec::new(), Vec::new());
        for &room in self.rooms.ids.iter().filter(|&&room| !is_taken(room)) {
            let misses = self.ways.quick_misses(&self.rooms, role, room);
            if misses != Misses::NONE
                && (Misses { size: false, space: false, ..misses }) == Misses::NONE
            {
                small.push(room);
            }
            let is_optional = self.ways.route.separators.rooms_behind(room) == 0
                && !self.ways.route.end_areas.contains(&room);
            if is_optional
                && (Misses { location: false, side_of_path: false, secret: false, ..misses })
                    == Misses::NONE
            {
                looped.push(room);
            }
        }
        let is_off_path =
            matches!(need.role.location, Location::Side | Location::Leaf) || need.role.is_secret();
        if is_off_path
            && self.rng.chance(0.6)
            && let Some(&room) = self.rng.pick(&looped)
        {
            let mut entrances = entrances::of(map, room);
            entrances.swap_remove(self.rng.index(entrances.len()));
            if let Some(label) = self.close(entrances) {
                return Some(label);
            }
        }
        if self.rng.chance(0.5)
            && let Some(&room) = self.rng.pick(&small)
        {
            return self.enlarge(role, room).map(|_| "Room enlarged");
        }
        let place = self.place_for(need)?;
        self.dig_room(Some(role), place)
    }

    /// A room that is dug beyond the exit lengthens the main path. Others branch off at their progress.
    fn place_for(&mut self, need: &Need) -> Option<Place> {
        let areas = &self.ways.map.areas;
        match need.role.location {
            Location::Exit | Location::MainPath => Some(Place::Near(self.ways.route.ends[1])),
            Location::Start => Some(Place::Near(self.ways.route.ends[0])),
            _ => {
                let mut near: Vec<AreaId> = areas.iter().map(|(id, _)| id).collect();
                self.rng.shuffle(&mut near);
                let rank = |&area: &AreaId| {
                    (self.ways.is_behind_guard(area), self.ways.progress_miss(need, area))
                };
                Some(Place::Near(areas[near.into_iter().min_by_key(rank)?].center))
            }
        }
    }

    fn close(&mut self, entrances: Vec<entrances::Entrance>) -> Option<Label> {
        let cells: Vec<_> = entrances.into_iter().flat_map(|entrance| entrance.outside).collect();
        let may_close = !cells.is_empty() && !self.rooms.needs.rules.style.is_natural;
        (may_close && self.stamper.wall_up(&cells)).then_some("Loop closed")
    }

    fn dig_room(&mut self, role: Option<usize>, place: Place) -> Option<Label> {
        let rules = &self.rooms.needs.rules;
        rules
            .most_rooms
            .is_none_or(|(most, _)| self.rooms.ids.len() < most as usize)
            .then_some(())?;
        let stencil = &self.room_for(role)?;
        self.stamper.stamp(Stamp { stencil, place, most_ways: 1 }, self.rng).map(|_| "Room dug")
    }

    /// Returns a cell of the larger room.
    fn enlarge(&mut self, role: usize, room: AreaId) -> Option<Cell> {
        let map = self.ways.map;
        if matches!(map.areas[room].origin, Origin::Piece(it) if map.plan.pieces[it as usize].is_authored)
        {
            return None;
        }
        let stencil = &self.room_for(Some(role))?;
        self.stamper
            .stamp(Stamp { stencil, place: Place::Room(room), most_ways: usize::MAX }, self.rng)
    }

    /// An ordinary room of the layout, made large enough for `role`.
    fn room_for(&self, role: Option<usize>) -> Option<Stencil> {
        let rules = &self.rooms.needs.rules;
        let wide = |size: Size| if size.width < size.height { size.transposed() } else { size };
        let mut size = wide(rules.new_room?);
        if let Some(need) = role.map(|role| &self.rooms.needs.roles[role]) {
            // A round room loses about a quarter of its rectangle.
            let side = need.side.max((need.cells * 3 / 2).isqrt() as i32 + 1);
            let least = wide(need.role.min_size);
            size = Size::new(
                size.width.max(least.width).max(side),
                size.height.max(least.height).max(side),
            );
        }
        let largest = wide(rules.largest_room?.0);
        let size = Size::new(size.width.min(largest.width), size.height.min(largest.height));
        Some(Stencil::plain(size, rules.style.is_natural, rules.largest_room?.0))
    }
}
