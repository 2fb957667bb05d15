use dungeon_core::Result;
use dungeon_core::base::check;
use godot::classes::MeshLibrary;
use godot::prelude::*;

use super::brush_3d::DungeonBrush3D;
use super::decoration::DungeonDecoration3D;
use super::surface_brushes::SurfaceBrushes;
use crate::util::property::Resources;

pub(super) type Brush = Option<Gd<DungeonBrush3D>>;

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
/// If every brush for floor cells, doors, walls and solid rock is empty, the generator uses the items that
/// are named like the brushes: `floor`, `wall`, `wall_corner` and so on. A generator without a theme does
/// the same. Setting [member ceiling_brush], [member stair_brush], [member railing_brush] or
/// [member surface_brushes] does not turn the names off. A ceiling is built only if
/// [member ceiling_brush] is set.
///
/// Meshes that are whole blocks need only [member floor_brush], [member corridor_brush],
/// [member door_brush], [member wall_brush] and [member solid_brush]. The theme has a wall kit or a
/// floor kit as soon as one brush in that Inspector group has an item, by id or by name. Use the
/// Wall Kit brushes for thin walls that run through the middle of a cell. Use the Floor Kit brushes
/// for floor meshes that include their own walls. For wall panels that stand on the edges of floor
/// cells, set [member wall_placement] and use the Edge Walls brushes.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonTheme3D {
    /// The MeshLibrary to build with. While this theme is shown, it replaces the MeshLibrary of
    /// each GridMap that the generator fills. If empty, each GridMap keeps its own MeshLibrary.
    #[export]
    pub mesh_library: Option<Gd<MeshLibrary>>,
    /// The meshes for the floor cells of rooms and caves.
    #[export]
    pub(super) floor_brush: Brush,
    /// The meshes for the floor cells of corridors. If empty, [member floor_brush] is used.
    #[export]
    pub(super) corridor_brush: Brush,
    /// The meshes for doorways. A door mesh is rotated so that the player walks through it along
    /// the mesh's Z axis. If empty, [member corridor_brush] is used.
    ///
    /// With a wall kit, a floor kit or [member floor_under_walls], a floor mesh is placed under the
    /// door. Otherwise, the door mesh must include its own floor.
    #[export]
    pub(super) door_brush: Brush,
    /// The meshes for walls: the rock cells that touch a floor cell. With a wall kit, this brush is
    /// used only where both the matching Wall Kit brush and [member wall_straight_brush] are empty.
    #[export]
    pub(super) wall_brush: Brush,
    /// The meshes for the solid rock behind the walls. If empty, nothing is built there, which is
    /// fastest. With edge walls, these meshes fill all rock cells.
    #[export]
    pub(super) solid_brush: Brush,
    /// The meshes for the ceiling. They are placed over the floor cells, one GridMap cell above the
    /// top of the walls. If empty, no ceiling is built.
    #[export]
    pub(super) ceiling_brush: Brush,
    /// The height of the walls, in GridMap cells. The wall meshes are stacked to this height.
    #[export(range = (1.0, 16.0, 1.0))]
    #[init(val = 1)]
    pub(super) wall_height: i64,
    /// If `true`, floor meshes are also placed under walls and doors. The walls and doors then go
    /// in a second GridMap. With a wall kit, this happens even if the value is `false`.
    #[export]
    pub(super) floor_under_walls: bool,
    /// The rules that scatter decorative meshes, in a separate GridMap. If several rules pick the
    /// same cell, the first rule in the array is used.
    #[export]
    pub(super) decorations: Resources<DungeonDecoration3D>,
    /// The cell size that the meshes are made for. While this theme is shown, it replaces the cell
    /// size of each GridMap that the generator fills. A side of 0 keeps the GridMap's own.
    #[export_group(name = "Sizes")]
    #[export]
    cell_size: Vector3,
    /// The thickness of the walls, in metres. The navigation mesh and wall decoration allow for it.
    /// If 0, the walls are measured.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    pub(super) wall_thickness: f64,
    /// The meshes for each surface, by its id, such as `&"water"`. They replace the floor mesh, and
    /// need collision of their own. A bridge is rotated so that it is crossed along the mesh's Z
    /// axis. A surface without a brush takes the MeshLibrary's item of its name, or else the
    /// built-in art. See [DungeonSurface].
    #[export_group(name = "Surfaces")]
    #[export]
    pub(super) surface_brushes: SurfaceBrushes<DungeonBrush3D>,

    /// Where the walls stand. With [constant WALLS_ON_EDGES], the Edge Walls brushes take the place
    /// of [member wall_brush], [member door_brush], the Wall Kit and the Floor Kit. If all brushes
    /// are empty, an item named `edge_wall` turns edge walls on too.
    #[export_group(name = "Edge Walls")]
    #[export]
    #[var(hint = ENUM, hint_string = "In Cells,On Edges")]
    pub(super) wall_placement: i64,
    /// The panels that stand on each side of a floor cell that faces rock. A panel must run along the
    /// X axis, with its front toward +Z. Its origin may be anywhere. If empty,
    /// [member wall_straight_brush] is used, or else [member wall_brush] if that is thin.
    #[export]
    pub(super) edge_wall_brush: Brush,
    /// The panels with an opening, which stand on the room's side of each door cell. They lie like
    /// those of [member edge_wall_brush]. If empty, [member door_brush] is used if that is thin.
    /// Otherwise doorways are open.
    #[export]
    pub(super) edge_door_brush: Brush,
    /// The pillars that stand wherever edge walls turn a corner. If empty, no pillars are built.
    #[export]
    pub(super) edge_pillar_brush: Brush,

    /// The meshes for a straight thin wall. Before rotation, the wall must run along the X axis,
    /// through the middle of its cell.
    #[export_group(name = "Wall Kit")]
    #[export]
    pub(super) wall_straight_brush: Brush,
    /// The meshes for a corner of thin walls. Before rotation, the wall must join the -X and +Z
    /// sides of its cell.
    #[export]
    pub(super) wall_corner_brush: Brush,
    /// The meshes for a T-junction of thin walls. Before rotation, the wall must run along the X
    /// axis, with a branch toward +Z. If empty, it is built from straight walls.
    #[export]
    pub(super) wall_t_brush: Brush,
    /// The meshes for a crossing, where thin walls meet from all four sides of a cell. If empty,
    /// it is built from a T or from straight walls.
    #[export]
    pub(super) wall_cross_brush: Brush,
    /// The meshes for the end of a thin wall. Before rotation, the wall must come from the -X side
    /// of its cell. If empty, [member wall_straight_brush] is used.
    #[export]
    pub(super) wall_end_brush: Brush,
    /// The meshes for a pillar: a wall cell that joins no other wall. If empty,
    /// [member wall_straight_brush] is used.
    #[export]
    pub(super) wall_pillar_brush: Brush,

    /// The meshes for a floor cell that has no wall on any side. If empty, [member floor_brush] is
    /// used in rooms, and [member corridor_brush] in corridors.
    #[export_group(name = "Floor Kit")]
    #[export]
    pub(super) floor_open_brush: Brush,
    /// The meshes for a floor cell with one wall. Before rotation, the mesh must include a wall on
    /// its -Z side.
    #[export]
    pub(super) floor_one_wall_brush: Brush,
    /// The meshes for a floor cell in a corner. Before rotation, the mesh must include walls on its
    /// -Z and -X sides.
    #[export]
    pub(super) floor_corner_brush: Brush,
    /// The meshes for a floor cell between two opposite walls. Before rotation, the mesh must
    /// include walls on its -X and +X sides.
    #[export]
    pub(super) floor_corridor_brush: Brush,
    /// The meshes for a floor cell at a dead end. Before rotation, the mesh must include three
    /// walls and be open on its +Z side.
    #[export]
    pub(super) floor_dead_end_brush: Brush,
    /// The meshes for a straight stair between two storeys of a [DungeonStackLayout]. A mesh may have
    /// any size and direction: it is turned and stretched to fit, and gets a smooth ramp as its
    /// collision. If empty, the item named `stair` or `stairs` is used, or else the built-in stair.
    #[export_group(name = "Storeys")]
    #[export]
    pub(super) stair_brush: Brush,
    /// The meshes for the railing around a stairwell or an open hall. A mesh is scaled to the width of
    /// a cell, and gets a box as its collision. If empty, the item named `railing` is used, or else the
    /// built-in railing.
    #[export]
    pub(super) railing_brush: Brush,
    /// The height from the floor of one storey to the floor of the next, in metres. If 0, it is the
    /// height of the walls, plus space for a ceiling and a floor.
    #[export(range = (0.0, 32.0, 0.01, or_greater))]
    pub(super) storey_height: f64,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonTheme3D {
    /// Walls fill the rock cells, or run through their middle.
    #[constant]
    const WALLS_IN_CELLS: i64 = 0;
    /// Walls are panels that stand on the edges between floor cells and rock.
    #[constant]
    const WALLS_ON_EDGES: i64 = 1;
}

