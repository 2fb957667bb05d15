//! Finds out when the engine has taken in the navigation of a level's own tiles or items.
//!
//! Each cell is a region, and a new level reuses the regions of the last one. The engine builds them
//! on threads, and does not tell when it is done. But it takes changes in order. So a probe, a small
//! region far from the level, is added after the cells. When queries have seen the probe come and
//! go, they see the cells.

use dungeon_core::{Cell, Map};
use godot::prelude::*;

use crate::backend::NavigationBackend;
use crate::util::tree;

const CELL: Cell = Cell::new(-4096, -4096);

#[derive(Clone, Copy)]
pub enum NavigationProbe {
    Wanted,
    Coming(InstanceId),
    Going(Rid),
    Done,
}

impl NavigationProbe {
    /// Call it once a frame, while `ground` is in the tree.
    pub fn next<B: NavigationBackend>(self, ground: &Gd<B::Layer>, map: &Map) -> Self {
        let is_seen = |region| B::nearest_region(ground, map, CELL) == region;
        match self {
            Self::Wanted => Self::Coming(add::<B>(ground, map)),
            Self::Coming(id) => {
                let Some(mut node) = tree::node_with_id(id) else { return Self::Wanted };
                let region = node.call("get_rid", &[]).to();
                if !is_seen(region) {
                    return self;
                }
                node.queue_free();
                Self::Going(region)
            }
            Self::Going(region) if is_seen(region) => self,
            Self::Going(_) | Self::Done => Self::Done,
        }
    }

    pub fn remove(self) {
        if let Self::Coming(id) = self {
            tree::node_with_id(id).iter_mut().for_each(|node| node.queue_free());
        }
    }
}

fn add<B: NavigationBackend>(ground: &Gd<B::Layer>, map: &Map) -> InstanceId {
    let corners = [(0, 1), (0, 0), (1, 0), (1, 1)].map(|(x, y)| CELL + Cell::new(x, y));
    let mut mesh =
        B::new_mesh(B::mesh_plane(ground, map), &corners.map(|at| [at.x as f32, at.y as f32]));
    B::add_polygon(&mut mesh, &(0..4).collect());
    let (mut region, mut ground) = (B::new_region(&mesh), ground.clone().upcast::<Node>());
    // No path may use it.
    region.set("navigation_layers", &0.to_variant());
    region.call("set_navigation_map", &[ground.call("get_navigation_map", &[])]);
    let id = region.instance_id();
    tree::add_internal(&ground, region, "DungeonNavigationProbe");
    id
}
