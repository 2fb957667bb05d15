use dungeon_core::generate::layout::cave::CaveLayout;
use proptest::prelude::*;

use crate::{Case, case, frames, shares};

prop_compose! {
    pub fn cases()(
        frame in frames(),
        fill in prop_oneof![shares(), 0.35..0.6],
        smoothing_passes in 0..7,
        min_island_cells in 0..60,
        min_pocket_cells in prop_oneof![0..3, 0..60],
        passage_radius in 0..6,
        extra_passages in any::<bool>(),
        narrows_width in 0..9,
    ) -> Case {
        let layout = CaveLayout {
            frame,
            fill,
            smoothing_passes,
            min_island_cells,
            min_pocket_cells,
            passage_radius,
            extra_passages,
            narrows_width,
        };
        case(layout, Some(frame))
    }
}
