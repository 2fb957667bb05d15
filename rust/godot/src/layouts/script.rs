use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::script::ScriptLayout;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::frame::framed_layout;
use super::scripts::{DungeonDraft, Method, script_of};
use crate::resources::layout::LayoutResource;
use crate::util::convert::int;
use crate::util::tool_script;

const CARVE: Method = Method {
    name: "_carve",
    owner: "layout",
    if_missing: "it has no _carve(). Press Create Script in its inspector, or attach a script that \
                 extends DungeonScriptLayout and has func _carve(draft: DungeonDraft).",
};

framed_layout! {
    /// Makes a level with an algorithm that you write in a script.
    ///
    /// Extend this class, override [method _carve], and assign your resource to a generator's
    /// `layout` property. The button [b]Create Script[/b] in the inspector writes such a script for
    /// you. With `@tool`, the editor's preview runs the script too. This example digs ten rooms:
    ///
    /// ```gdscript
    /// @tool
    /// extends DungeonScriptLayout
    ///
    /// func _carve(draft: DungeonDraft) -> void:
    ///     for index in 10:
    ///         var x := draft.random_int(1, draft.size.x - 8)
    ///         var y := draft.random_int(1, draft.size.y - 6)
    ///         draft.add_room(Rect2i(x, y, 7, 5))
    /// ```
    ///
    /// The generator then joins the floor, adds walls and doors, and finds the rooms. An error in the
    /// script, or [method DungeonDraft.fail], fails the request and leaves the old level. Godot reports
    /// script errors only from version 4.5 on, and not in a release export.
    ///
    /// The map is made on the main thread, also by `generate_async()` and `find_seeds()`.
    DungeonScriptLayout, ScriptLayout {
        /// The width in cells of the corridors that join separate parts of the floor, and of those that
        /// [method DungeonDraft.carve_corridor] digs.
        #[export(range = (1.0, 8.0, 1.0))]
        #[init(val = ScriptLayout::default().corridor_width.into())]
        corridor_width: i64,
        /// If `true`, a door is added wherever a corridor enters a room. Doors that your script sets
        /// stay either way.
        #[export]
        #[init(val = ScriptLayout::default().doors)]
        doors: bool,
        /// Room floor is divided into separate rooms wherever its width, in cells, is this value or
        /// less. At 0, all room floor that touches is one room. This setting never changes a cell.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = ScriptLayout::default().narrows_width.into())]
        narrows_width: i64,
    }
}

#[godot_api]
impl DungeonScriptLayout {
    /// Override this method to dig into `draft`, which starts as solid rock. Read the size from
    /// [member DungeonDraft.size]. The method may be called more than once for one map, so take random
    /// numbers only from `draft`, and keep nothing between calls. It must not use `await`.
    #[func(virtual, gd_self)]
    fn carve(_this: Gd<Self>, draft: Gd<DungeonDraft>) {
        draft.clone().bind_mut().fail(CARVE.if_missing.into());
    }
}

#[godot_dyn]
impl LayoutResource for DungeonScriptLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        let resource = self.to_gd().upcast::<Resource>();
        if let Some(reason) = tool_script::why_not_run(&resource, "layout") {
            refuse!("{reason}");
        }
        Ok(Arc::new(ScriptLayout {
            frame: self.frame()?,
            script: script_of(resource, CARVE),
            corridor_width: int("corridor_width", self.corridor_width)?,
            doors: self.doors,
            narrows_width: int("narrows_width", self.narrows_width)?,
        }))
    }
}
