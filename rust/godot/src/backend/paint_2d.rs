//! Painting in a TileMapLayer.

use dungeon_core::tiling::{Lattice, PlacedTile, TileArt};
use dungeon_core::{Cell, Result};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::paint::{FittedArt, PaintBackend, Place};
use crate::resources::theme::{DungeonTheme2D, RoleTheme, tile_set};
use crate::util::convert::{self, ToEngine};
use crate::util::y_sort;

/// The side of a built-in tile, which a layer without a TileSet will get.
pub const BUILT_IN_TILE: f32 = 16.0;

/// The 2D backend.
pub struct Tiles;

impl PaintBackend for Tiles {
    type Layer = TileMapLayer;
    type Library = TileSet;
    type Theme = DungeonTheme2D;
    type Art = TileArt;

    const LIBRARY: &str = "tile_set";
    const CELLS: &str = "tile_map_data";
    const TARGETS: &[&str] = &[
        "tile_map_layer",
        "wall_layer",
        "decoration_layer",
        "surface_art_layer",
        "passage_cover_layer",
    ];
    const BUILT_IN: &str = "res://addons/dungeon_generator/art/tile_set.tres";
    const INHERITED: &[&str] = &[
        "enabled",
        "y_sort_enabled",
        "y_sort_origin",
        "collision_enabled",
        "navigation_enabled",
        "occlusion_enabled",
        "light_mask",
        "visibility_layer",
        "material",
        "texture_filter",
        "self_modulate",
    ];
    const EDGES_NAME: &str = "PassageCover";
    const FITTED_TO_EDGES: &[&str] = &["collision_enabled", "navigation_enabled"];
    const REPAINTED: &[&str] = &["y_sort_enabled", "y_sort_origin"];
    const REPAINTED_META: &[&str] = &[y_sort::LENT];

    fn library_of(theme: &DungeonTheme2D) -> Option<Gd<TileSet>> {
        theme.tile_set.clone()
    }

    fn raises_doors(theme: &DungeonTheme2D) -> bool {
        theme.floor_under_walls
    }

    fn read(
        theme: &DungeonTheme2D,
        roles: &[RoleTheme<DungeonTheme2D>],
        tile_sets: &[Gd<TileSet>; 3],
        _: Option<Gd<TileMapLayer>>,
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<FittedArt<Self>> {
        let art = theme.read(roles, tile_sets, separate_walls, surface_ids, warnings)?;
        let libraries = [0, 1, 2, 1].map(|index| tile_sets[index].clone());
        Ok(FittedArt { art: art.into(), libraries, cell_size: None })
    }

    /// Writes `tile_map_data`, which is twice as fast as a call for each cell: a version of 0, then
    /// six little-endian 16-bit numbers a cell.
    fn replace(layer: &mut Gd<TileMapLayer>, painted: &[PlacedTile]) {
        let lattice = Self::lattice(layer);
        let mut data = PackedByteArray::new();
        data.resize(2 + 12 * painted.len());
        let (version, cells) = data.as_mut_slice().split_at_mut(2);
        version.fill(0);
        for (bytes, PlacedTile { cell, tile }) in cells.chunks_exact_mut(12).zip(painted) {
            let at = lattice.to_layer(*cell);
            let numbers = [
                at.x as u16,
                at.y as u16,
                tile.source,
                tile.atlas[0],
                tile.atlas[1],
                tile.alternative,
            ];
            bytes.copy_from_slice(numbers.map(u16::to_le_bytes).as_flattened());
        }
        layer.set_tile_map_data_from_array(&data);
    }

    fn add(layer: &mut Gd<TileMapLayer>, painted: &[PlacedTile]) {
        let lattice = Self::lattice(layer);
        for PlacedTile { cell, tile } in painted {
            layer
                .set_cell_ex(lattice.to_layer(*cell).to_engine())
                .source_id(tile.source.into())
                .atlas_coords(Vector2i::new(tile.atlas[0].into(), tile.atlas[1].into()))
                .alternative_tile(tile.alternative.into())
                .done();
        }
    }

    fn places(layer: &Gd<TileMapLayer>) -> Vec<Place> {
        let data = layer.get_tile_map_data_as_array();
        let cells = data.as_slice().get(2..).unwrap_or_default().as_chunks::<12>().0;
        cells
            .iter()
            .map(|cell| {
                [i16::from_le_bytes([cell[0], cell[1]]), i16::from_le_bytes([cell[2], cell[3]]), 0]
            })
            .collect()
    }

    fn places_of(layer: &Gd<TileMapLayer>, painted: &[PlacedTile]) -> Vec<Place> {
        let lattice = Self::lattice(layer);
        let cells = painted.iter().map(|placed| lattice.to_layer(placed.cell));
        cells.map(|cell| [cell.x as i16, cell.y as i16, 0]).collect()
    }

    fn erase(layer: &mut Gd<TileMapLayer>, places: &[Place]) {
        places.iter().for_each(|&[x, y, _]| layer.erase_cell(Vector2i::new(x.into(), y.into())));
    }

    fn cell_of(painted: &PlacedTile) -> Cell {
        painted.cell
    }

    fn fit_edges(layer: &mut Gd<TileMapLayer>, _: &Gd<TileMapLayer>) {
        layer.set_collision_enabled(false);
        layer.set_navigation_enabled(false);
    }

    fn set_offset(layer: &mut Gd<TileMapLayer>, offset: Vector3) {
        let position = Self::plane(layer).basis_xform(Vector2::new(offset.x, offset.z));
        layer.set_position(position);
    }
}

impl Tiles {
    pub fn lattice(layer: &Gd<TileMapLayer>) -> Lattice {
        layer.get_tile_set().as_ref().map(tile_set::lattice).unwrap_or_default()
    }

    /// From positions in cells to the layer's own, for a square or isometric TileSet.
    pub fn plane(layer: &Gd<TileMapLayer>) -> Transform2D {
        let at =
            |x, y| layer.map_to_local(Self::lattice(layer).to_layer(Cell::new(x, y)).to_engine());
        let (across, down) = (at(1, 0) - at(0, 0), at(0, 1) - at(0, 0));
        Transform2D::from_cols(across, down, at(0, 0) - (across + down) / 2.0)
    }

    /// The global position of the centre of a map cell.
    pub fn cell_to_global(layer: &Gd<TileMapLayer>, cell: Cell) -> Vector2 {
        let local = match layer.get_tile_set() {
            Some(_) => layer.map_to_local(Self::lattice(layer).to_layer(cell).to_engine()),
            None => (cell.to_engine().to_vector2() + Vector2::splat(0.5)) * BUILT_IN_TILE,
        };
        layer.to_global(local)
    }

    pub fn global_to_cell(layer: &Gd<TileMapLayer>, position: Vector2) -> Cell {
        let local = layer.to_local(position);
        match layer.get_tile_set() {
            Some(_) => Self::lattice(layer).to_map(convert::cell(layer.local_to_map(local))),
            None => convert::cell((local / BUILT_IN_TILE).floor().to_vector2i()),
        }
    }
}
