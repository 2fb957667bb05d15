//! Tiles for a TileMapLayer.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::art::{Art, Painting, check_cell_count};
use super::decoration::{Decoration, scatter};
use super::substitutes::{Substitute, settle};
use super::terrain::{Match, Neighbor, TerrainSet};
use super::tile::{PlacedTile, Tile};
use super::variants::Variants;
use crate::base::grid::Grid;
use crate::base::random::Noise;
use crate::{Cell, CellKind, Direction, Map, Result, Size};

#[derive(Clone, Debug, PartialEq)]
pub enum TileBrush {
    Tiles(Variants<Tile>),
    /// A terrain that has tiles. Brushes blend if they share the set.
    Terrain(Arc<TerrainSet>, i32),
}

/// A 2D theme. An empty brush falls back to another brush: door to corridor, corridor to floor, and
/// wall face to wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileArt {
    pub floor: Option<TileBrush>,
    pub corridor: Option<TileBrush>,
    pub door: Option<TileBrush>,
    pub wall: Option<TileBrush>,
    pub wall_face: Option<TileBrush>,
    pub solid: Option<TileBrush>,
    /// Whether terrain tiles see `solid` beyond the edges of the map, so that they draw no rim there.
    pub solid_past_edges: bool,
    /// Whether floor goes on under walls and doors, which then need a layer of their own.
    pub floor_under_walls: bool,
    /// Whether the walls were given a layer of their own.
    pub separate_walls: bool,
    pub decorations: Vec<Decoration<Variants<Tile>>>,
}

/// The index of a cell's brush: a [`CellKind`] number, [`WALL_FACE`] or [`OUTSIDE`].
type CellClass = usize;
const WALL_FACE: CellClass = 5;
const OUTSIDE: CellClass = 6;
const DOOR: CellClass = CellKind::Door as CellClass;
const CORRIDOR: CellClass = CellKind::Corridor as CellClass;

/// The brush that one layer has for each cell class.
type Brushes<'a> = [Option<&'a TileBrush>; 7];

impl Art for TileArt {
    type Painted = PlacedTile;

    fn obstacles(&self, map: &Map) -> Vec<Cell> {
        super::decoration::obstacles(&self.decorations, map)
    }

    fn paint(&self, map: &Map) -> Result<Painting<PlacedTile>> {
        let classes = classes(map);
        let layers = self.layers();
        let cost: [usize; 7] = std::array::from_fn(|class| {
            layers.iter().filter(|layer| layer[class].is_some()).count()
        });
        let count = classes.values().iter().map(|&class| cost[usize::from(class)]).sum();
        check_cell_count(count, map)?;
        let scattered = scatter(&self.decorations, map);
        check_cell_count(count + scattered.len(), map)?;

        let mut missing = BTreeSet::new();
        let [ground, walls] = layers.map(|brushes| {
            let seen = self.seen_beside(brushes);
            paint_layer(&brushes, &seen, &classes, Noise::new(map.seed(), 0), &mut missing)
        });
        let noise = Noise::new(map.seed(), 1);
        let decoration = scattered
            .into_iter()
            .map(|(cell, tiles)| PlacedTile { cell, tile: tiles.pick(noise, cell) })
            .collect();
        Ok(Painting {
            ground,
            walls,
            decoration,
            warnings: missing_patterns_warning(&missing).into_iter().collect(),
        })
    }
}

impl TileArt {
    /// The brush of each cell class, when everything is painted on one layer.
    fn brushes(&self) -> Brushes<'_> {
        let (floor, wall) = (self.floor.as_ref(), self.wall.as_ref());
        let corridor = self.corridor.as_ref().or(floor);
        let door = self.door.as_ref().or(corridor);
        [self.solid.as_ref(), wall, floor, corridor, door, self.wall_face.as_ref().or(wall), None]
    }

    /// The brushes of the ground layer and of the wall layer.
    fn layers(&self) -> [Brushes<'_>; 2] {
        let all @ [solid, wall, floor, corridor, door, face, _] = self.brushes();
        if self.floor_under_walls {
            [
                [None, floor, floor, corridor, corridor, floor, None],
                [solid, wall, None, None, self.door.as_ref(), face, None],
            ]
        } else if self.separate_walls {
            [
                [None, None, floor, corridor, door, None, None],
                [solid, wall, None, None, None, face, None],
            ]
        } else {
            [all, [None; 7]]
        }
    }

    /// The brushes that the terrain tiles of `layer` see around them.
    fn seen_beside<'a>(&'a self, layer: Brushes<'a>) -> Brushes<'a> {
        // Layers that share no cell make one picture, so their terrains blend.
        let mut seen = if self.floor_under_walls { layer } else { self.brushes() };
        if self.solid_past_edges {
            seen[OUTSIDE] = seen[CellKind::Solid as CellClass];
        }
        seen
    }

    /// The terrain that the ground, as layer 0, or the walls are painted with at `cell`.
    pub(super) fn terrain_at(
        &self,
        map: &Map,
        cell: Cell,
        layer: usize,
    ) -> Option<(&Arc<TerrainSet>, i32)> {
        self.layers()[layer][class_at(map, cell)]?.terrain()
    }

    /// The terrain that neighbouring tiles in that layer see at `cell`.
    pub(super) fn terrain_seen_at(
        &self,
        map: &Map,
        cell: Cell,
        layer: usize,
    ) -> Option<(&Arc<TerrainSet>, i32)> {
        let seen = self.seen_beside(self.layers()[layer]);
        seen_brush(&seen, class_at(map, cell))?.terrain()
    }
}

