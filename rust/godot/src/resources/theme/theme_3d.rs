use dungeon_core::base::check;
use dungeon_core::tiling::{FloorKit, ItemBrush, KitArt, Variants, WallKit};
use dungeon_core::{Result, refuse};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use super::brush_3d::DungeonBrush3D;
use super::decoration::DungeonDecoration3D;
use super::role_theme::{RoleTheme, check_library};
use super::slot_name::slot_name;
use super::surface_brushes::{self, SurfaceBrushes};
use crate::util::property::Resources;

type Brush = Option<Gd<DungeonBrush3D>>;

/// Builds a dungeon in a GridMap with your own meshes.
///
/// Assign this resource to [member DungeonGenerator3D.theme]. Each [DungeonBrush3D] chooses the
/// MeshLibrary items for one kind of cell.
///
/// ```gdscript
/// var theme := DungeonTheme3D.new()
/// theme.mesh_library = preload("res://dungeon_kit.tres")
/// theme.wall_height = 2
/// generator.theme = theme
/// ```
///
/// If every brush outside [member surface_brushes] is empty, the generator uses the items that are named like the brushes: `floor`,
/// `wall`, `wall_corner` and so on. A generator without a theme does the same. A ceiling is built
/// only if [member ceiling_brush] is set.
///
/// Meshes that are whole blocks need only [member floor_brush], [member corridor_brush],
/// [member door_brush], [member wall_brush] and [member solid_brush]. The theme has a wall kit or a
/// floor kit as soon as one brush in that Inspector group has an item, by id or by name. Use the
/// Wall Kit brushes for thin walls that run through the middle of a cell. Use the Floor Kit brushes
/// for floor meshes that include their own walls.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTheme3D {
    /// The MeshLibrary to build with. While this theme is shown, it replaces the MeshLibrary of
    /// each GridMap that the generator fills. If empty, each GridMap keeps its own MeshLibrary.
    #[export]
    pub mesh_library: Option<Gd<MeshLibrary>>,
    /// The meshes for the floor cells of rooms and caves.
    #[export]
    floor_brush: Brush,
    /// The meshes for the floor cells of corridors. If empty, [member floor_brush] is used.
    #[export]
    corridor_brush: Brush,
    /// The meshes for doorways. A door mesh is rotated so that the player walks through it along
    /// the mesh's Z axis. If empty, [member corridor_brush] is used.
    ///
    /// With a wall kit, a floor kit or [member floor_under_walls], a floor mesh is placed under the
    /// door. Otherwise, the door mesh must include its own floor.
    #[export]
    door_brush: Brush,
    /// The meshes for walls: the rock cells that touch a floor cell. With a wall kit, this brush is
    /// used only where both the matching Wall Kit brush and [member wall_straight_brush] are empty.
    #[export]
    wall_brush: Brush,
    /// The meshes for the solid rock behind the walls. If empty, nothing is built there, which is
    /// fastest.
    #[export]
    solid_brush: Brush,
    /// The meshes for the ceiling. They are placed over the floor cells, one GridMap cell above the
    /// top of the walls. If empty, no ceiling is built.
    #[export]
    ceiling_brush: Brush,
    /// The height of the walls, in GridMap cells. The wall meshes are stacked to this height.
    #[export(range = (1.0, 16.0, 1.0))]
    #[init(val = 1)]
    wall_height: i64,
    /// If `true`, floor meshes are also placed under walls and doors. The walls and doors then go
    /// in a second GridMap. With a wall kit, this happens even if the value is `false`.
    #[export]
    floor_under_walls: bool,
    /// The meshes for each surface, by its id, such as `&"water"`. They replace the floor mesh, and
    /// need collision of their own. A bridge is rotated so that it is crossed along the mesh's Z
    /// axis. A surface without a brush takes the MeshLibrary's item of its name, or else the
    /// built-in art. See [DungeonSurface].
    #[export]
    surface_brushes: SurfaceBrushes<DungeonBrush3D>,
    /// The rules that scatter decorative meshes, in a separate GridMap. If several rules pick the
    /// same cell, the first rule in the array is used.
    #[export]
    decorations: Resources<DungeonDecoration3D>,

    /// The meshes for a straight thin wall. Before rotation, the wall must run along the X axis,
    /// through the middle of its cell.
    #[export_group(name = "Wall Kit")]
    #[export]
    wall_straight_brush: Brush,
    /// The meshes for a corner of thin walls. Before rotation, the wall must join the -X and +Z
    /// sides of its cell.
    #[export]
    wall_corner_brush: Brush,
    /// The meshes for a T-junction of thin walls. Before rotation, the wall must run along the X
    /// axis, with a branch toward +Z.
    #[export]
    wall_t_brush: Brush,
    /// The meshes for a crossing, where thin walls meet from all four sides of a cell.
    #[export]
    wall_cross_brush: Brush,
    /// The meshes for the end of a thin wall. Before rotation, the wall must come from the -X side
    /// of its cell. If empty, [member wall_straight_brush] is used.
    #[export]
    wall_end_brush: Brush,
    /// The meshes for a pillar: a wall cell that joins no other wall. If empty,
    /// [member wall_straight_brush] is used.
    #[export]
    wall_pillar_brush: Brush,

    /// The meshes for a floor cell that has no wall on any side. If empty, [member floor_brush] is
    /// used in rooms, and [member corridor_brush] in corridors.
    #[export_group(name = "Floor Kit")]
    #[export]
    floor_open_brush: Brush,
    /// The meshes for a floor cell with one wall. Before rotation, the mesh must include a wall on
    /// its -Z side.
    #[export]
    floor_one_wall_brush: Brush,
    /// The meshes for a floor cell in a corner. Before rotation, the mesh must include walls on its
    /// -Z and -X sides.
    #[export]
    floor_corner_brush: Brush,
    /// The meshes for a floor cell between two opposite walls. Before rotation, the mesh must
    /// include walls on its -X and +X sides.
    #[export]
    floor_corridor_brush: Brush,
    /// The meshes for a floor cell at a dead end. Before rotation, the mesh must include three
    /// walls and be open on its +Z side.
    #[export]
    floor_dead_end_brush: Brush,
    base: Base<Resource>,
}

