mod support;

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::maze::{Algorithm, BY_COVERAGE, MazeLayout};
use dungeon_core::map::AreaKind;
use dungeon_core::{Cell, CellKind, Direction, Map, Rect, Size, Span};
use support::steps::Replay;
use support::{error_of, fingerprints, map_of};

const ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Eller,
    Algorithm::BinaryTree,
    Algorithm::RecursiveDivision,
    Algorithm::RecursiveBacktracker,
];

/// 40 by 30 nodes, which lie on the odd cells.
fn perfect(algorithm: Algorithm) -> MazeLayout {
    MazeLayout {
        frame: Frame::new(81, 61),
        algorithm,
        sparseness: 0.0,
        loop_share: 0.0,
        room_count: Span::new(0, 0),
        ..MazeLayout::default()
    }
}

/// Any settings that give a map.
fn varied(seed: i64) -> MazeLayout {
    let mut rng = Stream::new(seed, 0, Stage::Layout, 0);
    MazeLayout {
        frame: Frame {
            min_wall_thickness: rng.between(1, 3),
            ..Frame::new(rng.between(20, 110), 90)
        },
        algorithm: ALGORITHMS[rng.index(4)],
        corridor_width: rng.between(1, 3),
        wall_thickness: rng.between(1, 2),
        sparseness: f64::from(rng.between(0, 10)) / 10.0,
        loop_share: f64::from(rng.between(0, 2)) / 2.0,
        room_coverage: f64::from(rng.between(1, 10)) / 10.0,
        min_room_size: Size::square(rng.between(2, 7)),
        max_room_size: Size::square(rng.between(12, 20)),
        over_corridor_weight: f64::from(rng.between(0, 3)),
        ..MazeLayout::default()
    }
}

fn floor(map: &Map) -> impl Iterator<Item = Cell> {
    map.cells().cells_where(CellKind::is_walkable)
}

fn ways_on(map: &Map, cell: Cell) -> usize {
    cell.neighbors().into_iter().filter(|&next| map.is_walkable(next)).count()
}

fn tips(map: &Map) -> usize {
    floor(map).filter(|&cell| ways_on(map, cell) == 1).count()
}

/// Edges less nodes plus one, which is 0 for a tree.
fn cycles(map: &Map) -> usize {
    floor(map).map(|cell| ways_on(map, cell)).sum::<usize>() / 2 + 1 - floor(map).count()
}

fn rooms(map: &Map) -> Vec<Rect> {
    map.areas().of_kind(AreaKind::Room).map(|id| map.areas()[id].rect).collect()
}

#[test]
fn every_algorithm_makes_a_perfect_maze() {
    for algorithm in ALGORITHMS {
        for (columns, rows) in [(40, 30), (2, 1), (1, 9), (9, 1), (2, 2), (3, 17)] {
            let frame = Frame::new(2 * columns + 1, 2 * rows + 1);
            for seed in 0..10 {
                let (replay, map) =
                    Replay::of(&MazeLayout { frame, ..perfect(algorithm) }, frame, seed);
                let nodes = (columns * rows) as usize;
                assert_eq!(floor(&map).count(), nodes + (nodes - 1), "{}", map.to_text());
                assert!(cycles(&map) == 0 && !replay.was_repaired(), "{}", map.to_text());
                assert_ne!(map.start(), map.exit());
            }
        }
    }
}

#[test]
fn each_algorithm_has_its_share_of_dead_ends() {
    for (algorithm, percent) in ALGORITHMS.into_iter().zip([29, 25, 27, 10]) {
        let tips: usize = (0..20).map(|seed| tips(&map_of(&perfect(algorithm), seed))).sum();
        let found = tips as f64 / (20.0 * 12.0);
        assert!((found - f64::from(percent)).abs() < 1.0, "{algorithm:?}: {found}%");
    }
}

