//! The graph layout.

mod edits;
mod flow;
mod graphs;
mod pieces;
mod rules;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
mod text;

use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::role::Role;
use dungeon_core::{Map, Request, generate};

/// The map of `layout`, checked against its graph.
fn checked(layout: &GraphLayout, roles: &[Role], seed: i64) -> Map {
    let request = Request { roles: roles.into(), ..Request::new(layout.clone(), seed) };
    let map = generate(&request).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    rules::hold(layout, &map);
    map
}

/// Checks that `layout` is refused before any seed is used, with each of `parts` in the error.
#[track_caller]
fn assert_refused(layout: GraphLayout, roles: &[Role], parts: &[&str]) {
    let error = layout.check(roles).unwrap_err();
    assert_eq!(
        generate(&Request { roles: roles.into(), ..Request::new(layout, 1) }),
        Err(error.clone())
    );
    let error = error.to_string();
    assert!(error.starts_with("DungeonGraphLayout: "), "{error}");
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}
