use dungeon_core::Result;
use dungeon_core::base::check;
use dungeon_core::tiling::{MAX_FACE_HEIGHT, TileArt};
use godot::classes::TileSet;
use godot::prelude::*;

use super::brush_2d::DungeonBrush2D;
use super::decoration::DungeonDecoration2D;
use super::role_theme::{RoleTheme, check_library};
use super::slot_name::slot_name;
use super::surface_brushes::{self, SurfaceBrushes};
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
/// If every brush outside [member surface_brushes] is empty, the generator uses the TileSet's terrains that are named like the
/// brushes: `floor`, `wall`, `wall_face` and so on. A generator without a theme does the same.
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
    /// The tiles for walls: the rock cells that touch a floor cell. With a
    /// [member wall_face_height], this brush paints the tops of the walls.
    #[export]
    wall_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for a wall cell that has a floor cell directly below it. Use this brush for art
    /// that shows the front of walls (three-quarter view). If empty, [member wall_brush] is used.
    /// For higher walls, see [member wall_face_height].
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
    /// The tiles for each surface, by its id, such as `&"water"`. They replace the floor tile, and
    /// need collision of their own. A surface without a brush takes the TileSet's terrain of its
    /// name, or else the built-in art. See [DungeonSurface].
    #[export_group(name = "Surfaces")]
    #[export]
    surface_brushes: SurfaceBrushes<DungeonBrush2D>,

    /// The height of a wall's face, in cells. The face is painted on the rock above a floor cell, with
    /// [member wall_brush] as its top. A wall that is too thin for that gets a lower face. For walls of
    /// one height, set the layout's `min_wall_thickness` and `border` to this value plus 1.
    ///
    /// Above 0, the walls go on a layer of their own, and the generator turns on Y-sort for its
    /// layers. The floor stays behind everything. At 0, a face is one cell high and gets no top.
    ///
    /// Only the level's theme sets the height. The theme of a role cannot change it.
    #[export_group(name = "Three-Quarter View")]
    #[export(range = (0.0, 3.0, 1.0))]
    wall_face_height: i64,
    /// The tiles for the highest row of a face that is two or three cells high.
    /// [member wall_face_brush] paints the lowest row. If empty, [member wall_face_middle_brush] is
    /// used, or else [member wall_face_brush]. So one terrain can paint all rows.
    #[export]
    wall_face_upper_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for the middle row of a face that is three cells high. If empty,
    /// [member wall_face_upper_brush] is used, or else [member wall_face_brush].
    #[export]
    wall_face_middle_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for a wall that is only one cell thick from top to bottom, such as a pillar. Draw
    /// a low face and its top in one tile. If empty, [member wall_face_brush] is used. Used only with
    /// a [member wall_face_height].
    #[export]
    wall_face_thin_brush: Option<Gd<DungeonBrush2D>>,
    /// The tiles for doorways that the player crosses to the left or right. [member door_brush] then
    /// paints only those that are crossed up or down. If empty, [member door_brush] paints both.
    #[export]
    side_door_brush: Option<Gd<DungeonBrush2D>>,
    base: Base<Resource>,
}

