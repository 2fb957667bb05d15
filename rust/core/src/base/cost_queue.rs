//! A priority queue for costs that never fall, and that mostly rise by little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs that are less than this far ahead have a list each. The others wait in a heap.
const NEAR: i32 = 64;
const NONE: u32 = u32::MAX;

/// Gives back the cheapest item first. No item may cost less than the last one that was taken.
pub struct CostQueue<T> {
    cost: i32,
    /// The first slot of the list of each near cost, at that cost modulo [`NEAR`].
    heads: [u32; NEAR as usize],
    /// A bit for each list that is not empty.
    filled: u64,
    /// Each item, with the next slot of its list.
    slots: Vec<(T, u32)>,
    /// The first of the slots that can be used again.
    free: u32,
    far: BinaryHeap<Reverse<(i32, T)>>,
}

impl<T: Copy + Ord> CostQueue<T> {
    pub fn new() -> Self {
        let (slots, far) = Default::default();
        Self { cost: 0, heads: [NONE; _], filled: 0, slots, free: NONE, far }
    }

    #[inline]
    pub fn push(&mut self, cost: i32, item: T) {
        debug_assert!(cost >= self.cost);
        if cost - self.cost >= NEAR {
            return self.far.push(Reverse((cost, item)));
        }
        let list = cost as usize % NEAR as usize;
        let (entry, slot) = ((item, self.heads[list]), self.free);
        self.filled |= 1 << list;
        if let Some(free) = self.slots.get_mut(slot as usize) {
            (self.heads[list], self.free) = (slot, std::mem::replace(free, entry).1);
        } else {
            self.heads[list] = self.slots.len() as u32;
            self.slots.push(entry);
        }
    }

    /// The cheapest item, with its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(i32, T)> {
        let near = self.cost + self.filled.rotate_right(self.cost as u32).trailing_zeros() as i32;
        if self.filled == 0 || self.far.peek().is_some_and(|Reverse(far)| far.0 < near) {
            return self.far.pop().map(|Reverse(far)| far).inspect(|far| self.cost = far.0);
        }
        let list = near as usize % NEAR as usize;
        let slot = self.heads[list];
        let (item, next) = &mut self.slots[slot as usize];
        self.heads[list] = std::mem::replace(next, self.free);
        self.filled ^= u64::from(self.heads[list] == NONE) << list;
        (self.free, self.cost) = (slot, near);
        Some((near, *item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};

    #[test]
    fn every_item_comes_back_in_the_order_of_a_heap() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let (mut queue, mut heap, mut costs, mut now) =
            (CostQueue::new(), BinaryHeap::new(), Vec::new(), 0);
        for _ in 0..5000 {
            if rng.chance(0.5) {
                let most = [3, 70, 1000][rng.index(3)];
                let cost = now + rng.between(0, most);
                queue.push(cost, costs.len());
                costs.push(Some(cost));
                heap.push(Reverse(cost));
            } else if let Some(Reverse(cheapest)) = heap.pop() {
                let (cost, item) = queue.pop().unwrap();
                assert_eq!((cost, costs[item].take()), (cheapest, Some(cheapest)));
                now = cost;
            } else {
                assert_eq!(queue.pop(), None);
            }
        }
    }
}
