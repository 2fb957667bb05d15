//! Which of a piece's cells reach the map, and which of the theme's they hide.

use rustc_hash::FxHashSet;

use super::{Dab, Home, Look, Part, Tailor};
use crate::grid::Grid;
use crate::map::PlacedPiece;
use crate::{Cell, CellKind, Map, Size};

const EVERY_LEVEL: u8 = u8::MAX;

pub struct Cover {
    /// How many levels of each layer are hidden in a cell. Above them the theme goes on, so that
    /// its higher walls and its ceiling close a lower piece.
    levels: Grid<[u8; 3]>,
    floor_goes_under_walls: bool,
}

impl Cover {
    pub fn new(size: Size, floor_goes_under_walls: bool) -> Self {
        Self { levels: Grid::new(size, [0; 3]), floor_goes_under_walls }
    }

    pub fn hides(&self, home: Home, (cell, level): (Cell, u8)) -> bool {
        self.levels.get(cell).is_some_and(|levels| level < levels[home as usize])
    }

    /// The cells of each sheet on the map.
    pub fn lay<A: Tailor>(
        &mut self,
        look: &Look<A::Ink>,
        piece: &PlacedPiece,
        map: &Map,
    ) -> Vec<Vec<Dab<A::Ink>>> {
        self.hide_footprint(look, piece);
        let (shape, placement) = (&look.shape, piece.placement);
        let on_map = |cell: Cell| placement.cell_on_map(cell - shape.origin);
        let walls: FxHashSet<_> = look.cells_of(Part::Wall).into_iter().collect();
        // A wall that would stand in a joint gives way, and so does the floor beneath it.
        let stands = |cell: Cell| walls.contains(&cell) && !map.is_walkable(on_map(cell));
        let is_floor =
            |cell| shape.cells.get(cell - shape.origin).is_some_and(CellKind::is_walkable);
        let is_kept = |dab: &&Dab<A::Ink>| match dab.part {
            Part::Floor => is_floor(dab.cell) || stands(dab.cell),
            Part::Wall => stands(dab.cell),
            Part::Extra => true,
        };
        let place = |dab: &Dab<A::Ink>| Dab {
            cell: on_map(dab.cell),
            ink: A::turned(&dab.ink, placement),
            ..*dab
        };
        let sheets = look.sheets.iter().map(|sheet| sheet.dabs.iter().filter(is_kept).map(place));
        let mut sheets: Vec<Vec<_>> = sheets.map(Iterator::collect).collect();
        wall_up::<A>(&mut sheets, piece);
        sheets.iter().flatten().for_each(|dab| self.hide_beneath(dab));
        sheets
    }

    /// The designer furnishes a piece, and a prefab stands for all of its drawing.
    fn hide_footprint<I>(&mut self, look: &Look<I>, piece: &PlacedPiece) {
        let shape = &look.shape;
        let is_connector = |cell| shape.connectors.iter().any(|own| own.rect.contains(cell));
        let drawn = shape.cells.cells_where(|kind| kind != CellKind::Solid);
        let drawn = drawn.filter(|&cell| !is_connector(cell));
        let connectors = piece.connectors.iter().zip(look.prefab_plugs.iter().flatten());
        let plugged = connectors.filter(|&(placed, &has_plug)| has_plug && !placed.is_open);
        let cells = drawn.map(|cell| piece.placement.cell_on_map(cell));
        for cell in cells.chain(plugged.flat_map(|(placed, _)| placed.connector.rect.cells())) {
            self.hide(Home::Decoration, cell, EVERY_LEVEL);
            if look.prefab_plugs.is_some() {
                self.hide(Home::Ground, cell, EVERY_LEVEL);
                self.hide(Home::Walls, cell, EVERY_LEVEL);
            }
        }
    }

    fn hide_beneath<I>(&mut self, &Dab { cell, level, part, .. }: &Dab<I>) {
        let levels = (level + 1).clamp(1, EVERY_LEVEL.into()) as u8;
        if part == Part::Wall {
            self.hide(Home::Walls, cell, levels);
            self.hide(Home::Decoration, cell, EVERY_LEVEL);
        }
        if part == Part::Floor || part == Part::Wall && !self.floor_goes_under_walls {
            self.hide(Home::Ground, cell, levels);
        }
    }

    fn hide(&mut self, home: Home, cell: Cell, levels: u8) {
        if self.levels.bounds().contains(cell) {
            let hidden = &mut self.levels[cell][home as usize];
            *hidden = levels.max(*hidden);
        }
    }
}

/// Runs a piece's own wall on across the gaps that it left for connectors that stayed unused.
fn wall_up<A: Tailor>(sheets: &mut [Vec<Dab<A::Ink>>], piece: &PlacedPiece) {
    let is_wall_at = |dab: &Dab<A::Ink>, cell| dab.part == Part::Wall && dab.cell == cell;
    for connector in piece.connectors.iter().filter(|own| !own.is_open).map(|own| own.connector) {
        for cell in connector.rect.cells() {
            if sheets.iter().flatten().any(|dab| is_wall_at(dab, cell)) {
                continue;
            }
            let before = cell.step(connector.facing.across().opposite());
            for sheet in sheets.iter_mut() {
                let models =
                    sheet.iter().filter(|dab| is_wall_at(dab, before) && A::can_continue(&dab.ink));
                let copies: Vec<_> = models.map(|model| Dab { cell, ..model.clone() }).collect();
                sheet.extend(copies);
            }
        }
    }
}
