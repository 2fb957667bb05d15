#[path = "../graph/graphs.rs"]
mod graphs;
#[path = "../graph/rules.rs"]
pub mod rules;

use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::{Request, Size, Span, generate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::{Case, case, config, connector, roles, shares, sizes};

/// Without locks, as the shared checks expect only those of a population.
pub fn cases() -> impl Strategy<Value = Case> {
    layouts(texts(4..10_usize, 0.0)).prop_map(|layout| case(layout, None))
}

/// A graph that lies flat, in which each link is locked with that chance. Half the graphs have
/// secret links.
pub fn texts(
    rooms: impl Strategy<Value = usize>,
    lock_chance: f64,
) -> impl Strategy<Value = String> {
    (rooms, any::<i64>()).prop_map(move |(rooms, seed)| {
        let rng = &mut graphs::stream(seed);
        let links = graphs::any(rooms, rng);
        let secret_chance = if rng.chance(0.5) { 0.2 } else { 0.0 };
        let line = |[a, b]: [usize; 2]| {
            let sign =
                if rng.chance(lock_chance) { ["=", "=red=", "=blue="][rng.index(3)] } else { "-" };
            let sign = if rng.chance(secret_chance) { "~" } else { sign };
            format!("n{a} {sign} n{b}\n")
        };
        links.into_iter().map(line).collect()
    })
}

prop_compose! {
    pub fn layouts(texts: impl Strategy<Value = String>)(
        text in texts,
        (min_room_size, larger) in (sizes(3..8), sizes(0..9)),
        (shortest, longer) in (2..6, 0..5),
        corridor_width in prop_oneof![2 => Just(1), 1 => 2..5],
        (doors, shaped_room_chance) in (any::<bool>(), shares()),
        pieces in prop_oneof![1 => Just(Vec::new()), 1 => vec(connector::pieces(), 1..4)],
        border in 1..4,
        min_wall_thickness in prop_oneof![3 => Just(1), 1 => 2..5],
        max_size in prop_oneof![7 => Just(Size::square(4096)), 1 => sizes(20..120)],
    ) -> GraphLayout {
        let Size { width, height } = min_room_size;
        GraphLayout {
            text,
            min_room_size,
            max_room_size: Size::new(width + larger.width, height + larger.height),
            corridor_length: Span::new(shortest, shortest + longer),
            corridor_width,
            doors,
            shaped_room_chance,
            pieces,
            border,
            min_wall_thickness,
            max_size,
        }
    }
}

/// Runs a twentieth of the usual cases, as a graph may have 200 rooms.
#[test]
fn a_graph_that_passes_its_check_is_built_exactly() {
    let mut config = config(4000);
    config.cases = config.cases.div_ceil(20);
    let (cases, made) = (config.cases, std::cell::Cell::new(0));
    let rooms = prop_oneof![30 => 4..12_usize, 6 => 12..40_usize, 1 => 40..200_usize];
    let roles = prop_oneof![2 => Just(Vec::new()), 1 => roles::roles()];
    let population = prop::option::of(roles::populations());
    let strategy = (layouts(texts(rooms, 0.15)), roles, population, any::<i64>());
    let result = TestRunner::new(config).run(&strategy, |(layout, roles, population, seed)| {
        let request = Request { roles, population, ..Request::new(layout.clone(), seed) };
        let map = generate(&request);
        let foreseen = request.check_roles().and_then(|()| layout.check(&request.roles));
        assert_eq!(map.as_ref().err(), foreseen.err().as_ref());
        let is_plain = request.roles.is_empty() && layout.pieces.is_empty();
        assert!(map.is_ok() || !is_plain || layout.max_size.width < 4096);
        if let Ok(map) = map {
            rules::hold(&layout, &map);
            made.set(made.get() + 1);
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    assert!(made.get() >= cases / 3, "only {} of {cases} graphs were built", made.get());
}
