use dungeon_core::Size;
use dungeon_core::generate::layout::walker::WalkerLayout;
use proptest::prelude::*;

use crate::{Case, case, frames, shares, sizes};

pub fn cases() -> impl Strategy<Value = Case> {
    layouts().prop_map(|layout| case(layout.clone(), Some(layout.frame))).boxed()
}

prop_compose! {
    pub fn layouts()(
        frame in frames(),
        [coverage, turn_chance, reverse_chance, merge_chance] in [shares(), shares(), shares(), shares()],
        [fork_chance, death_chance, room_chance] in [shares(), shares(), shares()],
        corridor_width in 1..5,
        direction_bias in prop_oneof![Just([0.0; 2]), Just([1.0, -1.0]), [-1.0..1.0, -1.0..1.0]],
        max_walkers in 1..12,
        (min_room_size, extra) in (sizes(1..9), sizes(0..9)),
        narrows_width in 0..9,
    ) -> WalkerLayout {
        WalkerLayout {
            frame,
            coverage,
            corridor_width,
            turn_chance,
            reverse_chance,
            merge_chance,
            direction_bias,
            fork_chance,
            death_chance,
            max_walkers,
            room_chance,
            min_room_size,
            max_room_size: Size::new(min_room_size.width + extra.width, min_room_size.height + extra.height),
            narrows_width,
        }
    }
}
