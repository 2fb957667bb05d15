//! The settings of a population, and their checks.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Entry, MAX_COUNT, MAX_DANGER};
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::base::random::{Stream, parts};
use crate::generate::job::Job;
use crate::map::SpawnKind;
use crate::{Result, refuse};

/// The largest `lock_count`.
pub const MAX_LOCKS: i32 = 1000;
/// The most entries in one population.
pub const MAX_ENTRIES: usize = 1024;

pub(super) const ENEMIES: [SpawnKind; 4] =
    [SpawnKind::EasyEnemy, SpawnKind::HardEnemy, SpawnKind::SpecialEnemy, SpawnKind::DoorEnemy];

/// How a spot is chosen by its score. The numbers are the `PICK_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Deepest = 0,
    /// Each score is multiplied by a random share first, so deep spots win often but not always.
    Weighted = 1,
}

impl Pick {
    /// What to multiply a score by before comparing it with others.
    pub(super) fn random_factor(self, rng: &mut Stream) -> i64 {
        const FULL: i32 = 1000;
        match self {
            Self::Deepest => FULL.into(),
            Self::Weighted => rng.between(1, FULL).into(),
        }
    }
}

/// The settings of `DungeonPopulation`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::generate::populate::Population;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let mut request = Request::new(BspLayout::default(), 7);
/// request.population = Some(Population { treasure_count: 2, ..Population::default() });
/// assert_eq!(generate(&request)?.stat(Stat::Treasure), 2);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    pub entries: Vec<Entry>,
    pub enemy_budget: i32,
    pub treasure_count: i32,
    pub item_count: i32,
    pub gate_count: i32,
    pub lock_count: i32,
    pub safe_distance: i32,
    pub danger_weight: f64,
    pub exit_pick: Pick,
    pub treasure_pick: Pick,
    /// Added to `enemy_budget` for each depth after the first. The sum is rounded down.
    pub enemies_per_depth: f64,
    /// Whether the counts of enemies, treasure, items and gates are for each 1000 floor cells.
    pub scale_with_area: bool,
    /// Whether every lock of `lock_count` bars the exit.
    pub lock_exit: bool,
}

impl Default for Population {
    /// No gates or locks by default, because they block the player until the game has code to open
    /// them.
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            enemy_budget: 14,
            treasure_count: 3,
            item_count: 3,
            gate_count: 0,
            lock_count: 0,
            safe_distance: 8,
            danger_weight: 8.0,
            exit_pick: Pick::Deepest,
            treasure_pick: Pick::Deepest,
            enemies_per_depth: 0.0,
            scale_with_area: false,
            lock_exit: false,
        }
    }
}

impl Population {
    /// The class name in Godot, which begins the population's errors and warnings.
    pub const NAME: &str = "DungeonPopulation";

    /// The index of the entry whose spawns carry `id`. A default entry has none.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.entries.iter().enumerate().position(|(index, entry)| entry.id_at(index) == id)
    }

    /// `enemy_budget` with the enemies that `depth` adds.
    pub(super) fn enemies_at(&self, depth: i64) -> i32 {
        let levels = depth.saturating_sub(1).max(0) as u64;
        let more = levels.saturating_mul(parts(self.enemies_per_depth)) / parts(1.0);
        (self.enemy_budget as u64 + more).min(MAX_COUNT as u64) as i32
    }

    /// Refuses settings that no map could meet.
    pub fn check(&self) -> Result<()> {
        self.check_numbers()
            .and_then(|()| self.check_entries())
            .and_then(|()| self.check_minimums())
            .and_then(|()| self.check_props())
            .map_err(|error| error.within(Self::NAME))
    }

    fn check_numbers(&self) -> Result<()> {
        check::within("enemy_budget", self.enemy_budget, 0..=MAX_COUNT)?;
        check::within("enemies_per_depth", self.enemies_per_depth, 0.0..=MAX_COUNT.into())?;
        check::within("treasure_count", self.treasure_count, 0..=MAX_COUNT)?;
        check::within("item_count", self.item_count, 0..=MAX_COUNT)?;
        check::within("gate_count", self.gate_count, 0..=MAX_COUNT)?;
        check::within("lock_count", self.lock_count, 0..=MAX_LOCKS)?;
        check::within("safe_distance", self.safe_distance, 0..=MAX_SIDE * MAX_SIDE)?;
        check::within("danger_weight", self.danger_weight, 0.0..=MAX_DANGER)
    }

    fn check_entries(&self) -> Result<()> {
        if self.entries.len() > MAX_ENTRIES {
            refuse!("entries has {} elements. Keep it within {MAX_ENTRIES}.", self.entries.len());
        }
        let mut indexes = BTreeMap::new();
        for (index, entry) in self.entries.iter().enumerate() {
            entry.check().map_err(|error| error.within(format!("entries[{index}]")))?;
            if let Some(first) = indexes.insert(entry.id_at(index), index) {
                refuse!(
                    "entries[{first}] and entries[{index}] both have the id \"{}\". \
                     Give each an id of its own; an empty id means the entry's index.",
                    entry.id_at(index)
                );
            }
        }
        Ok(())
    }

    /// The minimums can only rise at a depth where an entry begins.
    fn check_minimums(&self) -> Result<()> {
        let first_depth =
            |entry: &Entry| if entry.min_depth > 1 { entry.min_depth } else { i64::MIN };
        let depths: BTreeSet<i64> = self.entries.iter().map(first_depth).collect();
        depths.into_iter().try_for_each(|depth| self.check_minimums_at(depth))
    }

    fn check_minimums_at(&self, depth: i64) -> Result<()> {
        let minimum = |kinds: &[SpawnKind]| -> i32 {
            let entries = self.entries.iter().filter(|entry| kinds.contains(&entry.kind));
            entries.filter(|entry| entry.serves(depth)).map(|entry| entry.min_count).sum()
        };
        for (things, sum, name, budget) in [
            ("enemy", minimum(&ENEMIES), "enemy_budget", self.enemies_at(depth)),
            ("treasure", minimum(&[SpawnKind::Treasure]), "treasure_count", self.treasure_count),
            ("item", minimum(&[SpawnKind::Item]), "item_count", self.item_count),
            ("gate", minimum(&[SpawnKind::Gate]), "gate_count", self.gate_count),
            ("lock", minimum(&[SpawnKind::Lock]), "lock_count", self.lock_count),
            ("key", minimum(&[SpawnKind::Key]), "lock_count", self.lock_count),
        ] {
            if sum > budget {
                refuse!(
                    "min_count adds up to {sum} over the {things} entries, but {name} is {budget}. \
                     Raise {name} to {sum} or lower a min_count."
                );
            }
        }
        for (end, kind) in [("start", SpawnKind::Start), ("exit", SpawnKind::Exit)] {
            let sum = minimum(&[kind]);
            if sum > 1 {
                refuse!(
                    "min_count adds up to {sum} over the {end} entries, but a floor has one {end}. \
                     Lower a min_count."
                );
            }
        }
        Ok(())
    }

    fn check_props(&self) -> Result<()> {
        let props = self.entries.iter().filter(|entry| entry.kind == SpawnKind::Prop);
        let most: i32 = props.map(|entry| entry.max_count.max(entry.min_count)).sum();
        if most > MAX_COUNT {
            refuse!(
                "the prop entries allow {most} props. \
                 Lower their min_count and max_count to {MAX_COUNT} in all."
            );
        }
        Ok(())
    }
}

pub(super) fn warn(job: &mut Job, warning: &str) {
    job.warn(format!("{}: {warning}", Population::NAME));
}
