//! What a game does at each step must not cost more on a larger map.

use std::cell::LazyCell;
use std::hint::black_box;
use std::sync::Arc;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, Map, Request, generate};

use crate::measure::{Report, Target, Work};

const STEPS: usize = 200;

/// A map's fog, and the beginning of its main path.
fn walk(side: i32) -> (Fog, Vec<Cell>) {
    let layout = BspLayout { frame: Frame::new(side, side), ..BspLayout::default() };
    let map: Map = generate(&Request::new(layout, 1)).expect("the settings are valid");
    let path = map.main_path()[..STEPS].to_vec();
    (Fog::new(Arc::new(map)), path)
}

pub fn run(report: &mut Report) {
    let mut compare = |name: &str, step: fn(&mut Fog, &[Cell])| {
        let [large, small] = [2048, 256].map(|side| {
            let mut walk = LazyCell::new(move || walk(side));
            Work::new(move |_| {
                let (fog, path) = &mut *walk;
                path.windows(30).for_each(|part| step(fog, part));
            })
        });
        report.ratio(&format!("{name}, time at 2048 over 256"), Target::AtMost(2.0), large, small);
    };
    compare("walking, a path of 30 cells", |fog, part| {
        black_box(fog.map().find_path(part[0], part[part.len() - 1], &[]));
    });
    compare("walking, revealing", |fog, part| {
        black_box(fog.look_from(part[0], 8));
    });
}
