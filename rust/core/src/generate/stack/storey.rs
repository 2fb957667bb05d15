//! One storey while it gets its stairs and open halls.

use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::carving::{Carving, ZoneId};
use crate::generate::edit::piece_cells;
use crate::map::{Surface, SurfaceTypes};
use crate::{Cell, CellKind, Direction, Rect};

/// How many cells are tried for one that is floor.
const FLOOR_TRIES: usize = 12;

/// The part of a stair that lies on one storey.
#[derive(Clone, Copy, Debug)]
pub struct Well {
    pub cells: Rect,
    pub landing: Cell,
    /// The way from the landing onto the stair.
    pub facing: Direction,
    pub leads_up: bool,
    /// Whether the stair leads to the next storey, and not back to the one before.
    pub leads_on: bool,
}

impl Well {
    /// Its cells and its landing.
    pub fn strip(self) -> Rect {
        self.cells.union(Rect::of(self.landing))
    }

    pub fn surface(self) -> &'static str {
        if self.leads_up { Surface::STAIR_UP } else { Surface::STAIR_DOWN }
    }
}

#[derive(Clone)]
pub struct Storey {
    pub carving: Carving,
    pub has_doors: bool,
    /// Whether it had surfaces before it had stairs.
    pub has_own_surfaces: bool,
    pub wells: Vec<Well>,
    /// The cells of its authored pieces, if it has any.
    pub pieces: Option<BitGrid>,
    /// The rectangle around the floor that the layout carved.
    pub extent: Rect,
    /// The zone of each of the marks' cells.
    mark_zones: Vec<ZoneId>,
}

impl Storey {
    /// `carving` must be complete, and `types` must have the surfaces of stairs.
    pub fn new(mut carving: Carving, has_doors: bool, types: &SurfaceTypes) -> Self {
        (carving.hangs_doors, carving.is_connected) = (false, true);
        carving.surfaces.set_known(types.clone());
        let (extent, mark_zones) = (extent_of(&carving), carving.mark_zones());
        let has_own_surfaces = !carving.surfaces.is_empty();
        let mut storey = Self {
            carving,
            has_doors,
            has_own_surfaces,
            wells: Vec::new(),
            pieces: None,
            extent,
            mark_zones,
        };
        storey.find_pieces();
        storey
    }

    /// The pieces that reach into `rect` become rooms like any other, which the theme paints.
    pub fn give_up_pieces(&mut self, rect: Rect) {
        let pieces = self.carving.plan.pieces.iter_mut();
        pieces
            .filter(|it| it.placement.rect.intersects(rect))
            .for_each(|it| it.is_authored = false);
        self.find_pieces();
    }

    fn find_pieces(&mut self) {
        let has_any = self.carving.plan.pieces.iter().any(|piece| piece.is_authored);
        self.pieces = has_any.then(|| piece_cells(&self.carving));
    }

    pub fn has_piece_in(&self, rect: Rect) -> bool {
        self.pieces.as_ref().is_some_and(|pieces| pieces.any_in(rect))
    }

    /// Cells outside the storey are solid.
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.carving.cells.get(cell).unwrap_or_default()
    }

    /// Whether `cell` is of that kind, and has no surface.
    pub fn is_plain(&self, cell: Cell, kind: CellKind) -> bool {
        self.kind(cell) == kind && self.carving.surfaces.letter_at(cell) == 0
    }

    /// A random cell, which is floor unless the floor is very sparse.
    pub fn sample(&self, rng: &mut Stream) -> Cell {
        let mut cell = any_cell(self.extent, rng);
        for _ in 1..FLOOR_TRIES {
            if self.carving.is_open(cell) {
                break;
            }
            cell = any_cell(self.extent, rng);
        }
        cell
    }

    /// Closes `cells`, and gives them the surface with that id.
    pub fn cover(&mut self, cells: Rect, id: &str) {
        // The cells can be a procedural piece's connector, or all its floor.
        self.carving.is_reshaped |= !self.carving.plan.pieces.is_empty();
        self.carving.set(cells, CellKind::Solid, ZoneId::ROCK);
        self.carving.surfaces.fill(cells, self.carving.surfaces.known().letter_of(id));
    }

    /// The carving, without marks on cells that stairs and openings have taken.
    pub fn finish(self) -> Carving {
        let Self { mut carving, wells, mark_zones, .. } = self;
        carving.move_marks_into(&mark_zones);
        carving.marks.spots.retain(|spot| {
            carving.cells[spot.cell].is_walkable() && wells.iter().all(|it| it.landing != spot.cell)
        });
        carving
    }
}

pub fn any_cell(rect: Rect, rng: &mut Stream) -> Cell {
    // One draw serves both axes. It is a little uneven, which does no harm here.
    let bits = rng.bits();
    let along = |bits: u64, length: i32| (((bits & 0xffff_ffff) * length as u64) >> 32) as i32;
    rect.top_left() + Cell::new(along(bits, rect.width), along(bits >> 32, rect.height))
}

/// Most layouts fill their frame, so this looks inward from each side.
fn extent_of(carving: &Carving) -> Rect {
    let mut rect = carving.frame.inner();
    for side in Direction::ALL {
        let is_closed = |rect: Rect| !carving.cells.any_in(rect.edge(side), CellKind::is_walkable);
        while !rect.is_empty() && is_closed(rect) {
            rect = rect.intersection(rect.moved(side.opposite().offset()));
        }
    }
    rect
}
