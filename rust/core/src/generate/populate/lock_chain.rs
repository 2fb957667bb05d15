//! Adds locks of any number of doorways to the locks that a map has, each with a key in reach.
//!
//! The map is walked as a player would walk it. Whenever no lock that was reached can be opened,
//! the nearest new lock gets its key in the floor that was reached so far. So no key can lie behind
//! its own lock, and the walk gives the order of the locks' numbers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::floor::Floor;
use super::pool::SpawnIdentity;
use crate::base::grid::{BitGrid, RegionIndex};
use crate::base::lists::Lists;
use crate::generate::rank::Rank;
use crate::map::{AreaId, AreaKind, Connector, SpawnKind};
use crate::{Cell, CellKind, Direction, Rect};

/// A key within this many cells of a lock is too easy to find.
const LOCK_SIGHT: i32 = 6;

/// A lock to add.
pub struct NewLock {
    /// Empty for none.
    pub name: String,
    /// Vacant, and apart from the doorways of other locks.
    pub doorways: Vec<Connector>,
    /// The room that must hold the key. With `None`, a place is chosen.
    pub key_room: Option<AreaId>,
}

impl NewLock {
    pub fn new(doorways: Vec<Connector>) -> Self {
        Self { name: String::new(), doorways, key_room: None }
    }
}

/// Adds those of `new_locks` whose key finds a cell, and returns their indexes. `identify` gives the
/// lock and the key for such an index. Keys prefer areas less than `key_reach` steps from the start.
pub fn add(
    floor: &mut Floor,
    new_locks: &[NewLock],
    key_reach: i32,
    mut identify: impl FnMut(usize) -> [SpawnIdentity; 2],
) -> Vec<usize> {
    if new_locks.is_empty() {
        return Vec::new();
    }
    let mut locks = existing_locks(floor);
    let old_count = locks.len();
    let doorways = new_locks.iter().flat_map(|lock| &lock.doorways);
    doorways.for_each(|doorway| floor.bar(doorway.rect));
    locks.extend(new_locks.iter().map(|it| Lock { doorways: it.doorways.clone(), key: None }));
    let mut walk = Walk::new(floor, locks, key_reach);
    for (index, lock) in new_locks.iter().enumerate() {
        if let Some(cell) = lock.key_room.and_then(|room| walk.take_cell(floor, room, None)) {
            walk.set_key(old_count + index, cell);
        }
    }
    let order = walk.run(floor);

    let mut ids = vec![None; walk.locks.len()];
    order.iter().zip(0..).for_each(|(&index, id)| ids[index] = Some(id));
    for spawn in &mut floor.map.spawns {
        let mut doorways = spawn.lock_id.iter().flat_map(|&old| &walk.locks[old as usize].doorways);
        if let Some(doorway) = doorways.find(|it| it.rect == spawn.rect) {
            spawn.facing = doorway.facing;
        }
        spawn.lock_id = spawn.lock_id.and_then(|old| ids[old as usize]);
    }
    let names = &mut floor.map.names.locks;
    let old_names = names.drain(..).map(|(old, name)| (old as usize, name));
    let new_names = (old_count..).zip(new_locks.iter().map(|lock| lock.name.clone()));
    let all = old_names.chain(new_names).filter(|(_, name)| !name.is_empty());
    *names = all.filter_map(|(index, name)| Some((ids[index]?, name))).collect();
    names.sort_unstable();

    let added: Vec<usize> = order.iter().filter_map(|index| index.checked_sub(old_count)).collect();
    for &index in &added {
        let (Lock { doorways, key }, id) = (&walk.locks[old_count + index], ids[old_count + index]);
        let [lock, key_identity] = identify(index);
        for doorway in doorways {
            floor.add_facing(lock.clone(), doorway.rect, doorway.facing).lock_id = id;
        }
        if let Some(cell) = key {
            floor.add(key_identity, Rect::of(*cell)).lock_id = id;
        }
    }
    added
}

#[derive(Clone, Default)]
struct Lock {
    doorways: Vec<Connector>,
    key: Option<Cell>,
}

/// By `lock_id`.
fn existing_locks(floor: &Floor) -> Vec<Lock> {
    let keys = floor.map.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Key);
    let mut locks = vec![Lock::default(); keys.count()];
    for spawn in &floor.map.spawns {
        let Some(lock) = spawn.lock_id.map(|id| &mut locks[id as usize]) else { continue };
        match spawn.kind {
            SpawnKind::Key => lock.key = Some(spawn.cell()),
            _ => lock.doorways.push(Connector { rect: spawn.rect, facing: spawn.facing }),
        }
    }
    locks
}

/// An area's share of a part, as a place for a key. Fields compare in order, and the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_marked: bool,
    keys_held: Reverse<u32>,
    rank: Rank,
    part: usize,
}

