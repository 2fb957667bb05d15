use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::walker::WalkerLayout;
use godot::prelude::*;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::{ToEngine, int, size};

framed_layout! {
    /// Digs tunnels and small rooms with random walkers, as in Nuclear Throne.
    ///
    /// Assign this resource to a generator's `layout` property.
    ///
    /// ```gdscript
    /// var layout := DungeonWalkerLayout.new()
    /// layout.coverage = 0.45
    /// layout.turn_chance = 0.5
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// A walker digs one square of floor with each step. It can turn, fork, die or dig a room. If all
    /// walkers are dead, a new one starts beside the latest floor. The level is then divided into
    /// chambers at its narrow places. [method DungeonMap.get_rooms] returns these chambers.
    DungeonWalkerLayout, WalkerLayout {
        /// The walkers stop when this fraction of the cells inside the border is floor. The last room
        /// can add a few more cells.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().coverage)]
        coverage: f64,
        /// The width of the tunnels in cells, which is also the length of a step. If
        /// [member min_wall_thickness] is larger, it is used instead.
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = WalkerLayout::default().corridor_width.into())]
        corridor_width: i64,

        /// The chance, at each step, that a walker turns left or right. Low values give long, straight
        /// tunnels.
        #[export_group(name = "Steps")]
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().turn_chance)]
        turn_chance: f64,
        /// The chance, at each step, that a walker turns back. That leaves a dead end.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().reverse_chance)]
        reverse_chance: f64,
        /// The chance that a walker digs on where it would break into other floor. Otherwise it turns
        /// aside. Low values keep tunnels and rooms apart. High values give loops and open spaces.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().merge_chance)]
        merge_chance: f64,
        /// The direction that walkers prefer, with each axis from -1 to 1. With (1, 0), they begin at
        /// the left edge and drift right. With any bias, the player starts in the chamber where the
        /// walkers began.
        #[export]
        #[var(hint = RANGE, hint_string = "-1,1,0.01")]
        direction_bias: Vector2,

        /// The chance that a second walker branches off where a walker digs.
        #[export_group(name = "Walkers")]
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().fork_chance)]
        fork_chance: f64,
        /// The chance, at each step, that a walker dies, unless it is the only one. A walker also dies
        /// after eight steps in a row that dig nothing.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().death_chance)]
        death_chance: f64,
        /// The maximum number of walkers that are alive at one time.
        #[export(range = (1.0, 64.0, 1.0))]
        #[init(val = WalkerLayout::default().max_walkers.into())]
        max_walkers: i64,

        /// The chance that a walker tries to dig a room in place of one square. A room that would touch
        /// other floor is usually left out. See [member merge_chance].
        #[export_group(name = "Rooms")]
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = WalkerLayout::default().room_chance)]
        room_chance: f64,
        /// The smallest width and height of a room, in cells. Each is rounded up to whole steps.
        #[export]
        #[var(hint = RANGE, hint_string = "1,32,1")]
        #[init(val = WalkerLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The largest width and height of a room, in cells. Each is rounded up to whole steps.
        #[export]
        #[var(hint = RANGE, hint_string = "1,32,1")]
        #[init(val = WalkerLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,
        /// The level is divided into chambers wherever its width, in cells, is this value or less. Keep
        /// it above [member corridor_width]. This setting never changes a cell.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = WalkerLayout::default().narrows_width.into())]
        narrows_width: i64,
    }
}

#[godot_dyn]
impl LayoutResource for DungeonWalkerLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(WalkerLayout {
            frame: self.frame()?,
            coverage: self.coverage,
            corridor_width: int("corridor_width", self.corridor_width)?,
            turn_chance: self.turn_chance,
            reverse_chance: self.reverse_chance,
            merge_chance: self.merge_chance,
            direction_bias: self.direction_bias.to_array().map(f64::from),
            fork_chance: self.fork_chance,
            death_chance: self.death_chance,
            max_walkers: int("max_walkers", self.max_walkers)?,
            room_chance: self.room_chance,
            min_room_size: size(self.min_room_size),
            max_room_size: size(self.max_room_size),
            narrows_width: int("narrows_width", self.narrows_width)?,
        }))
    }
}
