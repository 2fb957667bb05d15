use dungeon_core::generate::layout::script::ScriptLayout;
use dungeon_core::generate::script::Script;
use dungeon_core::{CellKind, Rect};
use proptest::prelude::*;

use crate::modifiers::scribble;
use crate::{Case, case, frames};

pub fn cases() -> impl Strategy<Value = Case> {
    let settings = (frames(), any::<i64>(), 1..4, any::<bool>(), 0..6);
    let layout = |(frame, seed, corridor_width, doors, narrows_width)| {
        let script = Script::new(move |draft| {
            scribble(draft, seed, &["water", "lava", "shallows", "grass", "bridge"]);
            // A script that leaves no floor fails, which the seed must not decide.
            let center = Rect::at(Default::default(), draft.size()).center();
            draft.fill_rect(Rect::of(center).grown(1), CellKind::Room);
        });
        case(ScriptLayout { frame, script, corridor_width, doors, narrows_width }, Some(frame))
    };
    settings.prop_map(layout).boxed()
}
