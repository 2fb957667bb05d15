//! One kind of spawn that a population may place.

use crate::base::check;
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

    pub(super) fn check(&self) -> Result<()> {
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
        check::weight("weight", self.weight)?;
        check::span("group_size", self.group_size, 1..=MAX_GROUP_SIZE)?;
        check::within("footprint", self.footprint, 1..=MAX_FOOTPRINT)?;
        check::within("danger", self.danger, 0.0..=MAX_DANGER)
    }
}
