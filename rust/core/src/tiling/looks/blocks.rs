//! A piece's meshes.

use super::look::PieceCell;
use super::piece_art::PieceArt;
use crate::Cell;
use crate::map::Placement;
use crate::tiling::block::Block;
use crate::tiling::kit::KitArt;

/// What each of GridMap's orientations becomes by a clockwise quarter turn, as seen from above.
const TURNED: [u8; 24] =
    [22, 13, 18, 7, 23, 1, 17, 11, 20, 5, 16, 15, 21, 9, 19, 3, 0, 12, 8, 4, 2, 6, 10, 14];

/// A cell of a GridMap in a piece's scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshContent {
    pub item: u16,
    /// One of GridMap's 24 orientations.
    pub orientation: u8,
}

fn turn(orientation: u8, turns: i32) -> u8 {
    (0..turns).fold(orientation, |own, _| TURNED.get(usize::from(own)).copied().unwrap_or(own))
}

impl PieceArt for KitArt {
    type Content = MeshContent;

    fn turned(content: &MeshContent, placement: Placement) -> MeshContent {
        MeshContent { orientation: turn(content.orientation, placement.turns), ..*content }
    }

    /// Never, because the mesh beside a gap may be a wall's end.
    fn can_continue(_: &MeshContent) -> bool {
        false
    }

    fn painted(&PieceCell { cell, level, content, .. }: &PieceCell<MeshContent>) -> Option<Block> {
        let quarter_turns = (0..4).find(|&turns| turn(content.orientation, turns.into()) == 0)?;
        Some(Block { cell, level: level.try_into().ok()?, item: content.item, quarter_turns })
    }

    fn place_of(block: &Block) -> (Cell, u8) {
        (block.cell, block.level)
    }

    fn floor_goes_under_walls(&self) -> bool {
        self.has_floor_under_walls()
    }

    fn walls_were_given_a_layer(&self) -> bool {
        self.separate_walls
    }
}
