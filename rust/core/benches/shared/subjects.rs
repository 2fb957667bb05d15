//! Every layout at any size, and a population that grows with it.

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::layout::script::ScriptLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::generate::script::Script;
use dungeon_core::map::{Profile, SpawnKind};
use dungeon_core::{Rect, Request, generate};

/// A layout's name, and its request for a square map of a given side.
type Subject = (&'static str, fn(i32) -> Request);

pub const LAYOUTS: [Subject; 8] = [
    ("bsp", bsp),
    ("cave", |side| request(CaveLayout { frame: square(side), ..CaveLayout::default() })),
    ("maze", |side| request(MazeLayout { frame: square(side), ..MazeLayout::default() })),
    ("room grid", |side| {
        request(RoomGridLayout { frame: square(side), ..RoomGridLayout::default() })
    }),
    ("connector", connector),
    ("drawn", drawn),
    ("walker", |side| request(WalkerLayout { frame: square(side), ..WalkerLayout::default() })),
    ("script", script),
];

/// Some of everything, in proportion to the area.
pub fn crowd(side: i32) -> Population {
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

fn bsp(side: i32) -> Request {
    request(BspLayout { frame: square(side), ..BspLayout::default() })
}

/// Only the profile with the most rooms. Left to the seed, some maps would be one huge room.
fn connector(side: i32) -> Request {
    let profile_weights = Profile::ALL.map(|profile| f64::from(profile == Profile::ManySmall));
    request(ConnectorLayout { frame: square(side), profile_weights, ..ConnectorLayout::default() })
}

/// The text of a BSP dungeon.
fn drawn(side: i32) -> Request {
    request(DrawnLayout::new(generate(&bsp(side)).expect("the settings are valid").to_text()))
}

/// A script that adds a room in each square of a grid, and leaves the corridors to the layout.
fn script(side: i32) -> Request {
    const PITCH: i32 = 14;
    let script = Script::new(move |draft| {
        for square in Rect::new(0, 0, side / PITCH, side / PITCH).cells() {
            let [x, y] = [square.x, square.y].map(|it| it * PITCH + draft.random_int(1, 4) as i32);
            let [width, height] = [(); 2].map(|()| draft.random_int(5, 8) as i32);
            draft.add_room(Rect::new(x, y, width, height));
        }
    });
    request(ScriptLayout { frame: square(side), script, ..ScriptLayout::default() })
}

/// It is far slower for each cell than [`LAYOUTS`], so it is measured at sizes of its own.
pub fn example(side: i32) -> Request {
    request(ExampleLayout { frame: square(side), ..ExampleLayout::default() })
}

fn request(layout: impl Layout + 'static) -> Request {
    Request::new(layout, 0)
}

fn square(side: i32) -> Frame {
    Frame::new(side, side)
}
