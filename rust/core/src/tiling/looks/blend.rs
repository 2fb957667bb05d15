//! Chooses terrain tiles again, in pieces and in the theme's cells around them, so that they fit
//! however a piece was turned and whichever of its connectors are open.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Dab, Outfit, Part, TileInk};
use crate::grid::BitGrid;
use crate::random::Noise;
use crate::tiling::terrain::Neighbor;
use crate::tiling::tiles::{has_floor_below, missing_patterns_warning};
use crate::tiling::{Painting, PlacedTile, TerrainSet, Tile, TileArt};
use crate::{Cell, Map, Rect};

type Terrain<'a> = (&'a Arc<TerrainSet>, i32);

/// The terrain of each cell that has a tile, if the tile has one.
type Surface<'a> = FxHashMap<Cell, Option<Terrain<'a>>>;

pub fn blend(
    art: &TileArt,
    map: &Map,
    painting: &mut Painting<PlacedTile>,
    outfits: &mut [Outfit<TileInk>],
) {
    face_downward(map, outfits);
    let mut blender = Blender::new(art, map, outfits);
    let sheets = outfits.iter().flat_map(|outfit| &outfit.sheets);
    let tiles: Vec<_> = sheets.flat_map(|sheet| blender.tiles_of(sheet)).collect();
    blender.mend_seams(&mut painting.ground, 0);
    blender.mend_seams(&mut painting.walls, 1);

    let mut missing = blender.missing;
    missing.retain(|pattern| !painting.warnings.iter().any(|warning| warning.contains(pattern)));
    painting.warnings.extend(missing_patterns_warning(&missing));
    let dabs = outfits.iter_mut().flat_map(|outfit| &mut outfit.sheets).flatten();
    for (dab, chosen) in dabs.zip(tiles) {
        if let TileInk::Terrain { tile, .. } = &mut dab.ink {
            *tile = chosen;
        }
    }
}

/// In three-quarter-view art, the walls that show a face are others once a piece is turned.
fn face_downward(map: &Map, outfits: &mut [Outfit<TileInk>]) {
    let mut pairs = FxHashMap::default();
    let dabs = outfits.iter_mut().flat_map(|outfit| &mut outfit.sheets).flatten();
    for dab in dabs.filter(|dab| dab.part == Part::Wall) {
        let TileInk::Terrain { set, terrain, .. } = &mut dab.ink else { continue };
        let pair = pairs
            .entry(Arc::as_ptr(set))
            .or_insert_with(|| set.named("wall").zip(set.named("wall_face")));
        if let Some((wall, face)) = pair.filter(|&(wall, face)| [wall, face].contains(terrain)) {
            *terrain = if has_floor_below(map, dab.cell) { face } else { wall };
        }
    }
}

struct Blender<'a> {
    art: &'a TileArt,
    map: &'a Map,
    /// The floors and the walls of all pieces.
    surfaces: [Surface<'a>; 2],
    /// The cells on or beside a terrain of those.
    near: BitGrid,
    /// The answers of [`Self::within`].
    kin: FxHashMap<([*const TerrainSet; 2], i32, bool), Option<i32>>,
    missing: BTreeSet<String>,
}

fn terrain_of(dab: &Dab<TileInk>) -> Option<Terrain<'_>> {
    let TileInk::Terrain { set, terrain, .. } = &dab.ink else { return None };
    Some((set, *terrain))
}

impl<'a> Blender<'a> {
    fn new(art: &'a TileArt, map: &'a Map, outfits: &'a [Outfit<TileInk>]) -> Self {
        let mut surfaces = [Surface::default(), Surface::default()];
        let mut near = BitGrid::new(map.size());
        let dabs = outfits.iter().flat_map(|outfit| &outfit.sheets).flatten();
        for dab in dabs.filter(|dab| dab.part != Part::Extra) {
            surfaces[usize::from(dab.part == Part::Wall)].insert(dab.cell, terrain_of(dab));
            let around = Rect::of(dab.cell).grown(1).intersection(near.bounds());
            if terrain_of(dab).is_some() && !around.is_empty() {
                near.fill(around, true);
            }
        }
        Self { art, map, surfaces, near, kin: FxHashMap::default(), missing: BTreeSet::new() }
    }

