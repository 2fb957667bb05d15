//! Chooses the next entry to place: entries below their `min_count` first, then by weight.

use std::cmp::Reverse;
use std::sync::Arc;

use super::entry::Entry;
use super::settings::{Population, warn};
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::map::SpawnKind;

/// The fields that a spawn copies from its entry.
#[derive(Clone)]
pub struct SpawnIdentity {
    pub kind: SpawnKind,
    pub id: Arc<str>,
    pub is_obstacle: bool,
}

#[derive(Clone)]
struct Member {
    entry: Entry,
    id: Arc<str>,
    placed: i32,
    /// Whether the map has no more space for this entry.
    is_excluded: bool,
}

impl Member {
    fn missing(&self) -> i32 {
        if self.is_excluded { 0 } else { (self.entry.min_count - self.placed).max(0) }
    }

    fn remaining(&self) -> i32 {
        match self.entry.max_count {
            _ if self.is_excluded => 0,
            -1 => i32::MAX,
            limit => limit - self.placed,
        }
    }
}

/// The entries that share one budget. A `member` argument is an index into the pool.
#[derive(Clone)]
pub struct EntryPool {
    members: Vec<Member>,
}

impl EntryPool {
    /// The entries of those kinds. If the population has no such entry, a default entry for each
    /// kind.
    pub fn new(population: &Population, kinds: &[SpawnKind]) -> Self {
        let mut pool = Self::without_defaults(population, kinds);
        if pool.members.is_empty() {
            kinds.iter().for_each(|&kind| pool.add(0, Entry::default_for(kind)));
        }
        pool
    }

    pub fn without_defaults(population: &Population, kinds: &[SpawnKind]) -> Self {
        let mut pool = Self { members: Vec::new() };
        for (index, entry) in population.entries.iter().enumerate() {
            if kinds.contains(&entry.kind) {
                pool.add(index, entry.clone());
            }
        }
        // Large footprints come first, because small spawns can still fit around large spawns.
        pool.members.sort_by_key(|member| Reverse(member.entry.footprint));
        pool
    }

    fn add(&mut self, index: usize, entry: Entry) {
        let id = entry.id_at(index).into();
        self.members.push(Member { entry, id, placed: 0, is_excluded: false });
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

    /// The member to place next, or `None` if no member may be placed.
    pub fn next(&self, rng: &mut Stream) -> Option<usize> {
        let weight =
            |member: &Member| if member.remaining() > 0 { member.entry.weight } else { 0.0 };
        let missing = self.members.iter().position(|member| member.missing() > 0);
        missing.or_else(|| rng.weighted(self.members.iter().map(weight)))
    }

    /// Up to `count` members in the order of [`Self::next`], none of them counted as placed yet.
    pub fn draw(&self, count: i32, rng: &mut Stream) -> Vec<usize> {
        let mut trial = self.clone();
        let draw = |_| trial.next(rng).inspect(|&member| trial.members[member].placed += 1);
        (0..count).map_while(draw).collect()
    }

    /// How many more spawns of `member` fit in `budget`, keeping enough for the other members'
    /// minimums.
    pub fn remaining(&self, member: usize, budget: i32) -> i32 {
        let member = &self.members[member];
        let missing: i32 = self.members.iter().map(Member::missing).sum();
        member.remaining().min(budget - self.placed() - missing + member.missing())
    }

    /// Counts one spawn of `member` as placed.
    pub fn take(&mut self, member: usize) -> SpawnIdentity {
        let member = &mut self.members[member];
        member.placed += 1;
        let Entry { kind, is_obstacle, .. } = member.entry;
        SpawnIdentity { kind, id: member.id.clone(), is_obstacle }
    }

    /// Keeps `member` from being chosen again.
    pub fn exclude(&mut self, member: usize) {
        self.members[member].is_excluded = true;
    }

    /// Whether the entries' own limits and weights allow no more.
    pub fn is_exhausted(&self) -> bool {
        self.members.iter().all(|Member { entry, placed, .. }| {
            *placed >= entry.min_count && (entry.weight == 0.0 || *placed == entry.max_count)
        })
    }

    /// Warns if fewer spawns were placed than the setting `name` or a `min_count` asks for.
    /// `remedy` tells the user how to make more space.
    pub fn report(&self, name: &str, wanted: i32, remedy: &str, job: &mut Job) {
        let placed = self.placed();
        if placed < wanted {
            let remedy =
                if self.is_exhausted() { "raise an entry's max_count or weight" } else { remedy };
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
