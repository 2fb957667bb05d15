//! Every feature in one request. Each request is made and checked once, so a soak can try a million.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::role::Location;
use dungeon_core::generate::seams::AUTOMATIC_COUNT;
use dungeon_core::generate::world::{World, WorldSettings};
use dungeon_core::map::Surface;
use dungeon_core::{Cell, Request, Size, generate};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{config, layouts, modifiers, promises, roles, solver, worlds};

/// Drawing settings is slow, so each request combines some of this many of each kind.
const POOL: usize = 150;
const SLOW_LAYOUTS: [&str; 3] =
    ["DungeonExampleLayout", "DungeonGraphLayout", "DungeonStackLayout"];

fn pool<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, runner: &mut TestRunner) -> Vec<T> {
    (0..POOL).map(|_| strategy.new_tree(runner).unwrap().current()).collect()
}

#[test]
fn mixed_features_leave_a_playable_level() {
    let config = config(600);
    let (cases, runner) = (config.cases, &mut TestRunner::new(config));
    let mut layouts = pool(layouts().boxed(), runner);
    layouts.retain(|(layout, _)| generate(&Request::of_shared(layout.clone(), 0)).is_ok());
    let modifiers = pool(modifiers::modifiers().boxed(), runner);
    let roles = pool(modifiers::roles_with_modifiers().boxed(), runner);
    let populations = pool(roles::populations().boxed(), runner);
    let rng = &mut Stream::new(pool(any::<i64>(), runner)[0], 0, Stage::Layout, 0);
    let weights =
        layouts.iter().map(|it| if SLOW_LAYOUTS.contains(&it.0.name()) { 0.2 } else { 1.0 });
    let weights: Vec<_> = weights.collect();

    let mut made = 0;
    for _ in 0..cases {
        let (layout, _) = &layouts[rng.weighted(weights.iter().copied()).unwrap()];
        let modifier_count = rng.weighted([4.0, 4.0, 1.0, 1.0].into_iter()).unwrap();
        let request = Request {
            modifiers: (0..modifier_count).map(|_| rng.pick(&modifiers).unwrap().clone()).collect(),
            roles: if rng.chance(0.15) { rng.pick(&roles).unwrap().clone() } else { Vec::new() },
            population: rng.pick(&populations).cloned(),
            surface_types: vec![Surface::new("ice", '%')],
            depth: rng.between(1, 20).into(),
            ..Request::of_shared(layout.clone(), rng.bits() as i64)
        };
        let chunk = rng.chance(0.03).then(|| Cell::new(rng.between(-9, 9), rng.between(-9, 9)));
        let check = || chunk.map_or_else(|| level_holds(&request), |it| chunk_holds(&request, it));
        let is_made = catch_unwind(AssertUnwindSafe(check));
        made += u32::from(is_made.unwrap_or_else(|_| panic!("chunk {chunk:?} of {request:?}")));
    }
    println!("{made} maps from {cases} requests");
    assert!(made > cases / 4 * 3, "too many requests were refused");
}

/// False if the request was refused.
fn level_holds(request: &Request) -> bool {
    let map = generate(request).inspect_err(|error| promises::check_refusal(request, error));
    let Ok(map) = map else { return false };
    promises::check_walkable(&map);
    solver::open_locks(&map);
    true
}

fn chunk_holds(request: &Request, chunk: Cell) -> bool {
    let mut request = request.clone();
    request.roles.retain(|role| !matches!(role.location, Location::Exit | Location::BeforeExit));
    request.population.iter_mut().for_each(|it| it.lock_exit = false);
    let world = World::new(WorldSettings {
        request,
        floors: Vec::new(),
        chunk_size: Size::square(32),
        opening_count: AUTOMATIC_COUNT,
        chunks_per_depth: 1,
    });
    let Ok(world) = world.and_then(|it| it.try_out(&mut ()).map(|()| it)) else { return false };
    worlds::check_chunk(&world, chunk, &world.make_chunk(chunk, &mut ()).unwrap());
    true
}
