use dungeon_core::map::{Stack, Stair};
use godot::prelude::*;

use crate::util::convert::{self, ToEngine};

/// Describes one stair of a [DungeonMap], which leads from one storey to the next.
///
/// A stair is a straight row of [member cells], with a landing at each end. The cells are not walkable
/// on either storey. On the map, taking the stair is one step from one landing to the other.
///
/// ```gdscript
/// for stair in map.get_stairs():
///     var sign: Node3D = SIGN.instantiate()
///     add_child(sign)
///     sign.global_position = generator.cell_to_global(stair.from, stair.storey)
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonMapStair {
    /// The stair leads from this storey to the next one, which is `storey + 1`.
    #[var(no_set)]
    storey: i64,
    /// The landing on [member storey]. This cell is walkable.
    #[var(no_set)]
    from: Vector2i,
    /// The landing on the next storey. This cell is walkable.
    #[var(no_set)]
    to: Vector2i,
    /// The cells between the two landings, in order from [member from] to [member to].
    #[var(no_set)]
    cells: Array<Vector2i>,
    /// The direction from [member from] to [member to], such as `Vector2i.RIGHT`.
    #[var(no_set)]
    facing: Vector2i,
    /// `true` if the next storey lies above [member storey]. See [member DungeonStackLayout.goes_up].
    #[var(no_set)]
    goes_up: bool,
}

impl DungeonMapStair {
    pub fn wrap(stack: &Stack, stair: Stair) -> Gd<Self> {
        let cells = (1..=stair.length()).map(|steps| stair.from() + stair.facing.offset() * steps);
        Gd::from_object(Self {
            storey: stair.storey as i64,
            from: stair.from().to_engine(),
            to: stair.to().to_engine(),
            cells: convert::cells(cells),
            facing: stair.facing.to_engine(),
            goes_up: stack.goes_up,
        })
    }
}
