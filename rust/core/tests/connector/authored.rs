//! Pieces from text and from painted outlines, and how a kit is used.

use std::collections::BTreeSet;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::Job;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::{
    ConnectorLayout, Marker, MarkerKind, Outline, Piece, Shape,
};
use dungeon_core::map::Spot;
use dungeon_core::map::{AreaKind, Connector, Placement, SpawnKind};
use dungeon_core::{Cell, CellKind, Direction, Map, Rect, Span};

use crate::kit::{CROSSING, HOOK, boss, layout_of, piece, room, whole_kit};
use crate::{maps, rooms, total, uses, with_rooms};

const HALL: &str = "
    #++###
    #....#
    #.<..+
    #....#
    ######
";

/// [`HALL`] with its floor from (-2, 10). One marker is in the wall and one on the floor's edge.
fn painted_hall() -> Outline {
    let marker = |kind, x, y, width, facing| Marker { kind, cell: Cell::new(x, y), width, facing };
    Outline::Painted {
        floor: Rect::new(-2, 10, 4, 3).cells().collect(),
        markers: vec![
            marker(MarkerKind::Connector, -2, 9, 2, Direction::Up),
            marker(MarkerKind::Spot(SpawnKind::Start), -1, 11, 1, Direction::Up),
            marker(MarkerKind::Connector, 1, 11, 1, Direction::Right),
        ],
    }
}

#[test]
fn a_run_of_plus_signs_is_one_connector() {
    let shape = Shape::read(&Outline::Text(HALL.into())).unwrap();
    let top = Connector { rect: Rect::new(1, 0, 2, 1), facing: Direction::Up };
    let right = Connector { rect: Rect::new(5, 2, 1, 1), facing: Direction::Right };
    assert_eq!(shape.connectors, [top, right]);
    assert_eq!(shape.spots, [Spot { kind: SpawnKind::Start, cell: Cell::new(2, 2) }]);
}

#[test]
fn a_painted_piece_grows_as_its_text_does() {
    assert_eq!(Shape::read(&painted_hall()).unwrap().origin, Cell::new(-3, 9));
    let grown = |outline| maps(&layout_of([Piece::new("hall", AreaKind::Room, outline)]), 10);
    assert_eq!(grown(painted_hall()), grown(Outline::Text(HALL.into())));
}

#[test]
fn a_placement_mirrors_and_then_turns_clockwise() {
    // The drawing is 3 wide and 2 high, and this follows its top left cell, facing right.
    for (turns, is_mirrored, cell, facing) in [
        (0, false, Cell::new(10, 20), Direction::Right),
        (1, false, Cell::new(11, 20), Direction::Down),
        (2, false, Cell::new(12, 21), Direction::Left),
        (3, false, Cell::new(10, 22), Direction::Up),
        (0, true, Cell::new(12, 20), Direction::Left),
        (1, true, Cell::new(11, 22), Direction::Up),
    ] {
        let rect = if turns % 2 == 0 { Rect::new(10, 20, 3, 2) } else { Rect::new(10, 20, 2, 3) };
        let placement = Placement { rect, turns, is_mirrored };
        assert_eq!(placement.cell_on_map(Cell::new(0, 0)), cell);
        assert_eq!(placement.direction_on_map(Direction::Right), facing);
    }
}

#[test]
fn a_piece_lies_in_every_way_that_it_may_and_no_other() {
    for (can_rotate, can_mirror, ways) in
        [(false, false, 1), (false, true, 2), (true, false, 4), (true, true, 8)]
    {
        let hook = Piece { can_rotate, can_mirror, ..room("hook", HOOK) };
        let maps = maps(&layout_of([room("crossing", CROSSING), hook]), 20);
        let hooks = maps.iter().flat_map(|map| &map.plan().pieces).filter(|own| own.id == "hook");
        let seen: BTreeSet<_> =
            hooks.map(|hook| (hook.placement.turns, hook.placement.is_mirrored)).collect();
        assert_eq!(seen.len(), ways);
    }
}

#[test]
fn the_first_room_has_a_start_spot_and_the_start_is_on_it() {
    for map in maps(&whole_kit(), 20) {
        let first = &map.plan().pieces[0];
        assert_eq!(first.id, "crossing");
        assert_eq!(map.start(), first.placement.cell_on_map(Cell::new(3, 3)));
    }
}

#[test]
fn spots_turn_with_their_piece() {
    for seed in 0..10 {
        let carving = whole_kit().carve(&mut Job::new(seed, 1, &mut ())).unwrap();
        let hooks = carving.plan.pieces.iter().filter(|piece| piece.id == "hook");
        let expected: Vec<_> =
            hooks.map(|own| own.placement.cell_on_map(Cell::new(2, 2))).collect();
        let spots = carving.marks.spots.iter().filter(|spot| spot.kind == SpawnKind::EasyEnemy);
        assert!(!expected.is_empty());
        assert_eq!(Vec::from_iter(spots.map(|spot| spot.cell)), expected);
    }
}

