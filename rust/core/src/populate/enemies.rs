//! Enemies, and the danger that they add to the scores.

use std::collections::BTreeMap;

use super::Population;
use super::doorways::{self, Doorway, Ranked};
use super::floor::Floor;
use super::roster::Roster;
use super::scatter::{Cells, Habitat, Scatter, squares_over};
use super::settings::ENEMIES;
use crate::job::Job;
use crate::map::{AreaId, AreaKind, MAX_SCORE, SpawnKind};
use crate::random::{Stage, Stream};
use crate::{Cell, CellKind, Map, Rect};

/// Spends the budget, then measures the scores.
pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut muster = Muster {
        population,
        roster: Roster::new(population, &ENEMIES),
        rng: job.stream(Stage::Enemies),
        scatters: BTreeMap::new(),
        posts: BTreeMap::new(),
        dangers: vec![0; floor.map.areas.count()],
    };
    while muster.roster.placed() < population.enemy_budget
        && let Some(member) = muster.roster.next(&mut muster.rng)
    {
        let found = match muster.roster.entry(member).kind {
            SpawnKind::DoorEnemy => muster.post_guard(floor, member),
            _ => muster.place_group(floor, member),
        };
        if found.is_none() {
            muster.roster.retire(member);
        }
    }
    let remedy = "lower safe_distance or footprint, or give the map more space or spots";
    muster.roster.report("enemy_budget", population.enemy_budget, remedy, job);

    for (area, danger) in floor.map.areas.list.iter_mut().zip(muster.dangers) {
        let cost = (danger * hundredths(population.danger_weight) + 5000) / 10_000;
        area.danger_cost = cost.min(MAX_SCORE.into()) as i32;
    }
    floor.map.measure_scores();
}

/// Whole numbers add up alike on every platform, and survive a 32-bit float.
fn hundredths(value: f64) -> i64 {
    (value * 100.0).round() as i64
}

struct Muster<'a> {
    population: &'a Population,
    roster: Roster,
    rng: Stream,
    /// The spots left for each kind and footprint.
    scatters: BTreeMap<(SpawnKind, i32), Scatter>,
    /// The doorways left for each footprint.
    posts: BTreeMap<i32, Ranked<i32>>,
    /// The danger in each area, in hundredths.
    dangers: Vec<i64>,
}

impl Muster<'_> {
    /// Puts one enemy on a spot, and if it is an easy one, the rest of its group around it.
    fn place_group(&mut self, floor: &mut Floor, member: usize) -> Option<()> {
        let entry = self.roster.entry(member);
        let (kind, footprint, sizes) = (entry.kind, entry.footprint, entry.group_size);
        let (rng, safe_distance) = (&mut self.rng, self.population.safe_distance);
        let scatter = self.scatters.entry((kind, footprint));
        let scatter = scatter.or_insert_with(|| Scatter::new(habitat(kind, footprint), floor, rng));
        let leader = scatter.next(floor, rng, |body| floor.is_beyond(body, safe_distance))?;
        let size = if kind == SpawnKind::EasyEnemy { rng.between(sizes.min, sizes.max) } else { 1 };
        let size = size.min(self.roster.allowance(member, self.population.enemy_budget));
        self.add(floor, member, leader);
        self.gather(floor, member, leader, size - 1);
        Some(())
    }

    /// Adds up to `count` more around `leader`, each beside or diagonal to an earlier one.
    fn gather(&mut self, floor: &mut Floor, member: usize, leader: Rect, count: i32) {
        let area = floor.map.areas.id_of_walkable(leader.top_left());
        let mut group = vec![leader];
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
        let area = floor.add(self.roster.take(member), body).area;
        self.dangers[area.index()] += hundredths(self.roster.entry(member).danger);
    }

    /// Puts a door enemy in a doorway, facing whoever comes from the start.
    fn post_guard(&mut self, floor: &mut Floor, member: usize) -> Option<()> {
        let (side, safe_distance) =
            (self.roster.entry(member).footprint, self.population.safe_distance);
        let posts = self.posts.entry(side).or_insert_with(|| posts(floor, side, &mut self.rng));
        let (post, body) =
            posts.find_map(|post| Some((post, stance(floor, post, side, safe_distance)?)))?;
        floor.bar(post.rect);
        floor.add_facing(self.roster.take(member), body, post.facing.opposite());
        // A large body may reach into the room before the doorway, but it guards what lies behind.
        let rear = body.cells().max_by_key(|&cell| (floor.map.distances[cell], cell))?;
        let area = floor.map.areas.id_of_walkable(rear);
        self.dangers[area.index()] += hundredths(self.roster.entry(member).danger);
        Some(())
    }
}

fn habitat(kind: SpawnKind, footprint: i32) -> Habitat {
    let open_floor = Habitat::open_floor(kind, footprint);
    if kind == SpawnKind::SpecialEnemy {
        Habitat { derive: lair, ..open_floor }
    } else {
        open_floor
    }
}

/// The middle of a room or dead end.
fn lair(map: &Map, id: AreaId, _: &mut Stream) -> Cells {
    let area = &map.areas()[id];
    let center = area.center;
    let middle = std::iter::once(center).chain(center.neighbors());
    if area.kind == AreaKind::Corridor { Box::new(std::iter::empty()) } else { Box::new(middle) }
}

/// The doorways for a body of that side, those that it comes nearest to filling first.
fn posts(floor: &Floor, side: i32, rng: &mut Stream) -> Ranked<i32> {
    let mut posts = doorways::doors(floor, SpawnKind::DoorEnemy);
    if floor.map.doors().is_empty() {
        posts.extend(doorways::narrows(floor, SpawnKind::DoorEnemy));
    }
    doorways::ranked(posts, rng, |post| -(post.width() - side).abs())
}

/// Where a body of that side can stand in the middle of `post`.
fn stance(floor: &Floor, post: Doorway, side: i32, safe_distance: i32) -> Option<Rect> {
    if !post.is_vacant(floor, SpawnKind::DoorEnemy) {
        return None;
    }
    let is_free = |cell| {
        floor.is_vacant(SpawnKind::DoorEnemy, cell)
            && (post.rect.contains(cell) || floor.map.cell(cell) != CellKind::Door)
    };
    squares_over(post.rect.center(), side)
        .find(|&body| body.cells().all(is_free) && floor.is_beyond(body, safe_distance))
}
