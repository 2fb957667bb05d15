//! Props, which may be solid and so must never cut a route.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::floor::Floor;
use super::pool::EntryPool;
use super::scatter::{PlacementRule, Scatter};
use super::settings::{Population, warn};
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::SpawnKind;
use crate::{CellKind, Direction, Rect};

const REMEDY: &str = "lower footprint, or give the map more open floor";

pub fn place(floor: &mut Floor, population: &Population, job: &mut Job) {
    let mut pool = EntryPool::without_defaults(population, &[SpawnKind::Prop]);
    if pool.members().is_empty() {
        return;
    }
    let mut rng = job.stream(Stage::Props);
    let mut open = BitGrid::of(floor.map.cells(), CellKind::is_walkable);
    let mut passable = open.clone();
    for prop in floor.map.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Prop) {
        open.fill(prop.rect, false);
        passable.fill(prop.rect, !prop.is_obstacle);
    }
    let doorways = BitGrid::of(floor.map.cells(), |kind| kind == CellKind::Door).or(&floor.barred);
    let mut scatters = BTreeMap::new();
    for (member, count) in rounds(&pool, &mut rng) {
        let Entry { footprint, is_obstacle, .. } = *pool.entry(member);
        let rule = PlacementRule::open_floor(SpawnKind::Prop, footprint);
        let scatter =
            scatters.entry(footprint).or_insert_with(|| Scatter::new(rule, floor, &mut rng));
        for _ in 0..count {
            // The route around a prop must not lead through a doorway, because a doorway may be
            // locked. An obstacle must not shut in a prop that a player can walk on, either.
            let suits = |body: Rect| {
                !doorways.any_in(body.grown(1))
                    && has_way_round(&open, body)
                    && (!is_obstacle || has_way_round(&passable, body))
            };
            let Some(body) = scatter.next(floor, &mut rng, suits) else { break };
            open.fill(body, false);
            passable.fill(body, !is_obstacle);
            floor.add(pool.take(member), body);
        }
    }
    pool.report_minimums(REMEDY, job);
    report_countless(&pool, job);
}

/// Pairs of a pool member and a count to place. All minimums come before the optional props.
fn rounds(pool: &EntryPool, rng: &mut Stream) -> Vec<(usize, i32)> {
    let minimums = pool.members().map(|member| (member, pool.entry(member).min_count));
    let extras = pool.members().map(|member| {
        let entry = pool.entry(member);
        (member, rng.between(0, (entry.max_count - entry.min_count).max(0)))
    });
    minimums.chain(extras).collect()
}

/// Warns of each prop entry with the default counts, which would otherwise place nothing silently.
fn report_countless(pool: &EntryPool, job: &mut Job) {
    for member in pool.members() {
        if let Entry { min_count: 0, max_count: -1, .. } = pool.entry(member) {
            warn(
                job,
                &format!(
                    "entry \"{}\" is a prop with min_count 0 and max_count -1, so none was placed. \
                     Props have no budget: set min_count, and max_count for a range.",
                    pool.id(member)
                ),
            );
        }
    }
}

/// Whether the open cells beside `body` reach each other through the ring of cells around `body`.
/// If so, a prop there blocks no route.
pub fn has_way_round(open: &BitGrid, body: Rect) -> bool {
    let mut cell = body.grown(1).top_left();
    let mut stretches = 0;
    for way in Direction::ALL {
        // Each stretch of open cells is counted at its last cell beside the body. A corner cell
        // only links two stretches.
        for step in 1..=body.width {
            cell = cell.step(way);
            let next = cell.step(way);
            let goes_on =
                open.get(next) && (step < body.width || open.get(next.step(way.turned(1))));
            stretches += u32::from(open.get(cell) && !goes_on);
        }
        cell = cell.step(way);
    }
    stretches <= 1
}
