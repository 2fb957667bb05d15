//! The example layout beside the `wfc` crate, which neither joins the floor nor closes the border.

use std::num::NonZeroU32;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::example::ExampleLayout;
use grid_2d::Grid;
use old_rand::SeedableRng;
use old_rand::rngs::StdRng;
use wfc::overlapping::OverlappingPatterns;
use wfc::wrap::WrapNone;
use wfc::{Orientation, RunOwn, Size, orientation};

use crate::measure::{Report, Target, Work};
use crate::presets;
use crate::shared::example;

pub fn run(report: &mut Report) {
    for (name, layout) in presets::examples() {
        let name = name.trim_start_matches("example_");
        let at =
            |side| Work::layout(ExampleLayout { frame: Frame::new(side, side), ..layout.clone() });
        let title = format!("example {name} 64, wfc over ours");
        report.ratio(&title, Target::AtLeast(1.0), with_wfc(&layout, 64), at(64));
        let title = format!("example {name}, time per cell at 512 over 64");
        report.ratio(&title, Target::AtMost(2.0), at(512).per(64), at(64).times(8));
    }
    let [large, small] = [1024, 256].map(|side| Work::request(example(side)));
    let title = "example, time per cell at 1024 over 256";
    report.ratio(title, Target::AtMost(2.0), large.per(16), small.times(4));
}

/// Learns the patterns and makes one attempt, which may end early in a contradiction.
fn with_wfc(layout: &ExampleLayout, side: u32) -> Work<'_> {
    let rows: Vec<_> = layout.text.trim().lines().map(str::as_bytes).collect();
    let orientations: &[Orientation] = match (layout.can_rotate, layout.can_mirror) {
        (true, true) => &orientation::ALL,
        (false, false) => &[Orientation::Original],
        _ => unimplemented!("no preset only turns or only mirrors"),
    };
    Work::new(move |seed| {
        let size = Size::new(rows[0].len() as u32, rows.len() as u32);
        // The letter of a spawn is floor to the layout.
        let tile = |symbol: u8| if b"$ieh".contains(&symbol) { b'.' } else { symbol };
        let cells = Grid::new_fn(size, |at| tile(rows[at.y as usize][at.x as usize]));
        let pattern_size = NonZeroU32::new(layout.pattern_size as u32).unwrap();
        let stats = OverlappingPatterns::new(cells, pattern_size, orientations).global_stats();
        let rng = &mut StdRng::seed_from_u64(seed as u64);
        RunOwn::new_wrap(Size::new(side, side), &stats, WrapNone, rng).collapse(rng).is_ok()
    })
}
