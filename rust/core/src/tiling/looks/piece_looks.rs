//! The looks of all pieces, and how they replace the theme's cells.

use std::collections::BTreeMap;

use super::hidden_cells::HiddenCells;
use super::look::{KeptCells, LayerKind, PieceLook};
use super::piece_art::PieceArt;
use crate::map::PlacedPiece;
use crate::tiling::art::{Art, Painting};
use crate::{Cell, CellKind, Map, Result, refuse};

/// The look of each piece of a kit, by id. A piece without a look is painted by the theme alone.
#[derive(Clone, Debug)]
pub struct PieceLooks<C>(BTreeMap<String, Option<PieceLook<C>>>);

type Painted<A> = (Painting<<A as Art>::Painted>, Vec<KeptCells<<A as PieceArt>::Content>>);

impl<C> Default for PieceLooks<C> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<C: Clone> PieceLooks<C> {
    pub fn add(&mut self, id: String, look: Option<PieceLook<C>>) -> Result<()> {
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

    /// Paints `map` with the theme and the pieces. Also returns the cells that stay in the pieces'
    /// scenes.
    pub fn paint<A: PieceArt<Content = C>>(&self, art: &A, map: &Map) -> Result<Painted<A>> {
        let mut painting = art.paint(map)?;
        let doorless = self.without_prefab_doors(map);
        if let Some(doorless) = &doorless {
            // Decoration keeps clear of doors, so it stays that of the real map.
            painting = Painting { decoration: painting.decoration, ..art.paint(doorless)? };
        }
        let kept_cells = self.paint_over(art, doorless.as_ref().unwrap_or(map), &mut painting);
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
        let Painting { ground, walls, decoration, .. } = painting;
        for (target, layer) in [
            (LayerKind::Ground, ground),
            (LayerKind::Walls, walls),
            (LayerKind::Decoration, decoration),
        ] {
            layer.retain(|painted| !hidden_cells.hides(target, A::place_of(painted)));
        }
        art.blend(map, painting, &mut kept_cells);
        self.move_into_painting(art, map, &mut kept_cells, painting);
        kept_cells
    }

    /// The cells that the theme's decoration blocks, except inside pieces with a look, which get no
    /// decoration.
    pub fn obstacles<A: PieceArt<Content = C>>(&self, art: &A, map: &Map) -> Vec<Cell> {
        let mut cells = art.obstacles(map);
        if let Some((hidden_cells, _)) = self.place_pieces(art, map) {
            cells.retain(|&cell| !hidden_cells.hides(LayerKind::Decoration, (cell, 0)));
        }
        cells
    }

    fn of(&self, piece: &PlacedPiece) -> Option<&PieceLook<C>> {
        self.0.get(&piece.id).filter(|_| piece.is_authored)?.as_ref()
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
        let place = |(index, piece, look)| KeptCells {
            piece: index,
            layers: hidden_cells.place_piece::<A>(look, piece, map),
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
            || self.0.values().flatten().any(PieceLook::has_floor_under_walls);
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
