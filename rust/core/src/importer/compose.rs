//! Makes all 47 tiles of a terrain from the quarters of fewer tiles.
//!
//! A quarter of a tile touches only two sides and the corner between them. So it has one of five
//! looks: outer corner, either edge, inner corner or middle.

use super::sheet::Sheet;
use super::template::{Mask, SIDES, Template};
use crate::base::grid::Grid;
use crate::{Cell, Rect, Result, Size, refuse};

/// In pixels. The composed picture is twelve tiles wide.
pub const MAX_COMPOSED_TILE_SIDE: i32 = 512;

type Rgba = [u8; 4];

/// A picture in the order of [`Template::Blob47`], from the tiles of `template` at `origin`.
/// `pixels` are those of the whole sheet, row by row.
///
/// ```
/// use dungeon_core::importer::{Sheet, Template, compose};
/// use dungeon_core::{Cell, Size};
///
/// let sheet = Sheet::new(Size::square(24), Size::square(8));
/// let blob = compose(&sheet, &[[9; 4]; 24 * 24], Template::Box3x3, Cell::new(0, 0))?;
/// assert_eq!(blob.size(), Size::new(96, 32));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn compose(
    sheet: &Sheet,
    pixels: &[Rgba],
    template: Template,
    origin: Cell,
) -> Result<Grid<Rgba>> {
    sheet.check_fit(template, origin)?;
    let size @ Size { width, height } = sheet.tile_size;
    if width.min(height) < 2 || width.max(height) > MAX_COMPOSED_TILE_SIDE {
        refuse!(
            "the tile size is {width}×{height}, but this template's tiles are cut into quarters. \
             Use tiles of 2 to {MAX_COMPOSED_TILE_SIDE} pixels a side."
        );
    }
    let read = |(place, mask): (Cell, Mask)| {
        (mask, Grid::from_fn(size, |pixel| pixels[sheet.index_of(origin + place, pixel)]))
    };
    let mut drawn = DrawnTiles { size, tiles: template.tiles().map(read).collect() };
    let is_dual_grid = template == Template::Corners16 && drawn.is_dual_grid();
    if template == Template::Corners16 && !is_dual_grid {
        drawn.add_sides_beside_corners();
    }

    let blob = Template::Blob47.size();
    let mut picture = Grid::new(Size::new(blob.width * width, blob.height * height), [0; 4]);
    for (place, mask) in Template::Blob47.tiles() {
        let top_left = Cell::new(place.x * width, place.y * height);
        for quarter in Quarter::ALL {
            let put = |pixel: Cell, color| picture[top_left + pixel] = color;
            if is_dual_grid {
                drawn.copy_from_dual_grid(mask, quarter, put);
            } else {
                drawn.copy(mask, quarter, put);
            }
        }
    }
    Ok(picture)
}

#[derive(Clone, Copy)]
struct Quarter {
    is_right: bool,
    is_low: bool,
}

impl Quarter {
    const ALL: [Self; 4] = [
        Self { is_right: false, is_low: false },
        Self { is_right: true, is_low: false },
        Self { is_right: false, is_low: true },
        Self { is_right: true, is_low: true },
    ];

    /// The bit of the left or right side.
    fn beside(self) -> Mask {
        if self.is_right { 4 } else { 64 }
    }

    /// The bit of the top or bottom side.
    fn above_or_below(self) -> Mask {
        if self.is_low { 16 } else { 1 }
    }

    fn corner(self) -> Mask {
        [[128, 2], [32, 8]][usize::from(self.is_low)][usize::from(self.is_right)]
    }

    fn flipped(self, x: bool, y: bool) -> Self {
        Self { is_right: self.is_right != x, is_low: self.is_low != y }
    }

    fn pixels(self, tile: Size) -> impl Iterator<Item = Cell> {
        let half = |is_second, side: i32| {
            if is_second { (side / 2, side - side / 2) } else { (0, side / 2) }
        };
        let ((x, width), (y, height)) =
            (half(self.is_right, tile.width), half(self.is_low, tile.height));
        Rect::new(x, y, width, height).cells()
    }
}

struct DrawnTiles {
    size: Size,
    tiles: Vec<(Mask, Grid<Rgba>)>,
}

