use dungeon_core::Result;
use dungeon_core::tiling::TileArt;
use godot::classes::TileSet;
use godot::prelude::*;

use super::brush_2d::DungeonBrush2D;
use super::decoration::DungeonDecoration2D;
use super::tile_set::TileSetReader;
use crate::util::property::Resources;

/// Paints a dungeon on a TileMapLayer with your own tiles.
///
/// Assign this resource to [member DungeonGenerator2D.theme], and give each kind of cell a
/// [DungeonBrush2D].
///
/// ```gdscript
/// var theme := DungeonTheme2D.new()
/// theme.tile_set = preload("res://dungeon_tiles.tres")
/// theme.floor_brush = DungeonBrush2D.new()
/// theme.floor_brush.add_tile(0, Vector2i(0, 0))
/// generator.theme = theme
/// ```
///
/// If every brush is empty, the generator uses the TileSet's terrains named `floor`, `corridor`,
/// `door`, `wall`, `wall_face` and `solid`. A generator without a theme does the same.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTheme2D {
    /// The TileSet to paint with. While this theme is shown, it replaces the TileSet of each
    /// TileMapLayer that the generator paints. If empty, each layer keeps its own TileSet.
    #[export]
    pub tile_set: Option<Gd<TileSet>>,
    /// The tiles for the floor cells of rooms and caves.
    #[export]
    floor_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for the floor cells of corridors. If empty, [member floor_brush] is used.
    #[export]
    corridor_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for doorways. If empty, [member corridor_brush] is used.
    #[export]
    door_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for walls: the rock cells that touch a floor cell.
    #[export]
    wall_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for a wall cell that has a floor cell directly below it. Use this brush for art
    /// that shows the front of walls (three-quarter view). If empty, [member wall_brush] is used.
    #[export]
    wall_face_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for the solid rock behind the walls. If empty, those cells are not painted, which
    /// is fastest. With a terrain, also see [member solid_past_edges].
    #[export]
    solid_brush: Option<Gd<DungeonBrush2D>>,
    /// If `true`, terrain tiles are chosen as if [member solid_brush] went on beyond the edges of
    /// the map. If `false`, a terrain draws its border tiles all around the map, as it does when
    /// you paint it in the editor. No cell outside the map is painted in either case.
    #[export]
    solid_past_edges: bool,
    /// If `true`, floor tiles are also painted under walls and doors. The walls and doors then go
    /// on a layer above the floor tiles. Use this if your wall or door tiles do not cover their
    /// whole cell.
    #[export]
    pub floor_under_walls: bool,
    /// The rules that scatter decorative tiles, on a separate layer above the floor tiles. If
    /// several rules pick the same cell, the first rule in the array is used.
    #[export]
    decorations: Resources<DungeonDecoration2D>,
    base: Base<Resource>,
}

impl DungeonTheme2D {
    /// The theme as the core knows it, for the tile sets of the ground, walls and decoration.
    pub fn read(
        &self,
        tile_sets: &[Gd<TileSet>; 3],
        separate_walls: bool,
        warnings: &mut Vec<String>,
    ) -> Result<TileArt> {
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
            None if goes_by_name => Some(readers[ground].first_tile(warnings)?),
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
            solid_past_edges: self.solid_past_edges,
            floor_under_walls: self.floor_under_walls,
            separate_walls,
            roles: Vec::new(),
            decorations: DungeonDecoration2D::read_all(&self.decorations, |brush| {
                brush.read_tiles(&decoration)
            })?,
        })
    }
}
