//! The time per cell on the largest map over that on a middling one.

use dungeon_core::layout::bsp::BspLayout;
use dungeon_core::layout::cave::CaveLayout;
use dungeon_core::layout::maze::MazeLayout;
use dungeon_core::layout::room_grid::RoomGridLayout;
use dungeon_core::layout::{Frame, Layout};

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    compare(report, "bsp", |frame| BspLayout { frame, ..BspLayout::default() });
    compare(report, "cave", |frame| CaveLayout { frame, ..CaveLayout::default() });
    compare(report, "maze", |frame| MazeLayout { frame, ..MazeLayout::default() });
    compare(report, "room grid", |frame| RoomGridLayout { frame, ..RoomGridLayout::default() });
    crate::connector::compare_sizes(report);
}

fn compare<L: Layout + 'static>(report: &mut Report, name: &str, layout: impl Fn(Frame) -> L) {
    let [large, small] = [4096, 256]
        .map(|side| Work::layout(layout(Frame::new(side, side))).per((side * side) as usize));
    report.ratio(
        &format!("{name}, time per cell at 4096 over 256"),
        Target::AtMost(2.5),
        large,
        small,
    );
}
