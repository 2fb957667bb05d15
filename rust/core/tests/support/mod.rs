//! What the test files share.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod steps;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::{Map, Request, generate};

const PINNED_SEEDS: [i64; 3] = [0, 1, i64::MIN];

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

/// Checks that the addon's preset `name` gives what `layout` does, by the engine tests' record.
pub fn assert_is_preset(name: &str, layout: &(impl Layout + Clone + 'static)) {
    let golden = include_str!("../../../../tests/suites/layouts/presets.golden");
    for seed in PINNED_SEEDS {
        let line =
            format!("{name} seed {seed}: fingerprint {},", map_of(layout, seed).fingerprint());
        assert!(golden.contains(&line), "presets.golden lacks {line}");
    }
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
    PINNED_SEEDS.map(line).concat()
}
