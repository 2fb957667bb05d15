use dungeon_core::Result;
use dungeon_core::tiling::TileArt;
use godot::classes::TileSet;
use godot::prelude::*;

use super::brush_2d::DungeonBrush2D;
use super::decoration::DungeonDecoration2D;
use crate::paint::TileSetReader;
use crate::property::Resources;

/// How a dungeon looks on a TileMapLayer: a brush for each kind of cell.
///
/// While every brush is empty, the terrains named floor, corridor, door, wall, wall_face and solid
/// are used, as with no theme at all.
///
/// ```gdscript
/// var theme := DungeonTheme2D.new()
/// theme.tile_set = preload("res://dungeon_tiles.tres")
/// theme.floor_brush = DungeonBrush2D.new()
/// theme.floor_brush.add_tile(0, Vector2i(0, 0))
/// generator.theme = theme
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTheme2D {
    /// Replaces the TileSet of the targets while this theme is shown. Leave it empty to use theirs.
    #[export]
    pub tile_set: Option<Gd<TileSet>>,
    /// The floor of rooms and caves.
    #[export]
    floor_brush: Option<Gd<DungeonBrush2D>>,
    /// The floor of corridors. Empty uses [member floor_brush].
    #[export]
    corridor_brush: Option<Gd<DungeonBrush2D>>,
    /// Doorways. Empty uses [member corridor_brush].
    #[export]
    door_brush: Option<Gd<DungeonBrush2D>>,
    /// The closed cells that touch floor.
    #[export]
    wall_brush: Option<Gd<DungeonBrush2D>>,
    /// A wall with floor below it, for three-quarter-view art. Empty uses [member wall_brush].
    #[export]
    wall_face_brush: Option<Gd<DungeonBrush2D>>,
    /// The rock behind the walls. Empty paints nothing there, which is fastest.
    #[export]
    solid_brush: Option<Gd<DungeonBrush2D>>,
    /// Whether floor goes on under walls and doors, for tiles that do not cover their cell. Walls
    /// and doors are then painted on a layer above the floor.
    #[export]
    pub floor_under_walls: bool,
    /// Rules that scatter tiles on a layer above. The first rule that wants a cell gets it.
    #[export]
    decorations: Resources<DungeonDecoration2D>,
    base: Base<Resource>,
}

impl DungeonTheme2D {
    /// The theme as the core knows it, for the tile sets of the ground, walls and decoration.
    pub fn read(&self, tile_sets: &[Gd<TileSet>; 3], separate_walls: bool) -> Result<TileArt> {
        // Terrains blend only if they come from one reader.
        let mut readers = vec![TileSetReader::new(&tile_sets[0])];
        readers.extend((tile_sets[1] != tile_sets[0]).then(|| TileSetReader::new(&tile_sets[1])));
        let (ground, walls) = (0, readers.len() - 1);
        let slots = [
            ("floor", &self.floor_brush, ground),
            ("corridor", &self.corridor_brush, ground),
            ("door", &self.door_brush, if self.floor_under_walls { walls } else { ground }),
            ("wall", &self.wall_brush, walls),
            ("wall_face", &self.wall_face_brush, walls),
            ("solid", &self.solid_brush, walls),
        ];
        let goes_by_name =
            slots.iter().all(|slot| slot.1.as_ref().is_none_or(|brush| brush.bind().is_empty()));
        let [floor, corridor, door, wall, wall_face, solid] =
            slots.map(|(name, brush, reader)| match brush {
                _ if goes_by_name => readers[reader].terrain_named(name),
                Some(brush) => brush
                    .bind()
                    .read(&mut readers[reader])
                    .map_err(|error| error.within(format!("{name}_brush"))),
                None => Ok(None),
            });
        let floor = match floor? {
            None if goes_by_name => Some(readers[ground].first_tile()?),
            floor => floor,
        };
        let decoration = TileSetReader::new(&tile_sets[2]);
        Ok(TileArt {
            floor,
            corridor: corridor?,
            door: door?,
            wall: wall?,
            wall_face: wall_face?,
            solid: solid?,
            floor_under_walls: self.floor_under_walls,
            separate_walls,
            decorations: DungeonDecoration2D::read_all(&self.decorations, |brush| {
                brush.read_tiles(&decoration)
            })?,
        })
    }
}
