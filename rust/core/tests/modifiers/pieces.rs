//! Vaults, and the surfaces and substitutions of pieces.

use std::collections::BTreeSet;
use std::sync::Arc;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::modifier::{
    ErosionModifier, Modifier, ModifierKind, SurfaceShape, VaultModifier,
};
use dungeon_core::generate::piece::{Outline, Piece};
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::AreaKind;
use dungeon_core::{Cell, Map, Request, generate};

use crate::support::check_piece;
use crate::{error_of, layouts, maps, on_bsp, request, surface};

const SHRINE: &str = "\
#####+#####
#^^^...^^^#
#^?.....?^#
+....$....+
#^^^...^^^#
#####+#####";
const FOUNTAIN: &str = "#~#\n~~~\n#~#";

fn piece(text: &str) -> Piece {
    let substitutions = vec![("?".into(), ".#;$".into())];
    Piece { substitutions, ..Piece::new("own", AreaKind::Room, Outline::Text(text.into())) }
}

fn vault(piece: Piece) -> ModifierKind {
    ModifierKind::Vault(VaultModifier { pieces: vec![piece] })
}

/// Checks that the map has one copy of `text`, and returns what its `?` cells became.
fn read_back(map: &Map, text: &str) -> String {
    let placed: Vec<_> = map.plan().pieces.iter().filter(|it| it.id == "own").collect();
    assert_eq!(placed.len(), 1, "{:?}\n{}", map.warnings(), map.to_text());
    let mut drawn = String::new();
    for (y, row) in (0..).zip(text.lines()) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let cell = placed[0].placement.cell_on_map(Cell::new(x, y));
            let found = match map.surface(cell) {
                Some(surface) => surface.letter,
                None if map.plan().spots.iter().any(|spot| spot.cell == cell) => '$',
                None if map.is_walkable(cell) => '.',
                None => '#',
            };
            match symbol {
                '?' => drawn.push(found),
                '+' => {}
                _ => assert_eq!(found, symbol, "at {cell} in\n{}", map.to_text()),
            }
        }
    }
    drawn
}

#[test]
fn a_vault_is_there_on_every_seed_and_outlasts_other_modifiers() {
    let ruin = ModifierKind::Erosion(ErosionModifier { strength: 1.0 });
    let (lake, river) =
        (surface("water", SurfaceShape::Lake), surface("water", SurfaceShape::River));
    let mut drawn = BTreeSet::new();
    for map in maps(&[lake, vault(piece(SHRINE)), ruin.clone(), river.clone()], 40) {
        drawn.extend(read_back(&map, SHRINE).chars());
        let placed = map.plan().pieces.iter().find(|it| it.id == "own").unwrap();
        check_piece(&map, placed, &piece(SHRINE));
    }
    assert_eq!(String::from_iter(drawn), "#$.;");
    for map in maps(&[vault(piece(FOUNTAIN)), ruin, river], 20) {
        read_back(&map, FOUNTAIN);
    }
}

#[test]
fn a_free_vault_that_no_room_holds_gets_a_room() {
    let text = ["~~~~~~~~~~~~~~~~"; 12].join("\n");
    for map in maps(&[vault(piece(&text))], 4) {
        read_back(&map, &text);
    }
}

#[test]
fn a_role_gets_a_room_that_holds_its_vault() {
    let modifiers = vec![Modifier::new(vault(piece(FOUNTAIN)))];
    let roles = vec![Role { modifiers, ..Role::new("court", Location::Start) }];
    for seed in 0..24 {
        let map = generate(&Request { roles: roles.clone(), ..on_bsp(&[], seed) }).unwrap();
        read_back(&map, FOUNTAIN);
        assert_eq!(map.piece_of(map.spawns()[0].area).map(|it| it.id.as_str()), Some("own"));
    }
}

#[test]
fn letters_work_in_the_pieces_of_layouts_and_roles() {
    let once = Piece { min_count: 1, max_count: 1, ..piece(SHRINE) };
    let kit =
        ConnectorLayout { pieces: vec![once.clone()], procedural_share: 0.9, ..Default::default() };
    let graph = GraphLayout { text: "start - shrine - exit".into(), ..GraphLayout::default() };
    let roles = vec![Role { pieces: vec![once], ..Role::new("shrine", Location::Any) }];
    for seed in 0..12 {
        for request in [
            Request::new(kit.clone(), seed),
            Request { roles: roles.clone(), ..Request::new(graph.clone(), seed) },
            Request { roles: roles.clone(), ..request(&layouts()[1], &[], seed) },
        ] {
            read_back(&generate(&request).unwrap(), SHRINE);
        }
    }
}

