use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::{Bend, BspLayout, CorridorStyle, SplitAxis};
use dungeon_core::generate::layout::connector::Piece;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::{ToEngine, choice, int, size};
use crate::util::property::hide_if;

framed_layout! {
    /// Generates the classic dungeon: rectangular rooms joined by corridors.
    ///
    /// Assign this resource to a generator's `layout` property.
    ///
    /// ```gdscript
    /// var layout := DungeonBspLayout.new()
    /// layout.size = Vector2i(96, 64)
    /// layout.loop_chance = 0.5
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// BSP means binary space partitioning. The map is split into two parts, and each part is split
    /// again. A part that is not split any further is called a leaf. Each leaf gets one room, and a
    /// corridor joins the two sides of every split.
    DungeonBspLayout, BspLayout {
        /// How the direction of each split of the map is chosen: [constant SPLIT_LONGER_SIDE] or
        /// [constant SPLIT_RANDOM].
        #[export_group(name = "Splitting")]
        #[export]
        #[var(hint = ENUM, hint_string = "Longer Side,Random")]
        split_axis: i64,
        /// The lowest position of a split, as a fraction of the side that is split. 0.5 is the
        /// middle. A wide range from this value to [member max_split_ratio] mixes large and small
        /// rooms.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().min_split_ratio)]
        min_split_ratio: f64,
        /// The highest position of a split, as a fraction of the side that is split. 0.5 is the
        /// middle. A wide range from [member min_split_ratio] to this value mixes large and small
        /// rooms.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().max_split_ratio)]
        max_split_ratio: f64,
        /// The maximum number of times in a row that a part of the map is split. A lower value
        /// gives fewer rooms. At 0, the map has one room.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = BspLayout::default().max_depth.into())]
        max_depth: i64,
        /// The minimum width and height of a leaf, in cells. A leaf is the part of the map that
        /// holds one room, so a higher value gives fewer rooms. A split always leaves enough space
        /// for [member min_room_size], even if this value is lower.
        #[export]
        #[var(hint = RANGE, hint_string = "1,64,1,or_greater")]
        #[init(val = BspLayout::default().min_leaf_size.to_engine())]
        min_leaf_size: Vector2i,
        /// The minimum area, in cells, that a part of the map needs to be split again. A higher
        /// value gives fewer and larger rooms.
        #[export(range = (0.0, 2000.0, 1.0, or_greater))]
        #[init(val = BspLayout::default().min_split_area.into())]
        min_split_area: i64,
        /// The chance, from 0 to 1, that a part of the map stays whole although it is large enough
        /// to split. Such a part has space for a large room.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().stop_chance)]
        stop_chance: f64,
        /// The amount that is added to [member stop_chance] each time a part of the map is split. A
        /// higher value makes small parts more likely to stay whole than large parts.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().stop_chance_per_level)]
        stop_chance_per_level: f64,

        /// The minimum width and height of a room, in floor cells. Walls are not counted.
        #[export_group(name = "Rooms")]
        #[export]
        #[var(hint = RANGE, hint_string = "2,64,1,or_greater")]
        #[init(val = BspLayout::default().min_room_size.to_engine())]
        min_room_size: Vector2i,
        /// The maximum width and height of a room, in floor cells. Walls are not counted.
        #[export]
        #[var(hint = RANGE, hint_string = "2,64,1,or_greater")]
        #[init(val = BspLayout::default().max_room_size.to_engine())]
        max_room_size: Vector2i,
        /// The number of rock cells between a room and the edge of its leaf (the part of the map
        /// that holds the room). At 0, rooms can merge into irregular shapes.
        ///
        /// With [constant CORRIDOR_FACING_WALLS], corridors stay clear of other rooms if
        /// `2 * room_padding` is at least `corridor_width + 2 * min_wall_thickness`.
        #[export(range = (0.0, 16.0, 1.0, or_greater))]
        #[init(val = BspLayout::default().room_padding.into())]
        room_padding: i64,
        /// How much smaller a room can become at random, as a fraction of its width and height. At
        /// 0, each room is as large as its part of the map and [member max_room_size] allow. At 1,
        /// a room can have any size down to [member min_room_size].
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().room_shrink)]
        room_shrink: f64,

        /// The shape of the corridors, and which rooms they join. Use one of the `CORRIDOR_`
        /// constants.
        #[export_group(name = "Corridors")]
        #[export]
        #[var(set, hint = ENUM, hint_string = "Facing Walls,First Rooms,Nearest Rooms")]
        corridor_style: i64,
        /// The direction in which an L-shaped corridor starts: [constant BEND_RANDOM] or
        /// [constant BEND_HORIZONTAL_FIRST]. Not used when [member corridor_style] is
        /// [constant CORRIDOR_FACING_WALLS].
        #[export]
        #[var(hint = ENUM, hint_string = "Random,Horizontal First")]
        corridor_bend: i64,
        /// The width of corridors, in cells. Must not be larger than either side of
        /// [member min_room_size].
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = BspLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// The chance, from 0 to 1, that a second corridor joins the two sides of a split, which
        /// makes a loop. Applies only where the two sides have more than two rooms in total.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BspLayout::default().loop_chance)]
        loop_chance: f64,
        /// If `true`, a door is placed where a corridor enters a room. A corridor that only runs
        /// along the side of a room gets no door.
        #[export]
        #[init(val = BspLayout::default().doors)]
        doors: bool,
    }
}

#[godot_api]
impl DungeonBspLayout {
    /// Each split divides the longer side of a part of the map, so the parts stay nearly square.
    #[constant]
    const SPLIT_LONGER_SIDE: i64 = 0;
    /// Each split is horizontal or vertical at random, so some parts of the map are long and
    /// narrow.
    #[constant]
    const SPLIT_RANDOM: i64 = 1;
    /// A corridor is straight where two walls face each other, and Z-shaped elsewhere. A corridor
    /// can end at another corridor.
    #[constant]
    const CORRIDOR_FACING_WALLS: i64 = 0;
    /// An L-shaped corridor joins the centres of two rooms: the top left room on each side of a
    /// split. The corridor cuts through any room on its way.
    #[constant]
    const CORRIDOR_FIRST_ROOMS: i64 = 1;
    /// An L-shaped corridor joins the centres of the two rooms that are nearest to each other
    /// across a split.
    #[constant]
    const CORRIDOR_NEAREST_ROOMS: i64 = 2;
    /// An L-shaped corridor starts horizontally or vertically, at random.
    #[constant]
    const BEND_RANDOM: i64 = 0;
    /// An L-shaped corridor runs horizontally first, and then vertically.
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
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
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
