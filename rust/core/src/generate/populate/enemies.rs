//! Enemies, and the danger that they add to the scores.

use std::collections::BTreeMap;

use super::doorways::{self, Doorway, Ranked};
use super::floor::Floor;
use super::pool::EntryPool;
use super::scatter::{Cells, PlacementRule, Scatter, squares_over};
use super::settings::{ENEMIES, Population};
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::{AreaId, AreaKind, MAX_SCORE, SpawnKind};
use crate::{Cell, CellKind, Map, Rect};

/// Places up to `enemy_budget` enemies, then measures the scores.
pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut placer = EnemyPlacer {
        population,
        pool: EntryPool::new(population, &ENEMIES),
        rng: job.stream(Stage::Enemies),
        scatters: BTreeMap::new(),
        guard_doorways: BTreeMap::new(),
        dangers: vec![0; floor.map.areas.count()],
    };
    floor.dangers.iter().for_each(|&(area, danger)| placer.dangers[area.index()] += danger);
    while placer.pool.placed() < population.enemy_budget
        && let Some(member) = placer.pool.next(&mut placer.rng)
    {
        let found = match placer.pool.entry(member).kind {
            SpawnKind::DoorEnemy => placer.place_door_enemy(floor, member),
            _ => placer.place_group(floor, member),
        };
        if found.is_none() {
            placer.pool.exclude(member);
        }
    }
    let remedy = "lower safe_distance or footprint, or give the map more space or spots";
    placer.pool.report("enemy_budget", population.enemy_budget, remedy, job);

    set_danger_costs(floor.map, placer.dangers, population);
    floor.map.measure_scores();
}

/// `dangers` has the danger in each area, in hundredths.
pub fn set_danger_costs(map: &mut Map, dangers: Vec<i64>, population: &Population) {
    for (area, danger) in map.areas.list.iter_mut().zip(dangers) {
        let cost = (danger * hundredths(population.danger_weight) + 5000) / 10_000;
        area.danger_cost = cost.min(MAX_SCORE.into()) as i32;
    }
}

/// The area that an enemy's danger counts for. A large enemy may reach into the room before a
/// doorway, but it guards the area behind the doorway.
pub fn guarded_area(map: &Map, body: Rect) -> AreaId {
    let rear = body.cells().max_by_key(|&cell| (map.distances.at(cell), cell));
    map.areas.id_of_walkable(rear.unwrap_or(body.top_left()))
}

/// Whole numbers add up alike on every platform, and survive a 32-bit float.
pub fn hundredths(value: f64) -> i64 {
    (value * 100.0).round() as i64
}

struct EnemyPlacer<'a> {
    population: &'a Population,
    pool: EntryPool,
    rng: Stream,
    /// The spots left for each kind and footprint.
    scatters: BTreeMap<(SpawnKind, i32), Scatter>,
    /// The doorways left for each footprint.
    guard_doorways: BTreeMap<i32, Ranked<i32>>,
    /// The danger in each area, in hundredths.
    dangers: Vec<i64>,
}

