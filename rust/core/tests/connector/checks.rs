//! Settings and kits that are refused, and what the messages say.

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::connector::{
    ConnectorLayout, Marker, MarkerKind, Outline, Piece,
};
use dungeon_core::map::{AreaKind, SpawnKind};
use dungeon_core::{Cell, Direction, Rect, Request, Span, generate};

use crate::kit::{CROSSING, HOOK, boss, layout_of, room};
use crate::support::error_of;
use crate::with_rooms;

#[track_caller]
fn assert_refused(layout: ConnectorLayout, part: &str) {
    let error = error_of(layout);
    assert!(error.starts_with("DungeonConnectorLayout: ") && error.contains(part), "{error}");
}

fn beside_a_good_room(piece: Piece) -> ConnectorLayout {
    layout_of([room("crossing", CROSSING), piece])
}

#[test]
fn errors_name_the_setting_and_its_value() {
    let default = ConnectorLayout::default;
    for (layout, part) in [
        (ConnectorLayout { frame: Frame::new(2, 9), ..default() }, "size is (2, 9)"),
        (ConnectorLayout { room_count: Span::new(9, 3), ..default() }, "room_count (9, 3) is rev"),
        (ConnectorLayout { room_count: Span::new(0, 3), ..default() }, "room_count is (0, 3)"),
        (with_rooms(i32::MAX), "room_count is (2147483647"),
        (ConnectorLayout { corridor_chance: f64::NAN, ..default() }, "corridor_chance is NaN"),
        (ConnectorLayout { corridor_length: Span::new(0, 2), ..default() }, "length is (0, 2)"),
        (ConnectorLayout { loop_chance: 2.0, ..default() }, "loop_chance is 2"),
        (ConnectorLayout { alcove_chance: -1.0, ..default() }, "alcove_chance is -1"),
        (ConnectorLayout { procedural_share: 1.5, ..default() }, "procedural_share is 1.5"),
        (ConnectorLayout { profile_weights: [0.0; 5], ..default() }, "hub_weight are all 0"),
        (ConnectorLayout { width_weights: [1.0, -1.0, 1.0], ..default() }, "width_2_weight is -1"),
    ] {
        assert_refused(layout, part);
    }
}

#[test]
fn a_faulty_drawing_is_named_with_its_cell() {
    let long = format!("+{}", ".".repeat(256));
    let wide = format!("{}\n{}", "+".repeat(17), ".".repeat(17));
    for (text, part) in [
        (
            "###\n#.#\n###",
            "it has no connector. Put a + or a connector marker in its wall, such as at cell (1, 0).",
        ),
        ("#####\n#...#\n#.+.#\n#...#\n#####", "the connector at cell (2, 2) is not on its edge"),
        ("+####\n#...#\n#####", "the connector at cell (0, 0) is not on its edge"),
        (
            "#######\n#.+ #.#\n#.###.#\n#.....#\n#######",
            "the connector at cell (2, 1) is not on its edge",
        ),
        (
            "#####\n+.#.#\n#####",
            "its floor is in 2 parts, and cell (3, 1) cannot be reached from cell (1, 1)",
        ),
        ("######\n#....+\n#....+\n######", "the connector at cell (5, 1) is 2 wide, and nothing"),
        ("###\n+?#\n###", "text has the unknown character '?' at line 2, column 2"),
        ("###", "it has no floor"),
        ("", "text is empty"),
        (&long, "its size is (257, 1)"),
        (&wide, "the connector at cell (0, 0) is 17 cells wide"),
    ] {
        assert_refused(beside_a_good_room(room("odd", text)), &format!("piece \"odd\": {part}"));
    }
}

