//! 2D themes, and the brush that they give each cell of a map.

use std::sync::Arc;

use super::decoration::{Decoration, by_theme};
use super::role_themes::ThemeGrid;
use super::terrain::{Neighbor, TerrainSet};
use super::tile::Tile;
use super::variants::Variants;
use crate::base::grid::Grid;
use crate::map::MAX_ROLES;
use crate::{Cell, CellKind, Direction, Map, Size};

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
    /// The theme for each role id. Only its brushes and decorations count, and those that are empty
    /// are this theme's.
    pub roles: Vec<(String, TileArt)>,
}

/// What decides a cell's brush: [`PARTS`] times its theme, plus its part of that theme. A part is a
/// [`CellKind`] number, [`WALL_FACE`] or [`OUTSIDE`].
pub type CellClass = u8;
const PARTS: u8 = 7;
const WALL_FACE: u8 = 5;
const OUTSIDE: u8 = 6;
const DOOR: u8 = CellKind::Door as u8;
const CORRIDOR: u8 = CellKind::Corridor as u8;
const _: () = assert!((MAX_ROLES + 1) * PARTS as usize <= 256);

/// The brush for each cell class.
pub type Brushes<'a> = Vec<Option<&'a TileBrush>>;

pub type Terrain<'a> = (&'a Arc<TerrainSet>, i32);

/// The brushes of a theme and of its roles' themes on one map.
pub struct TileThemes<'a> {
    map: &'a Map,
    pub grid: ThemeGrid,
    /// What the ground layer and the wall layer are painted with.
    pub layers: [Brushes<'a>; 2],
    /// What the tiles of each layer see in their neighbours.
    seen: [Brushes<'a>; 2],
    pub decorations: Vec<&'a [Decoration<Variants<Tile>>]>,
}

impl<'a> TileThemes<'a> {
    pub fn new(art: &'a TileArt, map: &'a Map) -> Self {
        let (grid, roles) = ThemeGrid::new(map, &art.roles);
        let (mut layers, mut seen) = <([Brushes; 2], [Brushes; 2])>::default();
        for own in std::iter::once(art).chain(roles.iter().copied()) {
            let (all, by_layer) = art.brushes_under(own);
            for (layer, brushes) in by_layer.into_iter().enumerate() {
                layers[layer].extend(brushes);
                // Layers that share no cell make one picture, so their terrains blend.
                let mut shown = if art.floor_under_walls { brushes } else { all };
                if art.solid_past_edges {
                    shown[usize::from(OUTSIDE)] = shown[CellKind::Solid as usize];
                }
                seen[layer].extend(shown);
            }
        }
        let decorations = by_theme(&art.decorations, roles.iter().map(|it| &it.decorations[..]));
        Self { map, grid, layers, seen, decorations }
    }

    /// The class of each cell, with a rim of outside cells around the map.
    pub fn classes(&self) -> Grid<CellClass> {
        let size = self.map.size();
        let mut classes = Grid::new(Size::new(size.width + 2, size.height + 2), OUTSIDE);
        for y in 0..size.height {
            let row = classes.row_mut(y + 1)[1..].iter_mut().zip(self.map.cells().row(y));
            for (x, (class, &kind)) in (0..).zip(row) {
                *class = self.class_of(Cell::new(x, y), kind);
            }
        }
        classes
    }

    fn class_at(&self, cell: Cell) -> CellClass {
        self.map.cells().get(cell).map_or(OUTSIDE, |kind| self.class_of(cell, kind))
    }

    #[inline]
    fn class_of(&self, cell: Cell, kind: CellKind) -> CellClass {
        let is_face = kind == CellKind::Wall && has_floor_below(self.map, cell);
        self.grid.at(cell) as u8 * PARTS + if is_face { WALL_FACE } else { kind as u8 }
    }

    /// The terrain that the ground, as layer 0, or the walls are painted with at `cell`.
    pub fn terrain_at(&self, cell: Cell, layer: usize) -> Option<Terrain<'a>> {
        self.layers[layer][usize::from(self.class_at(cell))]?.terrain()
    }

    /// The terrain that a tile of that layer at `from` sees at `cell`.
    pub fn terrain_seen_at(&self, from: Cell, cell: Cell, layer: usize) -> Option<Terrain<'a>> {
        self.terrain_seen(layer, self.class_at(from), self.class_at(cell))
    }

    /// How a cell of `class` in `set` sees a neighbour of the class `other`.
    pub fn neighbor(
        &self,
        layer: usize,
        set: &Arc<TerrainSet>,
        class: CellClass,
        other: CellClass,
    ) -> Neighbor {
        let is_walkable = |class: CellClass| {
            CellKind::ALL.get(usize::from(class % PARTS)).is_some_and(|kind| kind.is_walkable())
        };
        match self.terrain_seen(layer, class, other) {
            Some((other_set, terrain)) if Arc::ptr_eq(set, other_set) => Neighbor::Terrain(terrain),
            _ if is_walkable(class) == is_walkable(other) => Neighbor::BareAlike,
            _ => Neighbor::Bare,
        }
    }

    /// Two themes meet with the TileSet's transition tiles. Where it has none, each theme goes on as
    /// if the neighbour were its own, so that no edge is drawn across a doorway or along a wall.
    fn terrain_seen(
        &self,
        layer: usize,
        class: CellClass,
        other: CellClass,
    ) -> Option<Terrain<'a>> {
        let [own, theirs] = [class, other].map(|class| self.terrain_shown(layer, class));
        let blends = own.zip(theirs).is_some_and(|((set, own), (other_set, theirs))| {
            Arc::ptr_eq(set, other_set) && set.has_transition(own, theirs)
        });
        if blends {
            theirs
        } else {
            self.terrain_shown(layer, class - class % PARTS + other % PARTS)
        }
    }

    fn terrain_shown(&self, layer: usize, class: CellClass) -> Option<Terrain<'a>> {
        let brush_of = |class: CellClass| self.seen[layer][usize::from(class)];
        match brush_of(class)? {
            // The floor's terrain should continue through a plain door tile, without an edge on either
            // side.
            TileBrush::Tiles(_) if class % PARTS == DOOR => {
                brush_of(class - DOOR + CORRIDOR)?.terrain()
            }
            brush => brush.terrain(),
        }
    }
}

