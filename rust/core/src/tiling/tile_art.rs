//! A 2D theme, and the brush that it has for each part of a level.

use std::sync::Arc;

use super::decoration::{Decoration, DecorationRule, Rule, rules_of};
use super::terrain::TerrainSet;
use super::tile::Tile;
use super::variants::Variants;
use super::wall_faces::{FaceCell, MAX_FACE_HEIGHT};
use crate::CellKind;

#[derive(Clone, Debug, PartialEq)]
pub enum TileBrush {
    Tiles(Variants<Tile>),
    /// A terrain that has tiles. Brushes blend if they share the set.
    Terrain(Arc<TerrainSet>, i32),
}

/// A 2D theme. An empty brush falls back to another brush: side door to door, door to corridor,
/// corridor to floor, one row of a face to the nearest other row, and wall face to wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileArt {
    pub floor: Option<TileBrush>,
    pub corridor: Option<TileBrush>,
    pub door: Option<TileBrush>,
    /// For doors that are crossed from left to right.
    pub side_door: Option<TileBrush>,
    pub wall: Option<TileBrush>,
    /// The lowest row of a face.
    pub wall_face: Option<TileBrush>,
    pub wall_face_middle: Option<TileBrush>,
    pub wall_face_upper: Option<TileBrush>,
    /// For a wall of one cell, which has no room for a top above its face.
    pub wall_face_thin: Option<TileBrush>,
    /// How many cells high a face is, below the wall's top. At 0, it is one cell and gets no top.
    pub face_height: u8,
    pub solid: Option<TileBrush>,
    /// Whether terrain tiles see `solid` beyond the edges of the map, so that they draw no rim there.
    pub solid_past_edges: bool,
    /// Whether floor goes on under walls and doors, which then need a layer of their own.
    pub floor_under_walls: bool,
    /// Whether the walls were given a layer of their own.
    pub separate_walls: bool,
    /// The brush for each surface id. Other surfaces get the built-in art, over a floor tile.
    pub surfaces: Vec<(String, TileBrush)>,
    /// Whether floor tiles may carry navigation, and so must not lie under what is not walkable.
    pub floor_has_navigation: bool,
    pub decorations: Vec<Decoration<Variants<Tile>>>,
    /// These are tried after `decorations`.
    pub decoration_rules: Vec<DecorationRule<Variants<Tile>>>,
    /// The theme for each role id. Only its brushes and decorations count, and those that are empty
    /// are this theme's.
    pub roles: Vec<(String, TileArt)>,
}

/// A part of a theme is a [`CellKind`] number or one of these.
pub const WALL_FACE: u16 = 5;
pub const OUTSIDE: u16 = 6;
pub const SIDE_DOOR: u16 = 7;
/// With a `face_height`, this plus [`FaceCell::index`] takes the place of [`WALL_FACE`].
pub const FIRST_FACE: u16 = 8;
/// This plus a place in the map's surfaces.
pub const FIRST_SURFACE: u16 = FIRST_FACE + FaceCell::ALL.len() as u16;
pub const ROOM: u16 = CellKind::Room as u16;
pub const DOOR: u16 = CellKind::Door as u16;
pub const CORRIDOR: u16 = CellKind::Corridor as u16;
pub const WALL: u16 = CellKind::Wall as u16;

pub type Terrain<'a> = (&'a Arc<TerrainSet>, i32);

/// The brush of each part of one theme, without the surfaces.
pub type Parts<'a> = [Option<&'a TileBrush>; FIRST_SURFACE as usize];

impl TileArt {
    pub(super) fn rules(&self) -> Vec<Rule<'_, Variants<Tile>>> {
        rules_of(&self.decorations, &self.decoration_rules)
    }

    /// This theme, then those of its roles.
    pub(super) fn with_roles(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.roles.iter().map(|role| &role.1))
    }

    /// Whether a brush of this theme itself paints faces.
    ///
    /// ```
    /// assert!(!dungeon_core::tiling::TileArt::default().has_faces());
    /// ```
    pub fn has_faces(&self) -> bool {
        [&self.wall_face, &self.wall_face_middle, &self.wall_face_upper]
            .iter()
            .any(|it| it.is_some())
    }

    pub(super) fn height(&self) -> u8 {
        self.face_height.min(MAX_FACE_HEIGHT)
    }

    /// Walls with a height are sorted with the player, and the floor is not.
    pub(super) fn has_wall_layer(&self) -> bool {
        self.separate_walls || self.face_height > 0
    }

    /// The brushes of `own`, with this theme's where it has none: first as if everything were painted
    /// on one layer, then for the ground layer and the wall layer.
    pub(super) fn brushes_under<'a>(&'a self, own: &'a Self) -> (Parts<'a>, [Parts<'a>; 2]) {
        let brush =
            |brush: fn(&Self) -> &Option<TileBrush>| brush(own).as_ref().or(brush(self).as_ref());
        let (floor, wall, solid) =
            (brush(|it| &it.floor), brush(|it| &it.wall), brush(|it| &it.solid));
        let (corridor, face) =
            (brush(|it| &it.corridor).or(floor), brush(|it| &it.wall_face).or(wall));
        let door = brush(|it| &it.door);
        let side_door = [&own.side_door, &own.door, &self.side_door].into_iter().flatten().next();
        let side_door = side_door.or(door);
        // The rows of one face come from one theme.
        let rows = FaceCell::ALL.map(|cell| match own.has_faces() {
            true => own.face_brush(cell),
            false => self.face_brush(cell).or(wall),
        });
        let parts =
            |first: [_; FIRST_FACE as usize], rows: [_; FaceCell::ALL.len()]| -> Parts<'a> {
                let mut all = first.into_iter().chain(rows);
                std::array::from_fn(|_| all.next().flatten())
            };
        let [flat, side_flat] = [door, side_door].map(|door| door.or(corridor));
        let all = parts([solid, wall, floor, corridor, flat, face, None, side_flat], rows);
        let layers = if self.floor_under_walls {
            let under = rows.map(|_| floor);
            [
                parts([None, floor, floor, corridor, corridor, floor, None, corridor], under),
                parts([solid, wall, None, None, door, face, None, side_door], rows),
            ]
        } else if self.has_wall_layer() {
            [
                parts(
                    [None, None, floor, corridor, flat, None, None, side_flat],
                    rows.map(|_| None),
                ),
                parts([solid, wall, None, None, None, face, None, None], rows),
            ]
        } else {
            [all, Parts::default()]
        };
        (all, layers)
    }

    fn face_brush(&self, FaceCell { row, rows }: FaceCell) -> Option<&TileBrush> {
        let (lower, middle, upper) =
            (&self.wall_face, &self.wall_face_middle, &self.wall_face_upper);
        let choices = match row {
            0 if rows == 0 => [&self.wall_face_thin, lower, middle, upper],
            0 => [lower, middle, upper, &None],
            _ if row + 1 == rows => [upper, middle, lower, &None],
            _ => [middle, upper, lower, &None],
        };
        choices.into_iter().flatten().next()
    }
}

impl TileBrush {
    pub(super) fn terrain(&self) -> Option<Terrain<'_>> {
        if let Self::Terrain(set, terrain) = self { Some((set, *terrain)) } else { None }
    }
}
