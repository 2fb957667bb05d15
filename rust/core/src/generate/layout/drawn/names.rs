//! The names of a drawing that has a `[room_names]` or a `[lock_names]` section.

use std::collections::BTreeMap;

use crate::generate::carving::Carving;
use crate::map::SpawnKind;
use crate::map::sections::NameLines;
use crate::{Cell, Result, refuse};

/// Adds `listed` to the marks of `carving`, which has its cells and spawns already. `place` gives
/// the map's cell for a cell of the drawing.
pub fn mark(
    carving: &mut Carving,
    listed: NameLines,
    place: impl Fn(Cell) -> Option<Cell>,
) -> Result<()> {
    for line in listed.rooms {
        let Some(cell) = place(line.cell).filter(|&it| carving.cells()[it].is_walkable()) else {
            refuse!("\"{line}\" in [room_names] is not on a floor cell. Change its x and y.");
        };
        carving.marks.names.push((cell, line.id));
    }
    let keys = carving.marks.spawns.iter().flatten().filter(|spawn| spawn.kind == SpawnKind::Key);
    let lock_ids: BTreeMap<_, _> =
        keys.filter_map(|key| Some((key.rect.top_left(), key.lock_id?))).collect();
    for line in listed.locks {
        let Some(&lock_id) = place(line.cell).and_then(|cell| lock_ids.get(&cell)) else {
            refuse!(
                "\"{line}\" in [lock_names] is not on a key of [spawns]. \
                 Change its x and y, or delete the line."
            );
        };
        carving.marks.lock_names.insert(lock_id, line.id);
    }
    Ok(())
}
