//! The built-in tiles for surfaces.

use dungeon_core::tiling::{DEEP_WATER, PlacedTile, SurfaceArt, SurfaceSheet};
use godot::classes::tile_set::TileShape;
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use super::isometric_art;
use super::paint_2d::{BUILT_IN_TILE, Tiles};
use super::surface_art::{SurfaceArtBackend, set_if_other};

impl SurfaceArtBackend for Tiles {
    const SURFACE_ART: &str = "res://addons/dungeon_generator/art/surface_tiles.tres";
    const FITTED: &[&str] = &["y_sort_origin"];

    fn with_copies(
        library: &Gd<TileSet>,
        ground: &Gd<TileSet>,
        arts: &[(SurfaceArt, Color)],
    ) -> Gd<TileSet> {
        let mut copy = TileSet::new_gd();
        copy.add_physics_layer();
        copy.set_physics_layer_collision_layer(0, collision_layers(ground));
        if is_isometric(ground) {
            isometric_art::shape_like(&mut copy, ground);
        }
        let deep = arts.iter().filter(|(art, _)| art.number == SurfaceSheet::Water as u16);
        let deep = deep.map(|it| (DEEP_WATER, DEEP_WATER, it));
        let own = arts.iter().map(|it @ (art, _)| (art.sheet as u16, art.number, it));
        for (from, to, &(art, color)) in own.chain(deep) {
            // A pit and an open hall share their tiles.
            if copy.has_source(to.into()) {
                continue;
            }
            // A source belongs to one TileSet, so even those that stay as they are get copied.
            let Some(mut source) = atlas(library, from).map(|it| it.duplicate_resource()) else {
                continue;
            };
            let mut corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(x, y)| Vector2::new(x, y) * BUILT_IN_TILE);
            if is_isometric(ground) {
                let projection = isometric_art::project(&mut source, ground);
                corners = corners.map(|corner| projection * corner);
            }
            copy.add_source_ex(&source).atlas_source_id_override(to.into()).done();
            restyle(&source, color, (!art.is_walkable).then(|| corners.into()));
        }
        copy
    }

    fn needs_copies(ground: &Gd<TileSet>) -> bool {
        collision_layers(ground) != 1 || is_isometric(ground)
    }

    fn fit(layer: &mut Gd<TileMapLayer>, ground: &Gd<TileMapLayer>, floor: Option<&PlacedTile>) {
        let local = Self::plane(ground) * Self::plane(layer).affine_inverse();
        let is_child = layer.get_parent().is_none_or(|parent| parent == ground.clone().upcast());
        match is_child {
            true => layer.set_transform(local),
            false => layer.set_global_transform(ground.get_global_transform() * local),
        }
        // Whatever keeps the floor below the player in a Y-sorted level must keep this art there too.
        let tile = floor.and_then(|floor| tile_data(ground, floor));
        let (z_index, origin) =
            tile.map_or((0, 0), |it| (it.get_z_index(), it.get_y_sort_origin()));
        let origin = (ground.get_y_sort_origin() + origin) as f32 / local.b.y;
        set_if_other(layer, "y_sort_origin", origin.ceil() as i32);
        if is_child {
            layer.set_z_index(z_index);
        }
    }

    fn misfit(ground: &Gd<TileSet>) -> Option<&'static str> {
        let fits = [TileShape::SQUARE, TileShape::ISOMETRIC].contains(&ground.get_tile_shape());
        (!fits).then_some("it fits only square and isometric tiles")
    }
}

/// Those of the first physics layer, which usually holds the walls.
fn collision_layers(tile_set: &TileSet) -> u32 {
    let has_physics = tile_set.get_physics_layers_count() > 0;
    if has_physics { tile_set.get_physics_layer_collision_layer(0) } else { 1 }
}

fn atlas(tile_set: &TileSet, id: u16) -> Option<Gd<TileSetAtlasSource>> {
    tile_set.has_source(id.into()).then(|| tile_set.get_source(id.into())?.try_cast().ok())?
}

fn tile_data(ground: &TileMapLayer, placed: &PlacedTile) -> Option<Gd<TileData>> {
    let [x, y] = placed.tile.atlas.map(i32::from);
    let source = atlas(&*ground.get_tile_set()?, placed.tile.source)?;
    let coords = Some(Vector2i::new(x, y)).filter(|&coords| source.has_tile(coords))?;
    source.get_tile_data(coords, 0)
}

fn restyle(source: &TileSetAtlasSource, color: Color, collision: Option<PackedVector2Array>) {
    let tiles = (0..source.get_tiles_count()).map(|index| source.get_tile_id(index));
    for mut tile in tiles.filter_map(|coords| source.get_tile_data(coords, 0)) {
        tile.set_modulate(color);
        tile.set_collision_polygons_count(0, i32::from(collision.is_some()));
        collision.iter().for_each(|corners| tile.set_collision_polygon_points(0, 0, corners));
    }
}

fn is_isometric(tile_set: &TileSet) -> bool {
    tile_set.get_tile_shape() == TileShape::ISOMETRIC
}
