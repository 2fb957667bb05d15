//! How storeys are placed, shown and hidden in 2D and in 3D.

use std::sync::Arc;

use dungeon_core::map::Stack;
use dungeon_core::{Map, Result};
use godot::classes::node::ProcessMode;
use godot::classes::{GridMap, TileMapLayer};
use godot::prelude::*;

use super::cell_size::users_cell_size;
use super::navigation::leave_map_if_disabled;
use super::paint::{FittedArt, PaintBackend};
use super::paint_2d::Tiles;
use super::paint_3d::{Meshes, global_transform, mesh_scale};
use crate::resources::theme::{DungeonTheme2D, DungeonTheme3D, StairFitter, StoreyNeeds};
use crate::util::hiding;

/// A point this share of a storey's height below a floor still counts as standing on it.
pub const FOOTING: f32 = 0.1;

pub trait StoreyBackend: PaintBackend {
    /// Whether all storeys lie in one place. Only one is then shown, and each has its own navigation.
    const STOREYS_OVERLAP: bool;

    /// Gives `fitted` what storeys need, and returns the height of a storey.
    fn fit_storeys(
        fitted: &mut FittedArt<Self>,
        theme: &Self::Theme,
        ground: &Gd<Self::Layer>,
        needs: StoreyNeeds,
        warnings: &mut Vec<String>,
    ) -> Result<f32>;

    /// Puts the ground of a storey at that height above the `ground` of its level.
    fn place_storey(storey: &mut Gd<Self::Layer>, ground: &Gd<Self::Layer>, height: f32);

    /// The storey that is looked at, or on top, when the generator has no `visible_storey`.
    fn default_storey(stack: &Stack) -> usize;

    /// Whether `storey` is shown while `visible` is looked at.
    fn is_shown(stack: &Stack, storey: usize, visible: usize) -> bool;

    /// The storey that `node` is on, if its position tells that.
    fn storey_of_node(ground: &Gd<Self::Layer>, map: &Map, node: &Gd<Node>) -> Option<usize>;

    /// Hides the ground of a storey or a spawn, or undoes that.
    fn set_shown(node: Gd<Node>, is_shown: bool);
}

impl StoreyBackend for Tiles {
    const STOREYS_OVERLAP: bool = true;

    fn fit_storeys(
        _: &mut FittedArt<Self>,
        _: &DungeonTheme2D,
        _: &Gd<TileMapLayer>,
        _: StoreyNeeds,
        _: &mut Vec<String>,
    ) -> Result<f32> {
        Ok(0.0)
    }

    fn place_storey(_: &mut Gd<TileMapLayer>, _: &Gd<TileMapLayer>, _: f32) {}

    fn default_storey(_: &Stack) -> usize {
        0
    }

    fn is_shown(_: &Stack, storey: usize, visible: usize) -> bool {
        storey == visible
    }

    fn storey_of_node(_: &Gd<TileMapLayer>, _: &Map, _: &Gd<Node>) -> Option<usize> {
        None
    }

    /// Bodies and areas leave the physics while they do not process. Layers and regions have a switch.
    fn set_shown(mut node: Gd<Node>, is_shown: bool) {
        if is_shown && !hiding::is_hidden(&node) {
            return;
        }
        let mut below = vec![node.clone()];
        while let Some(mut next) = below.pop().filter(Gd::is_instance_valid) {
            let is_region = next.is_class("NavigationRegion2D");
            // The parts of a region follow it by themselves.
            if !is_region {
                below.extend(next.get_children_ex().include_internal(true).done().iter_shared());
            }
            if is_shown {
                hiding::restore(&mut next);
            } else if is_region || next.is_class("TileMapLayer") {
                hiding::set(&mut next, "enabled", false);
            }
            if is_region && next.is_instance_valid() {
                leave_map_if_disabled::<Self>(&mut next);
            }
        }
        if !is_shown {
            hiding::set(&mut node, "process_mode", ProcessMode::DISABLED);
            hiding::set(&mut node, "visible", false);
        }
    }
}

impl StoreyBackend for Meshes {
    const STOREYS_OVERLAP: bool = false;

    fn fit_storeys(
        fitted: &mut FittedArt<Self>,
        theme: &DungeonTheme3D,
        ground: &Gd<GridMap>,
        needs: StoreyNeeds,
        warnings: &mut Vec<String>,
    ) -> Result<f32> {
        let libraries = [0, 3].map(|index| fitted.libraries[index].duplicate_resource());
        let scale = mesh_scale(ground);
        let fitter = StairFitter {
            theme,
            art: &fitted.art,
            libraries: libraries.clone(),
            built_in: Self::BUILT_IN,
            cell: fitted.cell_size.unwrap_or(users_cell_size(ground)) / scale,
            scale,
            needs,
            warnings,
        };
        let (kit, height) = fitter.fit().map_err(|error| error.within("theme"))?;
        [fitted.libraries[0], fitted.libraries[3]] = libraries;
        Arc::make_mut(&mut fitted.art).stairs = Some(kit);
        Ok(height)
    }

    fn place_storey(storey: &mut Gd<GridMap>, ground: &Gd<GridMap>, height: f32) {
        storey.set_position(Vector3::UP * height);
        storey.set("bake_navigation", &ground.get("bake_navigation"));
    }

    fn default_storey(stack: &Stack) -> usize {
        if stack.goes_up { stack.storey_count - 1 } else { 0 }
    }

    fn is_shown(stack: &Stack, storey: usize, visible: usize) -> bool {
        if stack.goes_up { storey <= visible } else { storey >= visible }
    }

    fn storey_of_node(ground: &Gd<GridMap>, map: &Map, node: &Gd<Node>) -> Option<usize> {
        Some(Self::global_to_storey(
            ground,
            map,
            global_transform(node.clone().try_cast().ok()?).origin,
        ))
    }

    fn set_shown(mut node: Gd<Node>, is_shown: bool) {
        if is_shown { hiding::restore(&mut node) } else { hiding::set(&mut node, "visible", false) }
    }
}

impl Meshes {
    /// The storey of `map` whose floor is next below `position`, or else the lowest.
    pub fn global_to_storey(ground: &Gd<GridMap>, map: &Map, position: Vector3) -> usize {
        let (Some(stack), rise) = (map.stack(), Self::storey_offset(ground, 1)) else { return 0 };
        let local = global_transform(ground.clone().upcast()).affine_inverse() * position;
        let height = (local.y - Self::cell_to_local(ground, map, map.start()).y) / rise.abs();
        let storey = (height + FOOTING).floor() * rise.signum();
        if rise == 0.0 { 0 } else { (storey as usize).min(stack.storey_count - 1) }
    }
}
