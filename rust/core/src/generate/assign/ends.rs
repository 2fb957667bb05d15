//! Chooses the start and the exit with which a level serves its roles best.

use std::collections::BinaryHeap;
use std::rc::Rc;

use super::fit::{Bans, Misses, Rooms, Route, Ways, progress_miss};
use super::hiding;
use super::level::Level;
use super::matching::{self, Matching};
use super::needs::Needs;
use super::separators::Separators;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::SpotScope;
use crate::generate::job::Job;
use crate::generate::layout::Terrain;
use crate::generate::populate::{Pick, ends};
use crate::generate::rank::Rank;
use crate::generate::role::Location;
use crate::map::{AreaId, AreaKind, Connector, SpawnKind};
use crate::{Cell, CellKind, Result, refuse};

/// The tries for one level. Each start costs a flood of the map, so a large map gets the fewest.
const START_CELLS: usize = 1 << 16;
const FEWEST_STARTS: usize = 4;
const MOST_STARTS: usize = 24;
const EXITS_PER_START: usize = 6;

/// An exit with this progress, in percent, is as good as the farthest.
const FAR_ENOUGH: i32 = 75;
/// An exit with less progress makes a poor level.
const TOO_NEAR: i32 = 50;
/// The room before the exit may fall short of those two by this much.
const GUARD_LEAD: i64 = 10;

/// How badly a level serves its roles. Fields compare in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faults {
    /// The rooms that are missing or do not fit, counting those of the start and the exit.
    pub rooms: i64,
    /// Whether the room before the exit comes so early that most of the level is beside the point.
    pub is_short: bool,
    /// How many optional roles at a location of one room have no room.
    idle_roles: usize,
    /// The percentage points by which the exit is not far enough.
    nearness: i32,
}

/// A level with its start, its exit and its roles. The map is measured from that start.
#[derive(Clone)]
pub struct Assignment {
    pub level: Level,
    pub route: Route,
    pub matching: Matching,
    pub faults: Faults,
}

impl Assignment {
    /// The first assignment without faults, or else the one with the least.
    pub fn best(mut level: Level, needs: &Needs, bans: &Bans, job: &Job) -> Result<Self> {
        let rooms = Rooms::new(&level, needs, bans);
        let mut rng = job.stream(Stage::Roles);
        let salt = rng.bits() as i64;
        let mut best: Option<(Faults, Route, Matching)> = None;
        let mut measured = None;
        for start in starts(&level, &rooms, job, &mut rng) {
            let separators =
                Rc::new(Separators::new(&level.map, level.map.areas.id_of_walkable(start)));
            if best.as_ref().is_some_and(|best| best.0.rooms <= 1)
                && lacks_guard(&level, &rooms, &separators)
            {
                continue;
            }
            let farthest = level.map.measure_from(start);
            measured = Some(start);
            for exit in exits(&level, &rooms, &separators, start, &farthest, job) {
                let route = Route::new(&level.map, separators.clone(), [start, exit]);
                let ways = Ways { map: &level.map, route: &route };
                let matching = matching::assign(&rooms, &ways, salt, false);
                let faults = faults_of(&level, &rooms, &ways, &matching);
                if best.as_ref().is_none_or(|best| faults < best.0) {
                    best = Some((faults, route, matching));
                }
                if faults.rooms == 0 {
                    break;
                }
            }
            if best.as_ref().is_some_and(|best| {
                best.0 == Faults::default()
                    || best.0.rooms > 0 && lacks_secret_room(&level, &rooms, start)
            }) {
                break;
            }
        }
        let Some((faults, route, matching)) = best else {
            refuse!("DungeonRole: the map has no space for a start and an exit. Raise size.");
        };
        if measured != Some(route.ends[0]) {
            level.map.measure_from(route.ends[0]);
        }
        Ok(Self { level, route, matching, faults })
    }

    /// Gives each role that lacks rooms the free rooms that fit it best.
    pub fn relax(&mut self, needs: &Needs, bans: &Bans, job: &Job) {
        let (rooms, ways) = (Rooms::new(&self.level, needs, bans), self.ways());
        self.matching =
            matching::assign(&rooms, &ways, job.stream(Stage::Roles).bits() as i64, true);
    }

    /// The doors that hide the rooms of secret roles.
    pub fn secret_doors(&self, needs: &Needs) -> Vec<Connector> {
        if !self.matching.rooms.iter().any(|it| needs.roles[it.1].role.is_secret()) {
            return Vec::new();
        }
        let bans = Bans::new();
        let rooms = Rooms::new(&self.level, needs, &bans);
        self.ways().secret_doors(&rooms, &self.matching.rooms).into_iter().map(|it| it.1).collect()
    }

