//! The roles of a typical level, the layouts to try them on, and slow checks of the result.

use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::{AreaId, SpawnKind};
use dungeon_core::{Cell, Map, Request, Size, Span};

use crate::support::walk;

/// Each procedural layout at its default size, with its default loops, with none and with many.
pub fn layouts() -> Vec<(&'static str, Arc<dyn Layout>)> {
    let bsp = |loop_chance| Arc::new(BspLayout { loop_chance, ..Default::default() });
    let maze = |loop_share, extra_entrance_chance| {
        Arc::new(MazeLayout { loop_share, extra_entrance_chance, ..Default::default() })
    };
    let connector = |loop_chance| Arc::new(ConnectorLayout { loop_chance, ..Default::default() });
    let grid = RoomGridLayout::default;
    vec![
        ("bsp", Arc::new(BspLayout::default())),
        ("bsp without loops", bsp(0.0)),
        ("bsp with loops", bsp(1.0)),
        ("cave", Arc::new(CaveLayout::default())),
        ("cave with loops", Arc::new(CaveLayout { extra_passages: true, ..Default::default() })),
        ("maze", Arc::new(MazeLayout::default())),
        ("maze without loops", maze(0.0, 0.0)),
        ("maze with loops", maze(1.0, 1.0)),
        ("room grid", Arc::new(grid())),
        (
            "room grid without loops",
            Arc::new(RoomGridLayout { room_count: Span::new(8, 12), ..grid() }),
        ),
        (
            "room grid with loops",
            Arc::new(RoomGridLayout { exit_weights: [1.0, 0.0, 1.0, 1.0, 1.0], ..grid() }),
        ),
        ("connector", Arc::new(ConnectorLayout::default())),
        ("connector without loops", connector(0.0)),
        ("connector with loops", connector(1.0)),
    ]
}

pub fn entry(id: &str, kind: SpawnKind, count: i32) -> Entry {
    Entry { min_count: count, max_count: count, ..Entry::new(id, kind) }
}

/// A start room, a boss before the exit, a locked treasure room and a shop.
pub fn roles() -> Vec<Role> {
    let dragon = Entry { footprint: 2, ..entry("dragon", SpawnKind::HardEnemy, 1) };
    vec![
        Role { use_population: false, ..Role::new("start", Location::Start) },
        Role {
            min_size: Size::new(7, 5),
            entries: vec![dragon],
            ..Role::new("boss", Location::BeforeExit)
        },
        Role {
            entrance: Entrance::Locked,
            entries: vec![entry("chest", SpawnKind::Treasure, 1)],
            ..Role::new("treasure", Location::Leaf)
        },
        Role {
            use_population: false,
            entries: vec![entry("ware", SpawnKind::Item, 3)],
            ..Role::new("shop", Location::Side)
        },
    ]
}

pub fn request(layout: &Arc<dyn Layout>, roles: Vec<Role>, seed: i64) -> Request {
    Request {
        population: Some(Population::default()),
        roles,
        ..Request::of_shared(layout.clone(), seed)
    }
}

pub fn only_room(map: &Map, role: &str) -> AreaId {
    let rooms: Vec<_> = map.roles().rooms_of(role).collect();
    assert_eq!(rooms.len(), 1, "rooms of {role}");
    rooms[0]
}

/// Whether a player gets from the start to `goal` without stepping on a closed cell.
pub fn reaches(map: &Map, goal: Cell, is_closed: impl Fn(Cell) -> bool) -> bool {
    walk(map, map.start(), |cell| map.is_walkable(cell) && !is_closed(cell))[goal].is_some()
}

/// Panics unless `map` serves [`roles`] in full.
pub fn check(map: &Map) {
    assert_eq!(map.warnings(), [""; 0]);
    let areas = map.areas();
    let [start, boss, treasure, shop] =
        ["start", "boss", "treasure", "shop"].map(|it| only_room(map, it));
    let rooms_with = |id: &str| -> Vec<_> {
        let spawns = map.spawns().iter().filter(|spawn| *spawn.entry_id == *id);
        spawns.flat_map(|spawn| spawn.rect.cells()).filter_map(|cell| areas.at(cell)).collect()
    };
    assert_eq!(areas.at(map.start()), Some(start));
    assert!(![start, boss].contains(&map.spawns()[1].area));

    let size = areas[boss].rect.size();
    assert!(size.width.max(size.height) >= 7 && size.width.min(size.height) >= 5, "{size}");
    assert!(!reaches(map, map.exit(), |cell| areas.at(cell) == Some(boss)), "a way round the boss");
    assert_eq!(rooms_with("dragon"), [boss; 4]);

    assert!(!areas[shop].on_main_path);
    assert_eq!(rooms_with("ware"), [shop; 3]);
    let enemies = map.spawns().iter().filter(|spawn| spawn.kind.is_enemy());
    let mut cells = enemies.flat_map(|enemy| enemy.rect.cells());
    assert!(cells.all(|cell| ![Some(shop), Some(start)].contains(&areas.at(cell))));

    assert!(!areas[treasure].on_main_path && areas.neighbors(treasure).len() == 1);
    assert_eq!(rooms_with("chest"), [treasure]);
    let of_kind = |kind| map.spawns().iter().filter(move |spawn| spawn.kind == kind);
    let (locks, keys): (Vec<_>, Vec<_>) =
        (of_kind(SpawnKind::Lock).collect(), of_kind(SpawnKind::Key).collect());
    assert_eq!([locks.len(), keys.len()], [1, 1]);
    let chest = map.spawns().iter().find(|spawn| &*spawn.entry_id == "chest").unwrap();
    let is_locked = |cell| locks[0].rect.contains(cell);
    assert!(!reaches(map, chest.cell(), is_locked), "a way round the lock");
    assert!(reaches(map, keys[0].cell(), is_locked) && reaches(map, map.exit(), is_locked));
}
