//! Gives rooms to roles.
//!
//! A required role that finds no free room takes one from an earlier role, if that role can move to
//! another room. So the order of the roles never makes a level fail that could serve them all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fit::{Misses, Rooms, Ways};
use crate::base::random::Noise;
use crate::generate::rank::Rank;
use crate::generate::role::Location;
use crate::map::AreaId;

/// A room is roomy if it has this many cells for each cell that its entries cover, and at least as
/// many as the smallest ordinary room.
const CELLS_PER_SPAWN_CELL: i64 = 4;
const ORDINARY_ROOM_CELLS: i64 = 16;

/// Who has which room.
#[derive(Clone, Debug)]
pub struct Matching {
    /// Each room with the index of its role, sorted by room.
    pub rooms: Vec<(AreaId, usize)>,
    /// For each role, how many required rooms fit it too few.
    pub missing: Vec<i32>,
    /// The rooms that have a role although they do not fit it.
    pub misfits: Vec<(AreaId, usize)>,
}

/// With `relaxes`, the missing rooms are made up from the rooms that fit best.
pub fn assign(rooms: &Rooms, ways: &Ways, salt: i64, relaxes: bool) -> Matching {
    let needs = &rooms.needs.roles;
    let mut matcher = Matcher::new(rooms, ways, salt);
    let open = || (0..needs.len()).filter(|&role| !rooms.is_named(role));
    let mut missing = vec![0; needs.len()];
    for role in open() {
        let least = needs[role].role.min_count;
        missing[role] =
            least - (0..least).take_while(|_| matcher.add_room(role, &mut 0)).count() as i32;
    }
    let mut misfits = Vec::new();
    for role in open().filter(|&role| relaxes && missing[role] > 0) {
        for room in matcher.best_misfits(role).into_iter().take(missing[role] as usize) {
            matcher.owners[room.index()] = Some(role as u8);
            misfits.push((room, role));
        }
    }
    for role in open() {
        let more = needs[role].most() - needs[role].role.min_count;
        (0..more).take_while(|_| matcher.take_free_room(role)).for_each(drop);
    }
    // A piece stays with its role, even if a later piece has moved it out of place.
    for &room in &rooms.ids {
        let piece = rooms.pieces.as_ref().and_then(|pieces| pieces[room.index()]);
        if let (Some(role), None) = (piece, matcher.owners[room.index()]) {
            matcher.owners[room.index()] = piece;
            misfits.push((room, role.into()));
        }
    }
    let owned = rooms.ids.iter().filter_map(|&it| Some((it, matcher.owners[it.index()]?.into())));
    Matching { rooms: owned.collect(), missing, misfits }
}

/// The rooms on the role's side of the main path. The lowest rank is the best.
fn candidates_of(rooms: &Rooms, ways: &Ways, role: usize, salt: i64) -> BinaryHeap<Reverse<Rank>> {
    let need = &rooms.needs.roles[role];
    let noise = Noise::new(salt, role as u32);
    let guard = ways.route.guard.filter(|_| rooms.role_at(Location::BeforeExit).is_some());
    let piece_cells = need.pieces.iter().map(|(_, stencil)| stencil.floor_size().area()).max();
    let piece_cells = piece_cells.filter(|_| rooms.awaits_piece(role));
    let rank = |&room: &AreaId| {
        let area = &ways.map.areas[room];
        let cells = i64::from(area.cell_count);
        let has_odd_size = match piece_cells {
            Some(wanted) => !(wanted / 2..=3 * wanted).contains(&(cells as usize)),
            None => cells < (CELLS_PER_SPAWN_CELL * need.cells).max(ORDINARY_ROOM_CELLS),
        };
        let needs_door = need.role.is_secret() && !rooms.hidden.has(room);
        let is_special = ways.route.end_areas.contains(&room) || guard == Some(room) || needs_door;
        // A shop is of little use after the boss.
        let is_late = guard.is_some() && ways.is_behind_guard(room);
        let rank = Rank::default().then(is_special).then(is_late).then(has_odd_size);
        Reverse(rank.then(noise.below(1 << 16, area.center) as i32).of(room))
    };
    match need.role.location {
        location if location.is_one_room() => ways.room_at(location).iter().map(rank).collect(),
        location => {
            rooms.ids.iter().filter(|&&it| ways.is_on_side(location, it)).map(rank).collect()
        }
    }
}

