//! Authored rooms.

use std::collections::BTreeSet;

use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::piece::{Outline, Piece};
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{AreaKind, PlacedPiece};
use dungeon_core::{Map, Size};

use crate::{assert_refused, checked, graphs};

const CROSSING: &str = "
    ###+###
    #.....#
    +.....+
    #.....#
    ##+++##
";
const NOOK: &str = "
    ######
    #..<.#
    #..###
    #+##
";

fn piece(id: &str, text: &str) -> Piece {
    Piece::new(id, AreaKind::Room, Outline::Text(text.into()))
}

fn layout(text: &str, pieces: impl Into<Vec<Piece>>) -> GraphLayout {
    GraphLayout { pieces: pieces.into(), ..GraphLayout::new(text) }
}

fn piece_in<'a>(map: &'a Map, room: &str) -> Option<&'a PlacedPiece> {
    map.piece_of(map.names().room_named(room).unwrap())
}

#[test]
fn a_room_takes_a_piece_of_its_role_before_one_of_the_layout() {
    let roles = [Role { pieces: vec![piece("", NOOK)], ..Role::new("camp", Location::Start) }];
    let map = checked(&layout("start - a - exit", [piece("crossing", CROSSING)]), &roles, 1);
    let ids = ["start", "a", "exit"].map(|room| &*piece_in(&map, room).unwrap().id);
    assert_eq!(ids, ["camp/0", "crossing", "crossing"]);
    let mark =
        piece_in(&map, "start").unwrap().placement.cell_on_map(dungeon_core::Cell::new(3, 1));
    assert_eq!(map.start(), mark);
}

#[test]
fn pieces_turn_and_mirror_only_as_allowed() {
    for (can_rotate, can_mirror, ways) in
        [(false, false, 1), (false, true, 2), (true, false, 4), (true, true, 8)]
    {
        let pieces = [Piece { can_rotate, can_mirror, ..piece("", CROSSING) }];
        let layout = GraphLayout { pieces: pieces.into(), ..GraphLayout::default() };
        let placed = (0..10).flat_map(|seed| checked(&layout, &[], seed).plan().pieces.clone());
        let seen: BTreeSet<_> =
            placed.map(|it| (it.placement.turns, it.placement.is_mirrored)).collect();
        assert_eq!(seen.len(), ways);
    }
}

#[test]
fn connectors_that_face_the_same_way_are_joined() {
    checked(&layout("a - b", [Piece { can_rotate: false, ..piece("", NOOK) }]), &[], 1);
}

#[test]
fn pieces_fit_a_graph_that_needs_the_last_resort() {
    let text = graphs::text_of(&graphs::nested_loops(12, 3));
    let pieces = [Piece { can_rotate: false, ..piece("", CROSSING) }];
    assert_eq!(checked(&layout(&text, pieces), &[], 1).plan().pieces.len(), 36);
}

#[test]
fn counts_are_kept_and_a_room_without_a_piece_is_generated() {
    let pieces = [
        Piece { max_count: 1, ..piece("crossing", CROSSING) },
        Piece { min_count: 2, weight: 0.0, ..piece("nook", NOOK) },
    ];
    let map = checked(&layout("a - b - c - d", pieces), &[], 1);
    assert_eq!(["a", "d"].map(|room| &*piece_in(&map, room).unwrap().id), ["nook"; 2]);
    assert_eq!(map.plan().pieces.len(), 3);
    assert!(map.warnings()[0].contains("no piece was left for 1 room"), "{:?}", map.warnings());
}

#[test]
fn a_room_takes_only_a_piece_that_is_large_enough_for_its_role() {
    let roles = |width| [Role { min_size: Size::new(3, width), ..Role::new("a", Location::Any) }];
    let layout = layout("a - b", [piece("crossing", CROSSING), piece("nook", NOOK)]);
    for seed in 0..10 {
        assert_eq!(piece_in(&checked(&layout, &roles(5), seed), "a").unwrap().id, "crossing");
    }
    assert_refused(layout, &roles(6), &["room a has min_size (3, 6)", "Add a larger piece"]);
}

#[test]
fn a_role_with_pieces_needs_a_room_that_names_it() {
    let roles = [Role { pieces: vec![piece("", NOOK)], ..Role::new("shop", Location::Leaf) }];
    assert_refused(GraphLayout::default(), &roles, &["DungeonRole \"shop\"", "hall:shop"]);
}

#[test]
fn a_piece_that_cannot_serve_is_refused() {
    let parts = ["room hall has 2 link", "\"nook\" has only 1 connector"];
    assert_refused(layout("a - hall - b", [piece("nook", NOOK)]), &[], &parts);
    let roles = [Role { pieces: vec![piece("nook", NOOK)], ..Role::new("hall", Location::Any) }];
    assert_refused(GraphLayout::new("a - hall - b"), &roles, &["DungeonRole \"hall\"", parts[1]]);
    let crowded = piece("", "#+#+#\n#...#\n#####");
    assert_refused(layout("a - b - c", [crowded]), &[], &["too close together"]);
    let corridor = Piece { kind: AreaKind::Corridor, ..piece("", CROSSING) };
    assert_refused(layout("a - b", [corridor]), &[], &["pieces[0]", "Corridor"]);
}

#[test]
fn a_room_with_the_start_and_the_exit_takes_no_piece_of_one_cell() {
    let cell = || piece("cell", "#+#\n#<#\n###");
    for text in ["a", "a ~ b"] {
        let mixed = layout(text, [piece("crossing", CROSSING), cell()]);
        for seed in 0..10 {
            assert_eq!(piece_in(&checked(&mixed, &[], seed), "a").unwrap().id, "crossing");
        }
        assert_refused(layout(text, [cell()]), &[], &["room a has both", "Add a larger piece"]);
    }
    assert_eq!(piece_in(&checked(&layout("a - b", [cell()]), &[], 0), "a").unwrap().id, "cell");
}
