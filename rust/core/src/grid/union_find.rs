//! Disjoint sets.

/// Tracks which of the items `0..len` have been joined. A set is named by its lowest item.
#[derive(Clone, Debug)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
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

    /// Joins two sets. False if they were one already.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Numbers the sets from 0 in order of their lowest items: each item's number, and the count.
    pub fn into_labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A parent never follows its child, so it has its label by the time the child asks.
        for item in 0..self.parents.len() {
            let parent = self.parents[item] as usize;
            self.parents[item] = if parent == item { count } else { self.parents[parent] };
            count += u32::from(parent == item);
        }
        (self.parents, count as usize)
    }
}
