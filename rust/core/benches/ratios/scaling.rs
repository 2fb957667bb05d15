//! The time per cell on a large map over that on a middling one.

use dungeon_core::map::AreaKind;
use dungeon_core::{Request, generate};

use crate::measure::{Report, Target, Work};
use crate::shared::{LAYOUTS, crowd};

const SMALL: i32 = 256;
const LARGE: i32 = 4096;

pub fn run(report: &mut Report) {
    for (name, request) in LAYOUTS {
        compare_rooms(report, name, request);
        if matches!(name, "maze" | "room grid") {
            compare_times(report, name, 1024, 2.0, request);
        }
        compare_times(report, name, LARGE, 2.5, request);
        let populated = |side| Request { population: Some(crowd(side)), ..request(side) };
        compare_times(report, &format!("{name} populated"), LARGE, 1.5, populated);
    }
}

/// One large map against as many small ones as have the same number of cells.
fn compare_times(
    report: &mut Report,
    name: &str,
    side: i32,
    limit: f64,
    request: impl Fn(i32) -> Request,
) {
    let name = format!("{name}, time per cell at {side} over {SMALL}");
    if report.wants(&name) {
        let count = (side / SMALL).pow(2);
        let large = Work::request(request(side)).per(count as usize);
        let small = Work::request(request(SMALL)).times(count.into());
        report.ratio(&name, Target::AtMost(limit), large, small);
    }
}

/// Checks that the large map is as full as the small map, because an emptier map would be faster.
fn compare_rooms(report: &mut Report, name: &str, request: fn(i32) -> Request) {
    let name = format!("{name}, rooms per cell at {LARGE} over {SMALL}");
    if report.wants(&name) {
        let [large, small] = [(LARGE, 4), (SMALL, 64)].map(|(side, seeds)| {
            let request = request(side);
            let rooms = |seed| {
                let map = generate(&Request { seed, ..request.clone() });
                map.expect("the settings are valid").areas().of_kind(AreaKind::Room).count()
            };
            (0..seeds).map(rooms).sum::<usize>() as f64 / seeds as f64
        });
        let ratio = large / small / f64::from(LARGE / SMALL).powi(2);
        report.figure(
            &name,
            Target::AtLeast(0.9),
            ratio,
            &format!("{large:.0} rooms, {small:.0} rooms"),
        );
    }
}
