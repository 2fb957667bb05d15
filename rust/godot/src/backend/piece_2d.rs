//! A piece's scene in 2D.

use std::collections::HashMap;

use dungeon_core::tiling::{PieceCell, PlacedTile, TileBrush, TileContent};
use dungeon_core::{Cell, Result, refuse};
use godot::classes::tile_set::TileShape;
use godot::classes::{CanvasItem, TileMapLayer, TileSet};
use godot::prelude::*;

use super::paint::PaintBackend;
use super::paint_2d::Tiles;
use super::piece::{PieceBackend, UsedCell, is_wall_name};
use crate::resources::piece::PieceData;
use crate::resources::theme::tile_set::TileSetReader;

impl PieceBackend for Tiles {
    type ContentReader = HashMap<InstanceId, TileSetReader>;

    const ROOT: &str = "Node2D";
    const MARKER: &str = "DungeonMarker2D";
    const STYLE: &[&str] = &[
        "visible",
        "enabled",
        "modulate",
        "self_modulate",
        "material",
        "z_index",
        "light_mask",
        "collision_enabled",
        "navigation_enabled",
        "occlusion_enabled",
    ];
    const SHARED_STYLE: &[&str] =
        &["y_sort_enabled", "y_sort_origin", "texture_filter", "visibility_layer"];
    const INHERITED_STYLE: &[&str] = &["visible", "modulate", "z_index"];
    const GRID_REMEDY: &str = "Give the generator's theme or target the piece's TileSet.";

    fn scene_in(piece: &PieceData) -> Option<Gd<PackedScene>> {
        piece.scene_2d.clone()
    }

    fn transform(node: &Gd<Node>) -> Option<Transform3D> {
        Some(lift(node.clone().try_cast::<CanvasItem>().ok()?.get_transform()))
    }

    fn set_transform(node: &mut Gd<Node>, transform: Transform3D) {
        let flat = flatten(transform);
        match node.clone().try_cast::<Node2D>() {
            Ok(mut node) => node.set_transform(flat),
            // A Control has no transform to set, and turns about its pivot.
            Err(mut control) => {
                control.set("rotation", &flat.rotation().to_variant());
                control.set("scale", &flat.scale().to_variant());
                let now = Self::transform(&control).map_or(flat, flatten).origin;
                let position: Vector2 = control.get("position").try_to().unwrap_or_default();
                control.set("position", &(position + flat.origin - now).to_variant());
            }
        }
    }

    fn global_transform(layer: &Gd<TileMapLayer>) -> Transform3D {
        lift(layer.get_global_transform())
    }

    fn cell_space(_: &Gd<TileMapLayer>, tile_set: Option<&Gd<TileSet>>) -> Transform3D {
        let mut probe = TileMapLayer::new_alloc();
        probe.set_tile_set(&tile_set.cloned().unwrap_or_else(TileSet::new_gd));
        let plane = Self::plane(&probe);
        probe.free();
        lift(plane)
    }

    fn used_cells(layer: &Gd<TileMapLayer>) -> Vec<UsedCell> {
        let Some(tile_set) = layer.get_tile_set() else { return Vec::new() };
        let lattice = Self::lattice(layer);
        let mut walls = HashMap::new();
        // After a version number, each cell has 16 bits of X and of Y, then four numbers for its tile.
        let used = |&[x0, x1, y0, y1, ref tile @ ..]: &[u8; 12]| {
            let [x, y] = [[x0, x1], [y0, y1]].map(|bytes| i16::from_le_bytes(bytes).into());
            let content = u64::from_le_bytes(*tile);
            let is_wall = *walls.entry(content).or_insert_with(|| {
                terrain_at(layer, &tile_set, Vector2i::new(x, y))
                    .is_some_and(|(set, id)| is_wall_name(&tile_set.get_terrain_name(set, id)))
            });
            let cell = lattice.to_map(Cell::new(x, y));
            UsedCell { at: Vector3i::new(x, 0, y), cell, content, is_wall }
        };
        let data = layer.get_tile_map_data_as_array();
        // A cell that was erased in this frame is still listed, with a source of -1.
        let cells = data.as_slice().get(2..).unwrap_or_default().as_chunks().0.iter();
        cells.filter(|cell: &&[u8; 12]| cell[4..6] != [0xff; 2]).map(used).collect()
    }

    fn grid(_: &Gd<TileMapLayer>, tile_set: &Gd<TileSet>) -> Vec<(&'static str, Variant)> {
        let names = ["tile_size", "tile_shape", "tile_layout", "tile_offset_axis"];
        let count = if tile_set.get_tile_shape() == TileShape::SQUARE { 2 } else { 4 };
        names[..count].iter().map(|&name| (name, tile_set.get(name))).collect()
    }

