//! Whether a room fits a role, once the start and the exit are chosen.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::hiding;
use super::level::Level;
use super::needs::{Need, Needs};
use super::separators::Separators;
use crate::base::random::parts;
use crate::generate::populate::entrances;
use crate::generate::role::{Entrance, Location, Role};
use crate::generate::secret_doors;
use crate::map::{AreaId, AreaKind, Connector, HiddenAreas, Origin, Stack};
use crate::{Cell, Map, Rect, Size};

/// The settings of a role that a room does not meet. Fields compare in order, so the least value is
/// the best room to relax the settings for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misses {
    pub piece: bool,
    pub secret: bool,
    pub lock: bool,
    pub side_of_path: bool,
    pub location: bool,
    /// The room is too small for the entries.
    pub space: bool,
    pub size: bool,
    pub progress: bool,
}

impl Misses {
    pub const NONE: Self = Self {
        piece: false,
        secret: false,
        lock: false,
        side_of_path: false,
        location: false,
        space: false,
        size: false,
        progress: false,
    };
}

/// Pairs of a room and the index of a role whose pieces did not work there.
pub type Bans = BTreeSet<(AreaId, usize)>;

/// What is known of a level's rooms before the start is chosen.
pub struct Rooms<'a> {
    pub needs: &'a Needs<'a>,
    pub ids: Vec<AreaId>,
    /// For each area, the role that the layout gave it.
    pub named: Vec<Option<u8>>,
    /// A bit for each role that the layout gave a room.
    named_roles: u64,
    /// For each area, the role whose piece it is. `None` until the pieces are placed.
    pub pieces: Option<Vec<Option<u8>>>,
    /// What the layout's own secret doors hide.
    pub hidden: HiddenAreas,
    /// The areas that no piece may replace, because of a secret door, a stair or an open hall.
    fixed: FxHashSet<AreaId>,
    /// The rooms that go on in another chunk.
    shared: Vec<AreaId>,
    /// The cells that no role may hide. Empty without a secret role.
    public_cells: FxHashSet<Cell>,
    bans: &'a Bans,
}

impl<'a> Rooms<'a> {
    pub fn new(level: &Level, needs: &'a Needs<'a>, bans: &'a Bans) -> Self {
        let areas = level.map.areas();
        let by_area = |cells: &[(Cell, usize)]| {
            let mut roles = vec![None; areas.count()];
            for &(cell, role) in cells {
                if let Some(room) = areas.at(cell).filter(|&it| areas[it].kind == AreaKind::Room) {
                    roles[room.index()] = Some(role as u8);
                }
            }
            roles
        };
        let index_of = |id: &str| needs.roles.iter().position(|need| need.role.id == id);
        let named: Vec<_> = level
            .marks
            .roles
            .iter()
            .filter_map(|(cell, id)| Some((*cell, index_of(id)?)))
            .collect();
        let shared_cells =
            || level.map.stack().into_iter().flat_map(Stack::shared_rects).flat_map(Rect::cells);
        Self {
            needs,
            ids: areas.of_kind(AreaKind::Room).collect(),
            named: by_area(&named),
            named_roles: named.iter().fold(0, |bits, &(_, role)| bits | 1 << role),
            pieces: level.pieces.as_deref().map(by_area),
            hidden: secret_doors::hidden_areas(&level.map, &level.marks),
            fixed: (level.map.secret_doors().flat_map(|door| door.areas))
                .chain(shared_cells().filter_map(|cell| areas.at(cell)))
                .collect(),
            shared: level.map.shared_rooms(),
            public_cells: match needs.roles.iter().any(|need| need.role.is_secret()) {
                true => hiding::public_cells(&level.marks, &level.map)
                    .into_iter()
                    .chain(shared_cells())
                    .collect(),
                false => FxHashSet::default(),
            },
            bans,
        }
    }

    /// Whether `area` is hidden, or has a secret role from the layout.
    pub fn is_secret(&self, area: AreaId) -> bool {
        let role = self.named[area.index()].map(|role| self.needs.roles[usize::from(role)].role);
        self.hidden.has(area) || role.is_some_and(Role::is_secret)
    }

    /// Whether the layout chose the rooms of `role`.
    pub fn is_named(&self, role: usize) -> bool {
        self.named_roles >> role & 1 == 1
    }

    /// The role that still needs its room at a location of one room.
    pub fn role_at(&self, location: Location) -> Option<usize> {
        self.needs.at(location).filter(|&role| !self.is_named(role))
    }

    /// Whether a piece of `role` is yet to replace its room.
    pub fn awaits_piece(&self, role: usize) -> bool {
        self.pieces.is_none() && !self.needs.roles[role].pieces.is_empty()
    }

    /// Whether `room` belongs to the layout's choice or to the piece of another role, or is hidden
    /// although `role` is not secret.
    pub fn is_kept_from(&self, role: usize, room: AreaId) -> bool {
        let piece = self.pieces.as_ref().and_then(|pieces| pieces[room.index()]);
        self.named[room.index()].is_some()
            || self.shared.contains(&room)
            || piece.is_some_and(|other| usize::from(other) != role)
            || self.hidden.has(room) && !self.needs.roles[role].role.is_secret()
    }

