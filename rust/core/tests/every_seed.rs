//! Settings that some first draws fail, and that every seed must still meet.

mod support;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::{ConnectorLayout, Outline, Piece};
use dungeon_core::map::{AreaKind, Stat};
use dungeon_core::search::{MAX_OPENING_REFUSALS, Query, Search};
use dungeon_core::{Error, Request, generate};
use support::map_of;

const SEEDS: i64 = 200;

fn cave(side: i32, fill: f64) -> CaveLayout {
    CaveLayout {
        frame: Frame::new(side, side),
        fill,
        smoothing_passes: 4,
        min_island_cells: 50,
        min_pocket_cells: 50,
        ..CaveLayout::default()
    }
}

/// Procedural rooms, and `count` rooms of that size, walls included, with one door each.
fn requiring(count: i32, width: usize, height: usize) -> ConnectorLayout {
    let wall = "#".repeat(width);
    let floor = format!("#{}#\n", ".".repeat(width - 2)).repeat(height - 2);
    let text = format!("{wall}\n{floor}{}+{}", &wall[..width / 2], &wall[width / 2 + 1..]);
    let piece = Piece::new("vault", AreaKind::Room, Outline::Text(text));
    ConnectorLayout {
        pieces: vec![Piece { min_count: count, max_count: count, ..piece }],
        procedural_share: 0.5,
        ..ConnectorLayout::default()
    }
}

#[test]
fn a_small_cave_is_drawn_again_until_it_has_floor() {
    let default = CaveLayout { frame: Frame::new(24, 24), ..CaveLayout::default() };
    for layout in [cave(32, 0.55), cave(24, 0.55), cave(24, 0.5), default] {
        for seed in 0..SEEDS {
            let map = map_of(&layout, seed);
            assert!(map.stat(Stat::WalkableCells) >= layout.min_pocket_cells);
            assert_eq!(map.warnings(), [""; 0]);
        }
    }
}

#[test]
fn a_cave_that_rarely_has_floor_gets_less_rock_and_a_warning() {
    let maps: Vec<_> = (0..20).map(|seed| map_of(&cave(24, 0.68), seed)).collect();
    assert!(maps.iter().all(|map| map.stat(Stat::WalkableCells) >= 50));
    let warning = "DungeonCaveLayout: fill 0.68 left no pocket of min_pocket_cells 50";
    let warnings = maps.iter().flat_map(|map| map.warnings());
    assert!(warnings.filter(|it| it.starts_with(warning)).count() > 15);
}

#[test]
fn required_pieces_find_a_place_with_every_seed() {
    for (count, width, height) in [(1, 25, 19), (6, 9, 7)] {
        let layout = requiring(count, width, height);
        let mut fingerprints = std::collections::BTreeSet::new();
        for seed in 0..SEEDS {
            let map = map_of(&layout, seed);
            let vaults = map.plan().pieces.iter().filter(|piece| piece.id == "vault");
            assert_eq!(vaults.count() as i32, count, "seed {seed}");
            assert!(fingerprints.insert(map.terrain_fingerprint()), "seed {seed} is a repeat");
        }
    }
}

#[test]
fn a_lone_cell_gets_a_dead_end_for_the_exit() {
    let cell = Piece::new("cell", AreaKind::Room, Outline::Text("#+#\n#<#\n###".into()));
    let pieces = vec![Piece { max_count: 1, ..cell }];
    let layout = ConnectorLayout { pieces, alcove_chance: 0.5, ..ConnectorLayout::default() };
    for seed in 0..20 {
        assert!(map_of(&layout, seed).stat(Stat::WalkableCells) >= 2);
    }
}

#[test]
fn only_impossible_settings_are_refused_for_certain() {
    let error = |layout| generate(&Request::new(layout, 1)).unwrap_err();
    assert!(matches!(error(cave(24, 1.0)), Error::Refused(_)));
    assert!(matches!(error(cave(8, 0.1)), Error::Refused(_)), "no space for min_pocket_cells");
    assert!(matches!(error(cave(24, 0.9)), Error::SeedRefused(_)));
}

#[test]
fn a_search_goes_on_past_many_refused_seeds() {
    let [unlikely, good] = [0.9, 0.4].map(|fill| Request::new(cave(24, fill), 0));
    let first_good = 2 * MAX_OPENING_REFUSALS as i64;
    let request_for =
        |seed| Ok(Request { seed, ..if seed < first_good { &unlikely } else { &good }.clone() });
    for threads in [1, 3] {
        let search = |max_tries| {
            Search { threads, ..Search::new(0, 1, max_tries) }.run(&Query::default(), request_for)
        };
        assert_eq!(search(1000), Ok(vec![first_good]));
        let error = search(300).unwrap_err().to_string();
        assert!(error.starts_with("None of the first 300 seeds gives a map. Dungeon"), "{error}");
    }
}
