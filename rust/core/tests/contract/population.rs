//! Random populations, and what holds of each on any terrain.

use std::collections::BTreeSet;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::populate::{Entry, Pick, Population};
use dungeon_core::map::{Spawn, SpawnKind, is_default_id};
use dungeon_core::{CellKind, Map, Request, Span, generate};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::secrets;
use crate::{promises, solver};

prop_compose! {
    pub fn entries()(
        kind in prop_oneof![4 => select(&SpawnKind::ALL), 1 => Just(SpawnKind::Prop)],
        min_count in prop_oneof![Just(0), 0..4],
        more in prop_oneof![Just(None), (0..4).prop_map(Some), (0..300).prop_map(Some)],
        weight in prop_oneof![1 => Just(0.0), 5 => 0.0..5.0],
        (group, larger) in (1..4, 0..5),
        (footprint, danger, value) in (prop_oneof![Just(1), 1..4], 0..6, -5..100),
        is_solid in any::<bool>(),
    ) -> Entry {
        let is_end = matches!(kind, SpawnKind::Start | SpawnKind::Exit);
        let min_count = if is_end { 0 } else { min_count };
        Entry {
            id: String::new(),
            kind,
            min_count,
            max_count: more.map_or(-1, |more| min_count + more),
            weight,
            group_size: Span::new(group, group + larger),
            footprint,
            danger: f64::from(danger),
            value,
            is_obstacle: is_solid && kind == SpawnKind::Prop,
            ..Entry::default()
        }
    }
}

fn counts() -> impl Strategy<Value = i32> {
    prop_oneof![2 => Just(0), 6 => 0..8, 1 => 0..400]
}

prop_compose! {
    /// Always valid: each count is raised by the minimums that it covers.
    pub fn populations()(
        entries in prop::collection::vec(entries(), 0..9),
        (enemies, treasure, items, gates, locks) in (counts(), counts(), counts(), counts(), 0..7),
        (safe_distance, danger_weight) in (0..14, 0..12),
        picks in [select(&[Pick::Deepest, Pick::Weighted]), select(&[Pick::Deepest, Pick::Weighted])],
    ) -> Population {
        let least = |test: fn(SpawnKind) -> bool| -> i32 {
            entries.iter().filter(|entry| test(entry.kind)).map(|entry| entry.min_count).sum()
        };
        Population {
            enemy_budget: enemies + least(SpawnKind::is_enemy),
            treasure_count: treasure + least(|kind| kind == SpawnKind::Treasure),
            item_count: items + least(|kind| kind == SpawnKind::Item),
            gate_count: gates + least(|kind| kind == SpawnKind::Gate),
            lock_count: locks + least(|kind| matches!(kind, SpawnKind::Lock | SpawnKind::Key)),
            safe_distance,
            danger_weight: f64::from(danger_weight),
            exit_pick: picks[0],
            treasure_pick: picks[1],
            entries,
            ..Population::default()
        }
    }
}

/// Panics if adding `population` to `bare`, which gives a map, breaks a promise.
pub fn holds(bare: &Request, population: Population, frame: Option<Frame>) {
    let request = Request { population: Some(population.clone()), ..bare.clone() };
    let (plain, map) = (generate(bare).unwrap(), generate(&request).unwrap());
    assert!(promises::hold(&request, frame));
    assert!(plain.cells() == map.cells(), "the population changed a cell");
    assert_eq!(plain.start(), map.start());
    assert!(population.exit_pick == Pick::Weighted || plain.exit() == map.exit());
    assert!(plain.cells().bounds().cells().all(|cell| plain.score(cell) == plain.distance(cell)));
    check_places(&map, &population);
    check_counts(&map, &population);
    check_entries(&map, &population);
    check_scores(&map, &population);
    solver::finish(&map);
}

fn entry_of(spawn: &Spawn, population: &Population) -> Entry {
    match population.index_of(&spawn.entry_id) {
        Some(index) => population.entries[index].clone(),
        None => {
            assert!(is_default_id(&spawn.entry_id));
            Entry::default_for(spawn.kind)
        }
    }
}

