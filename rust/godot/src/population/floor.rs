use dungeon_core::run::{Floor, Parts};
use godot::prelude::*;

use super::DungeonPopulation;
use crate::layouts::LayoutSlot;
use crate::theme::{DungeonTheme2D, DungeonTheme3D};

/// The settings for a range of depths in a run of floors.
///
/// The layout, the population and each theme are drawn apart, among the floors that serve the depth
/// and set them. With none, the generator's own is used.
///
/// ```gdscript
/// var caves := DungeonFloor.new()
/// caves.max_depth = 3
/// caves.layout = DungeonCaveLayout.new()
/// generator.floors.append(caves)
/// generator.depth += 1
/// generator.generate()
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonFloor {
    /// The first depth that it serves.
    #[export(range = (1.0, 100.0, 1.0, or_greater, or_less))]
    #[init(val = Floor::default().min_depth)]
    min_depth: i64,
    /// The last depth that it serves, or -1 for no limit.
    #[export(range = (-1.0, 100.0, 1.0, or_greater))]
    #[init(val = Floor::default().max_depth)]
    max_depth: i64,
    /// Its share of the draws where floors overlap.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = Floor::default().weight)]
    weight: f64,
    /// What kind of dungeon these depths are.
    #[export]
    pub(crate) layout: LayoutSlot,
    /// What is put on them.
    #[export]
    pub(crate) population: Option<Gd<DungeonPopulation>>,
    /// How a [DungeonGenerator2D] paints them.
    #[export]
    pub(crate) theme_2d: Option<Gd<DungeonTheme2D>>,
    /// How a [DungeonGenerator3D] builds them.
    #[export]
    pub(crate) theme_3d: Option<Gd<DungeonTheme3D>>,
    base: Base<Resource>,
}

impl DungeonFloor {
    pub fn settings(&self) -> Floor {
        let sets = Parts {
            layout: self.layout.0.is_some(),
            population: self.population.is_some(),
            theme_2d: self.theme_2d.is_some(),
            theme_3d: self.theme_3d.is_some(),
        };
        Floor { min_depth: self.min_depth, max_depth: self.max_depth, weight: self.weight, sets }
    }
}
