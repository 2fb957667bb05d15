//! What roles put into their rooms, before any population: locks, keys and entries.

use std::sync::Arc;

use super::enemies::{guarded_area, hundredths};
use super::entrances;
use super::entry::Entry;
use super::floor::Floor;
use super::lock_chain::{self, NewLock};
use super::pool::SpawnIdentity;
use super::props::has_way_round;
use super::scatter::squares_over;
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::Marks;
use crate::generate::job::Job;
use crate::map::{AreaId, Connector, SpawnKind};
use crate::{Cell, CellKind, Rect};

/// What the roles of a map ask of their rooms.
#[derive(Default)]
pub struct Contents {
    pub roles: Vec<RoleContents>,
    /// The distance from the start of the room before the exit. Keys prefer to lie nearer.
    pub guard_distance: Option<i32>,
}

pub struct RoleContents {
    /// The beginning of the role's warnings.
    pub owner: String,
    /// Each has an id, and its counts for this depth.
    pub entries: Vec<Entry>,
    pub use_population: bool,
    /// Each room, with the doorways to lock.
    pub rooms: Vec<(AreaId, Vec<Connector>)>,
}

/// Adds the layout's locks and all that `contents` asks for. The layout's locks and keys take their
/// ids from `entries`, which are the population's.
pub fn place(
    floor: &mut Floor,
    contents: &Contents,
    marks: &Marks,
    entries: &[Entry],
    job: &mut Job,
) {
    place_locks(floor, contents, marks, entries, job);
    let mut open = None;
    for (branch, role) in (0..).zip(&contents.roles) {
        let mut placer =
            Placer { floor, rng: job.branch(Stage::RoleEntries, branch), open: &mut open };
        let mut shortfalls = vec![0; role.entries.len()];
        for &(room, _) in &role.rooms {
            placer.fill(room, &role.entries, &mut shortfalls);
        }
        for (entry, rooms) in role.entries.iter().zip(shortfalls).filter(|it| it.1 > 0) {
            job.warn(format!(
                "{}: entry \"{}\" has too little space in {rooms} room(s). \
                 Lower its min_count or footprint, or raise the role's min_size.",
                role.owner, entry.id
            ));
        }
    }
    for role in contents.roles.iter().filter(|role| !role.use_population) {
        role.rooms.iter().for_each(|&(room, _)| keep_population_out(floor, room));
    }
}

fn place_locks(
    floor: &mut Floor,
    contents: &Contents,
    marks: &Marks,
    entries: &[Entry],
    job: &mut Job,
) {
    let (mut locks, mut owners) = (Vec::new(), Vec::new());
    for lock in &marks.locks {
        let key_room = lock.key_room.and_then(|cell| floor.map.areas.at(cell));
        locks.push(NewLock { name: lock.name.clone(), doorways: lock.doorways.clone(), key_room });
        owners.push(None);
        lock.doorways.iter().for_each(|doorway| floor.bar(doorway.rect));
    }
    for role in &contents.roles {
        for (_, doorways) in &role.rooms {
            // A doorway holds one lock, so a doorway that is locked already stays as it is.
            let mut doorways = doorways.clone();
            doorways.retain(|doorway| {
                let is_vacant = !floor.taken.any_in(doorway.rect);
                floor.bar(doorway.rect);
                is_vacant
            });
            if !doorways.is_empty() {
                locks.push(NewLock::new(doorways));
                owners.push(Some(role));
            }
        }
    }
    let mut rng = job.stream(Stage::RoleLocks);
    let identify = |index: usize| {
        [SpawnKind::Lock, SpawnKind::Key].map(|kind| {
            let entries = owners[index].map_or(entries, |role| &role.entries);
            let id = draw_id(entries, kind, &mut rng).unwrap_or_else(|| kind.default_id().into());
            SpawnIdentity { kind, id, is_obstacle: false }
        })
    };
    let key_reach = contents.guard_distance.unwrap_or(i32::MAX);
    let missing = locks.len() - lock_chain::add(floor, &locks, key_reach, identify).len();
    if missing > 0 {
        job.warn(format!(
            "DungeonRole: {missing} lock(s) were left out, because no cell before them was free for \
             a key. Give the map more floor before its locked rooms."
        ));
    }
}

/// The id of one of the entries of `kind`, by weight.
fn draw_id(entries: &[Entry], kind: SpawnKind, rng: &mut Stream) -> Option<Arc<str>> {
    let weights =
        entries.iter().map(|it| if it.kind == kind && it.max_count != 0 { it.weight } else { 0.0 });
    rng.weighted(weights).map(|index| entries[index].id_at(index).into())
}

/// The room's doors can still take entries of kind door, and locks that must bar the exit.
fn keep_population_out(floor: &mut Floor, room: AreaId) {
    let map = &*floor.map;
    for cell in map.areas.cells(room) {
        let cells =
            if map.cells[cell] == CellKind::Door { &mut floor.barred } else { &mut floor.taken };
        cells.fill(Rect::of(cell), true);
    }
    for cell in entrances::of(map, room).into_iter().flat_map(|entrance| entrance.outside) {
        floor.barred.fill(Rect::of(cell), true);
    }
}

struct Placer<'a, 'b> {
    floor: &'a mut Floor<'b>,
    rng: Stream,
    /// The floor without props, from the first prop on.
    open: &'a mut Option<BitGrid>,
}