fn check_places(map: &Map, population: &Population) {
    let mut covered = BTreeSet::new();
    for spawn in map.spawns() {
        for cell in spawn.rect.cells() {
            assert!(map.is_walkable(cell), "{spawn:?} is in a wall");
            assert!(covered.insert(cell), "{spawn:?} overlaps another");
            let is_in_door = map.cell(cell) == CellKind::Door;
            assert!(!is_in_door || spawn.kind.stands_in_doorway(), "{spawn:?} is in a door");
            let is_near = map.distance(cell) <= Some(population.safe_distance);
            assert!(!(is_near && spawn.kind.is_enemy()), "{spawn:?} is too near");
        }
    }
    for door in map.doors() {
        let inside: Vec<_> =
            map.spawns().iter().filter(|it| it.rect.intersects(door.rect)).collect();
        assert!(inside.len() <= 1, "one door holds {inside:?}");
        assert!(inside.iter().all(|it| it.kind == SpawnKind::DoorEnemy || it.rect == door.rect));
    }
}

fn check_counts(map: &Map, population: &Population) {
    let count =
        |test: fn(SpawnKind) -> bool| map.spawns().iter().filter(|it| test(it.kind)).count();
    for (name, wanted, placed) in [
        ("enemy_budget", population.enemy_budget, count(SpawnKind::is_enemy)),
        ("treasure_count", population.treasure_count, count(|kind| kind == SpawnKind::Treasure)),
        ("item_count", population.item_count, count(|kind| kind == SpawnKind::Item)),
        ("gate_count", population.gate_count, count(|kind| kind == SpawnKind::Gate)),
        ("lock_count", population.lock_count, count(|kind| kind == SpawnKind::Lock)),
    ] {
        assert!(placed as i32 <= wanted, "{name} is exceeded");
        let warning = format!("{name} is {wanted}, but only {placed} ");
        assert_eq!(warns(map, &warning), (placed as i32) < wanted, "{warning}");
    }
}

fn warns(map: &Map, beginning: &str) -> bool {
    let beginning = format!("DungeonPopulation: {beginning}");
    map.warnings().iter().any(|warning| warning.starts_with(&beginning))
}

fn check_entries(map: &Map, population: &Population) {
    for (index, entry) in population.entries.iter().enumerate() {
        let id = entry.id_at(index);
        let placed = map.spawns().iter().filter(|spawn| *spawn.entry_id == id).count() as i32;
        assert!(entry.max_count < 0 || placed <= entry.max_count, "too many of {entry:?}");
        let warning =
            format!("min_count of entry \"{id}\" is {}, but only {placed} ", entry.min_count);
        assert_eq!(warns(map, &warning), placed < entry.min_count, "{warning}");
    }
    let mut treasures = Vec::new();
    for spawn in map.spawns() {
        let entry = entry_of(spawn, population);
        assert_eq!((spawn.kind, spawn.is_obstacle), (entry.kind, entry.is_obstacle));
        if spawn.kind.is_enemy() || spawn.kind == SpawnKind::Prop {
            assert_eq!([spawn.rect.width, spawn.rect.height], [entry.footprint; 2]);
        } else if spawn.kind == SpawnKind::Treasure {
            treasures.push((map.score(spawn.cell()), entry.value));
        }
    }
    treasures.sort_unstable();
    assert!(treasures.is_sorted_by_key(|treasure| treasure.1), "value does not follow score");
}

fn check_scores(map: &Map, population: &Population) {
    let areas = map.areas();
    let mut costs = vec![0; areas.count()];
    for enemy in map.spawns().iter().filter(|spawn| spawn.kind.is_enemy()) {
        let cost = entry_of(enemy, population).danger * population.danger_weight;
        let rear = enemy.rect.cells().max_by_key(|&cell| (map.distance(cell), cell)).unwrap();
        costs[areas.at(rear).unwrap().index()] += cost as i32;
    }
    let scores = secrets::costs(map, |area| costs[area.index()]);
    assert!(scores.bounds().cells().all(|cell| map.score(cell) == scores[cell]));
    for (id, area) in areas.iter() {
        assert_eq!(area.danger_cost, costs[id.index()]);
        assert_eq!(Some(area.score), areas.cells(id).filter_map(|cell| scores[cell]).min());
    }
}
