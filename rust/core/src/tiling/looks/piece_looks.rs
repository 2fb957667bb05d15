//! The looks of all pieces, and how they replace the theme's cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::hidden_cells::HiddenCells;
use super::look::{CellUsage, KeptCells, LayerKind, PieceLook};
use super::piece_art::PieceArt;
use crate::map::{CellReader, EditedMap, PlacedPiece};
use crate::tiling::art::{Art, Painting};
use crate::tiling::tall_pieces::TallPiece;
use crate::{Cell, CellKind, Map, Rect, Result, refuse};

/// The look of each piece of a kit, by id. A piece without a look is painted by the theme alone.
#[derive(Clone, Debug)]
pub struct PieceLooks<C> {
    looks: BTreeMap<String, Option<PieceLook<C>>>,
    /// How far any scene has cells outside its piece's drawing.
    overhang: i32,
}

pub type Painted<A> = (Painting<<A as Art>::Painted>, Vec<KeptCells<<A as PieceArt>::Content>>);

impl<C> Default for PieceLooks<C> {
    fn default() -> Self {
        Self { looks: BTreeMap::new(), overhang: 0 }
    }
}

impl<C: Clone> PieceLooks<C> {
    pub fn add(&mut self, id: String, look: Option<PieceLook<C>>) -> Result<()> {
        self.overhang = self.overhang.max(look.as_ref().map_or(0, PieceLook::overhang));
        if self.looks.insert(id.clone(), look).is_some() {
            refuse!("pieces has the id \"{id}\" twice. Give each piece an id of its own.");
        }
        Ok(())
    }

