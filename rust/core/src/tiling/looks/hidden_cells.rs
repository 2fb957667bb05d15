//! Which of a piece's cells are painted, and which of the theme's cells they hide.

use rustc_hash::FxHashSet;

use super::look::{CellUsage, LayerKind, PieceCell, PieceLook};
use super::piece_art::PieceArt;
use crate::base::grid::Grid;
use crate::map::PlacedPiece;
use crate::{Cell, CellKind, Map, Rect, Size};

const EVERY_LEVEL: u8 = u8::MAX;

pub struct HiddenCells {
    /// How many levels of each layer are hidden in a cell. The theme is still painted above those
    /// levels, so that the theme's higher walls and ceiling close a lower piece.
    levels: Grid<[u8; 3]>,
    floor_goes_under_walls: bool,
}

impl HiddenCells {
    pub fn new(size: Size, floor_goes_under_walls: bool) -> Self {
        Self { levels: Grid::new(size, [0; 3]), floor_goes_under_walls }
    }

    pub fn hides(&self, target: LayerKind, (cell, level): (Cell, u8)) -> bool {
        self.levels.get(cell).is_some_and(|levels| level < levels[target as usize])
    }

    /// Whether a piece has its own wall or door where `cells` meet. The outside of a piece's wall
    /// still gets the theme's, because that wall may be too thin to close a corridor beside it.
    pub fn hides_edge(&self, map: &Map, cells: Rect, level: u8) -> bool {
        let has_rock = cells.cells().any(|cell| map.is_rock(cell));
        cells.cells().all(|cell| match has_rock && !map.is_rock(cell) {
            true => self.hides(LayerKind::Decoration, (cell, 0)),
            false => self.hides(LayerKind::Walls, (cell, level)),
        })
    }

    /// The cells of each layer of `look` at their map positions. Hides the theme's cells beneath
    /// them.
    pub fn place_piece<A: PieceArt>(
        &mut self,
        look: &PieceLook<A::Content>,
        piece: &PlacedPiece,
        map: &Map,
    ) -> Vec<Vec<PieceCell<A::Content>>> {
        self.hide_footprint(look, piece);
        let (shape, placement) = (&look.shape, piece.placement);
        let on_map = |cell: Cell| placement.cell_on_map(cell - shape.origin);
        let walls: FxHashSet<_> = look.cells_of(CellUsage::Wall).into_iter().collect();
        // A wall in a joint is left out, and so is the floor beneath that wall.
        let stands = |cell: Cell| walls.contains(&cell) && map.is_rock(on_map(cell));
        // A surface takes the place of the piece's floor.
        let is_floor = |cell| {
            shape.cells.get(cell - shape.origin).is_some_and(CellKind::is_walkable)
                && map.is_walkable(on_map(cell))
                && map.surface(on_map(cell)).is_none()
        };
        let is_kept = |piece_cell: &&PieceCell<A::Content>| match piece_cell.usage {
            CellUsage::Floor => is_floor(piece_cell.cell) || stands(piece_cell.cell),
            CellUsage::Wall => stands(piece_cell.cell),
            CellUsage::Extra => true,
        };
        let place = |piece_cell: &PieceCell<A::Content>| PieceCell {
            cell: on_map(piece_cell.cell),
            content: A::turned(&piece_cell.content, placement),
            ..*piece_cell
        };
        let layers = look
            .layers
            .iter()
            .map(|piece_layer| piece_layer.cells.iter().filter(is_kept).map(place));
        let mut layers: Vec<Vec<_>> = layers.map(Iterator::collect).collect();
        wall_up::<A>(&mut layers, piece);
        layers.iter().flatten().for_each(|piece_cell| self.hide_beneath(piece_cell));
        layers
    }

    /// Hides the theme's decoration inside a piece, because the designer decorates the piece. A
    /// prefab also hides the theme's floor and walls.
    fn hide_footprint<C>(&mut self, look: &PieceLook<C>, piece: &PlacedPiece) {
        let drawn = look.shape.cells.bounds().cells().filter(|&cell| look.owns(cell));
        let connectors = piece.connectors.iter().zip(look.prefab_plugs.iter().flatten());
        let plugged = connectors.filter(|&(placed, &has_plug)| has_plug && !placed.is_open);
        let cells = drawn.map(|cell| piece.placement.cell_on_map(cell));
        for cell in cells.chain(plugged.flat_map(|(placed, _)| placed.connector.rect.cells())) {
            self.hide(LayerKind::Decoration, cell, EVERY_LEVEL);
            if look.prefab_plugs.is_some() {
                self.hide(LayerKind::Ground, cell, EVERY_LEVEL);
                self.hide(LayerKind::Walls, cell, EVERY_LEVEL);
            }
        }
    }

    fn hide_beneath<C>(&mut self, &PieceCell { cell, level, usage, .. }: &PieceCell<C>) {
        let levels = (level + 1).clamp(1, EVERY_LEVEL.into()) as u8;
        if usage == CellUsage::Wall {
            self.hide(LayerKind::Walls, cell, levels);
            self.hide(LayerKind::Decoration, cell, EVERY_LEVEL);
        }
        if usage == CellUsage::Floor || usage == CellUsage::Wall && !self.floor_goes_under_walls {
            self.hide(LayerKind::Ground, cell, levels);
        }
    }

    fn hide(&mut self, target: LayerKind, cell: Cell, levels: u8) {
        if self.levels.bounds().contains(cell) {
            let hidden = &mut self.levels[cell][target as usize];
            *hidden = levels.max(*hidden);
        }
    }
}

/// Continues a piece's own wall across the gaps of its closed connectors.
fn wall_up<A: PieceArt>(layers: &mut [Vec<PieceCell<A::Content>>], piece: &PlacedPiece) {
    let is_wall_at = |piece_cell: &PieceCell<A::Content>, cell| {
        piece_cell.usage == CellUsage::Wall && piece_cell.cell == cell
    };
    for connector in piece.connectors.iter().filter(|own| !own.is_open).map(|own| own.connector) {
        for cell in connector.rect.cells() {
            if layers.iter().flatten().any(|piece_cell| is_wall_at(piece_cell, cell)) {
                continue;
            }
            let before = cell.step(connector.facing.across().opposite());
            for piece_layer in layers.iter_mut() {
                let models = piece_layer.iter().filter(|piece_cell| {
                    is_wall_at(piece_cell, before) && A::can_continue(&piece_cell.content)
                });
                let copies: Vec<_> =
                    models.map(|model| PieceCell { cell, ..model.clone() }).collect();
                piece_layer.extend(copies);
            }
        }
    }
}
