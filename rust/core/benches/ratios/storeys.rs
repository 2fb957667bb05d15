//! What stacking adds to the maps of the storeys.

use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::{Request, Result, Size, generate};

use crate::measure::{Report, Target, Work};
use crate::shared::LAYOUTS;

const STOREYS: i32 = 8;

pub fn run(report: &mut Report) {
    for (name, request) in LAYOUTS.into_iter().filter(|(name, _)| *name != "drawn") {
        for side in [64, 256] {
            let flat = request(side);
            let settings = StackSettings {
                layouts: vec![flat.layout.clone()],
                size: Size::square(side),
                storey_count: STOREYS,
                ..StackSettings::default()
            };
            let layout = StackLayout::new(settings).expect("the settings are valid");
            let stack = Request { layout: std::sync::Arc::new(layout), ..flat.clone() };
            let mut compare = |flat_maps: &str, flat: Work| {
                let title = format!("{name} {side}, eight storeys over eight flat maps{flat_maps}");
                let stack = Work::request(stack.clone()).per(STOREYS as usize);
                report.ratio(&title, Target::AtMost(1.3), stack, flat);
            };
            compare("", Work::request(flat.clone()).times(STOREYS.into()));
            // Maps that are freed one by one all use the same memory, which storeys cannot.
            let all = |round: i64| {
                let seeds = (0..i64::from(STOREYS)).map(|index| round * i64::from(STOREYS) + index);
                let maps = seeds.map(|seed| generate(&Request { seed, ..flat.clone() }));
                maps.collect::<Result<Vec<_>>>().expect("the settings are valid")
            };
            compare(" that are kept", Work::new(all).per(STOREYS as usize));
        }
    }
}