impl DrawnTiles {
    /// Of the tiles whose `quarter` looks as `mask` needs, the one that is most like `mask`. So a
    /// tile that the artist drew stays whole.
    fn best(&self, mask: Mask, quarter: Quarter) -> Option<&Grid<Rgba>> {
        let bits = quarter.beside() | quarter.above_or_below() | quarter.corner();
        let fitting = self.tiles.iter().filter(|(own, _)| (own ^ mask) & bits == 0);
        let unlikeness = |wrong: Mask| ((wrong & SIDES).count_ones(), wrong.count_ones());
        fitting.min_by_key(|(own, _)| unlikeness(own ^ mask)).map(|(_, tile)| tile)
    }

    fn copy(&self, mask: Mask, quarter: Quarter, mut put: impl FnMut(Cell, Rgba)) {
        if let Some(tile) = self.best(mask, quarter) {
            return quarter.pixels(self.size).for_each(|pixel| put(pixel, tile[pixel]));
        }
        // Only an inner corner can be missing. It is made from two edges that meet on the diagonal,
        // as in a picture frame.
        let [upright, level] = [quarter.beside(), quarter.above_or_below()].map(|side| {
            let edge = !(side | side.rotate_left(1) | side.rotate_right(1));
            self.best(edge, quarter).unwrap_or(&self.tiles[0].1)
        });
        for pixel in quarter.pixels(self.size) {
            let x = if quarter.is_right { self.size.width - 1 - pixel.x } else { pixel.x };
            let y = if quarter.is_low { self.size.height - 1 - pixel.y } else { pixel.y };
            put(pixel, if x > y { upright[pixel] } else { level[pixel] });
        }
    }

    /// A dual-grid tile is centred on the point where four cells meet. So a cell's top left quarter
    /// is the bottom right quarter of the tile on that cell's top left corner.
    fn copy_from_dual_grid(&self, mask: Mask, quarter: Quarter, mut put: impl FnMut(Cell, Rgba)) {
        let corner_if = |bit: Mask, at: Quarter| if mask & bit == 0 { 0 } else { at.corner() };
        let corners = quarter.flipped(true, true).corner()
            | corner_if(quarter.beside(), quarter.flipped(false, true))
            | corner_if(quarter.above_or_below(), quarter.flipped(true, false))
            | corner_if(quarter.corner(), quarter);
        let Some((_, tile)) = self.tiles.iter().find(|(own, _)| *own == corners) else { return };
        let shifted = |at: i32, side: i32| (at + side - side / 2) % side;
        for pixel in quarter.pixels(self.size) {
            let from = (shifted(pixel.x, self.size.width), shifted(pixel.y, self.size.height));
            put(pixel, tile[Cell::new(from.0, from.1)]);
        }
    }

    /// Corner tiles come in two styles. On a dual grid the terrain's border lies in the quarters
    /// that have the terrain. Otherwise it lies in the other quarters, near the rim of the tile.
    /// The quarters that hold the border are those that differ more from each other.
    fn is_dual_grid(&self) -> bool {
        let variety = |has_terrain: bool| -> u64 {
            let of_quarter = |quarter: Quarter| -> u64 {
                let is_mixed = |mask: Mask| mask != !SIDES;
                let alike = self.tiles.iter().filter(|&&(mask, _)| {
                    is_mixed(mask) && (mask & quarter.corner() != 0) == has_terrain
                });
                let alike = alike.map(|(_, tile)| tile);
                let pairs = alike.clone().zip(alike.cycle().skip(1));
                let between = |(a, b): (&Grid<Rgba>, &Grid<Rgba>)| {
                    quarter.pixels(self.size).map(|at| difference(a[at], b[at])).sum::<u64>()
                };
                pairs.map(between).sum()
            };
            Quarter::ALL.into_iter().map(of_quarter).sum()
        };
        variety(true) >= variety(false)
    }

    fn add_sides_beside_corners(&mut self) {
        for (mask, _) in &mut self.tiles {
            *mask |= mask.rotate_left(1) | mask.rotate_right(1);
        }
    }
}

/// The colour of a transparent pixel does not count.
fn difference(a: Rgba, b: Rgba) -> u64 {
    let seen = |[red, green, blue, alpha]: Rgba| {
        [red, green, blue, 255].map(|part| u64::from(part) * u64::from(alpha))
    };
    seen(a).into_iter().zip(seen(b)).map(|(a, b)| a.abs_diff(b)).sum()
}
