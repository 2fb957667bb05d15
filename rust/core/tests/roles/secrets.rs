//! Secret doors, from roles, graphs and drawings.

use std::sync::Arc;

use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier};
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::{AreaKind, EditedMap, MapEdit, SpawnKind};
use dungeon_core::{Cell, Direction, Map, Rect, Request, generate};

use crate::boss_floor::{self, entry, only_room};
use crate::pieces::piece;
use crate::support::{drawn, error_of, map_of, secrets};
use crate::sweeps::sweep_of;

const CLOSET: &str = "
    ###########
    #<..#######
    #...S,,+..#
    #..>####..#
    ###########";

const SHORTCUTS: &str = "
    start - hall - hub - guards =red= exit
    start ~ guards
    hub ~ study = vault
    study ~ stash
    hall - cellar +red";

fn secret() -> Role {
    Role {
        entrance: Entrance::Secret,
        entries: vec![entry("hoard", SpawnKind::Treasure, 2)],
        use_population: false,
        ..Role::new("secret", Location::Leaf)
    }
}

fn layouts() -> Vec<(&'static str, Arc<dyn Layout>)> {
    let graph = GraphLayout::new("start - a - b - c - exit\na - d\na - e\nb - f\nb - g - a");
    [boss_floor::layouts(), vec![("graph", Arc::new(graph))]].concat()
}

fn ruins_and_lakes() -> Vec<Modifier> {
    let lakes = ModifierKind::Surface(SurfaceModifier::default());
    [ModifierKind::Erosion(Default::default()), lakes].map(Modifier::new).into()
}

fn crowd() -> Option<Population> {
    let barrels = Entry { is_obstacle: true, ..entry("barrel", SpawnKind::Prop, 12) };
    let entries = vec![barrels, Entry::new("door", SpawnKind::Door)];
    Some(Population {
        lock_count: 1,
        lock_exit: true,
        gate_count: 2,
        entries,
        ..Default::default()
    })
}

fn check_and_copy(map: &Map, roles: &[Role]) {
    secrets::check(map);
    secrets::check_disguise(map);
    assert!(Map::from_json(&map.to_json().unwrap()).unwrap() == *map);
    let plain = |it: &Role| Role { pieces: Vec::new(), modifiers: Vec::new(), ..it.clone() };
    let copy = Request::new(DrawnLayout::new(map.to_drawing()), 1);
    let copy = generate(&Request { roles: roles.iter().map(plain).collect(), ..copy }).unwrap();
    assert_eq!((copy.doors(), copy.fingerprint()), (map.doors(), map.fingerprint()));
}

/// The secret role's room is the only one that is hidden.
fn check_secret_room(map: &Map, roles: &[Role]) {
    check_and_copy(map, roles);
    let (areas, public) = (map.areas(), secrets::public_cells(map));
    let hidden: Vec<_> =
        areas.of_kind(AreaKind::Room).filter(|&it| !public[areas[it].center]).collect();
    assert_eq!(hidden, [only_room(map, "secret")]);
    assert_eq!(map.secret_doors().count(), 1);
    assert_eq!(map.room_graph().spawns(hidden[0]).len(), 2);
}

#[test]
fn every_seed_has_its_secret_room() {
    let roles = [secret()];
    let request = |layout: &_, seed| boss_floor::request(layout, roles.to_vec(), seed);
    sweep_of(layouts(), 8, request, |map| {
        assert_eq!(map.warnings(), [""; 0]);
        check_secret_room(map, &roles);
    });
}

#[test]
fn a_boss_floor_with_lakes_and_locks_has_its_secret_room() {
    let roles = [boss_floor::roles(), vec![secret()]].concat();
    let request = |layout: &_, seed| Request {
        modifiers: ruins_and_lakes(),
        population: crowd(),
        ..boss_floor::request(layout, roles.clone(), seed)
    };
    sweep_of(layouts(), 2, request, |map| check_secret_room(map, &roles));
}

