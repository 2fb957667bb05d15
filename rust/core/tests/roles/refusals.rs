//! Roles that no seed could serve.

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Request, Size, Span, generate};

use crate::boss_floor::{self, entry};
use crate::pieces::piece;

/// The error, which the check and every seed must agree on.
fn error_of(layout: impl Layout + 'static, roles: Vec<Role>) -> String {
    let request = Request { roles, ..Request::new(layout, 0) };
    let error = request.check_roles().unwrap_err();
    for seed in 0..5 {
        assert_eq!(generate(&Request { seed, ..request.clone() }).err().as_ref(), Some(&error));
    }
    error.to_string()
}

#[test]
fn each_fault_names_its_setting_and_a_remedy() {
    let role = |location| Role::new("it", location);
    let any = || role(Location::Any);
    let bsp = |roles: &[Role]| error_of(BspLayout::default(), roles.to_vec());
    let grid = |roles: &[Role]| error_of(RoomGridLayout::default(), roles.to_vec());
    let closet = || piece("closet", "###\n#.#\n#+#");
    let two_rooms = || DrawnLayout::new("#########\n#...+...#\n#...#...#\n#########");
    let errors = [
        bsp(&[role(Location::Start), Role::new("camp", Location::Start)]),
        bsp(&[any(), any()]),
        bsp(&[Role::new("", Location::Any)]),
        bsp(&vec![any(); 33]),
        bsp(&[Role { min_size: Size::new(30, 30), ..any() }]),
        grid(&[Role { min_size: Size::new(8, 8), ..any() }]),
        bsp(&[Role { min_count: 2, ..any() }]),
        bsp(&[Role { min_count: 2, max_count: 2, ..role(Location::Exit) }]),
        bsp(&[Role { progress: [0.8, 0.2], ..any() }]),
        bsp(&[Role { progress: [0.0, f64::NAN], ..any() }]),
        bsp(&[Role { progress: [0.5, 1.0], ..role(Location::Start) }]),
        bsp(&[Role { entrance: Entrance::Locked, ..role(Location::Start) }]),
        grid(&[Role { entries: vec![entry("rat", SpawnKind::EasyEnemy, 100)], ..any() }]),
        bsp(&[Role { entries: vec![entry("rat", SpawnKind::EasyEnemy, 1); 2], ..any() }]),
        bsp(&[Role { pieces: vec![closet()], ..role(Location::BeforeExit) }]),
        bsp(&[Role { pieces: vec![closet()], min_size: Size::new(2, 2), ..any() }]),
        bsp(&[Role {
            pieces: vec![piece("long", &format!("#+#\n{}", "#.#\n".repeat(70)))],
            ..any()
        }]),
        bsp(&[Role { pieces: vec![closet(), piece("closet", "#+#\n#.#\n###")], ..any() }]),
        error_of(MazeLayout { room_count: Span::new(0, 0), ..Default::default() }, vec![any()]),
        error_of(
            RoomGridLayout { room_count: Span::new(3, 4), ..Default::default() },
            boss_floor::roles(),
        ),
        error_of(two_rooms(), vec![role(Location::Leaf)]),
        error_of(two_rooms(), vec![Role { min_size: Size::new(4, 1), ..any() }]),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}
