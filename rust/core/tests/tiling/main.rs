//! Which tile or mesh each cell gets.

mod decoration;
mod edges;
mod kits;
mod roles;
#[path = "../support/mod.rs"]
mod support;
mod surfaces;
mod tiles;
mod wall_decoration;
mod wall_faces;

use dungeon_core::base::grid::Grid;
use dungeon_core::{Cell, Map};

/// Checks that `marks`, drawn at their cells, look like `expected`, whose indentation is ignored.
/// A cell without a mark is a dot.
#[track_caller]
fn assert_picture(map: &Map, marks: impl IntoIterator<Item = (Cell, char)>, expected: &str) {
    let mut grid = Grid::new(map.size(), '.');
    marks.into_iter().for_each(|(cell, mark)| grid[cell] = mark);
    let rows: Vec<String> = (0..map.size().height).map(|y| grid.row(y).iter().collect()).collect();
    let expected: Vec<_> = expected.split_whitespace().collect();
    assert!(rows == expected, "got\n{}", rows.join("\n"));
}
