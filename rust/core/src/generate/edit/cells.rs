//! Opens, closes and covers cells within the limits.

use std::collections::VecDeque;

use super::limits::{Limits, Protection};
use crate::base::grid::{BitGrid, Grid, Run};
use crate::generate::carving::{Carving, DigStyle, Zone, ZoneId};
use crate::generate::survey;
use crate::map::{Area, AreaId, AreaKind, Areas, Surface, Surfaces};
use crate::{Cell, CellKind, Direction, Rect, Size};

/// A bridge that could be left out is at most this long, unless a modifier allows more.
const LONGEST_BRIDGE: i32 = 6;
/// Closing all the floor leaves a square of this side.
const LAST_FLOOR: i32 = 4;
/// Most widening is this deep, and is found 64 cells at a time. A queue finds the rest.
const BITWISE_LAYERS: usize = 2;

/// A carving while one modifier changes it.
pub struct Edit<'a> {
    pub carving: &'a mut Carving,
    pub style: DigStyle,
    pub keeps_links: bool,
    /// The rectangle of the one room that is edited, if the edit is of one room.
    pub room: Option<Rect>,
    /// Whether that room is a piece, or holds one.
    pub is_in_piece: bool,
    /// The areas as they were, from [`survey::areas::find_rects`]. Each began as the zone [`ZoneId::of_area`].
    pub areas: Areas,
    /// The walkable cells, up to date.
    pub open: BitGrid,
    pub fixed: BitGrid,
    pub pinned: BitGrid,
    /// Floor that is cut off is filled in if it has fewer cells.
    pub smallest_part: u32,
    pub longest_bridge: i32,
    pub(super) before: Before,
    pub(super) zones: Vec<ZoneState>,
    holds_lock: Vec<bool>,
    has_dead_ends: bool,
}

#[derive(Clone, Copy, Default)]
pub struct ZoneState {
    /// Holds every cell that the zone has had.
    pub bounds: Rect,
    /// Not counted for rock.
    pub cells: i32,
    /// Whether the zone may have fallen into parts.
    pub is_cut: bool,
}

/// The terrain as it was.
pub struct Before {
    pub cells: Grid<CellKind>,
    pub surfaces: Surfaces,
    pub open: BitGrid,
    /// The zone of each of the marks' [cells](crate::generate::carving::Marks::room_cells).
    pub mark_zones: Vec<ZoneId>,
}

impl<'a> Edit<'a> {
    /// No wall of `carving` may be too thin.
    pub fn new(carving: &'a mut Carving, limits: &Limits) -> Self {
        survey::dead_ends::mark(carving);
        let areas = survey::areas::find_rects(carving.zone_ids.clone(), &carving.zones);
        carving.take_zones_from(&areas);
        let open = carving.open_cells();
        let Protection { fixed, pinned, holds_lock } =
            Protection::new(carving, &areas, &open, limits);
        let mut zones = vec![ZoneState::default(); carving.zones.len() - areas.count()];
        let state =
            |it: &Area| ZoneState { bounds: it.rect, cells: it.cell_count as i32, is_cut: false };
        zones.extend(areas.list.iter().map(state));
        let has_dead_ends = areas.of_kind(AreaKind::DeadEnd).next().is_some();
        let before = Before {
            cells: carving.cells.clone(),
            surfaces: carving.surfaces.clone(),
            open: open.clone(),
            mark_zones: carving.mark_zones(),
        };
        Self {
            style: limits.style,
            keeps_links: limits.keeps_links,
            room: limits.room.as_ref().map(|room| room.rect),
            is_in_piece: limits.room.as_ref().is_some_and(|room| room.is_piece),
            has_dead_ends,
            smallest_part: 12,
            longest_bridge: LONGEST_BRIDGE,
            carving,
            areas,
            open,
            fixed,
            pinned,
            before,
            zones,
            holds_lock,
        }
    }

    pub fn size(&self) -> Size {
        self.open.size()
    }

    /// The rectangle that the modifier works in.
    pub fn extent(&self) -> Rect {
        self.room.unwrap_or(self.carving.frame.inner())
    }

    /// The cells that have neither floor nor a surface.
    pub fn rock(&self) -> BitGrid {
        self.carving.surfaces.cells().or(&self.open).inverted()
    }

    /// The floor that may change.
    pub fn free_floor(&self) -> BitGrid {
        self.open.clone().without(&self.fixed)
    }

    /// The rooms that the edit began with, except those that cannot change at all.
    pub fn rooms(&self) -> Vec<AreaId> {
        let is_free = |&room: &AreaId| self.cells_before(room).any(|cell| !self.fixed.get(cell));
        self.areas.of_kind(AreaKind::Room).filter(is_free).collect()
    }

