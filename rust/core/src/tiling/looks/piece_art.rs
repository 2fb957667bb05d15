//! What differs between tiles and meshes when a piece is painted.

use super::look::{KeptCells, PieceCell};
use crate::map::{EditedMap, Placement, Storey};
use crate::tiling::art::{Art, Painting};
use crate::tiling::tall_pieces::TallPiece;
use crate::{Cell, Direction, Map, Rect};

/// Art that authored pieces can be painted over.
pub trait PieceArt: Art {
    /// A tile or a mesh as a piece's scene has it.
    type Content: Clone + PartialEq + Send + Sync;

    /// Whether the look of a wall tells that there is floor behind it.
    const WALLS_SHOW_PASSAGES: bool;

    /// How many cells away a change to one cell can change what is painted, apart from bridges.
    fn reach(&self) -> i32 {
        // A new floor cell raises the walls around it, and their neighbours fit to those.
        2 + self.face_height()
    }

    /// Whether a wall stands on the edge between rock and floor, and not in the rock's cell.
    fn has_walls_on_edges(&self) -> bool {
        false
    }

    /// How many cells above a wall's foot its top is painted, at most.
    fn face_height(&self) -> i32 {
        0
    }

    /// Whether the edits of `map` have removed this decoration. It must then stay removed.
    fn loses_decoration(&self, decoration: &Self::Painted, map: &EditedMap) -> bool {
        let cell = Self::place_of(decoration).0;
        let faces_rock = |way| map.was_filled(cell.step(way)) && self.hangs_toward(decoration, way);
        map.was_edited(cell)
            || map.original().is_rock(cell) && Direction::ALL.into_iter().any(faces_rock)
    }

    /// Whether a rule for wall faces could have hung this decoration on the side `facing` of its wall.
    fn hangs_toward(&self, decoration: &Self::Painted, facing: Direction) -> bool;

    fn move_by(painted: &mut Self::Painted, offset: Cell);

    /// `content` mirrored and turned with its piece.
    fn turned(content: &Self::Content, placement: Placement) -> Self::Content;

    /// Whether a copy of this wall cell fits in the next cell along the wall.
    fn can_continue(content: &Self::Content) -> bool;

    /// The cell as an element of a [`Painting`], or `None` if a painting cannot hold the cell.
    fn painted(piece_cell: &PieceCell<Self::Content>) -> Option<Self::Painted>;

    /// The map cell and the level of a painted cell.
    fn place_of(painted: &Self::Painted) -> (Cell, u8);

    /// The cells that meet where an element of [`Painting::edges`] stands.
    fn cells_at_edge(painted: &Self::Painted) -> Rect {
        Rect::of(Self::place_of(painted).0)
    }

    fn floor_goes_under_walls(&self) -> bool;

    fn walls_were_given_a_layer(&self) -> bool;

    /// The level at which `map` gets a ceiling, if it gets one.
    fn ceiling_level(&self, _: &Map) -> Option<u8> {
        None
    }

    /// Moves that ceiling to the top of `pieces`.
    fn raise_ceiling(&self, _: &Map, _pieces: &[TallPiece], _: &mut Painting<Self::Painted>) {}

    /// Finishes the painting of a map that is one storey of a level.
    fn add_stairs(&self, _: &Map, _: &Storey, _: &mut Painting<Self::Painted>) {}

    /// Makes the pieces' cells and the theme's fit each other.
    fn blend(&self, _: &Map, _: &mut Painting<Self::Painted>, _: &mut [KeptCells<Self::Content>]) {}
}
