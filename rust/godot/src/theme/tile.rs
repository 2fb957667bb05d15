use godot::prelude::*;

/// One tile of a TileSet, for a [DungeonBrush2D].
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
    /// The id of its source in the TileSet.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    pub source_id: i64,
    /// Its place in the atlas. A scene tile is at (0, 0).
    #[export]
    #[var(hint = RANGE, hint_string = "0,64,1,or_greater")]
    pub atlas_coords: Vector2i,
    /// The id of an alternative tile, or of a scene tile. Transform flags such as
    /// [constant TileSetAtlasSource.TRANSFORM_FLIP_H] may be added.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    pub alternative_tile: i64,
    /// How often it is picked, relative to the brush's other tiles.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub weight: f64,
    base: Base<Resource>,
}
