//! Digs a corridor or a small room for a stair that the storey has no place for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::fit::Fit;
use super::storey::{Storey, Well};
use crate::generate::carving::Zone;
use crate::generate::finish::{self, doors};
use crate::generate::job::Job;
use crate::map::{AreaKind, Connector};
use crate::{Cell, CellKind, Direction, Rect};

const STEP_COST: i32 = 2;
const BEND_COST: i32 = 5;

impl Storey {
    /// `None` if the digging fails, which leaves the storey unusable. A fit that needs none never fails.
    pub fn add_well(&mut self, well: Well, fit: Fit) -> Option<()> {
        let ring = well.cells.grown(1);
        if fit == Fit::OverPiece {
            self.give_up_pieces(ring.grown(1));
        }
        let is_joined = match fit {
            Fit::NewRoom | Fit::OverPiece => self.dig_room(ring),
            Fit::Tunnel => {
                self.carving.dig_corridor(Rect::of(well.landing));
                false
            }
            Fit::Snug | Fit::Good | Fit::Free => true,
        };
        self.cover(well.cells, well.surface());
        self.wells.push(well);
        if !is_joined {
            self.join(ring)?;
        }
        if fit.needs_digging() {
            self.carving.is_reshaped = true;
            self.remove_thin_walls()?;
            self.carving.has_whole_storeys().then_some(())?;
        }
        Some(())
    }

    /// Whether the new room touches the old floor. It becomes part of a room that it overlaps.
    fn dig_room(&mut self, rect: Rect) -> bool {
        let near = || rect.cells().flat_map(Cell::neighbors);
        let is_joined = near().any(|cell| self.carving.is_open(cell));
        let room = near()
            .find(|&cell| self.kind(cell) == CellKind::Room && !self.has_piece_in(Rect::of(cell)));
        let zone = match room {
            Some(cell) => self.carving.zone_at(cell),
            None => self.carving.add_zone(Zone::of(AreaKind::Room)),
        };
        self.remove_doors(near().collect());
        self.carving.set(rect, CellKind::Room, zone);
        self.carving.surfaces.fill(rect, 0);
        near().for_each(|cell| self.lead_on(cell));
        is_joined
    }

    /// Makes plain floor of every door that has one of `cells`.
    fn remove_doors(&mut self, mut cells: Vec<Cell>) {
        while let Some(cell) = cells.pop() {
            if self.kind(cell) == CellKind::Door {
                let carving = &mut self.carving;
                carving.cells[cell] = carving.zones[carving.zone_at(cell).index()].kind.floor();
                cells.extend(cell.neighbors());
            }
        }
    }

    /// A dead end at `cell` is a corridor, now that a way leads on from it.
    fn lead_on(&mut self, cell: Cell) {
        let zone = self.carving.zone_at(cell);
        if self.carving.zones[zone.index()].kind != AreaKind::DeadEnd {
            return;
        }
        let corridor = Zone { kind: AreaKind::Corridor, ..self.carving.zones[zone.index()] };
        let (corridor, mut cells) = (self.carving.add_zone(corridor), vec![cell]);
        while let Some(cell) = cells.pop() {
            if self.carving.zone_at(cell) == zone {
                self.carving.zone_ids[cell] = corridor.0;
                cells.extend(cell.neighbors());
            }
        }
    }

