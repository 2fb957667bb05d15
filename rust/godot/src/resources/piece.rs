use std::any::Any;
use std::cell::RefCell;

use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::util::property::{Resources, Table};

/// Adds a room, corridor or dead end of your own design to a [DungeonConnectorLayout]. A room can
/// also go into [member DungeonGraphLayout.pieces], or into [member DungeonRole.pieces] or
/// [member DungeonVaultModifier.pieces], which work with every layout.
///
/// Draw the piece as text or paint it as a scene, and add it to
/// [member DungeonConnectorLayout.pieces]. This example puts exactly one vault in each level, among
/// generated rooms:
///
/// ```gdscript
/// var vault := DungeonPiece.new()
/// vault.id = &"vault"
/// vault.text = "#####\n#.$.#\n#...#\n##+##"
/// vault.min_count = 1
/// vault.max_count = 1
/// layout.pieces.append(vault)
/// layout.procedural_share = 1.0
/// ```
///
/// The piece's shape comes from [member text]. If the text is blank, the shape comes from
/// [member scene_2d], or else from [member scene_3d]. This order is the same for 2D and 3D
/// generators.
///
/// In a scene, paint the walkable cells on a TileMapLayer or GridMap named `Floor`. If the scene
/// has only one TileMapLayer or GridMap, any name except `Walls` or `Decoration` works. Cells that
/// are also painted on a node named `Walls` are not walkable. Add [DungeonMarker2D] or
/// [DungeonMarker3D] nodes to mark connectors (where other pieces join) and cells for spawns.
///
/// The scene also decides how the piece looks. Its tiles, meshes and other nodes are placed and
/// rotated with the piece. The theme paints any floor cells and walls that the scene lacks.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonPiece {
    /// The name of this piece in error messages and in saved maps. Must be unique among the
    /// pieces of the layout and of the roles. If empty, the piece's index in
    /// the layout's `pieces` is used. In a [DungeonRole], that index follows the
    /// role's id, as in `boss/0`.
    #[export]
    id: StringName,
    /// Whether this piece is a room, a corridor or a dead end. Use one of the `AREA_` constants of
    /// [DungeonMap].
    #[export]
    #[var(hint = ENUM, hint_string = "Room,Corridor,Dead End")]
    kind: i64,
    /// The shape of this piece as text, with the characters listed in [DungeonDrawnLayout]. A line
    /// of `+` in the outer wall is one connector, where another piece can join. For example, `+++`
    /// is a connector 3 cells wide.
    ///
    /// A character such as `$` or `>` marks a cell where that kind of spawn can be placed. The cell
    /// can stay empty. See [member DungeonConnectorLayout.prefer_marked_spots].
    ///
    /// If the piece also has a scene, the scene's origin is the top left corner of the drawing.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    text: GString,
    /// The scene that a [DungeonGenerator2D] shows for this piece. The root must be a [Node2D]. If
    /// [member text] is blank, this scene also gives the piece its shape.
    #[export]
    scene_2d: Option<Gd<PackedScene>>,
    /// The scene that a [DungeonGenerator3D] shows for this piece. The root must be a [Node3D]. If
    /// [member text] and [member scene_2d] are both empty, this scene also gives the piece its
    /// shape.
    #[export]
    scene_3d: Option<Gd<PackedScene>>,
    /// If `true`, the theme paints this piece's floor cells and walls, even if the piece has a
    /// scene. The scene then adds only its other layers and nodes. Use this for a furnished room
    /// that should match the theme of each level.
    #[export]
    paint_with_theme: bool,
    /// How often this piece is picked, relative to the other pieces of the same [member kind]. At
    /// 0, the piece is placed only [member min_count] times.
    #[export_group(name = "Placing")]
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    weight: f64,
    /// The minimum number of times that this piece is placed in one level. If that many do not fit,
    /// the layout tries again. Generation fails only if the settings leave no place for them.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    min_count: i64,
    /// The maximum number of times that this piece is placed in one level, or -1 for no limit.
    #[export(range = (-1.0, 20.0, 1.0, or_greater))]
    #[init(val = -1)]
    max_count: i64,
    /// If `true`, this piece can be rotated in steps of 90 degrees. Set this to `false` for art
    /// that must stay upright.
    #[export]
    #[init(val = true)]
    can_rotate: bool,
    /// If `true`, this piece can be placed with its left and right swapped. A GridMap cannot be
    /// mirrored, so `true` is an error when a generator shows [member scene_3d].
    #[export]
    can_mirror: bool,
    /// Makes the piece differ each time it is placed. Each key is one character of [member text], and
    /// its value lists the characters that each such cell becomes at random. With `{"?": "..#$"}`,
    /// half of the `?` cells become floor, a quarter wall and a quarter a place for treasure.
    ///
    /// The piece's floor must be connected even if every such cell becomes a wall.
    #[export_group(name = "Variation")]
    #[export]
    substitutions: Table<GString, GString>,
    /// What was read from the scenes. Only the main thread uses it.
    readings: RefCell<Vec<Box<dyn Any>>>,
    base: Base<Resource>,
}

