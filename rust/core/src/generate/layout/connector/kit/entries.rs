//! All authored pieces of a layout, and the counts that they allow.

use super::entry::Entry;
use crate::generate::layout::connector::placed_parts::PlacedParts;
use crate::map::AreaKind;

#[derive(Debug)]
pub struct Kit<'a> {
    pub entries: Vec<Entry<'a>>,
    pub(super) procedural_share: f64,
}

impl<'a> Kit<'a> {
    /// The pieces that their weights and counts allow at all.
    pub fn usable(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| entry.most() > 0)
    }

    pub fn of_kind(&self, kind: AreaKind) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.usable().filter(move |entry| entry.piece.kind == kind)
    }

    /// The chance that a piece of that kind is procedural: 1 if the kit has no piece of the kind.
    pub fn procedural_chance(&self, kind: AreaKind) -> f64 {
        if self.of_kind(kind).next().is_some() { self.procedural_share } else { 1.0 }
    }

    pub fn has_procedural(&self, kind: AreaKind) -> bool {
        self.procedural_chance(kind) > 0.0
    }

    /// The fewest rooms that include the required rooms and a start.
    pub fn fewest_rooms(&self) -> i64 {
        let required = self.of_kind(AreaKind::Room).filter(|entry| entry.piece.min_count > 0);
        let count: i64 = required.clone().map(|entry| i64::from(entry.piece.min_count)).sum();
        count + i64::from(!required.into_iter().any(Entry::has_start))
    }

    /// The most rooms that the pieces' `max_count`s allow.
    pub fn most_rooms(&self) -> i32 {
        if self.has_procedural(AreaKind::Room) {
            return i32::MAX;
        }
        self.of_kind(AreaKind::Room).map(Entry::most).fold(0, i32::saturating_add)
    }

    /// How many pieces of that kind `placed` still needs to meet every `min_count`.
    pub fn missing(&self, kind: AreaKind, placed: &PlacedParts) -> i32 {
        self.of_kind(kind).map(|entry| entry.missing(placed)).fold(0, i32::saturating_add)
    }
}
