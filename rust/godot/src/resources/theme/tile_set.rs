//! Reads tiles and terrains from a TileSet. A reader lasts for one painting, so an edit to the
//! TileSet shows in the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use dungeon_core::tiling::{
    Lattice, MatchMode, TerrainSet, TerrainTile, Tile, TileBrush, Variants,
};
use dungeon_core::{Result, refuse};
use godot::classes::tile_set::{CellNeighbor, TerrainMode, TileLayout, TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileSet, TileSetAtlasSource, TileSetScenesCollectionSource};
use godot::prelude::*;

use super::slot_name::slot_name;

/// The flip and transpose flags of an alternative tile.
const TRANSFORM_FLAGS: u16 = 0x7000;

/// The names of Godot's peering bits, by their numbers.
const BIT_NAMES: [&str; 16] = [
    "right side",
    "right corner",
    "bottom right side",
    "bottom right corner",
    "bottom side",
    "bottom corner",
    "bottom left side",
    "bottom left corner",
    "left side",
    "left corner",
    "top left side",
    "top left corner",
    "top side",
    "top corner",
    "top right side",
    "top right corner",
];

pub fn lattice(tile_set: &Gd<TileSet>) -> Lattice {
    let vertical = tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
    match tile_set.get_tile_layout() {
        _ if tile_set.get_tile_shape() != TileShape::ISOMETRIC => Lattice::Direct,
        TileLayout::STACKED => Lattice::Stacked { vertical, offset: false },
        TileLayout::STACKED_OFFSET => Lattice::Stacked { vertical, offset: true },
        TileLayout::STAIRS_RIGHT => Lattice::StairsRight,
        TileLayout::STAIRS_DOWN => Lattice::StairsDown,
        _ => Lattice::Direct,
    }
}

pub struct TileSetReader {
    tile_set: Gd<TileSet>,
    terrain_sets: BTreeMap<i32, Arc<TerrainSet>>,
}

impl TileSetReader {
    pub fn new(tile_set: &Gd<TileSet>) -> Self {
        Self { tile_set: tile_set.clone(), terrain_sets: BTreeMap::new() }
    }

    /// The tile with those ids, if the TileSet has it.
    pub fn tile(&self, source_id: i64, coords: Vector2i, alternative: i64) -> Result<Tile> {
        let source =
            u16::try_from(source_id).ok().filter(|&id| self.tile_set.has_source(id.into()));
        let Some((source_id, source)) =
            source.and_then(|id| Some((id, self.tile_set.get_source(id.into())?)))
        else {
            let known: Vec<_> = self.source_ids().collect();
            refuse!(
                "source_id {source_id} is not in the TileSet, whose sources are {known:?}. Use one of those."
            );
        };
        let is_scene = source.clone().try_cast::<TileSetScenesCollectionSource>().is_ok();
        let (Ok(x), Ok(y), true) =
            (coords.x.try_into(), coords.y.try_into(), source.has_tile(coords))
        else {
            refuse!(
                "source {source_id} has no tile at atlas_coords {coords}. Create it in the TileSet, or pick another."
            );
        };
        match u16::try_from(alternative) {
            Ok(id) if source.has_alternative_tile(coords, (id & !TRANSFORM_FLAGS).into()) => {
                Ok(Tile { source: source_id, atlas: [x, y], alternative: id })
            }
            _ if is_scene => refuse!(
                "source {source_id} has no scene with the id {alternative}. Set alternative_tile to the scene's id."
            ),
            _ => refuse!(
                "the tile at {coords} of source {source_id} has no alternative_tile {alternative}. Set it to 0 or create it."
            ),
        }
    }

    /// The brush of a terrain that has tiles.
    pub fn terrain(&mut self, set: i64, terrain: i64) -> Result<TileBrush> {
        let sets = self.tile_set.get_terrain_sets_count();
        if !(0..sets.into()).contains(&set) {
            refuse!(
                "terrain_set is {set}, but the TileSet has {sets} terrain sets. Pick one that exists, or set terrain to -1 and list tiles."
            );
        }
        let set = set as i32;
        let terrains = self.tile_set.get_terrains_count(set);
        if !(0..terrains.into()).contains(&terrain) {
            refuse!(
                "terrain is {terrain}, but terrain set {set} has {terrains} terrains. Pick one that exists, counting from 0."
            );
        }
        let (terrain, terrains) = (terrain as i32, self.terrain_set(set)?);
        if !terrains.has_tiles(terrain) {
            let name = self.tile_set.get_terrain_name(set, terrain);
            refuse!(
                "terrain {terrain} (\"{name}\") has no tiles. Paint it on the middle of a tile in the TileSet editor."
            );
        }
        Ok(TileBrush::Terrain(terrains, terrain))
    }

    /// The brush of the first terrain with that name, whatever its case.
    pub fn terrain_named(&mut self, name: &str) -> Result<Option<TileBrush>> {
        let sets = 0..self.tile_set.get_terrain_sets_count();
        let mut terrains = sets.flat_map(|set| {
            (0..self.tile_set.get_terrains_count(set)).map(move |terrain| (set, terrain))
        });
        let found = terrains.find(|&(set, terrain)| self.terrain_name(set, terrain) == name);
        found.map(|(set, terrain)| self.terrain(set.into(), terrain.into())).transpose()
    }