    pub fn ways(&self) -> Ways<'_> {
        Ways { map: &self.level.map, route: &self.route }
    }
}

/// Whether the designer drew where the start or the exit of the whole map is.
fn is_drawn(level: &Level, kind: SpawnKind) -> bool {
    level.marks.scope == SpotScope::Map && ends::marked(&level.marks, kind).next().is_some()
}

/// Whether the room fits the role at `location`, if there is such a role.
fn suits(level: &Level, rooms: &Rooms, location: Location, room: Option<AreaId>) -> bool {
    let fits = |role, room| rooms.own_misses(&level.map, role, room) == Misses::NONE;
    rooms.role_at(location).is_none_or(|role| room.is_some_and(|room| fits(role, room)))
}

fn lacks_guard(level: &Level, rooms: &Rooms, separators: &Separators) -> bool {
    let has_guard =
        |&room: &AreaId| suits(level, rooms, Location::BeforeExit, separators.guard_of(room));
    rooms.needs.requires(Location::BeforeExit) && !rooms.ids.iter().any(has_guard)
}

/// Whether a role requires a secret room, and no other start would give one. The level is then drawn
/// again or repaired. Its map must be measured from `start`.
fn lacks_secret_room(level: &Level, rooms: &Rooms, start: Cell) -> bool {
    let (map, Needs { roles, rules, .. }) = (&level.map, rooms.needs);
    let may_hide = |&room: &AreaId| {
        let (is_natural, is_public) = (rules.style.is_natural, &|cell| cell == start);
        map.areas.neighbors(room).len() == 1
            && (map.areas.at(start) == Some(room)
                || hiding::Search { map, room, is_natural, is_public }.run().is_some())
    };
    rules.terrain == Terrain::Procedural
        && roles.iter().any(|need| need.role.is_secret() && need.role.min_count > 0)
        && !rooms.ids.iter().any(may_hide)
}

/// The start that the level has without roles, and then other rooms, if the layout allows them.
fn starts(level: &Level, rooms: &Rooms, job: &Job, rng: &mut Stream) -> Vec<Cell> {
    let Level { map, marks, .. } = level;
    let usual = ends::choose_start(map, marks, &mut job.stream(Stage::Start));
    if marks.first_room.is_some() {
        return usual.into_iter().collect();
    }
    let is_in_room = |&cell: &Cell| map.cell(cell) == CellKind::Room;
    let usual = level.likely_start.filter(is_in_room).or(usual);
    let mut others: Vec<Cell> = match is_drawn(level, SpawnKind::Start) {
        true => ends::marked(marks, SpawnKind::Start).collect(),
        false => rooms.ids.iter().map(|&room| map.areas[room].center).collect(),
    };
    others.retain(|&cell| Some(cell) != usual && map.cells[cell] != CellKind::Door);
    let suits_storeys = ends::start_test(map);
    others.retain(|&cell| suits_storeys(cell) && !map.is_landing(cell));
    rng.shuffle(&mut others);
    others.retain(|&cell| !rooms.hidden.has_cell(&map.areas, cell));
    let mut starts: Vec<Cell> = usual.into_iter().chain(others).collect();
    starts.sort_by_cached_key(|&cell| {
        let area = map.areas.at(cell);
        (area.is_some_and(|it| rooms.is_secret(it)), !suits(level, rooms, Location::Start, area))
    });
    starts.truncate((START_CELLS / map.size().area()).clamp(FEWEST_STARTS, MOST_STARTS));
    starts
}

