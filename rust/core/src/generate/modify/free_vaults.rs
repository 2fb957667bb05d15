//! Puts vaults without connectors into rooms, with floor all round them.

use super::vault::Vault;
use crate::base::grid::{BitGrid, Grid};
use crate::base::random::Stream;
use crate::generate::carving::ZoneId;
use crate::generate::edit::Edit;
use crate::map::{AreaId, AreaKind, Origin, PlacedPiece, Placement, Spot};
use crate::{Cell, CellKind, Rect};

/// Places as many of `wanted` as the rooms hold, one to a room, and leaves the others in the list.
pub fn place(wanted: &mut Vec<(&Vault, bool)>, edit: &mut Edit, rng: &mut Stream) {
    let mut rooms = edit.rooms();
    rooms.retain(|&room| match edit.areas[room].origin {
        Origin::Piece(index) => !edit.carving.plan.pieces[index as usize].is_authored,
        _ => !edit.is_in_piece,
    });
    rng.shuffle(&mut rooms);
    let mut without_place: Option<&Vault> = None;
    wanted.retain(|&(vault, _)| {
        if vault.stencil.is_some() || without_place.is_some_and(|it| std::ptr::eq(it, vault)) {
            return true;
        }
        let mut places = rooms.iter().enumerate();
        let found = places.find_map(|(index, &it)| Some((index, place_in(it, vault, edit, rng)?)));
        match found {
            Some((index, placement)) => put(vault, placement, rooms.swap_remove(index), edit),
            None => without_place = Some(vault),
        }
        found.is_none()
    });
}

/// The place nearest to the middle of `room`.
fn place_in(room: AreaId, vault: &Vault, edit: &Edit, rng: &mut Stream) -> Option<Placement> {
    let bounds = edit.areas[room].rect;
    vault.fits_in(bounds.size()).then_some(())?;
    let is_blocked = |cell: Cell| {
        edit.carving.zone_at(cell) != ZoneId::of_area(room)
            || edit.carving.cells[cell] != CellKind::Room
            || edit.fixed.get(cell)
    };
    let blocked = Grid::from_fn(bounds.size(), |cell| is_blocked(cell + bounds.top_left()));
    let blocked = BitGrid::of(&blocked, |is_blocked| is_blocked);
    let first_turns = if vault.piece.can_rotate { rng.between(0, 3) } else { 0 };
    let is_mirrored = vault.piece.can_mirror && rng.chance(0.5);
    (first_turns..=first_turns + i32::from(vault.piece.can_rotate)).find_map(|turns| {
        let drawn = vault.shape.cells.size();
        let size = if turns % 2 == 0 { drawn } else { drawn.transposed() };
        let space = Rect::at(Cell::default(), size).grown(1).size();
        let mut places = Vec::new();
        for y in (0..=bounds.height - space.height).filter(|_| space.fits_in(bounds.size())) {
            let corners = Rect::new(0, y, bounds.width - space.width + 1, 1);
            blocked.for_each_clear_corner(corners, space, |x| {
                places.push(Rect::at(bounds.top_left() + Cell::new(x + 1, y + 1), size));
            });
        }
        let twice_middle = |it: Rect| Cell::new(it.x + it.right(), it.y + it.bottom());
        let free = places.into_iter().filter(|&rect| !edit.pinned.any_in(rect));
        let rect =
            free.min_by_key(|&it| twice_middle(it).distance_squared(twice_middle(bounds)))?;
        Some(Placement { rect, turns: turns % 4, is_mirrored })
    })
}

/// The room becomes the vault's area.
fn put(vault: &Vault, placement: Placement, room: AreaId, edit: &mut Edit) {
    let (shape, zone) = (&vault.shape, ZoneId::of_area(room));
    for drawn in shape.cells.bounds().cells() {
        let cell = placement.cell_on_map(drawn);
        match shape.cells[drawn] {
            CellKind::Solid => {}
            CellKind::Wall => edit.close(cell, 0),
            kind => edit.write(cell, kind, zone, 0),
        }
    }
    edit.fixed.fill(placement.rect, true);
    edit.pinned.fill(placement.rect.grown(1), true);
    let carving = &mut *edit.carving;
    let on_map = |&spot: &Spot| Spot { cell: placement.cell_on_map(spot.cell), ..spot };
    carving.marks.spots.extend(shape.spots.iter().map(on_map));
    carving.zones[zone.index()].origin = Origin::Piece(carving.plan.pieces.len() as u32);
    carving.plan.pieces.push(PlacedPiece {
        id: vault.piece.id.clone(),
        is_authored: true,
        kind: AreaKind::Room,
        placement,
        connectors: Vec::new(),
    });
}