#[test]
fn a_faulty_vault_is_named() {
    let with = |key: &str, choices: &str| Piece {
        substitutions: vec![(key.into(), choices.into())],
        ..piece(SHRINE)
    };
    for (piece, cause) in [
        (piece("#####\n+.?.#\n#####"), "cell (3, 1) is cut off"),
        (piece("#####\n+~..#\n#####"), "cell (1, 1) is beside a connector"),
        (piece("#####\n+.X.#\n#####"), "unknown character 'X' at line 2, column 3"),
        (piece("###\n#.#\n###"), "cell (1, 1) cannot be reached from around it"),
        (piece(&["~"; 70].concat()), "does not fit size (64, 40)"),
        (with("?", ".X"), "lets \"?\" become 'X'"),
        (with("??", "."), "the key \"??\""),
        (with("+", "."), "cannot be replaced"),
        (with("?", ""), "become nothing"),
    ] {
        let error = error_of(&on_bsp(&[vault(piece)], 1));
        let owner = "DungeonVaultModifier: layout_modifiers[0]: piece \"own\"";
        assert!(error.starts_with(owner) && error.contains(cause), "{error}");
    }
    let graph: Arc<dyn Layout> = Arc::new(GraphLayout::default());
    assert!(error_of(&request(&graph, &[vault(piece(SHRINE))], 1)).contains("it would add a room"));
}

#[test]
fn a_roles_piece_never_replaces_a_vault_that_is_asked_for() {
    let rock = "####################\n".repeat(6);
    let text = format!("{rock}########...#########\n########...#########\n{rock}");
    let layout: Arc<dyn Layout> = Arc::new(DrawnLayout::new(text));
    let room = |id| Piece::new(id, AreaKind::Room, Outline::Text("#####\n+...#\n#####".into()));
    let role = |id| Role { pieces: vec![room(id)], ..Role::new(id, Location::Any) };
    for seed in 0..40 {
        let request = request(&layout, &[vault(room("own"))], seed);
        let map = generate(&Request { roles: vec![role("a"), role("b")], ..request }).unwrap();
        let is_there = map.plan().pieces.iter().any(|it| it.id == "own");
        assert!(is_there, "{:?}\n{}", map.warnings(), map.to_text());
    }
}

#[test]
fn a_later_vault_spares_the_wall_behind_a_substituted_wall() {
    let layout = CaveLayout { frame: Frame::new(24, 24), ..CaveLayout::default() };
    let layout: Arc<dyn Layout> = Arc::new(layout);
    let substitutions = vec![("?".into(), "#".into())];
    let walled = Piece { substitutions, ..piece("#####\n#???#\n+.??#\n#???#\n#####") };
    let cell = Piece::new("cell", AreaKind::Room, Outline::Text("###\n#.+\n###".into()));
    let kinds = [vault(walled.clone()), vault(Piece { min_count: 6, ..cell })];
    for seed in 0..40 {
        let map = generate(&request(&layout, &kinds, seed)).unwrap();
        let placed = map.plan().pieces.iter().find(|it| it.id == "own").unwrap();
        check_piece(&map, placed, &walled);
    }
}

#[test]
fn a_later_tunnel_leaves_the_wall_behind_a_vaults_pool() {
    let frame = Frame { min_wall_thickness: 3, ..Frame::new(32, 32) };
    let layout: Arc<dyn Layout> = Arc::new(CaveLayout { frame, ..CaveLayout::default() });
    let of_text = |id, text: &str| Piece::new(id, AreaKind::Room, Outline::Text(text.into()));
    let pond = of_text("own", "#######\n#~~.~~#\n+.....+\n#~~.~~#\n#######");
    let cell = Piece { min_count: 6, ..of_text("cell", "###\n#.+\n###") };
    for seed in 0..60 {
        let kinds = [vault(pond.clone()), vault(cell.clone())];
        let map = generate(&request(&layout, &kinds, seed)).unwrap();
        let placed = map.plan().pieces.iter().find(|it| it.id == "own").unwrap();
        check_piece(&map, placed, &pond);
    }
}
