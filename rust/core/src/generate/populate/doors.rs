//! Fills the doors that hold nothing else with the entries of kind door.

use super::floor::Floor;
use super::pool::EntryPool;
use super::settings::Population;
use crate::base::random::Stage;
use crate::generate::job::Job;
use crate::map::SpawnKind;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut pool = EntryPool::without_defaults(population, &[SpawnKind::Door]);
    if pool.members().is_empty() {
        return;
    }
    let mut rng = job.stream(Stage::Doors);
    let mut doors = floor.map.doors().to_vec();
    doors.retain(|door| !door.is_secret && !floor.taken.any_in(door.rect));
    rng.shuffle(&mut doors);
    for door in doors {
        let Some(member) = pool.next(&mut rng) else { break };
        floor.bar(door.rect);
        floor.add_facing(pool.take(member), door.rect, door.facing);
    }
    pool.report_minimums("give the map more doors", job);
}
