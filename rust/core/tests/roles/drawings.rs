//! Roles on a drawn layout, and its `[roles]` section. The contract test has the plain round trip.

use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Cell, Map, Request, Result, generate};

use crate::boss_floor::{self, only_room};
use crate::pieces::{self, piece};

const THREE_ROOMS: &str = "\
#########################
#.......#.......#.......#
#.......#.......#.......#
#.......+.......+.......#
#.......#.......#.......#
#.......#.......#.......#
#########################
";

fn request(text: &str, roles: Vec<Role>) -> Request {
    Request { roles, ..Request::new(DrawnLayout::new(text), 1) }
}

fn with_sections(sections: &str, id: &str) -> Result<Map> {
    generate(&request(&format!("{THREE_ROOMS}{sections}"), vec![Role::new(id, Location::Any)]))
}

#[test]
fn a_drawing_keeps_its_rooms_and_their_roles_with_or_without_its_spawns() {
    for (name, layout) in boss_floor::layouts() {
        let map = generate(&boss_floor::request(&layout, pieces::roles(), 3)).unwrap();
        let text = map.to_drawing();
        let copy = generate(&request(&text, pieces::roles())).unwrap();
        assert_eq!(copy.fingerprint(), map.fingerprint(), "{name}");

        let (without_spawns, _) = text.split_once("[spawns]").unwrap();
        let population = Some(Population::default());
        let filled = generate(&Request { population, ..request(without_spawns, pieces::roles()) });
        let filled = filled.unwrap();
        assert!(filled.cells() == map.cells() && filled.roles() == map.roles(), "{name}");
        boss_floor::check(&filled);
    }
}

#[test]
fn any_id_comes_back_and_lines_may_be_untidy() {
    for (id, line) in [
        ("shop", "\t shop  12\t3 \r"),
        ("old well", "old well 12 3"),
        ("\"a\"\n[spawns] ", r#""\"a\"\n[spawns] " 12 3"#),
    ] {
        let map = with_sections(&format!("[Roles]\r\n\n{line}\n"), id).unwrap();
        assert_eq!(map.areas().at(Cell::new(12, 3)), Some(only_room(&map, id)));
        let copy = generate(&request(&map.to_drawing(), vec![Role::new(id, Location::Any)]));
        assert_eq!(copy.unwrap().roles(), map.roles());
    }
}

#[test]
fn faulty_lines_are_refused_and_unknown_ids_are_reported() {
    for (sections, cause) in [
        ("[roles]\nshop 12", "text, line 9: \"shop 12\" is not understood"),
        ("[roles]\nshop 25 3", "\"shop 25 3\" in [roles] lies outside the drawing"),
        ("[roles]\nshop -1 3", "lies outside the drawing"),
        ("[roles]\nshop 8 1", "\"shop\" to the cell (8, 1), which is in no room"),
        ("[spawns]\nstart 1 1\nexit 2 2", "text has [spawns] but no [roles]"),
    ] {
        let error = with_sections(sections, "shop").map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let roles = ["inn", "shop"].map(|id| Role::new(id, Location::Any)).into();
    let twice = request(&format!("{THREE_ROOMS}[roles]\ninn 1 1\nshop 2 2"), roles);
    assert!(twice.check_roles().unwrap_err().to_string().contains("both \"inn\" and \"shop\""));
    let misspelt = with_sections("[roles]\nshoop 1 1", "shop").unwrap();
    assert!(misspelt.warnings()[0].contains("room_roles lacks, such as \"shoop\""));
}

#[test]
fn the_marks_of_a_piece_leave_the_rest_of_a_drawing_to_the_population() {
    let vault = piece("vault", "##+##\n#...#\n+.$.+\n#...#\n##+##");
    let roles = vec![Role { pieces: vec![vault], ..Role::new("vault", Location::Exit) }];
    let population = Some(Population { treasure_count: 2, ..Population::default() });
    let map = generate(&Request { population, ..request(THREE_ROOMS, roles) }).unwrap();
    assert_eq!(map.warnings(), [""; 0]);
    assert_eq!(map.spawns().iter().filter(|it| it.kind == SpawnKind::Treasure).count(), 2);
}