/// The most promising exits, best first. `farthest` has the steps to each area's farthest cell.
fn exits(
    level: &Level,
    rooms: &Rooms,
    separators: &Separators,
    start: Cell,
    farthest: &[i32],
    job: &Job,
) -> Vec<Cell> {
    let Level { map, marks, .. } = level;
    let areas = &map.areas;
    let mut marked: Vec<_> =
        ends::marked(marks, SpawnKind::Exit).filter_map(|it| areas.at(it)).collect();
    marked.retain(|&area| !rooms.hidden.has(area));
    marked.sort_unstable();
    marked.dedup();
    let candidates = match marks.exit_room.and_then(|cell| areas.at(cell)) {
        Some(room) => vec![room],
        None if is_drawn(level, SpawnKind::Exit) => marked.clone(),
        None => rooms
            .ids
            .iter()
            .copied()
            .filter(|&room| Some(room) != areas.at(start) && !rooms.is_secret(room))
            .collect(),
    };
    let candidates = candidates.into_iter().filter(|&room| map.is_on_last_storey(room));
    let whole_way = areas.farthest_room_distance();
    let fit = |location, room: Option<AreaId>| {
        let is_in_range = |role: usize, room: AreaId| {
            progress_miss(&rooms.needs.roles[role], areas[room].distance, whole_way) == 0
        };
        let role = rooms.role_at(location);
        let is_in_range = role.zip(room).is_none_or(|(role, room)| is_in_range(role, room));
        let fits = suits(level, rooms, location, room) && is_in_range;
        if rooms.needs.requires(location) { 2 * u8::from(fits) } else { u8::from(fits) }
    };
    let wants_guard = rooms.role_at(Location::BeforeExit).is_some();
    let guard_role = rooms.needs.at(Location::BeforeExit);
    let is_named_guard =
        |room: AreaId| rooms.named[room.index()].is_some_and(|it| Some(it.into()) == guard_role);
    let rank = |room: AreaId| {
        let guard = separators.guard_of(room).filter(|_| wants_guard);
        Rank::default()
            .then(separators.guard_of(room).is_some_and(is_named_guard))
            .then(fit(Location::Exit, Some(room)) + fit(Location::BeforeExit, guard))
            .then(guard.is_some())
            .then(marked.binary_search(&room).is_ok())
            .then(-nearness(level, rooms, separators, room, whole_way))
            .then(guard.map_or(0, |guard| areas[guard].distance) + farthest[room.index()])
            .of(room)
    };
    let mut ranked: BinaryHeap<_> = candidates.map(rank).collect();
    let cells = std::iter::from_fn(|| ranked.pop())
        .filter_map(|rank| ends::exit_in(map, marks, rank.area(), start));
    let mut exits: Vec<Cell> = cells.take(EXITS_PER_START).collect();
    if exits.is_empty() {
        let rng = &mut job.stream(Stage::Exit);
        exits.extend(ends::choose_exit(map, marks, start, farthest, Pick::Deepest, rng));
    }
    exits
}

/// The percentage points by which an exit in `room` is not far enough. Beyond the exit's own room,
/// the share of the rooms that come after the room before the exit counts against it.
fn nearness(
    level: &Level,
    rooms: &Rooms,
    separators: &Separators,
    room: AreaId,
    whole_way: i32,
) -> i32 {
    let progress_of = |room| i64::from(level.map.areas[room].distance) * 100 / i64::from(whole_way);
    let guard = separators.guard_of(room).filter(|_| rooms.role_at(Location::BeforeExit).is_some());
    let late_rooms = guard.map_or(0, |guard| separators.rooms_behind(guard).saturating_sub(1));
    let late_share = i64::from(late_rooms) * 100 / rooms.ids.len().max(1) as i64;
    let by_guard = guard.map_or(100, |guard| progress_of(guard) + GUARD_LEAD);
    (FAR_ENOUGH - by_guard.min(progress_of(room) - late_share) as i32).max(0)
}

fn faults_of(level: &Level, rooms: &Rooms, ways: &Ways, matching: &Matching) -> Faults {
    let areas = &level.map.areas;
    let [start, exit] = ways.route.end_areas;
    let lacks_room = |kind, area: AreaId, is_shared: bool| {
        !is_drawn(level, kind) && (is_shared || areas[area].kind != AreaKind::Room)
    };
    let roomless = [
        lacks_room(SpawnKind::Start, start, false),
        lacks_room(SpawnKind::Exit, exit, start == exit),
    ];
    let missing = matching.missing.iter().copied().chain(roomless.map(i32::from));
    let is_idle = |role: &usize| matching.rooms.iter().all(|&(_, other)| other != *role);
    let at_one_room =
        [Location::Start, Location::Exit, Location::BeforeExit].map(|it| rooms.role_at(it));
    let nearness = nearness(level, rooms, &ways.route.separators, exit, ways.route.farthest);
    Faults {
        rooms: missing.map(i64::from).sum::<i64>() + matching.misfits.len() as i64,
        is_short: rooms.needs.requires(Location::BeforeExit) && nearness > FAR_ENOUGH - TOO_NEAR,
        idle_roles: at_one_room.into_iter().flatten().filter(is_idle).count(),
        nearness,
    }
}
