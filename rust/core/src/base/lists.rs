//! Many short lists in one allocation.

/// A list for each index. A large map has hundreds of thousands of areas, too many for a `Vec` each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists<T> {
    /// Where each list begins in `items`, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts the items into `count` lists by their indexes, in order. `items` is called twice.
    pub fn collect<I: Iterator<Item = (usize, T)>>(count: usize, items: impl Fn() -> I) -> Self {
        let mut starts = vec![0; count + 1];
        items().for_each(|(list, _)| starts[list + 1] += 1);
        for list in 0..count {
            starts[list + 1] += starts[list];
        }
        let mut next = starts.clone();
        let mut sorted = vec![T::default(); starts[count] as usize];
        items().for_each(|(list, item)| {
            sorted[next[list] as usize] = item;
            next[list] += 1;
        });
        Self { starts, items: sorted }
    }

    pub(crate) fn get_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
