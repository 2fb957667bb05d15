//! The peak of memory while the largest map is made: `cargo xtask bench memory`.
//!
//! A program of its own, because counting every allocation would slow the timed benchmarks.

#[path = "../shared/mod.rs"]
#[expect(dead_code, reason = "no target here is a lower limit")]
mod shared;

use dungeon_core::base::geometry::MAX_SIDE;
use dungeon_core::{Request, generate};
use peak_alloc::PeakAlloc;

use self::shared::{LAYOUTS, Report, Target, crowd, example};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> std::process::ExitCode {
    let mut report = Report::from_arguments();
    for (layout, request) in LAYOUTS.into_iter().chain([("example", example as _)]) {
        for (label, population) in [("", None), (" populated", Some(crowd(MAX_SIDE)))] {
            let name = format!("{layout}{label}, peak memory in bytes a cell at {MAX_SIDE}");
            if report.wants(&name) {
                let [peak, kept] = bytes_a_cell(&Request { population, ..request(MAX_SIDE) });
                report.figure(
                    &name,
                    Target::AtMost(32.0),
                    peak,
                    &format!("the map keeps {kept:.1}"),
                );
            }
        }
    }
    report.finish()
}

/// The most that generating holds at once, and what the finished map holds.
fn bytes_a_cell(request: &Request) -> [f64; 2] {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let map = generate(request).expect("the settings are valid");
    [HEAP.peak_usage(), HEAP.current_usage()]
        .map(|bytes| (bytes - before) as f64 / map.size().area() as f64)
}
