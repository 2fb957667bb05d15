//! Paints a map into a layer that belongs to no level.

use dungeon_core::Result;
use dungeon_core::map::EditedMap;
use godot::prelude::*;

use super::painter::Painter;
use super::targets::Targets;
use super::theme::CheckedTheme;
use crate::backend::Backend;
use crate::pieces::{Extent, PieceScenes};
use crate::resources::piece::PieceList;
use crate::resources::role::RoleList;
use crate::resources::theme::StoreyNeeds;
use crate::util::log;

/// Replaces the cells of `layer` with a flat map or one storey. Pieces give only their cells,
/// since no node is made.
pub fn fill<B: Backend>(
    layer: Gd<B::Layer>,
    theme: Option<Gd<B::Theme>>,
    pieces: &PieceList,
    roles: &RoleList,
    surface_ids: &[String],
    map: &EditedMap,
) -> Result<()> {
    let targets = Targets::<B>::new(layer.clone().upcast(), vec![Some(layer.clone())]);
    let mut theme = CheckedTheme::read(&targets, theme, roles, surface_ids)?;
    let looks = PieceScenes::<B>::new(
        pieces,
        &targets.models(),
        &theme.libraries,
        theme.fitted.cell_size,
        Extent::Cells,
    )?
    .looks;
    looks.check_edited(map)?;
    if let Some(stair) = map.original().as_storey().and_then(|storey| storey.stairs.first()) {
        let stair_length = stair.cells.size().area() as i32;
        theme
            .fit_storeys(&layer, StoreyNeeds { stair_length, piece_height: looks.wall_height() })?;
    }
    let (painting, _) = looks.paint_edited(&*theme.art, map)?;
    theme.warnings.iter().chain(&painting.warnings).for_each(log::warning);
    Painter::new(targets, theme.layers(painting, map), true).paint_all();
    Ok(())
}
