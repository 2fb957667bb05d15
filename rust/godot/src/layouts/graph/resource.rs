use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::piece::Piece;
use godot::prelude::*;

use super::editing;
use crate::pieces;
use crate::resources::layout::LayoutResource;
use crate::resources::piece::{DungeonPiece, PieceList};
use crate::resources::role::{DungeonRole, RoleList};
use crate::util::convert::{ToEngine, int, size, span};
use crate::util::property::{List, Resources};

/// Makes a level with exactly the rooms and links that you write or draw. Each seed gives the same
/// flow in another shape.
///
/// Assign this resource to a generator's `layout` property. Write the graph in [member text], or
/// draw it in the Room Graph panel at the bottom of the editor.
///
/// ```gdscript
/// var layout := DungeonGraphLayout.new()
/// layout.text = "start - hall =red= exit\nhall - cellar +red"
/// generator.layout = layout
/// var map := generator.generate()
/// print(map.get_room_named("cellar").center)
/// ```
///
/// All rooms must be linked together, and it must be possible to draw the links without a crossing.
/// Locks and keys are placed even if the generator has no [DungeonPopulation].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonGraphLayout {
    /// The rooms and their links. A name consists of letters, digits and `_`. The same name is
    /// always the same room. A graph can have up to 1,000 rooms.
    ///
    /// ```text
    /// a - b - c        corridors from a to b, and from b to c
    /// a = b            a locked corridor, whose key is placed for you
    /// a =red= b        a lock with the name red
    /// a ~ b            a corridor behind a secret door
    /// cellar +red      the key of that lock is in this room
    /// vault:treasure   a room with the role whose id is treasure
    /// # note           a comment
    /// ```
    ///
    /// A room without a colon takes the [DungeonRole] whose id is the room's name, or that name
    /// without its last digits.
    ///
    /// The rooms named `start` and `exit` hold the start and the exit. Without such a room, a room
    /// whose role has that location is used. Otherwise, the start is in the first room, and the
    /// exit is in the room farthest from the start.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    #[init(val = GString::from(&GraphLayout::default().text))]
    text: GString,

    /// The smallest width and height of a generated room, in cells, without its walls.
    #[export_group(name = "Rooms")]
    #[export]
    #[var(hint = RANGE, hint_string = "3,128,1")]
    #[init(val = GraphLayout::default().min_room_size.to_engine())]
    min_room_size: Vector2i,
    /// The largest width and height of a generated room, in cells. Rooms with more links tend to be
    /// larger. A room exceeds this size only if its doors or its role need more space.
    #[export]
    #[var(hint = RANGE, hint_string = "3,128,1")]
    #[init(val = GraphLayout::default().max_room_size.to_engine())]
    max_room_size: Vector2i,
    /// The chance, from 0 to 1, that a generated room gets cut corners or pillars, if they fit. At
    /// 0, every generated room is a rectangle.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = GraphLayout::default().shaped_room_chance)]
    shaped_room_chance: f64,
    /// Your own rooms, for every room whose role has no pieces. If empty, those rooms are
    /// generated.
    ///
    /// A room takes only a piece that has a connector for each of the room's links. It is an error
    /// if no piece has that many. Spare connectors stay closed.
    #[export]
    pieces: Resources<DungeonPiece>,

    /// The minimum (x) and maximum (y) number of cells between two linked rooms, including the
    /// doors. A corridor in a loop, between two forks or to a large branch can have another length.
    #[export_group(name = "Corridors")]
    #[export]
    #[var(hint = RANGE, hint_string = "2,64,1")]
    #[init(val = GraphLayout::default().corridor_length.to_engine())]
    corridor_length: Vector2i,
    /// The width of each corridor, in cells.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = GraphLayout::default().corridor_width.into())]
    corridor_width: i64,
    /// If `true`, a corridor has a door at each end, or one door if it is 2 cells long. Locks also
    /// work without doors.
    #[export]
    #[init(val = GraphLayout::default().doors)]
    doors: bool,

    /// The largest width and height of the map, in cells. The map is only as large as its rooms
    /// need.
    ///
    /// A size that clearly cannot hold the rooms is an error. If only some seeds do not fit, those
    /// seeds give a larger map with a warning.
    #[export_group(name = "Map")]
    #[export]
    #[var(hint = RANGE, hint_string = "3,4096,1")]
    #[init(val = GraphLayout::default().max_size.to_engine())]
    max_size: Vector2i,
    /// The thickness of the rock along the map's edge, in cells. These cells are never walkable.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[init(val = GraphLayout::default().border.into())]
    border: i64,
    /// The minimum thickness of every wall, in cells, including the wall at the map's edge. Raise
    /// this value if your TileSet cannot draw a wall that is 1 cell thick.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = GraphLayout::default().min_wall_thickness.into())]
    min_wall_thickness: i64,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonGraphLayout {
    #[func(gd_self)]
    fn _describe(
        this: Gd<Self>,
        roles: Array<Option<Gd<DungeonRole>>>,
        knows_roles: bool,
    ) -> VarDictionary {
        let (text, pieces) = (this.bind().text.to_string(), this.bind().pieces());
        editing::describe(&text, knows_roles.then(|| RoleList::new(&List(roles))), |roles| {
            // Reading a piece may run its scripts, so the layout is bound only afterwards.
            let pieces = pieces.read_each(pieces::settings)?;
            this.bind().graph_settings(pieces)?.check(roles)
        })
    }

    #[func]
    fn _arrange(&self) -> PackedVector2Array {
        editing::arrange(&self.text.to_string())
    }

    #[func]
    fn _edit(&self, steps: Array<PackedStringArray>) -> VarDictionary {
        editing::apply_all(self.text.to_string(), &steps)
    }
}

impl DungeonGraphLayout {
    fn graph_settings(&self, pieces: Vec<Piece>) -> Result<GraphLayout> {
        Ok(GraphLayout {
            text: self.text.to_string(),
            min_room_size: size(self.min_room_size),
            max_room_size: size(self.max_room_size),
            corridor_length: span(self.corridor_length),
            corridor_width: int("corridor_width", self.corridor_width)?,
            doors: self.doors,
            shaped_room_chance: self.shaped_room_chance,
            pieces,
            border: int("border", self.border)?,
            min_wall_thickness: int("min_wall_thickness", self.min_wall_thickness)?,
            max_size: size(self.max_size),
        })
    }
}

#[godot_dyn]
impl LayoutResource for DungeonGraphLayout {
    fn pieces(&self) -> PieceList {
        PieceList::new(Self::class_id(), &self.pieces)
    }

    fn settings(&self, pieces: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(self.graph_settings(pieces)?))
    }
}
