//! Imports go one way: a top-level folder uses only the folders before it in its crate's list, and
//! the files of a folder form no cycle. Modules under `#[cfg(test)]` are exempt.

mod examples;
mod rules;
mod sources;

use std::path::Path;

const CORE: &[&str] = &[
    "base",
    "map",
    "generate",
    "query",
    "tiling",
    "world",
    "fog_of_war",
    "importer",
    "save",
    "search",
    "debug",
];
const BINDING: &[&str] = &[
    "util",
    "resources",
    "backend",
    "pieces",
    "layouts",
    "level",
    "generator",
    "world",
    "editor",
    "nodes",
    "importer",
];

fn assert_in_order(source_folder: &str, order: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(source_folder);
    let faults = rules::faults(&root, order);
    assert!(faults.is_empty(), "In rust/{source_folder}:\n{}", faults.join("\n"));
}

#[test]
fn the_core_imports_in_order() {
    assert_in_order("core/src", CORE);
}

#[test]
fn the_binding_imports_in_order() {
    assert_in_order("godot/src", BINDING);
}
