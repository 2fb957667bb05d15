use dungeon_core::base::check;
use dungeon_core::tiling::{Tile, TileBrush, Variants};
use dungeon_core::{Result, refuse};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::tile::DungeonTile;
use super::tile_set::TileSetReader;
use crate::util::property::{Resources, hide_if};

/// Chooses the tiles for one kind of cell, such as walls, in a [DungeonTheme2D].
///
/// A brush paints either a terrain of the TileSet, or random tiles from a list. This example paints
/// walls with a terrain, and floor cells with one tile:
///
/// ```gdscript
/// theme.wall_brush = DungeonBrush2D.new()
/// theme.wall_brush.terrain = 3  # The index of your wall terrain.
/// theme.floor_brush = DungeonBrush2D.new()
/// theme.floor_brush.add_tile(0, Vector2i(2, 0))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonBrush2D {
    /// The index of the TileSet's terrain set that contains [member terrain].
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    terrain_set: i64,
    /// The index of the terrain to paint, as set up in the TileSet editor. At -1, the brush paints
    /// from [member tiles] instead.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    terrain: i64,
    /// The tiles to paint. Each cell gets a random tile, picked by [member DungeonTile.weight].
    /// Used only when [member terrain] is -1.
    #[export]
    tiles: Resources<DungeonTile>,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonBrush2D {
    /// Adds a new [DungeonTile] to [member tiles]. Returns the tile, so that you can set its
    /// [member DungeonTile.weight] or [member DungeonTile.alternative_tile].
    #[func]
    fn add_tile(&mut self, source_id: i64, atlas_coords: Vector2i) -> Gd<DungeonTile> {
        let mut tile = DungeonTile::new_gd();
        tile.bind_mut().source_id = source_id;
        tile.bind_mut().atlas_coords = atlas_coords;
        self.tiles.0.push(Some(&tile));
        tile
    }

    /// Sets [member terrain].
    #[func]
    fn set_terrain(&mut self, terrain: i64) {
        let before = std::mem::replace(&mut self.terrain, terrain);
        // Only when it shows other settings, since rebuilding the inspector ends a drag.
        if (before == -1) != (terrain == -1) {
            self.base_mut().notify_property_list_changed();
        }
    }
}

#[godot_api]
impl IResource for DungeonBrush2D {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(self.terrain != -1, property, &["tiles"]);
        hide_if(self.terrain == -1, property, &["terrain_set"]);
    }
}

impl DungeonBrush2D {
    pub fn is_empty(&self) -> bool {
        self.terrain == -1 && self.tiles.present().next().is_none()
    }

    /// The brush as the core knows it, or `None` if it is empty.
    pub fn read(&self, tile_set: &mut TileSetReader) -> Result<Option<TileBrush>> {
        if self.terrain != -1 {
            return tile_set.terrain(self.terrain_set, self.terrain).map(Some);
        }
        Ok(self.read_tiles(tile_set)?.map(TileBrush::Tiles))
    }

    /// As [`Self::read`], where a terrain makes no sense.
    pub fn read_tiles(&self, tile_set: &TileSetReader) -> Result<Option<Variants<Tile>>> {
        if self.terrain != -1 {
            refuse!(
                "terrain is {}, but decoration is scattered tile by tile. Set it to -1 and list tiles.",
                self.terrain
            );
        }
        let read = |tile: &DungeonTile| {
            check::weight("weight", tile.weight)?;
            Ok((
                tile_set.tile(tile.source_id, tile.atlas_coords, tile.alternative_tile)?,
                tile.weight,
            ))
        };
        let tiles = self.tiles.present().map(|(index, tile)| {
            read(&tile.bind())
                .map_err(|error: dungeon_core::Error| error.within(format!("tiles[{index}]")))
        });
        Variants::of_weights("tiles", tiles.collect::<Result<_>>()?)
    }
}
