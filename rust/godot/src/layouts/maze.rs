use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::maze::{Algorithm, BY_COVERAGE, MazeLayout};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::{ToEngine, choice, int, size, span};
use crate::util::property::hide_if;

framed_layout! {
    /// Generates a maze, with or without rooms.
    ///
    /// Assign this resource to a generator's `layout` property. This example makes a perfect maze,
    /// which has exactly one route between any two places:
    ///
    /// ```gdscript
    /// var layout := DungeonMazeLayout.new()
    /// layout.sparseness = 0.0
    /// layout.loop_share = 0.0
    /// layout.room_count = Vector2i.ZERO
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// The layout always starts with a perfect maze. It fills in some dead ends
    /// ([member sparseness]) and joins others into loops ([member loop_share]). Then it places each
    /// room where the room fits the corridors best.
    DungeonMazeLayout, MazeLayout {
        /// The algorithm that makes the maze, which decides how long and winding the corridors are.
        /// Use one of the `ALGORITHM_` constants.
        #[export_group(name = "Maze")]
        #[export]
        #[var(hint = ENUM, hint_string = "Eller,Binary Tree,Recursive Division,Recursive Backtracker")]
        algorithm: i64,
        /// The width of the maze's corridors, in cells.
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = MazeLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// The thickness of the rock between two corridors, in cells. If
        /// [member min_wall_thickness] is larger, that value is used instead.
        #[export(range = (1.0, 16.0, 1.0))]
        #[init(val = MazeLayout::default().wall_thickness.into())]
        wall_thickness: i64,
        /// The fraction of the maze that is filled with rock again, starting from the dead ends. At
        /// 0, the whole maze is kept. A higher value leaves fewer corridors.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().sparseness)]
        sparseness: f64,
        /// The fraction of dead ends that are joined to another corridor, which makes loops.
        /// Applies to the dead ends that remain after [member sparseness]. At 0, no dead end is
        /// joined.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().loop_share)]
        loop_share: f64,

        /// The minimum (x) and maximum (y) number of rooms. If y is -1, [member room_coverage]
        /// decides the number, so a larger map gets more rooms. Use (0, 0) for a maze without
        /// rooms. If too few rooms fit, the level is still generated, with a warning.
        #[export_group(name = "Rooms")]
        #[export]
        #[var(set, hint = RANGE, hint_string = "-1,64,1,or_greater")]
        #[init(val = MazeLayout::default().room_count.to_engine())]
        room_count: Vector2i,
        /// The approximate fraction of the map that rooms and their walls cover. Used only when the
        /// y of [member room_count] is -1.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().room_coverage)]
        room_coverage: f64,
        /// The minimum width and height of a room, in floor cells. Rooms line up with the maze's
        /// corridors. If corridors and walls are 1 cell wide, a room's width and height are
        /// therefore odd numbers.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = MazeLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The maximum width and height of a room, in floor cells. Walls are not counted.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = MazeLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,
        /// How strongly rooms prefer positions next to corridors. Each room takes the position with
        /// the best rating. A position gains this value for each corridor point along the room's
        /// walls. This weight and [member over_corridor_weight] must not both be 0.
        #[export(range = (0.0, 10.0, 0.1, or_greater))]
        #[init(val = MazeLayout::default().beside_corridor_weight)]
        beside_corridor_weight: f64,
        /// How strongly rooms avoid covering corridors. Each room takes the position with the best
        /// rating. A position loses this value for each corridor point that the room would cover.
        /// This weight and [member beside_corridor_weight] must not both be 0.
        #[export(range = (0.0, 10.0, 0.1, or_greater))]
        #[init(val = MazeLayout::default().over_corridor_weight)]
        over_corridor_weight: f64,
        /// The chance, from 0 to 1, that a room gets an extra entrance in a wall that has a
        /// corridor behind it. Each wall of a room has at most one entrance.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = MazeLayout::default().extra_entrance_chance)]
        extra_entrance_chance: f64,
        /// If `true`, a door is placed in every entrance of a room.
        #[export]
        #[init(val = MazeLayout::default().doors)]
        doors: bool,
    }
}

#[godot_api]
impl DungeonMazeLayout {
    /// Eller's algorithm. The maze looks even, and has many short branches.
    #[constant]
    const ALGORITHM_ELLER: i64 = 0;
    /// The binary tree algorithm. Routes lead diagonally toward the top row and the left column,
    /// which are straight, open corridors.
    #[constant]
    const ALGORITHM_BINARY_TREE: i64 = 1;
    /// The recursive division algorithm. The maze has long, straight walls and corridors.
    #[constant]
    const ALGORITHM_RECURSIVE_DIVISION: i64 = 2;
    /// The recursive backtracker algorithm. The maze has long, winding corridors and few dead ends.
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
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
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
