//! Locks, in doorways that cannot be walked around, and their keys.

use super::doorways::Doorway;
use super::floor::Floor;
use super::lock_chain::{self, NewLock};
use super::lock_sites::Sites;
use super::pool::EntryPool;
use super::settings::Population;
use super::{exit_locks, keys};
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::{Connector, SpawnKind};
use crate::{Cell, Rect};

const KIND: SpawnKind = SpawnKind::Lock;

/// How often the locks are chosen. Each retry leaves out the doorways that had no cell for a key.
const MAX_ATTEMPTS: usize = 8;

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
            floor.add_facing(lock, doorway.rect, doorway.facing(floor.map)).lock_id = Some(id);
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
        let to_exit = floor.routes(|kind| kind == SpawnKind::Exit);
        let alone = |it: Doorway| vec![Connector { rect: it.rect, facing: it.facing(floor.map) }];
        Sites::new(floor, &to_exit).choose(count, rng).into_iter().map(alone).collect()
    };
    locks.into_iter().map(NewLock::new).collect()
}

/// Up to `count` locks with the cells of their keys, in an order in which they can be opened.
fn plan_chain(floor: &Floor, count: usize, rng: &mut Stream) -> Vec<(Doorway, Cell)> {
    let to_exit = floor.routes(|kind| kind == SpawnKind::Exit);
    let mut sites = Sites::new(floor, &to_exit);
    let mut best = Vec::new();
    for _ in 0..MAX_ATTEMPTS {
        let mut locks = sites.choose(count, rng);
        locks.sort_by_key(|lock| lock.distance(floor));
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
        sites.leave_out(&keyless);
    }
    best
}
