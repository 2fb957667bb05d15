//! Chooses terrain tiles again, in pieces and in the theme's cells around them, so that they fit
//! however a piece was turned and whichever of its connectors are open.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::faces;
use super::look::{CellUsage, KeptCells, PieceCell};
use super::tile_content::TileContent;
use crate::base::grid::BitGrid;
use crate::tiling::art::Painting;
use crate::tiling::terrain::{Neighbor, TerrainSet};
use crate::tiling::tile::{PlacedTile, Tile};
use crate::tiling::tile_art::{Terrain, TileArt};
use crate::tiling::tile_themes::TileThemes;
use crate::tiling::tiles::missing_patterns_warning;
use crate::{Cell, Map, Rect};

/// The terrain of each cell that has a tile, if the tile has one.
type Surface<'a> = FxHashMap<Cell, Option<Terrain<'a>>>;

pub fn blend(
    art: &TileArt,
    map: &Map,
    painting: &mut Painting<PlacedTile>,
    kept_cells: &mut [KeptCells<TileContent>],
) {
    let themes = faces::fit(art, map, painting, kept_cells);
    let mut blender = Blender::new(art, themes, map, kept_cells);
    let layers = kept_cells.iter().flat_map(|kept| &kept.layers);
    let tiles: Vec<_> = layers.flat_map(|piece_layer| blender.tiles_of(piece_layer)).collect();
    blender.fit_theme_cells(&mut painting.ground, 0);
    blender.fit_theme_cells(&mut painting.walls, 1);

    let mut missing = blender.missing;
    missing.retain(|pattern| !painting.warnings.iter().any(|warning| warning.contains(pattern)));
    painting.warnings.extend(missing_patterns_warning(&missing));
    let cells = kept_cells.iter_mut().flat_map(|kept| &mut kept.layers).flatten();
    for (piece_cell, chosen) in cells.zip(tiles) {
        if let TileContent::Terrain { tile, .. } = &mut piece_cell.content {
            *tile = chosen;
        }
    }
}

struct Blender<'a> {
    art: &'a TileArt,
    themes: TileThemes<'a>,
    map: &'a Map,
    /// The floors and the walls of all pieces.
    surfaces: [Surface<'a>; 2],
    /// The cells on or beside a terrain tile of `surfaces`.
    near: BitGrid,
    /// A cache of [`Self::within`].
    equivalents: FxHashMap<([*const TerrainSet; 2], i32, bool), Option<i32>>,
    missing: BTreeSet<String>,
}

fn terrain_of(piece_cell: &PieceCell<TileContent>) -> Option<Terrain<'_>> {
    let TileContent::Terrain { set, terrain, .. } = &piece_cell.content else { return None };
    Some((set, *terrain))
}

impl<'a> Blender<'a> {
    fn new(
        art: &'a TileArt,
        themes: TileThemes<'a>,
        map: &'a Map,
        kept_cells: &'a [KeptCells<TileContent>],
    ) -> Self {
        let mut surfaces = [Surface::default(), Surface::default()];
        let mut near = BitGrid::new(map.size());
        let cells = kept_cells.iter().flat_map(|kept| &kept.layers).flatten();
        for piece_cell in cells.filter(|piece_cell| piece_cell.usage != CellUsage::Extra) {
            surfaces[usize::from(piece_cell.usage == CellUsage::Wall)]
                .insert(piece_cell.cell, terrain_of(piece_cell));
            let around = Rect::of(piece_cell.cell).grown(1).intersection(near.bounds());
            if terrain_of(piece_cell).is_some() && !around.is_empty() {
                near.fill(around, true);
            }
        }
        Self {
            art,
            themes,
            map,
            surfaces,
            near,
            equivalents: FxHashMap::default(),
            missing: BTreeSet::new(),
        }
    }

