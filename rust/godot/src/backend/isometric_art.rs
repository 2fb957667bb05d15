//! Redraws square tiles as isometric ones.
//!
//! A skewed layer would look the same, but the engine Y-sorts its tiles by their rows alone, and so
//! draws them under the floor.

use godot::classes::image::Format;
use godot::classes::tile_set::{TileLayout, TileShape};
use godot::classes::{CanvasTexture, Image, ImageTexture, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use super::paint_2d::BUILT_IN_TILE;

/// A diamond of this size has as many pixels as a square tile. The layer is scaled to the ground.
const DIAMOND: Vector2i = Vector2i::new(32, 16);

/// Gives `tile_set` isometric cells that are numbered like those of `ground`.
pub fn shape_like(tile_set: &mut TileSet, ground: &TileSet) {
    tile_set.set_tile_shape(TileShape::ISOMETRIC);
    tile_set.set_tile_layout(ground.get_tile_layout());
    tile_set.set_tile_offset_axis(ground.get_tile_offset_axis());
    tile_set.set_tile_size(DIAMOND);
}

/// Replaces the pictures of `source`. Returns the transform from a square tile to its diamond, in
/// pixels from their middles.
pub fn project(source: &mut TileSetAtlasSource, ground: &TileSet) -> Transform2D {
    let step = |x, y| Vector2::new(x, y) * DIAMOND.to_vector2() / (2.0 * BUILT_IN_TILE);
    let projection = match ground.get_tile_layout() {
        TileLayout::DIAMOND_RIGHT => [step(1.0, -1.0), step(1.0, 1.0)],
        _ => [step(1.0, 1.0), step(-1.0, 1.0)],
    };
    let projection = Transform2D::from_cols(projection[0], projection[1], Vector2::ZERO);
    // A dedicated server has no pictures.
    let canvas = source.get_texture().and_then(|it| it.try_cast::<CanvasTexture>().ok());
    let image = canvas.as_ref().and_then(|it| it.get_diffuse_texture()?.get_image());
    if let Some((canvas, image)) = canvas.zip(image.and_then(|it| redraw(it, projection))) {
        let mut canvas = canvas.duplicate_resource();
        canvas.set_diffuse_texture(ImageTexture::create_from_image(&image).as_ref());
        source.set_texture(&canvas);
        source.set_texture_region_size(DIAMOND);
    }
    projection
}

fn redraw(mut squares: Gd<Image>, projection: Transform2D) -> Option<Gd<Image>> {
    squares.convert(Format::RGBA8);
    let (side, data, width) = (BUILT_IN_TILE as i32, squares.get_data(), squares.get_width());
    let (pixels, inverse) = (data.as_slice().as_chunks::<4>().0, projection.affine_inverse());
    let size = squares.get_size() / side * DIAMOND;
    let pixel = |at: Vector2i| {
        let tile = at / DIAMOND;
        let centered = (at - tile * DIAMOND - DIAMOND / 2).to_vector2() + Vector2::splat(0.5);
        let within = (inverse * centered).floor().to_vector2i() + Vector2i::splat(side / 2);
        let from = tile * side + within;
        let is_inside = (0..side).contains(&within.x) && (0..side).contains(&within.y);
        if is_inside { pixels[(from.y * width + from.x) as usize] } else { [0; 4] }
    };
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Vector2i::new(x, y)));
    let diamonds: Vec<u8> = places.flat_map(pixel).collect();
    Image::create_from_data(size.x, size.y, false, Format::RGBA8, &diamonds.into())
}
