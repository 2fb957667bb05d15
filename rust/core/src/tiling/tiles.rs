//! Tiles for a TileMapLayer.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::art::{Art, Painting, check_cell_count};
use super::decoration::{Placed, obstacles, scatter};
use super::substitutes::{Substitute, choose_alone, settle};
use super::surface_art::SurfacePainter;
use super::terrain::Match;
use super::tile::PlacedTile;
use super::tile_art::{TileArt, TileBrush};
use super::tile_themes::{CellClass, TileThemes};
use super::variants::Variants;
use crate::base::grid::Grid;
use crate::{Cell, Direction, Map, Result};

impl Art for TileArt {
    type Painted = PlacedTile;

    fn obstacles(&self, map: &Map) -> Vec<Cell> {
        let themes = TileThemes::new(self, map);
        obstacles(themes.decorations, &themes.grid, map)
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
        let scattered = scatter(&themes.decorations, &themes.grid, map, &[Direction::Down]);
        check_cell_count(count + scattered.len(), map)?;

        let mut missing = BTreeSet::new();
        let [ground, walls] =
            [0, 1].map(|layer| paint_layer(&themes, layer, &classes, map, &mut missing));
        let noise = map.noise(1);
        let decorate = |&Placed { cell, rule, .. }: &Placed<Variants<_>>| {
            Some(PlacedTile { cell, tile: rule.brush?.pick(noise, cell) })
        };
        let decoration = scattered.iter().filter_map(decorate).collect();
        Ok(Painting {
            edges: Vec::new(),
            ground,
            walls,
            decoration,
            surface_art,
            scenes: scattered.iter().filter_map(|it| it.scene(|| Direction::Down)).collect(),
            warnings: missing_patterns_warning(&missing).into_iter().collect(),
        })
    }
}

/// Paints the ground, as layer 0, or the walls.
pub(super) fn paint_layer(
    themes: &TileThemes,
    layer: usize,
    classes: &Grid<CellClass>,
    map: &Map,
    missing: &mut BTreeSet<String>,
) -> Vec<PlacedTile> {
    let brushes = &themes.layers[layer][..];
    if brushes.iter().all(Option::is_none) {
        return Vec::new();
    }
    let (mut placed, noise) = (Vec::new(), map.noise(0));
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
                        let found = set.find(*terrain, themes.neighbors(layer, set, class, around));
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
    let chosen = match map.window_corner {
        Some(corner) => choose_alone(&substitutes, corner),
        None => settle(&substitutes, found_at),
    };
    for (cell, (_, tiles)) in chosen {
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
