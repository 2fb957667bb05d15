//! Populations that change with the depth and the size of a level.

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::populate::{Entry, Population, SCALE_CELLS};
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{SpawnKind, Stat};
use dungeon_core::{Map, Request, generate};

fn request(population: &Population, depth: i64) -> Request {
    Request { population: Some(population.clone()), depth, ..Request::new(BspLayout::default(), 3) }
}

fn count(map: &Map, id: &str) -> usize {
    map.spawns().iter().filter(|spawn| *spawn.entry_id == *id).count()
}

#[test]
fn an_entry_outside_its_depths_keeps_its_index_and_the_defaults_away() {
    let entry =
        |min_depth, max_depth| Entry { min_depth, max_depth, ..Entry::new("", SpawnKind::Item) };
    let population = Population {
        entries: vec![entry(1, 2), entry(4, -1)],
        item_count: 5,
        ..Default::default()
    };
    let counts = [-3, 2, 3, 4, i64::MAX].map(|depth| {
        let map = generate(&request(&population, depth)).unwrap();
        ["0", "1", "@item"].map(|id| count(&map, id))
    });
    assert_eq!(counts, [[5, 0, 0], [5, 0, 0], [0, 0, 0], [0, 5, 0], [0, 5, 0]]);
}

#[test]
fn weights_rise_and_fall_with_depth() {
    let entry = |id, weight, weight_per_depth| Entry {
        weight,
        weight_per_depth,
        ..Entry::new(id, SpawnKind::Item)
    };
    let entries = vec![entry("bread", 1.0, -0.25), entry("elixir", 0.0, 0.25)];
    let population = Population { entries, item_count: 60, ..Default::default() };
    let bread =
        [1, 3, 5, 9].map(|depth| count(&generate(&request(&population, depth)).unwrap(), "bread"));
    assert!(matches!(bread, [60, 20..=40, 0, 0]), "{bread:?}");
}

#[test]
fn each_depth_adds_enemies() {
    let population = Population { enemy_budget: 4, enemies_per_depth: 1.5, ..Default::default() };
    let enemies =
        [0, 1, 2, 3, 11].map(|it| generate(&request(&population, it)).unwrap().stat(Stat::Enemies));
    assert_eq!(enemies, [4, 4, 5, 7, 19]);
}

#[test]
fn counts_can_follow_the_floor_cells() {
    let population = Population { enemy_budget: 10, scale_with_area: true, ..Default::default() };
    for side in [40, 160] {
        let layout = BspLayout { frame: Frame::new(side, side), ..Default::default() };
        let map =
            generate(&Request { population: Some(population.clone()), ..Request::new(layout, 1) })
                .unwrap();
        let wanted = f64::from(10 * map.stat(Stat::WalkableCells)) / SCALE_CELLS as f64;
        assert_eq!(map.stat(Stat::Enemies), wanted.round() as i32);
    }
}

#[test]
fn the_entries_of_roles_have_depths_too() {
    let entries = vec![Entry { min_depth: 3, ..Entry::new("dragon", SpawnKind::HardEnemy) }];
    let roles = vec![Role { entries, ..Role::new("boss", Location::Exit) }];
    let dragons = [2, 3].map(|depth| {
        let request = Request { roles: roles.clone(), ..request(&Population::default(), depth) };
        count(&generate(&request).unwrap(), "dragon")
    });
    assert_eq!(dragons, [0, 1]);
}
