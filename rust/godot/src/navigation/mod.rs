//! A level's navigation region, and whether the engine answers queries about it yet.

mod flat;
mod spatial;

use dungeon_core::navigation::NavigationMesh;
use dungeon_core::{Map, Result, check, refuse};
use godot::prelude::*;

use crate::paint::Medium;

/// How many polygons one step hands to the engine.
const POLYGONS_PER_STEP: usize = 1024;

/// What differs between navigation in 2D and in 3D.
pub trait Navigable: Medium {
    /// NavigationPolygon or NavigationMesh.
    type Mesh: Inherits<Resource>;

    /// The global steps from a cell to the next along X and along Y, once `ground` has `library`.
    fn cell_axes(ground: &Gd<Self::Layer>, library: &Gd<Self::Library>) -> Result<[Vector3; 2]>;

    /// A mesh with no polygons yet, whose `vertices`, given in cells, lie on the floor of `ground`.
    fn new_mesh(ground: &Gd<Self::Layer>, map: &Map, vertices: &[[f32; 2]]) -> Gd<Self::Mesh>;

    fn add_polygon(mesh: &mut Gd<Self::Mesh>, indexes: &PackedInt32Array);

    fn new_region(mesh: &Gd<Self::Mesh>) -> Gd<Node>;

    /// Whether queries see `region`, and the navigation that the tiles or items themselves carry.
    fn answers(ground: &Gd<Self::Layer>, map: &Map, region: Option<Gd<Node>>) -> bool;
}

/// An agent's radius, as it was set and in cells.
#[derive(Clone, Copy)]
pub struct Clearance {
    radius: f64,
    cells: [f64; 2],
}

impl Clearance {
    pub fn new<M: Navigable>(
        radius: f64,
        ground: &Gd<M::Layer>,
        library: &Gd<M::Library>,
    ) -> Result<Self> {
        check::within("agent_radius", radius, 0.0..=1_000_000.0)?;
        let [across, down] = M::cell_axes(ground, library)?;
        let area = f64::from(across.cross(down).length());
        if !area.is_normal() {
            refuse!(
                "build_navigation needs cells that have an area. Give the target a scale above 0."
            );
        }
        // Isometric cells are skewed, so a wall is nearer than the next cell's centre suggests.
        Ok(Self {
            radius,
            cells: [down, across].map(|along_wall| radius * f64::from(along_wall.length()) / area),
        })
    }

    /// The mesh, with a warning if it leaves something out.
    pub fn mesh(
        self,
        map: &Map,
        obstacles: &[dungeon_core::Cell],
    ) -> (NavigationMesh, Option<String>) {
        let mesh = NavigationMesh::new(map, obstacles, self.cells);
        let warning = mesh.cut_off.map(|cell| {
            let limit = self.radius / self.cells[0].max(self.cells[1]) / 2.0;
            format!(
                "agent_radius {} is too large for a passage: agents cannot reach cell {cell}. \
                 Lower it below {limit:.2}, which fits one cell, or widen the corridors.",
                self.radius
            )
        });
        (mesh, warning)
    }
}

/// Hands a mesh to the engine a part at a time.
pub struct RegionBuilder<M: Navigable> {
    plain: NavigationMesh,
    mesh: Option<Gd<M::Mesh>>,
    added: usize,
}

impl<M: Navigable> RegionBuilder<M> {
    pub fn new(plain: NavigationMesh) -> Self {
        Self { plain, mesh: None, added: 0 }
    }

    /// Does a little, and gives the region for `ground` once it is whole.
    pub fn step(&mut self, ground: &Gd<M::Layer>, map: &Map) -> Option<Gd<Node>> {
        let mesh = self.mesh.get_or_insert_with(|| M::new_mesh(ground, map, &self.plain.vertices));
        for polygon in self.plain.polygons[self.added..].iter().take(POLYGONS_PER_STEP) {
            M::add_polygon(mesh, &polygon.clone().map(|index| index as i32).collect());
            self.added += 1;
        }
        (self.added == self.plain.polygons.len()).then(|| M::new_region(mesh))
    }
}

fn project_setting(name: &str) -> f32 {
    godot::classes::ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(1.0)
}