/// The resource that a [`PieceData`] is a copy of. Two copies are equal if their properties are.
#[derive(Clone)]
struct Original(Gd<DungeonPiece>);

impl PartialEq for Original {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A copy of a piece's properties. Reading a piece instantiates its scenes, whose scripts may set
/// those properties, so the resource itself must not be bound by then.
#[derive(Clone, PartialEq)]
pub struct PieceData {
    pub id: String,
    pub kind: i64,
    pub text: String,
    pub substitutions: Vec<(String, String)>,
    pub scene_2d: Option<Gd<PackedScene>>,
    pub scene_3d: Option<Gd<PackedScene>>,
    pub paint_with_theme: bool,
    pub weight: f64,
    pub min_count: i64,
    pub max_count: i64,
    pub can_rotate: bool,
    pub can_mirror: bool,
    original: Original,
}

impl PieceData {
    fn of(original: &Gd<DungeonPiece>, default_id: String) -> Self {
        let piece = original.bind();
        Self {
            id: if piece.id.is_empty() { default_id } else { piece.id.to_string() },
            kind: piece.kind,
            text: piece.text.to_string(),
            substitutions: piece
                .substitutions
                .0
                .iter_shared()
                .map(|(from, to)| (from.to_string(), to.to_string()))
                .collect(),
            scene_2d: piece.scene_2d.clone(),
            scene_3d: piece.scene_3d.clone(),
            paint_with_theme: piece.paint_with_theme,
            weight: piece.weight,
            min_count: piece.min_count,
            max_count: piece.max_count,
            can_rotate: piece.can_rotate,
            can_mirror: piece.can_mirror,
            original: Original(original.clone()),
        }
    }

    /// Calls `work` with what the piece's resource keeps of its scenes. Only for the main thread.
    pub fn with_readings<T>(&self, work: impl FnOnce(&mut Vec<Box<dyn Any>>) -> T) -> T {
        work(&mut self.original.0.bind().readings.borrow_mut())
    }

    pub fn has_text(&self) -> bool {
        !self.text.trim_start_matches('\u{feff}').trim().is_empty()
    }

    /// The scene that gives the shape, unless the text does.
    pub fn shape_scene(&self) -> Option<&Gd<PackedScene>> {
        self.scene_2d.as_ref().or(self.scene_3d.as_ref()).filter(|_| !self.has_text())
    }
}

/// A copy of one resource's list of pieces.
#[derive(Clone, Default)]
pub struct PieceList {
    /// What errors call the resource that holds the list.
    pub owner: String,
    /// Each piece, with what errors call the resource that it comes from.
    pieces: Vec<(String, PieceData)>,
}

impl PieceList {
    pub fn new(owner: impl ToString, pieces: &Resources<DungeonPiece>) -> Self {
        Self::with_prefix(&owner.to_string(), "", pieces)
    }

    /// A piece without an id is named by `prefix` and its index.
    pub fn with_prefix(owner: &str, prefix: &str, pieces: &Resources<DungeonPiece>) -> Self {
        let pieces = pieces.present().map(|(index, piece)| {
            (owner.to_owned(), PieceData::of(&piece, format!("{prefix}{index}")))
        });
        Self { owner: owner.to_owned(), pieces: pieces.collect() }
    }

    /// Adds the pieces of `other` that this list lacks. A map names a piece only by its id, so one id
    /// must not mean two pieces.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        for (owner, piece) in &other.pieces {
            match self.pieces.iter().find(|(_, own)| own.id == piece.id) {
                None => self.pieces.push((owner.clone(), piece.clone())),
                Some((_, own)) if own == piece => {}
                Some(_) => refuse!(
                    "{owner}: the piece id \"{}\" also belongs to another piece. \
                     Give each piece an id of its own.",
                    piece.id
                ),
            }
        }
        Ok(())
    }

    /// Calls `read` with each piece. An error names the piece and its owner.
    pub fn read_each<T>(&self, mut read: impl FnMut(&PieceData) -> Result<T>) -> Result<Vec<T>> {
        let read = |(owner, piece): &(String, PieceData)| {
            read(piece).map_err(|it| it.within(format!("piece \"{}\"", piece.id)).within(owner))
        };
        self.pieces.iter().map(read).collect()
    }
}
