//! Makes the walls of pieces and the theme's walls agree on where their faces are.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::look::{CellUsage, KeptCells};
use super::tile_content::TileContent;
use crate::tiling::art::Painting;
use crate::tiling::tile::PlacedTile;
use crate::tiling::tile_art::TileArt;
use crate::tiling::tile_themes::{TileThemes, is_open_below};
use crate::tiling::tiles::paint_layer;
use crate::{CellKind, Map};

/// A piece's wall in one of the theme's terrains rises like the theme's own walls. Any other wall of
/// a piece is as high as it was drawn, so the theme adds no face above it.
///
/// `painting` must lack the cells that the pieces hide. Returns the themes that now describe it.
pub fn fit<'a>(
    art: &'a TileArt,
    map: &'a Map,
    painting: &mut Painting<PlacedTile>,
    kept_cells: &mut [KeptCells<TileContent>],
) -> TileThemes<'a> {
    face_downward(map, kept_cells);
    let themes = TileThemes::new(art, map);
    if art.face_height == 0 {
        return themes;
    }
    let wall_terrains: Vec<_> = themes.wall_terrains().collect();
    let mut is_shared = FxHashMap::default();
    let mut rising = Vec::new();
    for piece_cell in kept_cells.iter_mut().flat_map(|kept| &mut kept.layers).flatten() {
        if let TileContent::Terrain { set, terrain, .. } = &mut piece_cell.content
            && piece_cell.usage == CellUsage::Wall
            && *is_shared
                .entry((Arc::as_ptr(set), *terrain))
                .or_insert_with(|| wall_terrains.contains(&(set, *terrain)))
        {
            rising.push((piece_cell.cell, set, terrain));
        }
    }
    let walls = painting.walls.iter().map(|it| it.cell);
    let may_rise: FxHashSet<_> = walls.chain(rising.iter().map(|it| it.0)).collect();
    let mut walls = map.cells().cells_where(|kind| kind == CellKind::Wall);
    let themes = match walls.all(|cell| may_rise.contains(&cell)) {
        true => themes,
        false => {
            let themes = TileThemes::with_faces_on(art, map, |cell| may_rise.contains(&cell));
            paint_again(&themes, map, painting);
            themes
        }
    };
    let mut are_equal = FxHashMap::default();
    for (cell, set, terrain) in rising {
        let wanted = themes.terrain_at(cell, 1).filter(|(other, _)| {
            *are_equal.entry([&*set, other].map(Arc::as_ptr)).or_insert_with(|| *other == set)
        });
        *terrain = wanted.map_or(*terrain, |wanted| wanted.1);
    }
    themes
}

/// Chooses the ground and the walls of `painting` again. Lower faces need no cell that it lacks.
fn paint_again(themes: &TileThemes, map: &Map, painting: &mut Painting<PlacedTile>) {
    let classes = themes.classes();
    for (layer, old) in [&mut painting.ground, &mut painting.walls].into_iter().enumerate() {
        let shown: FxHashSet<_> = old.iter().map(|it| it.cell).collect();
        *old = paint_layer(themes, layer, &classes, map, &mut BTreeSet::new());
        old.retain(|it| shown.contains(&it.cell));
    }
}

/// Chooses again which walls show a face in three-quarter-view art, because turning a piece changes
/// which walls have floor below.
fn face_downward(map: &Map, kept_cells: &mut [KeptCells<TileContent>]) {
    let mut pairs = FxHashMap::default();
    let cells = kept_cells.iter_mut().flat_map(|kept| &mut kept.layers).flatten();
    for piece_cell in cells.filter(|piece_cell| piece_cell.usage == CellUsage::Wall) {
        let TileContent::Terrain { set, terrain, .. } = &mut piece_cell.content else { continue };
        let pair = pairs
            .entry(Arc::as_ptr(set))
            .or_insert_with(|| set.named("wall").zip(set.named("wall_face")));
        if let Some((wall, face)) = pair.filter(|&(wall, face)| [wall, face].contains(terrain)) {
            *terrain = if is_open_below(map, piece_cell.cell) { face } else { wall };
        }
    }
}
