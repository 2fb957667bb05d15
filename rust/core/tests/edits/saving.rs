//! Edited maps as JSON.

use dungeon_core::Map;
use dungeon_core::map::{EditedMap, MapEdit};

use crate::{cells, drawn, lay, level, random_edits};

#[test]
fn an_edited_map_loads_as_it_was_and_takes_the_same_further_edits() {
    for seed in 0..24 {
        let map = random_edits(&level(seed), seed, 30).pop().unwrap().map;
        let text = map.to_json().unwrap();
        let loaded = EditedMap::from_json(&text).unwrap();
        assert!(loaded == map && text.contains("\"format_version\":2"), "seed {seed}");
        let [a, b] = [map, loaded].map(|map| random_edits(&map, seed + 100, 10).pop().unwrap().map);
        assert!(a == b);
        assert_eq!(a.whole().fingerprint(), b.whole().fingerprint());
    }
}

#[test]
fn version_2_opens_and_is_written_alike() {
    const FIXTURE: &str = include_str!("../../../../tests/fixtures/saves/edits_v2.json");
    let map = EditedMap::from_json(FIXTURE).unwrap();
    assert_eq!(map.to_json().unwrap(), FIXTURE.trim_end());
    let text = map.whole().to_text();
    let rows: Vec<_> = text.lines().skip(1).take(3).collect();
    assert_eq!(rows, ["#<...######", "#...S,,+..#", "##.>####.~#"]);
}

#[test]
fn a_map_without_edits_has_the_text_of_its_original() {
    let map = level(0);
    assert_eq!(map.to_json(), map.original().to_json());
    assert!(map.to_json().unwrap().contains("\"format_version\":1"));
}

#[test]
fn damaged_edits_are_refused_with_their_cause() {
    let map = drawn("#######\n#<.+.>#\n#######\n#######\n#######");
    let map = map.edit(&cells(&[(4, 3)]), &MapEdit::Dig).unwrap().map;
    let text = map.edit(&cells(&[(2, 1)]), &lay("grass")).unwrap().map.to_json().unwrap();
    let dug = r#"{"rect":[4,3,1,1],"floor":"corridor","area":3}"#;
    assert!(text.contains(dug), "{text}");
    assert!(Map::from_json(&text).unwrap_err().to_string().contains("has edits"));
    for (old, new, cause) in [
        (dug, r#"{"rect":[4,4,1,1],"floor":"room","area":0}"#, "border is open at (4, 4)"),
        (dug, r#"{"rect":[4,3,9,1]}"#, "one row of cells in the map"),
        (dug, r#"{"rect":[1,1,1,1]}"#, "the start or the exit at (1, 1)"),
        (dug, r#"{"rect":[2,1,1,1]}"#, "an earlier edit has the cell (2, 1)"),
        (dug, r#"{"rect":[4,3,1,1],"floor":"room"}"#, "both floor and area"),
        (dug, r#"{"rect":[4,3,1,1],"floor":"room","area":4}"#, "no area 4"),
        (dug, r#"{"rect":[4,3,1,1],"floor":"door","area":0}"#, "in no doorway"),
        (dug, r#"{"rect":[4,3,1,1],"surface":"~"}"#, "no surface has the letter '~'"),
        (dug, r#"{"rect":[4,3,1,1],"surface":";"}"#, "disagree"),
        ("\"dug_areas\":1", "\"dug_areas\":2000000000", "more than the map has cells"),
        ("\"format_version\":2", "\"format_version\":1", "needs format_version 2"),
    ] {
        let error = EditedMap::from_json(&text.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