#[test]
fn a_faulty_scene_is_named_with_the_scenes_own_cell() {
    let marker =
        |kind, x, y, width| Marker { kind, cell: Cell::new(x, y), width, facing: Direction::Up };
    let door = |x, y, width| marker(MarkerKind::Connector, x, y, width);
    let square = || Vec::from_iter(Rect::new(10, -5, 3, 3).cells());
    let treasure = marker(MarkerKind::Spot(SpawnKind::Treasure), 40, 40, 1);
    for (floor, markers, part) in [
        (Vec::new(), vec![], "it has no floor"),
        (square(), vec![], "it has no connector"),
        (square(), vec![door(11, -4, 1)], "the connector at cell (11, -4) is not on its edge"),
        (square(), vec![door(12, -6, 2)], "the connector at cell (12, -6) is not on its edge"),
        (square(), vec![door(11, -6, i32::MIN)], "the connector at cell (11, -6) is -2147483648"),
        (
            square(),
            vec![door(10, -6, 2), door(11, -6, 1)],
            "the connector at cell (11, -6) overlaps",
        ),
        (
            square(),
            vec![door(11, -6, 1), treasure],
            "the spot at cell (40, 40) is not on its floor",
        ),
        (square(), vec![door(i32::MAX, 0, 1)], "cell (2147483647, 0) is too far"),
        (
            [square(), vec![Cell::new(15, -5)]].concat(),
            vec![],
            "its floor is in 2 parts, and cell (15, -5)",
        ),
    ] {
        let piece = Piece::new("odd", AreaKind::Room, Outline::Painted { floor, markers });
        assert_refused(beside_a_good_room(piece), &format!("piece \"odd\": {part}"));
    }
}

#[test]
fn a_kit_that_cannot_work_is_refused_before_growth() {
    let thick = Frame { min_wall_thickness: 2, ..Frame::default() };
    for (layout, part) in [
        (layout_of([room("hook", HOOK)]), "no room in pieces has a start spot (\"hook\")"),
        (beside_a_good_room(room("crossing", HOOK)), "the id \"crossing\" twice"),
        (beside_a_good_room(Piece { min_count: 2, ..boss() }), "min_count 2 is above max_count 1"),
        (beside_a_good_room(Piece { weight: f64::NAN, ..boss() }), "\"boss\": weight is NaN"),
        (
            ConnectorLayout { room_count: Span::new(1, 1), ..beside_a_good_room(boss()) },
            "min_count of \"boss\". Raise room_count to 2",
        ),
        (
            ConnectorLayout { frame: Frame::new(9, 9), ..beside_a_good_room(boss()) },
            "\"boss\": its floor of (9, 5) does not fit size (9, 9) with border 1. Raise size to (11, 7)",
        ),
        (
            ConnectorLayout { frame: thick, ..beside_a_good_room(boss()) },
            "\"boss\": the wall at cell (2, 2) is thinner than min_wall_thickness 2",
        ),
        (
            ConnectorLayout { frame: thick, ..layout_of([room("twin", "#+#+#\n#.<.#\n#####")]) },
            "\"twin\": the wall between the connectors at cells (1, 0) and (3, 0) is thinner",
        ),
    ] {
        assert_refused(layout, part);
    }
}

#[test]
fn a_required_piece_that_finds_no_place_is_an_error_that_says_why() {
    assert_eq!(
        error_of(ConnectorLayout { frame: Frame::new(12, 12), ..beside_a_good_room(boss()) }),
        "DungeonConnectorLayout: piece \"boss\": min_count is 1, but only 0 could be placed, as \
         no other open connector of its width had space for its floor of (9, 5) within size \
         (12, 12) with border 1. Raise size or room_count, or lower min_count."
    );
}

#[test]
fn required_dead_ends_that_some_seeds_can_place_are_placed_for_every_seed() {
    let fixed = |kind, text: &str| Piece {
        can_rotate: false,
        can_mirror: kind == AreaKind::DeadEnd,
        ..Piece::new("", kind, Outline::Text(text.into()))
    };
    let store = "#########\n##......#\n##......#\n##......#\n+.......#\n+.......#\n#########";
    let layout = ConnectorLayout {
        frame: Frame { border: 3, ..Frame::new(64, 18) },
        corridor_chance: 0.8,
        corridor_length: Span::new(2, 5),
        procedural_share: 0.55,
        width_weights: [0.0, 0.24, 1.0],
        pieces: vec![
            fixed(AreaKind::Room, "#+#\n+<#\n+.#\n+.#\n#.#\n#+#"),
            Piece { min_count: 2, ..fixed(AreaKind::DeadEnd, store) },
        ],
        ..ConnectorLayout::default()
    };
    for seed in 0..6 {
        let map = generate(&Request::new(layout.clone(), seed)).unwrap();
        let pieces = map.plan().pieces.iter();
        assert!(pieces.filter(|it| it.is_authored && it.kind == AreaKind::DeadEnd).count() >= 2);
    }
}