impl DungeonTheme2D {
    /// The theme as the core knows it, for the tile sets of the ground, walls and decoration.
    pub fn read(
        &self,
        roles: &[RoleTheme<Self>],
        tile_sets: &[Gd<TileSet>; 3],
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<TileArt> {
        let mut readers = Readers::new(tile_sets, self.floor_under_walls);
        let mut art =
            self.read_level(&mut readers, warnings).map_err(|error| error.within("theme"))?;
        for role in roles {
            let own = role.read("theme_2d", |theme| {
                check_library("tile_set", &theme.tile_set, tile_sets)?;
                theme.read_brushes(&mut readers, false)
            });
            art.roles.push(own?);
        }
        let of_roles = art.roles.iter().flat_map(|(_, role)| &role.surfaces);
        warnings.extend(surface_brushes::unknown(art.surfaces.iter().chain(of_roles), surface_ids));
        for id in surface_ids {
            // A terrain that cannot be painted must not fail a level that has no such surface.
            let named = readers.ground.terrain_named(&slot_name(&id.into())).ok().flatten();
            art.surfaces.extend(named.map(|brush| (id.clone(), brush)));
        }
        let floor_has_navigation = tile_sets[0].get_navigation_layers_count() > 0;
        Ok(TileArt { separate_walls, floor_has_navigation, ..art })
    }

    fn brushes(&self) -> [(&'static str, &Option<Gd<DungeonBrush2D>>); 10] {
        [
            ("floor", &self.floor_brush),
            ("corridor", &self.corridor_brush),
            ("door", &self.door_brush),
            ("wall", &self.wall_brush),
            ("wall_face", &self.wall_face_brush),
            ("solid", &self.solid_brush),
            ("side_door", &self.side_door_brush),
            ("wall_face_upper", &self.wall_face_upper_brush),
            ("wall_face_middle", &self.wall_face_middle_brush),
            ("wall_face_thin", &self.wall_face_thin_brush),
        ]
    }

    /// The scene of each decoration that has one, with the decoration's index.
    pub fn decoration_scenes(&self) -> Vec<(usize, Gd<PackedScene>)> {
        DungeonDecoration2D::scenes(&self.decorations)
    }

    /// A level's theme without any brush goes by the names of terrains.
    fn read_level(&self, readers: &mut Readers, warnings: &mut Vec<String>) -> Result<TileArt> {
        let mut brushes = self.brushes().into_iter().filter_map(|(_, brush)| brush.as_ref());
        let goes_by_name = brushes.all(|brush| brush.bind().is_empty());
        let mut art = self.read_brushes(readers, goes_by_name)?;
        if goes_by_name && art.floor.is_none() {
            art.floor = Some(readers.of("floor").first_tile(warnings)?);
        }
        check::within("wall_face_height", self.wall_face_height, 0..=MAX_FACE_HEIGHT.into())?;
        art.face_height = self.wall_face_height as u8;
        let rows = [&art.wall_face_upper, &art.wall_face_middle, &art.wall_face_thin];
        if art.face_height > 0 && !art.has_faces() {
            warnings.push(format!(
                "The theme has a wall_face_height of {}, but no tiles for faces, so wall_brush \
                 paints them. Fill in wall_face_brush, or set wall_face_height to 0.",
                art.face_height
            ));
        } else if art.face_height == 0 && !goes_by_name && rows.iter().any(|row| row.is_some()) {
            warnings.push(
                "The theme's upper, middle and thin wall face brushes paint nothing, because its \
                 wall_face_height is 0. Raise wall_face_height."
                    .into(),
            );
        }
        Ok(art)
    }

    fn read_brushes(&self, readers: &mut Readers, goes_by_name: bool) -> Result<TileArt> {
        let [floor, corridor, door, wall, wall_face, solid, side_door, upper, middle, thin] =
            self.brushes().map(|(name, brush)| match brush {
                _ if goes_by_name => readers.of(name).terrain_named(name),
                Some(brush) => brush
                    .bind()
                    .read(readers.of(name))
                    .map_err(|error| error.within(format!("{name}_brush"))),
                None => Ok(None),
            });
        Ok(TileArt {
            floor: floor?,
            corridor: corridor?,
            door: door?,
            wall: wall?,
            wall_face: wall_face?,
            solid: solid?,
            side_door: side_door?,
            wall_face_upper: upper?,
            wall_face_middle: middle?,
            wall_face_thin: thin?,
            face_height: 0,
            solid_past_edges: self.solid_past_edges,
            floor_under_walls: self.floor_under_walls,
            separate_walls: false,
            floor_has_navigation: false,
            surfaces: surface_brushes::read(&self.surface_brushes, |brush| {
                brush.bind().read(&mut readers.ground)
            })?,
            roles: Vec::new(),
            decorations: Vec::new(),
            decoration_rules: DungeonDecoration2D::read_all(&self.decorations, |brush| {
                brush.read_tiles(&readers.decoration)
            })?,
        })
    }
}

/// Terrains blend only if they come from one reader, so a level and its roles share these.
struct Readers {
    ground: TileSetReader,
    /// `None` if the walls have the ground's TileSet.
    walls: Option<TileSetReader>,
    decoration: TileSetReader,
    raises_doors: bool,
}

impl Readers {
    fn new([ground, walls, decoration]: &[Gd<TileSet>; 3], raises_doors: bool) -> Self {
        Self {
            ground: TileSetReader::new(ground),
            walls: (walls != ground).then(|| TileSetReader::new(walls)),
            decoration: TileSetReader::new(decoration),
            raises_doors,
        }
    }

    /// The reader for the brush with that name.
    fn of(&mut self, brush: &str) -> &mut TileSetReader {
        let is_on_ground =
            matches!(brush, "floor" | "corridor") || brush.ends_with("door") && !self.raises_doors;
        self.walls.as_mut().filter(|_| !is_on_ground).unwrap_or(&mut self.ground)
    }
}
