//! The navigation of a level that has been edited: a child of its region for each part of the mesh.
//!
//! A level begins with one mesh, because scripts may read it. After the first edit, the parts are
//! built over a few frames, and then take the place of that mesh all at once.

use std::collections::{HashMap, HashSet};

use dungeon_core::Cell;
use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::query::navigation::{NavigationFloor, NavigationMesh, NavigationParts};
use godot::prelude::*;

use crate::backend::{NavigationBackend, leave_map_if_disabled};
use crate::util::tree;

/// A map of up to 192 by 192 cells needs one frame.
const PARTS_PER_FRAME: usize = 36;
const ENABLED: &str = "enabled";
/// What the parts copy from the level's region.
const SHARED: [&str; 3] = [ENABLED, "navigation_layers", "travel_cost"];

/// What it takes to build a level's navigation again.
pub struct NavigationSource {
    pub floor: NavigationFloor,
    /// The cells of the props that are obstacles.
    pub props: HashSet<Cell>,
}

pub struct RegionParts<B: NavigationBackend> {
    parts: NavigationParts,
    props: HashSet<Cell>,
    plane: B::Plane,
    regions: HashMap<Cell, InstanceId>,
    /// What the parts have copied, with the navigation map last. `None` until they are in use.
    shared: Option<Vec<Variant>>,
}

impl<B: NavigationBackend> RegionParts<B> {
    pub fn new(NavigationSource { floor, props }: NavigationSource, plane: B::Plane) -> Self {
        let parts = NavigationParts::new(floor);
        Self { parts, props, plane, regions: HashMap::new(), shared: None }
    }

    /// Whether the parts have replaced the whole mesh.
    pub fn are_in_use(&self) -> bool {
        self.shared.is_some()
    }

    /// An edit removes the decoration on `cells`, and a prop only if it closes the prop's cell.
    pub fn edit(&mut self, map: &EditedMap, cells: &[Cell], region: Option<Gd<Node>>) {
        for &cell in cells {
            if !map.is_walkable(cell) {
                self.props.remove(&cell);
            }
            self.parts.set_open(cell, map.is_walkable(cell) && !self.props.contains(&cell));
            self.parts.update_walls(map, cell);
        }
        if let Some(region) = region.filter(|_| self.are_in_use()) {
            self.rebuild(&region, usize::MAX);
        }
    }

    /// Call it once a frame.
    pub fn update(&mut self, mut region: Gd<Node>) {
        self.rebuild(&region, PARTS_PER_FRAME);
        if !self.parts.is_current() || !region.is_instance_valid() {
            return;
        }
        // The engine forgets a change to a region that it is building on a thread. So the whole mesh
        // is removed only after it is built, and again if it is still there.
        let built = build_state::<B>(&mut region);
        if built == Some(Built::NotYet) {
            return;
        }
        let mut shared: Vec<_> = SHARED.iter().map(|&name| region.get(name)).collect();
        shared.push(region.call("get_navigation_map", &[]));
        if !self.are_in_use() || built == Some(Built::WithPolygons) {
            update_in_step::<B>(&mut region);
            B::set_mesh(&region, &B::new_mesh(self.plane, &[]));
        }
        if self.shared.as_ref() != Some(&shared) {
            let parts = self.regions.values().filter_map(|&id| tree::node_with_id(id));
            parts.for_each(|mut part| copy_settings::<B>(&shared, &mut part));
            self.shared = Some(shared);
        }
    }

    fn rebuild(&mut self, region: &Gd<Node>, most: usize) {
        for (place, plain) in self.parts.rebuild(most) {
            let mesh = self.to_engine(&plain);
            match self.regions.get(&place).and_then(|&id| tree::node_with_id(id)) {
                Some(part) => B::set_mesh(&part, &mesh),
                // A handler of the last part's entering the tree may have freed the level.
                None if !region.is_instance_valid() => return,
                None => {
                    let mut part = B::new_region(&mesh);
                    update_in_step::<B>(&mut part);
                    match &self.shared {
                        Some(shared) => copy_settings::<B>(shared, &mut part),
                        None => part.set(ENABLED, &false.to_variant()),
                    }
                    self.regions.insert(place, part.instance_id());
                    tree::add_internal(
                        region,
                        part.clone(),
                        &format!("Part{}_{}", place.x, place.y),
                    );
                    // The parts of an enabled region wait on the map, so that they are built in time.
                    if part.is_instance_valid() && !region.get(ENABLED).booleanize() {
                        leave_map_if_disabled::<B>(&mut part);
                    }
                }
            }
        }
    }

    fn to_engine(&self, plain: &NavigationMesh) -> Gd<B::Mesh> {
        let mut mesh = B::new_mesh(self.plane, &plain.vertices);
        for polygon in &plain.polygons {
            B::add_polygon(&mut mesh, &polygon.clone().map(|index| index as i32).collect());
        }
        mesh
    }
}

fn copy_settings<B: NavigationBackend>(shared: &[Variant], part: &mut Gd<Node>) {
    SHARED.iter().zip(shared).for_each(|(&name, value)| part.set(name, value));
    part.call("set_navigation_map", &shared[SHARED.len()..]);
    leave_map_if_disabled::<B>(part);
}

/// Since Godot 4.5, each region is built on a thread of its own. Parts that change together would
/// then reach the map in different frames, with gaps between them.
pub fn update_in_step<B: NavigationBackend>(region: &mut Gd<Node>) {
    const METHOD: &str = "region_set_use_async_iterations";
    let mut server = B::server();
    if server.has_method(METHOD) {
        server.call(METHOD, &[region.call("get_rid", &[]), false.to_variant()]);
    }
}

#[derive(PartialEq)]
enum Built {
    NotYet,
    WithPolygons,
    Empty,
}

/// `None` before Godot 4.5, which builds no region on a thread.
fn build_state<B: NavigationBackend>(region: &mut Gd<Node>) -> Option<Built> {
    const METHOD: &str = "region_get_iteration_id";
    let mut server = Some(B::server()).filter(|server| server.has_method(METHOD))?;
    let id = [region.call("get_rid", &[])];
    Some(match server.call(METHOD, &id).booleanize() {
        false => Built::NotYet,
        true if server.call("region_get_bounds", &id).booleanize() => Built::WithPolygons,
        true => Built::Empty,
    })
}
