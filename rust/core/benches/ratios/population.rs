//! What populating adds to a generation, and how it grows.

use dungeon_core::Request;
use dungeon_core::layout::bsp::BspLayout;
use dungeon_core::layout::cave::CaveLayout;
use dungeon_core::layout::connector::ConnectorLayout;
use dungeon_core::layout::maze::MazeLayout;
use dungeon_core::layout::room_grid::RoomGridLayout;
use dungeon_core::layout::{Frame, Layout};
use dungeon_core::map::SpawnKind;
use dungeon_core::populate::{Entry, Population};

use crate::measure::{Report, Target, Work};

pub fn run(report: &mut Report) {
    compare(report, "bsp", |frame| BspLayout { frame, ..BspLayout::default() });
    compare(report, "cave", |frame| CaveLayout { frame, ..CaveLayout::default() });
    compare(report, "maze", |frame| MazeLayout { frame, ..MazeLayout::default() });
    compare(report, "room grid", |frame| RoomGridLayout { frame, ..RoomGridLayout::default() });
    compare(report, "connector", |frame| ConnectorLayout { frame, ..ConnectorLayout::default() });
}

fn compare<L: Layout + 'static>(report: &mut Report, name: &str, layout: impl Fn(Frame) -> L) {
    let work = |side, population| {
        Work::request(Request { population, ..Request::new(layout(Frame::new(side, side)), 0) })
    };
    let population = Population { enemy_budget: 200, treasure_count: 20, ..Population::default() };
    report.ratio(
        &format!("{name} 256, populated over bare"),
        Target::AtMost(2.0),
        work(256, Some(population)),
        work(256, None),
    );
    let [large, small] =
        [4096, 256].map(|side| work(side, Some(crowd(side))).per((side * side) as usize));
    report.ratio(
        &format!("{name} populated, time per cell at 4096 over 256"),
        Target::AtMost(2.5),
        large,
        small,
    );
}

/// Some of everything, in proportion to the area.
fn crowd(side: i32) -> Population {
    let scale = (side / 256).pow(2);
    Population {
        entries: vec![Entry { min_count: 50 * scale, ..Entry::new("barrel", SpawnKind::Prop) }],
        enemy_budget: 200 * scale,
        treasure_count: 20 * scale,
        item_count: 20 * scale,
        gate_count: 5 * scale,
        lock_count: 2 * scale,
        ..Population::default()
    }
}
