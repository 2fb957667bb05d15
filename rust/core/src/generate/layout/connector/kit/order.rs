//! Which of a kit's pieces to try first.

use super::entries::Kit;
use super::entry::Entry;
use crate::base::random::Stream;
use crate::generate::layout::connector::placed_parts::PlacedParts;
use crate::map::AreaKind;

/// Whether growth needs more open connectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    More,
    Any,
    Fewer,
}

/// The conditions for the next piece.
#[derive(Clone, Copy, Debug)]
pub struct PieceFilter {
    pub kind: AreaKind,
    pub branching: Branching,
    /// Whether to allow only pieces that are below their `min_count`.
    pub only_missing: bool,
    /// Whether growth would stall at a room with one connector.
    pub is_last_chance: bool,
}

/// How many times likelier a corridor is tried first when its connector count suits the
/// [`Branching`].
const FAVOR: f64 = 8.0;

/// The steps that one use of a room is divided into, to break ties at random.
const STEPS: i32 = 1 << 10;

impl<'a> Kit<'a> {
    /// The pieces that `filter` and their `max_count`s allow, in the order to try them.
    pub fn in_order(
        &self,
        filter: PieceFilter,
        placed: &PlacedParts,
        rng: &mut Stream,
    ) -> Vec<&Entry<'a>> {
        // A room that is only placed as required waits until growth asks for missing pieces,
        // provided that procedural rooms can be used meanwhile.
        let can_wait = filter.kind == AreaKind::Room && self.has_procedural(AreaKind::Room);
        let allowed = self.of_kind(filter.kind).filter(|entry| {
            if filter.only_missing {
                entry.missing(placed) > 0
            } else {
                placed.uses[entry.index] < entry.most() && !(can_wait && entry.is_only_required())
            }
        });
        match filter.kind {
            AreaKind::Room => least_used_first(allowed, filter, placed, rng),
            _ => by_weight(allowed.collect(), filter.branching, rng),
        }
    }
}

/// Uses are divided by the weight, so that a room of twice the weight comes up twice as often.
fn least_used_first<'k, 'a>(
    entries: impl Iterator<Item = &'k Entry<'a>>,
    filter: PieceFilter,
    placed: &PlacedParts,
    rng: &mut Stream,
) -> Vec<&'k Entry<'a>> {
    let mut ranked: Vec<_> = entries
        .map(|entry| {
            let (low, high) = match entry.suits(filter.branching) {
                Some(true) => (0, STEPS / 2),
                Some(false) => (STEPS / 2, STEPS),
                None => (0, STEPS),
            };
            let steps = i64::from(placed.uses[entry.index]) * i64::from(STEPS)
                + i64::from(rng.between(low, high - 1));
            // Whole numbers, so that a weight's last digits decide nothing.
            let weight = ((entry.weight() * 10_000.0).round() as i64).max(1);
            let stalls = filter.is_last_chance && entry.shape.connectors.len() == 1;
            ((stalls, entry.is_only_required(), (steps << 30) / weight), entry)
        })
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, entry)| entry).collect()
}

fn by_weight<'k, 'a>(
    mut entries: Vec<&'k Entry<'a>>,
    branching: Branching,
    rng: &mut Stream,
) -> Vec<&'k Entry<'a>> {
    let weight = |entry: &&Entry| {
        entry.weight() * if entry.suits(branching) == Some(true) { FAVOR } else { 1.0 }
    };
    for first in 0..entries.len().saturating_sub(1) {
        let drawn = rng.weighted(entries[first..].iter().map(weight)).unwrap_or(0);
        entries.swap(first, first + drawn);
    }
    entries
}

impl Entry<'_> {
    /// A piece of weight 0 is tried only while the piece is required, and then counts as weight 1.
    fn weight(&self) -> f64 {
        if self.piece.weight > 0.0 { self.piece.weight } else { 1.0 }
    }

    /// Whether the piece is placed only to meet its `min_count`, like a boss room. Such a piece is
    /// tried last: as the least used room, the piece would otherwise land next to the start.
    fn is_only_required(&self) -> bool {
        self.piece.min_count == self.most() && !self.has_start()
    }

    fn suits(&self, branching: Branching) -> Option<bool> {
        let branches = self.shape.connectors.len() > 2;
        (branching != Branching::Any).then_some(branches == (branching == Branching::More))
    }
}
