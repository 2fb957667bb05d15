use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use godot::prelude::*;

use crate::resources::layout::LayoutResource;
use crate::util::convert::int;

/// Makes a level from a map that you draw as text. Use it for a boss level, or for a tutorial.
///
/// Each character of [member text] is one cell. This is the legend:
///
/// ```text
/// #  wall    .  room floor  ,  corridor  +  door        (space)  solid rock
/// <  start   >  exit        $  treasure  i  item        g  gate
/// e  easy    h  hard        s  special   d  door enemy  k  key   L  lock
/// S  secret door, in a wall with floor on both sides
/// ~  water   ^  lava        _  pit       :  shallows    =  bridge   ;  grass
/// ```
///
/// The last row has the built-in surfaces. Each [DungeonSurface] of your own adds its letter.
///
/// ```gdscript
/// var layout := DungeonDrawnLayout.new()
/// layout.text = "<..+,,+..>"
/// generator.layout = layout
/// ```
///
/// Separate parts of the drawing are joined by corridors, with a warning if that opens a `#`. A
/// wall is added where a floor cell touches the edge of the drawing.
///
/// A character such as `$` or `e` marks a cell where that kind of spawn can be placed. The counts
/// of the [DungeonPopulation] decide how many marked cells are used. A kind that has a marked cell
/// is placed nowhere else, so a drawing with one `$` gets at most one treasure.
///
/// Three optional sections can follow the drawing. [method DungeonMap.to_drawing] writes them.
/// `[areas]` repeats the drawing with a character for each area: `A` to `F` for rooms, `a` to `f`
/// for corridors, and `1` to `6` for dead ends. `[roles]` gives a [DungeonRole] of the generator to
/// the room at an x and y. `[spawns]` lists every spawn with its x and y, and the population and
/// the roles then place nothing:
///
/// ```text
/// [roles]
/// shop 12 4
///
/// [spawns]
/// start 1 1
/// exit 9 1
/// lock 7 1 right lock=0
/// key 2 2 lock=0
/// prop 12 4 size=2x2 obstacle id="statue"
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonDrawnLayout {
    /// The map as text, with one character for each cell. The description of [DungeonDrawnLayout]
    /// lists the characters. The maximum width and height are 4096 cells.
    ///
    /// Line endings, blank lines around the drawing and indentation that all rows share are
    /// ignored. Rows can have different lengths.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    #[init(val = GString::from(&DrawnLayout::default().text))]
    text: GString,
    /// The minimum thickness of walls, in cells. A row or column of the drawing that has a thinner
    /// wall is repeated. The map becomes larger, and its routes stay the same.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = 1)]
    min_wall_thickness: i64,
    base: Base<Resource>,
}

#[godot_dyn]
impl LayoutResource for DungeonDrawnLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        let min_wall_thickness = int("min_wall_thickness", self.min_wall_thickness)?;
        Ok(Arc::new(DrawnLayout { text: self.text.to_string(), min_wall_thickness }))
    }
}
