#[path = "../../tests/graph/graphs.rs"]
mod graphs;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::{Request, generate};

use crate::measure::{Report, Target, Work};

/// Four loops that share their links, which is harder than four loops apart.
const SEVENTEEN_ROOMS: &str = "
    start - gate - yard - stable - forge - barracks - gate
    yard - hall - kitchen - cellar - well - stable
    hall - gallery - chapel - crypt - cellar
    gallery - library - study - tower - chapel
    tower - exit
";

pub fn run(report: &mut Report) {
    let cave = || Work::layout(CaveLayout { frame: Frame::new(256, 256), ..CaveLayout::default() });
    let seventeen = Work::layout(GraphLayout::new(SEVENTEEN_ROOMS));
    report.ratio("graph, 17 rooms over cave 256", Target::AtMost(3.0), seventeen, cave());
    report.ratio("graph, 40 rooms over cave 256", Target::AtMost(8.0), dungeons(40), cave());
    let (many, few) = (dungeons(200).per(200), dungeons(20).per(20).times(10));
    report.ratio("graph, time per room at 200 over 20", Target::AtMost(4.0), many, few);
}

/// Another graph for each seed, with a loop for every ten rooms.
fn dungeons(rooms: usize) -> Work<'static> {
    Work::new(move |seed| {
        let text = graphs::text_of(&graphs::dungeon(rooms, &mut graphs::stream(seed)));
        generate(&Request::new(GraphLayout::new(text), seed)).expect("the graph lies flat")
    })
}
