//! Many short lists in one allocation.

/// A list for each index. A large map has hundreds of thousands of areas, too many for a `Vec` each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists<T> {
    /// Where each list begins in `items`, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

/// [`Lists`] whose lengths are known, while they get their items.
pub struct Filling<T>(Lists<T>);

impl<T: Copy + Default> Lists<T> {
    /// Sorts the items into `count` lists by their indexes, in order. `items` is called twice.
    pub fn collect<I: Iterator<Item = (usize, T)>>(count: usize, items: impl Fn() -> I) -> Self {
        let mut lists = Self::sized(count, items().map(|(list, _)| list));
        items().for_each(|(list, item)| _ = lists.push(list, item));
        lists.finish()
    }

    /// `count` lists, in which the two indexes of each pair list each other.
    pub fn of_pairs(count: usize, pairs: &[[u32; 2]], item: impl Fn(u32) -> T) -> Self {
        let mut lists = Self::sized(count, pairs.as_flattened().iter().map(|&it| it as usize));
        for &[a, b] in pairs {
            lists.push(a as usize, item(b));
            lists.push(b as usize, item(a));
        }
        lists.finish()
    }

    /// `count` lists, with space for one item for each index in `lists`.
    pub fn sized(count: usize, lists: impl Iterator<Item = usize>) -> Filling<T> {
        // Each list's start is stored one place late. Pushing its items moves that to the list's end.
        let (mut starts, mut total) = (vec![0; count + 1], 0);
        lists.for_each(|list| starts[list + 1] += 1);
        starts.iter_mut().for_each(|start| total += std::mem::replace(start, total));
        Filling(Self { starts, items: vec![T::default(); total as usize] })
    }

    /// Drops each item that `absorb` adds to the previous item of its list.
    pub fn merge(&mut self, mut absorb: impl FnMut(&mut T, T) -> bool) {
        let (mut from, mut kept) = (0, 0);
        for end in &mut self.starts {
            let first = kept;
            for index in std::mem::replace(&mut from, *end)..*end {
                let item = self.items[index as usize];
                if kept == first || !absorb(&mut self.items[kept - 1], item) {
                    self.items[kept] = item;
                    kept += 1;
                }
            }
            *end = kept as u32;
        }
        self.items.truncate(kept);
    }

    /// Each list sorted, and without repeats.
    pub fn into_sets(mut self) -> Self
    where
        T: Ord,
    {
        // A stable sort is fast on a list that is nearly sorted.
        (0..self.count()).for_each(|list| self.get_mut(list).sort());
        self.merge(|kept, next| *kept == next);
        self
    }

    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The items of all lists, one list after another.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn get_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T> Filling<T> {
    /// Returns the item's place in [`Lists::items`].
    #[inline]
    pub fn push(&mut self, list: usize, item: T) -> u32 {
        let next = &mut self.0.starts[list + 1];
        self.0.items[*next as usize] = item;
        std::mem::replace(next, *next + 1)
    }

    /// Every list must be full.
    pub fn finish(self) -> Lists<T> {
        self.0
    }
}
