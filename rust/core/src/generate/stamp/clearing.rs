//! Makes space for a stamp, draws its floor, and finds the floor that was cut.

use std::collections::BTreeSet;

use super::ground::{Access, Ground, Side};
use super::stencil::Pose;
use crate::base::grid::{BitGrid, Grid, Regions};
use crate::generate::carving::{Zone, ZoneId};
use crate::map::AreaKind;
use crate::{Cell, CellKind, Rect, Size};

/// How far from the room tunnels may run, beyond the space that their width needs.
const TUNNEL_REACH: i32 = 6;
/// What is left of a cut room is filled in where it is narrower than this.
const NARROWEST_ROOM: i32 = 3;
/// A piece of cave that is cut off is filled in if it has fewer cells.
const SMALLEST_POCKET: u32 = 16;

/// The surroundings of a room that is drawn but not yet joined.
pub struct Clearing {
    /// The cells that tunnels may use.
    pub window: Rect,
    pub zone: ZoneId,
    /// The connected parts of the window's other floor, from 1. Other cells have 0.
    parts: Grid<u32>,
    pub part_count: usize,
    pub stubs: Vec<Stub>,
}

/// A floor cell that lost a neighbour.
#[derive(Clone, Copy)]
pub struct Stub {
    pub cell: Cell,
    pub part: u32,
    pub side: Side,
    /// Whether the lost cells led to the replaced room.
    pub led_to_room: bool,
}

impl Clearing {
    /// `None` if the pose would damage a piece or the `anchor`. The caller undoes the changes then.
    pub fn make(
        ground: &mut Ground,
        pose: &Pose,
        zone: ZoneId,
        around: Rect,
        old_cells: &[Cell],
        anchor: Option<ZoneId>,
    ) -> Option<Self> {
        let reach = TUNNEL_REACH + 2 * ground.thickness() + ground.style.corridor_width;
        let window =
            pose.bounds().union(around).grown(reach).intersection(ground.carving.frame.inner());
        let mut lost = clear_old_room(ground, old_cells);
        let of_room = lost.clone();
        clear_margin(ground, pose, anchor, &mut lost)?;
        for &(rect, kind) in &pose.floor {
            rect.cells().for_each(|cell| ground.set(cell, kind, zone));
        }

        let is_other_floor =
            |cell| ground.carving.is_open(cell) && ground.carving.zone_at(cell) != zone;
        let open = Grid::from_fn(window.size(), |cell| is_other_floor(cell + window.top_left()));
        let regions = Regions::of(&BitGrid::of(&open, |is_open| is_open));
        let mut parts = Grid::new(window.size(), 0);
        regions.iter().for_each(|(run, part)| parts.fill(run.rect(), part as u32 + 1));
        let mut clearing =
            Self { window, zone, parts, part_count: regions.count(), stubs: Vec::new() };
        clearing.fill_scraps(ground, &regions);
        clearing.find_stubs(ground, &lost, of_room);
        Some(clearing)
    }

    /// 0 for a cell of no part.
    pub fn part_at(&self, cell: Cell) -> u32 {
        self.parts.get(cell - self.window.top_left()).unwrap_or(0)
    }

    /// Fills each part that is cut off from everything and holds nothing worth a tunnel.
    fn fill_scraps(&mut self, ground: &mut Ground, regions: &Regions) {
        let (corner, is_natural) = (self.window.top_left(), ground.style.is_natural);
        let mut matters = vec![false; regions.count()];
        for (run, part) in regions.iter() {
            let is_large = regions.sizes[part] >= SMALLEST_POCKET;
            matters[part] |= run.rect().moved(corner).cells().any(|cell| {
                let leads_out =
                    |&next: &Cell| !self.window.contains(next) && ground.carving.is_open(next);
                let is_room =
                    ground.carving.cells[cell] == CellKind::Room && (is_large || !is_natural);
                is_room
                    || ground.pieces_at(cell) > 0
                    || ground.access_at(cell).is_kept
                    || cell.neighbors().iter().any(leads_out)
            });
        }
        for (run, _) in regions.iter().filter(|&(_, part)| !matters[part]) {
            self.parts.fill(run.rect(), 0);
            run.rect().moved(corner).cells().for_each(|cell| ground.close(cell));
        }
    }

