//! Corridors that cross a split through rock alone: straight between walls that face each other,
//! or in a Z along the cut.
//!
//! ```text
//! ....   |   ....        ....   |
//! ....,,,,,,,....        ....,,,,
//! ....   |   ....               ,,,,....
//!                               |   ....
//! ```
//!
//! This file assumes halves that lie side by side. [`Split::view`] transposes stacked halves.

use super::floor::{Face, Floor};
use super::settings::BspLayout;
use super::tree::Split;
use crate::base::random::Stream;
use crate::{CellKind, Rect};

/// The cost of each flaw of a corridor, in cells of extra length.
const CORNER_COST: i32 = 8;
const ENDS_ON_CORRIDOR_COST: i32 = 3;
/// Up to this much is added to each cost, so that doors do not all line up.
const JITTER: i32 = 3;

/// How many openings of the second half a Z tries, both above and below the row where the Z starts.
const Z_REACH: usize = 8;

/// A place where a corridor can leave a half without touching other floor.
#[derive(Clone, Copy)]
struct Opening {
    /// The corridor's top row, counted from the top of the split.
    row: i32,
    gap: i32,
    cost: i32,
}

/// The legs of the corridor that joins the halves of `split`.
pub fn corridor(layout: &BspLayout, split: &Split, floor: &Floor, rng: &mut Stream) -> Vec<Rect> {
    let crossing = Crossing::survey(layout, split, floor);
    let openings = [0, 1].map(|half| crossing.openings(half, rng));
    // With little padding there may be no clean route, so the last choice may touch other floor.
    let legs = crossing
        .straight(&openings)
        .or_else(|| crossing.z(&openings, true))
        .or_else(|| crossing.z(&openings, false));
    legs.unwrap_or_default()
}

/// The legs of an extra corridor across `split`, far from the other corridors, if such a corridor
/// fits without touching other floor.
pub fn extra_corridor(
    layout: &BspLayout,
    split: &Split,
    floor: &Floor,
    rng: &mut Stream,
) -> Option<Vec<Rect>> {
    let crossing = Crossing::survey(layout, split, floor);
    let spacing =
        layout.min_room_size.width.max(layout.min_room_size.height) + 2 * layout.padding();
    let openings = [0, 1].map(|half| {
        let mut openings = crossing.openings(half, rng);
        openings.retain(|opening| {
            crossing.least_gap(half, opening.row - spacing, opening.row + crossing.width + spacing)
                > 0
        });
        openings
    });
    crossing.straight(&openings).or_else(|| crossing.z(&openings, true))
}

/// The two halves of a split as seen from its cut.
struct Crossing<'a> {
    split: &'a Split,
    faces: [Vec<Face>; 2],
    width: i32,
    /// The rock that a corridor keeps on each side.
    wall: i32,
}

impl<'a> Crossing<'a> {
    fn survey(layout: &BspLayout, split: &'a Split, floor: &Floor) -> Self {
        let (width, wall) = (layout.corridor_width, layout.frame.min_wall_thickness);
        Self { split, faces: floor.faces(split), width, wall }
    }

    /// How near the floor of a half comes to the cut in the rows `from..to`.
    fn least_gap(&self, half: usize, from: i32, to: i32) -> i32 {
        let faces = &self.faces[half];
        let rows = &faces[from.max(0) as usize..faces.len().min(to as usize)];
        rows.iter().fold(i32::MAX, |least, face| least.min(face.gap))
    }

    /// The openings of a half, from the top.
    fn openings(&self, half: usize, rng: &mut Stream) -> Vec<Opening> {
        let faces = &self.faces[half];
        let (mut openings, mut bottom) = (Vec::with_capacity(faces.len()), 0);
        for flat in faces.chunk_by(|a, b| a == b) {
            let (Face { gap, kind }, top) = (flat[0], bottom);
            bottom += flat.len() as i32;
            if flat[0] == Face::NONE {
                continue;
            }
            let flat_cost = gap + ENDS_ON_CORRIDOR_COST * i32::from(kind != CellKind::Room);
            let last = bottom - self.width;
            // Nearer floor above or below the flat part keeps a corridor a wall away.
            let is_nearer = |row: &i32| faces.get(*row as usize).is_some_and(|it| it.gap < gap);
            let from =
                (top - self.wall..top).rfind(is_nearer).map_or(top, |row| row + 1 + self.wall);
            let to = (bottom..bottom + self.wall).find(is_nearer);
            let to = to.map_or(last, |row| row - self.wall - self.width);
            openings.extend((from..to + 1).map(|row| {
                let corner_cost = CORNER_COST * i32::from((row == top) | (row == last));
                Opening { row, gap, cost: flat_cost + corner_cost + rng.between(0, JITTER) }
            }));
        }
        openings
    }

    fn straight(&self, [first, second]: &[Vec<Opening>; 2]) -> Option<Vec<Rect>> {
        let mut others = second.iter().peekable();
        let opposite = |a| {
            let &Opening { row, .. } = a;
            while others.next_if(|b| b.row < row).is_some() {}
            Some((a, others.next_if(|b| b.row == row)?))
        };
        let (a, b) = first.iter().filter_map(opposite).min_by_key(|(a, b)| a.cost + b.cost)?;
        Some(vec![self.leg(-a.gap, b.gap, a.row, a.row + self.width)])
    }

    /// The cheapest Z. If `clean`, the middle leg must keep a wall's distance from all floor.
    fn z(&self, [first, second]: &[Vec<Opening>; 2], clean: bool) -> Option<Vec<Rect>> {
        let mut best = None;
        let mut least_cost = i32::MAX;
        for a in first {
            let level = second.partition_point(|b| b.row < a.row);
            for b in second.iter().take(level + Z_REACH).skip(level.saturating_sub(Z_REACH)) {
                let (top, bottom) = (a.row.min(b.row), a.row.max(b.row) + self.width);
                let cost = a.cost + b.cost + bottom - top;
                if cost >= least_cost {
                    continue;
                }
                let [left, right] =
                    [0, 1].map(|half| self.least_gap(half, top - self.wall, bottom + self.wall));
                let spare = left + right - self.width;
                if clean && spare < 2 * self.wall {
                    continue;
                }
                let x = spare / 2 - left;
                least_cost = cost;
                best = Some(vec![
                    self.leg(x.min(-a.gap), x + self.width, a.row, a.row + self.width),
                    self.leg(x, x + self.width, top, bottom),
                    self.leg(x, b.gap.max(x + self.width), b.row, b.row + self.width),
                ]);
            }
        }
        best
    }

    /// The map's rectangle for columns counted from the cut and rows from the top of the split.
    fn leg(&self, left: i32, right: i32, top: i32, bottom: i32) -> Rect {
        let y = self.split.view(self.split.rect).y + top;
        self.split.view(Rect::new(self.split.cut + left, y, right - left, bottom - top))
    }
}
