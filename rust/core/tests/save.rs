//! Files that must load, and files that must not. The contract test saves every map that it makes.

mod support;

use dungeon_core::base::geometry::MAX_SIDE;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::map::{EditedMap, Palette, SpawnKind, Stat};
use dungeon_core::save::MAX_JSON_BYTES;
use dungeon_core::{Map, Request, Span, generate};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// Has every field of version 1.
const FIXTURE: &str = include_str!("../../../tests/fixtures/saves/every_field_v1.json");

fn populated(layout: impl Layout + 'static, seed: i64) -> Map {
    let population = Population { gate_count: 2, lock_count: 2, ..Population::default() };
    generate(&Request { population: Some(population), ..Request::new(layout, seed) }).unwrap()
}

fn error_of(text: &str) -> String {
    Map::from_json(text).map(|map| map.to_text()).unwrap_err().to_string()
}

#[test]
fn version_1_opens_and_is_written_alike() {
    let map = Map::from_json(FIXTURE).unwrap();
    assert_eq!(map.to_json().unwrap(), FIXTURE.trim_end());
    assert_eq!((map.seed(), map.depth()), (i64::MIN + 1, i64::MAX));
    assert_eq!(map.distance(map.exit()), Some(10));
    assert_eq!(map.score(map.exit()), Some(34));
    assert_eq!([map.areas().count(), map.doors().len()], [5, 3]);
}

#[test]
fn version_2_without_its_own_fields_is_written_as_version_1() {
    let text = FIXTURE.replace("\"format_version\":1", "\"format_version\":2");
    assert_ne!(text, FIXTURE);
    assert_eq!(Map::from_json(&text).unwrap().to_json().unwrap(), FIXTURE.trim_end());
}

#[test]
fn rewriting_the_json_changes_nothing() {
    fn with_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(values) => values.iter_mut().for_each(with_floats),
            Value::Object(fields) => fields.values_mut().for_each(with_floats),
            _ => {}
        }
    }
    let mut value: Value = FIXTURE.parse().unwrap();
    with_floats(&mut value);
    let text = format!("\u{feff} {value:#}\n").replace('\n', "\r\n");
    assert!(text.contains("\"format_version\": 1.0") && text.find("areas") < text.find("seed"));
    assert_eq!(Map::from_json(&text), Map::from_json(FIXTURE));
}

