//! Fills the doors that hold nothing else with the entries of kind door.

use super::Population;
use super::floor::Floor;
use super::roster::Roster;
use crate::job::Job;
use crate::map::SpawnKind;
use crate::random::Stage;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut roster = Roster::without_defaults(population, &[SpawnKind::Door]);
    if roster.members().is_empty() {
        return;
    }
    let mut rng = job.stream(Stage::Doors);
    let mut doors = floor.map.doors().to_vec();
    doors.retain(|door| !floor.taken.any_in(door.rect));
    rng.shuffle(&mut doors);
    for door in doors {
        let Some(member) = roster.next(&mut rng) else { break };
        floor.bar(door.rect);
        floor.add_facing(roster.take(member), door.rect, door.facing);
    }
    roster.report_minimums("give the map more doors", job);
}
