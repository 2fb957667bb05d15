//! Tiles for a TileMapLayer.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decoration::scatter;
use super::stand_ins::{StandIn, settle};
use super::terrain::{Match, Neighbor};
use super::{Art, Decoration, Painting, TerrainSet, Variants, check_cell_count};
use crate::grid::Grid;
use crate::random::Noise;
use crate::{Cell, CellKind, Direction, Map, Result, Size};

/// A tile of a TileSet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub source: u16,
    pub atlas: [u16; 2],
    /// With the flip and transpose flags, or the id of a scene tile.
    pub alternative: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTile {
    pub cell: Cell,
    pub tile: Tile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TileBrush {
    Tiles(Variants<Tile>),
    /// A terrain that has tiles. Brushes blend if they share the set.
    Terrain(Arc<TerrainSet>, i32),
}

/// A 2D theme. An empty door brush uses the corridor's, that the floor's, and an empty wall
/// face the wall's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileArt {
    pub floor: Option<TileBrush>,
    pub corridor: Option<TileBrush>,
    pub door: Option<TileBrush>,
    pub wall: Option<TileBrush>,
    pub wall_face: Option<TileBrush>,
    pub solid: Option<TileBrush>,
    /// Whether floor goes on under walls and doors, which then need a layer of their own.
    pub floor_under_walls: bool,
    /// Whether the walls were given a layer of their own.
    pub separate_walls: bool,
    pub decorations: Vec<Decoration<Variants<Tile>>>,
}

/// What a cell is to a theme: the kinds of cell, then these two.
type Role = usize;
const WALL_FACE: Role = 5;
const OUTSIDE: Role = 6;
const DOOR: Role = CellKind::Door as Role;
const CORRIDOR: Role = CellKind::Corridor as Role;

/// The brush that one layer has for each role.
type Brushes<'a> = [Option<&'a TileBrush>; 7];

impl Art for TileArt {
    type Stroke = PlacedTile;

    fn obstacles(&self, map: &Map) -> Vec<Cell> {
        super::decoration::obstacles(&self.decorations, map)
    }

    fn paint(&self, map: &Map) -> Result<Painting<PlacedTile>> {
        let roles = roles(map);
        let layers = self.layers();
        let cost: [usize; 7] =
            std::array::from_fn(|role| layers.iter().filter(|layer| layer[role].is_some()).count());
        let count = roles.values().iter().map(|&role| cost[usize::from(role)]).sum();
        check_cell_count(count, map)?;
        let scattered = scatter(&self.decorations, map);
        check_cell_count(count + scattered.len(), map)?;

        let mut missing = BTreeSet::new();
        let [ground, walls] = layers.map(|brushes| {
            // Layers that share no cell make one picture, so their terrains blend.
            let seen = if self.floor_under_walls { brushes } else { self.brushes() };
            paint_layer(&brushes, &seen, &roles, Noise::new(map.seed(), 0), &mut missing)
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
    /// The brush of each role, as on a single layer.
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
}

/// The role of each cell, with a rim of [`OUTSIDE`] around the map.
fn roles(map: &Map) -> Grid<u8> {
    let size = map.size();
    let mut roles = Grid::new(Size::new(size.width + 2, size.height + 2), OUTSIDE as u8);
    for y in 0..size.height {
        for (x, (role, &kind)) in
            roles.row_mut(y + 1)[1..].iter_mut().zip(map.cells().row(y)).enumerate()
        {
            let is_face = kind == CellKind::Wall
                && map.is_walkable(Cell::new(x as i32, y).step(Direction::Down));
            *role = if is_face { WALL_FACE as u8 } else { kind as u8 };
        }
    }
    roles
}

/// Paints with `brushes`, whose terrains take their neighbours to be painted with `seen`.
fn paint_layer(
    brushes: &Brushes,
    seen: &Brushes,
    roles: &Grid<u8>,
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
    for y in 0..roles.size().height - 2 {
        let [above, level, below] = [y, y + 1, y + 2].map(|y| roles.row(y).windows(3));
        for (x, ((above, level), below)) in above.zip(level).zip(below).enumerate() {
            let role = level[1];
            let tiles = match brushes[usize::from(role)] {
                None => continue,
                Some(TileBrush::Tiles(tiles)) => tiles,
                Some(TileBrush::Terrain(set, terrain)) => {
                    let (key, around) = neighborhood([above, level, below]);
                    let (found, is_exact) = solved.entry(key).or_insert_with(|| {
                        let see = |other: u8| neighbor(seen, set, role.into(), other.into());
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
        roles.bounds().grown(-1).contains(cell + Cell::new(1, 1)).then_some(())?;
        let rows = [0, 1, 2].map(|row| &roles.row(cell.y + row)[cell.x as usize..]);
        solved.get(&neighborhood(rows).0).map(|(found, _)| found)
    };
    let stand_in = |cell| Some(StandIn { cell, found: found_at(cell)? });
    let stand_ins: Vec<_> = inexact.into_iter().filter_map(stand_in).collect();
    for (cell, (_, tiles)) in settle(&stand_ins, found_at) {
        let index = placed.partition_point(|tile| (tile.cell.y, tile.cell.x) < (cell.y, cell.x));
        placed[index].tile = tiles.pick(noise, cell);
    }
    placed
}

/// A number that tells three rows of three roles from all others, and the roles around their middle.
#[inline]
fn neighborhood([above, level, below]: [&[u8]; 3]) -> (u64, [u8; 8]) {
    let around = [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]];
    (u64::from_le_bytes(around) | u64::from(level[1]) << 4, around)
}

/// How a cell of `role` in `set` sees a neighbour.
fn neighbor(brushes: &Brushes, set: &Arc<TerrainSet>, role: Role, other: Role) -> Neighbor {
    // A plain door tile should not make the floor end on both its sides.
    let seen_as = if other == DOOR && matches!(brushes[DOOR], Some(TileBrush::Tiles(_))) {
        CORRIDOR
    } else {
        other
    };
    let is_walkable = |role: Role| CellKind::ALL.get(role).is_some_and(|kind| kind.is_walkable());
    match brushes[seen_as] {
        Some(TileBrush::Terrain(other_set, terrain)) if Arc::ptr_eq(set, other_set) => {
            Neighbor::Terrain(*terrain)
        }
        _ if is_walkable(role) == is_walkable(other) => Neighbor::BareAlike,
        _ => Neighbor::Bare,
    }
}

fn missing_patterns_warning(missing: &BTreeSet<String>) -> Option<String> {
    let list: String = missing.iter().map(|pattern| format!("\n- {pattern}")).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "The TileSet lacks {} terrain pattern(s), so the nearest tiles stand in. Wider corridors \
             or a higher min_wall_thickness need fewer patterns; otherwise draw:{list}",
            missing.len()
        )
    })
}
