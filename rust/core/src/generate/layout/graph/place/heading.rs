//! Steers the rooms of a loop along an arc, so that the last one is beside the loop's end.

use super::costs;
use crate::Cell;

const WHOLE: i64 = 1000;

/// Where the next room of a loop should be.
#[derive(Clone, Copy)]
pub struct Heading {
    ideal: Cell,
    end: Cell,
    /// The most steps that the links after the next room can cover.
    reach: i32,
}

impl Heading {
    /// For an arc of `links` links, each `pitch` long, that bends to the left from `from` to `end`.
    /// `None` if any direction will do.
    pub fn new(from: Cell, end: Cell, links: i32, pitch: i32) -> Option<Self> {
        let (x, y) = (i64::from(end.x - from.x), i64::from(end.y - from.y));
        let chord = Some((x * x + y * y).isqrt()).filter(|&chord| chord > 0)?;
        let (count, length) = (i64::from(links), i64::from(pitch));
        // The angle between the chord and the first link, by a curve that is near enough to the true
        // one: none if the links only just reach, and almost a half turn for a whole circle.
        let share = (WHOLE * chord / (count * length)).min(WHOLE);
        let least = 9 * WHOLE / (2 * count * count) - WHOLE;
        let cosine = least + (WHOLE - least) * (share + share * share / WHOLE) / (2 * WHOLE);
        let sine = (WHOLE * WHOLE - cosine * cosine).isqrt();
        let scaled = |value: i64| (value * length / (chord * WHOLE)) as i32;
        let step = Cell::new(scaled(x * cosine - y * sine), scaled(y * cosine + x * sine));
        Some(Self { ideal: from + step, end, reach: (links - 1) * pitch })
    }

    pub fn cost(self, center: Cell) -> i32 {
        let too_far = (center.steps_to(self.end) - self.reach).max(0);
        costs::OFF_COURSE * center.distance_squared(self.ideal).isqrt() + costs::STEP / 2 * too_far
    }
}
