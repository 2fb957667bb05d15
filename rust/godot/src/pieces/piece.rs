use dungeon_core::layout::connector::{Outline, Piece};
use dungeon_core::map::AreaKind;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::draft::Draft;
use crate::convert::{choice, int};
use crate::paint::{Meshes, Tiles};
use crate::property::Resources;

/// A room, corridor or dead end of your own, for [member DungeonConnectorLayout.pieces].
///
/// Its shape comes from the first of [member text], [member scene_2d] and [member scene_3d] that
/// is set, whichever generator runs. In a scene, the cells of the TileMapLayer or GridMap called
/// `Floor`, or of the only one, are walkable unless one called `Walls` has them too.
/// [DungeonMarker2D] or [DungeonMarker3D] nodes are its connectors and spots.
///
/// The scene is also the piece's look: its tiles, meshes and other nodes are placed and turned with
/// it. The theme paints whatever floor and walls it lacks.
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
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonPiece {
    /// What it is known by, also in saved maps. Empty means its index among the pieces.
    #[export]
    id: StringName,
    /// What it serves as: one of the `AREA_` constants of [DungeonMap].
    #[export]
    #[var(hint = ENUM, hint_string = "Room,Corridor,Dead End")]
    kind: i64,
    /// Its shape, in the legend of [DungeonDrawnLayout]. A run of `+` in the outer wall is one
    /// connector of that width. A scene's origin is the drawing's top left corner.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    text: GString,
    /// Its look under a [DungeonGenerator2D], and its shape if [member text] is blank. The root
    /// must be a Node2D.
    #[export]
    pub(super) scene_2d: Option<Gd<PackedScene>>,
    /// Its look under a [DungeonGenerator3D], and its shape if nothing else gives one. The root
    /// must be a Node3D.
    #[export]
    pub(super) scene_3d: Option<Gd<PackedScene>>,
    /// Whether the theme paints its floor and walls although it has a scene, which then adds only
    /// its other layers and nodes. Use it to furnish a piece that follows each floor's theme.
    #[export]
    pub(super) paint_with_theme: bool,
    /// Its share of the draws among the pieces of its kind. At 0, only [member min_count] are placed.
    #[export_group(name = "Placing")]
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    weight: f64,
    /// The fewest on one floor. A floor that cannot hold them is an error.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    min_count: i64,
    /// The most on one floor, or -1 for no limit.
    #[export(range = (-1.0, 20.0, 1.0, or_greater))]
    #[init(val = -1)]
    max_count: i64,
    /// Whether it may be placed at any quarter turn. Turn it off for art that must stay upright.
    #[export]
    #[init(val = true)]
    pub(super) can_rotate: bool,
    /// Whether it may be placed with left and right swapped. A GridMap cannot mirror, so this is an
    /// error where [member scene_3d] is shown.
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

    pub(super) fn outline(&self) -> Result<Outline> {
        let text = self.text.to_string();
        match (&self.scene_2d, &self.scene_3d) {
            _ if !text.trim().is_empty() => Ok(Outline::Text(text)),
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
