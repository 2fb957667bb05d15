//! The navigation region of one chunk of a world.
//!
//! The engine joins two regions where they have the same vertices. So all regions of a world have one
//! transform, and each vertex is computed from its place in the world.

use std::cell::{self, RefCell};

use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::{Cell, Map};
use godot::classes::Engine;
use godot::prelude::*;

use super::navigation::{Clearance, refine_merge_grid};
use super::navigation_parts::update_in_step;
use crate::backend::NavigationBackend;

/// The game may have turned the region off, so the wait for it ends after this many physics frames.
const MAX_FRAMES: u64 = 120;

/// The mesh of `map`, which knows its neighbours, around its `decoration` and the props that are not `gone`.
pub fn chunk_mesh(
    clearance: Clearance,
    map: &EditedMap,
    decoration: &[Cell],
    gone: &[usize],
) -> NavigationMesh {
    let mut obstacles = map.original().obstacle_cells_without(gone);
    obstacles.extend(decoration.iter().filter(|&&cell| !map.was_edited(cell)));
    NavigationMesh::of_chunk(map, &obstacles, clearance.in_cells(), |map, it| {
        clearance.floor(map, it)
    })
}

pub struct ChunkRegion<B: NavigationBackend> {
    node: Gd<Node>,
    plane: B::Plane,
    clearance: Clearance,
    plain: RefCell<NavigationMesh>,
    /// The physics frame in which [`Self::answers`] was first asked.
    asked_since: cell::OnceCell<u64>,
}

impl<B: NavigationBackend> ChunkRegion<B> {
    /// The node has no parent and no polygons yet.
    pub fn new(plain: NavigationMesh, plane: B::Plane, clearance: Clearance) -> Self {
        let mut node = B::new_region(&B::new_mesh(plane, &[]));
        update_in_step::<B>(&mut node);
        Self { node, plane, clearance, plain: plain.into(), asked_since: cell::OnceCell::new() }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        self.node.is_instance_valid().then(|| self.node.clone())
    }

    /// How many cells away an edit can change the mesh.
    pub fn reach(&self) -> i32 {
        self.clearance.in_cells().min(256.0).ceil() as i32 * 2 + 3
    }

    /// Makes the mesh again, as [`chunk_mesh`] does. [`Self::show`] hands it to the engine.
    pub fn rebuild(&self, map: &EditedMap, decoration: &[Cell], gone: &[usize]) {
        self.plain.replace(chunk_mesh(self.clearance, map, decoration, gone));
    }

    /// `corner` is the chunk's top left cell, counted from the origin of the plane.
    pub fn show(&self, corner: Cell) {
        let Some(node) = self.node() else { return };
        let plain = self.plain.borrow();
        let moved = |by: i32, number: f32| (f64::from(by) + f64::from(number)) as f32;
        let vertices =
            plain.vertices.iter().map(|&[x, y]| [moved(corner.x, x), moved(corner.y, y)]);
        let mut mesh = B::new_mesh(self.plane, &vertices.collect::<Vec<_>>());
        for polygon in &plain.polygons {
            B::add_polygon(&mut mesh, &polygon.clone().map(|index| index as i32).collect());
        }
        drop(plain);
        B::set_mesh(&node, &mesh);
    }

    /// Whether queries see the region. Ask once a frame, while `ground` is in the tree.
    pub fn answers(&self, ground: &Gd<B::Layer>, map: &Map) -> bool {
        let (Some(mut node), Some(cell)) = (self.node(), self.inner_cell(map)) else { return true };
        let now = Engine::singleton().get_physics_frames();
        let since = *self.asked_since.get_or_init(|| {
            refine_merge_grid::<B>(node.clone(), self.clearance.spacing(&self.plain.borrow()));
            now
        });
        now - since > MAX_FRAMES
            || B::nearest_region(ground, map, cell) == node.call("get_rid", &[]).to()
    }

    /// A cell of the mesh that is far from the neighbours' meshes.
    fn inner_cell(&self, map: &Map) -> Option<Cell> {
        let plain = self.plain.borrow();
        let cells = plain.vertices.iter().map(|&[x, y]| Cell::new(x as i32, y as i32));
        cells.min_by_key(|cell| cell.distance_squared(map.bounds().center()))
    }
}
