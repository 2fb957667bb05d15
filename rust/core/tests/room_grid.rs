mod support;

use dungeon_core::base::grid::BitGrid;
use dungeon_core::base::grid::Regions;
use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{AreaId, AreaKind, Exits, Origin, Slot, Stat};
use dungeon_core::{Cell, CellKind, Direction, Map, Request, Size, Span, generate};
use support::steps::Replay;
use support::{assert_is_preset, error_of, fingerprints, map_of};

/// The values of the preset `room_grid_shiren`.
fn shiren() -> RoomGridLayout {
    RoomGridLayout {
        frame: Frame::new(61, 40),
        slot_size: Size::new(15, 13),
        fill_slots: false,
        min_room_size: Size::new(5, 4),
        max_room_size: Size::new(10, 8),
        exit_weights: [0.5, 0.5, 1.0, 1.0, 0.5],
        doors: false,
        ..RoomGridLayout::default()
    }
}

/// Any settings that give a map.
fn varied(seed: i64) -> RoomGridLayout {
    let mut rng = Stream::new(seed, 0, Stage::Layout, 0);
    let (corridor_width, smallest) = (rng.between(1, 3), rng.between(3, 8));
    let least_slot = smallest + 4;
    RoomGridLayout {
        frame: Frame {
            min_wall_thickness: rng.between(1, 3),
            ..Frame::new(rng.between(50, 120), 80)
        },
        slot_size: Size::new(rng.between(least_slot, 22), rng.between(least_slot, 22)),
        wall_thickness: rng.between(1, 4),
        fill_slots: rng.chance(0.2),
        min_room_size: Size::square(smallest),
        max_room_size: Size::square(smallest + rng.between(0, 12)),
        exit_weights: [(0, 60), (1, 2), (0, 2), (0, 2), (0, 2)]
            .map(|(min, max)| rng.between(min, max).into()),
        corridor_width,
        doors: true,
        room_count: Span::default(),
    }
}

fn slot_of(map: &Map, room: AreaId) -> Slot {
    let Origin::Slot(id) = map.areas()[room].origin else { panic!("a room has no slot") };
    map.plan().slots[id.index()]
}

/// The ways to the slots that a corridor from `room` leads to.
fn ways_out(map: &Map, room: AreaId) -> Vec<Direction> {
    let areas = map.areas();
    let way_through = |&corridor: &AreaId| {
        let &[a, b] = areas.neighbors(corridor) else {
            panic!("corridors meet:\n{}", map.to_text())
        };
        let offset =
            slot_of(map, if a == room { b } else { a }).position - slot_of(map, room).position;
        Direction::ALL.into_iter().find(|way| way.offset() == offset).expect("slots side by side")
    };
    let mut ways: Vec<_> = areas.neighbors(room).iter().map(way_through).collect();
    ways.sort_unstable();
    ways
}

/// How many slots have no exit, one exit and so on.
fn census(exit_weights: [f64; 5]) -> [usize; 5] {
    let layout =
        RoomGridLayout { frame: Frame::new(241, 161), exit_weights, ..RoomGridLayout::default() };
    let map = map_of(&layout, 1);
    let mut counts = [400 - map.plan().slots.len(), 0, 0, 0, 0];
    map.plan().slots.iter().for_each(|slot| counts[slot.exits.count()] += 1);
    counts
}

#[test]
fn a_room_reports_its_slot_and_the_exits_that_it_really_has() {
    for seed in 0..400 {
        let layout = varied(seed);
        let (replay, map) = Replay::of(&layout, layout.frame, seed);
        assert!(!replay.was_repaired(), "seed {seed}\n{}", map.to_text());
        assert_eq!(map.areas().of_kind(AreaKind::Room).count(), map.plan().slots.len());
        let first = map.plan().slots[0];
        for room in map.areas().of_kind(AreaKind::Room) {
            let (slot, floor) = (slot_of(&map, room), map.areas()[room].rect);
            assert_eq!(ways_out(&map, room), slot.exits.iter().collect::<Vec<_>>());
            assert!(slot.rect.encloses(floor) && map.cells().bounds().encloses(slot.rect));
            let wall = layout.wall_thickness.max(layout.frame.min_wall_thickness);
            if layout.fill_slots {
                assert_eq!(
                    floor.size(),
                    Size::new(slot.rect.width - wall, slot.rect.height - wall)
                );
            } else {
                assert!(layout.min_room_size.fits_in(floor.size()));
                assert!(floor.size().fits_in(layout.max_room_size));
            }
            let Cell { x, y } = slot.position - first.position;
            let offset = Cell::new(x * layout.slot_size.width, y * layout.slot_size.height);
            assert_eq!(slot.rect, first.rect.moved(offset));

            let rim = floor.grown(1).cells().filter(|&cell| !floor.contains(cell));
            let openings = rim.filter(|&cell| map.is_walkable(cell)).count();
            assert_eq!(openings, slot.exits.count() * layout.corridor_width as usize);
        }
    }
}

#[test]
fn default_rooms_fill_their_slots_and_share_walls_with_a_door_in_the_middle() {
    for seed in 0..1000 {
        let map = map_of(&RoomGridLayout::default(), seed);
        assert!(map.plan().slots.len() >= 8, "seed {seed}\n{}", map.to_text());
        for room in map.areas().of_kind(AreaKind::Room) {
            let floor = map.areas()[room].rect;
            assert_eq!(floor.size(), Size::new(11, 7));
            let wall = |way: Direction| {
                floor.center() + way.offset() * if way.is_horizontal() { 6 } else { 4 }
            };
            let doors =
                Direction::ALL.into_iter().filter(|&way| map.cell(wall(way)) == CellKind::Door);
            assert_eq!(doors.collect::<Exits>(), slot_of(&map, room).exits);
        }
    }
}