    /// The floor of a TileSet that has none by name: its first tile, a wall only as a last resort.
    pub fn first_tile(&self, warnings: &mut Vec<String>) -> Result<TileBrush> {
        let is_wall = |data: &Gd<TileData>| {
            data.get_terrain() >= 0
                && self.terrain_name(data.get_terrain_set(), data.get_terrain()) == "wall"
        };
        let tile = self
            .atlas_tiles()
            .find(|(_, data)| !is_wall(data))
            .or_else(|| self.atlas_tiles().next());
        let tile = tile.map(|(tile, _)| tile).or_else(|| self.first_scene_tile());
        warnings.extend(tile.map(|Tile { source, atlas: [x, y], .. }| {
            format!(
                "The TileSet has no terrain named \"floor\", so the floor is painted with the tile \
                 at ({x}, {y}) of source {source}. If that tile has collision, the player cannot \
                 move. Name a terrain \"floor\", or give the generator a theme with a floor_brush."
            )
        }));
        match Variants::new(tile.map(|tile| (tile, 1.0))) {
            Some(tiles) => Ok(TileBrush::Tiles(tiles)),
            None => refuse!(
                "The TileSet has no tiles. Add one, or remove the TileSet to get the built-in one."
            ),
        }
    }

    fn first_scene_tile(&self) -> Option<Tile> {
        self.source_ids().find_map(|id| {
            let scenes =
                self.tile_set.get_source(id)?.try_cast::<TileSetScenesCollectionSource>().ok()?;
            let scene =
                (scenes.get_scene_tiles_count() > 0).then(|| scenes.get_scene_tile_id(0))?;
            self.tile(id.into(), Vector2i::ZERO, scene.into()).ok()
        })
    }

    fn terrain_name(&self, set: i32, terrain: i32) -> String {
        slot_name(&self.tile_set.get_terrain_name(set, terrain))
    }

    fn source_ids(&self) -> impl Iterator<Item = i32> {
        (0..self.tile_set.get_source_count()).map(|index| self.tile_set.get_source_id(index))
    }

    /// Every tile and alternative of every atlas.
    pub fn atlas_tiles(&self) -> impl Iterator<Item = (Tile, Gd<TileData>)> {
        let atlas =
            |id| Some((id, self.tile_set.get_source(id)?.try_cast::<TileSetAtlasSource>().ok()?));
        self.source_ids().filter_map(atlas).flat_map(|(id, atlas)| {
            (0..atlas.get_tiles_count()).flat_map(move |index| {
                let (atlas, coords) = (atlas.clone(), atlas.get_tile_id(index));
                (0..atlas.get_alternative_tiles_count(coords)).filter_map(move |index| {
                    let alternative = atlas.get_alternative_tile_id(coords, index);
                    let tile = Tile {
                        source: id as u16,
                        atlas: [coords.x as u16, coords.y as u16],
                        alternative: alternative as u16,
                    };
                    Some((tile, atlas.get_tile_data(coords, alternative)?))
                })
            })
        })
    }

    fn terrain_set(&mut self, set: i32) -> Result<Arc<TerrainSet>> {
        if let Some(terrains) = self.terrain_sets.get(&set) {
            return Ok(terrains.clone());
        }
        let bits = self.peering_bits()?;
        let mode = match self.tile_set.get_terrain_set_mode(set) {
            TerrainMode::CORNERS => MatchMode::Corners,
            TerrainMode::SIDES => MatchMode::Sides,
            _ => MatchMode::CornersAndSides,
        };
        let read = |(tile, data): (Tile, Gd<TileData>)| {
            let mut pattern = [None; 8];
            for bit in mode.bits() {
                pattern[bit] =
                    Some(data.get_terrain_peering_bit(CellNeighbor::from_ord(bits[bit])))
                        .filter(|&terrain| terrain >= 0);
            }
            TerrainTile {
                tile,
                terrain: data.get_terrain(),
                pattern,
                probability: data.get_probability().into(),
            }
        };
        let tiles: Vec<_> = self
            .atlas_tiles()
            .filter(|(_, data)| data.get_terrain_set() == set)
            .map(read)
            .collect();
        let names = (0..self.tile_set.get_terrains_count(set))
            .map(|terrain| self.tile_set.get_terrain_name(set, terrain).to_string());
        let terrains = Arc::new(TerrainSet::new(
            mode,
            names.collect(),
            bits.map(|bit| BIT_NAMES[bit as usize]),
            &tiles,
        ));
        self.terrain_sets.insert(set, terrains.clone());
        Ok(terrains)
    }

    /// Godot's peering bit toward each of a map cell's neighbours, clockwise from the right.
    fn peering_bits(&self) -> Result<[i32; 8]> {
        match (self.tile_set.get_tile_shape(), self.tile_set.get_tile_layout()) {
            (TileShape::SQUARE, _) => Ok([0, 3, 4, 7, 8, 11, 12, 15]),
            (TileShape::ISOMETRIC, TileLayout::DIAMOND_RIGHT) => Ok([14, 1, 2, 5, 6, 9, 10, 13]),
            (TileShape::ISOMETRIC, _) => Ok([2, 5, 6, 9, 10, 13, 14, 1]),
            (shape, _) => {
                let shape =
                    if shape == TileShape::HEXAGON { "Hexagon" } else { "Half-Offset Square" };
                refuse!(
                    "terrains need a square or isometric TileSet, but its tile_shape is {shape}. Use brushes that list tiles instead."
                )
            }
        }
    }
}
