//! Adds a terrain to a TileSet. Every check comes before the first change.

use dungeon_core::importer::{Mask, Sheet, Template, compose};
use dungeon_core::{Cell, Result, refuse};
use godot::classes::image::Format;
use godot::classes::tile_set::{CellNeighbor, TerrainMode, TileShape};
use godot::classes::{
    CanvasTexture, Image, ImageTexture, Texture2D, TileData, TileSet, TileSetAtlasSource,
};
use godot::prelude::*;

use crate::resources::theme::slot_name;
use crate::util::convert::{self, ToEngine, choice};

/// Godot's peering bit for each bit of a [`Mask`].
const PEERING_BITS: [CellNeighbor; 8] = [
    CellNeighbor::TOP_SIDE,
    CellNeighbor::TOP_RIGHT_CORNER,
    CellNeighbor::RIGHT_SIDE,
    CellNeighbor::BOTTOM_RIGHT_CORNER,
    CellNeighbor::BOTTOM_SIDE,
    CellNeighbor::BOTTOM_LEFT_CORNER,
    CellNeighbor::LEFT_SIDE,
    CellNeighbor::TOP_LEFT_CORNER,
];

const NAMES_WITH_COLLISION: [&str; 3] = ["wall", "wall_face", "solid"];

/// A terrain that is known to fit its TileSet.
pub struct NewTerrain {
    tile_set: Gd<TileSet>,
    name: GString,
    /// One of the TileSet's atlases, or a new one.
    atlas: Gd<TileSetAtlasSource>,
    tiles: Vec<(Cell, Mask)>,
}

impl NewTerrain {
    pub fn read(
        tile_set: Option<Gd<TileSet>>,
        texture: Option<Gd<Texture2D>>,
        template: i64,
        origin: Vector2i,
        name: GString,
    ) -> Result<Self> {
        let Some(tile_set) = tile_set else { refuse!("tile_set is null. Pass a TileSet.") };
        let Some(texture) = texture else { refuse!("texture is null. Pass the tile sheet.") };
        let template = choice("template", template, &Template::ALL)?;
        if tile_set.get_tile_shape() != TileShape::SQUARE {
            refuse!("the templates are for square tiles. Set the TileSet's tile_shape to Square.");
        }
        check_name_is_free(&tile_set, &name)?;
        let own = atlases(&tile_set).find(|atlas| atlas.get_texture().as_ref() == Some(&texture));
        let atlas = own.unwrap_or_else(|| new_atlas(&texture, tile_set.get_tile_size()));
        let origin = convert::cell(origin);
        let found = match template.terrain() {
            Some(tiles) => drawn_tiles(&atlas, &texture, template, origin, tiles),
            None => composed_tiles(&atlas, &texture, template, origin, &name),
        };
        let canvas = texture.clone().try_cast::<CanvasTexture>().ok();
        let file = canvas.and_then(|canvas| canvas.get_diffuse_texture()).unwrap_or(texture);
        let path = file.get_path().to_string();
        let (atlas, tiles) =
            found.map_err(|error| error.within(if path.is_empty() { "texture" } else { &path }))?;
        Ok(Self { tile_set, name, atlas, tiles })
    }

    /// Returns the terrain's index.
    pub fn add(mut self) -> i32 {
        if !atlases(&self.tile_set).any(|atlas| atlas == self.atlas) {
            self.tile_set.add_source(&self.atlas);
        }
        let set = self.terrain_set();
        let terrain = self.tile_set.get_terrains_count(set);
        self.tile_set.add_terrain(set);
        self.tile_set.set_terrain_name(set, terrain, &self.name);
        // An export template may be built without physics.
        let collides = NAMES_WITH_COLLISION.contains(&slot_name(&self.name).as_str())
            && self.tile_set.has_method("add_physics_layer");
        if collides && self.tile_set.get_physics_layers_count() == 0 {
            self.tile_set.add_physics_layer();
        }
        for &(place, mask) in &self.tiles {
            let Some(mut tile) = free_tile(&mut self.atlas, place.to_engine()) else { continue };
            tile.set_terrain_set(set);
            tile.set_terrain(terrain);
            for (_, bit) in (0..).zip(PEERING_BITS).filter(|(index, _)| mask >> index & 1 == 1) {
                tile.set_terrain_peering_bit(bit, terrain);
            }
            if collides && tile.get_collision_polygons_count(0) == 0 {
                add_collision(&mut tile, self.tile_set.get_tile_size());
            }
        }
        terrain
    }

    fn terrain_set(&mut self) -> i32 {
        let count = self.tile_set.get_terrain_sets_count();
        let fits =
            |&set: &i32| self.tile_set.get_terrain_set_mode(set) == TerrainMode::CORNERS_AND_SIDES;
        (0..count).find(fits).unwrap_or_else(|| {
            self.tile_set.add_terrain_set();
            count
        })
    }
}