#[test]
fn only_a_binary_tree_has_two_open_edges_and_only_division_a_wall_across_the_map() {
    for algorithm in ALGORITHMS {
        for seed in 0..20 {
            let map = map_of(&perfect(algorithm), seed);
            let open = |rect: Rect| rect.cells().filter(|&cell| map.is_walkable(cell)).count();
            let has_open_edges = open(Rect::new(1, 1, 79, 1)) + open(Rect::new(1, 1, 1, 59)) == 138;
            assert_eq!(has_open_edges, algorithm == Algorithm::BinaryTree);
            let is_cut = (1..40).any(|column| open(Rect::new(2 * column, 1, 1, 59)) == 1);
            assert_eq!(is_cut, algorithm == Algorithm::RecursiveDivision);
        }
    }
}

#[test]
fn sparseness_takes_its_share_of_the_same_maze() {
    for algorithm in ALGORITHMS {
        let full = map_of(&perfect(algorithm), 1);
        for (sparseness, nodes) in [(0.25, 900), (0.9, 120), (1.0, 2)] {
            let map = map_of(&MazeLayout { sparseness, ..perfect(algorithm) }, 1);
            assert_eq!(floor(&map).count(), 2 * nodes - 1);
            assert!(floor(&map).all(|cell| full.is_walkable(cell)));
        }
    }
}

#[test]
fn loop_share_joins_that_share_of_the_dead_ends() {
    for (sparseness, seed) in
        [0.0, 0.5].into_iter().flat_map(|s| (0..10).map(move |seed| (s, seed)))
    {
        let with = |loop_share| {
            map_of(&MazeLayout { sparseness, loop_share, ..perfect(Algorithm::Eller) }, seed)
        };
        let (tree, half, braided) = (with(0.0), with(0.5), with(1.0));
        assert!(tips(&half).abs_diff(tips(&tree) / 2) <= 1);
        assert!(cycles(&half) >= tips(&tree) / 4);
        assert!(floor(&tree).all(|cell| half.is_walkable(cell)));
        // In a sparse maze, a dead end by the edge may have no corridor in line with it.
        assert!(tips(&braided) <= if sparseness == 0.0 { 0 } else { tips(&tree) / 10 });
    }
}

#[test]
fn a_maze_needs_no_repair_and_no_wall_has_two_doors() {
    for seed in 0..400 {
        let layout = varied(seed);
        let (replay, map) = Replay::of(&layout, layout.frame, seed);
        assert!(!replay.was_repaired(), "seed {seed}\n{}", map.to_text());
        for room in rooms(&map) {
            assert!(room.cells().all(|cell| map.cell(cell) == CellKind::Room));
            assert!(layout.min_room_size.fits_in(room.size()));
            assert!(room.size().fits_in(layout.max_room_size));
            for way in Direction::ALL {
                let wall =
                    room.cells().map(|cell| cell.step(way)).filter(|&cell| !room.contains(cell));
                let open: Vec<_> =
                    wall.map(|cell| map.cell(cell)).filter(|kind| kind.is_walkable()).collect();
                let door = vec![CellKind::Door; layout.corridor_width as usize];
                assert!(open.is_empty() || open == door, "seed {seed}\n{}", map.to_text());
            }
        }
    }
}

#[test]
fn dead_ends_lead_nowhere_and_corridors_lead_on() {
    let mut wide_dead_ends = 0;
    for seed in 0..200 {
        let layout = varied(seed);
        let map = map_of(&layout, seed);
        let areas = map.areas();
        for id in areas.of_kind(AreaKind::DeadEnd) {
            assert!(areas.neighbors(id).len() <= 1, "seed {seed}\n{}", map.to_text());
            wide_dead_ends += usize::from(layout.corridor_width > 1);
        }
        let blind = floor(&map).filter(|&cell| ways_on(&map, cell) == 1);
        assert!(
            blind.filter_map(|cell| areas.at(cell)).all(|id| areas[id].kind != AreaKind::Corridor)
        );
    }
    assert!(wide_dead_ends > 100);
}

