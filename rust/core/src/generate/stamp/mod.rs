//! Puts an authored piece or a plain room into finished terrain.
//!
//! The room and a margin replace what was there. Tunnels then join the floor that was cut to the
//! room's connectors or to each other, and corridors that now lead nowhere are filled in.
//!
//! ```text
//! ###########      ###########
//! ###.....###      ####...####
//! ..+.....+..  ->  ...+...+...
//! ###.....###      ####...####
//! ###########      ###########
//! ```
//!
//! A stamp reads and changes only the cells near the room, so many stamps cost no more than one
//! survey of the map. A stamp that fails changes nothing.

mod clearing;
mod ground;
mod joining;
mod places;
pub mod plan;
mod stencil;
mod tunnel;

use self::clearing::Clearing;
use self::ground::Ground;
pub use self::ground::{Access, Side};
use self::stencil::Pose;
pub use self::stencil::Stencil;
use super::carving::{Carving, DigStyle, Marks, Zone, ZoneId};
use super::frame::Frame;
use super::job::{Job, OneThread};
use super::{finish, survey};

use crate::base::random::Stream;
use crate::map::{AreaId, AreaKind, Door, Origin, PlacedConnector, PlacedPiece, Spot};
use crate::{Cell, CellKind, Map, Rect};

/// How many of the best places are tried for one stamp.
const TRIED_PLACES: usize = 10;

/// Where a room goes, and how it is joined.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub stencil: &'a Stencil,
    pub place: Place,
    /// The most ways into the room.
    pub most_ways: usize,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// Instead of this room of the map, with the same ways in as far as possible.
    Room(AreaId),
    /// Near this walkable cell, with one way in.
    Near(Cell),
    /// Near the room with this cell, with one way in from that room.
    Behind(Cell),
}

/// Changes a copy of a surveyed map.
pub struct Stamper<'a> {
    map: &'a Map,
    ground: Ground,
    /// The spots of the pieces that were stamped.
    spots: Vec<Spot>,
}

impl<'a> Stamper<'a> {
    /// `access` says what stamps may do to each area.
    pub fn new(
        map: &'a Map,
        marks: &Marks,
        frame: Frame,
        style: DigStyle,
        access: impl Fn(AreaId) -> Access,
    ) -> Self {
        Self { map, ground: Ground::new(map, marks, frame, style, access), spots: Vec::new() }
    }

    /// A cell of the new room, if the room found a place.
    pub fn stamp(&mut self, stamp: Stamp, rng: &mut Stream) -> Option<Cell> {
        let old_room = if let Place::Room(room) = stamp.place { Some(room) } else { None };
        if old_room.is_some_and(|room| self.ground.fixed_areas.contains(&room)) {
            return None;
        }
        let old_cells =
            old_room.map_or(Vec::new(), |room| self.ground.cells_left_of(self.map, room));
        old_room.into_iter().for_each(|room| self.ground.count_piece(self.map, room, -1));
        let target = match stamp.place {
            Place::Room(room) => places::Target::Room(self.map.areas[room].rect, &old_cells),
            Place::Near(cell) | Place::Behind(cell) => {
                places::Target::Near(extent_at(self.map, cell))
            }
        };
        let poses = places::best(&self.ground, stamp.stencil, &target, TRIED_PLACES, rng);
        let cell =
            poses.iter().find_map(|pose| self.try_pose(stamp, pose, target.rect(), &old_cells));
        if cell.is_none() {
            old_room.into_iter().for_each(|room| self.ground.count_piece(self.map, room, 1));
        }
        cell
    }

    fn try_pose(
        &mut self,
        stamp: Stamp,
        pose: &Pose,
        around: Rect,
        old_cells: &[Cell],
    ) -> Option<Cell> {
        let ground = &mut self.ground;
        let is_piece = stamp.stencil.piece_id.is_some();
        let old_zone = old_cells.first().map(|&cell| ground.carving.zone_at(cell));
        let access = match stamp.place {
            Place::Room(_) => ground.access(old_zone?),
            Place::Near(cell) => Access { side: ground.access_at(cell).side, ..Access::default() },
            Place::Behind(_) => Access { side: Side::Both, ..Access::default() },
        };
        let pieces = ground.carving.plan.pieces.len() as u32;
        let origin = if is_piece { Origin::Piece(pieces) } else { Origin::None };
        let zone = ground
            .add_zone(Zone { kind: AreaKind::Room, origin }, Access { is_kept: true, ..access });
        let anchor = if let Place::Behind(cell) = stamp.place {
            Some(ground.carving.zone_at(cell))
        } else {
            None
        };

        let joined =
            Clearing::make(ground, pose, zone, around, old_cells, anchor).and_then(|clearing| {
                ground.count_pose(pose, i8::from(is_piece));
                let joined = joining::join(ground, &clearing, pose, stamp.most_ways, anchor);
                ground.count_pose(pose, -i8::from(is_piece && joined.is_none()));
                joined.map(|()| clearing)
            });
        let Some(clearing) = joined else {
            ground.undo_to(0);
            return None;
        };
        ground.clear_surfaces(pose);
        ground.fill_blind_corridors(clearing.stubs.iter().map(|stub| stub.cell).collect());
        ground.hang_doors(&pose.connectors);
        ground.keep_changes();
        let cell = pose.floor[0].0.top_left();
        self.record(stamp.stencil, pose, old_cells, cell);
        Some(cell)
    }

