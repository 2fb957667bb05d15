use dungeon_core::Span;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    let cave = Work::layout(CaveLayout { frame: Frame::new(256, 256), ..CaveLayout::default() });
    let twelve = rooms(12, Frame::default());
    report.ratio("connector, 12 rooms over cave 256", Target::AtMost(1.0), twelve, cave);

    // Both maps have about 290 cells for each room.
    let many = rooms(500, Frame::new(380, 380)).per(500);
    let few = rooms(50, Frame::new(120, 120)).per(50).times(10);
    report.ratio("connector, time per room at 500 over 50", Target::AtMost(3.0), many, few);
}

fn rooms(count: i32, frame: Frame) -> Work<'static> {
    let room_count = Span::new(count, count);
    Work::layout(ConnectorLayout { frame, room_count, ..ConnectorLayout::default() })
}
