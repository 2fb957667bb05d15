//! The choice of settings by depth.

use dungeon_core::generate::run::{Floor, NO_MAX_DEPTH, Parts, choose};

const ALL: Parts<bool> = Parts {
    layout: true,
    population: true,
    theme_2d: true,
    theme_3d: true,
    room_roles: true,
    layout_modifiers: true,
};

fn floor(min_depth: i64, max_depth: i64) -> Floor {
    Floor { min_depth, max_depth, sets: ALL, ..Floor::default() }
}

fn run(floors: &[Floor], seed: i64, length: i64) -> Vec<Parts<Option<usize>>> {
    (1..=length).map(|depth| choose(floors, seed, depth).unwrap()).collect()
}

fn listed(parts: Parts<Option<usize>>) -> [Option<usize>; 4] {
    [parts.layout, parts.population, parts.theme_2d, parts.theme_3d]
}

#[test]
fn a_floor_serves_its_depths_and_gaps_fall_back() {
    let floors = [floor(1, 3), floor(5, NO_MAX_DEPTH)];
    let at = |depth| listed(choose(&floors, 1, depth).unwrap());
    assert_eq!([1, 3].map(at), [[Some(0); 4]; 2]);
    assert_eq!([5, i64::MAX].map(at), [[Some(1); 4]; 2]);
    assert_eq!([i64::MIN, 0, 4].map(at), [[None; 4]; 3]);
    assert_eq!(choose(&[], 1, 1), Ok(Parts::default()));
}

#[test]
fn each_resource_comes_from_a_floor_that_sets_it() {
    let only = |sets| Floor { sets, ..Floor::default() };
    let floors = [
        Floor::default(),
        only(Parts { theme_3d: true, ..Parts::default() }),
        only(Parts { layout: true, ..Parts::default() }),
        only(Parts { population: true, ..Parts::default() }),
        Floor { weight: 0.0, ..only(ALL) },
    ];
    for parts in run(&floors, 1, 50) {
        assert_eq!(listed(parts), [Some(2), Some(3), None, Some(1)]);
    }
}

#[test]
fn overlapping_floors_are_drawn_by_weight_for_each_resource_apart() {
    let run = run(&[Floor { weight: 3.0, ..floor(1, 4000) }, floor(1, 4000)], 1, 4000);
    for part in 0..4 {
        for other in 0..=part {
            let is_light = |parts: &&_| [part, other].map(|it| listed(**parts)[it]) == [Some(1); 2];
            let expected = if other == part { 900..1100 } else { 200..300 };
            let count = run.iter().filter(is_light).count();
            assert!(expected.contains(&count), "{part} and {other}: {count}");
        }
    }
}

#[test]
fn a_new_theme_or_a_deeper_floor_leaves_the_layouts_alone() {
    let theme = Floor { sets: Parts { theme_2d: true, ..Parts::default() }, ..Floor::default() };
    let before = run(&[floor(1, 50), floor(1, 50)], 7, 50);
    let after = run(&[floor(1, 50), floor(1, 50), theme, floor(51, 60)], 7, 50);
    assert!(before.iter().zip(&after).all(|(old, new)| old.layout == new.layout));
    assert!(after.iter().any(|parts| parts.theme_2d == Some(2)));
}

#[test]
fn a_seed_keeps_its_run() {
    let line = |seed| {
        let digits = |parts| listed(parts).map(|index| index.unwrap().to_string()).concat();
        let run: Vec<_> = run(&[floor(1, 8); 3], seed, 8).into_iter().map(digits).collect();
        format!("seed {seed}: {}\n", run.join(" "))
    };
    insta::assert_snapshot!("three_floors", [0, 1, i64::MIN].map(line).concat());
}

#[test]
fn a_faulty_floor_is_refused_at_any_depth() {
    for (faulty, message) in [
        (floor(9, 8), "min_depth 9 is above max_depth 8. Lower min_depth, or set max_depth to -1"),
        (Floor { weight: f64::NAN, ..floor(8, 9) }, "weight is NaN. Set it between 0 and"),
    ] {
        let error = choose(&[floor(1, 3), faulty], 1, 1).unwrap_err().to_string();
        assert!(error.starts_with(&format!("DungeonFloor: floors[1]: {message}")), "{error}");
    }
}