    /// Refuses a map that was made with other pieces.
    pub fn check(&self, map: &Map) -> Result<()> {
        for piece in map.plan().pieces.iter().filter(|piece| piece.is_authored) {
            let id = &piece.id;
            let Some(look) = self.looks.get(id) else {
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

    /// Refuses a map that was made with other pieces, or that was edited where a piece's scene is.
    pub fn check_edited(&self, map: &EditedMap) -> Result<()> {
        let original = map.original();
        self.check(original)?;
        let look = |map: &dyn CellReader, cell| (map.is_walkable(cell), map.surface(cell).cloned());
        let cells = map.edited_cells().filter(|&cell| look(map, cell) != look(&**original, cell));
        self.check_editable(original, &cells.collect::<Vec<_>>())
            .map_err(|error| error.within("The map has an edit that cannot be shown"))
    }

    /// Refuses a change to a cell that a piece's scene shows. Its connectors may change.
    pub fn check_editable(&self, map: &Map, cells: &[Cell]) -> Result<()> {
        let around = Rect::around(cells);
        let near = self.within(map, around).into_iter().map(|index| &map.plan().pieces[index]);
        let mut given: Option<FxHashSet<_>> = None;
        for (piece, look) in near.filter_map(|piece| Some((piece, self.of(piece)?))) {
            let cells = given.get_or_insert_with(|| cells.iter().copied().collect());
            let is_owned = |&cell: &Cell| {
                cells.contains(&cell) && look.owns(piece.placement.cell_in_drawing(cell))
            };
            if let Some(cell) = piece.placement.rect.intersection(around).cells().find(is_owned) {
                refuse!("cell {cell} belongs to the scene of the piece \"{}\".", piece.id);
            }
        }
        Ok(())
    }

    /// The indexes of the pieces with a look that may show something in `rect`.
    pub(crate) fn within(&self, map: &Map, rect: Rect) -> Vec<usize> {
        let pieces = map.plan().pieces.iter().enumerate().take_while(|_| !self.looks.is_empty());
        let near =
            pieces.filter(|(_, it)| self.extent(it).intersects(rect) && self.of(it).is_some());
        near.map(|(index, _)| index).collect()
    }

    /// A rectangle around every cell that the scene of `piece` has.
    pub(crate) fn extent(&self, piece: &PlacedPiece) -> Rect {
        piece.placement.rect.grown(self.overhang)
    }

    /// Paints `map` with the theme and the pieces. Also returns the cells that stay in the pieces'
    /// scenes.
    pub fn paint<A: PieceArt<Content = C>>(&self, art: &A, map: &Map) -> Result<Painted<A>> {
        let mut painting = art.paint(map)?;
        let doorless = self.without_prefab_doors(map);
        if let Some(doorless) = &doorless {
            // Decoration keeps clear of doors, so it stays that of the real map.
            let Painting { decoration, scenes, .. } = painting;
            painting = Painting { decoration, scenes, ..art.paint(doorless)? };
        }
        let kept_cells = self.paint_over(art, doorless.as_ref().unwrap_or(map), &mut painting);
        map.as_storey().into_iter().for_each(|storey| art.add_stairs(map, storey, &mut painting));
        Ok((painting, kept_cells))
    }

    /// Paints the pieces of `map` over the theme's `painting`, and returns the cells that stay in
    /// the pieces' scenes.
    pub fn paint_over<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &Map,
        painting: &mut Painting<A::Painted>,
    ) -> Vec<KeptCells<C>> {
        let Some((hidden_cells, mut kept_cells)) = self.place_pieces(art, map) else {
            return Vec::new();
        };
        let Painting { ground, walls, decoration, scenes, .. } = painting;
        scenes.retain(|it| !hidden_cells.hides(LayerKind::Decoration, (it.cell, 0)));
        for (target, layer) in [
            (LayerKind::Ground, ground),
            (LayerKind::Walls, walls),
            (LayerKind::Decoration, decoration),
        ] {
            layer.retain(|painted| !hidden_cells.hides(target, A::place_of(painted)));
        }
        let is_hidden =
            |it: &_| hidden_cells.hides_edge(map, A::cells_at_edge(it), A::place_of(it).1);
        painting.edges.retain(|painted| !is_hidden(painted));
        art.blend(map, painting, &mut kept_cells);
        let tall = art.ceiling_level(map).map(|level| self.taller_than(level, map, &kept_cells));
        if let Some(tall) = tall.filter(|tall| !tall.is_empty()) {
            art.raise_ceiling(map, &tall, painting);
        }
        self.move_into_painting(art, map, &mut kept_cells, painting);
        kept_cells
    }

    /// The cells that the theme's decoration blocks, except inside pieces with a look, which get no
    /// decoration.
    pub fn obstacles<A: PieceArt<Content = C>>(&self, art: &A, map: &Map) -> Vec<Cell> {
        if let Some(stack) = map.stack() {
            let storeys = (0..stack.storey_count).filter_map(|it| Some((it, map.storey_map(it)?)));
            let cells = storeys.flat_map(|(index, storey)| {
                self.obstacles(art, storey).into_iter().map(move |cell| stack.on_sheet(cell, index))
            });
            return cells.collect();
        }
        let mut cells = art.obstacles(map);
        if let Some((hidden_cells, _)) = self.place_pieces(art, map) {
            cells.retain(|&cell| !hidden_cells.hides(LayerKind::Decoration, (cell, 0)));
        }
        cells
    }

    /// The most levels that the walls of any piece have.
    pub fn wall_height(&self) -> u8 {
        self.looks.values().flatten().map(PieceLook::wall_height).max().unwrap_or(0)
    }

    fn taller_than(&self, level: u8, map: &Map, kept_cells: &[KeptCells<C>]) -> Vec<TallPiece> {
        let tall = |kept: &KeptCells<C>| {
            let piece = &map.plan().pieces[kept.piece];
            let look = self.of(piece).filter(|look| look.wall_height() > level)?;
            let own = look.shape.cells.bounds().cells().filter(|&cell| look.owns(cell));
            let walls = kept.layers.iter().flatten().filter(|it| it.usage == CellUsage::Wall);
            Some(TallPiece {
                cells: own.map(|cell| piece.placement.cell_on_map(cell)).collect(),
                walls: walls.map(|wall| (wall.cell, wall.level)).collect(),
                height: look.wall_height(),
            })
        };
        kept_cells.iter().filter_map(tall).collect()
    }

    fn of(&self, piece: &PlacedPiece) -> Option<&PieceLook<C>> {
        self.looks.get(&piece.id).filter(|_| piece.is_authored)?.as_ref()
    }

    /// `map` with corridor in place of each door in a prefab's wall, where the theme's frame would
    /// not fit. `None` if there is no such door.
    fn without_prefab_doors(&self, map: &Map) -> Option<Map> {
        let is_prefab =
            |piece: &&PlacedPiece| self.of(piece).is_some_and(|look| look.prefab_plugs.is_some());
        let connectors = map.plan().pieces.iter().filter(is_prefab).flat_map(|own| &own.connectors);
        let cells = connectors.flat_map(|placed| placed.connector.rect.cells());
        let mut doors = cells.filter(|&cell| map.cell(cell) == CellKind::Door).peekable();
        doors.peek()?;
        let mut doorless = map.clone();
        doors.for_each(|cell| doorless.cells[cell] = CellKind::Corridor);
        Some(doorless)
    }

    /// `None` if no piece of `map` has a look.
    fn place_pieces<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &Map,
    ) -> Option<(HiddenCells, Vec<KeptCells<C>>)> {
        let pieces = map.plan().pieces.iter().enumerate();
        let mut with_looks =
            pieces.filter_map(|(index, piece)| Some((index, piece, self.of(piece)?))).peekable();
        with_looks.peek()?;
        let mut hidden_cells = HiddenCells::new(map.size(), art.floor_goes_under_walls());
        let place = |(index, piece, look): (_, &PlacedPiece, _)| KeptCells {
            piece: index,
            layers: hidden_cells.place_piece::<A>(look, piece, map),
            open_connectors: piece.connectors.iter().map(|placed| placed.is_open).collect(),
        };
        let kept_cells = with_looks.map(place).collect();
        Some((hidden_cells, kept_cells))
    }

    /// Moves each piece layer that has a `target` into `painting`.
    fn move_into_painting<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &Map,
        kept_cells: &mut [KeptCells<C>],
        painting: &mut Painting<A::Painted>,
    ) {
        // A layer holds one tile or mesh in a cell, so walls that stand on floor need their own
        // layer. All other walls then go to that layer too.
        let splits = art.walls_were_given_a_layer()
            || art.floor_goes_under_walls()
            || self.looks.values().flatten().any(PieceLook::has_floor_under_walls);
        let targets = [&mut painting.ground, &mut painting.walls, &mut painting.decoration];
        for kept in kept_cells {
            let look = self.of(&map.plan().pieces[kept.piece]);
            for (piece_layer, cells) in
                look.iter().flat_map(|look| &look.layers).zip(&mut kept.layers)
            {
                let Some(target) = piece_layer.target else { continue };
                let target =
                    if target == LayerKind::Walls && !splits { LayerKind::Ground } else { target };
                targets[target as usize]
                    .extend(cells.drain(..).filter_map(|piece_cell| A::painted(&piece_cell)));
            }
        }
        for layer in targets {
            layer.sort_by_key(|painted| {
                let (cell, _) = A::place_of(painted);
                (cell.y, cell.x)
            });
        }
    }
}
