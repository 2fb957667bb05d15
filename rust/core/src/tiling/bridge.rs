//! Which way a bridge runs, and what lies under it. A map stores neither.

use crate::map::Surface;
use crate::{Cell, Direction, Map};

/// How many cells of a wide bridge are passed in search of its side.
const MAX_WIDTH: usize = 8;
/// How far from a cell the look of a bridge, or of the surface beside a bridge, depends on that cell.
pub const REACH: i32 = MAX_WIDTH as i32 + 1;

pub struct Bridge {
    /// Whether it is crossed from left to right.
    pub is_sideways: bool,
    /// The place in the map's surfaces of the surface beside it.
    pub over: Option<usize>,
}

impl Bridge {
    /// `None` if `cell` has no bridge.
    pub fn at(map: &Map, cell: Cell) -> Option<Self> {
        let is_bridge = |cell: &Cell| map.surface(*cell).is_some_and(|it| it.id == Surface::BRIDGE);
        let beyond = |way| {
            let line = std::iter::successors(Some(cell), |cell| Some(cell.step(way)));
            line.take(MAX_WIDTH + 1).find(|cell| !is_bridge(cell))
        };
        // What a bridge runs along is more likely a lake than a wall, and a wall than a shore.
        let rank = |cell: &Cell| match (map.is_walkable(*cell), map.surface(*cell)) {
            (false, Some(_)) => 3,
            (false, None) => 2,
            (true, surface) => u8::from(surface.is_some()),
        };
        let ends = |way: Direction| [way, way.opposite()].into_iter().filter_map(beyond);
        let total = |way| ends(way).map(|cell| rank(&cell)).sum::<u8>();
        is_bridge(&cell).then(|| {
            let is_sideways = total(Direction::Down) > total(Direction::Right);
            let sides = ends(if is_sideways { Direction::Down } else { Direction::Right });
            let side = sides.filter(|&side| map.surface(side).is_some()).max_by_key(rank);
            Self { is_sideways, over: side.and_then(|side| map.surfaces().index_at(side)) }
        })
    }
}
