use godot::prelude::*;

/// Selects one tile of a TileSet for a [DungeonBrush2D] to paint.
///
/// This example adds a rare tile to a brush:
///
/// ```gdscript
/// var tile := DungeonTile.new()
/// tile.atlas_coords = Vector2i(3, 0)
/// tile.weight = 0.1
/// brush.tiles.append(tile)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTile {
    /// The id of the TileSet source that contains the tile.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    pub source_id: i64,
    /// The coordinates of the tile in its atlas. For a scene tile, use (0, 0).
    #[export]
    #[var(hint = RANGE, hint_string = "0,64,1,or_greater")]
    pub atlas_coords: Vector2i,
    /// The id of the alternative tile, or 0 for the base tile. For a scene tile, use the id of the
    /// scene. To flip a tile, add a transform flag such as
    /// [constant TileSetAtlasSource.TRANSFORM_FLIP_H].
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    pub alternative_tile: i64,
    /// How often this tile is picked, relative to the other tiles of the brush. A tile with a
    /// weight of 2 is picked twice as often as a tile with a weight of 1.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub weight: f64,
    base: Base<Resource>,
}
