//! Chooses among the tiles that are equally near to a missing pattern.
//!
//! Each substitute has a flaw: a side or corner of the wrong terrain. Neighbours that put their
//! flaws on the same corner match each other, so a corridor shows half as many seams:
//!
//! ```text
//! apart  │ ▗│ ▗│ ▗│ ▗│      together  │ ▗│▖ │ ▗│▖ │
//! ```

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::terrain::{Candidate, Match};
use crate::Cell;

/// A cell whose pattern is missing.
pub struct Substitute<'a> {
    pub cell: Cell,
    pub found: &'a Match<'a>,
}

/// The tiles for each of `substitutes`, and for neighbouring cells that show fewer seams by copying
/// a flaw. `found_at` gives the match of any cell that has a terrain.
pub fn settle<'a>(
    substitutes: &[Substitute<'a>],
    found_at: impl Fn(Cell) -> Option<&'a Match<'a>>,
) -> BTreeMap<Cell, Candidate<'a>> {
    let chosen = choose(substitutes);
    // For each corner of a cell with an exact match, counts the flaws that neighbours have put on
    // that corner.
    let mut flaws: BTreeMap<(Cell, usize, Option<i32>), usize> = BTreeMap::new();
    for (Substitute { cell, found }, (pattern, _)) in substitutes.iter().zip(&chosen) {
        for bit in (0..8).filter(|&bit| pattern[bit] != found.wanted[bit]) {
            for (offset, their_bit) in sharers(bit) {
                let near = *cell + offset;
                if found_at(near).is_some_and(|near| near.is_exact() && near.blends_with(found)) {
                    *flaws.entry((near, their_bit, pattern[bit])).or_default() += 1;
                }
            }
        }
    }
    let mut settled: BTreeMap<_, _> = substitutes.iter().map(|one| one.cell).zip(chosen).collect();
    // If two neighbours have the same flaw on a corner, the cell copies the flaw.
    for ((cell, bit, edge), _) in flaws.into_iter().filter(|flaw| flaw.1 >= 2) {
        let Some(found) = found_at(cell) else { continue };
        let mut pattern = settled.get(&cell).map_or(found.wanted, |earlier| *earlier.0);
        pattern[bit] = edge;
        settled.extend(found.other(&pattern).map(|candidate| (cell, candidate)));
    }
    settled
}

/// As [`settle`], but no choice depends on another, as repainting after an edit needs. Neighbours
/// still share flaws, because each prefers the even lines between cells. `corner` is added to each
/// cell.
pub fn choose_alone<'a>(
    substitutes: &[Substitute<'a>],
    corner: Cell,
) -> BTreeMap<Cell, Candidate<'a>> {
    let choose = |&Substitute { cell, found }: &Substitute<'a>| {
        let odd_lines = |bit: usize| {
            let (at, way) = (cell + corner, Cell::AROUND[bit]);
            let lines = [(at.x, way.x), (at.y, way.y)].into_iter().filter(|&(_, way)| way != 0);
            lines.map(|(at, way)| (at + way.max(0)) & 1).sum::<i32>()
        };
        let cost = |(pattern, _): &Candidate| {
            (0..8).filter(|&bit| pattern[bit] != found.wanted[bit]).map(odd_lines).sum::<i32>()
        };
        Some((cell, found.nearest.iter().copied().min_by_key(cost)?))
    };
    substitutes.iter().filter_map(choose).collect()
}

/// The candidate for each of `substitutes`.
fn choose<'a>(substitutes: &[Substitute<'a>]) -> Vec<Candidate<'a>> {
    let mut choices = Choices {
        substitutes,
        indexes: substitutes.iter().enumerate().map(|(index, one)| (one.cell, index)).collect(),
        chosen: vec![None; substitutes.len()],
    };
    let mut ranks: Vec<_> = (0..substitutes.len()).map(|index| choices.rank(index)).collect();
    let mut waiting: BTreeSet<_> = ranks.iter().copied().zip(0..).collect();
    while let Some((_, index)) = waiting.pop_first() {
        let candidates = substitutes[index].found.nearest.iter().copied();
        choices.chosen[index] = candidates.min_by_key(|&candidate| choices.seams(index, candidate));
        for near in Cell::AROUND.into_iter().filter_map(|offset| choices.near(index, offset)) {
            if waiting.remove(&(ranks[near], near)) {
                ranks[near] = choices.rank(near);
                waiting.insert((ranks[near], near));
            }
        }
    }
    choices.chosen.into_iter().flatten().collect()
}

struct Choices<'a, 'b> {
    substitutes: &'b [Substitute<'a>],
    indexes: FxHashMap<Cell, usize>,
    chosen: Vec<Option<Candidate<'a>>>,
}

impl Choices<'_, '_> {
    /// The substitute of the same terrain set at `offset` from the substitute `index`.
    fn near(&self, index: usize, offset: Cell) -> Option<usize> {
        let Substitute { cell, found } = self.substitutes[index];
        let near = *self.indexes.get(&(cell + offset))?;
        found.blends_with(self.substitutes[near].found).then_some(near)
    }

    /// The lowest rank chooses first: a cell that can share an existing flaw, then the ends of a
    /// corridor. Starting in a corridor's middle could leave an unpaired cell at both ends.
    fn rank(&self, index: usize) -> usize {
        let wanted = self.substitutes[index].found.wanted;
        let touches_flaw = (0..8).any(|bit| {
            sharers(bit).filter(|sharer| is_side(sharer.0)).any(|(offset, their_bit)| {
                let chosen = self.near(index, offset).and_then(|near| self.chosen[near]);
                chosen.is_some_and(|(pattern, _)| pattern[their_bit] != wanted[bit])
            })
        });
        let sides = Cell::default().neighbors().into_iter();
        let open = sides.filter_map(|side| self.near(index, side));
        if touches_flaw { 0 } else { 1 + open.filter(|&near| self.chosen[near].is_none()).count() }
    }

    /// Three counts of a candidate's mismatches: with the four side neighbours, of its own peering
    /// bits, and with all eight neighbours. An undecided neighbour matches if any of its candidates
    /// does.
    fn seams(&self, index: usize, (pattern, _): Candidate) -> [usize; 3] {
        let wanted = self.substitutes[index].found.wanted;
        let (mut beside, mut bits, mut all) = (0, 0, 0);
        for bit in 0..8 {
            let disagrees = |&(offset, their_bit): &(Cell, usize)| {
                let has_it = |theirs: &Candidate| theirs.0[their_bit] == pattern[bit];
                !match self.near(index, offset).map(|near| (near, self.chosen[near])) {
                    None => wanted[bit] == pattern[bit],
                    Some((_, Some(chosen))) => has_it(&chosen),
                    Some((near, None)) => self.substitutes[near].found.nearest.iter().any(has_it),
                }
            };
            let before = all;
            for (offset, _) in sharers(bit).filter(disagrees) {
                beside += usize::from(is_side(offset));
                all += 1;
            }
            bits += usize::from(all > before);
        }
        [beside, bits, all]
    }
}

fn is_side(offset: Cell) -> bool {
    offset.x == 0 || offset.y == 0
}

/// The neighbours that share a peering bit, each with its own index for that bit.
fn sharers(bit: usize) -> impl Iterator<Item = (Cell, usize)> {
    let shifts: &[(usize, usize)] =
        if bit.is_multiple_of(2) { &[(0, 4)] } else { &[(7, 2), (0, 4), (1, 6)] };
    shifts.iter().map(move |(way, theirs)| (Cell::AROUND[(bit + way) % 8], (bit + theirs) % 8))
}
