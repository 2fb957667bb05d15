//! A level's navigation mesh, and the region that holds it.

use dungeon_core::base::check;
use dungeon_core::query::navigation::{NavigationFloor, NavigationMesh, WallShapes};
use dungeon_core::{Map, Result, refuse};
use godot::prelude::*;

use crate::backend::{FittedArt, NavigationBackend, project_setting};

/// How many polygons one step hands to the engine.
const POLYGONS_PER_STEP: usize = 1024;

/// An agent's radius, as it was set and in cells.
#[derive(Clone, Copy)]
pub struct Clearance {
    radius: f64,
    cells: [f64; 2],
    /// The global distance between the opposite sides of a cell, along X and along Y.
    cell_size: [f64; 2],
    walls: Option<WallShapes>,
    /// The ground's property that turns on navigation of its own, if it has any.
    second_navigation: Option<&'static str>,
}

impl Clearance {
    pub fn new<B: NavigationBackend>(
        radius: f64,
        ground: &Gd<B::Layer>,
        theme: &FittedArt<B>,
    ) -> Result<Self> {
        check::within("agent_radius", radius, 0.0..=1_000_000.0)?;
        let [across, down] = B::cell_axes(ground, theme)?;
        let area = f64::from(across.cross(down).length());
        if !area.is_normal() {
            refuse!(
                "build_navigation needs cells that have an area. Give the target a scale above 0."
            );
        }
        // Isometric cells are skewed, so a wall is nearer than the next cell's centre suggests.
        let lengths = [down, across].map(|along_wall| f64::from(along_wall.length()));
        Ok(Self {
            radius,
            cells: lengths.map(|length| radius * length / area),
            cell_size: lengths.map(|length| area / length),
            walls: B::wall_shapes(ground, theme),
            second_navigation: has_own::<B>(ground, &theme.libraries[0])
                .then_some(B::OWN_NAVIGATION),
        })
    }

    /// Leaves room for the walls of both.
    pub fn with(self, other: Self) -> Self {
        Self { walls: self.walls.zip(other.walls).map(|(own, other)| own.with(other)), ..self }
    }

    /// The larger of the two radii in cells.
    pub fn in_cells(self) -> f64 {
        self.cells[0].max(self.cells[1])
    }

    pub fn floor(self, map: &Map, obstacles: &[dungeon_core::Cell]) -> NavigationFloor {
        let floor = NavigationFloor::new(map, obstacles, self.cells);
        self.walls.iter().fold(floor, |floor, walls| floor.with_walls(map, walls))
    }

    /// What agents will get wrong.
    pub fn warnings(self, mesh: &NavigationMesh, map: &Map) -> Vec<String> {
        let warning = mesh.cut_off.map(|cell| map.describe_cell(cell)).map(|cell| {
            let free = self.walls.map_or(1.0, |walls| f64::from(walls.narrowest()));
            let limit = free * self.cell_size[0].min(self.cell_size[1]) / 2.0;
            let way_out = match free < 1.0 {
                true => "which fits between the theme's walls, pillars and door jambs",
                false => "which fits one cell, or widen the corridors",
            };
            format!(
                "agent_radius {} is too large for a passage: agents cannot reach cell {cell}. \
                 Lower it below {limit:.2}, {way_out}.",
                self.radius
            )
        });
        let overlap = self.second_navigation.map(|property| {
            format!(
                "build_navigation is on, but the target's cells have navigation too. The two \
                 overlap, so agents may ignore agent_radius or find no path. Turn off \
                 build_navigation, or turn off {property} on the target."
            )
        });
        warning.into_iter().chain(overlap).collect()
    }

    /// The least global distance between two vertices of `mesh`.
    pub fn spacing(self, mesh: &NavigationMesh) -> f64 {
        let [x, y] = [0, 1].map(|axis| f64::from(mesh.spacing[axis]) * self.cell_size[axis]);
        x.min(y)
    }
}

/// Whether the cells of `ground` may bring navigation of their own, once it has `library`.
pub fn has_own<B: NavigationBackend>(ground: &Gd<B::Layer>, library: &Gd<B::Library>) -> bool {
    ground.upcast_ref::<Node>().get(B::OWN_NAVIGATION).booleanize() && B::has_navigation(library)
}

/// The engine takes all vertices in one cell of its merge grid for the same vertex, and then joins
/// the wrong polygons. This makes the grid of a region's map finer than `spacing`, if it is not yet.
pub fn refine_merge_grid<B: NavigationBackend>(mut region: Gd<Node>, spacing: f64) {
    const GET: &str = "map_get_merge_rasterizer_cell_scale";
    let mut server = B::server();
    // Godot 4.4 has this setting only in 3D.
    if !region.is_inside_tree() || !server.has_method(GET) {
        return;
    }
    let world = region.call("get_navigation_map", &[]);
    // However the level is turned, the diagonal of a cell is then shorter than `spacing`.
    let scale = spacing / 2.0 / f64::from(project_setting(B::CELL_SIZE));
    if scale < server.call(GET, std::slice::from_ref(&world)).to() {
        server.call("map_set_merge_rasterizer_cell_scale", &[world, scale.to_variant()]);
    }
}

/// Hands a mesh to the engine a part at a time.
pub struct RegionBuilder<B: NavigationBackend> {
    plain: NavigationMesh,
    mesh: Option<Gd<B::Mesh>>,
    added: usize,
}

impl<B: NavigationBackend> RegionBuilder<B> {
    pub fn new(plain: NavigationMesh) -> Self {
        Self { plain, mesh: None, added: 0 }
    }

    /// Does a little, and gives the region for `ground` once it is whole.
    pub fn step(&mut self, ground: &Gd<B::Layer>, map: &Map) -> Option<Gd<Node>> {
        let mesh = self
            .mesh
            .get_or_insert_with(|| B::new_mesh(B::mesh_plane(ground, map), &self.plain.vertices));
        for polygon in self.plain.polygons[self.added..].iter().take(POLYGONS_PER_STEP) {
            B::add_polygon(mesh, &polygon.clone().map(|index| index as i32).collect());
            self.added += 1;
        }
        (self.added == self.plain.polygons.len()).then(|| B::new_region(mesh))
    }
}
