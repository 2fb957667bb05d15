//! Where roles go on drawn maps, and what they put there.

use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::Entry;
use dungeon_core::generate::role::{EVERY_ROOM, Entrance, Location, Role};
use dungeon_core::map::{SpawnKind, Stat};
use dungeon_core::search::Query;
use dungeon_core::{Cell, Map, Request, Size, generate};

use crate::boss_floor::{self, entry, only_room};

/// The rooms are named by their top left cells, below.
const KEEP: &str = "
    #########################
    #<..#...#...#.....#.....#
    #...+...+...+..h..+....>#
    #...#...#...#.....#.....#
    ##+###+###+##############
    #...#...+...#############
    #.$.#...#...#############
    #########################";
const HALL: Cell = Cell::new(5, 1);
const LAIR: Cell = Cell::new(13, 1);
const CLOSET: Cell = Cell::new(1, 5);

fn request(roles: Vec<Role>, seed: i64) -> Request {
    Request { roles, ..Request::new(DrawnLayout::new(KEEP), seed) }
}

fn keep(roles: Vec<Role>) -> Map {
    generate(&request(roles, 1)).unwrap()
}

fn corners(map: &Map, role: &str) -> Vec<(i32, i32)> {
    map.roles().rooms_of(role).map(|it| map.areas()[it].rect).map(|it| (it.x, it.y)).collect()
}

fn corner(map: &Map, role: &str) -> Cell {
    map.areas()[only_room(map, role)].rect.top_left()
}

#[test]
fn each_location_has_its_rooms() {
    let of = |location| {
        corners(&keep(vec![Role { max_count: EVERY_ROOM, ..Role::new("it", location) }]), "it")
    };
    assert_eq!(of(Location::Any).len(), 8);
    assert_eq!(of(Location::Start), [(1, 1)]);
    assert_eq!(of(Location::Exit), [(19, 1)]);
    assert_eq!(of(Location::BeforeExit), [(13, 1)]);
    assert_eq!(of(Location::MainPath), [(1, 1), (5, 1), (9, 1), (13, 1), (19, 1)]);
    assert_eq!(of(Location::Side), [(1, 5), (5, 5), (9, 5)]);
    assert_eq!(of(Location::Leaf), [(1, 5)]);
}

#[test]
fn an_earlier_role_leaves_the_only_leaf_to_a_later_one() {
    for seed in 0..20 {
        let roles = vec![Role::new("shop", Location::Side), Role::new("vault", Location::Leaf)];
        let map = generate(&request(roles, seed)).unwrap();
        assert_eq!((corner(&map, "vault"), map.warnings().len()), (CLOSET, 0));
    }
}

#[test]
fn required_roles_come_before_optional_ones() {
    let rest = Role { min_count: 0, max_count: EVERY_ROOM, ..Role::new("rest", Location::Any) };
    let map = keep(vec![rest, Role::new("boss", Location::BeforeExit)]);
    assert_eq!((corners(&map, "rest").len(), corner(&map, "boss")), (7, LAIR));
}

#[test]
fn progress_is_relaxed_before_min_size_and_min_size_before_location() {
    let role = Role {
        min_size: Size::new(3, 5),
        progress: [0.1, 0.3],
        ..Role::new("it", Location::MainPath)
    };
    let map = keep(vec![role.clone()]);
    assert_eq!((corner(&map, "it"), map.warnings().len()), (LAIR, 1));
    assert!(
        map.warnings()[0]
            .starts_with("DungeonRole \"it\": 1 of its rooms lie outside progress (0.1, 0.3)")
    );

    let map = keep(vec![Role { location: Location::Leaf, ..role }]);
    assert_eq!(corner(&map, "it"), CLOSET);
    assert!(map.warnings()[0].contains("smaller than min_size (3, 5)"), "{:?}", map.warnings());

    let map = keep(vec![Role { min_count: 2, max_count: 2, ..Role::new("it", Location::Leaf) }]);
    assert!(corners(&map, "it").iter().all(|&(_, y)| y == 5), "another side room stands in");
    assert!(map.warnings()[0].contains("1 of its rooms are not at LOCATION_LEAF"));
}

#[test]
fn entries_take_marks_and_need_no_population() {
    let entries = vec![Entry::new("", SpawnKind::HardEnemy), entry("coin", SpawnKind::Item, 2)];
    let map = keep(vec![Role { entries, ..Role::new("boss", Location::BeforeExit) }]);
    let spawns: Vec<_> = map.spawns()[2..].iter().map(|it| (&*it.entry_id, it.area)).collect();
    let lair = only_room(&map, "boss");
    assert_eq!(spawns, [("boss/0", lair), ("coin", lair), ("coin", lair)]);
    assert_eq!(map.spawns()[2].cell(), Cell::new(15, 2));
}

