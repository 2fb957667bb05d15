use dungeon_core::layout::connector::{Outline, Piece};
use dungeon_core::map::AreaKind;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::draft::Draft;
use crate::convert::{choice, int};
use crate::paint::{Meshes, Tiles};
use crate::property::Resources;

/// Adds a room, corridor or dead end of your own design to a [DungeonConnectorLayout].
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
    /// The name of this piece in error messages and in saved maps. Must be unique in the layout. If
    /// empty, the piece's index in [member DungeonConnectorLayout.pieces] is used.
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
    /// If the piece also has a scene, the scene's origin is the top left corner of the drawing.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    text: GString,
    /// The scene that a [DungeonGenerator2D] shows for this piece. The root must be a [Node2D]. If
    /// [member text] is blank, this scene also gives the piece its shape.
    #[export]
    pub(super) scene_2d: Option<Gd<PackedScene>>,
    /// The scene that a [DungeonGenerator3D] shows for this piece. The root must be a [Node3D]. If
    /// [member text] and [member scene_2d] are both empty, this scene also gives the piece its
    /// shape.
    #[export]
    pub(super) scene_3d: Option<Gd<PackedScene>>,
    /// If `true`, the theme paints this piece's floor cells and walls, even if the piece has a
    /// scene. The scene then adds only its other layers and nodes. Use this for a furnished room
    /// that should match the theme of each level.
    #[export]
    pub(super) paint_with_theme: bool,
    /// How often this piece is picked, relative to the other pieces of the same [member kind]. At
    /// 0, the piece is placed only [member min_count] times.
    #[export_group(name = "Placing")]
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    weight: f64,
    /// The minimum number of times that this piece is placed in one level. If that many do not fit,
    /// generation fails with an error.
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
    pub(super) can_rotate: bool,
    /// If `true`, this piece can be placed with its left and right swapped. A GridMap cannot be
    /// mirrored, so `true` is an error when a generator shows [member scene_3d].
    #[export]
    pub(super) can_mirror: bool,
    base: Base<Resource>,
}

impl DungeonPiece {
    pub fn settings(&self, id: String) -> Result<Piece> {
        let kinds = [AreaKind::Room, AreaKind::Corridor, AreaKind::DeadEnd];
        Ok(Piece {
            id,
            kind: choice("kind", self.kind, &kinds)?,
            outline: self.outline()?,
            weight: self.weight,
            min_count: int("min_count", self.min_count)?,
            max_count: int("max_count", self.max_count)?,
            can_rotate: self.can_rotate,
            can_mirror: self.can_mirror,
        })
    }

    /// The scene that gives the shape, unless the text does.
    pub(super) fn shape_scene(&self) -> Option<&Gd<PackedScene>> {
        self.scene_2d.as_ref().or(self.scene_3d.as_ref()).filter(|_| !self.has_text())
    }

    fn has_text(&self) -> bool {
        !self.text.to_string().trim().is_empty()
    }

    pub(super) fn outline(&self) -> Result<Outline> {
        match (&self.scene_2d, &self.scene_3d) {
            _ if self.has_text() => Ok(Outline::Text(self.text.to_string())),
            (Some(scene), _) => Draft::<Tiles>::new(scene)?.outline(),
            (_, Some(scene)) => Draft::<Meshes>::new(scene)?.outline(),
            _ => refuse!("it has no shape. Give it a text, a scene_2d or a scene_3d."),
        }
    }
}

/// Calls `read` with each piece that is set and its id. An error names the piece.
pub fn read_each<T>(
    pieces: &Resources<DungeonPiece>,
    mut read: impl FnMut(&DungeonPiece, String) -> Result<T>,
) -> Result<Vec<T>> {
    let read = |(index, piece): (usize, Gd<DungeonPiece>)| {
        let piece = piece.bind();
        let id = if piece.id.is_empty() { index.to_string() } else { piece.id.to_string() };
        read(&piece, id.clone()).map_err(|error| error.within(format!("piece \"{id}\"")))
    };
    pieces.present().map(read).collect()
}
