//! Lays the tiles or meshes of authored pieces over a theme's painting.
//!
//! A piece's floor and walls take the theme's place cell by cell, so whatever the designer left
//! out is still painted and no level has a hole. The joints between pieces are always the theme's.

mod blend;
mod blocks;
mod cover;
mod tiles;

use std::collections::BTreeMap;

pub use self::blocks::MeshInk;
use self::cover::Cover;
pub use self::tiles::TileInk;
use super::{Art, Painting};
use crate::layout::connector::Shape;
use crate::map::{PlacedPiece, Placement};
use crate::{Cell, CellKind, Map, Result, refuse};

/// What a cell of a piece's layer stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Floor,
    Wall,
    /// It lies on top, and takes nothing's place.
    Extra,
}

/// One cell of a piece's layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Dab<I> {
    pub cell: Cell,
    pub level: i32,
    pub part: Part,
    pub ink: I,
}

/// A layer of a [`Painting`]. The numbers are those of [`Painting::layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Ground = 0,
    Walls = 1,
    Decoration = 2,
}

/// One layer of a piece's scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet<I> {
    /// In the scene's cells.
    pub dabs: Vec<Dab<I>>,
    /// The layer of the painting that takes its cells. With none, they stay in the piece's own.
    pub home: Option<Home>,
}

/// What a piece's scene shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Look<I> {
    pub shape: Shape,
    pub sheets: Vec<Sheet<I>>,
    /// For a scene of plain nodes, which stand for every cell of the drawing: whether each
    /// connector brings something to close it with.
    pub prefab_plugs: Option<Vec<bool>>,
    pub can_rotate: bool,
    pub can_mirror: bool,
}

/// The pieces of a kit by their ids, each with its look unless the theme paints it alone.
#[derive(Clone, Debug)]
pub struct Looks<I>(BTreeMap<String, Option<Look<I>>>);

/// What is left to write into the scene of one placed piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Outfit<I> {
    /// An index into the map's pieces.
    pub piece: usize,
    /// The cells of each sheet, on the map. Those that the painting took are gone.
    pub sheets: Vec<Vec<Dab<I>>>,
}

/// Art that pieces can be laid over.
pub trait Tailor: Art {
    /// A tile or a mesh as a piece's scene has it.
    type Ink: Clone + Send + Sync;

    /// `ink` mirrored and turned with its piece.
    fn turned(ink: &Self::Ink, placement: Placement) -> Self::Ink;

    /// Whether a copy of this wall fits beside it.
    fn can_continue(ink: &Self::Ink) -> bool;

    /// `None` if a painting cannot hold it.
    fn stroke(dab: &Dab<Self::Ink>) -> Option<Self::Stroke>;

    /// The cell and the level.
    fn place_of(stroke: &Self::Stroke) -> (Cell, u8);

    fn floor_goes_under_walls(&self) -> bool;

    fn walls_were_given_a_layer(&self) -> bool;

    /// Makes the pieces' cells and the theme's fit each other.
    fn blend(&self, _: &Map, _: &mut Painting<Self::Stroke>, _: &mut [Outfit<Self::Ink>]) {}
}

impl<I> Look<I> {
    /// Refuses a floor that was painted somewhere else than the shape says.
    pub fn check(&self) -> Result<()> {
        let Shape { cells, connectors, origin, .. } = &self.shape;
        let is_drawn = |cell| {
            cells.get(cell).is_some_and(|kind| kind != CellKind::Solid)
                || connectors.iter().any(|own| own.rect.contains(cell))
        };
        let walls = self.cells_of(Part::Wall);
        let is_astray =
            |cell: &&Cell| !is_drawn(**cell - *origin) && walls.binary_search(cell).is_err();
        if let Some(cell) = self.cells_of(Part::Floor).iter().find(is_astray) {
            refuse!(
                "its floor at cell {cell} lies outside the piece's shape. Erase it, or paint the \
                 scene on the same cells as the text or scene that gives the shape."
            );
        }
        Ok(())
    }

    /// Sorted.
    fn cells_of(&self, part: Part) -> Vec<Cell> {
        let dabs = self.sheets.iter().flat_map(|sheet| &sheet.dabs);
        let mut cells: Vec<_> = dabs.filter(|dab| dab.part == part).map(|dab| dab.cell).collect();
        cells.sort_unstable();
        cells
    }

    fn has_floor_under_walls(&self) -> bool {
        let walls = self.cells_of(Part::Wall);
        self.cells_of(Part::Floor).iter().any(|cell| walls.binary_search(cell).is_ok())
    }