    /// Digs a corridor from the floor in `ring` to the other floor, or to a piece's closed connector.
    fn join(&mut self, ring: Rect) -> Option<()> {
        let pieces = self.carving.plan.pieces.iter().enumerate().filter(|it| it.1.is_authored);
        let mut connectors = FxHashMap::default();
        for (piece, own) in pieces {
            for (index, placed) in own.connectors.iter().enumerate().filter(|it| !it.1.is_open) {
                let outside = outside_of(placed.connector);
                if outside.cells().all(|cell| self.may_dig(cell)) {
                    connectors.insert(outside.top_left(), (piece, index));
                }
            }
        }
        let mut tunnel = self.find_tunnel(ring, |cell| {
            let is_floor = |next: Cell| {
                self.carving.is_open(next)
                    && !ring.contains(next)
                    && !self.has_piece_in(Rect::of(next))
            };
            cell.neighbors().into_iter().any(is_floor) || connectors.contains_key(&cell)
        })?;
        if let Some(&(piece, index)) = connectors.get(&tunnel[0]) {
            let placed = &mut self.carving.plan.pieces[piece].connectors[index];
            placed.is_open = true;
            tunnel.extend(placed.connector.rect.union(outside_of(placed.connector)).cells());
        }
        tunnel.iter().for_each(|&cell| self.carving.dig_corridor(Rect::of(cell)));
        tunnel.iter().flat_map(|cell| cell.neighbors()).for_each(|cell| self.lead_on(cell));
        let may_be_door = |cell: &&Cell| self.has_doors && !ring.grown(1).contains(**cell);
        let cells: Vec<Cell> = tunnel.iter().filter(may_be_door).copied().collect();
        cells.into_iter().for_each(|cell| doors::hang_from(cell, &mut self.carving));
        Some(())
    }

    fn may_dig(&self, cell: Cell) -> bool {
        self.carving.frame.inner().contains(cell)
            && !self.carving.is_open(cell)
            && !self.has_piece_in(Rect::of(cell))
            && self.wells.iter().all(|well| !well.cells.grown(1).contains(cell))
            && cell.neighbors().into_iter().all(|next| self.kind(next) != CellKind::Door)
    }

    /// The cells of a short and straight way from the floor in `ring`, beginning with one that `arrives`.
    fn find_tunnel(&self, ring: Rect, arrives: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let starts = ring.cells().filter(|&cell| self.carving.is_open(cell));
        let starts = starts.flat_map(|cell| Direction::ALL.map(|way| (cell.step(way), way)));
        let mut queue: BinaryHeap<_> = starts.map(|front| Reverse((0, front, None))).collect();
        let mut previous = FxHashMap::default();
        while let Some(Reverse((cost, front @ (cell, way), before))) = queue.pop() {
            if previous.contains_key(&front) || !self.may_dig(cell) {
                continue;
            }
            previous.insert(front, before);
            if arrives(cell) {
                let fronts = std::iter::successors(Some(front), |front| previous[front]);
                return Some(fronts.map(|(cell, _)| cell).collect());
            }
            for turn in [0, 1, 3] {
                let (way, cost) = (way.turned(turn), cost + STEP_COST + BEND_COST * turn.min(1));
                queue.push(Reverse((cost, (cell.step(way), way), Some(front))));
            }
        }
        None
    }

    /// `None` if that would damage a stair or a piece.
    fn remove_thin_walls(&mut self) -> Option<()> {
        if self.carving.frame.min_wall_thickness == 1 {
            return Some(());
        }
        let (rock, open) = (self.carving.rock_cells(), self.carving.open_cells());
        self.carving.is_connected = false;
        finish::finish(&mut self.carving, &mut Job::new(0, 0, &mut ())).ok()?;
        self.carving.is_connected = true;
        let opened = self.carving.open_cells().without(&open);
        let changed = rock.without(&self.carving.rock_cells()).or(&opened);
        let is_harmless = |cell: Cell| {
            !self.has_piece_in(Rect::of(cell))
                && self.wells.iter().all(|well| !well.cells.grown(1).contains(cell))
        };
        changed.cells().all(is_harmless).then_some(())?;
        self.remove_doors(changed.cells().flat_map(Cell::neighbors).collect());
        changed.cells().flat_map(Cell::neighbors).for_each(|cell| self.lead_on(cell));
        Some(())
    }
}

fn outside_of(connector: Connector) -> Rect {
    connector.rect.moved(connector.facing.offset())
}
