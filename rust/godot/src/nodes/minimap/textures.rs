//! A map's picture, cut into squares so that a step repaints only the squares near it.

use std::collections::HashMap;

use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, Rect};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

/// In cells.
const SQUARE_SIDE: i32 = 128;

/// What decides the pixels, beside the revealed cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    /// For each kind of cell.
    pub colors: [[u8; 4]; 5],
    pub shows_all: bool,
    pub shows_roles: bool,
}

#[derive(Default)]
struct Square {
    texture: Option<Gd<ImageTexture>>,
    is_painted: bool,
}

/// Has only the squares that may show something, and paints each when it is first in view.
#[derive(Default)]
pub struct Textures {
    style: Style,
    squares: HashMap<Cell, Square>,
}

impl Textures {
    /// Notes that `cells` look different now.
    pub fn mark_changed(&mut self, cells: Rect) {
        for place in places(cells) {
            self.squares.entry(place).or_default().is_painted = false;
        }
    }

    /// The textures that show `cells`, each with the cells that it covers.
    pub fn visible(
        &mut self,
        fog: &Fog,
        style: Style,
        cells: Rect,
    ) -> Vec<(Gd<ImageTexture>, Rect)> {
        if self.style != style {
            self.style = style;
            self.squares.values_mut().for_each(|square| square.is_painted = false);
        }
        let bounds = fog.map().cells().bounds();
        let texture_at = |place: Cell| {
            let square = match style.shows_all {
                true => self.squares.entry(place).or_default(),
                false => self.squares.get_mut(&place)?,
            };
            let Cell { x, y } = place * SQUARE_SIDE;
            let rect = Rect::new(x, y, SQUARE_SIDE, SQUARE_SIDE).intersection(bounds);
            if !square.is_painted {
                let mut pixels = fog.to_pixels(rect, &style.colors, style.shows_all);
                if style.shows_roles && !fog.map().roles().labels().is_empty() {
                    fog.tint_roles(rect, &mut pixels);
                }
                square.paint(rect, pixels);
            }
            Some((square.texture.clone()?, rect))
        };
        places(cells.intersection(bounds)).filter_map(texture_at).collect()
    }
}

impl Square {
    fn paint(&mut self, rect: Rect, pixels: Vec<u8>) {
        let image =
            Image::create_from_data(rect.width, rect.height, false, Format::RGBA8, &pixels.into());
        match &mut self.texture {
            Some(texture) => texture.update(image.as_ref()),
            None => self.texture = ImageTexture::create_from_image(image.as_ref()),
        }
        self.is_painted = true;
    }
}

/// The column and row of each square that `cells` reaches into.
fn places(cells: Rect) -> impl Iterator<Item = Cell> {
    let place = |x, y| Cell::new(x / SQUARE_SIDE, y / SQUARE_SIDE);
    let all = Rect::spanning(place(cells.x, cells.y), place(cells.right() - 1, cells.bottom() - 1));
    if cells.is_empty() { Rect::default() } else { all }.cells()
}