#[test]
fn an_inconsistent_file_names_its_fault() {
    for (path, value, cause) in [
        ("/format_version", json!(0), "format_version: 0 is not a whole number from 1"),
        ("/seed", json!("1e3"), "seed is \"1e3\""),
        ("/depth", json!(3), "depth: invalid type: integer `3`, expected a string"),
        ("/width", json!(4097), "width: 4097 is not a whole number from 1 to 4096"),
        ("/width", json!(12.5), "width: 12.5 is not a whole number"),
        ("/width", json!(5), "cells[0] is 13 cells long, but width is 5"),
        ("/height", json!(9), "cells has 6 rows, but height is 9"),
        ("/cells/0", json!("#.#"), "the border is open at (1, 0)"),
        ("/cells/0", json!("#é"), "unknown character \"é\" at (1, 0)"),
        ("/cells/1", json!("#...|,#,|...#"), "(7, 1) does not connect to the floor at (1, 1)"),
        ("/cells/1", json!("#...-,,,|...#"), "the door at (4, 1) leads into a wall"),
        ("/areas/1", json!(" AAA"), "the floor at (4, 1) has no letter"),
        ("/areas/0", json!("A"), "a letter at (0, 0), which is not floor"),
        ("/danger/0/area", json!(5), "danger[0]: there is no area 5"),
        ("/danger/0/cost", json!(-1), "danger[0].cost: -1 is not"),
        ("/spawns", json!([]), "does not begin with the start and the exit"),
        ("/spawns/2/kind", json!("exit"), "spawns[2] is a second start or exit"),
        ("/spawns/2/kind", json!("dragon"), "spawns[2].kind: unknown variant `dragon`"),
        ("/spawns/2/kind", json!("key"), "spawns[2]: every lock and key needs a lock_id"),
        ("/spawns/2/entry_id", json!("@start"), "which no entry can have"),
        ("/spawns/2/footprint", json!([4096, 4096]), "(11, 1), which holds another spawn"),
        ("/spawns/1/cell", json!([1, 1]), "spawns[1]: it stands on (1, 1), which holds another"),
        ("/spawns/1/cell", json!([-7, 1]), "(-7, 1), which is not floor"),
        ("/spawns/4/lock_id", json!(1), "one lock and one key for each lock_id"),
        ("/spawns/4/cell", json!([11, 2]), "lock_id 0 cannot be reached before its lock"),
        ("/partitions/0/rect", json!([0, 0, 14, 1]), "partitions[0]: its rect of (14, 1)"),
        ("/slots/0/rect", json!([0, 0, 0, 1]), "slots[0].rect[2]: 0 is not"),
        ("/slots/0/areas", json!([2]), "slots[0]: area 2 lies outside its rect"),
        ("/pieces/0/areas", json!([3, 3]), "pieces[0]: area 3 is listed twice"),
        ("/spots/0/cells/1", json!([0, 0]), "spots[0]: (0, 0) is not floor"),
        ("/pieces/0/id", json!(""), "pieces[0]: its id is empty"),
        ("/pieces/0/turns", json!(4), "pieces[0].turns: 4 is not"),
        ("/pieces/0/rect", json!([50, 0, 3, 3]), "lies outside the map"),
        ("/pieces/0/connectors/0/0", json!([8, 1, 2, 1]), "connectors[0]: it is not a row"),
        ("/pieces/0/connectors/0/0", json!([4, 1, 1, 1]), "outside its piece"),
        ("/pieces/0/connectors/1/2", json!(true), "it is open, but (10, 0) is not floor"),
    ] {
        let mut document: Value = FIXTURE.parse().unwrap();
        *document.pointer_mut(path).unwrap() = value;
        let error = error_of(&document.to_string());
        assert!(error.starts_with("The saved map is damaged") && error.contains(cause), "{error}");
    }
}

#[test]
fn other_text_is_refused_briefly() {
    for (text, cause) in [
        (String::new(), "EOF while parsing"),
        (FIXTURE[..200].into(), "EOF while parsing"),
        (FIXTURE.repeat(2), "trailing characters"),
        (FIXTURE.replace("is_leaf", "is_loaf"), "unknown field `is_loaf`"),
        (format!("{{\"map\":{FIXTURE}}}"), "missing field `format_version`"),
        (json!(FIXTURE).to_string(), "expected an object with a format_version"),
        (format!("{{\"cells\":{}", "[".repeat(1_000_000)), "EOF while parsing"),
    ] {
        let error = error_of(&text);
        assert!(error.contains(cause) && error.len() < 400, "{error}");
    }
    assert!(Map::default().to_json().unwrap_err().to_string().contains("The map is empty"));
}