    /// Refuses a piece that was placed when its shape or its settings were others.
    fn check_placed(&self, piece: &PlacedPiece, map: &Map) -> Result<()> {
        let Placement { rect, turns, is_mirrored } = piece.placement;
        let at = rect.top_left();
        if turns != 0 && !self.can_rotate {
            refuse!("the map has it turned at cell {at}. Turn can_rotate on, or make a new map.");
        }
        if is_mirrored && !self.can_mirror {
            refuse!("the map has it mirrored at cell {at}. Turn can_mirror on, or make a new map.");
        }
        let drawn = if turns % 2 == 0 { rect.size() } else { rect.size().transposed() };
        let placed = self.shape.connectors.iter().map(|&own| piece.placement.connector_on_map(own));
        let mut floor = self.shape.cells.cells_where(CellKind::is_walkable);
        if drawn != self.shape.cells.size()
            || !placed.eq(piece.connectors.iter().map(|placed| placed.connector))
            || !floor.all(|cell| map.is_walkable(piece.placement.cell_on_map(cell)))
        {
            refuse!(
                "the map has it in another shape at cell {at}. Restore its floor and connectors, \
                 or make a new map."
            );
        }
        Ok(())
    }
}

impl<I> Default for Looks<I> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<I: Clone> Looks<I> {
    pub fn add(&mut self, id: String, look: Option<Look<I>>) -> Result<()> {
        if self.0.insert(id.clone(), look).is_some() {
            refuse!("pieces has the id \"{id}\" twice. Give each piece an id of its own.");
        }
        Ok(())
    }

    /// Refuses a map that was made with other pieces.
    pub fn check(&self, map: &Map) -> Result<()> {
        for piece in map.plan().pieces.iter().filter(|piece| piece.is_authored) {
            let id = &piece.id;
            let Some(look) = self.0.get(id) else {
                refuse!(
                    "The map has the piece \"{id}\" at cell {}, which the layout for depth {} \
                     lacks. Add a DungeonPiece with that id.",
                    piece.placement.rect.top_left(),
                    map.depth()
                );
            };
            let checked = look.as_ref().map_or(Ok(()), |look| look.check_placed(piece, map));
            checked.map_err(|error| error.within(format!("piece \"{id}\"")))?;
        }
        Ok(())
    }

    /// Puts the pieces of `map` into the theme's `painting`, and gives what stays in their scenes.
    pub fn dress<A: Tailor<Ink = I>>(
        &self,
        art: &A,
        map: &Map,
        painting: &mut Painting<A::Stroke>,
    ) -> Vec<Outfit<I>> {
        let Some((cover, mut outfits)) = self.lay(art, map) else { return Vec::new() };
        let Painting { ground, walls, decoration, .. } = painting;
        for (home, layer) in
            [(Home::Ground, ground), (Home::Walls, walls), (Home::Decoration, decoration)]
        {
            layer.retain(|stroke| !cover.hides(home, A::place_of(stroke)));
        }
        art.blend(map, painting, &mut outfits);
        self.hand_over(art, map, &mut outfits, painting);
        outfits
    }

    /// The cells that the theme's decoration blocks, since it keeps out of pieces with a look.
    pub fn obstacles<A: Tailor<Ink = I>>(&self, art: &A, map: &Map) -> Vec<Cell> {
        let mut cells = art.obstacles(map);
        if let Some((cover, _)) = self.lay(art, map) {
            cells.retain(|&cell| !cover.hides(Home::Decoration, (cell, 0)));
        }
        cells
    }

    fn of(&self, piece: &PlacedPiece) -> Option<&Look<I>> {
        self.0.get(&piece.id).filter(|_| piece.is_authored)?.as_ref()
    }

    /// `None` if no piece of `map` has a look.
    fn lay<A: Tailor<Ink = I>>(&self, art: &A, map: &Map) -> Option<(Cover, Vec<Outfit<I>>)> {
        let pieces = map.plan().pieces.iter().enumerate();
        let mut dressed =
            pieces.filter_map(|(index, piece)| Some((index, piece, self.of(piece)?))).peekable();
        dressed.peek()?;
        let mut cover = Cover::new(map.size(), art.floor_goes_under_walls());
        let lay = |(index, piece, look)| Outfit {
            piece: index,
            sheets: cover.lay::<A>(look, piece, map),
        };
        let outfits = dressed.map(lay).collect();
        Some((cover, outfits))
    }

    /// Moves the sheets that have a home into `painting`.
    fn hand_over<A: Tailor<Ink = I>>(
        &self,
        art: &A,
        map: &Map,
        outfits: &mut [Outfit<I>],
        painting: &mut Painting<A::Stroke>,
    ) {
        // A layer holds one thing in a cell, and all walls should be in the same one.
        let splits = art.walls_were_given_a_layer()
            || art.floor_goes_under_walls()
            || self.0.values().flatten().any(Look::has_floor_under_walls);
        let layers = [&mut painting.ground, &mut painting.walls, &mut painting.decoration];
        for outfit in outfits {
            let look = self.of(&map.plan().pieces[outfit.piece]);
            for (sheet, dabs) in look.iter().flat_map(|look| &look.sheets).zip(&mut outfit.sheets) {
                let Some(home) = sheet.home else { continue };
                let home = if home == Home::Walls && !splits { Home::Ground } else { home };
                layers[home as usize].extend(dabs.drain(..).filter_map(|dab| A::stroke(&dab)));
            }
        }
        for layer in layers {
            layer.sort_by_key(|stroke| {
                let (cell, _) = A::place_of(stroke);
                (cell.y, cell.x)
            });
        }
    }
}
