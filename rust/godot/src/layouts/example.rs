use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::example::ExampleLayout;
use godot::prelude::*;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::int;

framed_layout! {
    /// Makes a map of any size that looks like a small example, by wave function collapse.
    ///
    /// Draw the example in [member text], and assign this resource to a generator's `layout` property.
    ///
    /// ```gdscript
    /// var layout: DungeonExampleLayout = load("res://addons/dungeon_generator/presets/example_marsh.tres").duplicate()
    /// layout.text = layout.text.replace("~", "^")  # Lava in place of water.
    /// layout.size = Vector2i(96, 64)
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// A pattern is a small square of cells in the example. The layout fills the map with overlapping
    /// patterns, and joins the separate parts of the floor with those patterns too. Where they allow no
    /// way, it digs a plain one. Every seed gives a map in which all floor can be reached.
    DungeonExampleLayout, ExampleLayout {
        /// The example, with one character for each cell. The description of [DungeonDrawnLayout] lists
        /// the characters. Surfaces work too, but secret doors and sections do not. All around the
        /// example is rock.
        ///
        /// A letter such as `$` marks a place for a spawn. Cells of the map with the same eight
        /// neighbours get that mark as often as they do in the example.
        #[export]
        #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
        #[init(val = GString::from(&ExampleLayout::default().text))]
        text: GString,
        /// The side of a pattern in cells, from 2 to 4. At 2, the map follows the example loosely. At 4,
        /// it copies larger shapes and takes longer. An example can have up to 4096 different patterns.
        #[export(range = (2.0, 4.0, 1.0))]
        #[init(val = ExampleLayout::default().pattern_size.into())]
        pattern_size: i64,
        /// If `true`, patterns are also used turned by 90, 180 and 270 degrees. Turn it off if up and
        /// down matter, as in a side view.
        #[export]
        #[init(val = ExampleLayout::default().can_rotate)]
        can_rotate: bool,
        /// If `true`, patterns are also used mirrored from left to right.
        #[export]
        #[init(val = ExampleLayout::default().can_mirror)]
        can_mirror: bool,
        /// Room floor is divided into separate rooms wherever its width, in cells, is this value or
        /// less. Use about 4 for a cave. This setting never changes the shape of the map.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = ExampleLayout::default().narrows_width.into())]
        narrows_width: i64,
    }
}

#[godot_dyn]
impl LayoutResource for DungeonExampleLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(ExampleLayout {
            frame: self.frame()?,
            text: self.text.to_string(),
            pattern_size: int("pattern_size", self.pattern_size)?,
            can_rotate: self.can_rotate,
            can_mirror: self.can_mirror,
            narrows_width: int("narrows_width", self.narrows_width)?,
        }))
    }
}
