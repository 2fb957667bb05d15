//! Files of levels with storeys. The contract test saves every level that it makes.

use std::sync::Arc;

use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::stack::StackSettings;
use dungeon_core::{Map, Request, Size, Span, generate};
use serde_json::{Value, json};

use crate::support::stairs;
use crate::{of, stack};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/saves/storeys_v2.json");

#[test]
fn version_2_opens_and_is_written_alike() {
    let map = Map::from_json(FIXTURE).unwrap();
    assert_eq!(map.to_json().unwrap(), FIXTURE.trim_end());
    stairs::check(&map);
    let stack = map.stack().unwrap();
    assert_eq!([stack.storey_count, stack.stairs.len()], [3, 2]);
    assert!(!stack.open_halls.is_empty());
}

#[test]
fn an_inconsistent_file_names_its_fault() {
    for (path, value, cause) in [
        ("/storey_count", json!(65), "storey_count: 65 is not"),
        ("/storey_count", json!(7), "which 7 storeys cannot share"),
        ("/goes_up", json!(true), "does not lie above another storey"),
        ("/stairs", json!([]), "no stair leads to the last storey"),
        ("/stairs/0/storey", json!(1), "stairs[0]: storey 1 is out of order"),
        ("/stairs/1/rect", json!([2, 2, 2, 2]), "stairs[1]: it is no straight row"),
        ("/open_halls/0/storey", json!(2), "open_halls[0]: it does not lie above"),
        ("/open_halls", json!([]), "has @opening, but no stair or open hall"),
        ("/spawns/2/kind", json!("stair_up"), "spawns"),
    ] {
        let mut document: Value = FIXTURE.parse().unwrap();
        *document.pointer_mut(path).unwrap() = value;
        let error = Map::from_json(&document.to_string()).map(|it| it.to_text()).unwrap_err();
        assert!(error.to_string().contains(cause), "{path}: {error}");
    }
}

#[test]
fn one_storey_cannot_be_saved_without_its_level() {
    let map = Map::from_json(FIXTURE).unwrap();
    assert!(map.storey_map(1).unwrap().to_json().unwrap_err().to_string().contains("storey"));
}

#[test]
fn a_level_whose_stair_covers_a_part_of_a_piece_opens_again() {
    let layout = ConnectorLayout {
        corridor_chance: 0.327875918885996,
        corridor_length: Span::new(1, 1),
        loop_chance: 0.0,
        alcove_chance: 1.0,
        procedural_share: 0.0,
        profile_weights: [1.0, 0.61760625, 0.28425975, 0.74698003, 0.38306567],
        width_weights: [1.0, 0.38580998, 0.0],
        ..ConnectorLayout::default()
    };
    let settings = StackSettings {
        size: Size::new(26, 36),
        stair_length: 2,
        open_hall_chance: 0.0,
        ..of(&[Arc::new(layout)])
    };
    let request = Request { depth: 7, ..Request::new(stack(settings), -2_635_241_687_784_516_283) };
    let text = generate(&request).unwrap().to_json().unwrap();
    assert_eq!(Map::from_json(&text).unwrap().to_json().unwrap(), text);
}
