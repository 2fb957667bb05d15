//! Painting in a GridMap.

use dungeon_core::tiling::{Block, KitArt};
use dungeon_core::{Cell, Map, Result};
use godot::classes::{GridMap, MeshLibrary};
use godot::prelude::*;

use super::cell_size::{REPLACED_CELL_SIZE, replace_cell_size, users_cell_size};
use super::edge_grid;
use super::grid_lock::GridLock;
use super::paint::{FittedArt, PaintBackend, Place};
use super::storey_ground::storey_ground;
use crate::resources::theme::{DungeonTheme3D, KitReader, RoleTheme};
use crate::util::floor_height::floor_height;

/// GridMap's orientation for each number of quarter turns about Y.
const ORIENTATIONS: [i32; 4] = [0, 16, 10, 22];

/// The library for edge walls when there is no other.
const BUILT_IN_PANELS: &str = "res://addons/dungeon_generator/art/panel_library.tres";
/// That of a new GridMap.
const DEFAULT_CELL_SIZE: Vector3 = Vector3::splat(2.0);

/// The 3D backend.
pub struct Meshes;

impl PaintBackend for Meshes {
    type Layer = GridMap;
    type Library = MeshLibrary;
    type Theme = DungeonTheme3D;
    type Art = KitArt;

    const LIBRARY: &str = "mesh_library";
    const CELLS: &str = "data";
    const TARGETS: &[&str] = &[
        "grid_map",
        "wall_grid_map",
        "decoration_grid_map",
        "surface_art_grid_map",
        "edge_grid_map",
    ];
    const BUILT_IN: &str = "res://addons/dungeon_generator/art/mesh_library.tres";
    const INHERITED: &[&str] = &[
        "cell_size",
        "cell_octant_size",
        "cell_center_x",
        "cell_center_y",
        "cell_center_z",
        "cell_scale",
        "collision_layer",
        "collision_mask",
        "collision_priority",
        "physics_material",
    ];
    const FITTED_TO_EDGES: &[&str] = edge_grid::FITTED;
    const REPAINTED: &[&str] = &["cell_size", "transform"];
    const REPAINTED_META: &[&str] = &[REPLACED_CELL_SIZE, edge_grid::STEPS];

    fn built_in_for(theme: &DungeonTheme3D) -> &'static str {
        if theme.has_walls_on_edges() { BUILT_IN_PANELS } else { Self::BUILT_IN }
    }

    fn library_of(theme: &DungeonTheme3D) -> Option<Gd<MeshLibrary>> {
        theme.mesh_library.clone()
    }

    fn raises_doors(theme: &DungeonTheme3D) -> bool {
        theme.has_floor_under_doors()
    }

    fn read(
        theme: &DungeonTheme3D,
        roles: &[RoleTheme<DungeonTheme3D>],
        libraries: &[Gd<MeshLibrary>; 3],
        ground: Option<Gd<GridMap>>,
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<FittedArt<Self>> {
        let own = ground.as_deref().map_or(DEFAULT_CELL_SIZE, users_cell_size);
        let cell_size = theme.cell_size_for(own).map_err(|error| error.within("theme"))?;
        let scale = ground.map_or(1.0, |ground| mesh_scale(&ground));
        let mut reader =
            KitReader::new(libraries, separate_walls, cell_size.unwrap_or(own), scale, warnings);
        let art = reader.read(theme, roles, surface_ids)?;
        Ok(FittedArt { art: art.into(), libraries: reader.libraries(), cell_size })
    }

    fn replace(grid: &mut Gd<GridMap>, painted: &[Block]) {
        let _lock = GridLock::take();
        grid.clear();
        Self::add(grid, painted);
    }

    fn places(grid: &Gd<GridMap>) -> Vec<Place> {
        let data = Self::packed_cells(grid);
        data.as_slice()
            .as_chunks()
            .0
            .iter()
            .map(|&[xy, z, _]| [xy as i16, z as i16, (xy >> 16) as i16])
            .collect()
    }

    fn places_of(grid: &Gd<GridMap>, painted: &[Block]) -> Vec<Place> {
        let positions = painted.iter().map(edge_grid::position_in(grid));
        positions.map(|at| [at.x as i16, at.z as i16, at.y as i16]).collect()
    }

    fn erase(grid: &mut Gd<GridMap>, places: &[Place]) {
        for &[x, y, level] in places {
            grid.set_cell_item(
                Vector3i::new(x.into(), level.into(), y.into()),
                GridMap::INVALID_CELL_ITEM,
            );
        }
    }

    fn cell_of(painted: &Block) -> Cell {
        painted.cell
    }

    fn set_cell_size(grid: &mut Gd<GridMap>, size: Option<Vector3>) {
        replace_cell_size(grid, size);
    }

    fn fit_edges(grid: &mut Gd<GridMap>, ground: &Gd<GridMap>) {
        let origin = edge_grid::fit(grid, ground);
        place_on_ground(grid, ground, origin);
    }

    fn set_offset(grid: &mut Gd<GridMap>, offset: Vector3) {
        let position = offset * grid.get_cell_size();
        grid.set_position(position);
    }

    fn add(grid: &mut Gd<GridMap>, painted: &[Block]) {
        let position = edge_grid::position_in(grid);
        for block in painted {
            grid.set_cell_item_ex(position(block), block.item.into())
                .orientation(ORIENTATIONS[usize::from(block.quarter_turns)])
                .done();
        }
    }
}

