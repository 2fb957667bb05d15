use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::{ToEngine, int, size, span};
use crate::util::property::hide_if;

framed_layout! {
    /// Generates a grid of rooms, for games that show one room at a time.
    ///
    /// Assign this resource to a generator's `layout` property.
    ///
    /// ```gdscript
    /// generator.layout = DungeonRoomGridLayout.new()
    /// for room in generator.generate().get_rooms():
    ///     print(room.slot, " has exits ", room.exits)
    /// ```
    ///
    /// The map is divided into equal rectangles, called slots. Each slot holds one room or stays
    /// empty. The weights decide how many exits a room gets, and the exits always match the rooms
    /// above and to the left. Separate groups of rooms are then joined. To choose the number of rooms
    /// instead, set [member room_count].
    ///
    /// To move a camera from room to room, read [member DungeonMapArea.slot],
    /// [member DungeonMapArea.slot_rect] and [member DungeonMapArea.exits].
    DungeonRoomGridLayout, RoomGridLayout {
        /// The minimum (x) and maximum (y) number of rooms. The rooms grow from the start's room in
        /// the middle of the grid, without loops, and with enough dead ends for the level's
        /// [DungeonRole] resources. At (0, 0), the room type weights decide each slot instead.
        #[export]
        #[var(set, hint = RANGE, hint_string = "0,64,1,or_greater")]
        room_count: Vector2i,
        /// The width and height of one slot of the grid, in cells. A slot holds one room and the
        /// wall that separates it from the next room. The grid has as many slots as fit in
        /// [member size], and is centred in the map.
        #[export_group(name = "Slots")]
        #[export]
        #[var(hint = RANGE, hint_string = "3,256,1")]
        #[init(val = RoomGridLayout::default().slot_size.to_engine())]
        slot_size: Vector2i,
        /// The minimum thickness of the rock between two rooms, in cells. At 2, each room has its
        /// own walls. If [member min_wall_thickness] is larger, that value is used instead.
        #[export(range = (1.0, 16.0, 1.0))]
        #[init(val = RoomGridLayout::default().wall_thickness.into())]
        wall_thickness: i64,
        /// If `true`, each room fills its slot of the grid and shares walls with its neighbours. If
        /// `false`, rooms vary in size and position, and corridors run between them.
        #[export]
        #[var(set)]
        #[init(val = RoomGridLayout::default().fill_slots)]
        fill_slots: bool,
        /// The minimum width and height of a room, in floor cells. Used only when
        /// [member fill_slots] is `false`.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = RoomGridLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The maximum width and height of a room, in floor cells. A room is never larger than its
        /// slot of the grid. Used only when [member fill_slots] is `false`.
        #[export]
        #[var(hint = RANGE, hint_string = "2,256,1")]
        #[init(val = RoomGridLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,

        /// How often a slot of the grid stays empty, relative to the weights of rooms with exits. A
        /// slot can stay empty only if no exit leads to it. An empty slot can still get a room
        /// later, to join separate groups of rooms.
        #[export_group(name = "Room Types")]
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[0])]
        empty_weight: f64,
        /// How often a room has one exit, relative to the other room type weights. Even at 0, such
        /// a room is placed where no other type fits the neighbouring rooms.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[1])]
        one_exit_weight: f64,
        /// How often a room has two exits, relative to the other room type weights. Even at 0, such
        /// a room is placed where no other type fits the neighbouring rooms.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[2])]
        two_exits_weight: f64,
        /// How often a room has three exits, relative to the other room type weights. A higher
        /// value makes more loops.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[3])]
        three_exits_weight: f64,
        /// How often a room has four exits, relative to the other room type weights. A higher value
        /// makes more loops.
        #[export(range = (0.0, 10.0, 0.05, or_greater))]
        #[init(val = RoomGridLayout::default().exit_weights[4])]
        four_exits_weight: f64,

        /// The width of the rooms' exits and of the corridors between rooms, in cells.
        #[export_group(name = "Corridors")]
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = RoomGridLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// If `true`, a door is placed in every exit of a room.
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

    /// Sets [member room_count].
    #[func]
    fn set_room_count(&mut self, count: Vector2i) {
        let before = std::mem::replace(&mut self.room_count, count);
        // Only when it shows other settings, since rebuilding the inspector ends a drag.
        if (before == Vector2i::ZERO) != (count == Vector2i::ZERO) {
            self.base_mut().notify_property_list_changed();
        }
    }
}

#[godot_api]
impl IResource for DungeonRoomGridLayout {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(self.fill_slots, property, &["min_room_size", "max_room_size"]);
        let weights = [
            "empty_weight",
            "one_exit_weight",
            "two_exits_weight",
            "three_exits_weight",
            "four_exits_weight",
        ];
        hide_if(self.room_count != Vector2i::ZERO, property, &weights);
    }
}

#[godot_dyn]
impl LayoutResource for DungeonRoomGridLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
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
            room_count: span(self.room_count),
        }))
    }
}
