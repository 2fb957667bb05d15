//! The pieces of roles, in layouts that know nothing of pieces.

use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::piece::{Outline, Piece};
use dungeon_core::generate::role::Role;
use dungeon_core::map::{AreaKind, Origin, SpawnKind};
use dungeon_core::{Cell, Map, Request, generate};

use crate::boss_floor::{self, only_room};
use crate::support::check_piece;
use crate::sweeps::sweep;

const LAIR: &str = "
    #####+#####
    #.........#
    #.#.....#.#
    +....h....+
    #.........#
    #.#.....#.#
    #.........#
    ###########";

const VAULT: &str = "
     #####
    ##.$.##
    #.....#
    ##...##
     ##+##";

pub fn piece(id: &str, text: &str) -> Piece {
    Piece::new(id, AreaKind::Room, Outline::Text(text.into()))
}

pub fn roles() -> Vec<Role> {
    let mut roles = boss_floor::roles();
    roles[1].pieces = vec![piece("lair", LAIR)];
    roles[2].pieces = vec![piece("", VAULT)];
    roles
}

fn check(map: &Map) {
    boss_floor::check(map);
    let roles = roles();
    for (role, id, kind, mark) in [
        (&roles[1], "lair", SpawnKind::HardEnemy, Cell::new(5, 3)),
        (&roles[2], "treasure/0", SpawnKind::Treasure, Cell::new(3, 1)),
    ] {
        let room = only_room(map, &role.id);
        let Origin::Piece(index) = map.areas()[room].origin else { panic!("{id} is missing") };
        let placed = &map.plan().pieces[index as usize];
        assert_eq!(placed.id, id);
        check_piece(map, placed, &role.pieces[0]);
        let spawn = map.spawns().iter().find(|it| *it.entry_id == role.entries[0].id).unwrap();
        assert!(spawn.kind == kind && spawn.rect.contains(placed.placement.cell_on_map(mark)));
    }
    assert!(Map::from_json(&map.to_json().unwrap()).unwrap() == *map);
}

#[test]
fn pieces_are_whole_and_their_marks_are_used_on_every_seed() {
    sweep(&roles(), 15, check);
}

#[test]
fn a_wide_door_before_a_narrow_piece_keeps_its_walls_or_goes() {
    let hall = piece("hall", "##+++##\n#.....#\n#..<..#\n#.....#\n##+++##");
    let layout =
        ConnectorLayout { pieces: vec![hall], procedural_share: 0.5, ..ConnectorLayout::default() };
    let mut roles = boss_floor::roles();
    roles[2].pieces = vec![piece("cell", "###\n#.#\n#+#")];
    let roles = vec![Role { entries: Vec::new(), ..roles.remove(2) }];
    for seed in 0..200 {
        let request = Request { roles: roles.clone(), ..Request::new(layout.clone(), seed) };
        let map = generate(&request).unwrap();
        for door in map.doors() {
            let mut ends = [1, 3].into_iter().flat_map(|turns| {
                let side = door.facing.turned(turns);
                door.rect.edge(side).moved(side.offset()).cells()
            });
            assert!(ends.all(|cell| map.is_rock(cell)), "{door:?} in\n{}", map.to_text());
        }
    }
}
