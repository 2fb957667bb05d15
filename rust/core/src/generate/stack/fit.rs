//! How well a stair suits one storey.
//!
//! ```text
//! by a wall     in a niche    at a corridor's end
//! #######       ...#####      #######
//! ..AAA..       ...AAA##      ,,,AAA#
//! .......       ...#####      #######
//! ```

use super::storey::{Storey, Well};
use crate::{Cell, CellKind, Direction, Rect};

/// The cells between two stairs of one storey, so that each can have floor all round.
const GAP: i32 = 2;

/// From the best to the worst. The numbers are their costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Along the straight wall of a room, or at the end of a corridor.
    Snug = 0,
    /// In a niche in the wall of a room, or along a ragged wall.
    Good = 1,
    /// In the middle of a room.
    Free = 2,
    /// In the rock, at the end of a new corridor.
    Tunnel = 6,
    /// In a small new room.
    NewRoom = 12,
    /// As `NewRoom`, where an authored piece is.
    OverPiece = 1000,
}

impl Fit {
    /// Whether more than the stair's own cells must change.
    pub fn needs_digging(self) -> bool {
        self >= Self::Tunnel
    }
}

impl Storey {
    /// `None` if `well` is too near the border or another stair.
    pub fn fit(&self, well: Well) -> Option<Fit> {
        let (inner, strip) = (self.carving.frame.inner(), well.strip());
        if !inner.encloses(strip)
            || self.wells.iter().any(|it| it.strip().grown(GAP).intersects(strip))
        {
            return None;
        }
        let has_space = inner.encloses(well.cells.grown(1));
        if self.has_piece_in(well.cells.grown(1)) {
            return has_space.then_some(Fit::OverPiece);
        }
        let natural = match self.kind(well.cells.top_left()) {
            CellKind::Solid => self.fit_in_rock(well),
            CellKind::Room | CellKind::Corridor => self.fit_on_floor(well),
            _ => None,
        };
        let is_by_door =
            || self.carving.cells.any_in(strip.grown(1), |kind| kind == CellKind::Door);
        // No tunnel passes beside a stair, so the next stair needs some floor that is farther away.
        let leaves_floor = !well.cells.grown(1).encloses(self.extent);
        natural.filter(|_| leaves_floor && !is_by_door()).or(has_space.then_some(Fit::NewRoom))
    }

    fn fit_on_floor(&self, well: Well) -> Option<Fit> {
        let kind = self.kind(well.landing);
        let is_one_place = kind.is_walkable()
            && !self.carving.cells.any_in(well.strip(), |other| other != kind)
            && !self.carving.surfaces.any_in(well.strip());
        // The landing must lead somewhere, and the stair must cut no way.
        if !is_one_place || self.ways_from(well.landing) < 2 || self.arcs_around(well.cells) > 1 {
            return None;
        }
        let open_cells = [1, 3].map(|turns| {
            let side = well.cells.moved(well.facing.turned(turns).offset());
            side.cells().filter(|&cell| !self.carving.is_rock(cell)).count()
        });
        let length = well.cells.size().area();
        match (open_cells[0].min(open_cells[1]), open_cells[0].max(open_cells[1])) {
            (0, 0) => Some(Fit::Snug),
            _ if kind != CellKind::Room => None,
            (0, most) if most == length => Some(Fit::Snug),
            (least, _) if least == length => Some(Fit::Free),
            _ => Some(Fit::Good),
        }
    }

    fn fit_in_rock(&self, well: Well) -> Option<Fit> {
        let thickness = self.carving.frame.min_wall_thickness;
        let is_rock = |rect: Rect| self.carving.is_all_rock(rect);
        let walls = well.cells.grown(thickness);
        let walls = walls.intersection(walls.moved(well.facing.offset() * thickness));
        is_rock(walls).then_some(())?;
        let front = walls.edge(well.facing.opposite()).moved(well.facing.opposite().offset());
        // Rock beside the mouth could be left too thin.
        let keeps_walls = thickness == 1 || front.cells().all(|cell| self.carving.is_open(cell));
        if self.is_plain(well.landing, CellKind::Room) {
            keeps_walls.then_some(Fit::Good)
        } else if self.is_plain(well.landing, CellKind::Corridor) {
            (keeps_walls && self.ways_from(well.landing) == 1).then_some(Fit::Snug)
        } else {
            is_rock(well.strip().grown(thickness)).then_some(Fit::Tunnel)
        }
    }

    fn ways_from(&self, cell: Cell) -> usize {
        cell.neighbors().into_iter().filter(|&next| self.carving.is_open(next)).count()
    }

    /// The number of separate stretches of floor in the ring of cells around `rect`.
    fn arcs_around(&self, rect: Rect) -> usize {
        let (mut cell, mut arcs) = (rect.grown(1).top_left(), 0);
        let mut was_open = self.carving.is_open(cell);
        for way in Direction::ALL {
            for _ in 0..=if way.is_horizontal() { rect.width } else { rect.height } {
                cell = cell.step(way);
                let is_open = self.carving.is_open(cell);
                arcs += usize::from(was_open & !is_open);
                was_open = is_open;
            }
        }
        arcs
    }
}
