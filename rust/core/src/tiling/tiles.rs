//! Tiles for a TileMapLayer.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::art::{Art, Painting, check_cell_count};
use super::decoration::{obstacles, scatter};
use super::substitutes::{Substitute, settle};
use super::surface_art::SurfacePainter;
use super::terrain::Match;
use super::tile::PlacedTile;
use super::tile_themes::{CellClass, TileArt, TileBrush, TileThemes};
use crate::base::grid::Grid;
use crate::base::random::Noise;
use crate::{Cell, Map, Result};

impl Art for TileArt {
    type Painted = PlacedTile;

    fn obstacles(&self, map: &Map) -> Vec<Cell> {
        let themes = TileThemes::new(self, map);
        obstacles(&themes.decorations, &themes.grid, map)
    }

    fn paint(&self, map: &Map) -> Result<Painting<PlacedTile>> {
        let themes = TileThemes::new(self, map);
        let classes = themes.classes();
        let [ground, walls] = &themes.layers;
        let cost: Vec<_> =
            ground.iter().zip(walls).map(|(a, b)| a.iter().chain(b).count()).collect();
        let mut count = classes.values().iter().map(|&class| cost[usize::from(class)]).sum();
        check_cell_count(count, map)?;
        let painter = SurfacePainter::new(map);
        let surfaces = map.surfaces().iter().filter(|&(cell, _)| themes.lacks_surface_brush(cell));
        let surface_art: Vec<_> = surfaces.filter_map(|(cell, _)| painter.tile(cell)).collect();
        count += surface_art.len();
        let scattered = scatter(&themes.decorations, &themes.grid, map);
        check_cell_count(count + scattered.len(), map)?;

        let mut missing = BTreeSet::new();
        let [ground, walls] = [0, 1].map(|layer| {
            paint_layer(&themes, layer, &classes, Noise::new(map.seed(), 0), &mut missing)
        });
        let noise = Noise::new(map.seed(), 1);
        let decoration = scattered
            .into_iter()
            .map(|(cell, rule)| PlacedTile { cell, tile: rule.brush.pick(noise, cell) })
            .collect();
        Ok(Painting {
            ground,
            walls,
            decoration,
            surface_art,
            warnings: missing_patterns_warning(&missing).into_iter().collect(),
        })
    }
}

/// Paints the ground, as layer 0, or the walls.
fn paint_layer(
    themes: &TileThemes,
    layer: usize,
    classes: &Grid<CellClass>,
    noise: Noise,
    missing: &mut BTreeSet<String>,
) -> Vec<PlacedTile> {
    let brushes = &themes.layers[layer][..];
    if brushes.iter().all(Option::is_none) {
        return Vec::new();
    }
    let mut placed = Vec::new();
    // A map has few different neighbourhoods, so each is solved once.
    let mut solved: FxHashMap<Neighborhood, (Match, bool)> = FxHashMap::default();
    let mut inexact = Vec::new();
    for y in 0..classes.size().height - 2 {
        let [above, level, below] = [y, y + 1, y + 2].map(|y| classes.row(y).windows(3));
        for (x, ((above, level), below)) in above.zip(level).zip(below).enumerate() {
            let class = level[1];
            let tiles = match brushes[usize::from(class)] {
                None => continue,
                Some(TileBrush::Tiles(tiles)) => tiles,
                Some(TileBrush::Terrain(set, terrain)) => {
                    let (key, around) = neighborhood([above, level, below]);
                    let (found, is_exact) = solved.entry(key).or_insert_with(|| {
                        let see = |other| themes.neighbor(layer, set, class, other);
                        let found = set.find(*terrain, around.map(see));
                        let is_exact = found.is_exact();
                        missing.extend((!is_exact).then(|| found.describe()));
                        (found, is_exact)
                    });
                    if !*is_exact {
                        inexact.push(Cell::new(x as i32, y));
                    }
                    found.nearest[0].1
                }
            };
            let cell = Cell::new(x as i32, y);
            placed.push(PlacedTile { cell, tile: tiles.pick(noise, cell) });
        }
    }

    let found_at = |cell: Cell| {
        classes.bounds().grown(-1).contains(cell + Cell::new(1, 1)).then_some(())?;
        let rows = [0, 1, 2].map(|row| &classes.row(cell.y + row)[cell.x as usize..]);
        solved.get(&neighborhood(rows).0).map(|(found, _)| found)
    };
    let substitute = |cell| Some(Substitute { cell, found: found_at(cell)? });
    let substitutes: Vec<_> = inexact.into_iter().filter_map(substitute).collect();
    for (cell, (_, tiles)) in settle(&substitutes, found_at) {
        let index = placed.partition_point(|tile| (tile.cell.y, tile.cell.x) < (cell.y, cell.x));
        placed[index].tile = tiles.pick(noise, cell);
    }
    placed
}

/// The classes of 3 by 3 cells, packed.
type Neighborhood = (u128, CellClass);

/// The neighbourhood of three rows, and the eight classes around the middle cell.
#[inline]
fn neighborhood([above, level, below]: [&[CellClass]; 3]) -> (Neighborhood, [CellClass; 8]) {
    let around = [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]];
    let packed = around.iter().fold(0, |packed, &it| packed << CellClass::BITS | u128::from(it));
    ((packed, level[1]), around)
}

pub(super) fn missing_patterns_warning(missing: &BTreeSet<String>) -> Option<String> {
    let list: String = missing.iter().map(|pattern| format!("\n- {pattern}")).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "The TileSet lacks {} terrain pattern(s), so the nearest tiles stand in. Wider corridors \
             or a higher min_wall_thickness need fewer patterns; otherwise draw:{list}",
            missing.len()
        )
    })
}