#[test]
fn a_secret_room_can_be_a_piece_or_have_modifiers() {
    let den = piece("den", "#######\n#$...$#\n#.....#\n#.....#\n###+###");
    for role in
        [Role { pieces: vec![den], ..secret() }, Role { modifiers: ruins_and_lakes(), ..secret() }]
    {
        let roles = [role];
        let request = |layout: &_, seed| boss_floor::request(layout, roles.to_vec(), seed);
        sweep_of(boss_floor::layouts(), 2, request, |map| check_secret_room(map, &roles));
    }
}

#[test]
fn a_secret_link_has_a_door_at_each_public_end() {
    let hall = piece("hall", "###+###\n#.....#\n+.....+\n#.....#\n###+###");
    let plain = GraphLayout::new(SHORTCUTS);
    let layouts: [(_, Arc<dyn Layout>); 3] = [
        ("graph", Arc::new(plain.clone())),
        ("wide graph", Arc::new(GraphLayout { corridor_width: 3, ..plain.clone() })),
        ("graph of pieces", Arc::new(GraphLayout { pieces: vec![hall], ..plain })),
    ];
    let request = |layout: &Arc<dyn Layout>, seed| Request {
        modifiers: if seed % 2 == 0 { Vec::new() } else { ruins_and_lakes() },
        population: crowd(),
        ..Request::of_shared(layout.clone(), seed)
    };
    sweep_of(layouts, 8, request, |map| {
        check_and_copy(map, &[]);
        let room = |name| map.names().room_named(name).unwrap();
        let mut fronts: Vec<_> = map.secret_doors().map(|door| door.areas[0]).collect();
        let mut wanted = ["start", "guards", "hub", "study"].map(room);
        fronts.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(fronts, wanted);
        let locks = map.spawns().iter().filter(|it| it.kind == SpawnKind::Lock);
        assert_eq!(
            locks.filter(|it| map.areas().neighbors(it.area).contains(&room("vault"))).count(),
            1
        );
    });
}

#[test]
fn a_secret_role_takes_the_room_that_names_it_or_is_hidden() {
    let shop = Role::new("shop", Location::Side);
    for text in ["start - exit\nstart - x:secret\nstart - a", "start - exit\nstart ~ x\nstart - a"]
    {
        for seed in 0..10 {
            let request = Request::new(GraphLayout::new(text), seed);
            let map =
                generate(&Request { roles: vec![shop.clone(), secret()], ..request }).unwrap();
            check_secret_room(&map, &[shop.clone(), secret()]);
            assert_eq!(map.names().room_named("x"), Some(only_room(&map, "secret")));
        }
    }
}

#[test]
fn settings_that_hide_the_exit_or_a_key_are_refused() {
    let refusal = |request: Request, part: &str| {
        let error = generate(&request).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    };
    for location in [Location::Start, Location::Exit, Location::BeforeExit, Location::MainPath] {
        let roles = vec![Role { location, ..secret() }];
        refusal(Request { roles, ..Request::new(BspLayout::default(), 1) }, location.name());
    }
    for (text, part) in [
        ("start ~ exit", "the exit is in the room exit (line 1)"),
        ("start - secret - exit", "the exit is in the room exit"),
        ("start =red= exit\nstart ~ secret +red", "the key +red is in the room secret (line 2)"),
        ("start:secret - exit", "the player starts in the room start"),
        ("start - exit\nstart = secret", "cannot be locked"),
        ("start - hall - exit", "text has only 0 that can be hidden"),
    ] {
        refusal(Request { roles: vec![secret()], ..Request::new(GraphLayout::new(text), 1) }, part);
    }
    for (text, part) in [
        ("<.S.>", "from the start at (1, 1) to the exit at (5, 1)"),
        ("<.>S.k", "to the key at"),
        ("<S..", "no space for a start and an exit"),
        ("...\n.S.\n...", "(S) at (2, 2) is not in a wall"),
        ("<.>S", "is not in a wall"),
    ] {
        let error = error_of(DrawnLayout::new(text));
        assert!(error.starts_with("DungeonDrawnLayout: ") && error.contains(part), "{error}");
    }
}

