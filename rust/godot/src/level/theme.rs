//! A theme, checked against the libraries that it will be painted from.

use std::cell::RefCell;
use std::sync::Arc;

use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::tiling::{Painting, PieceArt};
use dungeon_core::{CellKind, Result, refuse};
use godot::prelude::*;

use super::decoration_scenes::DecorationScenes;
use super::layer_cells::LayerCells;
use super::painter::{Fitting, Layer};
use super::surface_libraries::SurfaceLibraries;
use super::targets::{DECORATION, EDGES, GROUND, SURFACE_ART, Targets, WALLS, users_library};
use crate::backend::{Backend, FittedArt, PaintBackend, Painted};
use crate::resources::role::RoleList;
use crate::resources::theme::{RoleTheme, StoreyNeeds};
use crate::util::log;
use crate::util::y_sort::Sorting;

pub struct CheckedTheme<B: PaintBackend> {
    /// The user's, for the ground, the walls and the decoration.
    pub libraries: [Gd<B::Library>; 3],
    pub art: Arc<B::Art>,
    pub scenes: DecorationScenes,
    pub fitted: FittedArt<B>,
    pub warnings: Vec<String>,
    pub surface_libraries: SurfaceLibraries,
    /// From the floor of a storey to that of the next. It is 0 until [`Self::fit_storeys`] is called.
    pub storey_height: f32,
    source: Gd<B::Theme>,
}

impl<B: PaintBackend> Clone for CheckedTheme<B> {
    fn clone(&self) -> Self {
        Self {
            libraries: self.libraries.clone(),
            art: self.art.clone(),
            scenes: self.scenes.clone(),
            fitted: self.fitted.clone(),
            warnings: self.warnings.clone(),
            storey_height: self.storey_height,
            surface_libraries: self.surface_libraries.clone(),
            source: self.source.clone(),
        }
    }
}

impl<B: Backend> CheckedTheme<B> {
    /// Changes nothing. Without a theme, cells are chosen by the names of terrains or items.
    pub fn read(
        targets: &Targets<B>,
        theme: Option<Gd<B::Theme>>,
        roles: &RoleList,
        surface_ids: &[String],
    ) -> Result<Self> {
        let source = theme.unwrap_or_else(B::Theme::new_gd);
        let theme = source.bind();
        let libraries = libraries(targets, &theme)?;
        let roles = roles.iter().filter_map(|role| {
            let theme = B::pick_theme(&role.theme_2d, &role.theme_3d)?;
            Some(RoleTheme { role_id: role.id.clone(), owner: role.owner.clone(), theme })
        });
        let roles: Vec<_> = roles.collect();
        let separate_walls = targets.list[WALLS].given.is_some();
        let mut warnings = Vec::new();
        let ground = targets.layer(GROUND);
        let fitted = B::read(
            &theme,
            &roles,
            &libraries,
            ground,
            separate_walls,
            surface_ids,
            &mut warnings,
        )?;
        let scenes = DecorationScenes::read::<B>(&theme, &roles)?;
        let (art, source) = (fitted.art.clone(), source.clone());
        let surface_libraries = SurfaceLibraries::default();
        Ok(Self {
            surface_libraries,
            libraries,
            art,
            scenes,
            fitted,
            warnings,
            storey_height: 0.0,
            source,
        })
    }

    /// Adds the stairs and all else that a level with storeys needs.
    pub fn fit_storeys(&mut self, ground: &Gd<B::Layer>, needs: StoreyNeeds) -> Result<()> {
        let Self { fitted, source, warnings, .. } = self;
        self.storey_height = B::fit_storeys(fitted, &source.bind(), ground, needs, warnings)?;
        self.art = self.fitted.art.clone();
        Ok(())
    }

    /// The layers of a level that shows `painting` of `map`, in the order of drawing.
    pub fn layers(&self, painting: Painting<Painted<B>>, map: &EditedMap) -> Vec<Layer<B>> {
        let Painting { ground, walls, decoration, mut surface_art, edges, .. } = painting;
        let layer = |target, cells| Layer {
            target,
            fitting: RefCell::new(Fitting {
                library: self
                    .fitted
                    .libraries
                    .get(if target == EDGES { 3 } else { target })
                    .cloned(),
                floor: None,
            }),
            cell_size: self.fitted.cell_size,
            sorting: match target {
                _ if self.art.face_height() == 0 => Sorting::Own,
                GROUND => Sorting::Floor,
                _ => Sorting::Upright,
            },
            offset: Vector3::ZERO,
            cells: RefCell::new(LayerCells::new(cells, B::cell_of)),
        };
        let fitting = self.surface_art(map, &ground, !surface_art.is_empty());
        if fitting.library.is_none() {
            surface_art.clear();
        }
        vec![
            layer(GROUND, ground),
            Layer { fitting: RefCell::new(fitting), ..layer(SURFACE_ART, surface_art) },
            layer(WALLS, walls),
            layer(EDGES, edges),
            layer(DECORATION, decoration),
        ]
    }

    /// What the built-in art for the surfaces of `map` needs to lie on the cells `ground`. If there is
    /// no such art and some `is_needed`, a warning says why.
    pub fn surface_art(
        &self,
        map: &EditedMap,
        ground: &[Painted<B>],
        is_needed: bool,
    ) -> Fitting<B> {
        if map.surface_types().is_empty() {
            return Fitting { library: None, floor: None };
        }
        let library = self.surface_libraries.get::<B>(&self.libraries[GROUND], map.surface_types());
        if let Some(error) = library.as_ref().err().filter(|_| is_needed) {
            log::warning(error.to_string());
        }
        let floor = ground.iter().copied().find(|painted| {
            let (cell, level) = B::Art::place_of(painted);
            let is_plain = [CellKind::Room, CellKind::Corridor].contains(&map.cell(cell));
            level == 0 && is_plain && map.surface(cell).is_none()
        });
        Fitting { library: library.ok(), floor }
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
    let built_in = B::built_in_for(theme);
    let Some(ground) = library(targets.layer(GROUND)).or_else(|| try_load(built_in).ok()) else {
        refuse!(
            "The built-in art at {built_in} is missing. Give the target a {}, or restore the file. In an exported game, check that the export preset does not exclude or remove it.",
            B::LIBRARY
        );
    };
    Ok(std::array::from_fn(|index| {
        library(targets.list[index].given.clone()).unwrap_or(ground.clone())
    }))
}
