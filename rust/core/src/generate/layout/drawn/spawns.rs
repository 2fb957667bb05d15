//! The spawns of a drawing that has a `[spawns]` section.

use crate::map::spawn_line::SpawnLine;
use crate::map::{SpawnKind, Spot};
use crate::{Result, refuse};

/// The listed spawns and one for each symbol of the drawing, with the start and the exit first. A
/// drawn start or exit replaces the listed one.
pub fn collect(mut listed: Vec<SpawnLine>, symbols: &[Spot]) -> Result<Vec<SpawnLine>> {
    const ENDS: [(SpawnKind, &str); 2] = [(SpawnKind::Start, "start"), (SpawnKind::Exit, "exit")];
    for (end, _) in ENDS {
        if symbols.iter().any(|spot| spot.kind == end) {
            listed.retain(|spawn| spawn.kind != end);
        }
    }
    for &Spot { kind, cell } in symbols {
        if matches!(kind, SpawnKind::Lock | SpawnKind::Key) {
            refuse!(
                "text has [spawns], so the lock or key at {cell} needs a number. \
                 List it there instead, as in: key {} {} lock=0.",
                cell.x,
                cell.y
            );
        }
        listed.push(SpawnLine::at(kind, cell));
    }
    for (end, name) in ENDS {
        let count = listed.iter().filter(|spawn| spawn.kind == end).count();
        if count != 1 {
            refuse!("text has [spawns] and {count} of kind {name}. List or draw exactly one.");
        }
    }
    listed.sort_by_key(|spawn| ENDS.iter().position(|end| end.0 == spawn.kind).unwrap_or(2));
    Ok(listed)
}
