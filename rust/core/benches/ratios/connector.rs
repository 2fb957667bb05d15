use dungeon_core::layout::Frame;
use dungeon_core::layout::cave::CaveLayout;
use dungeon_core::layout::connector::ConnectorLayout;
use dungeon_core::{Request, Span, generate};

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    let cave = Work::layout(CaveLayout { frame: Frame::new(256, 256), ..CaveLayout::default() });
    let twelve = rooms(12, Frame::default());
    report.ratio("connector, 12 rooms over cave 256", Target::AtMost(1.0), twelve, cave);

    // Both maps have about 290 cells for each room.
    let many = rooms(500, Frame::new(380, 380)).per(500);
    let few = rooms(50, Frame::new(120, 120)).per(50);
    report.ratio("connector, time per room at 500 over 50", Target::AtMost(3.0), many, few);
}

/// The row of [`crate::scaling`], with room counts that follow the area.
pub fn compare_sizes(report: &mut Report) {
    let [large, small] = [4096, 256].map(|side| {
        let layout =
            ConnectorLayout { frame: Frame::new(side, side), ..ConnectorLayout::default() };
        let work = Work::new(move |seed| {
            drop(generate(&Request::new(layout.clone(), seed)).expect("the settings are valid"));
            // glibc merges freed pieces at the next large request. Left to the small map's turn,
            // that takes several times as long as the map and flatters the ratio.
            Vec::<u8>::with_capacity(1 << 16)
        });
        work.per((side * side) as usize)
    });
    report.ratio("connector, time per cell at 4096 over 256", Target::AtMost(2.5), large, small);
}

fn rooms(count: i32, frame: Frame) -> Work<'static> {
    let room_count = Span::new(count, count);
    Work::layout(ConnectorLayout { frame, room_count, ..ConnectorLayout::default() })
}
