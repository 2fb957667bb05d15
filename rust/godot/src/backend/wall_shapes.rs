//! Measures how much room a theme's walls, pillars and doors leave for agents.

use dungeon_core::query::navigation::{DoorShape, WallShapes};
use dungeon_core::tiling::{Bounds, ItemBrush, KitArt, MeshShape};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use crate::util::floor_height::floor_height;
use crate::util::item_shape;

/// The heights that count, as shares of a cell's width above the floor. The lowest leaves out the floor
/// of a door's own mesh. An opening is measured above its sill.
const FOOT: f32 = 0.01;
const SILL: f32 = 0.1;
/// As a share of a mesh's height: an arch may close in above this.
const HEAD: f32 = 0.5;

/// The worst case of all themes and items. `libraries` are those of the ground, the walls and the
/// edges. `cell` is the size of a cell, in the units of the meshes.
pub fn measure(art: &KitArt, libraries: [&Gd<MeshLibrary>; 3], cell: Vector3) -> WallShapes {
    let doors_are_on_edges = art.edge_kit.is_used();
    let mut shapes =
        WallShapes { cell_size: [cell.x, cell.z], doors_are_on_edges, ..WallShapes::default() };
    let floor = [&art.floor, &art.floor_kit.open, &art.floor_kit.corridor].into_iter().flatten();
    let mut floor = floor.flat_map(|brush| brush.item_ids());
    let floor = floor.find_map(|item| floor_height(libraries[0], item.into()));
    let doors = libraries[usize::from(art.has_floor_under_doors())];
    let ruler = Ruler { ground: libraries[0], edges: libraries[2], doors, cell, floor };
    ruler.add(art, &mut shapes);
    art.roles.iter().for_each(|(_, role)| ruler.add(&art.under(role), &mut shapes));
    shapes
}

struct Ruler<'a> {
    ground: &'a Gd<MeshLibrary>,
    edges: &'a Gd<MeshLibrary>,
    /// The library of the doors that stand in cells.
    doors: &'a Gd<MeshLibrary>,
    /// In the units of the meshes, like all lengths here.
    cell: Vector3,
    /// `None` takes the bottom of each mesh for the floor.
    floor: Option<f32>,
}

impl Ruler<'_> {
    fn add(&self, art: &KitArt, shapes: &mut WallShapes) {
        let (ground, edges) = (self.ground, self.edges);
        let (thickness, half) = (art.wall_thickness, self.cell.z / 2.0);
        let (inset, doors) = if let Some(wall) = &art.edge_kit.wall {
            let pillars = art.edge_kit.pillar.iter().flat_map(|it| solid_or_visible(edges, it));
            let reach = |[low, high]: Bounds| (-low[0]).max(-low[2]).max(high[0]).max(high[2]);
            shapes.pillar = shapes.pillar.max(self.most(pillars, reach));
            let front = || self.most(solid_or_visible(edges, &wall.brush), |[_, high]| high[2]);
            let doors = art.edge_kit.door.iter().flat_map(|it| solid_or_visible(edges, &it.brush));
            (thickness.map_or_else(front, |it| it / 2.0), doors.collect::<Vec<_>>())
        } else {
            let inset = match (&art.floor_kit.one_wall, thickness) {
                (Some(_), Some(thickness)) => thickness,
                (None, Some(thickness)) => thickness / 2.0 - half,
                // Anything past the middle is no wall, but a prop in the floor's mesh.
                (Some(brush), None) => self.most(solid(ground, brush), |[_, high]| {
                    if high[2] < 0.0 { high[2] + half } else { 0.0 }
                }),
                // Blocks and thin walls stay in their own cells.
                (None, None) => 0.0,
            };
            (inset, art.door.iter().flat_map(|brush| solid(self.doors, brush)).collect())
        };
        shapes.inset = shapes.inset.max(inset);
        let doors = doors.iter().filter_map(|shape| self.door(shape));
        shapes.door = doors.chain(shapes.door).reduce(DoorShape::with);
    }

    /// The greatest `length` of the parts of `shapes` that an agent can meet, and at least 0.
    fn most(&self, shapes: impl Iterator<Item = MeshShape>, length: impl Fn(Bounds) -> f32) -> f32 {
        let bounds = shapes.filter_map(|shape| shape.bounds_between(self.heights(&shape, FOOT)?));
        bounds.map(length).fold(0.0, f32::max)
    }

    /// `None` also for a shut door, which the game must open for agents to pass.
    fn door(&self, shape: &MeshShape) -> Option<DoorShape> {
        let [low, high] = shape.bounds_between(self.heights(shape, FOOT)?)?;
        let opening = shape.opening(self.cell.x, self.heights(shape, SILL)?)?;
        Some(DoorShape { opening, depth: [low[2], high[2]] })
    }

    fn heights(&self, shape: &MeshShape, lowest: f32) -> Option<[f32; 2]> {
        let [low, high] = shape.bounds()?;
        let floor = self.floor.unwrap_or(low[1]);
        let bottom = floor + lowest * self.cell.x;
        Some([bottom, bottom.max(floor + HEAD * (high[1] - floor))])
    }
}

/// The collision of each item. What stands in a cell and has none does not narrow the way.
fn solid(library: &Gd<MeshLibrary>, brush: &ItemBrush) -> impl Iterator<Item = MeshShape> {
    brush.item_ids().map(|item| item_shape::collision(library, item, brush.quarter_turns))
}

fn solid_or_visible(
    library: &Gd<MeshLibrary>,
    brush: &ItemBrush,
) -> impl Iterator<Item = MeshShape> {
    brush.item_ids().zip(solid(library, brush)).map(|(item, solid)| match solid.0.is_empty() {
        true => item_shape::visible(library, item, brush.quarter_turns),
        false => solid,
    })
}
