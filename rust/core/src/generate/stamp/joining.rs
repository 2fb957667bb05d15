//! Joins a new room, and all floor that was cut for it, into one again.

use std::collections::{BTreeMap, BTreeSet};

use super::clearing::{Clearing, Stub};
use super::ground::{Access, Ground, Side};
use super::stencil::Pose;
use super::tunnel::{self, Tunnel, row_after};
use crate::base::grid::UnionFind;
use crate::generate::carving::{Zone, ZoneId};
use crate::map::{AreaKind, Connector, Origin};
use crate::{Cell, CellKind, Direction, Rect};

/// A way into the new room counts as the same as an old way if it comes this near to it.
const SAME_WAY_STEPS: i32 = 6;
/// A way that only brings back a loop is left out if it is longer.
const LONGEST_SPARE_WAY: usize = 10;
/// The number of the new room among the parts.
const ROOM: u32 = 0;

/// `None` if something stays cut off. With an `anchor`, the room's only way in leads to that zone.
pub fn join(
    ground: &mut Ground,
    clearing: &Clearing,
    pose: &Pose,
    most_ways: usize,
    anchor: Option<ZoneId>,
) -> Option<()> {
    let mut open_zones: Vec<_> =
        clearing.stubs.iter().map(|it| ground.carving.zone_at(it.cell)).collect();
    open_zones.extend(anchor);
    open_zones.dedup();
    let sets = UnionFind::new(clearing.part_count + 1);
    let mut joiner =
        Joiner { ground, clearing, pose, open_zones, sets, dug: BTreeMap::new(), ends: Vec::new() };

    let mut ways = 0;
    for stub in old_ways(clearing) {
        let is_apart = joiner.sets.find(stub.part) != ROOM;
        let is_in_part = |cell| clearing.part_at(cell) == stub.part;
        let is_near = |cell: Cell| is_in_part(cell) && cell.steps_to(stub.cell) <= SAME_WAY_STEPS;
        let most_rows = if is_apart { usize::MAX } else { LONGEST_SPARE_WAY };
        let is_opened = ways < most_ways
            && (joiner.open_room(stub.side, most_rows, &is_near)
                || is_apart && joiner.open_room(stub.side, usize::MAX, &is_in_part));
        ways += usize::from(is_opened);
    }
    if ways == 0 {
        let side = joiner.ground.access(clearing.zone).side;
        let in_anchor =
            clearing.window.cells().filter(|&it| Some(joiner.ground.carving.zone_at(it)) == anchor);
        let in_anchor: BTreeSet<Cell> = in_anchor.collect();
        joiner
            .open_room(side, usize::MAX, &|cell| anchor.is_none() || in_anchor.contains(&cell))
            .then_some(())?;
    }
    for stub in &clearing.stubs {
        while joiner.sets.find(stub.part) != ROOM {
            joiner.join_part(stub)?;
        }
    }
    joiner.ends.into_iter().for_each(|end| ground.lead_on(end));
    Some(())
}

/// A stub for each way into the replaced room. A piece may have too few connectors, so one way from
/// each side comes first, and then one from each part.
fn old_ways(clearing: &Clearing) -> Vec<Stub> {
    let mut ways: Vec<Stub> = Vec::new();
    for &stub in clearing.stubs.iter().filter(|stub| stub.led_to_room) {
        let is_same = |way: &Stub| {
            way.part == stub.part
                && way.side == stub.side
                && way.cell.steps_to(stub.cell) < SAME_WAY_STEPS
        };
        if !ways.iter().any(is_same) {
            ways.push(stub);
        }
    }
    let rank = |index: usize| {
        let (own, earlier) = (ways[index], &ways[..index]);
        (earlier.iter().any(|it| it.side == own.side), earlier.iter().any(|it| it.part == own.part))
    };
    let mut order: Vec<usize> = (0..ways.len()).collect();
    order.sort_by_cached_key(|&index| rank(index));
    order.into_iter().map(|index| ways[index]).collect()
}

