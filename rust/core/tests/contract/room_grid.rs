use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::{Size, Span};
use proptest::array::uniform5;
use proptest::prelude::*;

use crate::{Case, case, frames, shares, sizes};

prop_compose! {
    pub fn cases()(
        frame in frames(),
        (slot_size, wall_thickness) in (sizes(3..18), 1..4),
        (min_room_size, larger) in (sizes(2..8), sizes(0..12)),
        exit_weights in uniform5(shares()),
        (corridor_width, fill_slots, doors) in (1..4, any::<bool>(), any::<bool>()),
        room_count in prop_oneof![2 => Just(Span::default()), 1 => (2..9, 0..4).prop_map(|(min, more)| Span::new(min, min + more))],
    ) -> Case {
        let layout = RoomGridLayout {
            frame,
            slot_size,
            wall_thickness,
            fill_slots,
            min_room_size,
            max_room_size: Size::new(min_room_size.width + larger.width, min_room_size.height + larger.height),
            exit_weights,
            corridor_width,
            doors,
            room_count,
        };
        case(layout, Some(frame))
    }
}
