//! Times two things in turns and holds their ratio against a target.

use std::hint::black_box;
use std::time::{Duration, Instant};

use dungeon_core::generate::layout::Layout;
use dungeon_core::{Request, generate};

pub use crate::shared::{Report, Target};

/// Rounds go on for this long, and at least [`MIN_ROUNDS`] times.
const BUDGET: Duration = Duration::from_secs(2);
const MIN_ROUNDS: i64 = 5;

/// Something to time, given a seed, and how many cells or rooms to divide its time by.
pub struct Work<'a> {
    run: Box<dyn FnMut(i64) + 'a>,
    units: f64,
}

impl<'a> Work<'a> {
    pub fn new<T>(mut run: impl FnMut(i64) -> T + 'a) -> Self {
        let run = move |seed| {
            drop(black_box(run(seed)));
            // glibc merges freed pieces at the next large request. Without such a request here, the other
            // side's time would include this side's frees.
            drop(black_box(Vec::<u8>::with_capacity(1 << 16)));
        };
        Self { run: Box::new(run), units: 1.0 }
    }

    /// A whole generation of `layout`.
    pub fn layout(layout: impl Layout + 'static) -> Self {
        Self::request(Request::new(layout, 0))
    }

    /// A whole generation of `request`.
    pub fn request(request: Request) -> Self {
        Self::new(move |seed| {
            generate(&Request { seed, ..request.clone() }).expect("the settings are valid")
        })
    }

    /// Compares the time for each of this many units instead of the whole.
    pub fn per(self, units: usize) -> Self {
        Self { units: units as f64, ..self }
    }

    /// Does the work for `count` seeds in each round. Small work that took turns with large work
    /// one for one would always start with cold caches and an empty heap.
    pub fn times(mut self, count: i64) -> Self {
        let run = move |round| (0..count).for_each(|seed| (self.run)(round * count + seed));
        Self { run: Box::new(run), units: self.units * count as f64 }
    }
}

impl Report {
    /// Prints the median time of `top` over that of `bottom`.
    pub fn ratio(&mut self, name: &str, target: Target, top: Work, bottom: Work) {
        if !self.wants(name) {
            return;
        }
        let [top, bottom] = median_times([top, bottom]);
        let detail = format!("{:.3} ms, {:.3} ms", top.0, bottom.0);
        self.figure(name, target, (top.0 / top.1) / (bottom.0 / bottom.1), &detail);
    }

    /// Prints the median time that `with` takes beyond `without`, over that of `bottom`.
    pub fn excess_ratio(
        &mut self,
        name: &str,
        target: Target,
        [with, without]: [Work; 2],
        bottom: Work,
    ) {
        if self.wants(name) {
            let [with, without, bottom] = median_times([with, without, bottom]).map(|it| it.0);
            let detail = format!("{with:.3} ms less {without:.3} ms, {bottom:.3} ms");
            self.figure(name, target, (with - without) / bottom, &detail);
        }
    }
}

/// The milliseconds of each work, with its units.
fn median_times<const N: usize>(works: [Work; N]) -> [(f64, f64); N] {
    let mut sides = works.map(|work| (work, Vec::new()));
    let began = Instant::now();
    for seed in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < BUDGET) {
        for (work, times) in &mut sides {
            let start = Instant::now();
            (work.run)(seed);
            times.push(start.elapsed());
        }
    }
    sides.map(|(work, mut times)| {
        times.sort_unstable();
        (times[times.len() / 2].as_secs_f64() * 1000.0, work.units)
    })
}
