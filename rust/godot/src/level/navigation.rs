//! A level's navigation mesh, and the region that holds it.

use dungeon_core::base::check;
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::{Map, Result, refuse};
use godot::prelude::*;

use crate::backend::NavigationBackend;

/// How many polygons one step hands to the engine.
const POLYGONS_PER_STEP: usize = 1024;

/// An agent's radius, as it was set and in cells.
#[derive(Clone, Copy)]
pub struct Clearance {
    radius: f64,
    cells: [f64; 2],
}

impl Clearance {
    pub fn new<B: NavigationBackend>(
        radius: f64,
        ground: &Gd<B::Layer>,
        library: &Gd<B::Library>,
    ) -> Result<Self> {
        check::within("agent_radius", radius, 0.0..=1_000_000.0)?;
        let [across, down] = B::cell_axes(ground, library)?;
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
        let mesh = self.mesh.get_or_insert_with(|| B::new_mesh(ground, map, &self.plain.vertices));
        for polygon in self.plain.polygons[self.added..].iter().take(POLYGONS_PER_STEP) {
            B::add_polygon(mesh, &polygon.clone().map(|index| index as i32).collect());
            self.added += 1;
        }
        (self.added == self.plain.polygons.len()).then(|| B::new_region(mesh))
    }
}
