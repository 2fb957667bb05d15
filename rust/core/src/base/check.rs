//! Checks of single settings, so that all resources use the same words in their errors.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Result, Size, Span, refuse};

/// The largest weight. Weights are relative, so the limit only keeps their sums exact.
pub const MAX_WEIGHT: f64 = 1_000_000.0;

/// Refuses a value outside `range`, NaN included.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if !range.contains(&value) {
        let (low, high) = range.into_inner();
        refuse!("{name} is {value}. Set it between {low} and {high}.");
    }
    Ok(())
}

/// Refuses a chance or share outside 0 to 1.
pub fn share(name: &str, value: f64) -> Result<()> {
    within(name, value, 0.0..=1.0)
}

/// Refuses a weight that is negative, huge or NaN.
pub fn weight(name: &str, value: f64) -> Result<()> {
    within(name, value, 0.0..=MAX_WEIGHT)
}

/// Refuses a size with a side outside `sides`.
pub fn size(name: &str, value: Size, sides: RangeInclusive<i32>) -> Result<()> {
    if !sides.contains(&value.width) || !sides.contains(&value.height) {
        let (low, high) = sides.into_inner();
        refuse!("{name} is {value}. Set each side between {low} and {high}.");
    }
    Ok(())
}

/// Refuses a range that is reversed or reaches outside `limits`.
pub fn span(name: &str, value: Span, limits: RangeInclusive<i32>) -> Result<()> {
    if value.min > value.max {
        refuse!("{name} {value} is reversed. Put the lower number first.");
    }
    if !limits.contains(&value.min) || !limits.contains(&value.max) {
        let (low, high) = limits.into_inner();
        refuse!("{name} is {value}. Set both numbers between {low} and {high}.");
    }
    Ok(())
}

/// Refuses a smallest size that is wider or higher than the largest.
pub fn ordered_sizes(min_name: &str, min: Size, max_name: &str, max: Size) -> Result<()> {
    if !min.fits_in(max) {
        refuse!(
            "{min_name} {min} is larger than {max_name} {max}. \
             Lower {min_name} or raise {max_name}."
        );
    }
    Ok(())
}