struct Matcher<'a> {
    rooms: &'a Rooms<'a>,
    ways: &'a Ways<'a>,
    /// The role of each area.
    owners: Vec<Option<u8>>,
    /// For each role, the rooms that it has not tried. Most roles try only a few, so they are not sorted.
    untried: Vec<BinaryHeap<Reverse<Rank>>>,
    /// For each role, the rooms that it has tried and that may fit, best first.
    tried: Vec<Vec<AreaId>>,
}

impl<'a> Matcher<'a> {
    fn new(rooms: &'a Rooms, ways: &'a Ways, salt: i64) -> Self {
        let count = rooms.needs.roles.len();
        let untried = (0..count).map(|role| candidates_of(rooms, ways, role, salt)).collect();
        Self { rooms, ways, owners: rooms.named.clone(), untried, tried: vec![Vec::new(); count] }
    }

    /// The room of a required role at a location of one room is never another role's, fit or not.
    fn may_take(&self, role: usize, room: AreaId) -> bool {
        let is_reserved_at = |location| {
            self.ways.room_at(location) == Some(room)
                && self.rooms.role_at(location).is_some_and(|other| other != role)
                && self.rooms.needs.requires(location)
        };
        !self.rooms.is_kept_from(role, room)
            && ![Location::Start, Location::Exit, Location::BeforeExit]
                .into_iter()
                .any(is_reserved_at)
    }

    fn fits(&self, role: usize, room: AreaId) -> bool {
        self.ways.misses(self.rooms, role, room) == Misses::NONE
    }

    fn take_free_room(&mut self, role: usize) -> bool {
        while let Some(room) = self.untried[role].pop().map(|rank| rank.0.area()) {
            if self.ways.quick_misses(self.rooms, role, room) != Misses::NONE
                || !self.may_take(role, room)
            {
                continue;
            }
            self.tried[role].push(room);
            if self.owners[room.index()].is_none() && self.fits(role, room) {
                self.owners[room.index()] = Some(role as u8);
                return true;
            }
        }
        false
    }

    /// `asked` has a bit for each role that was asked to move already.
    fn add_room(&mut self, role: usize, asked: &mut u64) -> bool {
        *asked |= 1 << role;
        if self.take_free_room(role) {
            return true;
        }
        for index in 0..self.tried[role].len() {
            let room = self.tried[role][index];
            let Some(owner) = self.owners[room.index()] else { continue };
            if *asked >> owner & 1 == 0
                && self.fits(role, room)
                && self.add_room(owner.into(), asked)
            {
                self.owners[room.index()] = Some(role as u8);
                return true;
            }
        }
        false
    }

    /// The free rooms, with those that miss the least first.
    fn best_misfits(&self, role: usize) -> Vec<AreaId> {
        let Self { rooms, ways, .. } = *self;
        let need = &rooms.needs.roles[role];
        let mut free = match need.role.location {
            location @ (Location::Start | Location::Exit) => {
                ways.room_at(location).into_iter().collect()
            }
            _ => rooms.ids.clone(),
        };
        free.retain(|&room| self.owners[room.index()].is_none() && self.may_take(role, room));
        free.sort_by_cached_key(|&room| {
            let (area, misses) = (&ways.map.areas[room], ways.misses(rooms, role, room));
            let is_last_better = need.role.location == Location::BeforeExit;
            let lateness = if is_last_better { area.distance } else { 0 };
            let cells = if misses.size || misses.space { area.cell_count } else { 0 };
            let is_end = ways.route.end_areas.contains(&room);
            (misses, is_end, Reverse((lateness, cells)), ways.progress_miss(need, room))
        });
        free
    }
}
