//! A weighted choice that depends on the seed and the cell alone.

use crate::base::random::{Noise, parts};
use crate::{Cell, Result, refuse};

/// Interchangeable tiles or meshes, with their weights. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variants<T> {
    /// Each choice with the running sum of the weights, including its own weight.
    choices: Vec<(T, u64)>,
}

impl<T: Copy> Variants<T> {
    /// `None` if there are no choices. If no weight is above zero, the first is always taken.
    pub fn new(weighted: impl IntoIterator<Item = (T, f64)>) -> Option<Self> {
        let mut sum = 0_u64;
        let running = |(choice, weight)| {
            sum = sum.saturating_add(parts(weight));
            (choice, sum)
        };
        let choices: Vec<_> = weighted.into_iter().map(running).collect();
        (!choices.is_empty()).then_some(Self { choices })
    }

    /// As [`Variants::new`], for a user's list. Refuses a list whose weights are all zero.
    pub fn of_weights(name: &str, weighted: Vec<(T, f64)>) -> Result<Option<Self>> {
        if !weighted.is_empty() && weighted.iter().all(|choice| choice.1 == 0.0) {
            refuse!("every weight of {name} is 0. Raise at least one.");
        }
        Ok(Self::new(weighted))
    }

    pub fn contains(&self, choice: T) -> bool
    where
        T: PartialEq,
    {
        self.choices.iter().any(|own| own.0 == choice)
    }

    pub fn choices(&self) -> impl Iterator<Item = T> {
        self.choices.iter().map(|own| own.0)
    }

    /// Other choices with the same weights.
    pub fn try_map<U>(&self, mut change: impl FnMut(T) -> Result<U>) -> Result<Variants<U>> {
        let choices = self.choices.iter().map(|&(choice, sum)| Ok((change(choice)?, sum)));
        Ok(Variants { choices: choices.collect::<Result<_>>()? })
    }

    #[inline]
    pub fn pick(&self, noise: Noise, cell: Cell) -> T {
        match self.choices[..] {
            [(only, _)] | [(only, _), .., (_, 0)] => only,
            _ => {
                let draw = noise.below(self.choices[self.choices.len() - 1].1, cell);
                self.choices[self.choices.partition_point(|&(_, sum)| sum <= draw)].0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;

    fn counts(weights: [f64; 3]) -> [i32; 3] {
        let variants = Variants::new(weights.into_iter().enumerate()).unwrap();
        let mut counts = [0; 3];
        Rect::new(0, 0, 100, 100)
            .cells()
            .for_each(|cell| counts[variants.pick(Noise::new(7, 0), cell)] += 1);
        counts
    }

    #[test]
    fn picks_follow_the_weights() {
        let [rare, never, common] = counts([1.0, 0.0, 3.0]);
        assert!((2350..2650).contains(&rare), "{rare}");
        assert_eq!((never, common), (0, 10_000 - rare));
        assert_eq!(counts([0.0; 3]), [10_000, 0, 0]);
    }
}
