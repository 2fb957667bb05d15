//! Grows an exact number of rooms from the middle slot, as a tree with many dead ends.

use crate::base::random::Stream;
use crate::generate::layout::lattice::Links;
use crate::map::Exits;
use crate::{Cell, Direction, Size};

/// How many rooms all tries for more dead ends may grow together.
const MAX_GROWN_ROOMS: i32 = 4000;

pub fn start_slot(slots: Size) -> Cell {
    Cell::new(slots.width / 2, slots.height / 2)
}

/// The exits of every slot. `count` is from 2 to the number of slots. The result is the first tree
/// with `dead_ends` dead ends besides the start, or else the tree with the most.
pub fn grow(slots: Size, count: i32, dead_ends: usize, rng: &mut Stream) -> Links {
    let start = start_slot(slots);
    let count_dead_ends = |links: &Links| {
        links.cells_where(|exits| exits.count() == 1).filter(|&slot| slot != start).count()
    };
    let mut best = tree(slots, count, rng);
    for _ in 0..MAX_GROWN_ROOMS / count.max(slots.area() as i32 / 4) {
        if count_dead_ends(&best) >= dead_ends {
            break;
        }
        best = std::cmp::max_by_key(best, tree(slots, count, rng), count_dead_ends);
    }
    best
}

/// A new room touches no room but the room that it is entered from, while there is such a slot.
fn tree(slots: Size, count: i32, rng: &mut Stream) -> Links {
    let mut links = Links::new(slots, Exits::NONE);
    let start = start_slot(slots);
    let ways_from = |slot: Cell| Direction::ALL.map(|way| (slot, way));
    let (mut apart, mut crowded) = (ways_from(start).to_vec(), Vec::new());
    let mut grown = 1;
    while grown < count {
        let is_crowded = apart.is_empty();
        let ways = if is_crowded { &mut crowded } else { &mut apart };
        let (from, way) = ways.swap_remove(rng.index(ways.len()));
        let slot = from.step(way);
        let has_room = |slot: Cell| slot == start || links.is_open(slot);
        if !links.bounds().contains(slot) || has_room(slot) {
            continue;
        }
        if !is_crowded && slot.neighbors().into_iter().filter(|&it| has_room(it)).count() > 1 {
            crowded.push((from, way));
            continue;
        }
        links.link(from, way);
        apart.extend(ways_from(slot));
        grown += 1;
    }
    links
}
