//! Treasure, which goes where the scores are high.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::floor::Floor;
use super::roster::Roster;
use super::{Pick, Population};
use crate::grid::BitGrid;
use crate::job::Job;
use crate::map::{AreaId, AreaKind, SpawnKind};
use crate::random::{Stage, Stream};
use crate::{Cell, Rect};

const KIND: SpawnKind = SpawnKind::Treasure;

/// An enemy within this many cells of a drawn spot settles a tie in its favour.
const GUARD_REACH: i32 = 2;

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut rng = job.stream(Stage::Treasure);
    let mut roster = Roster::new(population, &[KIND]);
    let mut members = roster.draw(population.treasure_count, &mut rng);
    let mut cells = choose_cells(floor, members.len(), population.treasure_pick, &mut rng);
    members.truncate(cells.len());
    members.sort_by_key(|&member| Reverse(roster.entry(member).value));
    cells.sort_by_key(|&cell| Reverse(floor.map.scores()[cell]));
    for (member, cell) in members.into_iter().zip(cells) {
        floor.add(roster.take(member), Rect::of(cell));
    }
    let remedy = "give the map more space or treasure spots";
    roster.report("treasure_count", population.treasure_count, remedy, job);
}

/// An area's claim to the next treasure. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bid {
    is_away_from_home: bool,
    is_out_of_the_way: bool,
    /// The score of its best spot, times `luck`, divided among the treasure that it would hold.
    merit: i64,
    luck: i64,
    area: AreaId,
}

/// Takes up to `count` cells. An area first bids its highest score, and its spots are looked at
/// only when that bid comes to the top.
fn choose_cells(floor: &mut Floor, count: usize, pick: Pick, rng: &mut Stream) -> Vec<Cell> {
    let ids = floor.map.areas().iter().map(|(id, _)| id).filter(|_| count > 0);
    let mut bids: BinaryHeap<_> =
        ids.filter_map(|id| opening_bid(floor, id, pick.luck(rng))).collect();
    let mut enemies = BitGrid::new(floor.map.size());
    let spawns = floor.map.spawns().iter().filter(|spawn| spawn.kind.is_enemy());
    spawns.for_each(|spawn| enemies.fill(spawn.rect, true));

    let (mut hoards, mut cells) = (BTreeMap::new(), Vec::new());
    while cells.len() < count
        && let Some(mut bid) = bids.pop()
    {
        let hoard = hoards
            .entry(bid.area)
            .or_insert_with(|| Hoard::new(floor, bid.area, &enemies, pick, rng));
        let Some(cell) = hoard.best(floor) else { continue };
        let score = i64::from(floor.map.scores()[cell]);
        if score * bid.luck / (1 + hoard.held) >= bid.merit {
            floor.taken.fill(Rect::of(cell), true);
            cells.push(cell);
            hoard.held += 1;
            bid.luck = pick.luck(rng);
        }
        bids.push(Bid { merit: score * bid.luck / (1 + hoard.held), ..bid });
    }
    cells
}

fn opening_bid(floor: &Floor, area: AreaId, luck: i64) -> Option<Bid> {
    let (areas, scores) = (floor.map.areas(), floor.map.scores());
    let is_derived = floor.spots.are_derived(KIND, area);
    let highest = if is_derived {
        let runs = areas.runs(area).iter();
        runs.flat_map(|run| &scores.row(run.y.into())[run.start.into()..run.end.into()])
            .copied()
            .max()
    } else {
        floor.spots.within(KIND, area).map(|cell| scores[cell]).max()
    };
    Some(Bid {
        is_away_from_home: area != floor.home(),
        is_out_of_the_way: !is_derived || areas[area].kind != AreaKind::Corridor,
        merit: i64::from(highest?) * luck,
        luck,
        area,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    /// A derived spot beside another thing waits until no other is left.
    stands_apart: bool,
    merit: i64,
    is_guarded: bool,
    cell: Cell,
}

/// The spots of one area, and how many of them hold treasure.
struct Hoard {
    spots: BinaryHeap<Spot>,
    held: i64,
}

impl Hoard {
    fn new(floor: &Floor, area: AreaId, enemies: &BitGrid, pick: Pick, rng: &mut Stream) -> Self {
        let mut spot = |cell: Cell, is_drawn: bool| Spot {
            stands_apart: !is_drawn,
            merit: i64::from(floor.map.scores()[cell]) * pick.luck(rng),
            is_guarded: is_drawn && enemies.any_in(Rect::of(cell).grown(GUARD_REACH)),
            cell,
        };
        let spots = if floor.spots.are_derived(KIND, area) {
            floor.map.areas().cells(area).map(|cell| spot(cell, false)).collect()
        } else {
            floor.spots.within(KIND, area).map(|cell| spot(cell, true)).collect()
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
