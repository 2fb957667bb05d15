//! Terrain that is being changed, with the rules for changing it and a way to undo.

use std::collections::BTreeSet;

use super::stencil::Pose;
use crate::base::grid::{BitGrid, Grid};
use crate::generate::carving::{Carving, DigStyle, Marks, Zone, ZoneId};
use crate::generate::finish::doors;
use crate::generate::frame::Frame;
use crate::generate::secret_doors;
use crate::map::{AreaId, AreaKind, Connector, Origin, PlacedPiece, Surface};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// The widest blind corridor that is filled in, unless the layout's corridors are wider.
const WIDEST_BLIND_CORRIDOR: i32 = 3;

/// What stamps may do to an area.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// Whether none of its cells may be lost, except to a stamp that replaces the area.
    pub is_kept: bool,
    /// Whether it gets no further way in.
    pub is_sealed: bool,
    pub side: Side,
}

/// Where an area lies, on a map with one room that must not be walked around. No tunnel leads from
/// one side to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    #[default]
    Before,
    Behind,
    /// That room itself.
    Both,
}

impl Side {
    pub(super) fn meets(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }
}

pub struct Ground {
    pub carving: Carving,
    pub style: DigStyle,
    /// For each zone.
    access: Vec<Access>,
    /// How many authored pieces have each cell as floor or wall. Pieces may share a wall.
    piece_counts: Grid<i8>,
    /// Each change since the last stamp, with what the cell was before.
    changes: Vec<(Cell, CellKind, ZoneId)>,
    /// The areas that were vaults before the first stamp.
    vaults: BTreeSet<AreaId>,
    /// The areas that no stamp replaces, because of a secret door, a stair or an open hall.
    pub fixed_areas: BTreeSet<AreaId>,
}

/// Each area of the map becomes a zone, after the zones that every carving has.
pub fn zone_of(area: AreaId) -> ZoneId {
    ZoneId::of_area(area)
}

impl Ground {
    pub fn new(
        map: &Map,
        marks: &Marks,
        frame: Frame,
        style: DigStyle,
        access: impl Fn(AreaId) -> Access,
    ) -> Self {
        let mut carving = Carving::new(frame);
        carving.cells =
            map.cells.map(|kind| if kind.is_walkable() { kind } else { CellKind::Solid });
        carving.surfaces = map.surfaces.clone();
        (carving.plan, carving.marks) = (map.plan.clone(), marks.clone());
        let mut ground = Self {
            access: vec![Access::default(); carving.zones.len()],
            carving,
            style,
            piece_counts: Grid::new(frame.size, 0),
            changes: Vec::new(),
            fixed_areas: BTreeSet::new(),
            vaults: marks.vaults.iter().filter_map(|&cell| map.areas.at(cell)).collect(),
        };
        for (id, area) in map.areas.iter() {
            let mut access = access(id);
            access.is_kept |= style.keeps_rooms && area.kind == AreaKind::Room;
            access.is_kept |= map.piece_of(id).is_some_and(PlacedPiece::stands_free);
            let zone = ground.add_zone(Zone { kind: area.kind, origin: area.origin }, access);
            map.areas
                .runs(id)
                .iter()
                .for_each(|run| ground.carving.zone_ids.fill(run.rect(), zone.0));
            ground.count_piece(map, id, 1);
        }
        ground.keep_secrets(map);
        ground.keep_stairs(map);
        ground
    }

    /// No stamp changes a stair, an open hall or their rooms, or reaches from one storey into the next.
    fn keep_stairs(&mut self, map: &Map) {
        let Some(kept) = self.carving.stack_cells() else { return };
        for cell in kept.cells() {
            self.piece_counts[cell] += 1;
            if let Some(room) =
                map.areas.at(cell).filter(|&it| map.areas[it].kind == AreaKind::Room)
            {
                self.fixed_areas.insert(room);
                self.access[zone_of(room).index()].is_kept = true;
            }
        }
    }

