//! The four promises, for every layout over random settings. `PROPTEST_CASES` and
//! `PROPTEST_RNG_SEED` make a longer or another run.

mod bsp;
mod cave;
mod connector;
mod drawn;
mod example;
mod graph;
mod maze;
mod mixed;
mod modifiers;
mod pauses;
mod population;
mod promises;
mod resizing;
mod roles;
mod room_grid;
mod script;
mod seeds;
mod solver;
mod stack;
#[path = "../support/mod.rs"]
mod support;
mod walker;
mod worlds;

use std::sync::Arc;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::{Request, Size};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A layout, with its frame if it has one.
type Case = (Arc<dyn Layout>, Option<Frame>);

fn case(layout: impl Layout + 'static, frame: Option<Frame>) -> Case {
    (Arc::new(layout), frame)
}

/// One row for each layout.
fn layouts() -> impl Strategy<Value = Case> {
    prop_oneof![
        bsp::cases(),
        cave::cases(),
        drawn::cases(),
        graph::cases(),
        maze::cases(),
        room_grid::cases(),
        connector::cases(),
        walker::cases(),
        example::cases(),
        script::cases(),
        stack::cases().boxed(),
    ]
}

/// Odd, thin and tiny sizes, and widths around a multiple of 64.
fn frames() -> impl Strategy<Value = Frame> {
    let side = || prop_oneof![1 => 0..12, 6 => 12..60, 2 => 62..67, 1 => 126..131];
    let thickness = prop_oneof![3 => Just(1), 1 => 2..5];
    (side(), side(), 1..4, thickness).prop_map(|(width, height, border, min_wall_thickness)| {
        Frame { size: Size::new(width, height), border, min_wall_thickness }
    })
}

/// From 0 to 1, with both ends likely.
fn shares() -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 1 => Just(1.0), 4 => 0.0..1.0]
}

fn sizes(sides: std::ops::Range<i32>) -> impl Strategy<Value = Size> {
    (sides.clone(), sides).prop_map(|(width, height)| Size::new(width, height))
}

/// A fixed run of that many cases, unless the environment asks for another.
fn config(cases: u32) -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

#[test]
fn every_layout_keeps_the_promises() {
    let config = config(2000);
    let cases = config.cases;
    let made = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(
        &(layouts(), any::<i64>(), 1..20_i64, population::populations()),
        |((layout, frame), seed, depth, population)| {
            let request = Request { depth, ..Request::of_shared(layout, seed) };
            if promises::hold(&request, frame) {
                made.set(made.get() + 1);
                population::holds(&request, population, frame);
            }
            Ok(())
        },
    );
    if let Err(failure) = result {
        panic!("{failure}");
    }
    println!("{} maps from {cases} requests", made.get());
    assert!(made.get() > cases / 2, "most requests were refused, which tests little");
}