impl TileBrush {
    fn terrain(&self) -> Option<(&Arc<TerrainSet>, i32)> {
        if let Self::Terrain(set, terrain) = self { Some((set, *terrain)) } else { None }
    }
}

/// Whether a wall at `cell` shows its face.
pub(super) fn has_floor_below(map: &Map, cell: Cell) -> bool {
    map.is_walkable(cell.step(Direction::Down))
}

fn class_at(map: &Map, cell: Cell) -> CellClass {
    match map.cells().get(cell) {
        Some(CellKind::Wall) if has_floor_below(map, cell) => WALL_FACE,
        kind => kind.map_or(OUTSIDE, |kind| kind as CellClass),
    }
}

/// The class of each cell, with a rim of [`OUTSIDE`] around the map.
fn classes(map: &Map) -> Grid<u8> {
    let size = map.size();
    let mut classes = Grid::new(Size::new(size.width + 2, size.height + 2), OUTSIDE as u8);
    for y in 0..size.height {
        for (x, (class, &kind)) in
            classes.row_mut(y + 1)[1..].iter_mut().zip(map.cells().row(y)).enumerate()
        {
            let is_face = kind == CellKind::Wall && has_floor_below(map, Cell::new(x as i32, y));
            *class = if is_face { WALL_FACE as u8 } else { kind as u8 };
        }
    }
    classes
}

/// Paints one layer with `brushes`. Terrain tiles are matched as if their neighbours were painted
/// with `seen`.
fn paint_layer(
    brushes: &Brushes,
    seen: &Brushes,
    classes: &Grid<u8>,
    noise: Noise,
    missing: &mut BTreeSet<String>,
) -> Vec<PlacedTile> {
    if brushes.iter().all(Option::is_none) {
        return Vec::new();
    }
    let mut placed = Vec::new();
    // A map has few different neighbourhoods, so each is solved once.
    let mut solved: FxHashMap<u64, (Match, bool)> = FxHashMap::default();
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
                        let see = |other: u8| neighbor(seen, set, class.into(), other.into());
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

/// The brush that neighbouring tiles see at a cell of `class`.
fn seen_brush<'a>(brushes: &Brushes<'a>, class: CellClass) -> Option<&'a TileBrush> {
    match brushes[class] {
        // The floor's terrain should continue through a plain door tile, without an edge on either
        // side.
        Some(TileBrush::Tiles(_)) if class == DOOR => brushes[CORRIDOR],
        brush => brush,
    }
}

/// A unique key for the classes of 3 by 3 cells, and the eight classes around the middle cell.
#[inline]
fn neighborhood([above, level, below]: [&[u8]; 3]) -> (u64, [u8; 8]) {
    let around = [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]];
    (u64::from_le_bytes(around) | u64::from(level[1]) << 4, around)
}

/// How a cell of `class` in `set` sees a neighbour.
fn neighbor(
    brushes: &Brushes,
    set: &Arc<TerrainSet>,
    class: CellClass,
    other: CellClass,
) -> Neighbor {
    let is_walkable =
        |class: CellClass| CellKind::ALL.get(class).is_some_and(|kind| kind.is_walkable());
    match seen_brush(brushes, other) {
        Some(TileBrush::Terrain(other_set, terrain)) if Arc::ptr_eq(set, other_set) => {
            Neighbor::Terrain(*terrain)
        }
        _ if is_walkable(class) == is_walkable(other) => Neighbor::BareAlike,
        _ => Neighbor::Bare,
    }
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
