//! Where the tiles of a sheet lie.

use super::template::Template;
use crate::{Cell, Result, Size, refuse};

/// The grid of a tile sheet, in pixels.
///
/// ```
/// use dungeon_core::importer::{Sheet, Template};
/// use dungeon_core::{Cell, Size};
///
/// let sheet = Sheet::new(Size::new(64, 48), Size::square(16));
/// assert!(sheet.check_fit(Template::Box3x3, Cell::new(1, 0)).is_ok());
/// assert!(sheet.check_fit(Template::Box3x3, Cell::new(2, 0)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub size: Size,
    pub tile_size: Size,
    /// Left of the first column, and above the first row.
    pub margins: Size,
    /// Between two columns, and between two rows.
    pub separation: Size,
}

impl Sheet {
    /// A sheet whose tiles touch each other and its edges.
    pub fn new(size: Size, tile_size: Size) -> Self {
        Self { size, tile_size, margins: Size::square(0), separation: Size::square(0) }
    }

    /// Checks that the sheet has all of `template`, with its top left tile at `origin`.
    pub fn check_fit(&self, template: Template, origin: Cell) -> Result<()> {
        let Cell { x, y } = origin;
        if x < 0 || y < 0 {
            refuse!("origin is ({x}, {y}). Count tiles from (0, 0), the sheet's top left tile.");
        }
        let (held, needed) = (self.size_in_tiles(), template.size());
        let [size, tile, has, needs] = [self.size, self.tile_size, held, needed]
            .map(|size| format!("{}×{}", size.width, size.height));
        if !needed.fits_in(held) {
            refuse!(
                "the sheet is too small. Its {size} pixels hold {has} tiles of {tile} pixels, and \
                 the template needs {needs} tiles. Check the tile size, or pick another template."
            );
        }
        let last = Cell::new(held.width - needed.width, held.height - needed.height);
        if x > last.x || y > last.y {
            refuse!(
                "the sheet is too small for a template of {needs} tiles at origin ({x}, {y}). Its \
                 {size} pixels hold {has} tiles. Give origin in tiles, up to ({}, {}).",
                last.x,
                last.y
            );
        }
        Ok(())
    }

    fn size_in_tiles(&self) -> Size {
        let count = |side: fn(&Size) -> i32| {
            let [size, tile, margin, gap] =
                [self.size, self.tile_size, self.margins, self.separation]
                    .map(|size| i64::from(side(&size)));
            ((size - margin + gap).max(0) / (tile + gap).max(1)) as i32
        };
        Size::new(count(|size| size.width), count(|size| size.height))
    }

    /// The number of a pixel of `tile`, counting the sheet's pixels row by row.
    pub(super) fn index_of(&self, tile: Cell, pixel: Cell) -> usize {
        let Self { size, tile_size, margins, separation } = self;
        let x = margins.width + tile.x * tile_size.width + tile.x * separation.width + pixel.x;
        let y = margins.height + tile.y * tile_size.height + tile.y * separation.height + pixel.y;
        y as usize * size.width as usize + x as usize
    }
}
