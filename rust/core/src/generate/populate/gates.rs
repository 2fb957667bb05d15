//! Breakable gates. Doorways that lead to pickups get their gates first.

use std::cmp::Reverse;

use super::doorways::{self, Doorway};
use super::floor::Floor;
use super::pool::EntryPool;
use super::settings::Population;
use crate::base::random::Stage;
use crate::generate::job::Job;
use crate::map::{AreaId, AreaKind, SpawnKind};

const KIND: SpawnKind = SpawnKind::Gate;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    if population.gate_count == 0 {
        return;
    }
    let mut rng = job.stream(Stage::Gates);
    let mut pool = EntryPool::new(population, &[KIND]);
    let mut members = pool.draw(population.gate_count, &mut rng).into_iter().peekable();
    let to_loot = floor.routes(SpawnKind::is_pickup);
    let to_exit = floor.routes(|kind| kind == SpawnKind::Exit);
    for find in [doors_and_mouths, doorways::narrows] {
        if members.peek().is_none() {
            break;
        }
        let rank = |doorway: &Doorway| {
            let leads_to_loot = to_loot.any_in(doorway.rect);
            let far_side = floor.map.areas.at(doorway.beyond());
            let hides_loot =
                leads_to_loot && far_side.is_some_and(|id| is_alcove_with_pickup(floor, id));
            (hides_loot, leads_to_loot, !to_exit.any_in(doorway.rect), Reverse(doorway.width()))
        };
        let ranked = doorways::ranked(find(floor, KIND), &mut rng, rank);
        for doorway in one_to_an_area_first(floor, ranked) {
            if doorway.is_vacant(floor, KIND) {
                let Some(member) = members.next() else { break };
                floor.bar(doorway.rect);
                floor.add_facing(pool.take(member), doorway.rect, doorway.facing);
            }
        }
    }
    pool.report("gate_count", population.gate_count, "give the map more doors or gate spots", job);
}

/// Puts the first doorway of each area before all others, because a second gate in one corridor
/// hides nothing more.
fn one_to_an_area_first(floor: &Floor, doorways: impl Iterator<Item = Doorway>) -> Vec<Doorway> {
    let mut is_served = vec![false; floor.map.areas().count()];
    let vacant = doorways.filter(|doorway| doorway.is_vacant(floor, KIND));
    let (mut first, others): (Vec<_>, Vec<_>) = vacant.partition(|doorway| {
        let area = floor.map.areas.id_of_walkable(doorway.rect.top_left());
        !std::mem::replace(&mut is_served[area.index()], true)
    });
    first.extend(others);
    first
}

fn doors_and_mouths(floor: &Floor, kind: SpawnKind) -> Vec<Doorway> {
    let alcoves = floor.map.areas().of_kind(AreaKind::DeadEnd);
    let alcoves = alcoves.filter(|&id| is_alcove_with_pickup(floor, id));
    let mut doorways = doorways::doors(floor, kind);
    doorways.extend(alcoves.filter_map(|id| doorways::mouth(floor, kind, id)));
    doorways
}

fn is_alcove_with_pickup(floor: &Floor, id: AreaId) -> bool {
    floor.map.areas()[id].kind == AreaKind::DeadEnd && floor.load(SpawnKind::Item, id) > 0
}
