//! Thin walls that run through the middle of wall cells, and the piece for each way that they meet.

use rustc_hash::FxHashMap;

use super::item_brush::{Fit, ItemBrush, Slot, slot_for};
use super::sides::{DOWN, LEFT, RIGHT, Sides, UP};
use crate::{Cell, Direction, Map};

/// How many cells on each side of a secret door may join the walls of its passage.
const BESIDE_SECRET_DOOR: i32 = 2;

/// Thin walls that run through the middle of wall cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WallKit {
    pub straight: Option<ItemBrush>,
    pub corner: Option<ItemBrush>,
    pub t: Option<ItemBrush>,
    pub cross: Option<ItemBrush>,
    pub end: Option<ItemBrush>,
    pub pillar: Option<ItemBrush>,
}

impl WallKit {
    pub fn is_used(&self) -> bool {
        *self != Self::default()
    }

    /// The piece that joins the sides `links`, and the name of its slot if that leaves a gap.
    /// `plain` is the theme's wall brush.
    pub(super) fn piece<'a>(
        &'a self,
        links: Sides,
        plain: Option<&'a ItemBrush>,
    ) -> (Option<Fit<'a>>, Option<&'static str>) {
        let Some(((_, name, own), turns)) = slot_for(&self.slots(), links) else {
            return (None, None);
        };
        let brush = own.as_ref().or(self.straight.as_ref()).or(plain);
        // A straight wall serves as an end or a pillar, but cannot close a corner.
        let is_in_line = links & (LEFT | RIGHT) == 0 || links & (UP | DOWN) == 0;
        let has_gap = own.is_none() && (!is_in_line || brush.is_none());
        (brush.map(|brush| (brush, turns)), has_gap.then_some(name))
    }

    /// Those of `links` that need an arm, because the kit has no T or no cross.
    pub(super) fn missing_links(&self, links: Sides) -> Sides {
        match (links.count_ones(), &self.t, &self.cross) {
            (4, Some(_), None) => UP,
            (4, None, None) => UP | DOWN,
            (3, None, _) if links & (LEFT | RIGHT) == LEFT | RIGHT => links & (UP | DOWN),
            (3, None, _) => links & (LEFT | RIGHT),
            _ => 0,
        }
    }

    fn slots(&self) -> [Slot<'_>; 6] {
        [
            (LEFT | RIGHT, "wall_straight_brush", &self.straight),
            (LEFT | DOWN, "wall_corner_brush", &self.corner),
            (LEFT | RIGHT | DOWN, "wall_t_brush", &self.t),
            (LEFT | RIGHT | DOWN | UP, "wall_cross_brush", &self.cross),
            (LEFT, "wall_end_brush", &self.end),
            (0, "wall_pillar_brush", &self.pillar),
        ]
    }
}

/// For the cells beside each closed secret door, the side toward its passage. A T there would give
/// the door away, so that side gets an arm.
pub(super) fn secret_links(map: &Map) -> FxHashMap<Cell, Sides> {
    let mut links = FxHashMap::default();
    for door in map.secret_doors() {
        let ways = [1, 3].map(|turns| door.facing.turned(turns));
        let is_in_wall =
            |cell: Cell| ways.iter().all(|&way: &Direction| map.is_rock(cell.step(way)));
        for way in ways {
            let end = door.rect.edge(way).top_left();
            let beside = (1..=BESIDE_SECRET_DOOR).map(|steps| end + way.offset() * steps);
            for cell in beside.filter(|&cell| map.is_rock(end) && is_in_wall(cell)) {
                *links.entry(cell).or_default() |= 1 << door.facing as u8;
            }
        }
    }
    links
}
