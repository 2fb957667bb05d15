//! Script steps and their draft.

use dungeon_core::generate::draft::Draft;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::modifier::{ModifierKind, ScriptModifier};
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{AreaKind, SpawnKind, Stat};
use dungeon_core::search::{Query, Search};
use dungeon_core::{Cell, CellKind, Rect, Request, generate};

use crate::support::secrets;
use crate::{error_of, maps, on_bsp};

fn script(modify: impl Fn(&mut Draft) + Send + Sync + 'static) -> [ModifierKind; 1] {
    [ModifierKind::Script(ScriptModifier::new(modify))]
}

const EVERYWHERE: Rect = Rect::new(-9, -9, i32::MAX, i32::MAX);

#[test]
fn writing_the_grids_back_changes_nothing() {
    let same = script(|draft| {
        draft.set_cells(&draft.cells());
        draft.set_surface_letters(&draft.surface_letters());
    });
    for (map, plain) in maps(&same, 3).into_iter().zip(maps(&[], 3)) {
        assert_eq!(map, plain);
    }
}

#[test]
fn a_new_room_is_joined_and_takes_its_marks() {
    let room = Rect::new(2, 2, 4, 3);
    let steps = script(move |draft| {
        draft.fill_rect(room.grown(3), CellKind::Solid);
        draft.add_room(room);
        draft.stamp("~;", room.top_left());
        draft.mark(room.center(), SpawnKind::Exit);
        assert_eq!(draft.cell(Cell::new(1, 1)), CellKind::Wall);
        assert_eq!(draft.room_rects().last(), Some(&room));
    });
    for map in maps(&steps, 4) {
        assert_eq!(map.exit(), room.center(), "{}", map.to_text());
        assert_eq!(map.areas()[map.spawns()[1].area].kind, AreaKind::Room);
        assert!(map.surfaces().cells_of("grass").contains(&Cell::new(3, 2)));
    }
}

#[test]
fn the_border_stays_closed() {
    let map = generate(&on_bsp(&script(|draft| draft.fill_rect(EVERYWHERE, CellKind::Room)), 1));
    assert_eq!(map.unwrap().stat(Stat::WalkableCells), 62 * 38);
}

#[test]
fn a_failure_names_the_step_and_its_cause() {
    type Step = fn(&mut Draft);
    let steps: [(Step, &str); 6] = [
        (|draft| draft.fail("no altar."), "no altar."),
        (|draft| draft.fill_rect(EVERYWHERE, CellKind::Wall), "no space for a start and an exit"),
        (|draft| draft.set_surface(Cell::new(3, 3), "acid"), "there is no surface \"acid\""),
        (|draft| draft.set_cells(&[2; 7]), "set_cells() got 7 cells"),
        (|draft| draft.set_cells(&[9; 64 * 40]), "got the kind 9 at (1, 1)"),
        (|draft| draft.stamp("#X", Cell::new(i32::MAX, 3)), "stamp(): text has the unknown"),
    ];
    for (step, cause) in steps {
        for roles in [Vec::new(), vec![Role::new("shop", Location::Leaf)]] {
            let error = error_of(&Request { roles, ..on_bsp(&script(step), 1) });
            let owner = "DungeonScriptModifier: layout_modifiers[0]: ";
            assert!(error.starts_with(owner) && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_search_calls_a_script_only_on_its_own_thread() {
    let caller = std::thread::current().id();
    let steps = script(move |draft| {
        assert_eq!(std::thread::current().id(), caller);
        if draft.random_int(1, 0) == 0 {
            draft.fail("tails.");
        }
    });
    let search = Search { threads: 1, ..Search::new(0, 20, 20) };
    let seeds = search.run(&Query::default(), |seed| Ok(on_bsp(&steps, seed))).unwrap();
    assert!(on_bsp(&steps, 0).has_script() && (3..18).contains(&seeds.len()), "{seeds:?}");
}

#[test]
fn a_draft_that_was_given_back_ignores_everything() {
    let mut draft = Draft::default();
    draft.add_room(EVERYWHERE);
    draft.carve_corridor(Cell::new(i32::MIN, 0), Cell::new(5, i32::MAX));
    draft.stamp("..~", Cell::default());
    draft.set_surface(Cell::default(), "water");
    assert!(draft.cells().is_empty() && draft.room_rects().is_empty());
}

#[test]
fn a_mark_behind_a_secret_door_gets_no_start_exit_or_key() {
    let layout = DrawnLayout::new(
        "
        ##################
        #....#....########
        #....+....S,,+...#
        #....#....####...#
        ##################",
    );
    let population = Some(Population { lock_count: 1, ..Population::default() });
    for kind in [SpawnKind::Start, SpawnKind::Exit, SpawnKind::Key] {
        for roles in [Vec::new(), vec![Role::new("hall", Location::Any)]] {
            let modifiers = on_bsp(&script(move |it| it.mark(Cell::new(15, 2), kind)), 1).modifiers;
            let plain =
                Request { population: population.clone(), ..Request::new(layout.clone(), 1) };
            secrets::check(&generate(&Request { modifiers, roles, ..plain }).unwrap());
        }
    }
}
