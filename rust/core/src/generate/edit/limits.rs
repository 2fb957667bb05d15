//! What an edit must leave as it is.

use crate::base::grid::{BitGrid, Regions};
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::secret_doors;
use crate::map::{Areas, SpawnKind};
use crate::{Cell, CellKind, Direction, Rect};

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub style: DigStyle,
    /// Whether every area stays, in one part, and touches exactly the areas that it touched.
    pub keeps_links: bool,
    /// Whether a vault may add a room, or replace one.
    pub may_stamp: bool,
    pub room: Option<Room>,
}

/// The limits of an edit of one room.
#[derive(Clone, Debug)]
pub struct Room {
    pub rect: Rect,
    /// Whether the room is a piece, or holds one.
    pub is_piece: bool,
    /// Further cells that never change.
    pub fixed: BitGrid,
}

/// The cells that the limits and the carving's marks protect.
pub struct Protection {
    /// These never change.
    pub fixed: BitGrid,
    /// These stay walkable.
    pub pinned: BitGrid,
    /// For each area, whether it may not grow, because a way could then lead round its lock.
    pub holds_lock: Vec<bool>,
}

/// The rectangles of the authored pieces, with the wall that a drawing leaves out and the floor round a
/// vault that stands free.
pub fn piece_cells(carving: &Carving) -> BitGrid {
    let mut cells = BitGrid::new(carving.frame.size);
    for piece in carving.plan.pieces.iter().filter(|piece| piece.is_authored) {
        let rect = piece.placement.rect;
        let is_wall = |cell: Cell| {
            carving.is_rock(cell)
                || piece.connectors.iter().any(|it| it.connector.rect.contains(cell))
        };
        let mut edge = Direction::ALL.into_iter().flat_map(|way| rect.edge(way).cells());
        let is_walled = !piece.connectors.is_empty() && edge.all(is_wall);
        cells.fill(rect.grown(i32::from(!is_walled)), true);
    }
    cells
}

impl Protection {
    pub fn new(carving: &Carving, areas: &Areas, open: &BitGrid, limits: &Limits) -> Self {
        let (mut fixed, mut pinned) = (piece_cells(carving), BitGrid::new(open.size()));
        let mut holds_lock = vec![false; areas.count()];
        for piece in carving.plan.pieces.iter().filter(|piece| piece.is_authored) {
            for placed in piece.connectors.iter().filter(|placed| placed.is_open) {
                pinned.fill(placed.connector.rect.moved(placed.connector.facing.offset()), true);
            }
        }
        for spot in &carving.marks.spots {
            pinned.set(spot.cell, true);
            if spot.kind.stands_in_doorway() {
                fixed.fill(Rect::of(spot.cell).grown(1), true);
            }
            if let (SpawnKind::Lock, Some(area)) = (spot.kind, areas.at(spot.cell)) {
                holds_lock[area.index()] = true;
            }
        }
        let doorways = carving.marks.locks.iter().flat_map(|lock| &lock.doorways);
        doorways.for_each(|doorway| fixed.fill(doorway.rect.grown(1), true));
        if let Some(kept) = secret_doors::kept_cells(carving) {
            fixed = fixed.or(&kept);
        }
        if let Some(room) = &limits.room {
            fixed = fixed.or(&room.fixed);
        }
        if limits.keeps_links {
            let doors = BitGrid::of(&carving.cells, |kind| kind == CellKind::Door);
            let contacts = contacts(areas, open).or(&doors);
            fixed = fixed.or(&contacts.grown().without(open)).or(&doors);
            pinned = pinned.or(&contacts).or(&doors.grown());
        }
        let fixed = with_whole_walls(fixed, carving, open);
        Self { pinned: pinned.or(&fixed).and(open), fixed, holds_lock }
    }
}

/// The cells beside another area.
fn contacts(areas: &Areas, open: &BitGrid) -> BitGrid {
    let both_sides = |changes: BitGrid, way: Direction| {
        let second = changes.and(open).and(&open.shifted(way));
        second.shifted(way.opposite()).or(&second)
    };
    both_sides(BitGrid::changes_in_rows(&areas.ids), Direction::Right)
        .or(&both_sides(BitGrid::changes_in_columns(&areas.ids), Direction::Down))
}

/// Adds the rock that keeps fixed walls thick enough, whatever no tunnel could reach, and the border.
fn with_whole_walls(mut fixed: BitGrid, carving: &Carving, open: &BitGrid) -> BitGrid {
    let inside = BitGrid::of_rect(fixed.size(), carving.frame.inner());
    if fixed.count() > 0 {
        let (side, rock) = (carving.frame.min_wall_thickness, carving.rock_cells());
        let corners = (1..side).fold(fixed.clone().and(&rock), |cells, _| {
            let cells = cells.shifted(Direction::Left).or(&cells);
            cells.shifted(Direction::Up).or(&cells)
        });
        fixed = fixed.or(&rock.square_corners(side).and(&corners).squares(side));

        let diggable = Regions::of(&inside.clone().without(&fixed).or(open));
        let mut has_floor = vec![false; diggable.count()];
        diggable.iter().for_each(|(run, region)| has_floor[region] |= open.any_in(run.rect()));
        let enclosed = diggable.iter().filter(|&(_, region)| !has_floor[region]);
        enclosed.for_each(|(run, _)| fixed.fill(run.rect(), true));
    }
    fixed.or(&inside.inverted())
}