impl DungeonTheme3D {
    /// The scene of each decoration that has one, with the decoration's index.
    pub fn decoration_scenes(&self) -> Vec<(usize, Gd<PackedScene>)> {
        DungeonDecoration3D::scenes(&self.decorations)
    }

    pub fn has_walls_on_edges(&self) -> bool {
        self.wall_placement == Self::WALLS_ON_EDGES
    }

    /// The cell size for a GridMap whose own is `own`. `None` if the theme has no size.
    pub fn cell_size_for(&self, own: Vector3) -> Result<Option<Vector3>> {
        let (mut size, wanted) = (own.to_array(), self.cell_size.to_array());
        for (index, axis) in "xyz".chars().enumerate().filter(|it| wanted[it.0] != 0.0) {
            check::within(&format!("cell_size.{axis}"), wanted[index], 0.01..=1_000_000.0)?;
            size[index] = wanted[index];
        }
        Ok((self.cell_size != Vector3::ZERO).then_some(Vector3::from_array(size)))
    }

    /// Whether the brushes that are set put floor under doors.
    pub fn has_floor_under_doors(&self) -> bool {
        self.floor_under_walls || self.has_kit()
    }

    pub(super) fn has_kit(&self) -> bool {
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

    /// Whether no brush for floor cells, doors, walls or solid rock is set.
    pub(super) fn has_no_brush(&self) -> bool {
        let plain = [
            &self.floor_brush,
            &self.corridor_brush,
            &self.door_brush,
            &self.wall_brush,
            &self.solid_brush,
            &self.edge_wall_brush,
            &self.edge_door_brush,
            &self.edge_pillar_brush,
        ];
        plain.into_iter().chain(self.kits()).flatten().all(|brush| brush.bind().is_empty())
    }
}
