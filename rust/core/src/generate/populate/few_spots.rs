//! Explains a count that a drawing's spots cut short.

use super::floor::Floor;
use super::settings::Population;
use crate::generate::job::Job;
use crate::map::SpawnKind;
use crate::map::drawing::spawn_symbol;

pub fn report(floor: &Floor, population: &Population, job: &mut Job) {
    for (kind, thing, setting, wanted) in [
        (SpawnKind::Treasure, "treasure", "treasure_count", population.treasure_count),
        (SpawnKind::Item, "item", "item_count", population.item_count),
        (SpawnKind::Gate, "gate", "gate_count", population.gate_count),
        (SpawnKind::Lock, "lock", "lock_count", population.lock_count),
        (SpawnKind::Key, "key", "lock_count", population.lock_count),
    ] {
        let marked = floor.spots.of(kind).len();
        if let Some(symbol) = spawn_symbol(kind).map(char::from)
            && floor.spots.confine(kind)
            && marked < wanted as usize
        {
            job.warn_unsaved(format!(
                "DungeonDrawnLayout: {setting} is {wanted}, but text has only {marked} {thing} \
                 spot(s) ({symbol}). A kind that has spots in a drawing is placed nowhere else. \
                 Draw more {symbol}, or remove every {symbol} to allow any cell."
            ));
        }
    }
}
