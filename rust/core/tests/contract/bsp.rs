use dungeon_core::Size;
use dungeon_core::generate::layout::bsp::{Bend, BspLayout, CorridorStyle, SplitAxis};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Case, case, frames, shares, sizes};

prop_compose! {
    pub fn cases()(
        frame in frames(),
        split_axis in select(&[SplitAxis::LongerSide, SplitAxis::Random]),
        ratios in (shares(), shares()),
        (max_depth, min_leaf_size, min_split_area) in (0..12, sizes(1..12), 0..200),
        (stop_chance, stop_chance_per_level) in (0.0..0.1, 0.0..0.1),
        (min_room_size, larger) in (sizes(2..7), sizes(0..20)),
        (room_padding, room_shrink) in (0..4, shares()),
        corridor_style in select(&[CorridorStyle::Facing, CorridorStyle::FirstRooms, CorridorStyle::NearestRooms]),
        corridor_bend in select(&[Bend::Random, Bend::HorizontalFirst]),
        (corridor_width, loop_chance, doors) in (1..4, shares(), any::<bool>()),
    ) -> Case {
        let layout = BspLayout {
            frame,
            split_axis,
            min_split_ratio: ratios.0.min(ratios.1),
            max_split_ratio: ratios.0.max(ratios.1),
            max_depth,
            min_leaf_size,
            min_split_area,
            stop_chance,
            stop_chance_per_level,
            min_room_size,
            max_room_size: Size::new(min_room_size.width + larger.width, min_room_size.height + larger.height),
            room_padding,
            room_shrink,
            corridor_style,
            corridor_bend,
            corridor_width,
            loop_chance,
            doors,
        };
        case(layout, Some(frame))
    }
}
