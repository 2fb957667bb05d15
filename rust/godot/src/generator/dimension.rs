//! Gathers everything that differs between 2D and 3D.

use godot::classes::{GridMap, TileMapLayer};
use godot::prelude::*;

use super::settings::Chosen;
use crate::navigation::Navigable;
use crate::overlay::Overlaid;
use crate::paint::{Meshes, Tiles, global_transform};
use crate::spawn::Staging;

pub trait Dimension: Staging + Navigable + Overlaid {
    fn theme_of(chosen: &Chosen) -> Option<Gd<Self::Theme>>;

    /// A node that only has a transform.
    fn new_holder() -> Gd<Node>;

    /// The transform that would keep `layer` where it is as a child of `generator`.
    fn transform_within(layer: &Gd<Self::Layer>, generator: &Gd<Node>) -> Variant;
}

impl Dimension for Tiles {
    fn theme_of(chosen: &Chosen) -> Option<Gd<Self::Theme>> {
        chosen.theme_2d.clone()
    }

    fn new_holder() -> Gd<Node> {
        Node2D::new_alloc().upcast()
    }

    fn transform_within(layer: &Gd<TileMapLayer>, generator: &Gd<Node>) -> Variant {
        let generator = generator.clone().cast::<Node2D>();
        (generator.get_global_transform().affine_inverse() * layer.get_global_transform())
            .to_variant()
    }
}

impl Dimension for Meshes {
    fn theme_of(chosen: &Chosen) -> Option<Gd<Self::Theme>> {
        chosen.theme_3d.clone()
    }

    fn new_holder() -> Gd<Node> {
        Node3D::new_alloc().upcast()
    }

    fn transform_within(layer: &Gd<GridMap>, generator: &Gd<Node>) -> Variant {
        (global_transform(generator.clone().cast()).affine_inverse()
            * global_transform(layer.clone().upcast()))
        .to_variant()
    }
}
