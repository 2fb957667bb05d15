//! What differs between tiles and meshes when a piece is painted.

use super::look::{KeptCells, PieceCell};
use crate::map::Placement;
use crate::tiling::art::{Art, Painting};
use crate::{Cell, Map};

/// Art that authored pieces can be painted over.
pub trait PieceArt: Art {
    /// A tile or a mesh as a piece's scene has it.
    type Content: Clone + Send + Sync;

    /// `content` mirrored and turned with its piece.
    fn turned(content: &Self::Content, placement: Placement) -> Self::Content;

    /// Whether a copy of this wall cell fits in the next cell along the wall.
    fn can_continue(content: &Self::Content) -> bool;

    /// The cell as an element of a [`Painting`], or `None` if a painting cannot hold the cell.
    fn painted(piece_cell: &PieceCell<Self::Content>) -> Option<Self::Painted>;

    /// The map cell and the level of a painted cell.
    fn place_of(painted: &Self::Painted) -> (Cell, u8);

    fn floor_goes_under_walls(&self) -> bool;

    fn walls_were_given_a_layer(&self) -> bool;

    /// Makes the pieces' cells and the theme's fit each other.
    fn blend(&self, _: &Map, _: &mut Painting<Self::Painted>, _: &mut [KeptCells<Self::Content>]) {}
}
