use dungeon_core::Span;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::maze::{Algorithm, MazeLayout};
use mapgen::{MapBuilder, MazeBuilder};
use old_rand::SeedableRng;
use old_rand::rngs::StdRng;

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    let default = |side| MazeLayout { frame: Frame::new(side, side), ..MazeLayout::default() };
    // What mapgen makes: a perfect maze by backtracking.
    let perfect = MazeLayout {
        algorithm: Algorithm::RecursiveBacktracker,
        sparseness: 0.0,
        loop_share: 0.0,
        room_count: Span::new(0, 0),
        ..default(256)
    };
    for (name, layout) in [("perfect maze", perfect), ("maze with rooms", default(256))] {
        let mapgen = Work::new(|seed| {
            MapBuilder::new(256, 256)
                .with(MazeBuilder::new())
                .build_with_rng(&mut StdRng::seed_from_u64(seed as u64))
        });
        let name = format!("{name} 256, mapgen over ours");
        report.ratio(&name, Target::AtLeast(10.0), mapgen, Work::layout(layout));
    }
}
