//! Ranks the places for a stamp by how little they disturb.

use super::ground::Ground;
use super::stencil::{Pose, Stencil};
use crate::base::grid::Grid;
use crate::base::random::Stream;
use crate::map::AreaKind;
use crate::{Cell, Rect, Size};

/// How far a stamp may lie beyond the room that it replaces, or from the place that it goes near.
const ROOM_SLACK: i32 = 2;
const NEAR_SLACK: i32 = 6;
/// The most positions along one axis.
const MOST_POSITIONS: i32 = 24;
/// The most ways into the old room that connectors are measured against.
const MOST_WAYS: usize = 8;

/// The cost of each cell that a stamp or its margin covers.
const CORRIDOR_COST: i64 = 2;
const CAVE_COST: i64 = 3;
const SURFACE_COST: i64 = 4;
const ROOM_COST: i64 = 12;
const FORBIDDEN: i64 = 1 << 32;

pub enum Target<'a> {
    /// The rectangle and the cells of the room to replace.
    Room(Rect, &'a [Cell]),
    Near(Rect),
}

impl Target<'_> {
    pub fn rect(&self) -> Rect {
        let (Self::Room(rect, _) | Self::Near(rect)) = *self;
        rect
    }

    /// The top left cells that a floor of that size may have.
    fn corners(&self, size: Size) -> Rect {
        let rect = self.rect();
        let flush = Cell::new(rect.right() - size.width, rect.bottom() - size.height);
        match self {
            Self::Room(..) => Rect::spanning(rect.top_left(), flush).grown(ROOM_SLACK),
            Self::Near(_) => {
                let before = rect.top_left() - Cell::new(size.width, size.height);
                Rect::spanning(before, Cell::new(rect.right(), rect.bottom())).grown(NEAR_SLACK)
            }
        }
    }
}

/// Up to `count` poses, best first.
pub fn best(
    ground: &Ground,
    stencil: &Stencil,
    target: &Target,
    count: usize,
    rng: &mut Stream,
) -> Vec<Pose> {
    let (inner, thickness) = (ground.carving.frame.inner(), ground.thickness());
    let Size { width, height } = stencil.floor_size();
    let reach = target.rect().grown(width.max(height) + NEAR_SLACK + thickness);
    let window = reach.intersection(ground.carving.cells.bounds());
    let old_cells = if let Target::Room(_, cells) = *target { cells } else { &[] };
    let old_zone = old_cells.first().map(|&cell| ground.carving.zone_at(cell));
    let is_other_floor =
        |cell| ground.carving.is_open(cell) && Some(ground.carving.zone_at(cell)) != old_zone;
    let losses = Sums::new(window, |cell| {
        let surface = SURFACE_COST * i64::from(ground.carving.surfaces.letter_at(cell) != 0);
        surface + if is_other_floor(cell) { loss_at(ground, cell) } else { 0 }
    });
    let pieces = Sums::new(window, |cell| ground.pieces_at(cell).into());
    let mut ways: Vec<_> =
        old_cells.iter().flat_map(|it| it.neighbors()).filter(|&it| is_other_floor(it)).collect();
    ways = ways.iter().copied().step_by(ways.len().div_ceil(MOST_WAYS).max(1)).collect();

    let mut ranked = Vec::new();
    for (index, pose) in stencil.poses.iter().enumerate() {
        let bounds = pose.bounds();
        let space = Rect::new(
            inner.x,
            inner.y,
            inner.width - bounds.width + 1,
            inner.height - bounds.height + 1,
        );
        for corner in spread_over(target.corners(bounds.size()).intersection(space)) {
            let offset = corner - bounds.top_left();
            let parts = || pose.footprint.iter().map(|part| part.moved(offset));
            let loss: i64 =
                parts().map(|part| losses.of(part.grown(thickness)).min(FORBIDDEN)).sum();
            if loss >= FORBIDDEN || parts().any(|part| pieces.of(part) > 0) {
                continue;
            }
            let Some(digging) = digging(pose, offset, &ways, inner) else { continue };
            let drift = bounds.moved(offset).center().steps_to(target.rect().center());
            ranked.push((loss + i64::from(digging + drift), rng.bits(), index, offset));
        }
    }
    ranked.sort_unstable();
    // Neighbouring places tend to fail alike, so the later tries reach further down the list.
    let tried = (0..count).filter_map(|turn| ranked.get(turn + turn * turn * turn / 8));
    tried.map(|&(_, _, index, offset)| stencil.poses[index].moved(offset)).collect()
}

fn loss_at(ground: &Ground, cell: Cell) -> i64 {
    match ground.kind_of_area_at(cell) {
        _ if ground.access_at(cell).is_kept => FORBIDDEN,
        AreaKind::Room if ground.style.is_natural => CAVE_COST,
        AreaKind::Room => ROOM_COST,
        _ => CORRIDOR_COST,
    }
}

/// Roughly the cells to dig from each of `ways` to a connector. `None` if no connector can open.
fn digging(pose: &Pose, offset: Cell, ways: &[Cell], inner: Rect) -> Option<i32> {
    if pose.connectors.is_empty() {
        return Some(0);
    }
    let usable = pose.connectors.iter().map(|it| (it.rect.center() + offset, it.facing));
    let usable = usable.filter(|&(cell, facing)| inner.contains(cell.step(facing)));
    usable.clone().next()?;
    let to_nearest = |&way: &Cell| {
        let steps = usable.clone().map(|(cell, facing)| {
            let (span, ahead) = (way - cell, facing.offset());
            let forward = span.x * ahead.x + span.y * ahead.y;
            // A way that is not straight ahead needs bends, and one behind needs a detour.
            2 * cell.steps_to(way) - forward + 4 * i32::from(forward != cell.steps_to(way))
        });
        steps.min().unwrap_or(0)
    };
    Some(ways.iter().map(to_nearest).sum())
}

/// The cells of `rect`, or evenly spaced ones if it is large.
fn spread_over(rect: Rect) -> impl Iterator<Item = Cell> {
    let along = |from: i32, length: i32| {
        (from..from + length).step_by(1 + (length / MOST_POSITIONS) as usize)
    };
    along(rect.y, rect.height)
        .flat_map(move |y| along(rect.x, rect.width).map(move |x| Cell::new(x, y)))
}

/// The sum of a value over any rectangle of a window, in constant time.
struct Sums {
    window: Rect,
    /// The sum of the cells above and to the left of each corner.
    sums: Grid<i64>,
}

impl Sums {
    fn new(window: Rect, value: impl Fn(Cell) -> i64) -> Self {
        let mut sums = Grid::new(Size::new(window.width + 1, window.height + 1), 0);
        for y in 0..window.height {
            let mut row = 0;
            for x in 0..window.width {
                row += value(window.top_left() + Cell::new(x, y));
                sums[Cell::new(x + 1, y + 1)] = sums[Cell::new(x + 1, y)] + row;
            }
        }
        Self { window, sums }
    }

    fn of(&self, rect: Rect) -> i64 {
        let rect = rect.intersection(self.window).moved(self.window.top_left() * -1);
        let at = |x, y| self.sums[Cell::new(x, y)];
        at(rect.right(), rect.bottom()) - at(rect.x, rect.bottom()) - at(rect.right(), rect.y)
            + at(rect.x, rect.y)
    }
}
