//! Which settings serve each depth of a run of floors.

use crate::base::check;
use crate::base::random::{Stage, Stream};
use crate::{Result, refuse};

/// As `max_depth`, lets a floor serve every depth from its `min_depth` on.
pub const NO_MAX_DEPTH: i64 = -1;

/// A value for each of the resources that a floor may set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts<T> {
    pub layout: T,
    pub population: T,
    pub theme_2d: T,
    pub theme_3d: T,
    /// Set by a list that is not empty.
    pub room_roles: T,
    /// Set by a list that is not empty.
    pub layout_modifiers: T,
}

/// The settings of `DungeonFloor`, whose help describes each. The default sets no resource, and
/// represents an empty element of `floors`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub min_depth: i64,
    pub max_depth: i64,
    pub weight: f64,
    /// Which of its resources are set.
    pub sets: Parts<bool>,
}

impl Default for Floor {
    fn default() -> Self {
        Self { min_depth: 1, max_depth: NO_MAX_DEPTH, weight: 1.0, sets: Parts::default() }
    }
}

impl Floor {
    /// The class name in Godot, which begins a floor's errors.
    pub const NAME: &str = "DungeonFloor";

    /// Whether `depth` is in this floor's range.
    pub fn serves(&self, depth: i64) -> bool {
        self.min_depth <= depth && (self.max_depth == NO_MAX_DEPTH || depth <= self.max_depth)
    }

    fn check(&self) -> Result<()> {
        let Self { min_depth, max_depth, .. } = *self;
        if !self.serves(min_depth) {
            refuse!(
                "min_depth {min_depth} is above max_depth {max_depth}. \
                 Lower min_depth, or set max_depth to {NO_MAX_DEPTH} for no limit."
            );
        }
        check::weight("weight", self.weight)
    }
}

/// For each resource, the index of the floor that supplies the resource, or `None` for the
/// generator's own resource.
///
/// Each resource is drawn on its own stream, so giving one floor a theme never changes a layout. A
/// faulty floor is refused at every depth, so that the developer sees the error early.
pub fn choose(floors: &[Floor], seed: i64, depth: i64) -> Result<Parts<Option<usize>>> {
    for (index, floor) in floors.iter().enumerate() {
        floor
            .check()
            .map_err(|error| error.within(format!("floors[{index}]")).within(Floor::NAME))?;
    }
    let draw = |branch, is_set: fn(Parts<bool>) -> bool| {
        let weight = |floor: &Floor| {
            if is_set(floor.sets) && floor.serves(depth) { floor.weight } else { 0.0 }
        };
        Stream::new(seed, depth, Stage::Floors, branch).weighted(floors.iter().map(weight))
    };
    Ok(Parts {
        layout: draw(0, |sets| sets.layout),
        population: draw(1, |sets| sets.population),
        theme_2d: draw(2, |sets| sets.theme_2d),
        theme_3d: draw(3, |sets| sets.theme_3d),
        room_roles: draw(4, |sets| sets.room_roles),
        layout_modifiers: draw(5, |sets| sets.layout_modifiers),
    })
}
