//! Breakable gates. Doorways that lead to pickups get their gates first.

use std::cmp::Reverse;

use super::doorways::{self, Doorway};
use super::floor::Floor;
use super::pool::EntryPool;
use super::settings::Population;
use crate::base::grid::BitGrid;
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
    let mut members = pool.draw(population.gate_count, &mut rng).into_iter();
    let to_loot = floor.routes(SpawnKind::is_pickup);
    let to_exit = floor.routes(|kind| kind == SpawnKind::Exit);
    for find in [doors_and_mouths, doorways::narrows] {
        if members.len() == 0 {
            break;
        }
        let rank = |doorway: &Doorway| {
            let leads_to_loot = to_loot.any_in(doorway.rect);
            let far_side = || floor.map.areas.at(doorway.beyond(floor.map));
            let hides_loot =
                leads_to_loot && far_side().is_some_and(|id| is_alcove_with_pickup(floor, id));
            (hides_loot, leads_to_loot, !to_exit.any_in(doorway.rect), Reverse(doorway.width()))
        };
        let ranked = doorways::ranked(find(floor, KIND), &mut rng, rank);
        for (doorway, member) in choose(floor, ranked, members.len()).into_iter().zip(&mut members)
        {
            floor.bar(doorway.rect);
            floor.add_facing(pool.take(member), doorway.rect, doorway.facing(floor.map));
        }
    }
    pool.report("gate_count", population.gate_count, "give the map more doors or gate spots", job);
}

/// Up to `count` vacant doorways that keep clear of each other. The first doorway of each area comes
/// before all others, because a second gate in one corridor hides nothing more.
fn choose(floor: &Floor, doorways: impl Iterator<Item = Doorway>, count: usize) -> Vec<Doorway> {
    let (mut gates, mut barred) = (Vec::new(), BitGrid::new(floor.map.size()));
    let mut is_complete_with = |doorway: Doorway| {
        if doorway.keeps_clear_of(&barred, 0) {
            barred.fill(doorway.rect, true);
            gates.push(doorway);
        }
        gates.len() == count
    };
    let (mut is_served, mut others) = (vec![false; floor.map.areas().count()], Vec::new());
    for doorway in doorways.filter(|doorway| doorway.is_vacant(floor, KIND)) {
        let area = floor.map.areas.id_of_walkable(doorway.rect.top_left());
        if std::mem::replace(&mut is_served[area.index()], true) {
            others.push(doorway);
        } else if is_complete_with(doorway) {
            return gates;
        }
    }
    others.into_iter().any(is_complete_with);
    gates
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