    /// Adds a piece and its spots to the plan, and moves the marks of the old room to `cell`.
    fn record(&mut self, stencil: &Stencil, pose: &Pose, old_cells: &[Cell], cell: Cell) {
        let carving = &mut self.ground.carving;
        for mark in [&mut carving.marks.first_room, &mut carving.marks.exit_room] {
            *mark = mark.map(|old| if old_cells.contains(&old) { cell } else { old });
        }
        let Some(id) = stencil.piece_id.clone() else { return };
        // The connectors that stayed closed are found when the plan is brought up to date.
        let connectors =
            pose.connectors.iter().map(|&connector| PlacedConnector { connector, is_open: true });
        let (kind, placement) = (AreaKind::Room, pose.placement);
        carving.plan.pieces.push(PlacedPiece {
            id,
            is_authored: true,
            kind,
            placement,
            connectors: connectors.collect(),
        });
        self.spots.extend(&pose.spots);
    }

    /// Walls up corridor cells, and the corridors that then lead nowhere. False, with nothing changed,
    /// if a cell may not be closed or the floor would fall apart. This looks at the whole map.
    pub fn wall_up(&mut self, cells: &[Cell]) -> bool {
        let ground = &mut self.ground;
        if !cells.iter().all(|&cell| ground.is_loose_corridor(cell)) {
            return false;
        }
        cells.iter().for_each(|&cell| ground.close(cell));
        if !ground.carving.has_whole_storeys() {
            ground.undo_to(0);
            return false;
        }
        ground.fill_blind_corridors(cells.iter().flat_map(|cell| cell.neighbors()).collect());
        ground.keep_changes();
        true
    }

    /// The changed terrain, surveyed again. `None` if a wall of a piece was left too thin to stay.
    pub fn finish(self) -> Option<(Map, Marks)> {
        let mut silent = OneThread;
        let job = &mut Job::new(self.map.seed, self.map.depth, &mut silent);
        let (mut map, marks) = survey::survey(self.into_carving()?, job).ok()?;
        plan::update(&mut map);
        Some((map, marks))
    }

    /// As [`Self::finish`], without the survey. The plan still lists the pieces that are gone.
    pub fn into_carving(self) -> Option<Carving> {
        let Self { map: old, ground, spots } = self;
        let (mut carving, pieces) = ground.into_carving();
        // The layout's own steps and warnings were reported when the terrain was first made.
        let mut silent = OneThread;
        let job = &mut Job::new(old.seed, old.depth, &mut silent);
        old.doors.iter().for_each(|door| remove_if_partly_blocked(&mut carving, door));
        carving.mend_surfaces();
        let closed = pieces.without(&carving.open_cells());
        let walls = closed.clone().without(&carving.surfaces.cells());
        finish::finish(&mut carving, job).ok()?;
        // A thin wall becomes floor, or the surface beside it.
        if closed.and(&carving.open_cells()).or(&walls.and(&carving.surfaces.cells())).count() > 0 {
            return None;
        }
        let is_in_old_area =
            |cell: Cell| old.areas.at(cell).map(ground::zone_of) == Some(carving.zone_at(cell));
        let kept = carving.marks.spots.iter().filter(|spot| is_in_old_area(spot.cell));
        let added = spots.iter().filter(|spot| carving.zone_at(spot.cell) != ZoneId::ROCK);
        carving.marks.spots = kept.chain(added).copied().collect();
        Some(carving)
    }
}

/// Makes corridor of a wide door that now has a wall before a part of it. The rest would be a door
/// without walls at its ends.
fn remove_if_partly_blocked(carving: &mut Carving, door: &Door) {
    let left: Vec<_> =
        door.rect.cells().filter(|&it| carving.cells[it] == CellKind::Door).collect();
    let leads_through = |cell: &Cell| {
        [door.facing, door.facing.opposite()].iter().all(|&way| carving.is_open(cell.step(way)))
    };
    // A single cell can belong to a new door that lies across the old one.
    if left.len() > 1 && !left.iter().all(leads_through) {
        left.into_iter().for_each(|cell| carving.cells[cell] = CellKind::Corridor);
    }
}

/// The rectangle of the room that holds `cell`, or else that cell.
fn extent_at(map: &Map, cell: Cell) -> Rect {
    let room = map.areas.at(cell).map(|id| &map.areas[id]).filter(|it| it.kind == AreaKind::Room);
    room.map_or(Rect::of(cell), |room| room.rect)
}