    fn check_turning(piece: &PieceData, _: Option<Vector3>, tile_set: &Gd<TileSet>) -> Result<()> {
        let size = tile_set.get_tile_size();
        match tile_set.get_tile_shape() {
            TileShape::SQUARE if piece.can_rotate && size.x != size.y => refuse!(
                "tiles of tile_size {size} cannot turn. Turn can_rotate off, or use square tiles."
            ),
            TileShape::ISOMETRIC if piece.can_rotate || piece.can_mirror => refuse!(
                "isometric tiles cannot turn or mirror. Turn can_rotate and can_mirror off."
            ),
            TileShape::SQUARE | TileShape::ISOMETRIC => Ok(()),
            _ => refuse!(
                "a piece's scene needs a square or isometric TileSet. Change tile_shape, or give \
                 the piece only a text."
            ),
        }
    }

    fn content(
        readers: &mut Self::ContentReader,
        layer: &Gd<TileMapLayer>,
        at: Vector3i,
    ) -> Result<TileContent> {
        let at = Vector2i::new(at.x, at.z);
        let tile_set = layer.get_tile_set().unwrap_or_else(TileSet::new_gd);
        let reader =
            readers.entry(tile_set.instance_id()).or_insert_with(|| TileSetReader::new(&tile_set));
        let (source, alternative) =
            (layer.get_cell_source_id(at), layer.get_cell_alternative_tile(at));
        let Ok(tile) =
            reader.tile(source.into(), layer.get_cell_atlas_coords(at), alternative.into())
        else {
            refuse!("its tile is not in the TileSet. Erase the cell, or paint it again.");
        };
        let Some(data) = layer.get_cell_tile_data(at) else { return Ok(TileContent::Fixed(tile)) };
        if data.get_terrain_set() >= 0 && data.get_terrain() >= 0 {
            let brush = reader.terrain(data.get_terrain_set().into(), data.get_terrain().into())?;
            if let TileBrush::Terrain(set, terrain) = brush {
                return Ok(TileContent::Terrain { tile, set, terrain });
            }
        }
        let flips = [
            (data.get_flip_h(), TileContent::FLIP_H),
            (data.get_flip_v(), TileContent::FLIP_V),
            (data.get_transpose(), TileContent::TRANSPOSE),
        ];
        let own_flips = flips.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).sum();
        Ok(TileContent::Plain { tile, own_flips })
    }

    fn write(layer: &mut Gd<TileMapLayer>, cells: &[PieceCell<TileContent>]) {
        Self::replace(layer, &placed(cells));
    }

    fn add_piece_cells(layer: &mut Gd<TileMapLayer>, cells: &[PieceCell<TileContent>]) {
        Self::add(layer, &placed(cells));
    }

    fn erase_piece_cells(layer: &mut Gd<TileMapLayer>, cells: &[PieceCell<TileContent>]) {
        let places = Self::places_of(layer, &placed(cells));
        Self::erase(layer, &places);
    }
}

fn placed(cells: &[PieceCell<TileContent>]) -> Vec<PlacedTile> {
    cells.iter().map(|own| PlacedTile { cell: own.cell, tile: own.content.tile() }).collect()
}

/// The terrain set and the terrain of a cell's tile, if it has them.
fn terrain_at(
    layer: &Gd<TileMapLayer>,
    tile_set: &Gd<TileSet>,
    at: Vector2i,
) -> Option<(i32, i32)> {
    let id = layer.get_cell_source_id(at);
    let source = tile_set.has_source(id).then(|| tile_set.get_source(id))??;
    // The engine logs an error when it is asked about a tile that was deleted.
    let data = source
        .has_tile(layer.get_cell_atlas_coords(at))
        .then(|| layer.get_cell_tile_data(at))??;
    Some((data.get_terrain_set(), data.get_terrain())).filter(|&(set, id)| set >= 0 && id >= 0)
}

pub fn lift(flat: Transform2D) -> Transform3D {
    let lift = |Vector2 { x, y }| Vector3::new(x, 0.0, y);
    Transform3D::from_cols(lift(flat.a), Vector3::UP, lift(flat.b), lift(flat.origin))
}

pub fn flatten(lifted: Transform3D) -> Transform2D {
    let flat = |vector: Vector3| Vector2::new(vector.x, vector.z);
    Transform2D::from_cols(
        flat(lifted.basis.col_a()),
        flat(lifted.basis.col_c()),
        flat(lifted.origin),
    )
}
