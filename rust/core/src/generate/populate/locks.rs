//! Locks, in doorways that cannot be walked around, and their keys.

use super::cuts::Cuts;
use super::doorways::{self, Doorway};
use super::floor::Floor;
use super::lock_chain::{self, NewLock};
use super::pool::EntryPool;
use super::settings::Population;
use super::{exit_locks, keys};
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::{AreaKind, Connector, SpawnKind};
use crate::{Cell, Rect};

const KIND: SpawnKind = SpawnKind::Lock;

/// How often the locks are chosen. Each retry leaves out the doorways that had no cell for a key.
const MAX_ATTEMPTS: usize = 8;

/// A wider lock is a last resort.
const MAX_PREFERRED_WIDTH: i32 = 4;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    if population.lock_count == 0 {
        return;
    }
    let mut rng = job.stream(Stage::Locks);
    let [mut locks, mut keys] =
        [KIND, SpawnKind::Key].map(|kind| EntryPool::new(population, &[kind]));
    let lock_members = locks.draw(population.lock_count, &mut rng);
    let key_members = keys.draw(population.lock_count, &mut rng);
    let members: Vec<_> = lock_members.into_iter().zip(key_members).collect();
    let mut identify = |index: usize| [locks.take(members[index].0), keys.take(members[index].1)];

    let has_locks = floor.map.spawns.iter().any(|spawn| spawn.kind == KIND);
    let has_rooms_to_mind = !floor.map.roles.labels.is_empty() || floor.map.stack().is_some();
    if population.lock_exit || has_locks || has_rooms_to_mind {
        let new_locks = choose_new_locks(floor, population, members.len(), &mut rng);
        lock_chain::add(floor, &new_locks, i32::MAX, identify);
    } else {
        for (id, (doorway, cell)) in (0..).zip(plan_chain(floor, members.len(), &mut rng)) {
            let [lock, key] = identify(id as usize);
            floor.bar(doorway.rect);
            floor.add_facing(lock, doorway.rect, doorway.facing).lock_id = Some(id);
            floor.add(key, Rect::of(cell)).lock_id = Some(id);
        }
    }
    let remedy = if keys.is_exhausted() {
        "raise a key entry's max_count or weight"
    } else if population.lock_exit {
        "give the map a longer way to the exit"
    } else {
        "give the map more doors that cannot be walked around, with a key spot before each"
    };
    locks.report("lock_count", population.lock_count, remedy, job);
    keys.report_minimums(remedy, job);
}

/// Up to `count` locks for a map whose keys must take other locks and rooms into account.
fn choose_new_locks(
    floor: &Floor,
    population: &Population,
    count: usize,
    rng: &mut Stream,
) -> Vec<NewLock> {
    let locks = if population.lock_exit {
        exit_locks::choose(floor, count, rng)
    } else {
        let sites = sites(floor, &floor.routes(|kind| kind == SpawnKind::Exit));
        let alone = |Doorway { rect, facing, .. }| vec![Connector { rect, facing }];
        choose(floor, &sites, count, rng).into_iter().map(alone).collect()
    };
    locks.into_iter().map(NewLock::new).collect()
}

/// Up to `count` locks with the cells of their keys, in an order in which they can be opened.
fn plan_chain(floor: &Floor, count: usize, rng: &mut Stream) -> Vec<(Doorway, Cell)> {
    let to_exit = floor.routes(|kind| kind == SpawnKind::Exit);
    let mut sites = sites(floor, &to_exit);
    let mut best = Vec::new();
    for _ in 0..MAX_ATTEMPTS {
        let mut locks = choose(floor, &sites, count, rng);
        locks.sort_by_key(|lock| distance(floor, lock));
        let (mut chain, mut keyless) = (Vec::new(), BitGrid::new(floor.map.size()));
        for (lock, key) in locks.iter().zip(keys::plan(floor, &locks, &to_exit)) {
            match key {
                Some(cell) => chain.push((*lock, cell)),
                None => keyless.fill(lock.rect, true),
            }
        }
        let is_whole = chain.len() == locks.len();
        if chain.len() > best.len() {
            best = chain;
        }
        if is_whole {
            break;
        }
        sites.retain(|site| !keyless.any_in(site.doorway.rect));
    }
    best
}

fn distance(floor: &Floor, doorway: &Doorway) -> i32 {
    doorway.rect.cells().map(|cell| floor.map.distances[cell]).min().unwrap_or(0)
}

/// What lies behind a lock. Earlier variants are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LockPriority {
    /// Two such locks have a whole room between them for the next key.
    RoomBeforeExit,
    Loot,
    CorridorBeforeExit,
    Nothing,
}

struct Site {
    doorway: Doorway,
    /// The lowest tier is the best. In order of importance: the lock guards something, is in a
    /// door, has an early [`LockPriority`], and is not too wide.
    tier: (bool, bool, LockPriority, bool),
}

/// Every doorway that a lock could close, by tier and then by distance.
fn sites(floor: &Floor, to_exit: &BitGrid) -> Vec<Site> {
    let (cuts, to_loot) = (Cuts::of(floor.map), floor.routes(SpawnKind::is_pickup));
    let areas = floor.map.areas();
    let priority = |doorway: &Doorway| {
        let beyond = areas.id_of_walkable(doorway.beyond());
        let opens_on_room = areas[beyond].kind == AreaKind::Room && beyond != floor.start_area();
        match (to_exit.any_in(doorway.rect), opens_on_room) {
            (true, true) => LockPriority::RoomBeforeExit,
            (true, false) => LockPriority::CorridorBeforeExit,
            _ if to_loot.any_in(doorway.rect) => LockPriority::Loot,
            _ => LockPriority::Nothing,
        }
    };
    let doors = doorways::doors(floor, KIND).into_iter().map(|door| (door, false));
    let narrows = doorways::narrows(floor, KIND).into_iter().map(|narrow| (narrow, true));
    let usable = doors
        .chain(narrows)
        .filter(|(doorway, _)| cuts.parts_the_map(doorway) && doorway.is_vacant(floor, KIND));
    let site = |(doorway, is_narrow): (Doorway, bool)| {
        let (priority, is_wide) = (priority(&doorway), doorway.width() > MAX_PREFERRED_WIDTH);
        Site { doorway, tier: (priority == LockPriority::Nothing, is_narrow, priority, is_wide) }
    };
    let mut sites: Vec<_> = usable.map(site).collect();
    sites.shrink_to_fit();
    sites.sort_by_cached_key(|site| (site.tier, distance(floor, &site.doorway)));
    sites
}

/// Up to `count` doorways that do not touch. The best tiers come first, and the choices within a
/// tier are spread over its distances.
fn choose(floor: &Floor, sites: &[Site], count: usize, rng: &mut Stream) -> Vec<Doorway> {
    let (mut locks, mut locked) = (Vec::new(), BitGrid::new(floor.map.size()));
    for tier in sites.chunk_by(|a, b| a.tier == b.tier) {
        let shares = (count - locks.len()).min(tier.len());
        let bound = |share: usize| (share as u64 * tier.len() as u64 / shares as u64) as usize;
        let spread =
            (0..shares).filter_map(|share| rng.pick(&tier[bound(share)..bound(share + 1)]));
        for Site { doorway, .. } in spread.chain(tier) {
            if locks.len() < count && doorway.keeps_clear_of(&locked, 1) {
                locked.fill(doorway.rect, true);
                locks.push(*doorway);
            }
        }
    }
    locks
}
