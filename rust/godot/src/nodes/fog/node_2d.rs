use godot::prelude::*;

use super::class::fog_class;
use crate::backend::Tiles;

/// Above spawns and most of a game, and below the overlays.
const Z_INDEX: i32 = 900;

fog_class! {
    /// Covers a 2D level with fog of war. Unseen cells are dark, remembered cells are dim, and spawns
    /// that are out of sight are hidden.
    ///
    /// Add this node beside your generator or world, and set [member generator] and [member follow].
    /// It covers
    /// everything with a lower [member CanvasItem.z_index] in its canvas layer.
    ///
    /// ```gdscript
    /// fog.generator = generator
    /// fog.follow = player
    /// fog.blocked_cells.append(closed_door_cell)
    /// ```
    ///
    /// Sight follows the rules of [method DungeonMap.get_visible_cells]. Each new level starts hidden,
    /// and an edit keeps what is revealed. Hide this node to show the whole level. In the editor, the
    /// fog is not drawn.
    DungeonFog2D: Node2D, INode2D, CanvasItemNotification, Tiles
    fields {
        /// How many pixels a wall's tile reaches above its cell, as isometric walls do. That part of
        /// a wall is lit with its cell. At -1, the fog measures the walls around the level's start.
        #[export_group(name = "Tall Walls")]
        #[export(range = (-1.0, 256.0, 1.0, or_greater))]
        wall_overhang: f32 = -1.0,
        /// How many rock cells above a wall are lit with it. These are added to the theme's
        /// [member DungeonTheme2D.wall_face_height], whose faces and tops are always lit whole.
        #[export(range = (0.0, 8.0, 1.0))]
        extra_wall_cells: i64 = 0,
    }
}

impl DungeonFog2D {
    fn prepare_node(node: &mut Gd<Node2D>) {
        node.set_z_index(Z_INDEX);
    }

    fn wall_settings(&self) -> (f32, i64) {
        (self.wall_overhang, self.extra_wall_cells)
    }
}