#[test]
fn corridors_come_in_stretches() {
    for algorithm in ALGORITHMS {
        let map = map_of(&MazeLayout { loop_share: 1.0, ..perfect(algorithm) }, 1);
        let cells: Vec<_> = map.areas().iter().map(|(_, area)| area.cell_count).collect();
        assert!(cells.iter().all(|cells| (5..90).contains(cells)), "{cells:?}");
    }
}

#[test]
fn the_room_count_keeps_to_its_range_or_follows_the_size() {
    let counts = |layout: MazeLayout, seeds| {
        let counts: Vec<_> = (0..seeds).map(|seed| rooms(&map_of(&layout, seed)).len()).collect();
        (*counts.iter().min().unwrap(), *counts.iter().max().unwrap())
    };
    let default = MazeLayout::default;
    assert_eq!(counts(MazeLayout { room_count: Span::new(3, 6), ..default() }, 50), (3, 6));
    assert_eq!(counts(default(), 50), (9, 9));
    assert_eq!(
        counts(MazeLayout { room_count: Span::new(11, BY_COVERAGE), ..default() }, 9),
        (11, 11)
    );

    let map =
        map_of(&MazeLayout { frame: Frame::new(256, 256), room_coverage: 0.2, ..default() }, 1);
    for (x, y) in [(0, 0), (128, 0), (0, 128), (128, 128)] {
        let quarter = Rect::new(x, y, 128, 128).cells();
        let percent = quarter.filter(|&cell| map.cell(cell) == CellKind::Room).count() / 164;
        assert!((12..=20).contains(&percent), "{percent}% of a quarter is room");
    }
}

#[test]
fn a_room_goes_where_its_weights_score_best() {
    for (beside, over) in [(1, 3), (1, 0), (0, 1), (5, 2)] {
        let bare = MazeLayout { sparseness: 0.6, ..perfect(Algorithm::Eller) };
        let layout = MazeLayout {
            room_count: Span::new(1, 1),
            min_room_size: Size::new(7, 5),
            max_room_size: Size::new(7, 5),
            beside_corridor_weight: beside.into(),
            over_corridor_weight: over.into(),
            ..bare.clone()
        };
        let maze = map_of(&bare, 3);
        let score = |room: Rect| {
            let is_open_node =
                |cell: &Cell| cell.x % 2 * (cell.y % 2) == 1 && maze.is_walkable(*cell);
            let is_beside = |cell: Cell| {
                Direction::ALL.iter().any(|way| room.contains(cell + way.offset() * 2))
            };
            let points: Vec<_> =
                (room.grown(2).cells().filter(is_open_node).filter(|&cell| is_beside(cell)))
                    .map(|cell| if room.contains(cell) { -over } else { beside })
                    .collect();
            (!points.is_empty()).then(|| points.iter().sum::<i32>())
        };
        let places =
            Rect::new(0, 0, 37, 28).cells().map(|at| Rect::new(2 * at.x + 1, 2 * at.y + 1, 7, 5));
        assert_eq!(score(rooms(&map_of(&layout, 3))[0]), places.map(score).max().flatten());
    }
}

#[test]
fn extra_entrances_add_doors_and_doors_can_be_left_out() {
    let default = MazeLayout::default;
    let doors =
        |layout: MazeLayout| (0..10).map(|seed| map_of(&layout, seed).doors().len()).sum::<usize>();
    let [few, many] = [0.0, 1.0]
        .map(|extra_entrance_chance| doors(MazeLayout { extra_entrance_chance, ..default() }));
    assert!(few >= 90 && many > few * 3 / 2, "{few} and {many}");
    assert_eq!(doors(MazeLayout { doors: false, ..default() }), 0);
}

#[test]
fn extra_entrances_keep_out_of_corners() {
    for seed in 0..50 {
        let [needed, all] = [0.0, 1.0].map(|extra_entrance_chance| {
            let map = map_of(&MazeLayout { extra_entrance_chance, ..MazeLayout::default() }, seed);
            let is_door = |cell| map.cell(cell) == CellKind::Door;
            let corners = rooms(&map).into_iter().flat_map(|room| {
                let (right, bottom) = (room.right() - 1, room.bottom() - 1);
                [(room.x, room.y), (right, room.y), (room.x, bottom), (right, bottom)]
            });
            let ways_out = corners.flat_map(|(x, y)| Cell::new(x, y).neighbors());
            ways_out.filter(|&cell| is_door(cell)).count()
        });
        assert!(all <= needed, "seed {seed}: {all} against {needed}");
    }
}

