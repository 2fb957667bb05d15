//! A piece's tiles.

use std::sync::Arc;

use super::{Dab, Outfit, Tailor, blend};
use crate::map::Placement;
use crate::tiling::{Painting, PlacedTile, TerrainSet, Tile, TileArt};
use crate::{Cell, Map};

/// A cell of a TileMapLayer in a piece's scene.
#[derive(Clone, Debug, PartialEq)]
pub enum TileInk {
    /// With the flips that the tile has in its TileSet, which the engine combines with the cell's.
    Plain { tile: Tile, own_flips: u16 },
    /// It stays upright, and gives way to another of its terrain where it no longer fits.
    Terrain { tile: Tile, set: Arc<TerrainSet>, terrain: i32 },
    /// A scene, which flags cannot turn.
    Fixed(Tile),
}

impl TileInk {
    /// The flags of an alternative tile. The engine transposes first.
    pub const FLIP_H: u16 = 0x1000;
    pub const FLIP_V: u16 = 0x2000;
    pub const TRANSPOSE: u16 = 0x4000;

    pub fn tile(&self) -> Tile {
        let (Self::Plain { tile, .. } | Self::Terrain { tile, .. } | Self::Fixed(tile)) = self;
        *tile
    }
}

/// The alternative that shows the same tile a clockwise quarter turn further.
fn turn(alternative: u16) -> u16 {
    let has = |flag: u16| alternative & flag != 0;
    let id = alternative & !(TileInk::FLIP_H | TileInk::FLIP_V | TileInk::TRANSPOSE);
    id | (TileInk::TRANSPOSE * u16::from(!has(TileInk::TRANSPOSE)))
        | (TileInk::FLIP_H * u16::from(!has(TileInk::FLIP_V)))
        | (TileInk::FLIP_V * u16::from(has(TileInk::FLIP_H)))
}

impl Tailor for TileArt {
    type Ink = TileInk;

    fn turned(ink: &TileInk, placement: Placement) -> TileInk {
        let &TileInk::Plain { tile, own_flips } = ink else { return ink.clone() };
        let mirror = TileInk::FLIP_H * u16::from(placement.is_mirrored);
        let shown =
            (0..placement.turns).fold(tile.alternative ^ own_flips ^ mirror, |own, _| turn(own));
        TileInk::Plain { tile: Tile { alternative: shown ^ own_flips, ..tile }, own_flips }
    }

    fn can_continue(ink: &TileInk) -> bool {
        matches!(ink, TileInk::Terrain { .. })
    }

    fn stroke(dab: &Dab<TileInk>) -> Option<PlacedTile> {
        Some(PlacedTile { cell: dab.cell, tile: dab.ink.tile() })
    }

    fn place_of(stroke: &PlacedTile) -> (Cell, u8) {
        (stroke.cell, 0)
    }

    fn floor_goes_under_walls(&self) -> bool {
        self.floor_under_walls
    }

    fn walls_were_given_a_layer(&self) -> bool {
        self.separate_walls
    }

    fn blend(
        &self,
        map: &Map,
        painting: &mut Painting<PlacedTile>,
        outfits: &mut [Outfit<TileInk>],
    ) {
        blend::blend(self, map, painting, outfits);
    }
}
