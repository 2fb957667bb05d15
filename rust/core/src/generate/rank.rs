//! Ranks an area by several keys in one number. Unlike tuples, such numbers compare without a branch.

use crate::map::AreaId;

/// Orders as the tuple of its keys would. The keys and the area must fit in 128 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u128);

/// A value whose bits order as it does.
pub trait Key {
    const BITS: u32;
    fn bits(self) -> u32;
}

impl Rank {
    /// Adds a key that decides between ranks that are equal so far.
    #[inline]
    pub fn then<K: Key>(self, key: K) -> Self {
        debug_assert!(self.0.leading_zeros() >= K::BITS, "the rank has too many keys");
        Self(self.0 << K::BITS | u128::from(key.bits()))
    }

    /// Adds `area` as the last key.
    #[inline]
    pub fn of(self, area: AreaId) -> Self {
        self.then(area.0)
    }

    /// The area that was given to [`Self::of`].
    pub fn area(self) -> AreaId {
        AreaId(self.0 as u32)
    }
}

impl Key for bool {
    const BITS: u32 = 1;
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Key for u8 {
    const BITS: u32 = Self::BITS;
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Key for u32 {
    const BITS: u32 = Self::BITS;
    fn bits(self) -> u32 {
        self
    }
}

impl Key for i32 {
    const BITS: u32 = Self::BITS;
    fn bits(self) -> u32 {
        self.abs_diff(Self::MIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_order_as_tuples_and_keep_their_area() {
        let mut tuples = Vec::new();
        for flag in [false, true] {
            for small in [0, u8::MAX] {
                for number in [i32::MIN, -1, 0, 1, i32::MAX] {
                    tuples.extend([0, 7, u32::MAX].map(|id| (flag, small, number, AreaId(id))));
                }
            }
        }
        let rank = |&(flag, small, number, area): &(bool, u8, i32, AreaId)| {
            Rank::default().then(flag).then(small).then(number).of(area)
        };
        assert!(tuples.iter().map(rank).is_sorted_by(|a, b| a < b));
        assert!(tuples.iter().all(|it| rank(it).area() == it.3));
    }
}
