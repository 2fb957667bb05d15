//! The breadth-first flood behind distances and chambers.

use std::hint::select_unpredictable;

use super::Grid;

impl<T: Copy + PartialEq> Grid<T> {
    /// Floods the `dry` cells by side steps from the indexes in `front`. `onward` turns a flooded
    /// cell's value into that of its dry neighbours. A cell that two floods reach at once goes to
    /// the earlier of `front`.
    ///
    /// No cell on the edge may be dry or in `front`, and `onward` must not give `dry`.
    pub fn flood(&mut self, mut front: Vec<u32>, dry: T, onward: impl Fn(T) -> T) {
        let (width, values) = (self.size.width as usize, self.values.as_mut_slice());
        let (mut reached, mut length) = (Vec::new(), front.len());
        while length > 0 {
            if reached.len() < 4 * length {
                reached.resize(4 * length, 0);
            }
            let mut count = 0;
            for &index in &front[..length] {
                let index = index as usize;
                let value = onward(values[index]);
                // Reading all four first keeps each read from waiting for the write before it.
                let neighbors = [index + 1, index + width, index - 1, index - width]
                    .map(|next| (next, values[next]));
                let (slots, mut used) = (&mut reached[count..count + 4], 0);
                for (next, old) in neighbors {
                    // No branch: whether a neighbour is dry is as good as random.
                    values[next] = select_unpredictable(old == dry, value, old);
                    slots[used] = next as u32;
                    used += usize::from(old == dry);
                }
                count += used;
            }
            (front, reached, length) = (reached, front, count);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::random::{Stage, Stream};
    use crate::{Rect, Size};

    #[test]
    fn a_flood_matches_a_plain_queue() {
        const DRY: i32 = 0;
        for seed in 0..20 {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let mut slow = Grid::from_fn(Size::new(40, 20), |cell| {
                let is_open = Rect::new(1, 1, 38, 18).contains(cell) && rng.chance(0.7);
                match (is_open, rng.chance(0.01)) {
                    (false, _) => -1,
                    (true, false) => DRY,
                    (true, true) => rng.between(1, 1000) * 1000,
                }
            });
            let mut queue: VecDeque<_> = slow.cells_where(|value| value > DRY).collect();
            let mut fast = slow.clone();
            let front = queue.iter().map(|&cell| fast.index_of(cell) as u32).collect();
            fast.flood(front, DRY, |value| value + 1);

            while let Some(cell) = queue.pop_front() {
                for next in cell.neighbors() {
                    if slow[next] == DRY {
                        slow[next] = slow[cell] + 1;
                        queue.push_back(next);
                    }
                }
            }
            assert_eq!(fast, slow);
        }
    }
}
