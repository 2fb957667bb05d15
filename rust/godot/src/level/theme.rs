//! A theme, checked against the libraries that it will be painted from.

use std::cell::RefCell;
use std::sync::Arc;

use dungeon_core::tiling::Painting;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::layer_cells::LayerCells;
use super::painter::Layer;
use super::targets::{GROUND, Targets, WALLS, users_library};
use crate::backend::{Backend, PaintBackend, Painted};
use crate::resources::role::RoleList;
use crate::resources::theme::RoleTheme;

pub struct CheckedTheme<B: PaintBackend> {
    /// For the ground, the walls and the decoration.
    pub libraries: [Gd<B::Library>; 3],
    pub art: Arc<B::Art>,
    pub warnings: Vec<String>,
}

impl<B: Backend> CheckedTheme<B> {
    /// Changes nothing. Without a theme, cells are chosen by the names of terrains or items.
    pub fn read(
        targets: &Targets<B>,
        theme: Option<Gd<B::Theme>>,
        roles: &RoleList,
    ) -> Result<Self> {
        let theme = theme.unwrap_or_else(B::Theme::new_gd);
        let theme = theme.bind();
        let libraries = libraries(targets, &theme)?;
        let roles = roles.iter().filter_map(|role| {
            let theme = B::pick_theme(&role.theme_2d, &role.theme_3d)?;
            Some(RoleTheme { role_id: role.id.clone(), owner: role.owner.clone(), theme })
        });
        let roles: Vec<_> = roles.collect();
        let separate_walls = targets.list[WALLS].given.is_some();
        let mut warnings = Vec::new();
        let art = B::read(&theme, &roles, &libraries, separate_walls, &mut warnings)?;
        Ok(Self { libraries, art: Arc::new(art), warnings })
    }

    /// The layers of a level that shows `painting`.
    pub fn layers(&self, painting: Painting<Painted<B>>) -> Vec<Layer<B>> {
        let layer = |(target, cells)| Layer {
            target,
            library: Gd::clone(&self.libraries[target]),
            offset: Vector3::ZERO,
            cells: RefCell::new(LayerCells::new(cells, B::cell_of)),
        };
        let Painting { ground, walls, decoration, .. } = painting;
        [ground, walls, decoration].into_iter().enumerate().map(layer).collect()
    }
}

/// The libraries of the ground, the walls and the decoration: the theme's, else each target's
/// own, else the ground's, else the built-in one.
pub fn libraries<B: PaintBackend>(
    targets: &Targets<B>,
    theme: &B::Theme,
) -> Result<[Gd<B::Library>; 3]> {
    let library = |layer: Option<Gd<B::Layer>>| {
        B::library_of(theme).or_else(|| users_library::<B>(&layer?.upcast()))
    };
    let Some(ground) = library(targets.layer(GROUND)).or_else(|| try_load(B::BUILT_IN).ok()) else {
        refuse!(
            "The built-in art at {} is missing. Give the target a {}, or restore the file. In an exported game, check that the export preset does not exclude or remove it.",
            B::BUILT_IN,
            B::LIBRARY
        );
    };
    Ok(std::array::from_fn(|index| {
        library(targets.list[index].given.clone()).unwrap_or(ground.clone())
    }))
}