    /// Opens the secret doors. No stamp changes them, what they hide, or the areas before them.
    fn keep_secrets(&mut self, map: &Map) {
        self.carving.open_secret_doors();
        let Some(kept) = secret_doors::kept_cells(&self.carving) else { return };
        kept.cells().for_each(|cell| self.piece_counts[cell] += 1);
        let hidden = secret_doors::hidden_areas(map, &self.carving.marks);
        self.fixed_areas.extend(map.areas.iter().map(|(id, _)| id).filter(|&id| hidden.has(id)));
        self.fixed_areas.extend(map.secret_doors().flat_map(|door| door.areas));
        for &area in &self.fixed_areas {
            let access = &mut self.access[zone_of(area).index()];
            access.is_kept = true;
            access.is_sealed |= hidden.has(area);
        }
    }

    /// The carving, and the cells of its authored pieces.
    pub fn into_carving(self) -> (Carving, BitGrid) {
        (self.carving, BitGrid::of(&self.piece_counts, |count| count > 0))
    }

    pub fn add_zone(&mut self, zone: Zone, access: Access) -> ZoneId {
        self.access.push(access);
        self.carving.add_zone(zone)
    }

    pub fn access(&self, zone: ZoneId) -> Access {
        self.access[zone.0 as usize]
    }

    pub fn access_at(&self, cell: Cell) -> Access {
        self.access(self.carving.zone_at(cell))
    }

    pub fn kind_of_area_at(&self, cell: Cell) -> AreaKind {
        self.carving.zones[self.carving.zone_at(cell).0 as usize].kind
    }

    pub fn thickness(&self) -> i32 {
        self.carving.frame.min_wall_thickness
    }

    /// How many authored pieces `cell` belongs to.
    pub fn pieces_at(&self, cell: Cell) -> i8 {
        self.piece_counts.get(cell).unwrap_or(0)
    }

    /// Adds `change` to the count of each cell of `area` and its walls, if `area` is an authored piece.
    pub fn count_piece(&mut self, map: &Map, area: AreaId, change: i8) {
        let Origin::Piece(index) = map.areas[area].origin else { return };
        let piece = &map.plan.pieces[index as usize];
        let rect = piece.placement.rect;
        let has_surface = || rect.cells().any(|cell| map.surface(cell).is_some());
        // The floor does not show where such a piece's pools, free walls and substituted walls are.
        let hides_shape = self.vaults.contains(&area) || !map.surfaces.is_empty() && has_surface();
        if piece.stands_free() || piece.is_authored && hides_shape {
            self.count([rect].into_iter(), rect, change);
        } else if piece.is_authored {
            let floor = map.areas.runs(area).iter().map(|run| run.rect());
            let inside = piece.placement.rect.grown(-1);
            self.count(floor.map(|rect| rect.intersection(inside)), piece.placement.rect, change);
        }
    }

    pub fn count_pose(&mut self, pose: &Pose, change: i8) {
        self.count(pose.footprint.iter().copied(), pose.placement.rect.grown(1), change);
    }

    fn count(&mut self, floor: impl Iterator<Item = Rect>, bounds: Rect, change: i8) {
        let (mut cells, corner) = (BitGrid::new(bounds.size()), bounds.top_left());
        for rect in floor.filter(|rect| !rect.is_empty()) {
            cells.fill(rect.grown(1).moved(corner * -1), true);
        }
        let map = self.piece_counts.bounds();
        for cell in cells.cells().map(|cell| cell + corner).filter(|&cell| map.contains(cell)) {
            self.piece_counts[cell] += change;
        }
    }

    /// Removes the surfaces under a stamped pose and its walls.
    pub fn clear_surfaces(&mut self, pose: &Pose) {
        if self.carving.surfaces.is_empty() {
            return;
        }
        for part in &pose.footprint {
            self.carving.surfaces.fill(part.grown(1), 0);
            for cell in part.grown(self.thickness()).cells() {
                if self.pieces_at(cell) == 0 {
                    self.carving.surfaces.fill(Rect::of(cell), 0);
                }
            }
        }
    }

