//! The brush that a 2D theme and its roles' themes give each cell of a map.

use std::iter::repeat;
use std::sync::Arc;

use super::art::by_surface;
use super::decoration::{Rule, by_theme};
use super::role_themes::ThemeGrid;
use super::terrain::{Neighbor, TerrainSet};
use super::tile::Tile;
use super::tile_art::{
    CORRIDOR, DOOR, FIRST_FACE, FIRST_SURFACE, OUTSIDE, Parts, ROOM, SIDE_DOOR, Terrain, TileArt,
    TileBrush, WALL, WALL_FACE,
};
use super::variants::Variants;
use super::wall_faces::{FaceCell, face_rows};
use crate::base::grid::Grid;
use crate::map::{MAX_ROLES, Surface};
use crate::{Cell, CellKind, Direction, Map, Size};

/// What decides a cell's brush: [`PARTS`] times its theme, plus its part of that theme.
pub type CellClass = u16;
/// Each surface has a letter of its own, so there are fewer than a hundred.
const PARTS: CellClass = 128;
const _: () = assert!((MAX_ROLES + 1) * PARTS as usize <= CellClass::MAX as usize);

/// The brush for each cell class.
pub type Brushes<'a> = Vec<Option<&'a TileBrush>>;

/// The brushes of a theme and of its roles' themes on one map.
pub struct TileThemes<'a> {
    map: &'a Map,
    floor_has_navigation: bool,
    /// For each theme, the brush of each of the map's surfaces.
    surface_brushes: Vec<Brushes<'a>>,
    pub grid: ThemeGrid,
    /// The classes of side doors, of faces with a height and of their tops, if the art has any.
    upright: Option<Grid<Option<CellClass>>>,
    /// What the ground layer and the wall layer are painted with.
    pub layers: [Brushes<'a>; 2],
    /// What the tiles of each layer see in their neighbours.
    seen: [Brushes<'a>; 2],
    pub decorations: Vec<Vec<Rule<'a, Variants<Tile>>>>,
}

impl<'a> TileThemes<'a> {
    pub fn new(art: &'a TileArt, map: &'a Map) -> Self {
        Self::with_faces_on(art, map, |_| true)
    }

    /// Only the wall cells that pass `may_rise` get a face with a height.
    pub fn with_faces_on(art: &'a TileArt, map: &'a Map, may_rise: impl Fn(Cell) -> bool) -> Self {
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
        let decorations = by_theme(art.rules(), roles.iter().map(|role| role.rules()));
        let floor_has_navigation = art.floor_has_navigation;
        let has_side_doors = art.with_roles().any(|own| own.side_door.is_some());
        let upright = (art.face_height > 0 || has_side_doors)
            .then(|| upright_classes(map, &grid, art.height(), may_rise));
        Self {
            map,
            floor_has_navigation,
            surface_brushes,
            grid,
            upright,
            layers,
            seen,
            decorations,
        }
    }

    /// The class of each cell, with a rim of outside cells around the map.
    pub fn classes(&self) -> Grid<CellClass> {
        let size = self.map.size();
        let mut classes = Grid::new(Size::new(size.width + 2, size.height + 2), OUTSIDE);
        let is_plain =
            self.upright.is_none() && self.grid.is_plain() && self.map.surfaces().is_empty();
        for y in 0..size.height {
            let row = classes.row_mut(y + 1)[1..].iter_mut().zip(self.map.cells().row(y));
            if is_plain && y + 1 < size.height {
                // What `class_of` gives on such a map, in a form that the compiler vectorises.
                for ((class, &kind), below) in row.zip(self.map.cells().row(y + 1)) {
                    let shows_face = (kind == CellKind::Wall) & below.is_walkable();
                    *class = if shows_face { WALL_FACE } else { kind as CellClass };
                }
                continue;
            }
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
        if let Some(class) = self.upright.as_ref().and_then(|upright| upright[cell]) {
            return class;
        }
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

    /// Whether a tile of that layer at `from` is a face that ends at another face in `cell`.
    pub fn face_ends_at(&self, from: Cell, cell: Cell, layer: usize) -> bool {
        self.upright.is_some()
            && self.are_apart(layer, self.class_at(from), self.class_at(cell), cell.y - from.y)
    }

    /// Every terrain that paints walls.
    pub fn wall_terrains(&self) -> impl Iterator<Item = Terrain<'a>> {
        let is_wall = |class: &CellClass| class % PARTS == WALL || face_of(*class).is_some();
        let classes = (0..self.layers[1].len() as CellClass).filter(is_wall);
        classes.filter_map(|class| self.layers[1][usize::from(class)]?.terrain())
    }

    /// How a cell of `class` in `set` sees neighbours of those classes, in the order of [`Cell::AROUND`].
    pub fn neighbors(
        &self,
        layer: usize,
        set: &Arc<TerrainSet>,
        class: CellClass,
        around: [CellClass; 8],
    ) -> [Neighbor; 8] {
        std::array::from_fn(|at| {
            match self.are_apart(layer, class, around[at], Cell::AROUND[at].y) {
                true => Neighbor::Bare,
                false => self.neighbor(layer, set, class, around[at]),
            }
        })
    }

    /// Whether these are two faces that touch on the screen, but differ in their height or in how
    /// near they stand. `other` lies `down` rows further down.
    fn are_apart(&self, layer: usize, class: CellClass, other: CellClass, down: i32) -> bool {
        let terrain = |class| self.terrain_shown(layer, class).map(|it| (Arc::as_ptr(it.0), it.1));
        layer == 1
            && face_of(class).zip(face_of(other)).is_some_and(|(own, it)| !own.joins(it, down))
            && terrain(class) != terrain(class - class % PARTS + WALL)
    }

    /// How a cell of `class` in `set` sees a neighbour of the class `other`.
    fn neighbor(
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
                let kind = CellKind::ALL.get(usize::from(plain_part(class)));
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
        // A door with a terrain of its own ends at a surface as it does at floor.
        let floor = || match plain_part(class) {
            ROOM | CORRIDOR => own,
            DOOR if own.map(|it| it.1) == in_own_theme(CORRIDOR).map(|it| it.1) => own,
            _ => in_own_theme(ROOM),
        };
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
            TileBrush::Tiles(_) if plain_part(class) == DOOR => {
                brush_of(class - class % PARTS + CORRIDOR)?.terrain()
            }
            brush => brush.terrain(),
        }
    }
}

/// The classes that a cell's own kind does not tell.
fn upright_classes(
    map: &Map,
    themes: &ThemeGrid,
    height: u8,
    may_rise: impl Fn(Cell) -> bool,
) -> Grid<Option<CellClass>> {
    let mut classes = Grid::new(map.size(), None);
    let theme_at = |cell| themes.at(cell) as CellClass * PARTS;
    let doors = map.doors().iter().filter(|door| door.facing.is_horizontal());
    for cell in doors.flat_map(|door| door.rect.cells()) {
        if map.cell(cell) == CellKind::Door && map.surface(cell).is_none() {
            classes[cell] = Some(theme_at(cell) + SIDE_DOOR);
        }
    }
    let mut faces = Vec::new();
    for foot in map.cells().cells_where(|kind| kind == CellKind::Wall).take_while(|_| height > 0) {
        let Some(rows) = face_rows(map, foot, height).filter(|_| may_rise(foot)) else { continue };
        // A wall that does not rise serves as the top of the face below it.
        let rises = |&row: &u8| may_rise(foot - Cell::new(0, row.into()));
        let rows = (0..rows).take_while(rises).count() as u8;
        for row in 0..rows.max(1) {
            let (cell, theme) = (foot - Cell::new(0, row.into()), theme_at(foot));
            classes[cell] = Some(theme + FIRST_FACE + u16::from(FaceCell { row, rows }.index()));
            faces.push((cell, theme));
        }
    }
    // The top goes around a face as it does around floor. It takes the theme of the face below it,
    // or else of one beside it.
    for side in [6, 0, 4, 5, 7, 1, 3] {
        for &(cell, theme) in &faces {
            let top = cell + Cell::AROUND[side];
            let is_own_face = is_open_below(map, top);
            if classes.get(top) == Some(None) && map.is_rock(top) && !is_own_face {
                let keeps_theme =
                    theme_at(top) != 0 || side != 6 && map.cell(top) == CellKind::Wall;
                classes[top] = Some(WALL + if keeps_theme { theme_at(top) } else { theme });
            }
        }
    }
    classes
}

/// The part of `class`, where both kinds of door are [`DOOR`].
fn plain_part(class: CellClass) -> CellClass {
    if class % PARTS == SIDE_DOOR { DOOR } else { class % PARTS }
}

fn face_of(class: CellClass) -> Option<FaceCell> {
    FaceCell::ALL.get(usize::from((class % PARTS).checked_sub(FIRST_FACE)?)).copied()
}

/// Whether a wall at `cell` shows its face.
pub fn is_open_below(map: &Map, cell: Cell) -> bool {
    !map.is_rock(cell.step(Direction::Down))
}
