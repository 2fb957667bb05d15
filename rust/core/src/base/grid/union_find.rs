//! Disjoint sets.

use std::hint::select_unpredictable;

/// Tracks which of the items `0..len` have been joined. A set is named by its lowest item.
#[derive(Clone, Debug)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    /// Creates an item for each flag. A true flag joins its item to the previous item.
    pub fn chained(flags: impl Iterator<Item = bool>) -> Self {
        let mut first = 0;
        let parent = |(item, is_joined): (usize, bool)| {
            first = select_unpredictable(is_joined, first, item as u32);
            first
        };
        Self { parents: flags.enumerate().map(parent).collect() }
    }

    /// For each item, whether the item is the lowest of its set.
    pub fn lowest_flags(&self) -> impl Iterator<Item = bool> {
        self.parents.iter().enumerate().map(|(item, &parent)| parent == item as u32)
    }

    /// The lowest item in the set of `item`.
    pub fn find(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins the sets of `a` and `b`. False if both were in the same set already.
    #[inline]
    pub fn join(&mut self, mut a: u32, mut b: u32) -> bool {
        // Rem's algorithm: climb both paths at once, attaching the higher parent to the lower,
        // until the paths meet.
        loop {
            let (over_a, over_b) = (self.parents[a as usize], self.parents[b as usize]);
            if over_a == over_b {
                return false;
            }
            let (higher, lower) = select_unpredictable(over_a > over_b, (a, b), (b, a));
            self.parents[higher as usize] = over_a.min(over_b);
            (a, b) = (over_a.max(over_b), lower);
            if a == higher {
                return true;
            }
        }
    }

    /// Numbers the sets from 0 in order of their lowest items: each item's number, and the count.
    pub fn into_labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A parent has a lower index than its child, so the parent is labelled first.
        for item in 0..self.parents.len() {
            let parent = self.parents[item] as usize;
            self.parents[item] = if parent == item { count } else { self.parents[parent] };
            count += u32::from(parent == item);
        }
        (self.parents, count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};

    #[test]
    fn sets_match_renaming_every_item_at_each_join() {
        let mut rng = Stream::new(1, 1, Stage::Layout, 0);
        let mut sets = UnionFind::chained((0..200).map(|item| item % 3 == 1));
        let mut names: Vec<u32> = (0..200).map(|item| item - u32::from(item % 3 == 1)).collect();
        for _ in 0..300 {
            let [a, b, probe] = [(); 3].map(|()| rng.index(200));
            let (low, high) = (names[a].min(names[b]), names[a].max(names[b]));
            assert_eq!(sets.join(a as u32, b as u32), low != high);
            names.iter_mut().filter(|name| **name == high).for_each(|name| *name = low);
            assert_eq!(sets.find(probe as u32), names[probe]);
        }
    }
}