struct Joiner<'a> {
    ground: &'a mut Ground,
    clearing: &'a Clearing,
    pose: &'a Pose,
    /// The zones that may get a way in even if they are sealed, because they lost one.
    open_zones: Vec<ZoneId>,
    /// The parts that are joined so far.
    sets: UnionFind,
    /// A part that each cell of the new tunnels is joined to.
    dug: BTreeMap<Cell, u32>,
    /// The cells where tunnels begin and end.
    ends: Vec<Cell>,
}

impl Joiner<'_> {
    /// The part of a cell where a tunnel on `side` may begin or end.
    fn end_at(&self, cell: Cell, side: Side) -> Option<u32> {
        let ground = &*self.ground;
        ground.carving.is_open(cell).then_some(())?;
        let part = Some(self.clearing.part_at(cell))
            .filter(|&part| part > 0)
            .or_else(|| self.dug.get(&cell).copied())?;
        let (access, is_door) =
            (ground.access_at(cell), ground.carving.cells[cell] == CellKind::Door);
        let is_sealed =
            access.is_sealed && !self.open_zones.contains(&ground.carving.zone_at(cell));
        (access.side.meets(side) && !is_sealed && (!is_door || ground.pieces_at(cell) > 0))
            .then_some(part)
    }

    /// Digs a way from the new room to a cell that `is_wanted` accepts.
    fn open_room(
        &mut self,
        side: Side,
        most_rows: usize,
        is_wanted: &dyn Fn(Cell) -> bool,
    ) -> bool {
        let arrives = |joiner: &Self, cell| is_wanted(cell) && joiner.end_at(cell, side).is_some();
        let found = if self.pose.connectors.is_empty() {
            let is_own = |cell| {
                self.ground.carving.is_open(cell)
                    && self.ground.carving.zone_at(cell) == self.clearing.zone
            };
            self.tunnel_from(self.pose.bounds(), is_own, |cell| arrives(self, cell))
        } else {
            self.tunnel_from_connector(|cell| arrives(self, cell))
                .or_else(|| self.tunnel_from_porch(side, arrives))
        };
        found
            .filter(|it| it.rows.len() <= most_rows)
            .map(|tunnel| self.dig(&tunnel, ROOM, side))
            .is_some()
    }

    /// A tunnel as wide as the connector that it opens.
    fn tunnel_from_connector(&self, arrives: impl Fn(Cell) -> bool) -> Option<Tunnel> {
        let mut connectors = self.pose.connectors.clone();
        connectors.retain(|it| !self.dug.contains_key(&it.rect.top_left()));
        connectors.sort_by_key(|it| it.width());
        let find = |starts| tunnel::find(self.ground, self.clearing.window, starts, true, &arrives);
        connectors.chunk_by(|a, b| a.width() == b.width()).filter_map(find).min_by_key(|it| it.cost)
    }

    /// Opens a wide connector onto one row of corridor, and finds a narrower tunnel from that row.
    fn tunnel_from_porch(
        &mut self,
        side: Side,
        arrives: impl Fn(&Self, Cell) -> bool,
    ) -> Option<Tunnel> {
        let thickness = self.ground.thickness();
        for &Connector { rect, facing } in self.pose.connectors.iter().filter(|it| it.width() > 1) {
            let rows: Vec<Rect> =
                (0..=thickness).map(|steps| rect.moved(facing.offset() * steps)).collect();
            let porch = rows[rows.len() - 1];
            let is_diggable =
                |&row: &Rect| tunnel::is_diggable(self.ground, row, facing, i8::from(row == rect));
            let has_space = self.clearing.window.encloses(rect.union(porch))
                && tunnel::is_rock(self.ground, porch.grown(thickness));
            if !has_space || !rows.iter().all(is_diggable) {
                continue;
            }
            let (before, zone) = (self.ground.change_count(), self.new_corridor(side));
            rows.iter()
                .flat_map(|row| row.cells())
                .for_each(|it| self.ground.set(it, CellKind::Corridor, zone));
            let found =
                self.tunnel_from(porch, |cell| porch.contains(cell), |cell| arrives(self, cell));
            self.ground.undo_to(before);
            if let Some(mut tunnel) = found {
                tunnel.rows.extend(rows);
                tunnel.ends[0] = rect.top_left().step(facing.opposite());
                return Some(tunnel);
            }
        }
        None
    }

    /// Joins the part of `stub` to the room or to another part that was cut.
    fn join_part(&mut self, stub: &Stub) -> Option<()> {
        let sets: Vec<u32> =
            (0..=self.clearing.part_count as u32).map(|part| self.sets.find(part)).collect();
        let mut is_wanted = vec![false; sets.len()];
        is_wanted[ROOM as usize] = true;
        self.clearing.stubs.iter().for_each(|it| is_wanted[sets[it.part as usize] as usize] = true);
        let own = sets[stub.part as usize];
        let set_at = |cell| self.end_at(cell, stub.side).map(|part| sets[part as usize]);
        let arrives = |cell| set_at(cell).is_some_and(|set| set != own && is_wanted[set as usize]);
        let tunnel =
            self.tunnel_from(self.clearing.window, |cell| set_at(cell) == Some(own), arrives)?;
        self.dig(&tunnel, stub.part, stub.side);
        Some(())
    }

    /// A tunnel of the layout's width, or else one cell wide, from the cells of `bounds` that `departs`
    /// accepts.
    fn tunnel_from(
        &self,
        bounds: Rect,
        departs: impl Fn(Cell) -> bool,
        arrives: impl Fn(Cell) -> bool,
    ) -> Option<Tunnel> {
        let cells: Vec<Cell> = bounds.cells().filter(|&cell| departs(cell)).collect();
        let of_width = |width: i32| {
            let rows = cells.iter().flat_map(|&cell| {
                Direction::ALL.map(|way| {
                    (Rect::spanning(cell, cell + way.across().offset() * (width - 1)), way)
                })
            });
            let starts: Vec<_> = rows
                .filter(|&(row, way)| {
                    tunnel::is_rock(self.ground, row_after(row, way)) && row.cells().all(&departs)
                })
                .map(|(row, facing)| Connector { rect: row_after(row, facing), facing })
                .collect();
            tunnel::find(self.ground, self.clearing.window, &starts, false, &arrives)
        };
        let width = self.ground.style.corridor_width;
        of_width(width).or_else(|| (width > 1).then(|| of_width(1))?)
    }

    /// Digs `tunnel`, which begins in `part`.
    fn dig(&mut self, tunnel: &Tunnel, part: u32, side: Side) {
        let end = tunnel.ends[1];
        let other = self.dug.get(&end).copied().unwrap_or_else(|| self.clearing.part_at(end));
        self.sets.join(part, other);
        let zone = self.corridor_at(end).unwrap_or_else(|| self.new_corridor(side));
        for cell in tunnel.rows.iter().flat_map(|row| row.cells()) {
            self.ground.set(cell, CellKind::Corridor, zone);
            self.dug.insert(cell, other);
        }
        // A doorway that two pieces share was open already, and must not be opened twice.
        if tunnel.rows.is_empty() {
            self.dug.insert(end, other);
        }
        self.ends.extend(tunnel.ends);
    }

    /// The zone of `cell`, if a tunnel can become part of it.
    fn corridor_at(&self, cell: Cell) -> Option<ZoneId> {
        let zone = self.ground.carving.zone_at(cell);
        (self.ground.carving.zones[zone.0 as usize]
            == Zone { kind: AreaKind::Corridor, origin: Origin::None })
        .then_some(zone)
    }

    fn new_corridor(&mut self, side: Side) -> ZoneId {
        self.ground.add_zone(Zone::of(AreaKind::Corridor), Access { side, ..Access::default() })
    }
}
