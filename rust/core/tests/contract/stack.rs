use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::{Size, Span};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{
    Case, bsp, case, cave, connector, example, maze, room_grid, script, shares, sizes, walker,
};

fn storeys() -> impl Strategy<Value = Case> {
    prop_oneof![
        bsp::cases().boxed(),
        cave::cases().boxed(),
        maze::cases().boxed(),
        room_grid::cases().boxed(),
        connector::cases().boxed(),
        walker::cases().boxed(),
        example::cases().boxed(),
        script::cases().boxed()
    ]
}

prop_compose! {
    pub fn cases()(
        storeys in vec(storeys(), 0..4),
        size in sizes(15..44),
        storey_count in 1..5,
        (least, more) in prop_oneof![Just((1, 0)), (1..4, 0..3)],
        stair_length in 1..7,
        (goes_up, open_hall_chance) in (any::<bool>(), shares()),
    ) -> Case {
        let stair_count = Span::new(least, least + more);
        let mut settings = StackSettings { layouts: Vec::new(), size, storey_count, stair_count, stair_length, goes_up, open_hall_chance };
        let mut frames = Vec::new();
        // A layout that does not fit the size is left out.
        for (layout, frame) in storeys {
            settings.layouts.push(layout);
            match StackLayout::new(settings.clone()) {
                Ok(_) => frames.extend(frame),
                Err(_) => drop(settings.layouts.pop()),
            }
        }
        case(StackLayout::new(settings).unwrap(), Some(loosest(&frames, size)))
    }
}

fn loosest(frames: &[Frame], size: Size) -> Frame {
    let least = |of: fn(&Frame) -> i32| frames.iter().map(of).min().unwrap_or(1);
    Frame {
        size,
        border: least(|it| it.border),
        min_wall_thickness: least(|it| it.min_wall_thickness),
    }
}
