//! What populating adds to a generation.

use dungeon_core::Request;
use dungeon_core::generate::populate::Population;

use crate::measure::{Report, Target, Work};
use crate::shared::LAYOUTS;

pub fn run(report: &mut Report) {
    for (name, request) in LAYOUTS {
        let some = Population { enemy_budget: 200, treasure_count: 20, ..Population::default() };
        let [populated, bare] = [Some(some), None]
            .map(|population| Work::request(Request { population, ..request(256) }));
        report.ratio(
            &format!("{name} 256, populated over bare"),
            Target::AtMost(1.5),
            populated,
            bare,
        );
    }
}
