use dungeon_core::tiling::{FloorKit, ItemBrush, KitArt, Variants, WallKit};
use dungeon_core::{Result, check, refuse};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use super::brush_3d::DungeonBrush3D;
use super::decoration::DungeonDecoration3D;
use super::slot_name;
use crate::property::Resources;

type Brush = Option<Gd<DungeonBrush3D>>;

/// How a dungeon looks in a GridMap: a brush for each kind of cell, and for each slot of a kit.
///
/// While every brush is empty, the items named like the brushes (floor, wall, wall_corner and so on)
/// are used, as with no theme at all. A ceiling is built only if its brush is set.
///
/// ```gdscript
/// var theme := DungeonTheme3D.new()
/// theme.mesh_library = preload("res://dungeon_kit.tres")
/// theme.wall_height = 2
/// generator.theme = theme
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTheme3D {
    /// Replaces the MeshLibrary of the targets while this theme is shown. Leave it empty to use theirs.
    #[export]
    pub mesh_library: Option<Gd<MeshLibrary>>,
    /// The floor of rooms and caves.
    #[export]
    floor_brush: Brush,
    /// The floor of corridors. Empty uses [member floor_brush].
    #[export]
    corridor_brush: Brush,
    /// Doorways, turned so that you walk through along the mesh's Z. With a kit the mesh stands on the
    /// corridor's floor; otherwise it brings its own. Empty uses [member corridor_brush].
    #[export]
    door_brush: Brush,
    /// The closed cells that touch floor. With a wall kit, it stands in for an empty slot.
    #[export]
    wall_brush: Brush,
    /// The rock behind the walls. Empty builds nothing there, which is fastest.
    #[export]
    solid_brush: Brush,
    /// Placed over the floor, one level above the top of the walls.
    #[export]
    ceiling_brush: Brush,
    /// How many levels high the walls are stacked.
    #[export(range = (1.0, 16.0, 1.0))]
    #[init(val = 1)]
    wall_height: i64,
    /// Whether floor goes on under walls and doors, which then go in a second GridMap. With a wall
    /// kit it always does.
    #[export]
    floor_under_walls: bool,
    /// Rules that scatter meshes in another GridMap. The first rule that wants a cell gets it.
    #[export]
    decorations: Resources<DungeonDecoration3D>,

    /// A thin wall through the middle of its cell, along X.
    #[export_group(name = "Wall Kit")]
    #[export]
    wall_straight_brush: Brush,
    /// A thin wall that joins -X and +Z.
    #[export]
    wall_corner_brush: Brush,
    /// A thin wall along X with a branch to +Z.
    #[export]
    wall_t_brush: Brush,
    /// Thin walls that meet from all four sides.
    #[export]
    wall_cross_brush: Brush,
    /// A thin wall that comes from -X and ends. Empty uses the straight one.
    #[export]
    wall_end_brush: Brush,
    /// A wall cell that joins no other. Empty uses the straight one.
    #[export]
    wall_pillar_brush: Brush,

    /// A floor cell with no wall on any side. Empty uses [member floor_brush].
    #[export_group(name = "Floor Kit")]
    #[export]
    floor_open_brush: Brush,
    /// A floor cell that carries a wall at -Z.
    #[export]
    floor_one_wall_brush: Brush,
    /// A floor cell that carries walls at -Z and -X.
    #[export]
    floor_corner_brush: Brush,
    /// A floor cell that carries walls at -X and +X.
    #[export]
    floor_corridor_brush: Brush,
    /// A floor cell that carries three walls and is open to +Z.
    #[export]
    floor_dead_end_brush: Brush,
    base: Base<Resource>,
}

