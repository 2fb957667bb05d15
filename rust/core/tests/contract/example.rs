use dungeon_core::Size;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::example::ExampleLayout;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::presets;
use crate::{Case, case, frames};

pub fn cases() -> impl Strategy<Value = Case> {
    layouts().prop_map(|layout| case(layout.clone(), Some(layout.frame))).boxed()
}

/// Scribbles, whose patterns hardly fit together, and well-drawn examples.
fn texts() -> impl Strategy<Value = String> {
    let drawn: Vec<_> = presets::examples().into_iter().map(|(_, it)| it.text).collect();
    prop_oneof![
        3 => "([#.]{3,9}\n){3,8}",
        3 => "((#|##|###| |\\.|\\.\\.|\\.\\.\\.|~~|[:=;]){2,6}\n){2,7}",
        3 => "((#|##|\\.|\\.\\.|,|,,|\\+|[<>$igehsdkL]){2,6}\n){2,7}",
        1 => select(drawn),
    ]
}

prop_compose! {
    pub fn layouts()(
        frame in frames(),
        text in texts(),
        pattern_size in prop_oneof![3 => Just(2), 3 => Just(3), 1 => Just(4)],
        (can_rotate, can_mirror) in any::<(bool, bool)>(),
        narrows_width in 0..6,
    ) -> ExampleLayout {
        // Roles draw a map dozens of times, so it is small. Each way, some maps have two blocks.
        let size = Size::new(frame.size.width.min(32), frame.size.height.min(15));
        let size = if frame.size.height % 2 == 0 { size } else { size.transposed() };
        let frame = Frame { size, ..frame };
        ExampleLayout { frame, text, pattern_size, can_rotate, can_mirror, narrows_width }
    }
}
