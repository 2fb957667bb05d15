mod support;

use std::sync::Arc;

use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, Rect};
use support::{drawn, map_of};

const ROOMS: &str = "
    ###########
    #<....#...#
    #.....#..>#
    #.....+...#
    ###########";

fn fog_of(text: &str) -> Fog {
    Fog::new(Arc::new(drawn(text)))
}

#[track_caller]
fn assert_shows(fog: &Fog, expected: &str) {
    let text = fog.map().to_text();
    let row = |(y, line): (i32, &str)| -> String {
        let shown = |(x, symbol)| if fog.revealed().get(Cell::new(x, y)) { symbol } else { '?' };
        (0..).zip(line.chars()).map(shown).collect()
    };
    let rows: Vec<_> = (0..).zip(text.lines()).map(row).collect();
    assert_eq!(rows, expected.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn sight_ends_at_the_radius_and_at_walls() {
    let mut fog = fog_of(ROOMS);
    assert_eq!(fog.look_from(Cell::new(5, 1), 2), Some(Rect::new(2, 0, 5, 5)));
    assert_shows(
        &fog,
        "??#####????
         ???...#????
         ???...#????
         ????..?????
         ???####????",
    );
    assert_eq!(fog.look_from(Cell::new(5, 1), 2), None, "nothing is new");
    fog.look_from(Cell::new(5, 1), i32::MAX);
    assert!(fog.revealed().get(Cell::new(1, 3)) && !fog.revealed().any_in(Rect::new(7, 1, 3, 3)));
}

#[test]
fn sight_does_not_slip_between_two_corners() {
    let mut fog = fog_of("<.#..\n..#..\n.#...\n.#..>\n.###.\n.....");
    fog.look_from(Cell::new(1, 1), 9);
    fog.look_from(Cell::new(2, 2), 9);
    assert!(fog.map().is_walkable(Cell::new(3, 3)) && !fog.revealed().get(Cell::new(3, 3)));
}

#[test]
fn nothing_is_seen_from_rock_or_from_outside() {
    let mut fog = fog_of(ROOMS);
    for eye in [Cell::new(6, 1), Cell::new(i32::MIN, i32::MAX)] {
        assert_eq!([fog.look_from(eye, 9), fog.enter_room(eye)], [None, None]);
    }
}

#[test]
fn entering_a_room_shows_it_with_its_walls_and_doors() {
    let mut fog = fog_of(ROOMS);
    fog.enter_room(Cell::new(9, 1));
    assert_shows(
        &fog,
        "??????#####
         ??????#...#
         ??????#..>#
         ??????+...#
         ?????######",
    );
}

#[test]
fn revealed_cells_come_back_only_on_their_own_map() {
    let cave = |seed| Fog::new(Arc::new(map_of(&CaveLayout::default(), seed)));
    let mut fog = cave(1);
    for cell in fog.map().main_path() {
        fog.look_from(cell, 4);
    }
    let (text, mut again) = (fog.to_text(), cave(1));
    again.restore(&format!("\u{feff}{text}\r\n")).unwrap();
    assert!(again.revealed() == fog.revealed() && fog.revealed().count() > 100);

    assert!(cave(2).restore(&text).unwrap_err().to_string().contains("another map"));
    for ending in [" 1", " x 1", " 0 65", " 99999 1", " 18446744073709551615 1"] {
        let error = again.restore(&(text.clone() + ending)).unwrap_err();
        assert!(error.to_string().contains("damaged") && again.revealed() == fog.revealed());
    }
}
