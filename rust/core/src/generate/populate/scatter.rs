//! Spreads spawns of one kind and size over the areas.
//!
//! Cells never become free again, so a rejected cell is never tried twice. All searches together
//! cost one pass over the map.

use std::collections::{BTreeMap, BinaryHeap};

use super::floor::Floor;
use crate::base::grid::Run;
use crate::base::random::Stream;
use crate::map::{AreaId, AreaKind, SpawnKind};
use crate::{Cell, Map, Rect, Size};

/// An area's derived spots, in the order to try them.
pub type Cells = Box<dyn Iterator<Item = Cell>>;

/// Which areas and cells one kind of spawn prefers.
#[derive(Clone, Copy)]
pub struct PlacementRule {
    pub kind: SpawnKind,
    pub footprint: i32,
    /// The area with the highest priority gets the next spawn. The priority may depend on the
    /// area's load, which is the fourth argument, and is below 2^63.
    pub priority: fn(&PlacementRule, &Floor, AreaId, u32, &mut Stream) -> u64,
    pub derive: fn(&Map, AreaId, &mut Stream) -> Cells,
}

/// An area's priority, its id, and its load when that priority was computed. As one number, they are
/// compared without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating(u128);

impl Rating {
    fn new(priority: u64, area: AreaId, load: u32) -> Self {
        Self(u128::from(priority) << 64 | u128::from(area.0) << 32 | u128::from(load))
    }

    fn area_and_load(self) -> (AreaId, u32) {
        (AreaId((self.0 >> 32) as u32), self.0 as u32)
    }
}

pub struct Scatter {
    rule: PlacementRule,
    areas: BinaryHeap<Rating>,
    untried: BTreeMap<AreaId, Cells>,
}

impl Scatter {
    pub fn new(rule: PlacementRule, floor: &Floor, rng: &mut Stream) -> Self {
        let (kind, spots) = (rule.kind, &floor.spots);
        let ids = floor.map.areas().iter().map(|(id, _)| id);
        let ids = ids.filter(|&id| spots.are_derived(kind, id) || spots.are_drawn(kind, id));
        let mut areas = Vec::with_capacity(floor.map.areas.count());
        ids.for_each(|id| areas.push(rule.rate(floor, id, rng)));
        Self { rule, areas: areas.into(), untried: BTreeMap::new() }
    }

    /// A free square on a spot that `suits` accepts, if any is left.
    pub fn next(
        &mut self,
        floor: &Floor,
        rng: &mut Stream,
        suits: impl Fn(Rect) -> bool,
    ) -> Option<Rect> {
        let rule = self.rule;
        loop {
            let (area, load) = self.areas.peek()?.area_and_load();
            if load != floor.load(rule.kind, area) {
                *self.areas.peek_mut()? = rule.rate(floor, area, rng);
                continue;
            }
            let cells = self.untried.entry(area).or_insert_with(|| rule.spots(floor, area, rng));
            let mut bodies = cells.flat_map(|cell| squares_over(cell, rule.footprint));
            let body = bodies.find(|&body| floor.fits(rule.kind, body, area) && suits(body));
            if body.is_some() {
                return body;
            }
            self.areas.pop();
            self.untried.remove(&area);
        }
    }
}

impl PlacementRule {
    /// Anywhere on open floor, about as densely in each room.
    pub fn open_floor(kind: SpawnKind, footprint: i32) -> Self {
        Self { kind, footprint, priority: space_per_spawn, derive: shuffled }
    }

    #[inline]
    fn rate(&self, floor: &Floor, area: AreaId, rng: &mut Stream) -> Rating {
        let preference = u64::from(floor.spots.are_preferred(self.kind, area)) << 63;
        let load = floor.load(self.kind, area);
        Rating::new(preference | (self.priority)(self, floor, area, load, rng), area, load)
    }

    fn spots(&self, floor: &Floor, area: AreaId, rng: &mut Stream) -> Cells {
        let mut drawn: Vec<_> = floor.spots.within(self.kind, area).collect();
        if drawn.is_empty() {
            return (self.derive)(floor.map, area, rng);
        }
        rng.shuffle(&mut drawn);
        Box::new(drawn.into_iter())
    }
}

/// The number of floor cells for each spawn in the area, times a random factor.
fn space_per_spawn(
    rule: &PlacementRule,
    floor: &Floor,
    id: AreaId,
    load: u32,
    rng: &mut Stream,
) -> u64 {
    /// Rooms are preferred, so a corridor's cells count this many times less than a room's.
    const CORRIDOR_DIVISOR: u64 = 4;
    let area = &floor.map.areas()[id];
    let is_room = area.kind == AreaKind::Room || floor.spots.are_drawn(rule.kind, id);
    let space = u64::from(area.cell_count) * if is_room { CORRIDOR_DIVISOR } else { 1 };
    // The random factor varies less for a large footprint, so that large spawns end up in large
    // rooms.
    let random_factor = rng.between(if rule.footprint > 1 { 700 } else { 200 }, 1000) as u64;
    space * random_factor / u64::from(1 + load)
}

/// Every cell of an area once, in a scattered order, without a list of the cells. A stride that
/// shares no factor with the cell count visits every cell.
fn shuffled(map: &Map, area: AreaId, rng: &mut Stream) -> Cells {
    let mut count = 0;
    let number = |&run: &Run| {
        count += run.width() as usize;
        (count, run)
    };
    let runs: Vec<_> = map.areas().runs(area).iter().map(number).collect();
    let mut place = rng.index(count);
    let mut stride = count / 4 + rng.index(count / 2 + 1);
    while greatest_common_divisor(stride, count) != 1 {
        stride += 1;
    }
    Box::new((0..count).map(move |_| {
        place = (place + stride) % count;
        let (end, run) = runs[runs.partition_point(|run| run.0 <= place)];
        Cell::new(i32::from(run.end) - (end - place) as i32, run.y.into())
    }))
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The squares of that side which cover `cell`. The square centred on `cell` comes first.
pub fn squares_over(cell: Cell, side: i32) -> impl Iterator<Item = Rect> {
    (0..side * side).map(move |index| {
        let offset = |place: i32| (place + side / 2) % side;
        Rect::at(cell - Cell::new(offset(index % side), offset(index / side)), Size::square(side))
    })
}
