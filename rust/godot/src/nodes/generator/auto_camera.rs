//! A camera for a scene that has none, so that a new user who presses Play sees the dungeon.

use dungeon_core::Size;
use godot::classes::environment::AmbientSource;
use godot::classes::light_3d::Param;
use godot::classes::{Camera3D, DirectionalLight3D, Environment, GridMap, SceneTree};
use godot::prelude::*;

use crate::util::tree;

/// Looks down on a map of `size` in `grid`, unless the viewport has a camera.
pub fn add_if_needed(grid: &Gd<GridMap>, size: Size) {
    let Some(viewport) = grid.get_viewport().filter(|viewport| viewport.get_camera_3d().is_none())
    else {
        return;
    };
    let extent = Vector3::new(size.width as f32, 0.0, size.height as f32) * grid.get_cell_size();
    let span = extent.z.max(extent.x * 0.62);
    let mut camera = Camera3D::new_alloc();
    camera.set_fov(45.0);
    camera.set_far(span * 4.0);
    camera.set_near(span / 100.0);
    camera.set_position(extent / 2.0 + Vector3::new(0.0, 1.2, 0.68) * span);
    camera.set_rotation_degrees(Vector3::new(-63.0, 0.0, 0.0));
    if viewport.find_children_ex("*").type_("Light3D").owned(false).done().is_empty() {
        add_light(&mut camera, span);
    }
    tree::add_internal(&grid.clone().upcast(), camera.clone().upcast(), "DungeonOverview");

    // Only the first camera of a viewport becomes current by itself, so this one is removed for the next.
    let remove_for_other_camera = move |ours: &mut Gd<Camera3D>, node: Gd<Node>| {
        if node.is_class("Camera3D") && node.get_viewport() == ours.get_viewport() {
            ours.clear_current();
            ours.queue_free();
        }
    };
    let (mut tree, mut ours): (Gd<SceneTree>, _) = (grid.get_tree(), camera.clone());
    let on_node_added =
        Callable::from_linked_fn("remove_for_other_camera", &camera, move |nodes| {
            remove_for_other_camera(&mut ours, nodes[0].to())
        });
    tree.connect("node_added", &on_node_added);
}

fn add_light(camera: &mut Gd<Camera3D>, span: f32) {
    let mut environment = Environment::new_gd();
    environment.set_ambient_source(AmbientSource::COLOR);
    environment.set_ambient_light_color(Color::WHITE);
    environment.set_ambient_light_energy(0.5);
    camera.set_environment(&environment);

    let mut sun = DirectionalLight3D::new_alloc();
    sun.set_param(Param::ENERGY, 0.85);
    sun.set_param(Param::SHADOW_MAX_DISTANCE, span * 3.0);
    sun.set_rotation_degrees(Vector3::new(10.0, -25.0, 0.0));
    camera.add_child(&sun);
}
