//! The spawns on the landings of stairs, and the ways that several stairs open round a doorway.

use super::depths;
use super::pool::EntryPool;
use super::settings::Population;
use crate::base::grid::BitGrid;
use crate::base::random::Stage;
use crate::generate::job::Job;
use crate::map::{Spawn, SpawnKind};
use crate::{Cell, CellKind, Map, Rect};

/// Every landing gets a spawn. It has the default id once the entries of its kind are used up.
pub fn place(map: &mut Map, population: Option<&Population>, job: &Job) {
    let Some(stack) = &map.plan.stack else { return };
    let mut rng = job.branch(Stage::EndEntries, SpawnKind::StairUp as u32);
    let population = population.map(|it| depths::for_level(it, map));
    let mut pools = SpawnKind::STAIRS
        .map(|kind| population.as_ref().map(|it| EntryPool::without_defaults(it, &[kind])));
    for (kind, cell, facing) in stack.spawns() {
        let pool = pools[usize::from(kind == SpawnKind::StairDown)].as_mut();
        let id = pool.and_then(|pool| pool.next(&mut rng).map(|member| pool.take(member).id));
        map.spawns.push(Spawn {
            kind,
            entry_id: id.unwrap_or_else(|| kind.default_id().into()),
            rect: Rect::of(cell),
            facing,
            area: map.areas.id_of_walkable(cell),
            lock_id: None,
            is_obstacle: false,
        });
    }
}

/// A way between each two landings that lead to the same storey. A player can get round a doorway on
/// such a way by the stairs. `None` if there are no such landings.
pub fn ways_round(map: &Map) -> Option<BitGrid> {
    let stack = map.stack().filter(|stack| stack.stairs.len() >= stack.storey_count)?;
    let mut ways = BitGrid::new(map.size());
    for stairs in stack.stairs.chunk_by(|a, b| a.storey == b.storey).filter(|it| it.len() > 1) {
        for end in 0..2 {
            let (storey, first, _) = stairs[0].ends()[end];
            let corner = stack.corner(storey);
            let unreached = |kind: CellKind| if kind.is_walkable() { i32::MAX } else { -1 };
            let mut steps = map.cells.rows(corner.y, stack.rows).map(unreached);
            steps[first] = 0;
            steps.flood(vec![steps.index_of(first) as u32], i32::MAX, |steps| steps + 1);
            let back = |&cell: &Cell| {
                let is_nearer = |next: &Cell| steps[cell] > 0 && steps[*next] == steps[cell] - 1;
                cell.neighbors().into_iter().find(is_nearer)
            };
            let way = |landing| std::iter::successors(Some(landing), back);
            let cells = stairs.iter().flat_map(|stair| way(stair.ends()[end].1));
            cells.for_each(|cell| ways.set(cell + corner, true));
        }
    }
    Some(ways)
}