    /// The cells of `area` that no stamp has taken.
    pub fn cells_left_of(&self, map: &Map, area: AreaId) -> Vec<Cell> {
        map.areas.cells(area).filter(|&cell| self.carving.zone_at(cell) == zone_of(area)).collect()
    }

    pub fn set(&mut self, cell: Cell, kind: CellKind, zone: ZoneId) {
        self.changes.push((cell, self.carving.cells[cell], self.carving.zone_at(cell)));
        self.carving.set(Rect::of(cell), kind, zone);
    }

    pub fn close(&mut self, cell: Cell) {
        self.set(cell, CellKind::Solid, ZoneId::ROCK);
    }

    /// Makes a dead end at `cell` a corridor, now that a tunnel leads on from it.
    pub fn lead_on(&mut self, cell: Cell) {
        let zone = self.carving.zone_at(cell);
        let kind = &mut self.carving.zones[zone.0 as usize].kind;
        if *kind == AreaKind::DeadEnd {
            *kind = AreaKind::Corridor;
        }
    }

    pub fn change_count(&self) -> usize {
        self.changes.len()
    }

    pub fn undo_to(&mut self, change_count: usize) {
        for (cell, kind, zone) in self.changes.drain(change_count..).rev() {
            self.carving.set(Rect::of(cell), kind, zone);
        }
    }

    pub fn keep_changes(&mut self) {
        self.changes.clear();
    }

    /// Whether `cell` is corridor or door that nothing depends on but the ways through it.
    pub fn is_loose_corridor(&self, cell: Cell) -> bool {
        matches!(self.carving.cells[cell], CellKind::Corridor | CellKind::Door)
            && self.pieces_at(cell) == 0
            && !self.access_at(cell).is_kept
            && self.carving.surfaces.at(cell).is_none_or(|it| it.id != Surface::BRIDGE)
    }

    /// Fills each corridor that ends at one of `tips`, back to its last junction.
    pub fn fill_blind_corridors(&mut self, mut tips: Vec<Cell>) {
        while let Some(tip) = tips.pop() {
            let Some((row, back)) =
                Direction::ALL.into_iter().find_map(|back| Some((self.last_row(tip, back)?, back)))
            else {
                continue;
            };
            row.cells().for_each(|cell| self.close(cell));
            tips.extend(row.cells().map(|cell| cell.step(back)));
        }
    }

    /// The row through `tip` that ends a corridor whose floor goes on only toward `back`.
    fn last_row(&self, tip: Cell, back: Direction) -> Option<Rect> {
        let is_open = |cell| self.carving.is_open(cell);
        is_open(tip).then_some(())?;
        let widest = self.style.corridor_width.max(WIDEST_BLIND_CORRIDOR);
        let end = |side: Direction| {
            (0..widest)
                .map(|steps| tip + side.offset() * steps)
                .find(|cell| !is_open(cell.step(side)))
        };
        let row = Rect::spanning(end(back.turned(1))?, end(back.turned(3))?);
        let is_last = |cell: Cell| {
            self.is_loose_corridor(cell)
                && is_open(cell.step(back))
                && !is_open(cell.step(back.opposite()))
        };
        (row.size().area() <= widest as usize && row.cells().all(is_last)).then_some(row)
    }

    /// Puts doors in the open `connectors`, and wherever a changed corridor enters a room.
    pub fn hang_doors(&mut self, connectors: &[Connector]) {
        if !self.style.doors {
            return;
        }
        for &Connector { rect, facing } in connectors {
            let cells = &self.carving.cells;
            let leads_on = |cell: Cell| {
                matches!(cells.get(cell.step(facing)), Some(CellKind::Room | CellKind::Corridor))
            };
            if rect.cells().all(|cell| self.carving.is_open(cell) && leads_on(cell)) {
                self.carving.cells.fill(rect, CellKind::Door);
            }
        }
        if !self.style.is_natural {
            for &(cell, ..) in &self.changes {
                if self.piece_counts[cell] == 0 {
                    doors::hang_from(cell, &mut self.carving);
                }
            }
        }
    }
}
