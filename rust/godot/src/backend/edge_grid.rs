//! The GridMap for edge walls.
//!
//! A GridMap holds one item in a cell. So this one has half the ground's cell width, which gives it a
//! cell for the middle, each edge and each corner of a map cell. Its cells are also very low, so that
//! meshes which overlap can stand at slightly different heights.

use dungeon_core::tiling::{Block, EdgePlace};
use godot::classes::GridMap;
use godot::prelude::*;

use super::surface_art::set_if_other;

/// Metadata of the grid: how many of its cells are as high as one of the ground's.
pub const STEPS: &str = "_dungeon_steps";
/// The properties that [`fit`] sets.
pub const FITTED: &[&str] =
    &["cell_size", "cell_octant_size", "cell_center_x", "cell_center_y", "cell_center_z"];

/// GridMap allows no lower cell.
const LEAST_STEP: f32 = 0.001;
/// With 16 levels, the height still fits a GridMap's 16 bits.
const MOST_STEPS: i32 = 1024;

/// Lays the cells of `grid` on those of `ground`. Returns where its origin must be in `ground`.
pub fn fit(grid: &mut Gd<GridMap>, ground: &Gd<GridMap>) -> Vector3 {
    let size = ground.get_cell_size();
    let wanted = (size.x / MOST_STEPS as f32).max(LEAST_STEP);
    let steps = 1 << ((size.y / wanted) as i32).clamp(4, MOST_STEPS).ilog2();
    let step = (size.y / steps as f32).max(LEAST_STEP * 1.001);
    grid.set_meta(STEPS, &steps.to_variant());
    set_if_other(grid, "cell_size", Vector3 { y: step, ..size / 2.0 });
    set_if_other(grid, "cell_octant_size", ground.get_octant_size() * 2);
    for name in ["cell_center_x", "cell_center_y", "cell_center_z"] {
        set_if_other(grid, name, false);
    }
    let corner = Vector3 { y: step * f32::from(EdgePlace::MOST_SUNK), ..size / 2.0 };
    ground.map_to_local(Vector3i::ZERO) - corner
}

/// Gives the cell of `grid` that holds a block, whichever layer `grid` shows.
pub fn position_in(grid: &GridMap) -> impl Fn(&Block) -> Vector3i + use<> {
    let steps = grid.has_meta(STEPS).then(|| grid.get_meta(STEPS).try_to().ok());
    let steps: i32 = steps.flatten().unwrap_or(MOST_STEPS);
    move |&Block { cell, level, edge, .. }| match edge {
        None => Vector3i::new(cell.x, level.into(), cell.y),
        Some(EdgePlace { spot, sunk }) => {
            let (at, above) = (cell * 2 + spot.halves(), EdgePlace::MOST_SUNK - sunk);
            Vector3i::new(at.x, i32::from(level) * steps + i32::from(above), at.y)
        }
    }
}
