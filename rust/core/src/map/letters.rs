//! A letter for each area, which gives the area's kind and differs from its neighbours' letters.

use super::area::{Area, AreaId, AreaKind, Areas};

/// Areas form a planar graph, so every subset has an area with at most this many neighbours in the
/// subset.
const MAX_NEIGHBORS: usize = 5;

const ALPHABETS: [(AreaKind, &[u8; MAX_NEIGHBORS + 1]); 3] =
    [(AreaKind::Room, b"ABCDEF"), (AreaKind::Corridor, b"abcdef"), (AreaKind::DeadEnd, b"123456")];

pub fn kind_of(letter: u8) -> Option<AreaKind> {
    ALPHABETS.iter().find(|(_, letters)| letters.contains(&letter)).map(|&(kind, _)| kind)
}

/// Removes areas with few neighbours until no area is left, then assigns letters in reverse order.
/// Each area then has fewer lettered neighbours than its alphabet has letters. Only edits can split
/// an area, and so leave areas that are never removed. Those take their alphabet's first letter.
pub fn assign(areas: &Areas) -> Vec<u8> {
    let mut degrees: Vec<_> = areas.iter().map(|(id, _)| areas.neighbors(id).len()).collect();
    let mut order: Vec<AreaId> =
        areas.iter().map(|(id, _)| id).filter(|id| degrees[id.index()] <= MAX_NEIGHBORS).collect();
    for place in 0..areas.count() {
        let Some(&removed) = order.get(place) else { break };
        for &neighbor in areas.neighbors(removed) {
            degrees[neighbor.index()] -= 1;
            if degrees[neighbor.index()] == MAX_NEIGHBORS {
                order.push(neighbor);
            }
        }
    }

    let first_letter = |(id, area): (AreaId, &Area)| match degrees[id.index()] > MAX_NEIGHBORS {
        true => ALPHABETS[area.kind as usize].1[0],
        false => 0,
    };
    let mut letters: Vec<_> = areas.iter().map(first_letter).collect();
    for &id in order.iter().rev() {
        let is_free =
            |letter: &u8| areas.neighbors(id).iter().all(|near| letters[near.index()] != *letter);
        let free = ALPHABETS[areas[id].kind as usize].1.iter().copied().find(is_free);
        letters[id.index()] = free.expect("at most five neighbours have letters");
    }
    letters
}
