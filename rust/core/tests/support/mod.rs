//! What the test files share.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod steps;

use dungeon_core::layout::Layout;
use dungeon_core::layout::drawn::DrawnLayout;
use dungeon_core::{Map, Request, generate};

pub fn map_of(layout: &(impl Layout + Clone + 'static), seed: i64) -> Map {
    generate(&Request::new(layout.clone(), seed))
        .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

pub fn error_of(layout: impl Layout + 'static) -> String {
    generate(&Request::new(layout, 1)).map(|map| map.to_text()).unwrap_err().to_string()
}

pub fn drawn(text: &str) -> Map {
    map_of(&DrawnLayout::new(text), 1)
}

/// A line of fingerprints for each of a few seeds, to pin with a snapshot.
pub fn fingerprints(layout: &(impl Layout + Clone + 'static)) -> String {
    let line = |seed| {
        let map = map_of(layout, seed);
        format!(
            "seed {seed}: terrain {}, spawns {}\n",
            map.terrain_fingerprint(),
            map.spawn_fingerprint()
        )
    };
    [0, 1, i64::MIN].map(line).concat()
}
