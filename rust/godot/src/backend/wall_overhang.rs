//! How far the art of a level's walls reaches above their cells.

use std::iter::successors;

use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::{Cell, Direction};
use godot::classes::{TileMapLayer, TileSetAtlasSource};
use godot::prelude::*;

use super::paint_2d::Tiles;
use crate::util::convert::ToEngine;

/// In pixels, for the tallest of the four walls that lie straight around the start. A wall's tile is
/// in the first of `layers` that has one there.
pub fn wall_overhang(layers: &[Gd<TileMapLayer>], map: &EditedMap) -> f32 {
    let height_toward = |way| {
        let mut line = successors(Some(map.original().start()), |cell| Some(cell.step(way)));
        let wall = line.find(|&cell| map.is_rock(cell))?;
        layers.iter().find_map(|layer| tile_overhang(layer, wall))
    };
    Direction::ALL.into_iter().filter_map(height_toward).fold(0.0, f32::max)
}

fn tile_overhang(layer: &Gd<TileMapLayer>, cell: Cell) -> Option<f32> {
    let (tile_set, at) = (layer.get_tile_set()?, Tiles::lattice(layer).to_layer(cell).to_engine());
    let id = Some(layer.get_cell_source_id(at)).filter(|&id| tile_set.has_source(id))?;
    let source = tile_set.get_source(id)?.try_cast::<TileSetAtlasSource>().ok()?;
    let origin = layer.get_cell_tile_data(at)?.get_texture_origin();
    let region = source.get_tile_texture_region(layer.get_cell_atlas_coords(at));
    let above = (region.size.y - tile_set.get_tile_size().y) as f32 / 2.0 + origin.y as f32;
    Some(if above > 0.0 { above - empty_rows(&source, region).unwrap_or(0) as f32 } else { 0.0 })
}

/// The transparent rows at the top of a tile. A dedicated server has no pictures.
fn empty_rows(source: &TileSetAtlasSource, region: Rect2i) -> Option<i32> {
    let mut image = source.get_texture()?.get_image()?;
    if image.is_compressed() {
        image = image.duplicate_resource();
        image.decompress();
    }
    Some(image.get_region(region)?.get_used_rect().position.y)
}
