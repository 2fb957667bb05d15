//! A layout that names its rooms and chooses their roles and locks itself.

use dungeon_core::generate::carving::{Carving, LockMark};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::Job;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{Connector, SpawnKind};
use dungeon_core::{Cell, Direction, Map, Rect, Request, Result, generate};
use serde_json::{Value, json};

use crate::boss_floor::{entry, only_room};

/// Has every field that roles and names add to format 2.
const FIXTURE: &str = include_str!("../../../../tests/fixtures/saves/roles_v2.json");

/// Four rooms in a row. The red lock has two doorways, and its key lies behind the plain lock.
#[derive(Debug)]
struct Row;

impl Layout for Row {
    fn name(&self) -> &'static str {
        "Row"
    }

    fn carve(&self, _: &mut Job) -> Result<Carving> {
        let mut carving = Carving::new(Frame::new(17, 5));
        let cell_of = |room: i32| Cell::new(1 + 4 * room, 1);
        for (room, name) in (0..).zip(["cellar", "gate", "hall", "crypt"]) {
            carving.dig_room(Rect::new(cell_of(room).x, 1, 3, 3));
            carving.marks.names.push((cell_of(room), name.into()));
        }
        let doorway = |x, y, facing| Connector { rect: Rect::new(x, y, 1, 1), facing };
        let red = vec![doorway(12, 1, Direction::Right), doorway(12, 3, Direction::Right)];
        let plain = vec![doorway(4, 2, Direction::Left)];
        red.iter().chain(&plain).for_each(|it| carving.dig_corridor(it.rect));
        carving.dig_corridor(Rect::new(8, 2, 1, 1));
        carving.hangs_doors = true;
        let marks = &mut carving.marks;
        marks.locks.push(LockMark {
            name: "red".into(),
            doorways: red,
            key_room: Some(cell_of(0)),
        });
        marks.locks.push(LockMark { name: String::new(), doorways: plain, key_room: None });
        (marks.first_room, marks.exit_room) = (Some(cell_of(1)), Some(cell_of(3)));
        marks.roles.push((cell_of(2), "shop".into()));
        Ok(carving)
    }
}

fn row(roles: Vec<Role>) -> Map {
    generate(&Request { roles, ..Request::new(Row, 1) }).unwrap()
}

fn with_shop() -> Map {
    let entries = vec![entry("ware", SpawnKind::Item, 1)];
    let shop = Role { min_count: 2, max_count: 2, entries, ..Role::new("shop", Location::Leaf) };
    row(vec![shop, Role::new("goal", Location::Exit)])
}

#[test]
fn names_locks_and_keys_need_no_roles_and_no_population() {
    let map = row(Vec::new());
    let parts = map.spawns().iter().map(|spawn| {
        let lock = spawn.lock_id.and_then(|id| map.names().of_lock(id));
        (spawn.kind, spawn.lock_id, lock, map.names().of_room(spawn.area))
    });
    let parts: Vec<_> = parts.collect();
    assert_eq!([parts[0].3, parts[1].3], [Some("gate"), Some("crypt")]);
    assert_eq!(parts[2], (SpawnKind::Lock, Some(0), None, None));
    assert_eq!(parts[4..6], [(SpawnKind::Lock, Some(1), Some("red"), None); 2]);
    assert_eq!(parts[6..], [(SpawnKind::Key, Some(1), Some("red"), Some("cellar"))]);
}

#[test]
fn a_named_role_has_exactly_the_rooms_that_name_it() {
    let map = with_shop();
    assert_eq!(map.warnings(), [""; 0]);
    assert_eq!(map.names().room_named("hall"), Some(only_room(&map, "shop")));
    assert_eq!(map.names().room_named("crypt"), Some(only_room(&map, "goal")));
    assert_eq!(map.spawns().last().unwrap().area, only_room(&map, "shop"));
}

#[test]
fn format_2_opens_and_is_written_alike() {
    let map = Map::from_json(FIXTURE).unwrap();
    assert_eq!(map.to_json().unwrap(), FIXTURE.trim_end());
    assert!(map == with_shop());
}

#[test]
fn damaged_roles_and_names_are_refused() {
    for (pointer, value, cause) in [
        ("/format_version", json!(1), "needs format_version 2"),
        ("/roles/0/id", json!(""), "roles[0]: its id is empty"),
        ("/roles/0/id", json!("goal"), "an earlier role has the id"),
        ("/roles/0/areas/0", json!(3), "area 3 is not a room"),
        ("/roles/0/areas/0", json!(4), "roles lists area 4 twice"),
        ("/room_names/0/id", json!(99), "no room has the id 99"),
        ("/room_names/0/id", json!(1), "room 1 has a name already"),
        ("/lock_names/0/id", json!(2), "no lock has the id 2"),
    ] {
        let mut document: Value = serde_json::from_str(FIXTURE).unwrap();
        *document.pointer_mut(pointer).unwrap() = value;
        let error = Map::from_json(&document.to_string()).map(|_| ()).unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}
