mod support;

use dungeon_core::base::grid::BitGrid;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::map::Stat;
use dungeon_core::{CellKind, Map, Rect, Size};
use support::{error_of, fingerprints, map_of};

fn floor_of(map: &Map) -> BitGrid {
    BitGrid::of(map.cells(), CellKind::is_walkable)
}

#[test]
fn a_seed_keeps_its_map() {
    insta::assert_snapshot!("default", fingerprints(&WalkerLayout::default()));
}

#[test]
fn any_chances_reach_the_coverage_with_at_most_one_room_more() {
    for (bits, coverage) in (0..128).zip([0.05, 0.4, 0.9, 1.0].into_iter().cycle()) {
        let chance = |index: i32| f64::from(bits >> index & 1);
        let layout = WalkerLayout {
            coverage,
            turn_chance: chance(2),
            reverse_chance: chance(3),
            merge_chance: chance(4),
            fork_chance: chance(5),
            death_chance: chance(6),
            room_chance: f64::from(bits % 3) / 2.0,
            ..WalkerLayout::default()
        };
        let map = map_of(&layout, bits.into());
        let wanted = (62.0 * 38.0 * coverage) as i32;
        assert!(
            (wanted..wanted + 10 * 8 + 4).contains(&map.stat(Stat::WalkableCells)),
            "{layout:?}"
        );
        assert_eq!(map.warnings(), [""; 0]);
    }
}

#[test]
fn coverage_that_whole_steps_cannot_reach_is_a_warning() {
    let map = map_of(&WalkerLayout { coverage: 1.0, corridor_width: 3, ..Default::default() }, 1);
    assert_eq!(map.stat(Stat::WalkableCells), 60 * 36);
    assert!(map.warnings()[0].contains("can fill only 2160"), "{:?}", map.warnings());
}

#[test]
fn no_tunnel_is_narrower_than_corridor_width() {
    for corridor_width in 1..5 {
        let floor = floor_of(&map_of(&WalkerLayout { corridor_width, ..Default::default() }, 1));
        assert_eq!(floor.square_corners(corridor_width).squares(corridor_width), floor);
    }
}

#[test]
fn every_seed_has_chambers() {
    for seed in 0..100 {
        assert!(map_of(&WalkerLayout::default(), seed).stat(Stat::Rooms) >= 5, "seed {seed}");
    }
}

#[test]
fn a_large_map_is_dug_all_over() {
    let floor =
        floor_of(&map_of(&WalkerLayout { frame: Frame::new(512, 512), ..Default::default() }, 1));
    for part in Rect::new(0, 0, 3, 3).cells() {
        let share =
            floor.window(Rect::at(part * 170, Size::square(170))).count() * 100 / (170 * 170);
        assert!((15..55).contains(&share), "{share}% in {part}");
    }
}

#[test]
fn a_bias_leads_from_the_start_on_one_side_to_the_other() {
    let frame = Frame::new(128, 128);
    let layout = WalkerLayout { frame, coverage: 0.1, room_chance: 0.0, ..Default::default() };
    let first_room = |map: &Map| map.areas()[map.spawns()[0].area].rect;
    for seed in 0..20 {
        let [right, up] = [[1.0, 0.0], [0.0, -1.0]]
            .map(|direction_bias| map_of(&WalkerLayout { direction_bias, ..layout }, seed));
        assert!(
            first_room(&right).x < 8 && floor_of(&right).extent().unwrap().right() > 96,
            "{seed}"
        );
        assert!(first_room(&up).bottom() > 120 && floor_of(&up).extent().unwrap().y < 32, "{seed}");
    }
}

#[test]
fn each_fault_names_its_setting() {
    let default = WalkerLayout::default;
    for (layout, cause) in [
        (WalkerLayout { coverage: f64::NAN, ..default() }, "coverage is NaN"),
        (WalkerLayout { direction_bias: [0.0, 2.0], ..default() }, "direction_bias.y is 2"),
        (
            WalkerLayout { max_room_size: Size::new(4, 9), ..default() },
            "is larger than max_room_size",
        ),
        (WalkerLayout { frame: Frame::new(3, 9), ..default() }, "Raise size to (4, 4)"),
    ] {
        let error = error_of(layout);
        assert!(error.starts_with("DungeonWalkerLayout: ") && error.contains(cause), "{error}");
    }
}