#[test]
fn loose_rooms_keep_their_size_range_and_most_corridors_bend() {
    let (mut bent, mut corridors) = (0, 0);
    for seed in 0..100 {
        let map = map_of(&shiren(), seed);
        assert!(map.doors().is_empty());
        for (_, area) in map.areas().iter() {
            let size = area.rect.size();
            if area.kind == AreaKind::Room {
                assert!(
                    shiren().min_room_size.fits_in(size) && size.fits_in(shiren().max_room_size)
                );
            } else {
                corridors += 1;
                bent += usize::from(size.width > 1 && size.height > 1);
            }
        }
    }
    assert!(2 * bent > corridors, "{bent} of {corridors}");
}

#[test]
fn raising_a_weight_makes_its_type_more_common() {
    let even = census([1.0; 5]);
    for exits in 0..5 {
        let mut weights = [1.0; 5];
        weights[exits] = 20.0;
        // One exit gains least: such rooms come in pairs, and joining the pairs adds exits.
        assert!(census(weights)[exits] > even[exits], "{exits} exits: {even:?}");
    }
    // Only the last slot can be left with no other choice.
    assert!(census([1.0, 0.0, 1.0, 1.0, 1.0])[1] <= 1);
}

#[test]
fn far_groups_are_joined_by_rooms_in_empty_slots() {
    let layout = RoomGridLayout {
        frame: Frame::new(145, 97),
        exit_weights: [100.0, 1.0, 0.0, 0.0, 0.0],
        ..RoomGridLayout::default()
    };
    let mut bridged = 0;
    for seed in 0..200 {
        let (replay, map) = Replay::of(&layout, layout.frame, seed);
        assert!(!replay.was_repaired(), "seed {seed}\n{}", map.to_text());
        assert_eq!(Regions::of(&BitGrid::of(&replay.cells, CellKind::is_walkable)).count(), 1);
        bridged += usize::from(map.plan().slots.iter().any(|slot| slot.exits.count() > 1));
    }
    assert!(bridged > 100, "{bridged}");
}

#[test]
fn a_grid_that_draws_no_room_still_gets_two() {
    for frame in [Frame::new(25, 9), Frame::new(13, 17), Frame::new(61, 41)] {
        let exit_weights = [1e6, 0.0, 0.0, 0.0, 1e-6];
        let map = map_of(&RoomGridLayout { frame, exit_weights, ..RoomGridLayout::default() }, 1);
        assert_eq!(map.plan().slots.len(), 2);
    }
}

#[test]
fn the_steps_build_the_map_and_a_large_grid_reports_often() {
    let layout = RoomGridLayout { frame: Frame::new(600, 600), ..shiren() };
    let (replay, map) = Replay::of(&layout, layout.frame, 1);
    assert_eq!(replay.labels, ["Rooms", "Groups joined"]);
    assert!(replay.ends_as(&map));
    assert!(replay.longest_silence() < 0.08, "{}", replay.longest_silence());
}

#[test]
fn errors_name_the_setting_its_value_and_the_remedy() {
    let default = RoomGridLayout::default;
    assert_eq!(
        error_of(RoomGridLayout { frame: Frame::new(20, 12), ..default() }),
        "DungeonRoomGridLayout: size (20, 12) with border 1 is too small for two slots of \
         slot_size (12, 8). Raise size to (25, 12) or more."
    );
    for (layout, part) in [
        (RoomGridLayout { exit_weights: [0.0; 5], ..default() }, "four_exits_weight are all 0"),
        (RoomGridLayout { exit_weights: [1.0, 0.0, 0.0, 0.0, 0.0], ..default() }, "are all 0"),
        (
            RoomGridLayout { exit_weights: [1.0, 1.0, -1.0, 1.0, 1.0], ..default() },
            "two_exits_weight is -1",
        ),
        (RoomGridLayout { wall_thickness: 7, ..default() }, "Raise slot_size to (9, 9)"),
        (RoomGridLayout { max_room_size: Size::square(3), ..shiren() }, "max_room_size (3, 3)"),
        (RoomGridLayout { slot_size: Size::square(5), ..shiren() }, "Raise slot_size to (6, 5)"),
        (RoomGridLayout { corridor_width: 5, ..shiren() }, "corridor_width 5 is wider"),
    ] {
        let error = error_of(layout);
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_seed_keeps_its_dungeon() {
    insta::assert_snapshot!("default", fingerprints(&RoomGridLayout::default()));
    insta::assert_snapshot!("shiren", fingerprints(&shiren()));
    assert_is_preset("room_grid_shiren", &shiren());
}

#[test]
fn room_count_grows_a_tree_from_the_middle_with_dead_ends_for_the_roles() {
    let leaves = Role { min_count: 3, max_count: 3, ..Role::new("leaf", Location::Leaf) };
    for (count, roles) in [(2, Vec::new()), (25, Vec::new()), (8, vec![leaves])] {
        let layout = RoomGridLayout { room_count: Span::new(count, count), ..Default::default() };
        for seed in 0..100 {
            let map =
                generate(&Request { roles: roles.clone(), ..Request::new(layout.clone(), seed) })
                    .unwrap();
            assert_eq!([map.stat(Stat::Rooms), map.stat(Stat::Loops)], [count, 0]);
            let start = &map.areas()[map.spawns()[0].area];
            assert_eq!(map.slot_of(start).unwrap().position, Cell::new(2, 2));
            assert_eq!(map.warnings(), [""; 0]);
        }
    }
    let error = error_of(RoomGridLayout { room_count: Span::new(9, 26), ..Default::default() });
    assert!(error.contains("has only 25 slots"), "{error}");
}