    /// The tile for each cell of `sheet`. Whatever lies on top blends only within its own sheet.
    fn tiles_of(&mut self, sheet: &'a [Dab<TileInk>]) -> Vec<Tile> {
        let extras = sheet.iter().filter(|dab| dab.part == Part::Extra);
        let extras: Surface = extras.map(|dab| (dab.cell, terrain_of(dab))).collect();
        let tile_of = |dab: &'a Dab<TileInk>| {
            let placed = PlacedTile { cell: dab.cell, tile: dab.ink.tile() };
            let Some(own) = terrain_of(dab) else { return placed.tile };
            let neighbors = Cell::AROUND.map(|offset| {
                let cell = dab.cell + offset;
                if dab.part == Part::Extra {
                    let other = extras.get(&cell).copied().flatten();
                    let terrain = other.and_then(|other| self.within(own.0, other, false));
                    return terrain.map_or(Neighbor::Bare, Neighbor::Terrain);
                }
                let layer = usize::from(dab.part == Part::Wall);
                let other = self.of_pieces(cell, layer);
                self.neighbor(
                    own,
                    dab.cell,
                    cell,
                    other.unwrap_or_else(|| self.of_theme(cell, layer)),
                )
            });
            self.choose(placed, own, neighbors)
        };
        sheet.iter().map(tile_of).collect()
    }

    /// Fits the theme's cells in that layer to the pieces beside them.
    fn mend_seams(&mut self, strokes: &mut [PlacedTile], layer: usize) {
        for stroke in strokes {
            let own = self
                .near
                .get(stroke.cell)
                .then(|| self.art.terrain_at(self.map, stroke.cell, layer));
            let Some(own) = own.flatten() else { continue };
            let neighbors = Cell::AROUND.map(|offset| {
                let cell = stroke.cell + offset;
                // Beside a piece's plain tiles, the theme goes on as it would without them.
                let other = self.of_pieces(cell, layer).flatten().or(self.of_theme(cell, layer));
                self.neighbor(own, stroke.cell, cell, other)
            });
            stroke.tile = self.choose(*stroke, own, neighbors);
        }
    }

    /// What the floor, as layer 0, or the walls see of the pieces in `cell`, if anything.
    fn of_pieces(&self, cell: Cell, layer: usize) -> Option<Option<Terrain<'a>>> {
        let other = || self.surfaces[1 - layer].get(&cell).filter(|_| !self.art.floor_under_walls);
        self.surfaces[layer].get(&cell).or_else(other).copied()
    }

    fn of_theme(&self, cell: Cell, layer: usize) -> Option<Terrain<'a>> {
        self.art.terrain_seen_at(self.map, cell, layer)
    }

    fn neighbor(
        &mut self,
        own: Terrain,
        from: Cell,
        cell: Cell,
        other: Option<Terrain>,
    ) -> Neighbor {
        let is_alike = self.map.is_walkable(from) == self.map.is_walkable(cell);
        match other.and_then(|other| self.within(own.0, other, is_alike)) {
            Some(terrain) => Neighbor::Terrain(terrain),
            None if is_alike => Neighbor::BareAlike,
            None => Neighbor::Bare,
        }
    }

    /// The terrain of `set` that `other` counts as. Going by name lets the wall of one TileSet run
    /// on into that of another.
    fn within(&mut self, set: &Arc<TerrainSet>, other: Terrain, goes_by_name: bool) -> Option<i32> {
        let key = ([set, other.0].map(Arc::as_ptr), other.1, goes_by_name);
        *self.kin.entry(key).or_insert_with(|| {
            let namesake = || set.named(other.0.name(other.1)).filter(|_| goes_by_name);
            if set == other.0 { Some(other.1) } else { namesake() }
        })
    }

    /// The tile that is there if it fits, which keeps the variant that a designer chose.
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
        found.nearest[0].1.pick(Noise::new(self.map.seed(), 0), placed.cell)
    }
}