    fn find_stubs(
        &mut self,
        ground: &mut Ground,
        lost: &BTreeSet<Cell>,
        mut of_room: BTreeSet<Cell>,
    ) {
        let mut next: Vec<Cell> = of_room.iter().copied().collect();
        while let Some(cell) = next.pop() {
            next.extend(
                cell.neighbors().into_iter().filter(|it| lost.contains(it) && of_room.insert(*it)),
            );
        }
        let beside = lost.iter().flat_map(|cell| cell.neighbors());
        let cells: BTreeSet<Cell> = beside.filter(|&cell| self.part_at(cell) > 0).collect();
        for cell in cells {
            let led_to_room = cell.neighbors().iter().any(|it| of_room.contains(it));
            self.stubs.push(Stub {
                cell,
                part: self.part_at(cell),
                side: ground.access_at(cell).side,
                led_to_room,
            });
            if ground.carving.cells[cell] == CellKind::Door && ground.pieces_at(cell) == 0 {
                ground.set(cell, CellKind::Corridor, ground.carving.zone_at(cell));
            }
        }
    }
}

/// Returns the closed cells. A cell in the wall of another piece stays, as corridor.
fn clear_old_room(ground: &mut Ground, cells: &[Cell]) -> BTreeSet<Cell> {
    let (kept, lost): (Vec<Cell>, Vec<Cell>) =
        cells.iter().partition(|&&cell| ground.pieces_at(cell) > 0);
    for cell in kept {
        let other = cell
            .neighbors()
            .into_iter()
            .find(|it| ground.carving.is_open(*it) && !cells.contains(it));
        let side = other.map_or(Side::Both, |other| ground.access_at(other).side);
        let is_same = |it: &Cell| {
            ground.carving.is_open(*it) && ground.kind_of_area_at(*it) == AreaKind::Corridor
        };
        let zone = match cell.neighbors().into_iter().find(is_same) {
            Some(beside) => ground.carving.zone_at(beside),
            None => {
                ground.add_zone(Zone::of(AreaKind::Corridor), Access { side, ..Access::default() })
            }
        };
        ground.set(cell, ground.carving.cells[cell], zone);
    }
    lost.iter().for_each(|&cell| ground.close(cell));
    lost.into_iter().collect()
}

/// Closes the floor under the pose and its walls, and the slivers that this leaves of other rooms.
fn clear_margin(
    ground: &mut Ground,
    pose: &Pose,
    anchor: Option<ZoneId>,
    lost: &mut BTreeSet<Cell>,
) -> Option<()> {
    let thickness = ground.thickness();
    let mut cut_rooms = Vec::new();
    for cell in pose.footprint.iter().flat_map(|part| part.grown(thickness).cells()) {
        if !ground.carving.is_open(cell) {
            continue;
        }
        let zone = ground.carving.zone_at(cell);
        if ground.pieces_at(cell) > 0 {
            // Two pieces that share a wall may share a doorway in it.
            let connector = pose.connectors.iter().find(|it| it.rect.contains(cell))?;
            connector.rect.cells().all(|it| ground.carving.is_open(it)).then_some(())?;
            continue;
        }
        (Some(zone) != anchor).then_some(())?;
        if ground.carving.cells[cell] == CellKind::Room && !ground.style.is_natural {
            cut_rooms.push((cell, zone));
        }
        ground.close(cell);
        lost.insert(cell);
    }
    let mut slivers = BTreeSet::new();
    for (cut, zone) in cut_rooms {
        let is_own =
            |cell: Cell| ground.carving.is_open(cell) && ground.carving.zone_at(cell) == zone;
        let square = Rect::at(Cell::default(), Size::square(NARROWEST_ROOM));
        let is_wide = |cell: Cell| {
            square.cells().any(|offset| square.moved(cell - offset).cells().all(is_own))
        };
        let near = Rect::of(cut).grown(NARROWEST_ROOM - 1).cells();
        slivers.extend(near.filter(|&it| is_own(it) && ground.pieces_at(it) == 0 && !is_wide(it)));
    }
    slivers.iter().for_each(|&cell| ground.close(cell));
    lost.extend(slivers);
    Some(())
}
