//! 2D themes, and the brush that they give each cell of a map.

use std::iter::repeat;
use std::sync::Arc;

use super::art::by_surface;
use super::decoration::{Decoration, by_theme};
use super::role_themes::ThemeGrid;
use super::terrain::{Neighbor, TerrainSet};
use super::tile::Tile;
use super::variants::Variants;
use crate::base::grid::Grid;
use crate::map::{MAX_ROLES, Surface};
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
    /// The brush for each surface id. Other surfaces get the built-in art, over a floor tile.
    pub surfaces: Vec<(String, TileBrush)>,
    /// Whether floor tiles may carry navigation, and so must not lie under what is not walkable.
    pub floor_has_navigation: bool,
    pub decorations: Vec<Decoration<Variants<Tile>>>,
    /// The theme for each role id. Only its brushes and decorations count, and those that are empty
    /// are this theme's.
    pub roles: Vec<(String, TileArt)>,
}

/// What decides a cell's brush: [`PARTS`] times its theme, plus its part of that theme. A part is a
/// [`CellKind`] number, [`WALL_FACE`], [`OUTSIDE`], or [`FIRST_SURFACE`] plus a place in the map's
/// surfaces.
pub type CellClass = u16;
/// Each surface has a letter of its own, so there are fewer than a hundred.
const PARTS: CellClass = 128;
const WALL_FACE: CellClass = 5;
const OUTSIDE: CellClass = 6;
const FIRST_SURFACE: CellClass = 7;
const ROOM: CellClass = CellKind::Room as CellClass;
const DOOR: CellClass = CellKind::Door as CellClass;
const CORRIDOR: CellClass = CellKind::Corridor as CellClass;
const _: () = assert!((MAX_ROLES + 1) * PARTS as usize <= CellClass::MAX as usize);

/// The brush for each cell class.
pub type Brushes<'a> = Vec<Option<&'a TileBrush>>;

pub type Terrain<'a> = (&'a Arc<TerrainSet>, i32);

/// The brushes of a theme and of its roles' themes on one map.
pub struct TileThemes<'a> {
    map: &'a Map,
    floor_has_navigation: bool,
    /// For each theme, the brush of each of the map's surfaces.
    surface_brushes: Vec<Brushes<'a>>,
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
        let mut surface_brushes = Vec::new();
        for own in std::iter::once(art).chain(roles.iter().copied()) {
            let (all, by_layer) = art.brushes_under(own);
            let surfaces = by_surface(map, &own.surfaces).into_iter();
            let surfaces = surfaces.zip(by_surface(map, &art.surfaces)).map(|(own, it)| own.or(it));
            surface_brushes.push(surfaces.clone().collect());
            // The built-in bridge covers a floor tile, which may bring navigation.
            let surfaces = surfaces.zip(map.surfaces().types()).map(|(brush, surface)| {
                brush.or(all[usize::from(ROOM)].filter(|_| surface.id == Surface::BRIDGE))
            });
            let with_surfaces = |parts: Parts<'a>, shows: bool| {
                let surfaces = surfaces.clone().filter(move |_| shows);
                parts.into_iter().chain(surfaces).chain(repeat(None)).take(PARTS.into())
            };
            for (layer, brushes) in by_layer.into_iter().enumerate() {
                layers[layer].extend(with_surfaces(brushes, layer == 0));
                // Layers that share no cell make one picture, so their terrains blend.
                let mut shown = if art.floor_under_walls { brushes } else { all };
                if art.solid_past_edges {
                    shown[usize::from(OUTSIDE)] = shown[CellKind::Solid as usize];
                }
                seen[layer].extend(with_surfaces(shown, layer == 0 || !art.floor_under_walls));
            }
        }
        let decorations = by_theme(&art.decorations, roles.iter().map(|it| &it.decorations[..]));
        let floor_has_navigation = art.floor_has_navigation;
        Self { map, floor_has_navigation, surface_brushes, grid, layers, seen, decorations }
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
        let theme = self.grid.at(cell) as CellClass * PARTS;
        let part = match (kind, self.map.surfaces().index_at(cell)) {
            (CellKind::Wall, _) if is_open_below(self.map, cell) => WALL_FACE,
            (_, None) => kind as CellClass,
            (_, Some(surface)) => {
                let part = FIRST_SURFACE + surface as CellClass;
                match self.layers[0][usize::from(theme + part)] {
                    None if kind.is_walkable() => kind as CellClass,
                    None if !self.floor_has_navigation => ROOM,
                    _ => part,
                }
            }
        };
        theme + part
    }

    /// Whether the surface on `cell` gets the built-in art, because no brush paints it.
    pub fn lacks_surface_brush(&self, cell: Cell) -> bool {
        !self.has_surface_brush(self.class_at(cell))
    }

    fn has_surface_brush(&self, class: CellClass) -> bool {
        let brushes = &self.surface_brushes[usize::from(class / PARTS)];
        (class % PARTS).checked_sub(FIRST_SURFACE).is_some_and(|it| brushes[it as usize].is_some())
    }

    fn surface_of(&self, class: CellClass) -> Option<&'a Surface> {
        self.map.surfaces().types().get(usize::from((class % PARTS).checked_sub(FIRST_SURFACE)?))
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
        // Whether it is walkable, and whether it is rock.
        let nature = |class: CellClass| match self.surface_of(class) {
            Some(surface) => (surface.is_walkable, false),
            None => {
                let kind = CellKind::ALL.get(usize::from(class % PARTS));
                let is_walkable = kind.is_some_and(|kind| kind.is_walkable());
                (is_walkable, !is_walkable)
            }
        };
        match self.terrain_seen(layer, class, other) {
            Some((other_set, terrain)) if Arc::ptr_eq(set, other_set) => Neighbor::Terrain(terrain),
            _ if nature(class) == nature(other) => Neighbor::BareAlike,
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
        let in_own_theme = |part| self.terrain_shown(layer, class - class % PARTS + part);
        let floor =
            || if (ROOM..=DOOR).contains(&(class % PARTS)) { own } else { in_own_theme(ROOM) };
        match (self.surface_of(class), self.surface_of(other)) {
            // A lake goes on under a bridge.
            (Some(lake), Some(bridge)) if !lake.is_walkable && bridge.id == Surface::BRIDGE => own,
            // The floor under the built-in bridge is hidden, so it needs no edges.
            (Some(_), _) if !self.has_surface_brush(class) => own,
            (None, Some(surface)) if surface.is_walkable && !self.has_surface_brush(other) => {
                floor()
            }
            _ if blends => theirs,
            (None, None) => in_own_theme(other % PARTS),
            _ if class % PARTS == other % PARTS => own,
            // The floor goes on up to a walkable surface, which draws its own edge.
            (None, Some(surface)) if surface.is_walkable => floor(),
            // Without transition tiles, a terrain ends at a surface as it does at a wall.
            _ => theirs.filter(|theirs| own.is_some_and(|own| own.1 == theirs.1)),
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

/// The brush of each part of one theme, without the surfaces.
type Parts<'a> = [Option<&'a TileBrush>; FIRST_SURFACE as usize];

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
pub fn is_open_below(map: &Map, cell: Cell) -> bool {
    !map.is_rock(cell.step(Direction::Down))
}