    /// The cells that `area` had before the edit, in reading order.
    pub fn cells_before(&self, area: AreaId) -> impl Iterator<Item = Cell> {
        self.areas[area].rect.cells().filter(move |&cell| self.areas.at(cell) == Some(area))
    }

    /// A zone for new cells, which may end up in several parts.
    pub fn add_zone(&mut self, zone: Zone) -> ZoneId {
        self.zones.push(ZoneState { is_cut: true, ..ZoneState::default() });
        self.carving.add_zone(zone)
    }

    /// Tells that no area has been cut, which saves looking for parts. The floor is still joined.
    pub fn mark_all_whole(&mut self) {
        self.zones.iter_mut().for_each(|zone| zone.is_cut = false);
    }

    /// Tells that `zone` is in one part as it stands, which saves looking for its parts.
    pub fn mark_whole(&mut self, zone: ZoneId) {
        self.zones[zone.index()].is_cut = false;
    }

    /// The kind of plain floor in `zone`.
    pub fn floor_of(&self, zone: ZoneId) -> CellKind {
        self.carving.zones[zone.index()].kind.floor()
    }

    /// Whether the closed `cell` may become floor of `zone`.
    pub fn can_open(&self, cell: Cell, zone: ZoneId) -> bool {
        if self.fixed.get(cell) || !self.keeps_links {
            return !self.fixed.get(cell);
        }
        if let Some(area) = self.areas.at(cell) {
            return ZoneId::of_area(area) == zone;
        }
        let is_apart = |near: Cell| {
            [self.zone_before(near), self.carving.zone_at(near)]
                .iter()
                .all(|&other| other == zone || other == ZoneId::ROCK)
        };
        zone.area().is_some_and(|area| self.holds_lock.get(area.index()) == Some(&false))
            && Cell::AROUND.iter().all(|&offset| is_apart(cell + offset))
    }

    /// Makes the closed `cell` floor of `zone`, with the walkable surface of that letter or 0 for none.
    /// False if the limits forbid it.
    pub fn open(&mut self, cell: Cell, zone: ZoneId, letter: u8) -> bool {
        if !self.can_open(cell, zone) {
            return false;
        }
        self.place(cell, self.floor_of(zone), zone, letter);
        true
    }

    /// Makes `cell` floor of that kind and zone, whatever the limits are.
    pub fn place(&mut self, cell: Cell, kind: CellKind, zone: ZoneId, letter: u8) {
        self.write(cell, kind, zone, letter);
        if self.has_dead_ends && self.zone_before(cell) != zone {
            self.lead_on(Rect::of(cell), zone);
        }
    }

    /// Opens the closed ones of `cells` that can be reached from the floor through each other. Each
    /// joins the nearest area. `letter` gives each its walkable surface, or 0.
    pub fn widen(&mut self, cells: &BitGrid, letter: impl Fn(Cell) -> u8) {
        let mut left = cells.clone().without(&self.open).without(&self.fixed);
        let mut reached = self.open.clone();
        // Each round opens one more layer, so that two areas meet halfway.
        for _ in 0..BITWISE_LAYERS {
            let from = std::mem::replace(&mut reached, BitGrid::new(self.size()));
            for way in Direction::ALL {
                for cell in from.shifted(way).and(&left).without(&reached).cells() {
                    if self.open(cell, self.carving.zone_at(cell - way.offset()), letter(cell)) {
                        reached.set(cell, true);
                    }
                }
            }
            left = left.without(&reached);
        }
        let mut next: VecDeque<Cell> = left.grown().and(&reached).cells().collect();
        while let Some(from) = next.pop_front() {
            let zone = self.carving.zone_at(from);
            for cell in from.neighbors() {
                if left.get(cell) && self.open(cell, zone, letter(cell)) {
                    left.set(cell, false);
                    next.push_back(cell);
                }
            }
        }
    }

    /// Makes `cell` rock, or gives it the surface of that letter, which is not walkable.
    pub fn close(&mut self, cell: Cell, letter: u8) {
        if !self.fixed.get(cell) && !self.pinned.get(cell) {
            self.write(cell, CellKind::Solid, ZoneId::ROCK, letter);
        }
    }