impl Meshes {
    /// Three numbers a cell: X and Y, then Z, in 16 bits each, then what it holds, with the item in
    /// the low 16 bits. This is several times as fast as `get_used_cells`.
    pub fn packed_cells(grid: &Gd<GridMap>) -> PackedInt32Array {
        let data =
            grid.get("data").try_to::<VarDictionary>().ok().and_then(|data| data.get("cells"));
        data.and_then(|cells| cells.try_to().ok()).unwrap_or_default()
    }

    /// The global position of the centre of a map cell, on top of the floor. A cell with no floor
    /// of its own is level with the start.
    pub fn cell_to_global(grid: &Gd<GridMap>, map: &Map, cell: Cell) -> Vector3 {
        global_transform(grid.clone().upcast()) * Self::cell_to_local(grid, map, cell)
    }

    /// From positions in cells, as X and Y, to the top of the floor in the grid's own space.
    pub fn plane(grid: &Gd<GridMap>, map: &Map) -> Transform3D {
        let [across, down] =
            [Vector3::RIGHT, Vector3::BACK].map(|axis| axis * grid.get_cell_size());
        let corner = Self::cell_to_local(grid, map, Cell::new(0, 0)) - (across + down) / 2.0;
        Transform3D::from_cols(across, down, Vector3::DOWN, corner)
    }

    /// As [`Self::cell_to_global`], in the grid's own space.
    pub fn cell_to_local(grid: &Gd<GridMap>, map: &Map, cell: Cell) -> Vector3 {
        let storey = map.storey_of(cell);
        if let Some(own) = map.storey_map(storey) {
            let ground = storey_ground(grid, storey).unwrap_or(grid.clone());
            let local = Self::cell_to_local(&ground, own, map.in_storey(cell));
            return local + Vector3::UP * Self::storey_offset(grid, storey);
        }
        let at = |cell: Cell| Vector3i::new(cell.x, 0, cell.y);
        let mut local = grid.map_to_local(at(cell));
        // The start may lie in a piece that has a grid of its own, which a door never does.
        let door = map.doors().first().map(|door| door.rect.top_left());
        let floors =
            [cell, map.start()].into_iter().chain(door).filter(|&cell| map.is_walkable(cell));
        let height = floors.into_iter().find_map(|cell| {
            floor_height(&*grid.get_mesh_library()?, grid.get_cell_item(at(cell)))
        });
        local.y = height.map_or(0.0, |height| local.y + height * grid.get_cell_scale());
        local
    }

    /// How far the ground of `storey` lies above `grid`, which is the ground of its level.
    pub fn storey_offset(grid: &Gd<GridMap>, storey: usize) -> f32 {
        storey_ground(grid, storey).map_or(0.0, |ground| ground.get_position().y)
    }

    pub fn global_to_cell(grid: &Gd<GridMap>, position: Vector3) -> Cell {
        // An uncentred grid puts a mesh's origin on its cell's corner, so that the mesh lies half in
        // the neighbours. What counts is the nearest origin.
        let local = global_transform(grid.clone().upcast()).affine_inverse() * position;
        let cells = ((local - grid.map_to_local(Vector3i::ZERO)) / grid.get_cell_size())
            .round()
            .to_vector3i();
        Cell::new(cells.x, cells.z)
    }
}

/// The `cell_scale` of `grid`, unless nothing can be measured with it.
pub fn mesh_scale(grid: &GridMap) -> f32 {
    Some(grid.get_cell_scale()).filter(|scale| scale.is_normal() && *scale > 0.0).unwrap_or(1.0)
}

/// Gives `layer` the axes of `ground`, and puts its origin at that position of `ground`.
pub fn place_on_ground(layer: &mut Gd<GridMap>, ground: &Gd<GridMap>, origin: Vector3) {
    let parent = layer.get_parent().filter(|parent| *parent != ground.clone().upcast());
    let to_parent = parent.map_or(Transform3D::IDENTITY, |parent| {
        let parent = parent.try_cast().map_or(Transform3D::IDENTITY, global_transform);
        parent.affine_inverse() * global_transform(ground.clone().upcast())
    });
    layer.set_transform(to_parent * Transform3D::IDENTITY.translated(origin));
}

/// As `Node3D.global_transform`, which fails outside the tree.
pub fn global_transform(node: Gd<Node3D>) -> Transform3D {
    if node.is_inside_tree() {
        return node.get_global_transform();
    }
    let parent = node.get_parent().and_then(|parent| parent.try_cast().ok());
    parent.map_or(Transform3D::IDENTITY, global_transform) * node.get_transform()
}
