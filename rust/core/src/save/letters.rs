//! A letter for each area, which tells its kind and sets it apart from its neighbours.

use crate::map::{AreaId, AreaKind, Areas};

/// Areas lie in a plane, so among any of them one has at most this many neighbours.
const MAX_NEIGHBORS: usize = 5;

const ALPHABETS: [(AreaKind, &[u8; MAX_NEIGHBORS + 1]); 3] =
    [(AreaKind::Room, b"ABCDEF"), (AreaKind::Corridor, b"abcdef"), (AreaKind::DeadEnd, b"123456")];

pub fn kind_of(letter: u8) -> Option<AreaKind> {
    ALPHABETS.iter().find(|(_, letters)| letters.contains(&letter)).map(|&(kind, _)| kind)
}

/// Sets aside areas with few neighbours until none is left, then letters them last to first.
/// Each then has too few lettered neighbours to use up its alphabet.
pub fn assign(areas: &Areas) -> Vec<u8> {
    let mut degrees: Vec<_> = areas.iter().map(|(id, _)| areas.neighbors(id).len()).collect();
    let mut order: Vec<AreaId> =
        areas.iter().map(|(id, _)| id).filter(|id| degrees[id.index()] <= MAX_NEIGHBORS).collect();
    for place in 0..areas.count() {
        for &neighbor in areas.neighbors(order[place]) {
            degrees[neighbor.index()] -= 1;
            if degrees[neighbor.index()] == MAX_NEIGHBORS {
                order.push(neighbor);
            }
        }
    }

    let mut letters = vec![0; areas.count()];
    for &id in order.iter().rev() {
        let is_free =
            |letter: &u8| areas.neighbors(id).iter().all(|near| letters[near.index()] != *letter);
        let free = ALPHABETS[areas[id].kind as usize].1.iter().copied().find(is_free);
        letters[id.index()] = free.expect("at most five neighbours have letters");
    }
    letters
}