    /// As [`Self::close`], but some floor always stays.
    pub fn close_all(&mut self, cells: &BitGrid, letter: u8) {
        let mut cells = cells.clone().without(&self.fixed).without(&self.pinned);
        if self.open.clone().without(&cells).count() < LAST_FLOOR.pow(2) as usize {
            let first = self.open.cells().next().unwrap_or_default();
            cells.fill(Rect::at(first, Size::square(LAST_FLOOR)), false);
        }
        let Carving { zone_ids, cells: kinds, surfaces, .. } = &mut *self.carving;
        for run in cells.runs() {
            let ids = &mut zone_ids.row_mut(run.y.into())[run.columns()];
            for (id, kind) in ids.iter_mut().zip(&mut kinds.row_mut(run.y.into())[run.columns()]) {
                let old = &mut self.zones[std::mem::replace(id, ZoneId::ROCK.0) as usize];
                (old.cells, old.is_cut, *kind) = (old.cells - 1, true, CellKind::Solid);
            }
            surfaces.fill(run.rect(), letter);
        }
        self.open = self.open.clone().without(&cells);
    }

    /// Gives the open `cell` the walkable surface of that letter, or none for 0. Doors have no surface.
    pub fn cover(&mut self, cell: Cell, letter: u8) {
        if !self.fixed.get(cell) && self.carving.cells[cell] != CellKind::Door {
            self.carving.cells[cell] = self.floor_of(self.carving.zone_at(cell));
            self.carving.surfaces.set(cell, letter);
        }
    }

    /// Whether `cell` has a surface that is not walkable.
    pub fn is_gap(&self, cell: Cell) -> bool {
        self.carving.surfaces.letter_at(cell) != 0 && !self.open.get(cell)
    }

    pub fn is_bridge(&self, cell: Cell) -> bool {
        self.carving.surfaces.at(cell).is_some_and(|surface| surface.id == Surface::BRIDGE)
    }

    pub(super) fn zone_before(&self, cell: Cell) -> ZoneId {
        self.areas.at(cell).map_or(ZoneId::ROCK, ZoneId::of_area)
    }

    /// Gives `cell` what it had before the edit.
    pub(super) fn restore(&mut self, cell: Cell) {
        let letter = self.before.surfaces.letter_at(cell);
        self.write(cell, self.before.cells[cell], self.zone_before(cell), letter);
        self.zones[self.carving.zone_at(cell).index()].is_cut = true;
    }

    /// Changes `cell` whatever the limits are.
    #[inline]
    pub fn write(&mut self, cell: Cell, kind: CellKind, zone: ZoneId, letter: u8) {
        let old = std::mem::replace(&mut self.carving.zone_ids[cell], zone.0);
        self.count(ZoneId(old), zone, Rect::of(cell));
        self.carving.cells[cell] = kind;
        self.carving.surfaces.set(cell, letter);
        self.open.set(cell, kind.is_walkable());
    }

    /// Makes `run`, which is rock that may change, floor of `zone`. For an edit that keeps no links.
    pub fn open_run(&mut self, run: Run, zone: ZoneId) {
        let (rect, kind) = (run.rect(), self.floor_of(zone));
        self.carving.zone_ids.row_mut(rect.y)[run.columns()].fill(zone.0);
        self.carving.cells.row_mut(rect.y)[run.columns()].fill(kind);
        self.count(ZoneId::ROCK, zone, rect);
        self.open.fill(rect, true);
        if self.has_dead_ends {
            self.lead_on(rect, zone);
        }
    }

    /// Notes that the cells of `row` moved from one zone to another.
    #[inline]
    fn count(&mut self, from: ZoneId, to: ZoneId, row: Rect) {
        if from != ZoneId::ROCK {
            let old = &mut self.zones[from.index()];
            old.cells -= row.width;
            old.is_cut |= from != to;
        }
        if to != ZoneId::ROCK {
            let new = &mut self.zones[to.index()];
            new.cells += row.width;
            new.bounds = if new.bounds.is_empty() { row } else { new.bounds.union(row) };
        }
    }

    /// A dead end that the newly opened `row` joins to other floor is a corridor.
    fn lead_on(&mut self, row: Rect, zone: ZoneId) {
        let Carving { zone_ids, zones, .. } = &mut *self.carving;
        let ends = [row.x - 1, row.right()].map(|x| zone_ids[Cell::new(x, row.y)]);
        let beside = |y| &zone_ids.row(y)[row.x as usize..row.right() as usize];
        for side in [&ends, beside(row.y - 1), beside(row.y + 1)] {
            for &other in side.iter().filter(|&&it| it != zone.0 && it != ZoneId::ROCK.0) {
                for joined in [zone.0, other] {
                    let kind = &mut zones[joined as usize].kind;
                    if *kind == AreaKind::DeadEnd {
                        *kind = AreaKind::Corridor;
                    }
                }
            }
        }
    }
}
