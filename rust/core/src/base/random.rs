//! Random numbers that are the same on every platform and in every release.

use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

/// A user of random numbers. Each stage has its own stream, so a change in one stage never affects
/// another.
///
/// The numbers decide what a seed gives: never change one.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Layout = 1,
    Start = 2,
    Tiles = 3,
    Exit = 16,
    EndEntries = 17,
    Enemies = 18,
    Treasure = 19,
    Items = 20,
    Locks = 21,
    Gates = 22,
    Doors = 23,
    Props = 24,
    Floors = 25,
    Roles = 40,
    RoleDrawings = 41,
    RoleRepairs = 42,
    RolePieces = 43,
    RoleLocks = 44,
    RoleEntries = 45,
    Modifiers = 60,
    ModifierChances = 61,
    RoleModifiers = 62,
    RoleModifierChances = 63,
    Substitutions = 64,
    VaultDrawings = 65,
    Storeys = 80,
    Stairs = 81,
    OpenHalls = 82,
    Chunks = 110,
    Tunnels = 111,
}

/// Chances and weights are rounded to multiples of 1 / `PARTS`, so that 0.55 gives the same dungeon
/// as a 32-bit float and as a 64-bit float.
const PARTS: u32 = 10_000;

/// A chance, share or weight in whole parts. Anything above zero stays above zero.
pub(crate) const fn parts(value: f64) -> u64 {
    // Rounds without `round`, which is a library call on x86-64.
    match (value * PARTS as f64 + 0.5) as u64 {
        0 => (value > 0.0) as u64,
        parts => parts,
    }
}

/// Weights as running sums of their parts.
#[derive(Clone, Copy, Debug)]
pub struct Odds<const N: usize>([u64; N]);

impl<const N: usize> Odds<N> {
    pub const fn new(weights: [f64; N]) -> Self {
        let (mut sums, mut sum, mut index) = ([0; N], 0, 0);
        while index < N {
            sum += parts(weights[index]);
            sums[index] = sum;
            index += 1;
        }
        Self(sums)
    }
}

/// `share` (0 to 1) of `whole`, rounded down.
pub fn share_of(whole: i32, share: f64) -> i32 {
    (i64::from(whole) * parts(share) as i64 / i64::from(PARTS)) as i32
}

/// The SplitMix64 finaliser: every bit of the input reaches every bit of the output.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

fn key(seed: i64, depth: i64, stage: Stage, branch: u32) -> u64 {
    [depth as u64, stage as u64, branch.into()]
        .into_iter()
        .fold(mix(seed as u64), |key, part| mix(key ^ part))
}

/// A sequence of random numbers.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// The stream of one stage. `branch` tells apart its retries or independent parts.
    pub fn new(seed: i64, depth: i64, stage: Stage, branch: u32) -> Self {
        let key = key(seed, depth, stage, branch);
        Self(Pcg64Mcg::new(u128::from(key) << 64 | u128::from(mix(key))))
    }

    /// A stream that is the same for every seed and depth, for a trial of the settings alone.
    pub fn fixed(branch: u32) -> Self {
        Self::new(0, 0, Stage::Layout, branch)
    }

    /// 64 fair bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// 64 bits, each set with the given chance.
    pub fn bits_with_chance(&mut self, chance: f64) -> u64 {
        const DIGITS: u32 = 12;
        let fraction = share_of(1 << DIGITS, chance) as u32;
        if fraction >> DIGITS != 0 {
            return u64::MAX;
        }
        // OR with fair bits takes a chance p to (1 + p) / 2 and AND takes it to p / 2, so the
        // chance's binary digits, last first, say which to apply.
        (fraction.trailing_zeros()..DIGITS).fold(0, |word, digit| {
            if fraction >> digit & 1 == 1 { word | self.bits() } else { word & self.bits() }
        })
    }

    /// A number from `min` to `max`, both included. `min` must not exceed `max`.
    #[inline]
    pub fn between(&mut self, min: i32, max: i32) -> i32 {
        self.0.random_range(min..=max)
    }

    /// As [`Self::between`], for 64 bits.
    pub fn between_longs(&mut self, min: i64, max: i64) -> i64 {
        self.0.random_range(min..=max)
    }

    /// An index below `len`, which must not be zero.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.0.random_range(0..len as u32) as usize
    }

    /// True with the given chance.
    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        u64::from(self.0.random_range(0..PARTS)) < parts(chance)
    }

    /// One of `items`, each as likely; `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.index(items.len())])
    }

    /// An index drawn in proportion to its weight; `None` if no weight is above zero.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let total: u64 = weights.clone().map(parts).sum();
        let draw = (total > 0).then(|| self.0.random_range(0..total))?;
        let mut sum = 0;
        weights.map(parts).position(|weight| {
            sum += weight;
            draw < sum
        })
    }

    /// As [`Self::weighted`], for weights that are drawn from many times.
    #[inline]
    pub fn by_odds<const N: usize>(&mut self, Odds(sums): &Odds<N>) -> Option<usize> {
        let draw = (sums[N - 1] > 0).then(|| self.0.random_range(0..sums[N - 1]))?;
        Some(sums.iter().filter(|&&sum| sum <= draw).count())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// A random number for each cell that depends on the seed and the cell alone.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    key: u64,
    /// Added to each cell.
    offset: crate::Cell,
}

impl Noise {
    /// `branch` tells apart the things that are drawn for one cell.
    pub fn new(seed: i64, branch: u32) -> Self {
        Self { key: key(seed, 0, Stage::Tiles, branch), offset: crate::Cell::default() }
    }

    /// The same noise for a part of the map whose cell (0, 0) is the map's `offset`.
    #[must_use]
    pub fn from_corner(self, offset: crate::Cell) -> Self {
        Self { offset, ..self }
    }

    /// A number below `limit`.
    pub fn below(self, limit: u64, cell: crate::Cell) -> u64 {
        let cell = cell + self.offset;
        let bits = mix(self.key ^ (u64::from(cell.y as u32) << 32 | u64::from(cell.x as u32)));
        ((u128::from(bits) * u128::from(limit)) >> 64) as u64
    }

    /// True with the given chance.
    pub fn chance(self, chance: f64, cell: crate::Cell) -> bool {
        self.below(PARTS.into(), cell) < parts(chance)
    }
}