impl EnemyPlacer<'_> {
    /// Puts one enemy on a spot. An easy enemy also gets the rest of its group.
    fn place_group(&mut self, floor: &mut Floor, member: usize) -> Option<()> {
        let entry = self.pool.entry(member);
        let (kind, footprint, sizes) = (entry.kind, entry.footprint, entry.group_size);
        let (rng, safe_distance) = (&mut self.rng, self.population.safe_distance);
        let scatter = self.scatters.entry((kind, footprint));
        let scatter = scatter.or_insert_with(|| Scatter::new(rule(kind, footprint), floor, rng));
        let first_body = scatter.next(floor, rng, |body| floor.is_beyond(body, safe_distance))?;
        let size = if kind == SpawnKind::EasyEnemy { rng.between(sizes.min, sizes.max) } else { 1 };
        let size = size.min(self.pool.remaining(member, self.population.enemy_budget));
        self.add(floor, member, first_body);
        self.add_rest_of_group(floor, member, first_body, size - 1);
        Some(())
    }

    /// Adds up to `count` enemies around `first_body`, each beside or diagonal to an earlier enemy
    /// of the group.
    fn add_rest_of_group(
        &mut self,
        floor: &mut Floor,
        member: usize,
        first_body: Rect,
        count: i32,
    ) {
        let area = floor.map.areas.id_of_walkable(first_body.top_left());
        let mut group = vec![first_body];
        let mut done = 0;
        while group.len() <= count as usize
            && let Some(&from) = group.get(done)
        {
            let turn = self.rng.index(Cell::AROUND.len());
            for offset in Cell::AROUND.into_iter().cycle().skip(turn).take(Cell::AROUND.len()) {
                let body = from.moved(offset * from.width);
                if group.len() <= count as usize
                    && floor.fits(SpawnKind::EasyEnemy, body, area)
                    && floor.is_beyond(body, self.population.safe_distance)
                {
                    self.add(floor, member, body);
                    group.push(body);
                }
            }
            done += 1;
        }
    }

    fn add(&mut self, floor: &mut Floor, member: usize, body: Rect) {
        let area = floor.add(self.pool.take(member), body).area;
        self.dangers[area.index()] += hundredths(self.pool.entry(member).danger);
    }

    /// Puts a door enemy in a doorway, facing the start's side.
    fn place_door_enemy(&mut self, floor: &mut Floor, member: usize) -> Option<()> {
        let (side, safe_distance) =
            (self.pool.entry(member).footprint, self.population.safe_distance);
        let guard_doorways = self
            .guard_doorways
            .entry(side)
            .or_insert_with(|| guard_doorways(floor, side, &mut self.rng));
        let (doorway, body) = guard_doorways.find_map(|doorway| {
            Some((doorway, body_in_doorway(floor, doorway, side, safe_distance)?))
        })?;
        floor.bar(doorway.rect);
        floor.add_facing(self.pool.take(member), body, doorway.facing(floor.map).opposite());
        let area = guarded_area(floor.map, body);
        self.dangers[area.index()] += hundredths(self.pool.entry(member).danger);
        Some(())
    }
}

fn rule(kind: SpawnKind, footprint: i32) -> PlacementRule {
    let open_floor = PlacementRule::open_floor(kind, footprint);
    if kind == SpawnKind::SpecialEnemy {
        PlacementRule { derive: area_middle, ..open_floor }
    } else {
        open_floor
    }
}

/// The middle of a room or dead end.
fn area_middle(map: &Map, id: AreaId, _: &mut Stream) -> Cells {
    let area = &map.areas()[id];
    let center = area.center;
    let middle = std::iter::once(center).chain(center.neighbors());
    if area.kind == AreaKind::Corridor { Box::new(std::iter::empty()) } else { Box::new(middle) }
}

/// The doorways for an enemy `side` cells wide. The doorways nearest to that width come first.
fn guard_doorways(floor: &Floor, side: i32, rng: &mut Stream) -> Ranked<i32> {
    let mut guard_doorways = doorways::doors(floor, SpawnKind::DoorEnemy);
    if floor.map.doors().iter().all(|door| door.is_secret) {
        guard_doorways.extend(doorways::narrows(floor, SpawnKind::DoorEnemy));
    }
    doorways::ranked(guard_doorways, rng, |doorway| -(doorway.width() - side).abs())
}

/// The free cells for an enemy `side` cells wide in the middle of `doorway`.
fn body_in_doorway(floor: &Floor, doorway: Doorway, side: i32, safe_distance: i32) -> Option<Rect> {
    if !doorway.is_vacant(floor, SpawnKind::DoorEnemy) {
        return None;
    }
    let is_free = |cell| {
        floor.is_vacant(SpawnKind::DoorEnemy, cell)
            && (doorway.rect.contains(cell) || floor.map.cell(cell) != CellKind::Door)
    };
    squares_over(doorway.rect.center(), side)
        .find(|&body| body.cells().all(is_free) && floor.is_beyond(body, safe_distance))
}