impl Placer<'_, '_> {
    /// Counts a shortfall for each entry that gets fewer spawns than its `min_count`.
    fn fill(&mut self, room: AreaId, entries: &[Entry], shortfalls: &mut [usize]) {
        for (index, kind) in [SpawnKind::Start, SpawnKind::Exit].into_iter().enumerate() {
            let id = draw_id(entries, kind, &mut self.rng);
            if let Some(id) = id.filter(|_| self.floor.map.spawns[index].area == room) {
                self.floor.map.spawns[index].entry_id = id;
            }
        }
        // Props keep clear of doorways, and small spawns can still fit around large spawns.
        let mut order: Vec<usize> = (0..entries.len()).collect();
        // Obstacles come before other props, which they could otherwise shut in.
        order.sort_by_key(|&it| {
            (entries[it].kind == SpawnKind::Prop, !entries[it].is_obstacle, -entries[it].side())
        });
        for index in order {
            let entry = &entries[index];
            let least = entry.least_in_room();
            let count = self.rng.between(least, entry.max_count.max(least));
            let placed = match entry.kind {
                SpawnKind::Start | SpawnKind::Exit | SpawnKind::Lock | SpawnKind::Key => continue,
                kind if kind.stands_in_doorway() => self.put_in_doorways(room, entry, count),
                _ => self.put_on_floor(room, entry, count),
            };
            shortfalls[index] += usize::from(placed < least);
        }
    }

    /// The entrances nearest to the start come first.
    fn put_in_doorways(&mut self, room: AreaId, entry: &Entry, count: i32) -> i32 {
        let map = &*self.floor.map;
        let ends = [map.start(), map.exit()];
        let entrances = entrances::of(map, room);
        let mut doorways: Vec<_> =
            entrances.iter().filter_map(|entrance| entrance.doorway(map, room, ends)).collect();
        doorways.retain(|it| !map.doors_in(it.rect.grown(1)).any(|door| door.is_secret));
        doorways.sort_by_key(|doorway| map.distances.at(doorway.rect.top_left()));
        let mut placed = 0;
        for Connector { rect, facing } in doorways {
            let spot = match entry.kind {
                SpawnKind::DoorEnemy => squares_over(rect.center(), entry.footprint)
                    .find(|body| body.cells().all(|it| self.floor.is_vacant(entry.kind, it)))
                    .map(|body| (body, facing.opposite())),
                _ => Some((rect, facing)),
            };
            let is_vacant = !self.floor.taken.any_in(rect);
            if let Some((body, facing)) = spot.filter(|_| is_vacant && placed < count) {
                self.floor.bar(rect);
                self.floor.add_facing(identity(entry), body, facing);
                self.add_danger(entry, body);
                placed += 1;
            }
        }
        placed
    }

    /// Fills the room's marks, then cells that stand apart from other spawns, then any cells.
    fn put_on_floor(&mut self, room: AreaId, entry: &Entry, count: i32) -> i32 {
        let mut marks: Vec<Cell> = self.floor.spots.within(entry.kind, room).collect();
        self.rng.shuffle(&mut marks);
        let cells = self.derived_cells(room, entry, count);
        let mut placed = 0;
        for (cells, gap) in [(&marks, 0), (&cells, 1), (&cells, 0)] {
            for &cell in cells {
                if placed == count {
                    return placed;
                }
                let mut bodies = squares_over(cell, entry.side());
                if let Some(body) = bodies.find(|&body| self.suits(room, entry.kind, body, gap)) {
                    self.add(entry, body);
                    placed += 1;
                }
            }
        }
        placed
    }

    /// Wares and rewards stand in rows through the middle of the room, as does a lone enemy. Groups
    /// of enemies and props are scattered, and keep away from the walls and the start if they can.
    fn derived_cells(&mut self, room: AreaId, entry: &Entry, count: i32) -> Vec<Cell> {
        let map = &*self.floor.map;
        let area = &map.areas[room];
        let mut cells: Vec<Cell> = map.areas.cells(room).collect();
        let is_by_wall = |cell: Cell| cell.neighbors().iter().any(|&it| !map.is_walkable(it));
        if entry.kind.is_pickup() || entry.kind.is_enemy() && count == 1 {
            cells.sort_by_cached_key(|&cell| {
                let offset = cell - area.center;
                let offset =
                    if area.rect.width < area.rect.height { offset.transposed() } else { offset };
                (is_by_wall(cell), offset.y.abs(), offset.x.abs())
            });
        } else {
            self.rng.shuffle(&mut cells);
            let is_enemy = entry.kind.is_enemy();
            cells.sort_by_cached_key(|&cell| {
                is_enemy && (is_by_wall(cell) || map.distances.at(cell) <= area.distance + 2)
            });
        }
        cells
    }

    fn suits(&mut self, room: AreaId, kind: SpawnKind, body: Rect, gap: i32) -> bool {
        let floor = &*self.floor;
        if !floor.fits(kind, body, room) || floor.taken.any_in(body.grown(gap)) {
            return false;
        }
        if kind != SpawnKind::Prop {
            return true;
        }
        let cells = floor.map.cells();
        let open = self.open.get_or_insert_with(|| BitGrid::of(cells, CellKind::is_walkable));
        let is_doorway = |cell| cells[cell] == CellKind::Door || floor.barred.get(cell);
        !body.grown(1).cells().any(is_doorway) && has_way_round(open, body)
    }

    fn add(&mut self, entry: &Entry, body: Rect) {
        self.floor.add(identity(entry), body);
        self.add_danger(entry, body);
        if let Some(open) = self.open.as_mut().filter(|_| entry.kind == SpawnKind::Prop) {
            open.fill(body, false);
            self.floor.beside_props.fill(body.grown(1), true);
        }
    }

    fn add_danger(&mut self, entry: &Entry, body: Rect) {
        if entry.kind.is_enemy() {
            self.floor.dangers.push((guarded_area(self.floor.map, body), hundredths(entry.danger)));
        }
    }
}

fn identity(entry: &Entry) -> SpawnIdentity {
    SpawnIdentity { kind: entry.kind, id: entry.id.as_str().into(), is_obstacle: entry.is_obstacle }
}
