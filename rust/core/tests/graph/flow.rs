//! The start, the exit, roles, locks and keys.

use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Map, Request, Size, generate};

use crate::{assert_refused, checked, rules};

const LOCKED: &str = "
    start - fight1 - hub - fight2 =red= boss - exit
    hub - shop
    hub = vault
    fight1 - fight2
    shop =red= boss
    vault +red
";

fn ends(map: &Map) -> [&str; 2] {
    [map.start(), map.exit()]
        .map(|cell| map.names().of_room(map.areas().at(cell).unwrap()).unwrap())
}

fn role_of<'a>(map: &'a Map, room: &str) -> Option<&'a str> {
    map.roles().of(map.names().room_named(room).unwrap()).map(|label| &*label.id)
}

#[test]
fn the_ends_go_by_name_then_by_role_then_by_order() {
    let roles = [Role::new("camp", Location::Start), Role::new("stairs", Location::Exit)];
    for (text, roles, wanted) in [
        ("a - exit - start - b - c", &[][..], ["start", "exit"]),
        ("a - b:stairs - camp - c - d", &roles, ["camp", "b"]),
        ("b - a\nb - c - d", &[], ["b", "d"]),
        ("exit - a - b", &[], ["a", "exit"]),
        ("alone", &[], ["alone", "alone"]),
    ] {
        assert_eq!(ends(&checked(&GraphLayout::new(text), roles, 1)), wanted, "{text}");
    }
}

#[test]
fn a_room_takes_the_role_after_its_colon_or_of_its_name() {
    let roles = ["fight", "fight2", "shop"].map(|id| Role::new(id, Location::Leaf));
    let text = "start - fight1 - fight2 - fight3:shop - fight44 - exit";
    let map = checked(&GraphLayout::new(text), &roles, 1);
    let rooms = ["fight1", "fight2", "fight3", "fight44"];
    assert_eq!(
        rooms.map(|room| role_of(&map, room)),
        ["fight", "fight2", "shop", "fight"].map(Some)
    );
    assert_eq!(role_of(&map, "start"), None);
    assert_eq!(map.warnings(), [""; 0], "counts and locations do not apply");
}

#[test]
fn roles_that_no_room_names_find_rooms_of_their_size() {
    let roles = [
        Role { min_size: Size::new(9, 17), ..Role::new("guard", Location::BeforeExit) },
        Role {
            min_size: Size::square(11),
            entrance: Entrance::Locked,
            ..Role::new("hoard", Location::Leaf)
        },
    ];
    for seed in 0..30 {
        let map = checked(
            &GraphLayout::new("start - a - b - c - exit\nb - d - exit\na - e"),
            &roles,
            seed,
        );
        assert_eq!([role_of(&map, "b"), role_of(&map, "e")], [Some("guard"), Some("hoard")]);
        for (role, room) in roles.iter().zip(["b", "e"]) {
            assert!(
                role.accepts_size(map.areas()[map.names().room_named(room).unwrap()].rect.size())
            );
        }
        assert_eq!(map.warnings(), [""; 0]);
    }
}

#[test]
fn progress_applies_to_a_role_unless_a_room_names_it() {
    let roles = [Role { progress: [0.0, 0.1], ..Role::new("stairs", Location::Exit) }];
    let map = checked(&GraphLayout::new("start - a - exit"), &roles, 1);
    assert!(map.warnings()[0].contains("outside progress"), "{:?}", map.warnings());
    assert_eq!(checked(&GraphLayout::new("start - a - stairs"), &roles, 1).warnings(), [""; 0]);
}

#[test]
fn locks_and_keys_are_placed_with_or_without_a_population_and_doors() {
    for seed in 0..40 {
        let layout = GraphLayout { doors: seed % 4 < 2, ..GraphLayout::new(LOCKED) };
        let population = (seed % 2 == 0).then(Population::default);
        let map = generate(&Request { population, ..Request::new(layout.clone(), seed) }).unwrap();
        rules::hold(&layout, &map);
        let count = |kind| map.spawns().iter().filter(|spawn| spawn.kind == kind).count();
        assert_eq!([count(SpawnKind::Lock), count(SpawnKind::Key)], [3, 2]);
        assert_eq!(map.doors().is_empty(), !layout.doors);
    }
}

#[test]
fn a_lock_that_can_be_walked_around_may_have_its_key_behind_it() {
    checked(&GraphLayout::new("start - a - b +short - exit\nstart =short= b"), &[], 1);
}

#[test]
fn a_key_behind_its_lock_is_refused() {
    assert_refused(GraphLayout::new("start =red= a +red"), &[], &["+red", "room a", "(line 1)"]);
    assert_refused(
        GraphLayout::new("start =red= a +blue\nstart =blue= b +red"),
        &[],
        &["cannot be reached"],
    );
}

#[test]
fn names_are_saved_in_format_2() {
    let map = checked(&GraphLayout::new(LOCKED), &[], 1);
    let json = map.to_json().unwrap();
    assert!(
        json.contains("\"format_version\":2")
            && json.contains("\"vault\"")
            && json.contains("\"red\"")
    );
    assert!(Map::from_json(&json).unwrap() == map);
}
