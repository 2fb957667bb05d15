use godot::prelude::*;

use super::class::fog_class;
use crate::backend::Meshes;

fog_class! {
    /// Covers a 3D level with fog of war. Unseen cells are dark, remembered cells are dim, and spawns
    /// that are out of sight are hidden.
    ///
    /// Add this node beside your generator or world, and set [member generator] and [member follow].
    /// The fog
    /// works with any materials, and with a camera at any height. It also covers the sky.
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
    DungeonFog3D: Node3D, INode3D, Node3DNotification, Meshes
    fields {}
}

impl DungeonFog3D {
    fn prepare_node(_: &mut Gd<Node3D>) {}

    /// A wall of any height stays within its cell.
    fn wall_settings(&self) -> (f32, i64) {
        (0.0, 0)
    }
}
