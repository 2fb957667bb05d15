use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::maze::{Algorithm, BY_COVERAGE, MazeLayout};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{LayoutResource, framed_layout};
use crate::convert::{ToEngine, choice, int, size, span};
use crate::property::hide_if;

framed_layout! {
    /// A maze with rooms in it.
    ///
    /// A perfect maze is thinned out from its dead ends and given loops. Then each room goes where
    /// it suits the corridors best. With no sparseness, loops or rooms, the maze stays perfect:
    ///
    /// ```gdscript
    /// var layout := DungeonMazeLayout.new()
    /// layout.sparseness = 0.0
    /// layout.loop_share = 0.0
    /// layout.room_count = Vector2i.ZERO
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    DungeonMazeLayout, MazeLayout {
        /// How the maze is made, which sets its texture: one of the `ALGORITHM_` constants.
        #[export_group(name = "Maze")]
        #[export]
        #[var(hint = ENUM, hint_string = "Eller,Binary Tree,Recursive Division,Recursive Backtracker")]
        algorithm: i64,
        /// In cells.
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = MazeLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// The cells of rock between two corridors. [member min_wall_thickness] applies if it is
        /// larger.
        #[export(range = (1.0, 16.0, 1.0))]
        #[init(val = MazeLayout::default().wall_thickness.into())]
        wall_thickness: i64,
        /// The share of the maze that is filled in again, from its dead ends back.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().sparseness)]
        sparseness: f64,
        /// The share of the remaining dead ends that are joined to a corridor, making loops.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().loop_share)]
        loop_share: f64,

        /// The fewest rooms (x) and the most (y). With y at -1, [member room_coverage] decides, so
        /// that the number follows the map's size. If too few fit, the map has a warning.
        #[export_group(name = "Rooms")]
        #[export]
        #[var(set, hint = RANGE, hint_string = "-1,64,1,or_greater")]
        #[init(val = MazeLayout::default().room_count.to_engine())]
        room_count: Vector2i,
        /// About what share of the map goes to rooms and their walls, while the y of
        /// [member room_count] is -1.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().room_coverage)]
        room_coverage: f64,
        /// The smallest room, in floor cells. Rooms line up with the corridors, so where corridors
        /// and walls are one cell wide their sides are odd.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = MazeLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The largest room, in floor cells.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = MazeLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,
        /// What a place for a room gains for each piece of corridor along its walls.
        #[export(range = (0.0, 10.0, 0.1, or_greater))]
        #[init(val = MazeLayout::default().beside_corridor_weight)]
        beside_corridor_weight: f64,
        /// What a place for a room loses for each piece of corridor that it covers.
        #[export(range = (0.0, 10.0, 0.1, or_greater))]
        #[init(val = MazeLayout::default().over_corridor_weight)]
        over_corridor_weight: f64,
        /// The chance that a room's wall with a corridor behind it gets an entrance that the room
        /// does not need. No wall has more than one.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().extra_entrance_chance)]
        extra_entrance_chance: f64,
        /// Whether to put a door in every entrance.
        #[export]
        #[init(val = MazeLayout::default().doors)]
        doors: bool,
    }
}

#[godot_api]
impl DungeonMazeLayout {
    /// An even texture with many short branches.
    #[constant]
    const ALGORITHM_ELLER: i64 = 0;
    /// Drifts diagonally to an open top row and left column.
    #[constant]
    const ALGORITHM_BINARY_TREE: i64 = 1;
    /// Long straight walls and corridors.
    #[constant]
    const ALGORITHM_RECURSIVE_DIVISION: i64 = 2;
    /// Long winding corridors and few dead ends.
    #[constant]
    const ALGORITHM_RECURSIVE_BACKTRACKER: i64 = 3;

    /// Sets [member room_count].
    #[func]
    fn set_room_count(&mut self, count: Vector2i) {
        let before = std::mem::replace(&mut self.room_count, count);
        // Only when it shows other settings, since rebuilding the inspector ends a drag.
        if before.y.signum() != count.y.signum() {
            self.base_mut().notify_property_list_changed();
        }
    }
}

#[godot_api]
impl IResource for DungeonMazeLayout {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(self.room_count.y != BY_COVERAGE, property, &["room_coverage"]);
        let room_settings = [
            "min_room_size",
            "max_room_size",
            "beside_corridor_weight",
            "over_corridor_weight",
            "extra_entrance_chance",
            "doors",
        ];
        hide_if(self.room_count.y == 0, property, &room_settings);
    }
}

#[godot_dyn]
impl LayoutResource for DungeonMazeLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        use Algorithm::{BinaryTree, Eller, RecursiveBacktracker, RecursiveDivision};
        let algorithms = [Eller, BinaryTree, RecursiveDivision, RecursiveBacktracker];
        Ok(Arc::new(MazeLayout {
            frame: self.frame()?,
            algorithm: choice("algorithm", self.algorithm, &algorithms)?,
            corridor_width: int("corridor_width", self.corridor_width)?,
            wall_thickness: int("wall_thickness", self.wall_thickness)?,
            sparseness: self.sparseness,
            loop_share: self.loop_share,
            room_count: span(self.room_count),
            room_coverage: self.room_coverage,
            min_room_size: size(self.min_room_size),
            max_room_size: size(self.max_room_size),
            beside_corridor_weight: self.beside_corridor_weight,
            over_corridor_weight: self.over_corridor_weight,
            extra_entrance_chance: self.extra_entrance_chance,
            doors: self.doors,
        }))
    }
}