impl DungeonTheme3D {
    /// The theme as the core knows it, for the libraries of the ground, walls and decoration.
    pub fn read(
        &self,
        [ground, walls, decoration]: &[Gd<MeshLibrary>; 3],
        separate_walls: bool,
    ) -> Result<KitArt> {
        check::within("wall_height", self.wall_height, 1..=16)?;
        let goes_by_name = self.has_no_brush();
        let by_id = |name: &str, brush: &Brush, library| {
            let brush = brush.as_ref().map_or(Ok(None), |brush| brush.bind().read(library));
            brush.map_err(|error| error.within(format!("{name}_brush")))
        };
        let read = |name, brush, library| {
            if goes_by_name { Ok(item_named(library, name)) } else { by_id(name, brush, library) }
        };

        let mut art = KitArt {
            floor: read("floor", &self.floor_brush, ground)?,
            corridor: read("corridor", &self.corridor_brush, ground)?,
            door: None,
            wall: read("wall", &self.wall_brush, walls)?,
            solid: read("solid", &self.solid_brush, walls)?,
            ceiling: by_id("ceiling", &self.ceiling_brush, ground)?,
            wall_height: self.wall_height as u8,
            wall_kit: WallKit {
                straight: read("wall_straight", &self.wall_straight_brush, walls)?,
                corner: read("wall_corner", &self.wall_corner_brush, walls)?,
                t: read("wall_t", &self.wall_t_brush, walls)?,
                cross: read("wall_cross", &self.wall_cross_brush, walls)?,
                end: read("wall_end", &self.wall_end_brush, walls)?,
                pillar: read("wall_pillar", &self.wall_pillar_brush, walls)?,
            },
            floor_kit: FloorKit {
                open: read("floor_open", &self.floor_open_brush, ground)?,
                one_wall: read("floor_one_wall", &self.floor_one_wall_brush, ground)?,
                corner: read("floor_corner", &self.floor_corner_brush, ground)?,
                corridor: read("floor_corridor", &self.floor_corridor_brush, ground)?,
                dead_end: read("floor_dead_end", &self.floor_dead_end_brush, ground)?,
            },
            floor_under_walls: self.floor_under_walls,
            separate_walls,
            decorations: DungeonDecoration3D::read_all(&self.decorations, |brush| {
                brush.read(decoration)
            })?,
        };
        art.door = read(
            "door",
            &self.door_brush,
            if art.has_floor_under_doors() { walls } else { ground },
        )?;
        if goes_by_name && art.floor.is_none() && !art.floor_kit.is_used() {
            art.floor = Some(first_item(ground)?);
        }
        Ok(art)
    }

    /// Whether no brush is set, the ceiling's aside.
    fn has_no_brush(&self) -> bool {
        let plain = [
            &self.floor_brush,
            &self.corridor_brush,
            &self.door_brush,
            &self.wall_brush,
            &self.solid_brush,
        ];
        let wall_kit = [
            &self.wall_straight_brush,
            &self.wall_corner_brush,
            &self.wall_t_brush,
            &self.wall_cross_brush,
            &self.wall_end_brush,
            &self.wall_pillar_brush,
        ];
        let floor_kit = [
            &self.floor_open_brush,
            &self.floor_one_wall_brush,
            &self.floor_corner_brush,
            &self.floor_corridor_brush,
            &self.floor_dead_end_brush,
        ];
        plain
            .into_iter()
            .chain(wall_kit)
            .chain(floor_kit)
            .flatten()
            .all(|brush| brush.bind().is_empty())
    }
}

/// Each item that a GridMap can hold, with its name as a slot's.
fn items(library: &Gd<MeshLibrary>) -> impl Iterator<Item = (u16, String)> {
    let ids = library.get_item_list().to_vec().into_iter();
    ids.filter_map(|id| Some((id.try_into().ok()?, slot_name(&library.get_item_name(id)))))
}

fn brush_of(ids: impl IntoIterator<Item = u16>) -> Option<ItemBrush> {
    Some(ItemBrush { items: Variants::new(ids.into_iter().map(|id| (id, 1.0)))?, quarter_turns: 0 })
}

fn item_named(library: &Gd<MeshLibrary>, name: &str) -> Option<ItemBrush> {
    brush_of(items(library).filter(|item| item.1 == name).map(|item| item.0))
}

/// The floor of a library that has none by name: its first item, a wall only as a last resort.
fn first_item(library: &Gd<MeshLibrary>) -> Result<ItemBrush> {
    match brush_of(items(library).min_by_key(|item| item.1.starts_with("wall")).map(|item| item.0))
    {
        Some(brush) => Ok(brush),
        None => refuse!(
            "The MeshLibrary has no items. Add one, or remove the library to get the built-in one."
        ),
    }
}
