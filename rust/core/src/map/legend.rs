//! The characters that stand for cells and spawns in text.

use super::cell_kind::CellKind;
use super::spawn::SpawnKind;

const TERRAIN: [(u8, CellKind); 5] = [
    (b' ', CellKind::Solid),
    (b'#', CellKind::Wall),
    (b'.', CellKind::Room),
    (b',', CellKind::Corridor),
    (b'+', CellKind::Door),
];

const LETTERS: [(u8, SpawnKind); 11] = [
    (b'<', SpawnKind::Start),
    (b'>', SpawnKind::Exit),
    (b'$', SpawnKind::Treasure),
    (b'i', SpawnKind::Item),
    (b'g', SpawnKind::Gate),
    (b'e', SpawnKind::EasyEnemy),
    (b'h', SpawnKind::HardEnemy),
    (b's', SpawnKind::SpecialEnemy),
    (b'd', SpawnKind::DoorEnemy),
    (b'k', SpawnKind::Key),
    (b'L', SpawnKind::Lock),
];

/// A secret door in the drawing of a whole map. Pieces have none.
pub(crate) const SECRET_DOOR: u8 = b'S';

/// The character for a kind of cell.
pub fn terrain_symbol(kind: CellKind) -> u8 {
    TERRAIN[kind as usize].0
}

/// The character for a kind of spawn. Doors and props have none.
pub fn spawn_symbol(kind: SpawnKind) -> Option<u8> {
    LETTERS.iter().find(|letter| letter.1 == kind).map(|letter| letter.0)
}

#[inline]
pub(crate) fn terrain_of(symbol: u8) -> Option<CellKind> {
    // Without an early exit, the compiler vectorises a loop over many cells.
    TERRAIN.iter().fold(None, |found, &(own, kind)| if own == symbol { Some(kind) } else { found })
}

pub(crate) fn spawn_of(symbol: u8) -> Option<SpawnKind> {
    LETTERS.iter().find(|letter| letter.0 == symbol).map(|letter| letter.1)
}

/// Whether `symbol` stands for a kind of cell or of spawn.
pub(crate) fn has(symbol: u8) -> bool {
    terrain_of(symbol).is_some() || spawn_of(symbol).is_some()
}