    /// The tile for each cell of `piece_layer`. A [`CellUsage::Extra`] cell blends only with cells
    /// of the same layer.
    fn tiles_of(&mut self, piece_layer: &'a [PieceCell<TileContent>]) -> Vec<Tile> {
        let extras = piece_layer.iter().filter(|piece_cell| piece_cell.usage == CellUsage::Extra);
        let extras: Surface =
            extras.map(|piece_cell| (piece_cell.cell, terrain_of(piece_cell))).collect();
        let tile_of = |piece_cell: &'a PieceCell<TileContent>| {
            let placed = PlacedTile { cell: piece_cell.cell, tile: piece_cell.content.tile() };
            let Some(own) = terrain_of(piece_cell) else { return placed.tile };
            let neighbors = Cell::AROUND.map(|offset| {
                let cell = piece_cell.cell + offset;
                if piece_cell.usage == CellUsage::Extra {
                    let other = extras.get(&cell).copied().flatten();
                    let terrain = other.and_then(|other| self.within(own.0, other, false));
                    return terrain.map_or(Neighbor::Bare, Neighbor::Terrain);
                }
                let layer = usize::from(piece_cell.usage == CellUsage::Wall);
                if self.themes.face_ends_at(piece_cell.cell, cell, layer) {
                    return Neighbor::Bare;
                }
                let other = self.of_pieces(cell, layer);
                self.neighbor(
                    own,
                    piece_cell.cell,
                    cell,
                    other.unwrap_or_else(|| {
                        self.themes.terrain_seen_at(piece_cell.cell, cell, layer)
                    }),
                )
            });
            self.choose(placed, own, neighbors)
        };
        piece_layer.iter().map(tile_of).collect()
    }

    /// Fits the theme's cells in that layer to the pieces beside them.
    fn fit_theme_cells(&mut self, theme_cells: &mut [PlacedTile], layer: usize) {
        for painted in theme_cells {
            let own =
                self.near.get(painted.cell).then(|| self.themes.terrain_at(painted.cell, layer));
            let Some(own) = own.flatten() else { continue };
            let neighbors = Cell::AROUND.map(|offset| {
                let cell = painted.cell + offset;
                if self.themes.face_ends_at(painted.cell, cell, layer) {
                    return Neighbor::Bare;
                }
                // Beside a piece's plain tiles, the theme's terrain continues as if the piece were
                // not there.
                let other = self.of_pieces(cell, layer).flatten().or(self.themes.terrain_seen_at(
                    painted.cell,
                    cell,
                    layer,
                ));
                self.neighbor(own, painted.cell, cell, other)
            });
            painted.tile = self.choose(*painted, own, neighbors);
        }
    }

    /// The terrain that the pieces have at `cell`, as seen by the floor (layer 0) or the walls
    /// (layer 1). `None` if no piece has a tile there.
    fn of_pieces(&self, cell: Cell, layer: usize) -> Option<Option<Terrain<'a>>> {
        let other = || self.surfaces[1 - layer].get(&cell).filter(|_| !self.art.floor_under_walls);
        self.surfaces[layer].get(&cell).or_else(other).copied()
    }

    fn neighbor(
        &mut self,
        own: Terrain,
        from: Cell,
        cell: Cell,
        other: Option<Terrain>,
    ) -> Neighbor {
        let is_alike = [Map::is_walkable, Map::is_rock]
            .iter()
            .all(|test| test(self.map, from) == test(self.map, cell));
        match other.and_then(|other| self.within(own.0, other, is_alike)) {
            Some(terrain) => Neighbor::Terrain(terrain),
            None if is_alike => Neighbor::BareAlike,
            None => Neighbor::Bare,
        }
    }

    /// The terrain of `set` that `other` counts as. Matching by name lets the wall of one TileSet
    /// continue into the wall of another TileSet.
    fn within(&mut self, set: &Arc<TerrainSet>, other: Terrain, goes_by_name: bool) -> Option<i32> {
        let key = ([set, other.0].map(Arc::as_ptr), other.1, goes_by_name);
        *self.equivalents.entry(key).or_insert_with(|| {
            let same_name = || set.named(other.0.name(other.1)).filter(|_| goes_by_name);
            if set == other.0 { Some(other.1) } else { same_name() }
        })
    }

    /// Keeps the placed tile if the tile fits its neighbours, which preserves the designer's
    /// variant. Otherwise picks a fitting tile.
    fn choose(
        &mut self,
        placed: PlacedTile,
        (set, terrain): Terrain,
        neighbors: [Neighbor; 8],
    ) -> Tile {
        let found = set.find(terrain, neighbors);
        self.missing.extend((!found.is_exact()).then(|| found.describe()));
        if found.nearest.iter().any(|(_, tiles)| tiles.contains(placed.tile)) {
            return placed.tile;
        }
        found.nearest[0].1.pick(self.map.noise(0), placed.cell)
    }
}
