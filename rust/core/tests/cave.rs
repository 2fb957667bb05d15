mod support;

use dungeon_core::base::grid::{BitGrid, Regions};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::{CellKind, Map};
use support::{assert_is_preset, error_of, fingerprints, map_of};

/// The values of the preset `cave_square`.
fn square() -> CaveLayout {
    CaveLayout {
        frame: Frame::new(64, 64),
        fill: 0.55,
        smoothing_passes: 4,
        min_island_cells: 50,
        min_pocket_cells: 50,
        passage_radius: 4,
        extra_passages: true,
        ..CaveLayout::default()
    }
}

fn islands(map: &Map) -> Vec<u32> {
    Regions::of(&BitGrid::of(map.cells(), |kind| !kind.is_walkable())).sizes.split_off(1)
}

#[test]
fn the_thinnest_passages_join_everything_without_help() {
    let layout =
        CaveLayout { passage_radius: 0, min_pocket_cells: 0, fill: 0.56, ..CaveLayout::default() };
    for seed in 0..200 {
        // The shared joining pass would have dug corridor.
        let map = map_of(&layout, seed);
        assert_eq!(map.cells().cells_where(|kind| kind == CellKind::Corridor).count(), 0);
    }
}

#[test]
fn small_islands_go() {
    let layout = |min_island_cells| CaveLayout {
        fill: 0.4,
        min_island_cells,
        min_pocket_cells: 400,
        ..CaveLayout::default()
    };
    let smallest = |threshold| {
        (0..30).flat_map(|seed| islands(&map_of(&layout(threshold), seed))).min().unwrap()
    };
    assert!(smallest(0) < 20);
    assert!(smallest(20) >= 20);
}

#[test]
fn extra_passages_make_loops() {
    let loops = |extra_passages| {
        let layout = CaveLayout { extra_passages, passage_radius: 1, ..square() };
        (0..30).map(|seed| islands(&map_of(&layout, seed)).len()).sum::<usize>()
    };
    assert!(loops(true) > loops(false) + 30, "{} against {}", loops(true), loops(false));
}

#[test]
fn a_cave_has_chambers_and_none_is_most_of_it() {
    let shares = (0..100).map(|seed| {
        let map = map_of(&CaveLayout::default(), seed);
        let sizes: Vec<_> = map.areas().iter().map(|(_, area)| area.cell_count).collect();
        assert!(sizes.len() >= 2, "seed {seed}");
        f64::from(*sizes.iter().max().unwrap()) / f64::from(sizes.iter().sum::<u32>())
    });
    assert!(shares.sum::<f64>() / 100.0 < 0.5);
}

#[test]
fn a_fill_that_leaves_no_floor_is_an_error() {
    let error = error_of(CaveLayout { fill: 0.95, ..CaveLayout::default() });
    assert!(error.starts_with("DungeonCaveLayout: fill 0.95 leaves no floor"), "{error}");
    let error = error_of(CaveLayout { min_pocket_cells: 5000, ..CaveLayout::default() });
    assert!(error.contains("min_pocket_cells is 5000"), "{error}");
}

#[test]
fn a_seed_keeps_its_dungeon() {
    insta::assert_snapshot!("default", fingerprints(&CaveLayout::default()));
    insta::assert_snapshot!("square", fingerprints(&square()));
    assert_is_preset("cave_square", &square());
}
