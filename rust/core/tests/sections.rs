//! `to_drawing()`, and what people do to its text. The contract test has the plain round trip.

mod support;

use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::map::{SpawnKind, Stat};
use dungeon_core::{Cell, Map, Request, generate};
use support::{drawn, error_of};

const TEXT: &str = "\
#############
# #####     #
# #...#######
# #...+,,+..#
# #...####..#
#############

[areas]
#############
# #####     #
# #BBB#######
# #BBBaaaaAA#
# #AAA####AA#
#############

[spawns]
start 3 2 down
exit 11 4 down
lock 9 3 right lock=0
key 5 2 left lock=0
prop 3 4 up obstacle id=\"barrel\"
";

#[test]
fn a_text_is_written_as_it_was_read() {
    let map = drawn(TEXT);
    assert_eq!(map.to_drawing(), TEXT);
    assert_eq!([map.stat(Stat::Rooms), map.stat(Stat::Locks)], [3, 1]);
    assert_eq!(map.obstacle_cells(), [Cell::new(3, 4)]);
    assert_eq!(Map::default().to_drawing(), "");
}

#[test]
fn text_as_people_save_it_gives_the_same_map() {
    let odd = Entry { min_count: 2, ..Entry::new(" id=\"é\"\r\n[areas] ", SpawnKind::Prop) };
    let population =
        Some(Population { entries: vec![odd], lock_count: 1, ..Population::default() });
    let map = generate(&Request { population, ..Request::new(BspLayout::default(), 5) }).unwrap();
    let clean = map.to_drawing();
    let indented =
        |indent: &str| clean.lines().map(|line| format!("{indent}{line}\n")).collect::<String>();
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}\r\n{}\t", indented("\t\t")),
        indented("    "),
        clean.replace('\n', " \t\n"),
        clean.replace("\n\n", "\n").trim_end().to_owned(),
        clean.replace("]\n", "]\n\n").replace("[spawns]", "[Spawns]"),
    ] {
        assert_eq!(drawn(&text).to_drawing(), clean, "from {text:?}");
    }
}

#[test]
fn new_floor_joins_the_room_beside_it() {
    let map = drawn(&TEXT.replacen("# #...#######", "#.....#######", 1));
    assert_eq!(map.areas().at(Cell::new(1, 2)), map.areas().at(map.start()));
    assert_eq!(map.stat(Stat::Rooms), 3);
}

#[test]
fn a_symbol_adds_a_spawn_or_moves_an_end() {
    let text = TEXT.replacen("#...+,,+..#", "#.$.+,,+.>#", 1);
    let entries = vec![Entry::new("gold", SpawnKind::Treasure)];
    let population = Some(Population { entries, ..Population::default() });
    let map = generate(&Request { population, ..Request::new(DrawnLayout::new(text), 1) }).unwrap();
    assert_eq!(map.exit(), Cell::new(11, 3));
    assert_eq!(map.spawns().len(), 6, "the population adds nothing");
    assert!(map.to_drawing().ends_with("treasure 4 3 down id=\"gold\"\n"));
}

#[test]
fn without_its_spawns_a_drawing_is_populated() {
    let layout = DrawnLayout::new(TEXT.split("[spawns]").next().unwrap());
    let population = Some(Population::default());
    let map = generate(&Request { population, ..Request::new(layout, 1) }).unwrap();
    assert_eq!([map.stat(Stat::Rooms), map.stat(Stat::Treasure)], [3, 3]);
}

#[test]
fn a_faulty_edit_is_named() {
    for (old, new, part) in [
        ("# #AAA####AA#\n", "", "[areas] has 5 rows, but the drawing has 6"),
        ("#AAA#", "#AA#", "[areas] is 12 cells wide at line 13, but the drawing is 13"),
        ("#AAA#", "#AéA#", "unknown character 'é' at line 13"),
        ("[spawns]", "[areas]", "a second [areas] at line 16"),
        ("prop 3", "porp 3", "line 21: \"porp\" is no kind of spawn"),
        ("prop 3 4", "prop -3 4", "line 21: the kind needs an x and a y"),
        ("4 up", "4 size=0x2", "\"size=0x2\" is not understood"),
        ("\"barrel\"", "barrel", "id must be an entry's id in double quotes"),
        ("key 5 2", "key 6 2", "\"key 6 2 left lock=0\": it stands on (6, 2), which is not floor"),
        ("key 5 2", "key 3 2", "holds another spawn"),
        ("key 5 2", "key 10 4", "cannot be reached before its lock"),
        ("left lock=0", "left", "every lock and key needs a lock_id"),
        ("11 4 down", "11 4 obstacle", "only a prop can be an obstacle"),
        ("prop 3 4", "prop 7 3", "obstacles cut the floor at (8, 3) off"),
        ("exit 11 4 down", "", "0 of kind exit"),
        ("[spawns]", "[room_names]\nhall 0 0\n[spawns]", "\"hall 0 0\" in [room_names] is not on"),
        (
            "[spawns]",
            "[lock_names]\nred 3 2\n[spawns]",
            "\"red 3 2\" in [lock_names] is not on a key",
        ),
        ("#...+", "#.k.+", "the lock or key at (4, 3) needs a number"),
    ] {
        let error = error_of(DrawnLayout::new(TEXT.replacen(old, new, 1)));
        assert!(error.starts_with("DungeonDrawnLayout: ") && error.contains(part), "{error}");
    }
    let text = "#####\n#.#.#\n#...#\n#####\n[spawns]\nstart 1 1\nexit 3 1";
    let error = error_of(DrawnLayout { min_wall_thickness: 2, ..DrawnLayout::new(text) });
    assert!(error.contains("min_wall_thickness 2 stretches text"), "{error}");
}
