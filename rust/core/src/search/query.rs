//! The conditions that a map must meet.

use crate::map::Stat;
use crate::{Map, Result, Span, refuse};

/// As the upper end of a range, means no limit.
pub const NO_MAX: i32 = -1;

/// The settings of `DungeonQuery`, whose help describes each. The default matches every map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub ranges: Vec<(Stat, Span)>,
    /// Empty for none.
    pub required_piece: String,
    /// The id of a role that some room must have. Empty for none.
    pub required_role: String,
    pub allow_warnings: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            ranges: Vec::new(),
            required_piece: String::new(),
            required_role: String::new(),
            allow_warnings: true,
        }
    }
}

impl Query {
    /// The class name in Godot, which begins a query's errors.
    pub const NAME: &str = "DungeonQuery";
    /// The range that holds every number.
    pub const ANY: Span = Span::new(0, NO_MAX);

    /// Refuses a range that holds no number.
    pub fn check(&self) -> Result<()> {
        for &(stat, range) in &self.ranges {
            if range.max != NO_MAX && range.max < range.min.max(0) {
                refuse!(
                    "{}: {} is {range}, which no map can match. Put the lower number first, \
                     or set the second to {NO_MAX} for no limit.",
                    Self::NAME,
                    stat.name()
                );
            }
        }
        Ok(())
    }

    pub fn matches(&self, map: &Map) -> bool {
        let holds = |&(stat, range): &(Stat, Span)| {
            let max = if range.max == NO_MAX { i32::MAX } else { range.max };
            range == Self::ANY || (range.min..=max).contains(&map.stat(stat))
        };
        let has_piece = || map.plan().pieces.iter().any(|piece| piece.id == self.required_piece);
        let has_role = || map.roles().rooms_of(&self.required_role).next().is_some();
        (self.allow_warnings || map.warnings().is_empty())
            && (self.required_piece.is_empty() || has_piece())
            && (self.required_role.is_empty() || has_role())
            && self.ranges.iter().all(holds)
    }
}
