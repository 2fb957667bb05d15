use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::bsp::{Bend, BspLayout, CorridorStyle, SplitAxis};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{LayoutResource, framed_layout};
use crate::convert::{ToEngine, choice, int, size};
use crate::property::hide_if;

framed_layout! {
    /// Rectangular rooms joined by corridors: the classic dungeon.
    ///
    /// The map is split in two again and again. Each part that is left, a leaf, gets a room, and a
    /// corridor crosses every split.
    ///
    /// ```gdscript
    /// var layout := DungeonBspLayout.new()
    /// layout.size = Vector2i(96, 64)
    /// layout.loop_chance = 0.5
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    DungeonBspLayout, BspLayout {
        /// Which way a part is split: one of the `SPLIT_` constants.
        #[export_group(name = "Splitting")]
        #[export]
        #[var(hint = ENUM, hint_string = "Longer Side,Random")]
        split_axis: i64,
        /// The earliest place for a split, as a share of the side.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().min_split_ratio)]
        min_split_ratio: f64,
        /// The latest place for a split, as a share of the side.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().max_split_ratio)]
        max_split_ratio: f64,
        /// The most splits above any leaf. At 0 the map is one room.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = BspLayout::default().max_depth.into())]
        max_depth: i64,
        /// No split leaves a part smaller than this, nor one too small for the smallest room.
        #[export]
        #[var(hint = RANGE, hint_string = "1,64,1,or_greater")]
        #[init(val = BspLayout::default().min_leaf_size.to_engine())]
        min_leaf_size: Vector2i,
        /// A part of fewer cells than this is not split.
        #[export(range = (0.0, 2000.0, 1.0, or_greater))]
        #[init(val = BspLayout::default().min_split_area.into())]
        min_split_area: i64,
        /// The chance that a part which could be split is not, leaving space for a big room.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().stop_chance)]
        stop_chance: f64,
        /// Added to [member stop_chance] for each split above the part.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().stop_chance_per_level)]
        stop_chance_per_level: f64,

        /// The smallest room, in floor cells.
        #[export_group(name = "Rooms")]
        #[export]
        #[var(hint = RANGE, hint_string = "2,64,1,or_greater")]
        #[init(val = BspLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The largest room, in floor cells.
        #[export]
        #[var(hint = RANGE, hint_string = "2,64,1,or_greater")]
        #[init(val = BspLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,
        /// The cells of rock between a room and the edge of its leaf. At 0, rooms may merge into
        /// odd shapes. Corridors keep clear of rooms if twice this is at least
        /// [member corridor_width] plus twice [member min_wall_thickness].
        #[export(range = (0.0, 16.0, 1.0, or_greater))]
        #[init(val = BspLayout::default().room_padding.into())]
        room_padding: i64,
        /// The largest share of each side that a room may lose at random. At 0, rooms fill their
        /// leaves; at 1 they have any size down to [member min_room_size].
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().room_shrink)]
        room_shrink: f64,

        /// How the two sides of a split are joined: one of the `CORRIDOR_` constants.
        #[export_group(name = "Corridors")]
        #[export]
        #[var(set, hint = ENUM, hint_string = "Facing Walls,First Rooms,Nearest Rooms")]
        corridor_style: i64,
        /// Which leg of an L-shaped corridor comes first: one of the `BEND_` constants.
        #[export]
        #[var(hint = ENUM, hint_string = "Random,Horizontal First")]
        corridor_bend: i64,
        /// In cells. It may not exceed [member min_room_size].
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = BspLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// The chance that a split with more than two rooms gets a second corridor, making a loop.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().loop_chance)]
        loop_chance: f64,
        /// Whether to put a door wherever a corridor enters a room squarely.
        #[export]
        #[init(val = BspLayout::default().doors)]
        doors: bool,
    }
}

#[godot_api]
impl DungeonBspLayout {
    /// Split across the longer side, which keeps leaves near square.
    #[constant]
    const SPLIT_LONGER_SIDE: i64 = 0;
    /// Split either way.
    #[constant]
    const SPLIT_RANDOM: i64 = 1;
    /// Straight where walls face each other and Z-shaped otherwise. May end on another corridor.
    #[constant]
    const CORRIDOR_FACING_WALLS: i64 = 0;
    /// L-shaped between the centres of each side's first room, through whatever lies between.
    #[constant]
    const CORRIDOR_FIRST_ROOMS: i64 = 1;
    /// L-shaped between the centres of the nearest pair of rooms.
    #[constant]
    const CORRIDOR_NEAREST_ROOMS: i64 = 2;
    /// Either leg first.
    #[constant]
    const BEND_RANDOM: i64 = 0;
    /// Along the row first, then along the column.
    #[constant]
    const BEND_HORIZONTAL_FIRST: i64 = 1;

    /// Sets [member corridor_style].
    #[func]
    fn set_corridor_style(&mut self, style: i64) {
        self.corridor_style = style;
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl IResource for DungeonBspLayout {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(self.corridor_style == Self::CORRIDOR_FACING_WALLS, property, &["corridor_bend"]);
    }
}

#[godot_dyn]
impl LayoutResource for DungeonBspLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        use CorridorStyle::{Facing, FirstRooms, NearestRooms};
        Ok(Arc::new(BspLayout {
            frame: self.frame()?,
            split_axis: choice(
                "split_axis",
                self.split_axis,
                &[SplitAxis::LongerSide, SplitAxis::Random],
            )?,
            min_split_ratio: self.min_split_ratio,
            max_split_ratio: self.max_split_ratio,
            max_depth: int("max_depth", self.max_depth)?,
            min_leaf_size: size(self.min_leaf_size),
            min_split_area: int("min_split_area", self.min_split_area)?,
            stop_chance: self.stop_chance,
            stop_chance_per_level: self.stop_chance_per_level,
            min_room_size: size(self.min_room_size),
            max_room_size: size(self.max_room_size),
            room_padding: int("room_padding", self.room_padding)?,
            room_shrink: self.room_shrink,
            corridor_style: choice(
                "corridor_style",
                self.corridor_style,
                &[Facing, FirstRooms, NearestRooms],
            )?,
            corridor_bend: choice(
                "corridor_bend",
                self.corridor_bend,
                &[Bend::Random, Bend::HorizontalFirst],
            )?,
            corridor_width: int("corridor_width", self.corridor_width)?,
            loop_chance: self.loop_chance,
            doors: self.doors,
        }))
    }
}