/// A generator takes the first terrain of a name, and would pass over a second one.
fn check_name_is_free(tile_set: &TileSet, name: &GString) -> Result<()> {
    for set in 0..tile_set.get_terrain_sets_count() {
        for terrain in 0..tile_set.get_terrains_count(set) {
            if slot_name(&tile_set.get_terrain_name(set, terrain)) == slot_name(name) {
                refuse!(
                    "the TileSet already has a terrain named \"{name}\". Pick another name, or remove that terrain."
                );
            }
        }
    }
    Ok(())
}

fn atlases(tile_set: &TileSet) -> impl Iterator<Item = Gd<TileSetAtlasSource>> {
    let ids = (0..tile_set.get_source_count()).map(|index| tile_set.get_source_id(index));
    ids.filter_map(|id| tile_set.get_source(id)?.try_cast().ok())
}

fn new_atlas(texture: &Gd<Texture2D>, tile_size: Vector2i) -> Gd<TileSetAtlasSource> {
    let mut atlas = TileSetAtlasSource::new_gd();
    atlas.set_texture(texture);
    atlas.set_texture_region_size(tile_size);
    atlas
}

fn sheet_of(atlas: &TileSetAtlasSource, size: Vector2i) -> Sheet {
    Sheet {
        size: convert::size(size),
        tile_size: convert::size(atlas.get_texture_region_size()),
        margins: convert::size(atlas.get_margins()),
        separation: convert::size(atlas.get_separation()),
    }
}

type AtlasTiles = (Gd<TileSetAtlasSource>, Vec<(Cell, Mask)>);

fn drawn_tiles(
    atlas: &Gd<TileSetAtlasSource>,
    texture: &Texture2D,
    template: Template,
    origin: Cell,
    mut tiles: Vec<(Cell, Mask)>,
) -> Result<AtlasTiles> {
    sheet_of(atlas, texture.get_size().to_vector2i()).check_fit(template, origin)?;
    for (place, _) in &mut tiles {
        *place = *place + origin;
        let (coords, owner) = (place.to_engine(), atlas.get_tile_at_coords(place.to_engine()));
        if owner.x >= 0 && (owner != coords || atlas.get_tile_size_in_atlas(owner) != Vector2i::ONE)
        {
            refuse!(
                "the template's tile at {coords} is part of the large or animated tile at {owner}. Remove that tile from the atlas, or change origin."
            );
        }
    }
    Ok((atlas.clone(), tiles))
}

fn composed_tiles(
    atlas: &TileSetAtlasSource,
    texture: &Gd<Texture2D>,
    template: Template,
    origin: Cell,
    name: &GString,
) -> Result<AtlasTiles> {
    // The texture may keep the image that it gives out, so a copy is converted.
    let mut image = Image::new_gd();
    texture.get_image().iter().for_each(|original| image.copy_from(original));
    if image.is_compressed() {
        image.decompress();
    }
    if image.is_empty() || image.is_compressed() {
        refuse!(
            "its pixels cannot be read. Import the sheet as a Texture2D with the Lossless mode."
        );
    }
    image.convert(Format::RGBA8);
    let (sheet, bytes) = (sheet_of(atlas, image.get_size()), image.get_data());
    let picture = compose(&sheet, bytes.as_slice().as_chunks().0, template, origin)?;
    let (size, bytes) = (picture.size(), PackedByteArray::from(picture.values().as_flattened()));
    image.set_data(size.width, size.height, false, Format::RGBA8, &bytes);
    let mut composed = ImageTexture::new_gd();
    composed.set_image(&image);
    let composed = filtered_like(texture, composed.upcast());
    let mut atlas = new_atlas(&composed, atlas.get_texture_region_size());
    atlas.set_name(name);
    Ok((atlas, Template::Blob47.tiles().collect()))
}

/// A CanvasTexture has a filter of its own, which keeps pixel art sharp.
fn filtered_like(sheet: &Gd<Texture2D>, composed: Gd<Texture2D>) -> Gd<Texture2D> {
    let Ok(sheet) = sheet.clone().try_cast::<CanvasTexture>() else { return composed };
    let mut filtered = CanvasTexture::new_gd();
    filtered.set_diffuse_texture(&composed);
    filtered.set_texture_filter(sheet.get_texture_filter());
    filtered.upcast()
}

/// The tile at `coords`, or a new alternative if that tile already belongs to a terrain.
fn free_tile(atlas: &mut Gd<TileSetAtlasSource>, coords: Vector2i) -> Option<Gd<TileData>> {
    if !atlas.has_tile(coords) {
        atlas.create_tile(coords);
    }
    let is_taken = atlas.get_tile_data(coords, 0)?.get_terrain_set() >= 0;
    let alternative = if is_taken { atlas.create_alternative_tile(coords) } else { 0 };
    atlas.get_tile_data(coords, alternative)
}

fn add_collision(tile: &mut TileData, tile_size: Vector2i) {
    let half = tile_size.to_vector2() / 2.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let points = PackedVector2Array::from(corners.map(|(x, y)| half * Vector2::new(x, y)));
    tile.add_collision_polygon(0);
    tile.set_collision_polygon_points(0, 0, &points);
}