impl DungeonTheme3D {
    /// The theme as the core knows it, for the libraries of the ground, walls and decoration.
    pub fn read(
        &self,
        roles: &[RoleTheme<Self>],
        libraries: &[Gd<MeshLibrary>; 3],
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<KitArt> {
        let has_kit = |role: &RoleTheme<Self>| role.theme.bind().has_kit();
        let mut art = check::within("wall_height", self.wall_height, 1..=16)
            .and_then(|()| self.read_level(libraries, roles.iter().any(has_kit), warnings))
            .map_err(|error| error.within("theme"))?;
        let raises_doors = art.has_floor_under_doors();
        for role in roles {
            let own = role.read("theme_3d", |theme| {
                check_library("mesh_library", &theme.mesh_library, libraries)?;
                theme.read_brushes(libraries, false, raises_doors)
            });
            art.roles.push(own?);
        }
        let of_roles = art.roles.iter().flat_map(|(_, role)| &role.surfaces);
        warnings.extend(surface_brushes::unknown(art.surfaces.iter().chain(of_roles), surface_ids));
        let ground: Vec<_> = items(&libraries[0]).collect();
        for id in surface_ids {
            let name = slot_name(&id.into());
            let named = brush_of(ground.iter().filter(|item| item.1 == name).map(|item| item.0));
            art.surfaces.extend(named.map(|brush| (id.clone(), brush)));
        }
        let floor_has_navigation = ground
            .iter()
            .any(|item| libraries[0].get_item_navigation_mesh(item.0.into()).is_some());
        Ok(KitArt { separate_walls, floor_has_navigation, ..art })
    }

    /// A level's theme without any brush goes by the names of items.
    fn read_level(
        &self,
        libraries: &[Gd<MeshLibrary>; 3],
        raises_doors: bool,
        warnings: &mut Vec<String>,
    ) -> Result<KitArt> {
        let goes_by_name = self.has_no_brush();
        let mut art = self.read_brushes(libraries, goes_by_name, raises_doors)?;
        if goes_by_name && art.floor.is_none() && !art.floor_kit.is_used() {
            art.floor = Some(first_item(&libraries[0], warnings)?);
        }
        Ok(art)
    }

    /// `raises_doors` says that another theme of the level puts floor under doors.
    fn read_brushes(
        &self,
        [ground, walls, decoration]: &[Gd<MeshLibrary>; 3],
        goes_by_name: bool,
        raises_doors: bool,
    ) -> Result<KitArt> {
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
            roles: Vec::new(),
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
            separate_walls: false,
            floor_has_navigation: false,
            surfaces: surface_brushes::read(&self.surface_brushes, |it| it.bind().read(ground))?,
            decorations: DungeonDecoration3D::read_all(&self.decorations, |brush| {
                brush.read(decoration)
            })?,
        };
        art.door = read(
            "door",
            &self.door_brush,
            if raises_doors || art.has_floor_under_doors() { walls } else { ground },
        )?;
        Ok(art)
    }

    /// Whether the brushes that are set put floor under doors.
    pub fn has_floor_under_doors(&self) -> bool {
        self.floor_under_walls || self.has_kit()
    }

    fn has_kit(&self) -> bool {
        self.kits().into_iter().flatten().any(|brush| !brush.bind().is_empty())
    }

    fn kits(&self) -> [&Brush; 11] {
        [
            &self.wall_straight_brush,
            &self.wall_corner_brush,
            &self.wall_t_brush,
            &self.wall_cross_brush,
            &self.wall_end_brush,
            &self.wall_pillar_brush,
            &self.floor_open_brush,
            &self.floor_one_wall_brush,
            &self.floor_corner_brush,
            &self.floor_corridor_brush,
            &self.floor_dead_end_brush,
        ]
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
        plain.into_iter().chain(self.kits()).flatten().all(|brush| brush.bind().is_empty())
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
fn first_item(library: &Gd<MeshLibrary>, warnings: &mut Vec<String>) -> Result<ItemBrush> {
    let id = items(library).min_by_key(|item| item.1.starts_with("wall")).map(|item| item.0);
    warnings.extend(id.map(|id| {
        format!(
            "The MeshLibrary has no item named \"floor\", so the floor is built from item {id} \
             (\"{}\"). If that item fills its cell, the player starts inside it. Name an item \
             \"floor\", or give the generator a theme with a floor_brush.",
            library.get_item_name(id.into())
        )
    }));
    match brush_of(id) {
        Some(brush) => Ok(brush),
        None => refuse!(
            "The MeshLibrary has no items. Add one, or remove the library to get the built-in one."
        ),
    }
}
