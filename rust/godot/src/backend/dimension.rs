//! Gathers everything that differs between 2D and 3D.

use godot::classes::{GridMap, TileMapLayer};
use godot::prelude::*;

use super::navigation::NavigationBackend;
use super::overlay::OverlayBackend;
use super::paint_2d::Tiles;
use super::paint_3d::{Meshes, global_transform};
use super::physics::PhysicsBackend;
use super::piece::PieceBackend;
use super::storeys::StoreyBackend;
use super::surface_art::SurfaceArtBackend;
use crate::resources::theme::{DungeonTheme2D, DungeonTheme3D};

pub trait Backend:
    PieceBackend
    + NavigationBackend
    + PhysicsBackend
    + OverlayBackend
    + SurfaceArtBackend
    + StoreyBackend
{
    /// Of a resource's two themes, the one for this backend.
    fn pick_theme(
        theme_2d: &Option<Gd<DungeonTheme2D>>,
        theme_3d: &Option<Gd<DungeonTheme3D>>,
    ) -> Option<Gd<Self::Theme>>;

    /// A node that only has a transform.
    fn new_holder() -> Gd<Node>;

    /// The transform that would keep `layer` where it is as a child of `generator`.
    fn transform_within(layer: &Gd<Self::Layer>, generator: &Gd<Node>) -> Variant;
}

impl Backend for Tiles {
    fn pick_theme(
        theme: &Option<Gd<DungeonTheme2D>>,
        _: &Option<Gd<DungeonTheme3D>>,
    ) -> Option<Gd<Self::Theme>> {
        theme.clone()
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

impl Backend for Meshes {
    fn pick_theme(
        _: &Option<Gd<DungeonTheme2D>>,
        theme: &Option<Gd<DungeonTheme3D>>,
    ) -> Option<Gd<Self::Theme>> {
        theme.clone()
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
