mod support;

use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::map::AreaKind;
use dungeon_core::{Cell, Direction, Rect, Request, generate};
use support::{drawn, error_of, map_of};

const CLEAN: &str = "#####    \n#<..#####\n#...+,,>#\n#########";

#[test]
fn text_as_people_save_it_gives_the_same_map() {
    let indented =
        |indent: &str| CLEAN.lines().map(|line| format!("{indent}{line}\n")).collect::<String>();
    for text in [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        format!("\n \n{CLEAN}\n\t\n\n"),
        format!("\u{feff}\r\n{}\t", indented("\t\t")),
        indented("    "),
        CLEAN.replace("    \n", "\n"),
        CLEAN.replace('\n', " \t\n"),
    ] {
        assert_eq!(drawn(&text).to_text(), CLEAN, "from {text:?}");
    }
}

#[test]
fn a_bad_character_is_reported_where_it_was_typed() {
    let error = error_of(DrawnLayout::new("\r\n  ####\r\n  #.é#"));
    assert!(error.contains("unknown character 'é' at line 3, column 5"), "{error}");
    let error = error_of(DrawnLayout::new("####\n\t#..#"));
    assert!(error.contains("a tab at line 2, column 1"), "{error}");
}

#[test]
fn too_little_and_too_much_are_refused() {
    assert!(error_of(DrawnLayout::new(" \n")).contains("text is empty"));
    assert!(error_of(DrawnLayout::new("#.#")).contains("no space for a start and an exit"));
    assert!(error_of(DrawnLayout::new(".".repeat(4097))).contains("4097 cells wide"));
    assert!(error_of(DrawnLayout::new(".".repeat(4095))).contains("(4097, 3)"));
}

#[test]
fn floor_at_the_edge_gets_a_wall_and_parts_are_joined() {
    assert_eq!(drawn("<.##.>").to_text(), "########\n#<.,,.>#\n########");
}

#[test]
fn a_generated_map_survives_being_drawn() {
    let map = map_of(&BspLayout::default(), 5);
    let again = drawn(&map.to_text());
    let bare = |text: String| text.split_whitespace().collect::<String>();
    assert_eq!(bare(again.to_text()), bare(map.to_text()));
    assert_eq!(again.doors().len(), map.doors().len());
}

#[test]
fn doors_face_away_from_the_start_and_blind_corridors_are_dead_ends() {
    let map = drawn(
        "
        ###########
        #..+,,,+.<#
        #..##,##..#
        #####,###+#
        ###########
    ",
    );
    let doors: Vec<_> = map.doors().iter().map(|door| (door.rect, door.facing)).collect();
    assert_eq!(
        doors,
        [(Rect::new(3, 1, 1, 1), Direction::Left), (Rect::new(7, 1, 1, 1), Direction::Left)]
    );
    assert!(
        map.warnings()[0].contains("the first at (9, 3), lead nowhere"),
        "{:?}",
        map.warnings()
    );
    let blind = &map.areas()[map.areas().at(Cell::new(5, 3)).unwrap()];
    assert_eq!((blind.kind, blind.rect), (AreaKind::DeadEnd, Rect::new(5, 2, 1, 2)));
    assert_eq!(map.exit(), Cell::new(1, 2));
}

#[test]
fn thick_walls_stretch_the_drawing_instead_of_opening_it() {
    let layout = DrawnLayout {
        min_wall_thickness: 2,
        ..DrawnLayout::new("#####\n#<#>#\n#.#.#\n#.+.#\n#####")
    };
    let rows = ["        ", " ###### ", " #<##># ", " #.##.# ", " #.+,.# ", " ###### ", "        "];
    assert_eq!(map_of(&layout, 1).to_text(), rows.join("\n"));
}

#[test]
fn a_breached_wall_has_a_warning_that_is_not_saved() {
    let map = drawn("#######\n#<.#.>#\n#######");
    let [warning] = map.unsaved_warnings() else { panic!("{:?}", map.unsaved_warnings()) };
    assert!(warning.contains("1 wall cell(s) were opened to reach it, the first at (3, 1)"));
    assert!(map.warnings().is_empty() && !map.to_json().unwrap().contains("warnings"));
    assert_eq!(drawn("<.  .>").unsaved_warnings(), [""; 0], "rock is there to be dug");
    assert_eq!(drawn(CLEAN).unsaved_warnings(), [""; 0]);
}

#[test]
fn too_few_spots_for_a_count_are_explained() {
    let warnings = |text: &str| {
        let population = Some(Population { treasure_count: 6, ..Population::default() });
        let request = Request { population, ..Request::new(DrawnLayout::new(text), 1) };
        generate(&request).unwrap().unsaved_warnings().concat()
    };
    let warning = warnings("<....$.......>");
    assert!(warning.contains("treasure_count is 6, but text has only 1 treasure spot(s) ($)"));
    assert_eq!(warnings("<............>") + &warnings("<..$$$$$$....>"), "");
}
