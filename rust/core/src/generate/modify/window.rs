//! A copy of one room and its surroundings, so that a role's modifier costs no more than its room.

use crate::base::grid::BitGrid;
use crate::generate::carving::{Carving, DigStyle, Zone, ZoneId};
use crate::generate::edit::{Limits, Room};
use crate::generate::frame::Frame;
use crate::map::{AreaKind, Origin, Spot, Surfaces};
use crate::{Cell, CellKind, Rect};

/// How far a room may grow into its walls.
const REACH: i32 = 2;

pub struct Window {
    pub carving: Carving,
    pub limits: Limits,
    /// The cell of the whole carving at the window's top left.
    corner: Cell,
    zone: ZoneId,
    old_spots: usize,
}

impl Window {
    /// `rect` holds the room, whose cells have `zone`. With `is_own_piece`, the room is a piece whose
    /// floor may change, but not its walls. The `guarded` cells of `whole` never change.
    pub fn new(
        whole: &Carving,
        (rect, zone): (Rect, ZoneId),
        is_own_piece: bool,
        guarded: &BitGrid,
        style: DigStyle,
    ) -> Self {
        let thickness = whole.frame.min_wall_thickness;
        // The margin shows every square of rock that a changed cell can belong to, and has a border.
        let bounds = rect.grown(REACH + 3 * thickness);
        let (corner, size) = (bounds.top_left(), bounds.size());
        let mut carving = Carving::new(Frame { size, border: 1, min_wall_thickness: thickness });
        carving.surfaces = Surfaces::new(whole.surfaces.known().clone(), size);
        let own = carving.add_zone(whole.zones[zone.index()].clone());
        let others = carving.add_zone(Zone::of(AreaKind::Corridor));
        let [mut room, mut taken, mut fixed] = [(); 3].map(|()| BitGrid::new(size));
        let shown = carving.frame.inner().moved(corner).intersection(whole.cells.bounds());
        for cell in shown.cells() {
            let (local, kind) = (cell - corner, whole.cells[cell]);
            let is_own = whole.zone_at(cell) == zone;
            if kind.is_walkable() {
                carving.cells[local] = kind;
                carving.zone_ids[local] = if is_own { own.0 } else { others.0 };
            }
            carving.surfaces.set(local, whole.surfaces.letter_at(cell));
            room.set(local, is_own);
            taken.set(local, kind.is_walkable() && !is_own);
            fixed.set(local, guarded.get(cell) && !(is_own && is_own_piece));
        }
        let mut free = (0..REACH).fold(room.clone(), |cells, _| cells.grown());
        free = free.and(&BitGrid::of_rect(size, whole.frame.inner().moved(corner * -1)));
        let fixed = fixed.or(&free.inverted()).or(&taken.grown().without(&room));

        let spots = whole.marks.spots.iter().filter(|spot| shown.contains(spot.cell));
        carving.marks.spots =
            spots.map(|&spot| Spot { cell: spot.cell - corner, ..spot }).collect();
        let is_piece = matches!(
            whole.zones[zone.index()].origin,
            Origin::Piece(place) if whole.plan.pieces[place as usize].is_authored
        );
        // A piece's place in the whole plan means nothing here.
        carving.zones[own.index()].origin = Origin::None;
        let room = Some(Room { rect: rect.moved(corner * -1), is_piece, fixed });
        let limits = Limits { style, keeps_links: true, may_stamp: false, room };
        Self { old_spots: carving.marks.spots.len(), carving, limits, corner, zone }
    }

    /// Writes the changes into `whole`, and returns the room's new rectangle.
    pub fn write_back(self, whole: &mut Carving) -> Rect {
        let Self { carving, limits, corner, zone, old_spots } = self;
        let free = limits.room.iter().flat_map(|room| room.fixed.inverted().runs());
        for local in free.flat_map(|run| run.rect().cells()) {
            let (cell, kind) = (local + corner, carving.cells[local]);
            let zone = if kind == CellKind::Solid { ZoneId::ROCK } else { zone };
            whole.set(Rect::of(cell), kind, zone);
            whole.surfaces.set(cell, carving.surfaces.letter_at(local));
        }
        let added = carving.marks.spots[old_spots..].iter();
        whole.marks.spots.extend(added.map(|&spot| Spot { cell: spot.cell + corner, ..spot }));
        whole.marks.spots_come_first |= carving.marks.spots_come_first;
        for mut piece in carving.plan.pieces {
            piece.placement.rect = piece.placement.rect.moved(corner);
            whole.zones[zone.index()].origin = Origin::Piece(whole.plan.pieces.len() as u32);
            whole.plan.pieces.push(piece);
        }
        let cells = carving.cells.bounds().moved(corner).intersection(whole.cells.bounds()).cells();
        let own = cells.filter(|&cell| whole.zone_at(cell) == zone);
        own.map(Rect::of).reduce(Rect::union).unwrap_or_default()
    }
}
