use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::room_grid::RoomGridLayout;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{LayoutResource, framed_layout};
use crate::convert::{ToEngine, int, size};
use crate::property::hide_if;

framed_layout! {
    /// A grid of rooms whose exits match, for games that show one room at a time.
    ///
    /// Each slot of the grid draws a type of room by weight, among those that fit the rooms above
    /// and to the left. Groups of rooms that are left apart are then joined. A room reports its
    /// [member DungeonMapArea.slot], [member DungeonMapArea.slot_rect] and
    /// [member DungeonMapArea.exits].
    ///
    /// ```gdscript
    /// generator.layout = DungeonRoomGridLayout.new()
    /// for room in generator.generate().get_rooms():
    ///     print(room.slot, " has exits ", room.exits)
    /// ```
    DungeonRoomGridLayout, RoomGridLayout {
        /// The cells from one room to the next, one wall included. The grid has as many slots as
        /// fit [member size], and is centred in it.
        #[export_group(name = "Slots")]
        #[export]
        #[var(hint = RANGE, hint_string = "3,256,1")]
        #[init(val = RoomGridLayout::default().slot_size.to_engine())]
        slot_size: Vector2i,
        /// The least rock between two rooms, in cells. At 2 each room has walls of its own.
        /// [member min_wall_thickness] applies if it is larger.
        #[export(range = (1.0, 16.0, 1.0))]
        #[init(val = RoomGridLayout::default().wall_thickness.into())]
        wall_thickness: i64,
        /// Whether rooms fill their slots and share walls. If not, they vary in size and place, and
        /// corridors run between them.
        #[export]
        #[var(set)]
        #[init(val = RoomGridLayout::default().fill_slots)]
        fill_slots: bool,
        /// The smallest room, in floor cells, while [member fill_slots] is off.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = RoomGridLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The largest room, in floor cells, while [member fill_slots] is off. No room outgrows
        /// its slot.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = RoomGridLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,

        /// How likely a slot that no exit leads to is to stay empty. Joining may still fill it.
        #[export_group(name = "Room Types")]
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[0])]
        empty_weight: f64,
        /// How likely a room with one exit is. Even at 0, a slot may have no other choice.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[1])]
        one_exit_weight: f64,
        /// How likely a room with two exits is.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[2])]
        two_exits_weight: f64,
        /// How likely a room with three exits is.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[3])]
        three_exits_weight: f64,
        /// How likely a room with four exits is. More exits make more loops.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[4])]
        four_exits_weight: f64,

        /// The width of exits and corridors, in cells.
        #[export_group(name = "Corridors")]
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = RoomGridLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// Whether to put a door in every exit.
        #[export]
        #[init(val = RoomGridLayout::default().doors)]
        doors: bool,
    }
}

#[godot_api]
impl DungeonRoomGridLayout {
    /// Sets [member fill_slots].
    #[func]
    fn set_fill_slots(&mut self, fill: bool) {
        self.fill_slots = fill;
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl IResource for DungeonRoomGridLayout {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(self.fill_slots, property, &["min_room_size", "max_room_size"]);
    }
}

#[godot_dyn]
impl LayoutResource for DungeonRoomGridLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(RoomGridLayout {
            frame: self.frame()?,
            slot_size: size(self.slot_size),
            wall_thickness: int("wall_thickness", self.wall_thickness)?,
            fill_slots: self.fill_slots,
            min_room_size: size(self.min_room_size),
            max_room_size: size(self.max_room_size),
            exit_weights: [
                self.empty_weight,
                self.one_exit_weight,
                self.two_exits_weight,
                self.three_exits_weight,
                self.four_exits_weight,
            ],
            corridor_width: int("corridor_width", self.corridor_width)?,
            doors: self.doors,
        }))
    }
}