    /// The misses that do not depend on the start and the exit.
    pub fn own_misses(&self, map: &Map, role: usize, room: AreaId) -> Misses {
        let (need, area) = (&self.needs.roles[role], &map.areas[room]);
        if self.awaits_piece(role) {
            let piece = self.bans.contains(&(room, role))
                || self.is_required_piece(map, room)
                || self.hidden.has(room)
                || self.fixed.contains(&room);
            return Misses { piece, ..Misses::NONE };
        }
        let is_piece = self.pieces.as_ref().is_some_and(|it| it[room.index()] == Some(role as u8));
        let size = area.rect.size();
        let has_space =
            i64::from(area.cell_count) > need.cells && Size::square(need.side).fits_in(size);
        Misses {
            piece: !need.pieces.is_empty() && !is_piece,
            space: !is_piece && !has_space,
            size: !need.role.accepts_size(size),
            ..Misses::NONE
        }
    }

    /// Whether `room` is a piece of the layout with a `min_count`.
    pub fn is_required_piece(&self, map: &Map, room: AreaId) -> bool {
        let Origin::Piece(index) = map.areas[room].origin else { return false };
        let (placed, mut pieces) =
            (&map.plan.pieces[index as usize], self.needs.rules.pieces.iter().enumerate());
        placed.is_authored
            && pieces.any(|(index, it)| it.min_count > 0 && it.id_at(index) == placed.id)
    }
}

/// A start and an exit, and the ways between them.
#[derive(Clone)]
pub struct Route {
    pub separators: Rc<Separators>,
    /// The cells of the start and the exit, and their areas.
    pub ends: [Cell; 2],
    pub end_areas: [AreaId; 2],
    /// The room before the exit.
    pub guard: Option<AreaId>,
    on_path: Vec<bool>,
    /// The distance of the farthest room.
    pub farthest: i32,
}

impl Route {
    /// `map` must be measured from the start.
    pub fn new(map: &Map, separators: Rc<Separators>, ends: [Cell; 2]) -> Self {
        let mut on_path = vec![false; map.areas.count()];
        let across = map.ways_to_openings().map(|ways| ways.cells().collect());
        for cell in across.unwrap_or_else(|| map.path_to(ends[1])) {
            on_path[map.areas.id_of_walkable(cell).index()] = true;
        }
        let end_areas = ends.map(|cell| map.areas.id_of_walkable(cell));
        let (guard, farthest) =
            (separators.guard_of(end_areas[1]), map.areas.farthest_room_distance());
        Self { separators, ends, end_areas, guard, on_path, farthest }
    }

    /// As [`Map::mark_main_path`], mostly without walking the way again.
    pub fn mark_main_path(&self, map: &mut Map) {
        if map.chunk().is_some() || map.secret_doors().next().is_some() {
            return map.mark_main_path();
        }
        let areas = map.areas.list.iter_mut().zip(&self.on_path);
        areas.for_each(|(area, &is_on_path)| area.on_main_path |= is_on_path);
    }
}

/// A route on its map.
#[derive(Clone, Copy)]
pub struct Ways<'a> {
    pub map: &'a Map,
    pub route: &'a Route,
}

