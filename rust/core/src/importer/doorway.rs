//! Finds the door leaves that shut a doorway model. A GridMap cannot open them.
//!
//! The model is seen from the front, at the height of a player's knees, and cut into upright
//! strips. A way through is a run of strips that no triangle touches.

use std::ops::RangeInclusive;

use crate::tiling::Triangle;

/// One bit for each strip.
type Strips = u64;

const STRIP_COUNT: u32 = 40;
const WAY_WIDTH: u32 = 6;
/// As shares of the model's height: above a threshold, and below any lintel.
const KNEE_HEIGHT: [f32; 2] = [0.2, 0.3];

/// Whether one can walk through a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doorway {
    Open,
    /// It is open without the parts that have these indexes.
    ShutBy(Vec<usize>),
    /// What shuts it is one part with the frame.
    Shut,
}

/// Examines a model that is made of `parts`.
///
/// ```
/// use dungeon_core::importer::{Doorway, examine_doorway};
///
/// let board = |from: f32, to: f32| vec![[[from, 0.0, 0.0], [to, 0.0, 0.0], [to, 9.0, 0.0]],
///                                       [[from, 0.0, 0.0], [to, 9.0, 0.0], [from, 9.0, 0.0]]];
/// let (left, leaf, right) = (board(0.0, 1.0), board(1.0, 3.0), board(3.0, 4.0));
/// assert_eq!(examine_doorway(&[left, leaf, right]), Doorway::ShutBy(vec![1]));
/// ```
pub fn examine_doorway(parts: &[Vec<Triangle>]) -> Doorway {
    let length = |axis| {
        let extent = extent(parts.iter().flatten(), axis);
        extent.end() - extent.start()
    };
    // A panel is crossed the short way, and a block either way. A hatch in the floor is not crossed.
    let is_front = |&axis: &usize| length(axis) * 2.0 >= length(2 - axis);
    let is_upright = length(1) * 4.0 > length(0).min(length(2));
    let views: Vec<_> = [0, 2].into_iter().filter(is_front).map(|x| View::new(parts, x)).collect();
    if !is_upright || views.iter().any(View::is_open) {
        return Doorway::Open;
    }
    views.iter().find_map(View::leaves).map_or(Doorway::Shut, Doorway::ShutBy)
}

fn extent<'a>(triangles: impl Iterator<Item = &'a Triangle>, axis: usize) -> RangeInclusive<f32> {
    span(triangles.flatten().map(|corner| corner[axis]))
}

fn span(values: impl Iterator<Item = f32>) -> RangeInclusive<f32> {
    let widen = |(low, high): (f32, f32), value: f32| (low.min(value), high.max(value));
    let (low, high) = values.fold((f32::INFINITY, f32::NEG_INFINITY), widen);
    low..=high
}

/// Every run of strips that is wide enough to walk through, from the middle outward.
fn ways() -> impl Iterator<Item = Strips> {
    let mut starts: Vec<_> = (0..=STRIP_COUNT - WAY_WIDTH).collect();
    starts.sort_by_key(|start| (2 * start + WAY_WIDTH).abs_diff(STRIP_COUNT));
    starts.into_iter().map(|start| ((1 << WAY_WIDTH) - 1) << start)
}

struct View<'a> {
    parts: &'a [Vec<Triangle>],
    /// The axis that runs from left to right.
    across: usize,
    /// What each part touches.
    strips: Vec<Strips>,
}

impl<'a> View<'a> {
    fn new(parts: &'a [Vec<Triangle>], across: usize) -> Self {
        let [(left, right), (bottom, top)] =
            [across, 1].map(|axis| extent(parts.iter().flatten(), axis).into_inner());
        let band = KNEE_HEIGHT.map(|share| bottom + share * (top - bottom));
        let strip_at = |x: f32| {
            (((x - left) / (right - left) * STRIP_COUNT as f32) as u32).min(STRIP_COUNT - 1)
        };
        let touched = |triangle: &Triangle| -> Strips {
            let within = span_in_band(triangle.map(|corner| [corner[across], corner[1]]), band);
            if within.is_empty() {
                return 0;
            }
            (2 << strip_at(*within.end())) - (1 << strip_at(*within.start()))
        };
        let of_part = |part: &Vec<Triangle>| part.iter().map(touched).fold(0, |all, it| all | it);
        Self { parts, across, strips: parts.iter().map(of_part).collect() }
    }

    fn is_open(&self) -> bool {
        ways().any(|way| self.strips.iter().all(|strips| strips & way == 0))
    }

    /// The parts in a way that has other parts on both sides, and all that lies within those parts'
    /// outline, such as handles.
    fn leaves(&self) -> Option<Vec<usize>> {
        let way = ways().find(|&way| {
            let beside = self.strips.iter().filter(|&strips| strips & way == 0);
            let frame = beside.fold(0, |all, strips| all | strips);
            frame > way && frame.trailing_zeros() < way.trailing_zeros()
        })?;
        let in_way = self.parts.iter().zip(&self.strips).filter(|&(_, strips)| strips & way != 0);
        let outline = [self.across, 1]
            .map(|axis| (axis, extent(in_way.clone().flat_map(|(part, _)| part), axis)));
        let is_within = |corner: &[f32; 3]| {
            outline.iter().all(|(axis, extent)| extent.contains(&corner[*axis]))
        };
        let is_leaf = |&index: &usize| self.parts[index].iter().flatten().all(is_within);
        Some((0..self.parts.len()).filter(is_leaf).collect())
    }
}

/// From where to where a flat triangle reaches between two heights. Empty if it is not there.
fn span_in_band([a, b, c]: [[f32; 2]; 3], [low, high]: [f32; 2]) -> RangeInclusive<f32> {
    let corners = [a, b, c].into_iter().filter(|[_, y]| (low..=high).contains(y)).map(|[x, _]| x);
    let crossings = [(a, b), (b, c), (c, a)].into_iter().flat_map(|(from, to)| {
        let shares = [low, high].into_iter().map(move |y| (y - from[1]) / (to[1] - from[1]));
        let on_edge = shares.filter(|share| (0.0..=1.0).contains(share));
        on_edge.map(move |share| from[0] + share * (to[0] - from[0]))
    });
    span(corners.chain(crossings))
}
