//! Finds a place that an agent is too large to reach.

use std::cell::LazyCell;

use super::floor::NavigationFloor;
use super::outlines::Contacts;
use super::unit::UNIT;
use crate::base::grid::{BitGrid, Regions, UnionFind};
use crate::{Cell, Map, Rect};

/// The start, if the agent does not fit there. Otherwise the nearest area or spawn that the agent
/// cannot reach. What no agent could reach, such as a room behind a secret door, does not count.
pub fn cut_off(map: &Map, floor: &NavigationFloor, contacts: &Contacts) -> Option<Cell> {
    let swept = |rect: &Rect| {
        let (cell, radius) = (|x, y| Cell::new(x / UNIT, y / UNIT), floor.radius);
        let last = cell(rect.right() + radius.x - 1, rect.bottom() + radius.y - 1);
        Rect::spanning(cell(rect.x - radius.x, rect.y - radius.y), last)
    };
    let Some(at_start) = contacts.rects.iter().position(|it| swept(it).contains(map.start()))
    else {
        return Some(map.start());
    };
    let (groups, mut reached) =
        (contacts.groups(&ramp_ends(floor, contacts)), BitGrid::new(map.size()));
    for (rect, _) in contacts.rects.iter().zip(&groups).filter(|it| *it.1 == groups[at_start]) {
        reached.fill(swept(rect), true);
    }
    let joined = LazyCell::new(|| joined_to_start(map, &floor.open));
    let has_any =
        |cells: &BitGrid, id| map.areas().runs(id).iter().any(|run| cells.any_in(run.rect()));
    let areas =
        map.areas().iter().filter(|&(id, _)| !has_any(&reached, id) && has_any(&joined, id));
    let areas = areas.map(|(_, area)| area.center);
    let spawns =
        map.spawns().iter().filter(|it| !reached.any_in(it.rect) && joined.any_in(it.rect));
    areas.chain(spawns.map(|spawn| spawn.cell())).min_by_key(|&cell| map.distance(cell))
}

/// The places among the rectangles of the two aprons of each ramp, which come last.
fn ramp_ends(floor: &NavigationFloor, contacts: &Contacts) -> Vec<[usize; 2]> {
    let count = floor.ramps.iter().flat_map(|ramps| ramps.aprons()).count();
    let first = contacts.rects.len() - 2 * count;
    (0..count).map(|ramp| [first + 2 * ramp, first + 2 * ramp + 1]).collect()
}

fn joined_to_start(map: &Map, open: &BitGrid) -> BitGrid {
    let regions = Regions::of(open);
    let mut sets = UnionFind::new(regions.count());
    for (stack, &stair) in
        map.stack().iter().flat_map(|it| it.stairs.iter().map(move |own| (it, own)))
    {
        let [from, to] = stack.landings(stair).map(|landing| regions.at(landing) as u32);
        sets.join(from, to);
    }
    let (groups, _) = sets.into_labels();
    let own =
        regions.iter().find(|(run, _)| run.rect().contains(map.start())).map(|it| groups[it.1]);
    let mut joined = BitGrid::new(open.size());
    for (run, _) in regions.iter().filter(|&(_, region)| Some(groups[region]) == own) {
        joined.fill(run.rect(), true);
    }
    joined
}