struct Walk {
    locks: Vec<Lock>,
    key_reach: i32,
    /// The floor without locks and props, and its connected parts.
    open: BitGrid,
    parts: RegionIndex,
    /// Each doorway is a further part, because one doorway can lead straight into another.
    doorway_parts: BTreeMap<Cell, usize>,
    near_locks: BitGrid,
    areas_by_part: Lists<AreaId>,
    /// For each part, the lock and the index of each doorway beside it.
    doorways_by_part: BTreeMap<usize, Vec<(usize, usize)>>,
    keys_by_part: BTreeMap<usize, Vec<usize>>,
    /// For each part, the parts that its stairs lead to.
    stairs_by_part: BTreeMap<usize, Vec<usize>>,
    is_reached: Vec<bool>,
    has_key: Vec<bool>,
    is_open: Vec<bool>,
    /// The closed locks that were reached, each with the distance of a doorway.
    met: BTreeSet<(i32, usize)>,
    places: BinaryHeap<Place>,
}

impl Walk {
    fn new(floor: &Floor, locks: Vec<Lock>, key_reach: i32) -> Self {
        let map = &*floor.map;
        let mut open = BitGrid::of(map.cells(), CellKind::is_walkable);
        let props = map.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Prop);
        let doorways = locks.iter().flat_map(|lock| &lock.doorways).map(|doorway| doorway.rect);
        let closed: Vec<Rect> = doorways.clone().chain(props.map(|prop| prop.rect)).collect();
        closed.iter().for_each(|&rect| open.fill(rect, false));
        let mut near_locks = BitGrid::new(map.size());
        doorways.clone().for_each(|rect| near_locks.fill(rect.grown(LOCK_SIGHT), true));
        let parts = RegionIndex::by_sides(&open);
        let part_count = parts.count + doorways.clone().count();
        let numbered = doorways.zip(parts.count..);
        let doorway_parts =
            numbered.flat_map(|(rect, part)| rect.cells().map(move |cell| (cell, part))).collect();

