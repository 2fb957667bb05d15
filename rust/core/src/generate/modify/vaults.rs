//! Finds a place for each vault: in a room, in the rock between rooms, or instead of a room.

use super::free_vaults;
use super::vault::{Vault, draw_counts};
use crate::base::random::Stream;
use crate::generate::carving::Carving;
use crate::generate::edit::{Edit, Limits, settle};
use crate::generate::job::{Job, OneThread};
use crate::generate::stamp::{Access, Place, Stamp, Stamper, Stencil};
use crate::generate::survey;
use crate::map::{AreaId, AreaKind, Origin};
use crate::{Map, Result, Size};

/// How many areas a required vault tries, and how many any other vault tries.
const REQUIRED_TRIES: usize = 48;
const OPTIONAL_TRIES: usize = 6;
/// How often all stamps begin again, when one has left a wall of a piece too thin.
const ROUNDS: usize = 4;

/// Returns a warning for each vault that falls short of its `min_count`.
pub fn apply(
    vaults: &[Vault],
    carving: &mut Carving,
    limits: &Limits,
    rng: &mut Stream,
    job: &mut Job,
) -> Result<Vec<String>> {
    let mut wanted = draw_counts(vaults, rng);
    let stand_free = |wanted: &mut Vec<(&Vault, bool)>, carving: &mut Carving, rng: &mut Stream| {
        if wanted.iter().any(|(vault, _)| vault.stencil.is_none()) {
            let mut edit = Edit::new(carving, limits);
            free_vaults::place(wanted, &mut edit, rng);
            settle(edit);
        }
    };
    stand_free(&mut wanted, carving, rng);
    wanted.retain(|&(vault, is_required)| is_required || vault.stencil.is_some());
    if limits.may_stamp && !wanted.is_empty() {
        stamp_all(&mut wanted, carving, limits, rng, job)?;
        stand_free(&mut wanted, carving, rng);
    }
    let warning = |vault: &Vault| {
        let missing = wanted.iter().filter(|it| it.1 && std::ptr::eq(it.0, vault)).count() as i32;
        (missing > 0).then(|| {
            format!(
                "piece \"{}\" found {} of the {} place(s) that it needs. \
                 Shrink the piece, or give the level more space and larger rooms.",
                vault.piece.id,
                vault.count.min - missing,
                vault.count.min
            )
        })
    };
    Ok(vaults.iter().filter_map(warning).collect())
}

/// Stamps the vaults that have connectors and takes them off the list. For each other vault, it stamps
/// a room that holds it.
fn stamp_all(
    wanted: &mut Vec<(&Vault, bool)>,
    carving: &mut Carving,
    limits: &Limits,
    rng: &mut Stream,
    job: &mut Job,
) -> Result<()> {
    let (frame, style) = (carving.frame, limits.style);
    let (map, marks) = survey::survey(carving.clone(), &mut Job::new(0, 0, &mut OneThread))?;
    let mut access = vec![Access::default(); map.areas.count()];
    let marked = marks
        .spots
        .iter()
        .map(|spot| spot.cell)
        .chain(carving.marks.room_cells().map(|cell| *cell));
    for area in marked.filter_map(|cell| map.areas.at(cell)) {
        access[area.index()].is_kept = true;
    }
    for _ in 0..ROUNDS {
        let mut stamper = Stamper::new(&map, &marks, frame, style, |area| access[area.index()]);
        let mut places = Places::new(&map, &access, style.keeps_rooms);
        let (mut left, mut cells) = (Vec::new(), Vec::new());
        let mut without_place: Option<&Vault> = None;
        for &(vault, is_required) in wanted.iter() {
            job.progress(1.0)?;
            let room = room_around(vault, style.is_natural, frame.inner().size());
            let tries = if is_required { REQUIRED_TRIES } else { OPTIONAL_TRIES };
            let is_hopeless = without_place.is_some_and(|it| std::ptr::eq(it, vault));
            let stencil = vault.stencil.as_ref().or(room.as_ref()).filter(|_| !is_hopeless);
            let cell = stencil.and_then(|it| places.stamp(&mut stamper, it, tries, rng));
            match cell {
                Some(cell) if vault.stencil.is_some() => cells.push(cell),
                _ => left.push((vault, is_required)),
            }
            without_place = cell.is_none().then_some(vault);
        }
        if let Some(stamped) = stamper.into_carving() {
            *carving = stamped;
            carving.is_connected = true;
            carving.marks.vaults.extend(cells);
            *wanted = left;
            break;
        }
    }
    Ok(())
}

/// A plain room for a vault that stands free.
fn room_around(vault: &Vault, is_natural: bool, largest: Size) -> Option<Stencil> {
    let Size { width, height } = vault.stencil.is_none().then(|| vault.floor_size())?;
    // A rectangle fits in an oval that is half as large again.
    let sizes = [
        (Size::new(width * 3 / 2 + 1, height * 3 / 2 + 1), true),
        (Size::new(width + 2, height + 2), false),
        (Size::new(width, height), false),
    ];
    let stencil = |(size, is_round)| {
        let stencil = Stencil::plain(size, is_round, largest);
        if vault.piece.can_rotate { stencil } else { stencil.unturned() }
    };
    sizes.into_iter().skip(usize::from(!is_natural)).map(stencil).find(|it| it.fits_in(largest))
}

/// The areas of a map that a vault may go near, and the rooms that it may replace.
struct Places<'a> {
    map: &'a Map,
    areas: Vec<AreaId>,
    rooms: Vec<AreaId>,
}

impl<'a> Places<'a> {
    /// Where the number of rooms must stay, a vault can only replace one.
    fn new(map: &'a Map, access: &[Access], keeps_rooms: bool) -> Self {
        let is_replaceable = |&room: &AreaId| match map.areas[room].origin {
            Origin::Piece(index) if map.plan.pieces[index as usize].is_authored => false,
            _ => !access[room.index()].is_kept,
        };
        let rooms = map.areas.of_kind(AreaKind::Room).filter(is_replaceable).collect();
        let areas = map.areas.iter().map(|(id, _)| id).filter(|_| !keeps_rooms).collect();
        Self { map, areas, rooms }
    }

    /// A cell of the stamped room.
    fn stamp(
        &mut self,
        stamper: &mut Stamper,
        stencil: &Stencil,
        tries: usize,
        rng: &mut Stream,
    ) -> Option<crate::Cell> {
        for _ in 0..tries {
            let Some(&area) = rng.pick(&self.areas) else { break };
            let runs = self.map.areas.runs(area);
            let place = Place::Near(runs[rng.index(runs.len())].first());
            if let found @ Some(_) = stamper.stamp(Stamp { stencil, place, most_ways: 1 }, rng) {
                return found;
            }
        }
        for index in 0..tries.min(self.rooms.len()) {
            let other = index + rng.index(self.rooms.len() - index);
            self.rooms.swap(index, other);
            let stamp =
                Stamp { stencil, place: Place::Room(self.rooms[index]), most_ways: usize::MAX };
            if let found @ Some(_) = stamper.stamp(stamp, rng) {
                self.rooms.swap_remove(index);
                return found;
            }
        }
        None
    }
}
