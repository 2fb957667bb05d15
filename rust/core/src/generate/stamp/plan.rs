//! Brings a map's slots and pieces up to date with its changed terrain.

use std::collections::BTreeSet;

use super::tunnel::row_after;
use crate::map::{Origin, SlotId};
use crate::{Direction, Map};

pub fn update(map: &mut Map) {
    let secret: BTreeSet<_> = map.closed_secret_cells().collect();
    let Map { cells, areas, plan, .. } = map;
    let is_open =
        |cell| cells.get(cell).is_some_and(|kind| kind.is_walkable()) || secret.contains(&cell);

    let mut has_floor = vec![false; plan.pieces.len()];
    for area in &mut areas.list {
        match area.origin {
            Origin::Piece(index)
                if area.rect.intersects(plan.pieces[index as usize].placement.rect) =>
            {
                has_floor[index as usize] = true;
            }
            Origin::Piece(_) => area.origin = Origin::None,
            _ => {}
        }
    }
    let piece_indexes = keep(&mut plan.pieces, &has_floor);
    for placed in plan.pieces.iter_mut().flat_map(|piece| &mut piece.connectors) {
        placed.is_open &= placed.connector.rect.cells().all(is_open);
    }

    let has_floor: Vec<_> = plan.slots.iter().map(|slot| slot.rect.cells().any(is_open)).collect();
    let slot_indexes = keep(&mut plan.slots, &has_floor);
    let positions: BTreeSet<_> = plan.slots.iter().map(|slot| slot.position).collect();
    for slot in &mut plan.slots {
        let is_exit = |&way: &Direction| {
            positions.contains(&slot.position.step(way))
                && row_after(slot.rect, way)
                    .cells()
                    .any(|it| is_open(it) && is_open(it.step(way.opposite())))
        };
        slot.exits = Direction::ALL.into_iter().filter(is_exit).collect();
    }

    for area in &mut areas.list {
        area.origin = match area.origin {
            Origin::Piece(index) => Origin::Piece(piece_indexes[index as usize]),
            Origin::Slot(id) => Some(slot_indexes[id.index()])
                .filter(|&it| {
                    has_floor[id.index()] && area.rect.intersects(plan.slots[it as usize].rect)
                })
                .map_or(Origin::None, |index| Origin::Slot(SlotId(index))),
            Origin::None => Origin::None,
        };
    }
}

/// Drops the items that are not kept, and returns the new index of each kept item.
fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) -> Vec<u32> {
    let mut flags = is_kept.iter();
    items.retain(|_| flags.next() == Some(&true));
    let count_before =
        |count: &mut u32, &is_kept| Some(std::mem::replace(count, *count + u32::from(is_kept)));
    is_kept.iter().scan(0, count_before).collect()
}
