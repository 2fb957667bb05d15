//! What the test files share.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod presets;
pub mod secrets;
pub mod stairs;
pub mod steps;

use std::collections::VecDeque;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::{Piece, Shape};
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::map::PlacedPiece;
use dungeon_core::{Cell, CellKind, Map, Rect, Request, Size, generate};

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

/// The steps from `from` to each cell that `is_open` lets one reach.
pub fn flood(size: Size, from: Cell, is_open: impl Fn(Cell) -> bool) -> Grid<Option<i32>> {
    flood_by(size, from, Cell::neighbors, is_open)
}

/// As [`flood`], and also over the stairs of `map`.
pub fn walk(map: &Map, from: Cell, is_open: impl Fn(Cell) -> bool) -> Grid<Option<i32>> {
    flood_by(map.size(), from, |cell| next_to(map, cell), is_open)
}

/// The cells that are one step from `cell`.
pub fn next_to(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
    cell.neighbors().into_iter().chain(map.other_landing(cell))
}

fn flood_by<N: IntoIterator<Item = Cell>>(
    size: Size,
    from: Cell,
    next: impl Fn(Cell) -> N,
    is_open: impl Fn(Cell) -> bool,
) -> Grid<Option<i32>> {
    let mut steps = Grid::new(size, None);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        if is_open(cell) && steps[cell].is_none() {
            steps[cell] = Some(distance);
            queue.extend(next(cell).into_iter().map(|next| (next, distance + 1)));
        }
    }
    steps
}

/// Panics unless `placed` has the floor of `piece`, and its walls are open only at open connectors.
pub fn check_piece(map: &Map, placed: &PlacedPiece, piece: &Piece) {
    if !placed.is_authored && map.stack().is_some() {
        assert!(map.warnings().iter().any(|it| it.contains("no place outside the pieces")));
        return;
    }
    let shape = Shape::read(&piece.outline).unwrap();
    let open = placed.connectors.iter().filter(|it| it.is_open);
    let open: Vec<Cell> = open.flat_map(|it| it.connector.rect.cells()).collect();
    assert!(!open.is_empty(), "{} has no way in", placed.id);
    for floor in shape.cells.cells_where(CellKind::is_walkable) {
        for drawn in Rect::of(floor).grown(1).cells() {
            let cell = placed.placement.cell_on_map(drawn);
            let is_floor = shape.cells.get(drawn).is_some_and(CellKind::is_walkable);
            if shape.lettered.contains(&drawn) {
                continue;
            }
            let place = || format!("{} at {cell} in\n{}", placed.id, map.to_text());
            assert!(is_floor || map.surface(cell).is_none(), "{}", place());
            let is_open = map.is_walkable(cell) || secrets::is_secret_door(map, cell);
            assert_eq!(is_open, is_floor || open.contains(&cell), "{}", place());
        }
    }
}