#[test]
fn a_spot_in_a_connector_is_in_its_door_or_gone() {
    let layout = layout_of([room("gated", &CROSSING.replace('+', "g"))]);
    let carving = layout.carve(&mut Job::new(1, 1, &mut ())).unwrap();
    let rooms = carving.plan.pieces.iter().filter(|piece| piece.is_authored);
    let connectors: Vec<_> =
        rooms.flat_map(|room| &room.connectors).map(|own| own.is_open).collect();
    let gates = carving.marks.spots.iter().filter(|spot| spot.kind == SpawnKind::Gate);
    assert!(connectors.contains(&false));
    assert_eq!(gates.clone().count(), connectors.iter().filter(|&&is_open| is_open).count());
    assert!(gates.into_iter().all(|gate| carving.cells()[gate.cell] == CellKind::Door));
}

#[test]
fn the_least_used_room_is_tried_first() {
    let pieces = ["a", "b", "c", "d"].map(|id| room(id, CROSSING)).into();
    for map in maps(&ConnectorLayout { pieces, ..with_rooms(12) }, 10) {
        assert_eq!(["a", "b", "c", "d"].map(|id| uses(&map, id)), [3; 4]);
    }
}

#[test]
fn weights_decide_how_often_pieces_are_used() {
    let straight =
        |id, weight| Piece { weight, ..piece(id, AreaKind::Corridor, "####\n+,,+\n####") };
    let layout = ConnectorLayout {
        frame: Frame::new(100, 100),
        pieces: vec![
            Piece { weight: 3.0, ..room("common room", CROSSING) },
            room("rare room", CROSSING),
            straight("common corridor", 3.0),
            straight("rare corridor", 1.0),
        ],
        ..with_rooms(32)
    };
    let maps = maps(&layout, 15);
    for kind in ["room", "corridor"] {
        let count = |how| total(&maps, |map| uses(map, &format!("{how} {kind}"))) as f64;
        let ratio = count("common") / count("rare");
        assert!((2.4..3.6).contains(&ratio), "{kind}: {ratio}");
    }
}

#[test]
fn a_boss_room_comes_exactly_once_and_mostly_far_from_the_start() {
    let among_procedural = ConnectorLayout { procedural_share: 0.5, ..layout_of([boss()]) };
    for layout in [whole_kit(), among_procedural] {
        let maps = maps(&layout, 40);
        assert!(maps.iter().all(|map| uses(map, "boss") == 1));
        let is_in_the_far_half = |map: &&Map| {
            let mut rooms: Vec<_> = map.areas().of_kind(AreaKind::Room).collect();
            rooms.sort_by_key(|&id| map.areas()[id].distance);
            rooms[rooms.len() / 2..].iter().any(|&id| map.piece_of(id).unwrap().id == "boss")
        };
        let far = maps.iter().filter(is_in_the_far_half).count();
        assert!(far >= 30, "{far} of 40");
    }
}

#[test]
fn counts_hold_for_corridors_and_dead_ends() {
    let mut layout = ConnectorLayout { alcove_chance: 0.0, ..whole_kit() };
    for piece in layout.pieces.iter_mut().filter(|piece| ["bend", "nook"].contains(&&*piece.id)) {
        (piece.min_count, piece.max_count) = (2, 2);
    }
    for map in maps(&layout, 20) {
        assert_eq!([uses(&map, "bend"), uses(&map, "nook")], [2, 2]);
    }
}

#[test]
fn a_whole_kit_leaves_no_room_or_dead_end_procedural() {
    let maps = maps(&whole_kit(), 40);
    for map in &maps {
        assert_eq!(map.plan().profile, None);
        assert_eq!(map.warnings(), [""; 0]);
        let mut others = map.plan().pieces.iter().filter(|own| own.kind != AreaKind::Corridor);
        assert!(others.all(|piece| piece.is_authored));
    }
    for piece in whole_kit().pieces {
        assert!(total(&maps, |map| uses(map, &piece.id)) > 20, "{}", piece.id);
    }
}

#[test]
fn a_kit_of_rooms_alone_gets_procedural_corridors() {
    let layout = ConnectorLayout { corridor_chance: 1.0, ..layout_of([room("", CROSSING)]) };
    for map in maps(&layout, 10) {
        assert_eq!(uses(&map, "0"), rooms(&map), "an empty id stands for the index");
        assert!(rooms(&map) > 4 && uses(&map, "corridor") >= rooms(&map) - 1);
    }
}

#[test]
fn authored_and_procedural_rooms_mix() {
    let layout = ConnectorLayout {
        procedural_share: 0.5,
        room_count: Span::new(10, 10),
        ..layout_of([room("crossing", CROSSING)])
    };
    let authored = total(&maps(&layout, 20), |map| uses(map, "crossing"));
    assert!((60..140).contains(&authored), "{authored} of 200");
}
