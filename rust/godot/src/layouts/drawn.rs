use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::drawn::DrawnLayout;
use godot::prelude::*;

use super::LayoutResource;
use crate::convert::int;

/// A map drawn as text: a boss floor, or the output of your own script.
///
/// Separate parts are joined, and a wall is added where floor touches the edge. A letter marks a
/// spot where that thing may go.
///
/// ```text
/// #  wall    .  room floor  ,  corridor  +  door        (space)  solid rock
/// <  start   >  exit        $  treasure  i  item        g  gate
/// e  easy    h  hard        s  special   d  door enemy  k  key   L  lock
/// ```
///
/// ```gdscript
/// var layout := DungeonDrawnLayout.new()
/// layout.text = "<..+,,+..>"
/// generator.layout = layout
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonDrawnLayout {
    /// The drawing, up to 4096 cells a side. Line endings, blank lines around it, common
    /// indentation and short rows make no difference.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    #[init(val = GString::from(&DrawnLayout::default().text))]
    text: GString,
    /// No wall is thinner than this many cells. A row or column that holds a thinner one is
    /// repeated, so the map grows and keeps its routes.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = 1)]
    min_wall_thickness: i64,
    base: Base<Resource>,
}

#[godot_dyn]
impl LayoutResource for DungeonDrawnLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        let min_wall_thickness = int("min_wall_thickness", self.min_wall_thickness)?;
        Ok(Arc::new(DrawnLayout { text: self.text.to_string(), min_wall_thickness }))
    }
}
