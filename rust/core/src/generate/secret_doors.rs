//! Secret doors while the terrain can still change.
//!
//! In a carving they are open, so its floor is in one part, as every stage expects. The survey closes
//! them, and a carving that is made from a map opens them again.

use super::carving::{Carving, Marks, ZoneId};
use crate::base::grid::{BitGrid, Regions};
use crate::map::HiddenAreas;
use crate::{Cell, CellKind, Map};

/// The name of their step in playback.
pub const STEP: &str = "Secret doors";

/// How far round a secret door the terrain stays as it is, so that its wall stays straight.
const KEPT_MARGIN: i32 = 2;

/// Makes rock of the marked secret doors, and plain floor of the doors that then lead into rock.
pub fn close(carving: &mut Carving) {
    if carving.marks.secret_doors.is_empty() {
        return;
    }
    let mut beside = Vec::new();
    for door in carving.marks.secret_doors.clone() {
        carving.set(door.rect, CellKind::Solid, ZoneId::ROCK);
        beside.extend(door.rect.cells().flat_map(Cell::neighbors));
    }
    while let Some(cell) = beside.pop() {
        if carving.cells[cell] == CellKind::Door {
            carving.cells[cell] = carving.zones[carving.zone_at(cell).index()].kind.floor();
            beside.extend(cell.neighbors());
        }
    }
    carving.marks.spots.retain(|spot| carving.cells[spot.cell].is_walkable());
}

/// The cells that must not change, or a secret would show: those near a secret door, and the walls of
/// all but the largest of the parts that these doors divide each storey into. `None` without such a
/// door.
///
/// The border of a chunk is kept too, because its neighbours rely on it.
pub fn kept_cells(carving: &Carving) -> Option<BitGrid> {
    let secrets = cells_kept_for_doors(carving);
    let Some(chunk) = &carving.plan.chunk else { return secrets };
    let border = BitGrid::of_rect(carving.frame.size, chunk.cells.grown(-1)).inverted();
    Some(secrets.iter().fold(border, BitGrid::or))
}

fn cells_kept_for_doors(carving: &Carving) -> Option<BitGrid> {
    let doors = Some(&carving.marks.secret_doors).filter(|doors| !doors.is_empty())?;
    let mut kept = BitGrid::new(carving.frame.size);
    // A wall keeps a player from walking in, and from looking in across water.
    for mut hollow in [carving.open_cells(), carving.rock_cells().inverted()] {
        doors.iter().for_each(|door| hollow.fill(door.rect, false));
        let parts = Regions::of(&hollow);
        let rows = carving.storey_frame().size.height;
        let mut largest = vec![None; (kept.size().height / rows) as usize];
        for (run, part) in parts.iter() {
            let best = &mut largest[(i32::from(run.y) / rows) as usize];
            *best = (*best).max(Some((parts.sizes[part], part)));
        }
        let is_largest = |part| largest.contains(&Some((parts.sizes[part], part)));
        let mut around = BitGrid::new(kept.size());
        for (run, _) in parts.iter().filter(|&(_, part)| !is_largest(part)) {
            around.fill(run.rect().grown(1), true);
        }
        kept = kept.or(&around.without(&hollow));
    }
    doors.iter().for_each(|door| kept.fill(door.rect.grown(KEPT_MARGIN), true));
    Some(kept)
}

/// The hidden areas of a map that may have no start yet.
pub fn hidden_areas(map: &Map, marks: &Marks) -> HiddenAreas {
    let public = marks.secret_doors.first().map(|it| it.rect.top_left().step(it.facing.opposite()));
    public.map(|cell| map.areas_hidden_from(cell)).unwrap_or_default()
}

/// Forgets a room for the start or the exit that a script has marked behind a secret door.
pub fn drop_hidden_ends(map: &Map, marks: &mut Marks) {
    let hidden = hidden_areas(map, marks);
    for room in [&mut marks.first_room, &mut marks.exit_room] {
        room.take_if(|cell| hidden.has_cell(&map.areas, *cell));
    }
}
