use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, MapBuilder, NoiseGenerator, XStart,
    YStart,
};
use old_rand::SeedableRng;
use old_rand::rngs::StdRng;

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    let mapgen = Work::new(|seed| {
        MapBuilder::new(256, 256)
            .with(NoiseGenerator::uniform())
            .with(CellularAutomata::new())
            .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
            .with(CullUnreachable::new())
            .build_with_rng(&mut StdRng::seed_from_u64(seed as u64))
    });
    // mapgen always makes 15 passes.
    let ours = Work::layout(CaveLayout {
        frame: Frame::new(256, 256),
        smoothing_passes: 15,
        ..CaveLayout::default()
    });
    report.ratio("cave 256, mapgen over ours", Target::AtLeast(30.0), mapgen, ours);

    let frame = Frame::new(256, 256);
    let walker = Work::layout(WalkerLayout { frame, ..WalkerLayout::default() });
    let cave = Work::layout(CaveLayout { frame, ..CaveLayout::default() });
    report.ratio("walker 256 over cave 256", Target::AtMost(1.0), walker, cave);
}
