//! Paints a map into a layer that belongs to no level.

use dungeon_core::{Map, Result};
use godot::prelude::*;

use super::painter::Painter;
use super::targets::Targets;
use super::theme::CheckedTheme;
use crate::backend::Backend;
use crate::pieces::{Extent, PieceScenes};
use crate::resources::piece::PieceList;
use crate::resources::role::RoleList;
use crate::util::log;

/// Replaces the cells of `layer`. Pieces give only their cells, since no node is made.
pub fn fill<B: Backend>(
    layer: Gd<B::Layer>,
    theme: Option<Gd<B::Theme>>,
    pieces: &PieceList,
    roles: &RoleList,
    surface_ids: &[String],
    map: &Map,
) -> Result<()> {
    let targets =
        Targets::<B>::new(layer.clone().upcast(), [Some(layer.clone()), None, None, None]);
    let theme = CheckedTheme::read(&targets, theme, roles, surface_ids)?;
    let looks =
        PieceScenes::<B>::new(pieces, &targets.models(), &theme.libraries, Extent::Cells)?.looks;
    looks.check(map)?;
    let (painting, _) = looks.paint(&*theme.art, map)?;
    theme.warnings.iter().chain(&painting.warnings).for_each(log::warning);
    Painter::new(targets, theme.layers(painting, map)).paint_all();
    Ok(())
}