        // An area that a lock divides is found in each part by the cells beside that lock.
        let centers = map.areas.iter().map(|(_, area)| area.center);
        let cells = centers.chain(closed.iter().flat_map(|rect| rect.grown(1).cells()));
        let share = |cell| (parts.at(cell), map.areas.id_of_walkable(cell));
        let shares: Vec<_> = cells.filter(|&cell| open.get(cell)).map(share).collect();
        let areas_by_part = Lists::collect(part_count, || shares.iter().copied()).into_sets();
        let mut stairs_by_part = BTreeMap::<_, Vec<_>>::new();
        for landing in map.spawns.iter().filter(|it| it.kind.is_stair()).map(|it| it.cell()) {
            let other = map.other_landing(landing).map(|other| parts.at(other));
            stairs_by_part.entry(parts.at(landing)).or_default().extend(other);
        }
        let mut walk = Self {
            key_reach,
            near_locks,
            areas_by_part,
            doorways_by_part: BTreeMap::new(),
            keys_by_part: BTreeMap::new(),
            stairs_by_part,
            is_reached: vec![false; part_count],
            has_key: vec![false; locks.len()],
            is_open: vec![false; locks.len()],
            met: BTreeSet::new(),
            places: BinaryHeap::new(),
            open,
            parts,
            doorway_parts,
            locks,
        };
        for lock in 0..walk.locks.len() {
            for (index, doorway) in walk.locks[lock].doorways.iter().enumerate() {
                for part in walk.parts_beside(doorway.rect) {
                    walk.doorways_by_part.entry(part).or_default().push((lock, index));
                }
            }
            if let Some(cell) = walk.locks[lock].key {
                walk.set_key(lock, cell);
            }
        }
        walk
    }

    fn parts_beside(&self, rect: Rect) -> BTreeSet<usize> {
        let cells = rect.cells().flat_map(Cell::neighbors).filter(|&cell| !rect.contains(cell));
        cells.filter_map(|cell| self.part_at(cell)).collect()
    }

    fn part_at(&self, cell: Cell) -> Option<usize> {
        let of_floor = self.open.get(cell).then(|| self.parts.at(cell));
        of_floor.or_else(|| self.doorway_parts.get(&cell).copied())
    }

    /// The parts that a player reaches in an open doorway: the doorway, and the floor beside it.
    fn parts_through(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let floor_parts = self.parts.count;
        let beside = self.parts_beside(rect).into_iter().filter(move |&it| it < floor_parts);
        beside.chain(self.part_at(rect.top_left()))
    }

    /// Where locked rooms share a door, a player can come to a lock from behind. That lock turns.
    fn face_away_from_player(&mut self, lock: usize) {
        let is_reached = |rect: Rect, side: Direction| {
            rect.cells().filter_map(|it| self.part_at(it.step(side))).any(|it| self.is_reached[it])
        };
        let mut doorways = self.locks[lock].doorways.clone();
        if !doorways.iter().any(|it| is_reached(it.rect, it.facing.opposite())) {
            for doorway in doorways.iter_mut().filter(|it| is_reached(it.rect, it.facing)) {
                doorway.facing = doorway.facing.opposite();
            }
            self.locks[lock].doorways = doorways;
        }
    }

    fn set_key(&mut self, lock: usize, cell: Cell) {
        self.locks[lock].key = Some(cell);
        self.keys_by_part.entry(self.parts.at(cell)).or_default().push(lock);
    }

    /// The locks that have a key, in the order in which they open.
    fn run(&mut self, floor: &mut Floor) -> Vec<usize> {
        let mut order = Vec::new();
        let mut secret_doors: Vec<_> =
            floor.map.secret_doors().map(|door| self.parts_beside(door.rect)).collect();
        self.reach(floor, vec![self.parts.at(floor.map.start())], 0);
        loop {
            let met = || self.met.iter().map(|&(_, lock)| lock);
            let next = (met().find(|&lock| self.has_key[lock]))
                .or_else(|| met().find(|&lock| self.locks[lock].key.is_none()))
                .or_else(|| met().next_back());
            let Some(lock) = next else {
                // Secret doors open last, so that no key depends on one.
                let is_reached = |part: &usize| self.is_reached[*part];
                let met = secret_doors.extract_if(.., |sides| sides.iter().any(is_reached));
                let parts: Vec<usize> = met.flatten().collect();
                if parts.is_empty() {
                    return order;
                }
                self.reach(floor, parts, order.len());
                continue;
            };
            if !self.has_key[lock] {
                self.locks[lock].key = self.take_best_cell(floor);
            }
            order.extend(self.locks[lock].key.map(|_| lock));
            self.is_open[lock] = true;
            self.met.retain(|&(_, other)| other != lock);
            self.face_away_from_player(lock);
            let rects = self.locks[lock].doorways.iter().map(|doorway| doorway.rect);
            let reached =
                rects.filter(|&rect| self.parts_beside(rect).iter().any(|&it| self.is_reached[it]));
            let parts = reached.flat_map(|rect| self.parts_through(rect)).collect();
            self.reach(floor, parts, order.len());
        }
    }

    /// Enters `parts`, and all parts that open locks lead to from there.
    fn reach(&mut self, floor: &Floor, mut parts: Vec<usize>, turn: usize) {
        while let Some(part) = parts.pop() {
            if std::mem::replace(&mut self.is_reached[part], true) {
                continue;
            }
            parts.extend(self.stairs_by_part.remove(&part).unwrap_or_default());
            for lock in self.keys_by_part.remove(&part).unwrap_or_default() {
                self.has_key[lock] = true;
            }
            for (lock, index) in self.doorways_by_part.remove(&part).unwrap_or_default() {
                let rect = self.locks[lock].doorways[index].rect;
                if self.is_open[lock] {
                    parts.extend(self.parts_through(rect));
                } else {
                    self.met.insert((floor.map.distances.at(rect.top_left()), lock));
                }
            }
            let areas = self.areas_by_part.get(part).iter();
            let places: Vec<_> = areas.map(|&area| self.rate(floor, area, part, turn)).collect();
            self.places.extend(places);
        }
    }

    fn rate(&self, floor: &Floor, id: AreaId, part: usize, turn: usize) -> Place {
        let area = &floor.map.areas[id];
        let rank = Rank::default()
            .then(floor.map.roles.index_of(id).is_none())
            .then(area.distance < self.key_reach)
            // A key in the part that opened last makes the locks a chain.
            .then(turn as i32)
            .then(!self.near_locks.get(area.center))
            .then(!area.on_main_path && area.kind != AreaKind::Corridor)
            .then(area.kind == AreaKind::Room)
            .then(area.distance)
            .of(id);
        let is_marked = floor.spots.are_drawn(SpawnKind::Key, id);
        Place { is_marked, keys_held: Reverse(0), rank, part }
    }

    fn take_best_cell(&mut self, floor: &mut Floor) -> Option<Cell> {
        loop {
            let place = self.places.pop()?;
            if let Some(cell) = self.take_cell(floor, place.rank.area(), Some(place.part)) {
                let keys_held = Reverse(place.keys_held.0 + 1);
                self.places.push(Place { keys_held, is_marked: false, ..place });
                return Some(cell);
            }
        }
    }

    /// Reserves the best free cell of `area` for a key.
    fn take_cell(&self, floor: &mut Floor, area: AreaId, part: Option<usize>) -> Option<Cell> {
        let is_usable = |&cell: &Cell| {
            floor.is_free(SpawnKind::Key, cell)
                && part.is_none_or(|part| self.parts.at(cell) == part)
        };
        let rating = |&cell: &Cell| {
            let stands_apart = !floor.taken.any_in(Rect::of(cell).grown(1));
            (!self.near_locks.get(cell), stands_apart, floor.map.distances.at(cell))
        };
        let drawn = floor.spots.within(SpawnKind::Key, area).filter(is_usable).max_by_key(rating);
        let derived = || floor.map.areas.cells(area).filter(is_usable).max_by_key(rating);
        let cell = drawn.or_else(derived)?;
        floor.taken.fill(Rect::of(cell), true);
        Some(cell)
    }
}
