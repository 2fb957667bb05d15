//! A piece's tiles.

use super::blend;
use super::look::{KeptCells, PieceCell};
use super::piece_art::PieceArt;
use super::tile_content::TileContent;
use crate::map::Placement;
use crate::tiling::art::Painting;
use crate::tiling::decoration::Places;
use crate::tiling::tile::{PlacedTile, Tile};
use crate::tiling::tile_art::TileArt;
use crate::{Cell, Direction, Map};

/// The alternative that shows the same tile a clockwise quarter turn further.
fn turn(alternative: u16) -> u16 {
    let has = |flag: u16| alternative & flag != 0;
    let id = alternative & !(TileContent::FLIP_H | TileContent::FLIP_V | TileContent::TRANSPOSE);
    id | (TileContent::TRANSPOSE * u16::from(!has(TileContent::TRANSPOSE)))
        | (TileContent::FLIP_H * u16::from(!has(TileContent::FLIP_V)))
        | (TileContent::FLIP_V * u16::from(has(TileContent::FLIP_H)))
}

impl PieceArt for TileArt {
    type Content = TileContent;

    const WALLS_SHOW_PASSAGES: bool = true;

    fn face_height(&self) -> i32 {
        self.height().into()
    }

    fn hangs_toward(&self, decoration: &PlacedTile, facing: Direction) -> bool {
        let rules = self
            .with_roles()
            .flat_map(Self::rules)
            .filter(|rule| rule.places.has(Places::WALL_FACES));
        facing == Direction::Down
            && rules.filter_map(|rule| rule.brush).any(|brush| brush.contains(decoration.tile))
    }

    fn move_by(painted: &mut PlacedTile, offset: Cell) {
        painted.cell = painted.cell + offset;
    }

    fn turned(content: &TileContent, placement: Placement) -> TileContent {
        let &TileContent::Plain { tile, own_flips } = content else { return content.clone() };
        let mirror = TileContent::FLIP_H * u16::from(placement.is_mirrored);
        let shown =
            (0..placement.turns).fold(tile.alternative ^ own_flips ^ mirror, |own, _| turn(own));
        TileContent::Plain { tile: Tile { alternative: shown ^ own_flips, ..tile }, own_flips }
    }

    fn can_continue(content: &TileContent) -> bool {
        matches!(content, TileContent::Terrain { .. })
    }

    fn painted(piece_cell: &PieceCell<TileContent>) -> Option<PlacedTile> {
        Some(PlacedTile { cell: piece_cell.cell, tile: piece_cell.content.tile() })
    }

    fn place_of(painted: &PlacedTile) -> (Cell, u8) {
        (painted.cell, 0)
    }

    fn floor_goes_under_walls(&self) -> bool {
        self.floor_under_walls
    }

    fn walls_were_given_a_layer(&self) -> bool {
        self.has_wall_layer()
    }

    fn blend(
        &self,
        map: &Map,
        painting: &mut Painting<PlacedTile>,
        kept_cells: &mut [KeptCells<TileContent>],
    ) {
        blend::blend(self, map, painting, kept_cells);
    }
}
