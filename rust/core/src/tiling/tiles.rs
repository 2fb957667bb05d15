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
    // The tiles for the middle cell, and whether they fit exactly.
    let mut tiles_for = |key: Neighborhood| {
        let class = class_in(key, Cell::default());
        let (set, terrain) = match brushes[usize::from(class)]? {
            TileBrush::Tiles(tiles) => return Some((tiles, true)),
            TileBrush::Terrain(set, terrain) => (set, *terrain),
        };
        let (found, is_exact) = solved.entry(key).or_insert_with(|| {
            let around = Cell::AROUND.map(|offset| class_in(key, offset));
            let found = set.find(terrain, themes.neighbors(layer, set, class, around));
            let is_exact = found.is_exact();
            missing.extend((!is_exact).then(|| found.describe()));
            (found, is_exact)
        });
        Some((found.nearest[0].1, *is_exact))
    };
    for y in 0..classes.size().height - 2 {
        let columns: Vec<_> = columns(classes, Cell::new(0, y)).collect();
        let mut end = 0;
        while let Some(&key) = columns[end..].first_chunk() {
            // Along a floor or a wall, many cells in a row have one neighbourhood.
            let alike = columns[end..].iter().take_while(|&&column| column == key[0]).count();
            let start = end;
            end += alike.max(3) - 2;
            let Some((tiles, is_exact)) = tiles_for(key) else { continue };
            let cells = (start as i32..end as i32).map(|x| Cell::new(x, y));
            placed.extend(
                cells.clone().map(|cell| PlacedTile { cell, tile: tiles.pick(noise, cell) }),
            );
            if !is_exact {
                inexact.extend(cells);
            }
        }
    }

    let found_at = |cell: Cell| {
        classes.bounds().grown(-1).contains(cell + Cell::new(1, 1)).then_some(())?;
        let mut columns = columns(classes, cell);
        solved.get(&[columns.next()?, columns.next()?, columns.next()?]).map(|(found, _)| found)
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

/// The classes of 3 by 3 cells, as three columns. The top class is in the lowest bits of a column.
type Neighborhood = [u64; 3];

/// The columns of three rows of `classes`, from the top left cell `first` to the right.
#[inline]
fn columns(classes: &Grid<CellClass>, first: Cell) -> impl Iterator<Item = u64> {
    let row =
        |down| classes.row(first.y + down)[first.x as usize..].iter().map(|&it| u64::from(it));
    let pack = |((above, level), below): ((u64, u64), u64)| {
        above | level << CellClass::BITS | below << (2 * CellClass::BITS)
    };
    row(0).zip(row(1)).zip(row(2)).map(pack)
}

/// The class at `offset` from the middle cell.
#[inline]
fn class_in(neighborhood: Neighborhood, offset: Cell) -> CellClass {
    (neighborhood[(offset.x + 1) as usize] >> (CellClass::BITS as i32 * (offset.y + 1)))
        as CellClass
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