#[test]
fn shortfalls_are_warnings() {
    let map = map_of(&MazeLayout { room_count: Span::new(500, 600), ..MazeLayout::default() }, 1);
    let reached = format!("room_count is (500, 600), but only {} room(s) fit", rooms(&map).len());
    assert!(
        map.warnings().len() == 1 && map.warnings()[0].contains(&reached),
        "{:?}",
        map.warnings()
    );

    let map = map_of(&MazeLayout { room_coverage: 1.0, ..MazeLayout::default() }, 1);
    let reached = format!("room(s), but only {} fit", rooms(&map).len());
    assert!(map.warnings()[0].contains(&reached), "{:?}", map.warnings());

    let even = Size::square(6);
    let map = map_of(
        &MazeLayout { min_room_size: even, max_room_size: even, ..MazeLayout::default() },
        1,
    );
    assert!(map.warnings()[0].contains("the smallest rooms are (7, 7)"), "{:?}", map.warnings());
    assert!(map_of(&MazeLayout::default(), 1).warnings().is_empty());
}

#[test]
fn the_steps_tell_the_story_and_a_large_maze_reports_often() {
    let layout = MazeLayout { frame: Frame::new(600, 600), ..MazeLayout::default() };
    let (replay, map) = Replay::of(&layout, layout.frame, 1);
    assert_eq!(
        replay.labels,
        [
            "Maze",
            "Dead ends pulled back",
            "Loops",
            "Isolated cells removed",
            "Room",
            "Entrances",
            "Doors"
        ]
    );
    assert!(replay.ends_as(&map));
    assert!(replay.longest_silence() < 0.08, "{}", replay.longest_silence());
}

#[test]
fn errors_name_the_setting_its_value_and_the_remedy() {
    let default = MazeLayout::default;
    let small = MazeLayout { frame: Frame::new(8, 8), corridor_width: 4, ..default() };
    assert_eq!(
        error_of(small.clone()),
        "DungeonMazeLayout: size (8, 8) with border 1 is too small for a maze with \
         corridor_width 4 and walls 1 thick. Raise size to (11, 8) or more."
    );
    map_of(&MazeLayout { frame: Frame::new(11, 8), ..small }, 1);
    for (layout, part) in [
        (
            MazeLayout { beside_corridor_weight: 0.0, over_corridor_weight: 0.0, ..default() },
            "are both 0",
        ),
        (MazeLayout { sparseness: f64::NAN, ..default() }, "sparseness is NaN"),
        (MazeLayout { room_count: Span::new(5, 2), ..default() }, "room_count (5, 2) is reversed"),
        (MazeLayout { room_count: Span::new(-1, -1), ..default() }, "room_count.x is -1"),
        (MazeLayout { wall_thickness: 0, ..default() }, "wall_thickness is 0"),
        (MazeLayout { max_room_size: Size::square(3), ..default() }, "max_room_size (3, 3)"),
        (
            MazeLayout { frame: Frame::new(6, 30), room_count: Span::new(1, 1), ..default() },
            "min_room_size (5, 5) does not fit",
        ),
    ] {
        let error = error_of(layout);
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_seed_keeps_its_dungeon() {
    let default = MazeLayout::default;
    insta::assert_snapshot!("default", fingerprints(&default()));
    let large = MazeLayout { frame: Frame::new(300, 200), corridor_width: 2, ..default() };
    insta::assert_snapshot!("districts", fingerprints(&large));
    for algorithm in ALGORITHMS {
        insta::assert_snapshot!(
            format!("{algorithm:?}").to_lowercase(),
            fingerprints(&perfect(algorithm))
        );
    }
}
