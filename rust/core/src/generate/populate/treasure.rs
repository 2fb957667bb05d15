//! Treasure, which goes where the scores are high.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::floor::Floor;
use super::pool::EntryPool;
use super::settings::{Pick, Population};
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::{AreaId, AreaKind, SpawnKind};
use crate::{Cell, Map, Rect};

const KIND: SpawnKind = SpawnKind::Treasure;

/// Between drawn spots of equal rating, a spot within this many cells of an enemy wins.
const GUARD_REACH: i32 = 2;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut rng = job.stream(Stage::Treasure);
    let mut pool = EntryPool::new(population, &[KIND]);
    let mut members = pool.draw(population.treasure_count, &mut rng);
    let mut cells = choose_cells(floor, members.len(), population.treasure_pick, &mut rng);
    members.truncate(cells.len());
    members.sort_by_key(|&member| Reverse(pool.entry(member).value));
    cells.sort_by_key(|&cell| Reverse(floor.map.scores.at(cell)));
    for (member, cell) in members.into_iter().zip(cells) {
        floor.add(pool.take(member), Rect::of(cell));
    }
    let remedy = "give the map more space or treasure spots";
    pool.report("treasure_count", population.treasure_count, remedy, job);
}

/// An area's rank for the next treasure. Fields compare in order, and the greatest rank wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct AreaRank {
    is_preferred: bool,
    is_outside_start_area: bool,
    is_out_of_the_way: bool,
    /// The score of the area's best spot, times `random_factor`, divided by one more than the
    /// treasures in the area.
    rating: i64,
    random_factor: i64,
    area: AreaId,
}

/// Reserves up to `count` cells. An area is first ranked by its highest score. The area's spots are
/// listed only when the area reaches the top of the heap.
fn choose_cells(floor: &mut Floor, count: usize, pick: Pick, rng: &mut Stream) -> Vec<Cell> {
    if count == 0 {
        return Vec::new();
    }
    let areas = (0..).map(AreaId).zip(floor.map.scores.highest_in_areas());
    let mut ranks: BinaryHeap<_> = areas
        .filter_map(|(id, highest)| first_rank(floor, id, highest, pick.random_factor(rng)))
        .collect();
    let mut enemies = BitGrid::new(floor.map.size());
    let spawns = floor.map.spawns().iter().filter(|spawn| spawn.kind.is_enemy());
    spawns.for_each(|spawn| enemies.fill(spawn.rect, true));

    let (mut spots_by_area, mut cells) = (BTreeMap::new(), Vec::new());
    while cells.len() < count
        && let Some(mut rank) = ranks.pop()
    {
        let area_spots = spots_by_area
            .entry(rank.area)
            .or_insert_with(|| TreasureSpots::new(floor, rank.area, &enemies, pick, rng));
        let Some(cell) = area_spots.best(floor) else { continue };
        let score = i64::from(floor.map.scores.at(cell));
        if score * rank.random_factor / (1 + area_spots.held) >= rank.rating {
            floor.taken.fill(Rect::of(cell), true);
            cells.push(cell);
            area_spots.held += 1;
            rank.random_factor = pick.random_factor(rng);
        }
        ranks.push(AreaRank { rating: score * rank.random_factor / (1 + area_spots.held), ..rank });
    }
    cells
}

/// `highest` is the highest score in `area`.
fn first_rank(floor: &Floor, area: AreaId, highest: i32, random_factor: i64) -> Option<AreaRank> {
    let (areas, scores) = (floor.map.areas(), &floor.map.scores);
    let is_derived = floor.spots.are_derived(KIND, area);
    let highest = if is_derived {
        Some(highest)
    } else {
        floor.spots.within(KIND, area).map(|cell| scores.at(cell)).max()
    };
    Some(AreaRank {
        is_preferred: floor.spots.are_preferred(KIND, area),
        is_outside_start_area: area != floor.start_area(),
        is_out_of_the_way: !is_derived || areas[area].kind != AreaKind::Corridor,
        rating: i64::from(highest?) * random_factor,
        random_factor,
        area,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    /// A derived spot beside another spawn is used only when no other spot is left.
    stands_apart: bool,
    rating: i64,
    is_guarded: bool,
    cell: Cell,
}

/// The spots of one area, and how many of them hold treasure.
struct TreasureSpots {
    spots: BinaryHeap<Spot>,
    held: i64,
}

impl TreasureSpots {
    fn new(floor: &Floor, area: AreaId, enemies: &BitGrid, pick: Pick, rng: &mut Stream) -> Self {
        let mut spot = |cell: Cell, score: i32, is_drawn: bool| Spot {
            stands_apart: !is_drawn,
            rating: i64::from(score) * pick.random_factor(rng),
            is_guarded: is_drawn && enemies.any_in(Rect::of(cell).grown(GUARD_REACH)),
            cell,
        };
        let Map { areas, scores, .. } = &*floor.map;
        let spots = if floor.spots.are_derived(KIND, area) {
            scores.map_cells(areas.runs(area), |cell, score| spot(cell, score, false)).into()
        } else {
            floor.spots.within(KIND, area).map(|cell| spot(cell, scores.at(cell), true)).collect()
        };
        Self { spots, held: 0 }
    }

    fn best(&mut self, floor: &Floor) -> Option<Cell> {
        loop {
            let spot = *self.spots.peek()?;
            if !floor.is_free(KIND, spot.cell) {
                self.spots.pop();
            } else if spot.stands_apart && floor.taken.any_in(Rect::of(spot.cell).grown(1)) {
                self.spots.peek_mut()?.stands_apart = false;
            } else {
                return Some(spot.cell);
            }
        }
    }
}