#[test]
fn a_newer_file_asks_for_an_update_whatever_else_it_holds() {
    let error = error_of(r#"{"cells": 7, "format_version": 3.0}"#);
    assert!(error.contains("format_version 3") && error.ends_with("Update the addon."), "{error}");
}

#[test]
fn an_oversized_file_is_refused() {
    let zeros = String::from_utf8(vec![0; MAX_JSON_BYTES + 1]).unwrap();
    assert!(error_of(&zeros).contains("too large: 1073741825 bytes"));
    let rows = json!({"format_version": 1, "cells": vec![""; 4097], "areas": []});
    assert!(error_of(&rows.to_string()).contains("too large: cells has 4097 lines"));
}

#[test]
fn the_densest_maps_would_fit_the_limit_at_the_largest_size() {
    let side = 128;
    let checkers = ["$+", "+$"].map(|pair| pair.repeat(side / 2 - 1) + "\n").concat();
    let connectors = ConnectorLayout {
        frame: Frame::new(side as i32, side as i32),
        room_count: Span::new(100_000, 100_000),
        ..ConnectorLayout::default()
    };
    let door = Entry::new("a_door_with_a_rather_long_id", SpawnKind::Door);
    let population = Some(Population { entries: vec![door], ..Population::default() });
    let drawn = DrawnLayout::new(checkers.repeat(side / 2 - 1));
    for request in [Request::new(drawn, 1), Request::new(connectors, 1)] {
        let map = generate(&Request { population: population.clone(), ..request }).unwrap();
        let text = map.to_json().unwrap();
        // Each coordinate is up to three digits longer there.
        let bytes = text.len()
            + 3 * text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count();
        let largest = bytes * (MAX_SIDE as usize / side).pow(2);
        assert!(map.doors().len() > 100 && largest <= MAX_JSON_BYTES, "{largest} bytes");
    }
}

fn samples() -> Vec<Value> {
    let maps = [
        populated(BspLayout::default(), 1),
        populated(RoomGridLayout::default(), 2),
        populated(ConnectorLayout::default(), 3),
        Map::from_json(FIXTURE).unwrap(),
        Map::from_json(include_str!("../../../tests/fixtures/saves/storeys_v2.json")).unwrap(),
    ];
    maps.iter().map(|map| map.to_json().unwrap().parse().unwrap()).collect()
}

/// Follows `steps` down to some value, and changes it.
fn damage(value: &mut Value, steps: &[Index], number: i64, symbol: char) {
    let (step, rest) = steps.split_first().expect("no file is that deep");
    match value {
        Value::Object(fields) => {
            let index = step.index(fields.len());
            damage(fields.values_mut().nth(index).unwrap(), rest, number, symbol);
        }
        Value::Array(values) if !values.is_empty() => {
            let index = step.index(values.len());
            match symbol {
                '#' => drop(values.remove(index)),
                '1' => values.swap(0, index),
                'B' => values.push(values[index].clone()),
                _ => damage(&mut values[index], rest, number, symbol),
            }
        }
        Value::String(text) if !text.is_empty() && text.is_ascii() => {
            let index = step.index(text.len());
            text.replace_range(index..=index, &symbol.to_string());
        }
        Value::Bool(flag) => *flag = !*flag,
        _ => *value = json!(number),
    }
}

/// Everything that reads a map must cope with any that loads.
fn exercise(map: &Map) {
    let path = EditedMap::from(map.clone()).find_storey_path(map.start(), map.exit(), &[]);
    assert_eq!(path.len(), map.main_path().len());
    assert_eq!(map.to_text().lines().count() + 1, map.size().height as usize + map.storey_count());
    for storey in (0..map.storey_count()).filter_map(|index| map.storey_map(index)) {
        assert!(storey.is_walkable(storey.start()) && storey.is_walkable(storey.exit()));
        assert!(Stat::ALL.iter().all(|&stat| storey.stat(stat) >= 0));
    }
    assert_eq!(map.to_pixels(&Palette::default()).len(), 4 * map.size().area());
    assert!(Stat::ALL.iter().all(|&stat| map.stat(stat) >= 0));
    for piece in &map.plan().pieces {
        assert!(piece.placement.rect.contains(piece.placement.cell_on_map(Default::default())));
    }
    assert!(Map::from_json(&map.to_json().unwrap()).as_ref() == Ok(map));
}

#[test]
fn damage_is_refused_or_harmless() {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        (config.cases, config.rng_seed) = (4000, RngSeed::Fixed(1));
    }
    let numbers = prop_oneof![4 => -1..14_i64, 1 => select(&[4096, -4096, 1_000_000_000, 1 << 31])];
    let symbols = select(&[' ', '#', '.', ',', '|', '-', 'A', 'B', 'F', 'a', 'b', '1', '2', 'é']);
    let faults = prop::collection::vec((any::<[Index; 8]>(), numbers, symbols), 1..4);
    let (samples, loaded) = (samples(), std::cell::Cell::new(0));
    proptest!(config, |(sample: Index, faults in faults)| {
        let mut document = sample.get(&samples).clone();
        for (steps, number, symbol) in faults {
            damage(&mut document, &steps, number, symbol);
        }
        if let Ok(map) = Map::from_json(&document.to_string()) {
            exercise(&map);
            loaded.set(loaded.get() + 1);
        }
    });
    assert!(loaded.get() > 100, "only {} files loaded, which tests little", loaded.get());
}
