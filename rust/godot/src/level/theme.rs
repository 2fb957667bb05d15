//! A theme, checked against the libraries that it will be painted from.

use std::cell::RefCell;
use std::sync::Arc;

use dungeon_core::tiling::{Painting, PieceArt};
use dungeon_core::{CellKind, Map, Result, refuse};
use godot::prelude::*;

use super::layer_cells::LayerCells;
use super::painter::Layer;
use super::surface_art;
use super::targets::{DECORATION, GROUND, SURFACE_ART, Targets, WALLS, users_library};
use crate::backend::{Backend, PaintBackend, Painted};
use crate::resources::role::RoleList;
use crate::resources::theme::RoleTheme;
use crate::util::log;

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
        surface_ids: &[String],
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
        let art = B::read(&theme, &roles, &libraries, separate_walls, surface_ids, &mut warnings)?;
        Ok(Self { libraries, art: Arc::new(art), warnings })
    }

    /// The layers of a level that shows `painting` of `map`, in the order of drawing.
    pub fn layers(&self, painting: Painting<Painted<B>>, map: &Map) -> Vec<Layer<B>> {
        let Painting { ground, walls, decoration, mut surface_art, .. } = painting;
        let layer = |target, cells| Layer {
            target,
            library: self.libraries.get(target).cloned(),
            floor: None,
            offset: Vector3::ZERO,
            cells: RefCell::new(LayerCells::new(cells, B::cell_of)),
        };
        let (mut library, mut floor) = (None, None);
        if !map.surfaces().is_empty() {
            match surface_art::library::<B>(&self.libraries[GROUND], map) {
                Ok(found) => library = Some(found),
                Err(_) if surface_art.is_empty() => {}
                Err(error) => {
                    log::warning(error.to_string());
                    surface_art.clear();
                }
            }
            floor = ground.iter().copied().find(|painted| {
                let (cell, level) = B::Art::place_of(painted);
                let is_plain = [CellKind::Room, CellKind::Corridor].contains(&map.cell(cell));
                level == 0 && is_plain && map.surface(cell).is_none()
            });
        }
        vec![
            layer(GROUND, ground),
            Layer { library, floor, ..layer(SURFACE_ART, surface_art) },
            layer(WALLS, walls),
            layer(DECORATION, decoration),
        ]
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