#[test]
fn a_drawn_secret_door_is_flush_on_the_side_of_the_start() {
    let door = *drawn(CLOSET).secret_doors().next().unwrap();
    assert_eq!((door.rect, door.facing), (Rect::new(4, 2, 1, 1), Direction::Right));

    let text = "#######\n#.#...#\n#.S...#\n#.#...#\n#######";
    for seed in 0..10 {
        let map = map_of(&DrawnLayout { min_wall_thickness: 3, ..DrawnLayout::new(text) }, seed);
        check_and_copy(&map, &[]);
        assert_eq!(map.secret_doors().map(|door| door.facing).next(), Some(Direction::Left));
    }
}

#[test]
fn a_secret_door_is_saved_and_changes_the_fingerprint() {
    let [left, right] = ["#S##", "##S#"].map(|row| drawn(&format!("<..>\n{row}\n....")));
    assert!(left.cells() == right.cells() && left.fingerprint() != right.fingerprint());

    let text = drawn(CLOSET).to_json().unwrap();
    assert!(text.contains(r#""format_version":2"#));
    for (old, new, part) in [
        ("[4,2,1,1]", "[4,1,1,1]", "secret_doors[0]: its cells at (4, 1) are not in a wall"),
        ("[4,2,1,1]", "[4,2,2,1]", "not a row"),
        ("[4,2,1,1]", "[-9,4000,1,1]", "not in a wall"),
        (r#"{"rect":[4,2,1,1],"facing":"right"}"#, "", "does not connect"),
        (r#""cell":[3,3]"#, r#""cell":[9,3]"#, "lies behind a secret door"),
        (r#""format_version":2"#, r#""format_version":1"#, "needs format_version 2"),
    ] {
        let error = Map::from_json(&text.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn edits_near_a_secret_door_are_measured() {
    let map = EditedMap::from(drawn(CLOSET));
    let edited = |edits: &[(&[(i32, i32)], MapEdit)]| {
        let apply = |map: EditedMap, (cells, edit): &(&[(i32, i32)], MapEdit)| {
            let cells: Vec<_> = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
            map.edit(&cells, edit).unwrap().map
        };
        edits.iter().fold(map.clone(), apply).whole().clone()
    };
    let inside = Cell::new(8, 2);
    let dug = edited(&[(&[(4, 2)], MapEdit::Dig)]);
    assert_eq!((dug.distance(inside), dug.find_path(dug.start(), inside, &[]).len()), (Some(8), 9));
    assert!(!dug.to_text().contains('S'));
    for side in [(3, 2), (5, 2)] {
        assert_eq!(edited(&[(&[side], MapEdit::Fill)]).distance(inside), None);
    }
    let cut = edited(&[(&[(2, 3), (3, 2)], MapEdit::Fill), (&[(4, 3), (5, 3)], MapEdit::Dig)]);
    assert_eq!(cut.main_path(), []);
    let round = edited(&[(&[(4, 3), (5, 3)], MapEdit::Dig)]);
    assert_eq!(round.distance(Cell::new(5, 2)), Some(7), "an open way counts before a secret one");

    let ring = EditedMap::from(drawn("<.S.>\n.###.\n....."));
    let cut = ring.edit(&[Cell::new(3, 3)], &MapEdit::Fill).unwrap().map;
    assert_eq!(
        (cut.whole().distance(ring.original().exit()), cut.whole().main_path()),
        (Some(4), vec![])
    );
}

#[test]
fn the_overlay_and_the_playback_mark_secret_doors() {
    let request = Request { roles: vec![secret()], ..Request::new(BspLayout::default(), 7) };
    let map = generate(&request).unwrap();
    let recording = Recording::new(&map, Some(&request)).unwrap();
    let step = recording.labels().position(|label| label == "Secret doors").unwrap();
    let [before, after] = [step - 1, step].map(|step| recording.moment(&map, step));
    assert!(!before.has_secret_doors && after.has_secret_doors && after.cells == *map.cells());

    let colors = |map: &Map| {
        let bars = OverlayPicture::of_overlays(map, Overlays::DOORS).bars;
        bars.iter().map(|bar| bar.color).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(colors(&drawn(CLOSET)), colors(&drawn(&CLOSET.replace('S', "+"))) + 1);
}
