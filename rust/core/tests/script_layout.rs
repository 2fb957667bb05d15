mod support;

use dungeon_core::base::grid::BitGrid;
use dungeon_core::generate::draft::Draft;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::script::ScriptLayout;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::generate::script::Script;
use dungeon_core::map::{SpawnKind, Stat};
use dungeon_core::{Cell, CellKind, Rect, Request, Size, generate};
use support::{error_of, map_of};

fn layout(carve: impl Fn(&mut Draft) + Send + Sync + 'static) -> ScriptLayout {
    ScriptLayout { script: Script::new(carve), ..ScriptLayout::default() }
}

fn three_rooms(draft: &mut Draft) {
    [2, 12, 54].into_iter().for_each(|x| draft.add_room(Rect::new(x, 10, 6, 7)));
}

#[test]
fn near_and_far_rooms_get_corridors_of_that_width_and_doors() {
    for corridor_width in 1..4 {
        let map = map_of(&ScriptLayout { corridor_width, ..layout(three_rooms) }, 1);
        assert_eq!((map.stat(Stat::Rooms), map.doors().len()), (3, 4), "{}", map.to_text());
        let floor = BitGrid::of(map.cells(), CellKind::is_walkable);
        assert_eq!(floor.square_corners(corridor_width).squares(corridor_width), floor);
    }
    assert!(map_of(&ScriptLayout { doors: false, ..layout(three_rooms) }, 1).doors().is_empty());
}

#[test]
fn plain_floor_is_divided_into_rooms_at_its_narrows() {
    let joined = layout(|draft| {
        three_rooms(draft);
        draft.fill_rect(Rect::new(2, 13, 55, 1), CellKind::Room);
    });
    assert_eq!(map_of(&joined, 1).stat(Stat::Rooms), 3);
    assert_eq!(map_of(&ScriptLayout { narrows_width: 0, ..joined }, 1).stat(Stat::Rooms), 1);
}

#[test]
fn a_marked_start_and_exit_hold_with_and_without_roles() {
    let ends = [Cell::new(13, 11), Cell::new(3, 15)];
    let marked = layout(move |draft| {
        three_rooms(draft);
        draft.mark(ends[0], SpawnKind::Start);
        draft.mark(ends[1], SpawnKind::Exit);
    });
    for (seed, roles) in (0..8).zip([vec![], vec![Role::new("shop", Location::Any)]].iter().cycle())
    {
        let request = Request { roles: roles.clone(), ..Request::new(marked.clone(), seed) };
        let map = generate(&request).unwrap();
        assert_eq!([map.start(), map.exit()], ends);
    }
}

#[test]
fn a_door_gives_way_to_a_treasure() {
    let doorway = Cell::new(8, 12);
    let map = map_of(
        &layout(move |draft| {
            three_rooms(draft);
            draft.carve_corridor(doorway, Cell::new(12, 12));
            draft.mark(doorway, SpawnKind::Treasure);
        }),
        1,
    );
    assert_eq!((map.cell(doorway), map.doors().len()), (CellKind::Corridor, 3));
}

#[test]
fn the_draft_has_the_size_the_depth_and_the_seed_of_the_request() {
    let random = layout(|draft| {
        draft.warn(&format!("{} {}", draft.size(), draft.depth()));
        let x = draft.random_int(1, 20) as i32;
        draft.add_room(Rect::new(x, 2, 4, 4));
    });
    let request =
        Request { depth: 3, ..Request::of_shared(random.resized(Size::new(30, 9)).unwrap(), 1) };
    assert!(request.has_script());
    let map = generate(&request).unwrap();
    assert_eq!(map.warnings(), ["DungeonScriptLayout: (30, 9) 3"]);
    assert_ne!(map.cells(), generate(&Request { seed: 2, ..request }).unwrap().cells());
}

#[test]
fn specks_in_the_corners_of_a_large_map_are_joined() {
    let specks = layout(|draft| {
        [1, 1022].into_iter().for_each(|it| draft.set_cell(Cell::new(it, it), CellKind::Room));
    });
    let map = map_of(&ScriptLayout { frame: Frame::new(1024, 1024), ..specks }, 1);
    assert_eq!(map.stat(Stat::WalkableCells), 2 * 1021 + 1);
}

#[test]
fn a_script_that_fails_or_leaves_no_floor_is_an_error() {
    assert_eq!(error_of(layout(|draft| draft.fail("Too deep."))), "DungeonScriptLayout: Too deep.");
    let on_border = layout(|draft| draft.add_room(Rect::new(0, 0, 64, 1)));
    assert!(error_of(on_border).contains("_carve() left no space for a start and an exit"));
    let error = ScriptLayout::default().for_blending().unwrap_err().to_string();
    assert!(error.ends_with("use a DungeonScriptModifier."), "{error}");
}