impl Ways<'_> {
    pub fn is_behind_guard(&self, area: AreaId) -> bool {
        self.route
            .guard
            .is_some_and(|guard| self.route.separators.is_behind(&self.map.areas, guard, area))
    }

    /// The room at a location of one room.
    pub fn room_at(&self, location: Location) -> Option<AreaId> {
        let area = match location {
            Location::Start => Some(self.route.end_areas[0]),
            Location::Exit => Some(self.route.end_areas[1]),
            Location::BeforeExit => self.route.guard,
            _ => None,
        };
        area.filter(|&area| self.map.areas[area].kind == AreaKind::Room)
    }

    /// How far `area` lies outside the role's `progress`, in a unit of its own.
    pub fn progress_miss(&self, need: &Need, area: AreaId) -> u64 {
        progress_miss(need, self.map.areas[area].distance, self.route.farthest)
    }

    /// Whether `room` is on the main path or off it, as `location` asks.
    pub fn is_on_side(&self, location: Location, room: AreaId) -> bool {
        let is_aside = matches!(location, Location::Side | Location::Leaf);
        location == Location::Any || self.route.on_path[room.index()] != is_aside
    }

    /// The misses that are found without a look at the room's cells.
    pub fn quick_misses(&self, rooms: &Rooms, role: usize, room: AreaId) -> Misses {
        let (need, is_on_path) = (&rooms.needs.roles[role], self.route.on_path[room.index()]);
        let is_on_its_side = self.is_on_side(need.role.location, room);
        let is_in_place = match need.role.location {
            Location::Any | Location::MainPath | Location::Side => true,
            Location::Leaf => {
                self.map.areas.neighbors(room).len() <= 1 && !self.map.has_landing(room)
            }
            location => self.room_at(location) == Some(room),
        };
        let is_exposed = || is_on_path || self.map.areas.neighbors(room).len() != 1;
        Misses {
            secret: need.role.is_secret() && !rooms.hidden.has(room) && is_exposed(),
            side_of_path: !is_on_its_side,
            location: !is_on_its_side || !is_in_place,
            progress: self.progress_miss(need, room) > 0,
            ..rooms.own_misses(self.map, role, room)
        }
    }

    pub fn misses(&self, rooms: &Rooms, role: usize, room: AreaId) -> Misses {
        let settings = rooms.needs.roles[role].role;
        let mut misses = self.quick_misses(rooms, role, room);
        if settings.location == Location::Leaf && !misses.location {
            misses.location = entrances::of(self.map, room).len() > 1;
        }
        if settings.is_secret() && !misses.secret && !rooms.hidden.has(room) {
            let door = self.secret_door(rooms, room);
            misses.secret = door.is_none();
            // A door that was part of the room no longer counts for its size.
            if let Some(door) = door.filter(|_| !rooms.awaits_piece(role)) {
                let cells = self.map.areas.cells(room).filter(|&cell| !door.rect.contains(cell));
                let rect = cells.map(Rect::of).reduce(Rect::union).unwrap_or_default();
                misses.size |= !settings.accepts_size(rect.size());
            }
        }
        if settings.entrance == Entrance::Locked {
            // A piece's connectors can always be locked.
            misses.lock = room == self.route.end_areas[0]
                || !rooms.awaits_piece(role) && self.ways_in(room).is_none();
        }
        misses
    }

    /// The secret door that would hide `room`, if the room is not hidden and there is such a place.
    pub fn secret_door(&self, rooms: &Rooms, room: AreaId) -> Option<Connector> {
        self.secret_door_apart(rooms, room, &[])
    }

    /// The door of each of the `matched` rooms that has a secret role and a place for one. No door
    /// closes the floor beside the front of another, which would leave that one in an alcove.
    pub fn secret_doors(
        &self,
        rooms: &Rooms,
        matched: &[(AreaId, usize)],
    ) -> Vec<(AreaId, Connector)> {
        let flanks = |a: Connector, b: Connector| {
            let front = a.rect.moved(a.facing.opposite().offset());
            [1, 3]
                .iter()
                .any(|&turns| front.moved(a.facing.turned(turns).offset()).intersects(b.rect))
        };
        let mut doors: Vec<(AreaId, Connector)> = Vec::new();
        for &(room, _) in matched.iter().filter(|it| rooms.needs.roles[it.1].role.is_secret()) {
            let Some(door) = self.secret_door(rooms, room) else { continue };
            let clashes = doors.iter().any(|it| flanks(it.1, door) || flanks(door, it.1));
            let door =
                if clashes { self.secret_door_apart(rooms, room, &doors) } else { Some(door) };
            doors.extend(door.map(|door| (room, door)));
        }
        doors
    }

    fn secret_door_apart(
        &self,
        rooms: &Rooms,
        room: AreaId,
        others: &[(AreaId, Connector)],
    ) -> Option<Connector> {
        let is_public = &|cell| {
            self.route.ends.contains(&cell)
                || rooms.public_cells.contains(&cell)
                || others.iter().any(|it| it.1.rect.grown(1).contains(cell))
        };
        let is_natural = rooms.needs.rules.style.is_natural;
        let search = hiding::Search { map: self.map, room, is_natural, is_public };
        (!rooms.hidden.has(room)).then(|| search.run())?
    }

    /// The doorway of each way into `room` from the start's side, if each way has one.
    pub fn ways_in(&self, room: AreaId) -> Option<Vec<Connector>> {
        // A stair cannot be locked.
        (!self.map.has_landing(room)).then_some(())?;
        let areas = &self.map.areas;
        let is_before = |&cell: &Cell| {
            !self.route.separators.is_behind(areas, room, areas.id_of_walkable(cell))
        };
        let entrances = entrances::of(self.map, room).into_iter();
        let ways_in = entrances.filter(|entrance| entrance.outside.iter().any(is_before));
        let doorways: Vec<_> = ways_in
            .map(|entrance| entrance.doorway(self.map, room, self.route.ends))
            .collect::<Option<_>>()?;
        let overlaps = |(index, a): (usize, &Connector)| {
            doorways[..index].iter().any(|b| a.rect.intersects(b.rect))
        };
        let is_in_way = self.map.bars_crossing(doorways.iter().map(|it| it.rect));
        (!doorways.is_empty() && !is_in_way && !doorways.iter().enumerate().any(overlaps))
            .then_some(doorways)
    }
}

/// How far `distance` lies outside the role's `progress`, where `farthest` counts as 1.
pub fn progress_miss(need: &Need, distance: i32, farthest: i32) -> u64 {
    let [low, high] = need.role.progress.map(|share| parts(share) * farthest as u64);
    let own = parts(1.0) * distance.min(farthest) as u64;
    low.saturating_sub(own).max(own.saturating_sub(high))
}