/// The brush of each part of one theme.
type Parts<'a> = [Option<&'a TileBrush>; PARTS as usize];

impl TileArt {
    /// The brushes of `own`, with this theme's where it has none: first as if everything were painted
    /// on one layer, then for the ground layer and the wall layer.
    fn brushes_under<'a>(&'a self, own: &'a Self) -> (Parts<'a>, [Parts<'a>; 2]) {
        let brush =
            |brush: fn(&Self) -> &Option<TileBrush>| brush(own).as_ref().or(brush(self).as_ref());
        let (floor, wall, solid) =
            (brush(|it| &it.floor), brush(|it| &it.wall), brush(|it| &it.solid));
        let (corridor, face) =
            (brush(|it| &it.corridor).or(floor), brush(|it| &it.wall_face).or(wall));
        let door = brush(|it| &it.door);
        let all = [solid, wall, floor, corridor, door.or(corridor), face, None];
        let layers = if self.floor_under_walls {
            [
                [None, floor, floor, corridor, corridor, floor, None],
                [solid, wall, None, None, door, face, None],
            ]
        } else if self.separate_walls {
            [
                [None, None, floor, corridor, door.or(corridor), None, None],
                [solid, wall, None, None, None, face, None],
            ]
        } else {
            [all, Parts::default()]
        };
        (all, layers)
    }
}

impl TileBrush {
    fn terrain(&self) -> Option<Terrain<'_>> {
        if let Self::Terrain(set, terrain) = self { Some((set, *terrain)) } else { None }
    }
}

/// Whether a wall at `cell` shows its face.
pub fn has_floor_below(map: &Map, cell: Cell) -> bool {
    map.is_walkable(cell.step(Direction::Down))
}
