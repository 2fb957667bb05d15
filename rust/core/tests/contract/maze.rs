use dungeon_core::generate::layout::maze::{Algorithm, BY_COVERAGE, MazeLayout};
use dungeon_core::{Size, Span};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Case, case, frames, shares, sizes};

const ALGORITHMS: &[Algorithm] = &[
    Algorithm::Eller,
    Algorithm::BinaryTree,
    Algorithm::RecursiveDivision,
    Algorithm::RecursiveBacktracker,
];

prop_compose! {
    pub fn cases()(
        frame in frames(),
        algorithm in select(ALGORITHMS),
        (corridor_width, wall_thickness) in prop_oneof![Just((1, 1)), (1..5, 1..4)],
        (sparseness, loop_share) in (shares(), shares()),
        (fewest, more, room_coverage) in (0..6, -20..40, shares()),
        (min_room_size, larger) in (sizes(2..8), sizes(0..12)),
        (beside_corridor_weight, over_corridor_weight) in (shares(), shares()),
        (extra_entrance_chance, doors) in (shares(), any::<bool>()),
    ) -> Case {
        let layout = MazeLayout {
            frame,
            algorithm,
            corridor_width,
            wall_thickness,
            sparseness,
            loop_share,
            room_count: Span::new(fewest, if more < 0 { BY_COVERAGE } else { fewest + more }),
            room_coverage,
            min_room_size,
            max_room_size: Size::new(min_room_size.width + larger.width, min_room_size.height + larger.height),
            beside_corridor_weight,
            over_corridor_weight,
            extra_entrance_chance,
            doors,
        };
        case(layout, Some(frame))
    }
}
