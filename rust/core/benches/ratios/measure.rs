//! Times two things in turns and holds their ratio against a target.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use dungeon_core::layout::Layout;
use dungeon_core::{Request, generate};

/// Rounds go on for this long, and at least [`MIN_ROUNDS`] times.
const BUDGET: Duration = Duration::from_secs(2);
const MIN_ROUNDS: i64 = 5;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// Something to time, given a seed, and how many cells or rooms to divide its time by.
pub struct Work<'a> {
    run: Box<dyn FnMut(i64) + 'a>,
    units: f64,
}

impl<'a> Work<'a> {
    pub fn new<T>(mut run: impl FnMut(i64) -> T + 'a) -> Self {
        Self { run: Box::new(move |seed| drop(black_box(run(seed)))), units: 1.0 }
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
}

pub struct Report {
    filter: String,
    missed: usize,
}

impl Report {
    pub fn from_arguments() -> Self {
        let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        Self { filter: filter.unwrap_or_default(), missed: 0 }
    }

    /// Prints the median time of `top` over that of `bottom`.
    pub fn ratio(&mut self, name: &str, target: Target, top: Work, bottom: Work) {
        if !name.contains(&self.filter) {
            return;
        }
        let mut sides = [(top, Vec::new()), (bottom, Vec::new())];
        let began = Instant::now();
        for seed in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < BUDGET) {
            for (work, times) in &mut sides {
                let start = Instant::now();
                (work.run)(seed);
                times.push(start.elapsed());
            }
        }
        let [top, bottom] = sides.map(|(work, mut times)| {
            times.sort_unstable();
            (times[times.len() / 2].as_secs_f64() * 1000.0, work.units)
        });
        let detail = format!("{:.3} ms, {:.3} ms", top.0, bottom.0);
        self.figure(name, target, (top.0 / top.1) / (bottom.0 / bottom.1), &detail);
    }

    /// Prints a figure beside its target.
    pub fn figure(&mut self, name: &str, target: Target, value: f64, detail: &str) {
        let (is_met, wanted) = match target {
            Target::AtLeast(limit) => (value >= limit, format!("at least {limit}")),
            Target::AtMost(limit) => (value <= limit, format!("at most {limit}")),
        };
        self.missed += usize::from(!is_met);
        let verdict = if is_met { "ok" } else { "MISSED" };
        println!("{verdict:6} {name}: {value:.2}, {wanted} ({detail})");
    }

    pub fn finish(self) -> ExitCode {
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
