use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use godot::prelude::*;

use crate::resources::layout::{LayoutResource, LayoutSlot, LayoutSlots};
use crate::util::convert::{self, ToEngine, int};

/// Stacks other layouts into one level of several storeys, which stairs join.
///
/// Assign this resource to a generator's `layout` property. This example puts a keep above a cave:
///
/// ```gdscript
/// var keep := DungeonBspLayout.new()
/// var stack := DungeonStackLayout.new()
/// stack.layouts = [keep, DungeonCaveLayout.new()]
/// stack.storey_count = 2
/// generator.layout = stack
/// var map := generator.generate()
/// $Goal.global_position = generator.cell_to_global(map.exit, map.exit_storey)
/// ```
///
/// The start is on storey 0, and the exit is on the last storey. Distances, roles, the population and
/// locks count over the whole level. The generator's `layout_modifiers` run on each storey.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonStackLayout {
    /// The layout of each storey, from storey 0 on. If there are more storeys than layouts, the list
    /// is repeated. An empty list or element means a [DungeonBspLayout]. A [DungeonDrawnLayout], a
    /// [DungeonGraphLayout] or another stack is an error.
    #[export]
    layouts: LayoutSlots,
    /// The width and height of every storey in cells, including its border. It replaces the `size` of
    /// each of [member layouts]. Its height times [member storey_count] may be at most 4096.
    #[export]
    #[var(hint = RANGE, hint_string = "3,4096,1")]
    #[init(val = StackSettings::default().size.to_engine())]
    size: Vector2i,
    /// The number of storeys, from 1 to 64.
    #[export(range = (1.0, 64.0, 1.0))]
    #[init(val = StackSettings::default().storey_count.into())]
    storey_count: i64,
    /// If `true`, each storey lies above the one before it, as in a tower. If `false`, the stairs lead
    /// down from the start.
    #[export]
    #[init(val = StackSettings::default().goes_up)]
    goes_up: bool,
    /// The fewest (x) and the most (y) stairs between two storeys, from 1 to 8.
    #[export]
    #[var(hint = RANGE, hint_string = "1,8,1")]
    #[init(val = StackSettings::default().stair_count.to_engine())]
    stair_count: Vector2i,
    /// The number of cells that a stair covers between its two landings. In 3D, a longer stair is less
    /// steep.
    #[export(range = (1.0, 16.0, 1.0))]
    #[init(val = StackSettings::default().stair_length.into())]
    stair_length: i64,
    /// The chance that a room above another room gets an opening in its floor, with a railing around
    /// it. A player can then look down into the lower room.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = StackSettings::default().open_hall_chance)]
    open_hall_chance: f64,
    base: Base<Resource>,
}

#[godot_dyn]
impl LayoutResource for DungeonStackLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        self.stacked(Vec::new())
    }

    fn storey_layouts(&self) -> Option<Vec<LayoutSlot>> {
        Some(self.layouts.list())
    }

    fn stacked(&self, layouts: Vec<Arc<dyn Layout>>) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(StackLayout::new(StackSettings {
            layouts,
            size: convert::size(self.size),
            storey_count: int("storey_count", self.storey_count)?,
            stair_count: convert::span(self.stair_count),
            stair_length: int("stair_length", self.stair_length)?,
            goes_up: self.goes_up,
            open_hall_chance: self.open_hall_chance,
        })?))
    }
}
