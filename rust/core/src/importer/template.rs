//! The orders in which artists lay out the tiles of a terrain.

use crate::{Cell, Size};

/// The sides and corners at which a tile's terrain goes on, numbered as tile artists do:
///
/// ```text
/// 128   1   2
///  64       4
///  32  16   8
/// ```
pub type Mask = u8;

pub(super) const SIDES: Mask = 1 | 4 | 16 | 64;

/// A place in a template that holds no tile of the terrain.
const GAP: i16 = -1;

/// An order of tiles.
///
/// ```
/// use dungeon_core::{Cell, Size, importer::Template};
///
/// assert_eq!(Template::Blob47.size(), Size::new(12, 4));
/// assert_eq!(Template::Box3x3.tiles().nth(4), Some((Cell::new(1, 1), 255)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Godot's "3×3 minimal" template.
    Blob47,
    /// Godot's template of 16 tiles that match sides.
    Sides16,
    /// Godot's "2×2" template, which dual-grid tile sets use too.
    Corners16,
    /// Four corners, four edges and a middle.
    Box3x3,
    /// A ground autotile of RPG Maker VX, MV and MZ. Its first tile is only a thumbnail.
    RpgMaker,
    SingleTile,
}

impl Template {
    /// In the order of the constants that scripts use.
    pub const ALL: [Self; 6] = [
        Self::Blob47,
        Self::Sides16,
        Self::Corners16,
        Self::Box3x3,
        Self::RpgMaker,
        Self::SingleTile,
    ];

    #[rustfmt::skip]
    fn rows(self) -> &'static [&'static [i16]] {
        match self {
            Self::Blob47 => &[
                &[16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112],
                &[17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245],
                &[ 1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241],
                &[ 0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193],
            ],
            Self::Sides16 => &[
                &[16, 20, 84, 80],
                &[17, 21, 85, 81],
                &[ 1,  5, 69, 65],
                &[ 0,  4, 68, 64],
            ],
            Self::Corners16 => &[
                &[ 32,  10, 168,  40],
                &[136,  42, 170, 162],
                &[  2, 130, 138, 160],
                &[GAP,   8,  34, 128],
            ],
            Self::Box3x3 => &[
                &[28, 124, 112],
                &[31, 255, 241],
                &[ 7, 199, 193],
            ],
            Self::RpgMaker => &[
                &[GAP,  85],
                &[ 28, 112],
                &[  7, 193],
            ],
            Self::SingleTile => &[&[255]],
        }
    }

    /// In tiles.
    pub fn size(self) -> Size {
        Size::new(self.rows()[0].len() as i32, self.rows().len() as i32)
    }

    /// The place and the mask of each tile that the artist draws.
    pub fn tiles(self) -> impl Iterator<Item = (Cell, Mask)> {
        (0..).zip(self.rows()).flat_map(|(y, row)| {
            let tile = move |(x, &mask)| Some((Cell::new(x, y), Mask::try_from(mask).ok()?));
            (0..).zip(*row).filter_map(tile)
        })
    }

    /// Each mask of the finished terrain, with the place of the tile that shows it. `None` if the
    /// template lacks tiles that a dungeon needs, so that they must be composed.
    ///
    /// ```
    /// use dungeon_core::importer::Template;
    ///
    /// assert_eq!(Template::Sides16.terrain().unwrap().len(), 47);
    /// assert_eq!(Template::Box3x3.terrain(), None);
    /// ```
    pub fn terrain(self) -> Option<Vec<(Cell, Mask)>> {
        match self {
            Self::Blob47 | Self::SingleTile => Some(self.tiles().collect()),
            // Such art ignores diagonal neighbours, so a tile serves whatever its corners are.
            Self::Sides16 => {
                let uses = |(place, sides)| {
                    let masks = Self::Blob47.tiles().map(|(_, mask)| mask);
                    masks.filter(move |mask| mask & SIDES == sides).map(move |mask| (place, mask))
                };
                Some(self.tiles().flat_map(uses).collect())
            }
            Self::Corners16 | Self::Box3x3 | Self::RpgMaker => None,
        }
    }
}
