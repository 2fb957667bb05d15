//! Joins parts by short straight bridges and tunnels, shortest first.

use rustc_hash::FxHashMap;

use super::cells::Edit;
use super::parts::Parts;
use crate::base::random::Noise;
use crate::{Cell, Direction, Rect};

/// The cost of a cell of bridge, of a cell of tunnel, and of anything else at the side of either.
const BRIDGE_COST: i32 = 4;
const TUNNEL_COST: i32 = 7;
const FLANK_COST: i32 = 2;
/// A bridge that could be left out keeps this far from other bridges.
const BRIDGE_GAP: i32 = 3;

/// A straight row of closed cells between two parts. Ordered by cost first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    cost: i32,
    /// Keeps equal spans from always lying at the top or the left.
    tie: u64,
    /// The floor before the row.
    from: Cell,
    way: usize,
    length: i32,
    parts: [usize; 2],
}

impl Span {
    fn way(self) -> Direction {
        Direction::ALL[self.way]
    }

    fn to(self) -> Cell {
        self.from + self.way().offset() * (self.length + 1)
    }

    fn row(self) -> Rect {
        Rect::spanning(self.from.step(self.way()), self.to().step(self.way().opposite()))
    }
}

/// False if no two parts could be joined. Bridges come first, since few cells lie on a shore.
pub fn join(edit: &mut Edit, parts: &mut Parts) -> bool {
    let is_spare = parts.zone.is_some() && !edit.keeps_links;
    let mut has_joined = false;
    for is_from_shore in [true, false] {
        let is_possible = if is_from_shore { !edit.carving.surfaces.is_empty() } else { !is_spare };
        if !is_possible || parts.is_whole() {
            continue;
        }
        for span in cheapest_spans(edit, parts, is_from_shore) {
            let [a, b] = span.parts;
            let is_crowded = || span.row().grown(BRIDGE_GAP).cells().any(|it| edit.is_bridge(it));
            if !parts.are_joined(a, b) && is_clear(edit, span) && !(is_spare && is_crowded()) {
                lay(edit, parts, span);
                has_joined = true;
            }
        }
        parts.merge_joined();
    }
    has_joined
}

/// The cheapest span between each two parts, in order. Every pair that is apart has a part that is apart
/// from the largest, so the search starts only from those.
fn cheapest_spans(edit: &Edit, parts: &Parts, is_from_shore: bool) -> Vec<Span> {
    let (noise, sources) = (Noise::new(0, 0), parts.cells_apart());
    let mut best: FxHashMap<[usize; 2], Span> = FxHashMap::default();
    for (way, direction) in Direction::ALL.into_iter().enumerate() {
        let rim = sources.clone().without(&sources.shifted(direction.opposite()));
        for from in rim.cells().map(|cell| cell + parts.window.top_left()) {
            if is_from_shore && !edit.is_gap(from.step(direction)) {
                continue;
            }
            let Some((length, other)) = reach(edit, parts, from, direction) else { continue };
            let Some(part) = parts.at(from).filter(|&part| part != other) else { continue };
            let pair = [part.min(other), part.max(other)];
            let known = best.get(&pair);
            if known.is_some_and(|known| known.cost < length * BRIDGE_COST) {
                continue;
            }
            let tie = noise.below(u64::MAX, from);
            let mut span = Span { cost: 0, tie, from, way, length, parts: pair };
            span.cost = cost_of(edit, span);
            if known.is_none_or(|&known| span < known) && is_clear(edit, span) {
                best.insert(pair, span);
            }
        }
    }
    let mut spans: Vec<Span> = best.into_values().collect();
    spans.sort_unstable();
    spans
}

/// The number of closed cells from `from` to the next part in that direction, and that part.
#[inline]
fn reach(edit: &Edit, parts: &Parts, from: Cell, way: Direction) -> Option<(i32, usize)> {
    let mut cell = from;
    for length in 0..=edit.longest_bridge {
        cell = cell.step(way);
        if edit.open.get(cell) {
            return Some((length, parts.at(cell).filter(|_| length > 0)?));
        }
        parts.may_cross(edit, cell).then_some(())?;
    }
    None
}

fn cost_of(edit: &Edit, span: Span) -> i32 {
    let side = span.way().across().offset();
    let cost = |cell: Cell| {
        let is_gap = edit.is_gap(cell);
        let is_unlike = |&it: &Cell| edit.open.get(it) || edit.is_gap(it) != is_gap;
        let flanks = [cell + side, cell - side].into_iter().filter(is_unlike).count();
        (if is_gap { BRIDGE_COST } else { TUNNEL_COST }) + FLANK_COST * flanks as i32
    };
    span.row().cells().map(cost).sum()
}

/// Whether no earlier join is in the way. Bridges that touch would look like one crooked bridge.
fn is_clear(edit: &Edit, span: Span) -> bool {
    let touches_bridge = |cell: Cell| cell.neighbors().iter().any(|&it| edit.is_bridge(it));
    !span.row().cells().any(|it| edit.open.get(it) || edit.is_gap(it) && touches_bridge(it))
}

/// Opens the span, and as many rows beside it as the layout's corridors have, where they fit.
fn lay(edit: &mut Edit, parts: &mut Parts, span: Span) {
    let (zone, side) = (parts.zone_of_join(edit, span.from, span.to()), span.way().across());
    let gaps: Vec<bool> = span.row().cells().map(|cell| edit.is_gap(cell)).collect();
    let is_rope_bridge = edit.style.is_natural && gaps.contains(&true);
    let width = if is_rope_bridge { 1 } else { edit.style.corridor_width as usize };
    let mut rows = vec![span];
    for side in [side, side.opposite()] {
        let beside = (1..).map(|steps| Span { from: span.from + side.offset() * steps, ..span });
        let fits = |it: &Span| {
            let is_alike = it.row().cells().map(|cell| edit.is_gap(cell)).eq(gaps.iter().copied());
            [it.from, it.to()].iter().all(|&end| parts.at(end).is_some())
                && it.row().cells().all(|cell| parts.may_cross(edit, cell))
                && is_alike
                && is_clear(edit, *it)
        };
        rows.extend(beside.take_while(fits).take(width - rows.len()));
    }
    let bridge = edit.carving.surfaces.bridge_letter();
    for cell in rows.iter().flat_map(|it| it.row().cells()) {
        edit.open(cell, zone, if edit.is_gap(cell) { bridge } else { 0 });
        parts.add(cell);
    }
}