#[test]
fn one_key_opens_every_way_in_from_the_start() {
    let role = Role {
        entrance: Entrance::Locked,
        progress: [0.3, 0.5],
        ..Role::new("it", Location::MainPath)
    };
    let map = keep(vec![role]);
    let of_kind = |kind| map.spawns().iter().filter(move |it| it.kind == kind);
    let locks: Vec<_> = of_kind(SpawnKind::Lock).map(|it| (it.cell(), it.lock_id)).collect();
    assert_eq!(
        locks,
        [(Cell::new(8, 2), Some(0)), (Cell::new(10, 4), Some(0))],
        "the way on stays open"
    );
    assert_eq!(of_kind(SpawnKind::Key).map(|key| key.cell().x < 12).collect::<Vec<_>>(), [true]);
}

#[test]
fn areas_know_their_neighbours_doors_and_progress() {
    let map = keep(Vec::new());
    let (graph, hall) = (map.room_graph(), map.areas().at(HALL).unwrap());
    let neighbors = graph.room_neighbors(hall).into_iter().map(|it| map.areas()[it].rect);
    assert_eq!(neighbors.map(|it| (it.x, it.y)).collect::<Vec<_>>(), [(1, 1), (9, 1), (5, 5)]);
    assert_eq!(graph.doors(hall).len(), 3);
    assert_eq!(graph.progress(hall), 5.0 / 19.0);
}

#[test]
fn a_role_that_a_level_can_serve_leaves_its_terrain_and_start_alone() {
    for (name, layout) in boss_floor::layouts() {
        for seed in 0..10 {
            let with = |roles| generate(&boss_floor::request(&layout, roles, seed)).unwrap();
            let (plain, map) = (with(Vec::new()), with(vec![Role::new("it", Location::Any)]));
            if plain.stat(Stat::Rooms) > 1 {
                assert!(plain.cells() == map.cells(), "{name}, seed {seed}");
                assert_eq!(plain.start(), map.start(), "{name}, seed {seed}");
            }
        }
    }
}

#[test]
fn a_query_can_require_a_role() {
    let role =
        |id, x| Role { min_count: 0, min_size: Size::new(x, 1), ..Role::new(id, Location::Leaf) };
    let map = keep(vec![role("large", 5), role("small", 3)]);
    let matches = |id: &str| Query { required_role: id.into(), ..Query::default() }.matches(&map);
    assert_eq!(["small", "large", ""].map(matches), [true, false, true]);
}

#[test]
fn the_overlay_and_playback_show_the_roles() {
    let roles = vec![Role { color: [9, 8, 7, 255], ..Role::new("boss", Location::BeforeExit) }];
    let map = keep(roles.clone());
    let picture = OverlayPicture::of_overlays(&map, Overlays::ROLES);
    let tint = picture.tint.unwrap();
    assert_eq!([tint[LAIR], tint[HALL]], [[9, 8, 7, 127], [0; 4]]);
    assert_eq!(picture.bars.len(), 2 * (5 + 3));

    let recording = Recording::new(&map, Some(&request(roles, 1))).unwrap();
    let step = recording.labels().position(|label| label == "Roles").unwrap();
    let [before, after] = [step - 1, step]
        .map(|step| OverlayPicture::of_moment(&map, &recording.moment(&map, step)).tint.unwrap());
    assert!(before[LAIR] != after[LAIR] && before[HALL] == after[HALL]);
}

#[test]
fn playback_shows_only_the_drawing_that_was_kept_and_its_repairs() {
    let (_, layout) =
        boss_floor::layouts().into_iter().find(|it| it.0 == "maze with loops").unwrap();
    let request = boss_floor::request(&layout, boss_floor::roles(), 1);
    let map = generate(&request).unwrap();
    let recording = Recording::new(&map, Some(&request)).unwrap();
    let labels: Vec<_> = recording.labels().take_while(|&label| label != "Terrain").collect();
    assert_eq!(labels.iter().filter(|&&label| label == "Maze").count(), 1);
    assert!(["Room dug", "Loop closed"].contains(labels.last().unwrap()), "{labels:?}");
    assert!(recording.moment(&map, labels.len() - 1).cells == *map.cells());
}
