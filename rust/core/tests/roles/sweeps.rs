//! Typical roles on many seeds of each procedural layout.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::role::Role;
use dungeon_core::{Map, Request, generate};

use crate::boss_floor;

pub fn sweep(roles: &[Role], quick_seeds: i64, check: impl Fn(&Map)) {
    let request = |layout: &_, seed| boss_floor::request(layout, roles.to_vec(), seed);
    sweep_of(boss_floor::layouts(), quick_seeds, request, check);
}

/// Runs `check` on each seed of each layout, and fails with the first map that it panicked on.
pub fn sweep_of(
    layouts: impl IntoIterator<Item = (&'static str, Arc<dyn Layout>)>,
    quick_seeds: i64,
    request: impl Fn(&Arc<dyn Layout>, i64) -> Request,
    check: impl Fn(&Map),
) {
    let seeds = std::env::var("ROLE_SEEDS").map_or(quick_seeds, |count| count.parse().unwrap());
    let mut first_failure = None;
    for (name, layout) in layouts {
        let mut right = 0;
        for seed in 0..seeds {
            let map = generate(&request(&layout, seed)).unwrap();
            if catch_unwind(AssertUnwindSafe(|| check(&map))).is_ok() {
                right += 1;
            } else {
                first_failure.get_or_insert(format!("{name}, seed {seed}:\n{}", map.to_text()));
            }
        }
        println!("{name}: {right} of {seeds} seeds are right");
    }
    assert!(first_failure.is_none(), "{}", first_failure.unwrap_or_default());
}

#[test]
fn a_boss_floor_is_right_on_every_seed() {
    sweep(&boss_floor::roles(), 40, boss_floor::check);
}

#[test]
fn a_boss_floor_is_right_in_walked_and_learnt_maps() {
    let request = |layout: &_, seed| boss_floor::request(layout, boss_floor::roles(), seed);
    sweep_of([("walker", Arc::new(WalkerLayout::default()) as _)], 40, request, boss_floor::check);
    sweep_of([("example", Arc::new(ExampleLayout::default()) as _)], 3, request, boss_floor::check);
}
