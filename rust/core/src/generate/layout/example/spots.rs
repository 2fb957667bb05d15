//! Carries the letters of spawns over from the example to the map.
//!
//! Letters are no tiles, so they make no new patterns. A floor cell of the map gets a letter as often
//! as the example's cells with the same eight neighbours have it.

use std::collections::BTreeMap;

use super::settings::ExampleLayout;
use super::tiles::{Example, Tiles};
use super::window::Window;
use crate::Cell;
use crate::base::grid::Grid;
use crate::base::random::Stream;
use crate::map::{SpawnKind, Spot};

const SIDE: i32 = 3;

#[derive(Default)]
struct Place {
    /// The letter of each of the example's cells that has one.
    kinds: Vec<SpawnKind>,
    /// All such cells, with a letter or without.
    count: usize,
}

pub fn scatter(
    map: &Grid<Tiles>,
    example: &Example,
    layout: &ExampleLayout,
    rng: &mut Stream,
) -> Vec<Spot> {
    if example.spots.is_empty() {
        return Vec::new();
    }
    let around = |cells, cell: Cell| Window::at(cells, cell - Cell::new(1, 1), SIDE);
    let of_example = |cell| around(&example.cells, cell).orientations(SIDE, layout);
    let mut places: BTreeMap<Window, Place> = BTreeMap::new();
    for spot in &example.spots {
        of_example(spot.cell).for_each(|it| places.entry(it).or_default().kinds.push(spot.kind));
    }
    let walkable = example.walkable();
    let is_floor = |tile| tile & walkable != 0;
    for window in example.cells.cells_where(is_floor).flat_map(of_example) {
        places.entry(window).and_modify(|place| place.count += 1);
    }
    let spot_at = |cell| {
        let place = places.get(&around(map, cell))?;
        Some(Spot { kind: *place.kinds.get(rng.index(place.count))?, cell })
    };
    map.cells_where(is_floor).filter_map(spot_at).collect()
}
