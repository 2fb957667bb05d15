//! Groups door cells into doors.

use crate::base::grid::{BitGrid, Grid};
use crate::map::{Areas, Connector, Door, MAX_DOOR_WIDTH};
use crate::{Cell, CellKind, Direction, Rect};

/// Each straight row of door cells with floor on both sides, and the way through it.
/// Other door cells become corridor, with a warning.
pub fn find(cells: &mut Grid<CellKind>) -> (Vec<(Rect, Direction)>, Option<String>) {
    let all = BitGrid::of(cells, |kind| kind == CellKind::Door);
    let mut unclaimed = all.clone();
    let mut doorways = Vec::new();
    let mut strays = Vec::new();
    for first in all.cells() {
        if !unclaimed.get(first) {
            continue;
        }
        let is_open = |cell: Cell| cells[cell].is_walkable();
        // The door's cells, and how many of its two ends are open.
        let door = |facing: Direction| {
            let (along, way, mut width) = (facing.across().offset(), facing.offset(), 0);
            while width == 0 || width < MAX_DOOR_WIDTH && unclaimed.get(first + along * width) {
                let cell = first + along * width;
                (is_open(cell + way) && is_open(cell - way)).then_some(())?;
                width += 1;
            }
            let open_ends =
                u8::from(is_open(first - along)) + u8::from(is_open(first + along * width));
            Some((open_ends, Rect::spanning(first, first + along * (width - 1)), facing))
        };
        let best = match (door(Direction::Down), door(Direction::Right)) {
            (Some(down), Some(right)) if right.0 < down.0 => Some(right),
            (down, right) => down.or(right),
        };
        if let Some((_, rect, facing)) = best {
            unclaimed.fill(rect, false);
            doorways.push((rect, facing));
        } else {
            cells[first] = CellKind::Corridor;
            strays.push(first);
        }
    }
    let warning = strays.first().map(|first| {
        format!(
            "{} door cell(s), the first at {first}, lead nowhere and became corridor. \
             A door needs floor on two opposite sides.",
            strays.len()
        )
    });
    (doorways, warning)
}

pub fn between_areas((rect, facing): (Rect, Direction), areas: &Areas) -> Door {
    let side = |way| areas.id_of_walkable(rect.top_left().step(way));
    Door { rect, facing, areas: [side(facing.opposite()), side(facing)], is_secret: false }
}

/// Adds a secret door for each of `doorways`, and keeps `doors` in reading order.
pub fn add_secret(doors: &mut Vec<Door>, doorways: &[Connector], areas: &Areas) {
    if !doorways.is_empty() {
        let plain = doorways.iter().map(|it| between_areas((it.rect, it.facing), areas));
        doors.extend(plain.map(|door| Door { is_secret: true, ..door }));
        doors.sort_by_key(|door| (door.rect.y, door.rect.x));
    }
}
