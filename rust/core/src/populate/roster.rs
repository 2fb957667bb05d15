//! Decides which entry comes next: each one's minimum first, then by weight.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Entry, Population, warn};
use crate::job::Job;
use crate::map::SpawnKind;
use crate::random::Stream;

/// What a spawn takes from its entry.
pub struct Thing {
    pub kind: SpawnKind,
    pub id: Arc<str>,
}

#[derive(Clone)]
struct Member {
    entry: Entry,
    id: Arc<str>,
    placed: i32,
    /// Whether the floor has no more space for it.
    is_retired: bool,
}

impl Member {
    fn owed(&self) -> i32 {
        if self.is_retired { 0 } else { (self.entry.min_count - self.placed).max(0) }
    }

    fn allowance(&self) -> i32 {
        match self.entry.max_count {
            _ if self.is_retired => 0,
            -1 => i32::MAX,
            limit => limit - self.placed,
        }
    }
}

/// The entries that share a count. Each is named by its place in the roster.
#[derive(Clone)]
pub struct Roster {
    members: Vec<Member>,
}

impl Roster {
    /// The entries of those kinds, or a default entry for each kind if there are none at all.
    pub fn new(population: &Population, kinds: &[SpawnKind]) -> Self {
        let mut roster = Self::without_defaults(population, kinds);
        if roster.members.is_empty() {
            kinds.iter().for_each(|&kind| roster.enlist(0, Entry::stand_in(kind)));
        }
        roster
    }

    pub fn without_defaults(population: &Population, kinds: &[SpawnKind]) -> Self {
        let mut roster = Self { members: Vec::new() };
        for (index, entry) in population.entries.iter().enumerate() {
            if kinds.contains(&entry.kind) {
                roster.enlist(index, entry.clone());
            }
        }
        // Small things fit around large ones, but not the other way round.
        roster.members.sort_by_key(|member| Reverse(member.entry.footprint));
        roster
    }

    fn enlist(&mut self, index: usize, entry: Entry) {
        let id = entry.id_at(index).into();
        self.members.push(Member { entry, id, placed: 0, is_retired: false });
    }

    pub fn members(&self) -> std::ops::Range<usize> {
        0..self.members.len()
    }

    pub fn entry(&self, member: usize) -> &Entry {
        &self.members[member].entry
    }

    pub fn id(&self, member: usize) -> &str {
        &self.members[member].id
    }

    pub fn placed(&self) -> i32 {
        self.members.iter().map(|member| member.placed).sum()
    }

    /// Who to place next, if anybody may be.
    pub fn next(&self, rng: &mut Stream) -> Option<usize> {
        let weight =
            |member: &Member| if member.allowance() > 0 { member.entry.weight } else { 0.0 };
        let owed = self.members.iter().position(|member| member.owed() > 0);
        owed.or_else(|| rng.weighted(self.members.iter().map(weight)))
    }

    /// Up to `count` members in the order of [`Self::next`], none of them counted as placed yet.
    pub fn draw(&self, count: i32, rng: &mut Stream) -> Vec<usize> {
        let mut trial = self.clone();
        let draw = |_| trial.next(rng).inspect(|&member| trial.members[member].placed += 1);
        (0..count).map_while(draw).collect()
    }

    /// How many more of `member` leave enough of `budget` for the minimums of the others.
    pub fn allowance(&self, member: usize, budget: i32) -> i32 {
        let member = &self.members[member];
        let owed: i32 = self.members.iter().map(Member::owed).sum();
        member.allowance().min(budget - self.placed() - owed + member.owed())
    }

    /// Counts one of `member` as placed.
    pub fn take(&mut self, member: usize) -> Thing {
        let member = &mut self.members[member];
        member.placed += 1;
        Thing { kind: member.entry.kind, id: member.id.clone() }
    }

    /// Draws `member` no more.
    pub fn retire(&mut self, member: usize) {
        self.members[member].is_retired = true;
    }

    /// Whether the entries' own limits and weights allow no more.
    pub fn is_spent(&self) -> bool {
        self.members.iter().all(|Member { entry, placed, .. }| {
            *placed >= entry.min_count && (entry.weight == 0.0 || *placed == entry.max_count)
        })
    }

    /// Warns if fewer were placed than the setting `name` or a minimum asks for. `remedy` says
    /// how to make more space.
    pub fn report(&self, name: &str, wanted: i32, remedy: &str, job: &mut Job) {
        let placed = self.placed();
        if placed < wanted {
            let remedy =
                if self.is_spent() { "raise an entry's max_count or weight" } else { remedy };
            warn(
                job,
                &format!(
                    "{name} is {wanted}, but only {placed} could be placed. Lower {name}, or {remedy}."
                ),
            );
        }
        self.report_minimums(remedy, job);
    }

    pub fn report_minimums(&self, remedy: &str, job: &mut Job) {
        for Member { entry: Entry { min_count, .. }, id, placed, .. } in &self.members {
            if placed < min_count {
                warn(
                    job,
                    &format!(
                        "min_count of entry \"{id}\" is {min_count}, but only {placed} could be placed. \
                         Lower min_count, or {remedy}."
                    ),
                );
            }
        }
    }
}
