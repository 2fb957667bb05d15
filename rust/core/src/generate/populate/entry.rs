//! One kind of spawn that a population may place.

use crate::base::check::{self, MAX_WEIGHT};
use crate::base::random::parts;
use crate::generate::run::NO_MAX_DEPTH;
use crate::map::{SpawnKind, is_default_id};
use crate::{Result, Span, refuse};

/// The largest budget or count, and the most props on one floor.
pub const MAX_COUNT: i32 = 100_000;

/// The longest side of an enemy or a prop.
pub const MAX_FOOTPRINT: i32 = 3;
/// The most easy enemies in one group.
pub const MAX_GROUP_SIZE: i32 = 32;
/// The largest `danger` and `danger_weight`.
pub const MAX_DANGER: f64 = 1000.0;

/// The settings of `DungeonSpawnEntry`, whose help describes each.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Empty means the entry's index.
    pub id: String,
    pub kind: SpawnKind,
    pub min_count: i32,
    /// -1 for no limit.
    pub max_count: i32,
    pub weight: f64,
    /// For easy enemies.
    pub group_size: Span,
    /// For enemies and props.
    pub footprint: i32,
    /// For enemies.
    pub danger: f64,
    /// For treasure.
    pub value: i32,
    /// For props.
    pub is_obstacle: bool,
    /// 1 or less for no limit.
    pub min_depth: i64,
    /// -1 for no limit.
    pub max_depth: i64,
    /// Added to `weight` for each depth after the entry's first. The weight stops at 0.
    pub weight_per_depth: f64,
}

impl Default for Entry {
    fn default() -> Self {
        Self {
            id: String::new(),
            kind: SpawnKind::EasyEnemy,
            min_count: 0,
            max_count: -1,
            weight: 1.0,
            group_size: Span::new(2, 3),
            footprint: 1,
            danger: 1.0,
            value: 1,
            is_obstacle: false,
            min_depth: 1,
            max_depth: NO_MAX_DEPTH,
            weight_per_depth: 0.0,
        }
    }
}

impl Entry {
    pub fn new(id: impl Into<String>, kind: SpawnKind) -> Self {
        Self { id: id.into(), kind, ..Self::default() }
    }

    /// The default entry, for a kind that the population asks for but has no entry of.
    pub fn default_for(kind: SpawnKind) -> Self {
        let (weight, danger) = match kind {
            SpawnKind::EasyEnemy => (4.0, 1.0),
            SpawnKind::HardEnemy => (4.0, 3.0),
            SpawnKind::SpecialEnemy | SpawnKind::DoorEnemy => (1.0, 2.0),
            _ => (1.0, 0.0),
        };
        Self { weight, danger, ..Self::new(kind.default_id(), kind) }
    }

    /// The id that the entry's spawns carry, when the entry is at `index` in its population.
    pub fn id_at(&self, index: usize) -> String {
        if self.id.is_empty() { index.to_string() } else { self.id.clone() }
    }

    /// Whether the entry is used at `depth`.
    pub fn serves(&self, depth: i64) -> bool {
        (self.min_depth <= 1 || self.min_depth <= depth)
            && (self.max_depth == NO_MAX_DEPTH || depth <= self.max_depth)
    }

    /// The side of the square that a spawn covers on open floor.
    pub(crate) fn side(&self) -> i32 {
        if self.kind.is_enemy() || self.kind == SpawnKind::Prop { self.footprint } else { 1 }
    }

    /// The fewest spawns in each room of a role.
    pub(crate) fn least_in_room(&self) -> i32 {
        if self.max_count < 0 { self.min_count.max(1) } else { self.min_count }
    }

    /// The entry with its weight at `depth`. Outside its depths, it places nothing.
    pub(crate) fn at_depth(&self, depth: i64) -> Self {
        if !self.serves(depth) {
            return Self { min_count: 0, max_count: 0, weight: 0.0, ..self.clone() };
        }
        // Whole parts give the same weight whether the settings were 32-bit or 64-bit floats.
        let levels = depth.saturating_sub(self.min_depth.max(1)).max(0) as f64;
        let step = (parts(self.weight_per_depth.abs()) as f64).copysign(self.weight_per_depth);
        let weight = (parts(self.weight) as f64 + step * levels) / parts(1.0) as f64;
        Self { weight: weight.clamp(0.0, MAX_WEIGHT), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { id, min_count, max_count, .. } = self;
        if is_default_id(id) {
            refuse!("id \"{id}\" begins with @, which marks the default entries. Remove the @.");
        }
        check::within("min_count", *min_count, 0..=MAX_COUNT)?;
        check::within("max_count", *max_count, -1..=MAX_COUNT)?;
        if (0..*min_count).contains(max_count) {
            refuse!(
                "min_count {min_count} is above max_count {max_count}. \
                 Lower min_count, or set max_count to -1 for no limit."
            );
        }
        if self.is_obstacle && self.kind != SpawnKind::Prop {
            refuse!(
                "is_obstacle is on, but only a prop is placed so that a player can walk around it. \
                 Set kind to SPAWN_PROP, or turn off is_obstacle."
            );
        }
        let Self { min_depth, max_depth, .. } = *self;
        if max_depth != NO_MAX_DEPTH && max_depth < min_depth {
            refuse!(
                "min_depth {min_depth} is above max_depth {max_depth}. \
                 Lower min_depth, or set max_depth to {NO_MAX_DEPTH} for no limit."
            );
        }
        check::weight("weight", self.weight)?;
        check::within("weight_per_depth", self.weight_per_depth, -MAX_WEIGHT..=MAX_WEIGHT)?;
        check::span("group_size", self.group_size, 1..=MAX_GROUP_SIZE)?;
        check::within("footprint", self.footprint, 1..=MAX_FOOTPRINT)?;
        check::within("danger", self.danger, 0.0..=MAX_DANGER)
    }
}
