use dungeon_core::layout::Frame;
use dungeon_core::layout::room_grid::RoomGridLayout;

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    let [large, small] = [1024, 256].map(|side| {
        let layout = RoomGridLayout { frame: Frame::new(side, side), ..RoomGridLayout::default() };
        Work::layout(layout).per((side * side) as usize)
    });
    report.ratio("room grid, time per cell at 1024 over 256", Target::AtMost(2.0), large, small);
}
