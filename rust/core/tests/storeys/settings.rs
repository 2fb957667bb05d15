//! What the settings of a stack do, and which are refused.

use std::sync::Arc;

use dungeon_core::debug::playback::Recording;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::map::{SpawnKind, Stat};
use dungeon_core::{CellKind, Request, Size, Span, generate};

use crate::support::{fingerprints, map_of, stairs};
use crate::{keep_above_cave, of, request, stack};

#[test]
fn a_seed_keeps_its_level() {
    let tower = StackSettings { goes_up: true, stair_count: Span::new(1, 3), ..keep_above_cave() };
    insta::assert_snapshot!(fingerprints(&stack(of(&[]))) + &fingerprints(&stack(tower)));
}

#[test]
fn a_refusal_has_a_remedy() {
    let plain = StackSettings::default;
    for (settings, cause, remedy) in [
        (StackSettings { storey_count: 65, ..plain() }, "storey_count is 65", "Lower it to 64"),
        (StackSettings { storey_count: 0, ..plain() }, "storey_count is 0", "1"),
        (of(&[Arc::new(stack(plain()))]), "layouts[0]: a stack cannot hold", "raise storey_count"),
        (of(&[Arc::new(DrawnLayout::new("..."))]), "its text decides", "Use another layout"),
        (of(&[Arc::new(GraphLayout::default())]), "layouts[0]", "Use another layout"),
        (
            StackSettings { size: Size::new(40, 8), ..plain() },
            "no room for stairs",
            "Raise size to",
        ),
        (
            StackSettings { size: Size::square(16), stair_length: 16, ..plain() },
            "no room",
            "lower stair_length",
        ),
        (StackSettings { size: Size::square(2000), ..plain() }, "4096 rows", "size.y to 1365"),
        (StackSettings { stair_count: Span::new(0, 1), ..plain() }, "stair_count", "1"),
    ] {
        let error = StackLayout::new(settings).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(remedy), "{error}");
    }
}

#[test]
fn the_smallest_size_and_the_most_storeys_work() {
    for seed in 0..10 {
        let settings = StackSettings { size: Size::square(11), storey_count: 64, ..of(&[]) };
        stairs::check(&map_of(&stack(settings), seed));
    }
}

#[test]
fn one_storey_is_a_flat_map() {
    let map = map_of(&stack(StackSettings { storey_count: 1, ..of(&[]) }), 1);
    assert!(map.stack().is_none() && map.to_json().unwrap().contains("\"format_version\":1"));
}

#[test]
fn the_layouts_take_turns_and_each_storey_has_its_own_seed() {
    let layouts = [keep_above_cave().layouts[0].clone(), Arc::new(CaveLayout::default())];
    let map = map_of(&stack(StackSettings { storey_count: 4, ..of(&layouts) }), 1);
    let storeys = [0, 1, 2, 3].map(|index| map.storey_map(index).unwrap());
    assert_eq!(storeys.map(|it| it.doors().is_empty()), [false, true, false, true]);
    assert!(storeys[0].cells() != storeys[2].cells());
}

#[test]
fn the_counts_of_stairs_and_halls_follow_the_settings() {
    let mut counts = [0; 3];
    for seed in 0..10 {
        for (count, open_hall_chance) in counts.iter_mut().zip([0.0, 0.3, 1.0]) {
            let stair_count = Span::new(2, 2);
            let settings =
                StackSettings { open_hall_chance, stair_count, stair_length: 4, ..of(&[]) };
            let map = map_of(&stack(settings), seed);
            let stack = map.stack().unwrap();
            assert!(
                stack
                    .stairs
                    .iter()
                    .map(|it| (it.storey, it.length()))
                    .eq([0, 0, 1, 1].map(|it| (it, 4)))
            );
            *count += stack.open_halls.len();
        }
    }
    assert!(counts[0] == 0 && 0 < counts[1] && 2 * counts[1] < counts[2], "{counts:?}");
}

#[test]
fn budgets_and_stats_count_over_the_whole_level() {
    let ladder = Entry { max_count: 1, ..Entry::new("ladder", SpawnKind::StairDown) };
    let population =
        Population { enemy_budget: 30, entries: vec![ladder], ..Population::default() };
    let map = generate(&Request { population: Some(population), ..request(of(&[]), 1) }).unwrap();
    let enemies = map.spawns().iter().filter(|it| it.kind.is_enemy());
    let mut storeys: Vec<_> = enemies.map(|it| map.storey_of(it.cell())).collect();
    assert_eq!(storeys.len(), 30);
    storeys.sort_unstable();
    storeys.dedup();
    assert_eq!(storeys, [0, 1, 2]);
    assert_eq!(map.spawns().iter().filter(|it| &*it.entry_id == "ladder").count(), 1);
    let rooms = (0..3).map(|index| map.storey_map(index).unwrap().stat(Stat::Rooms));
    assert_eq!(map.stat(Stat::Rooms), rooms.sum::<i32>());
}

#[test]
fn the_text_shows_each_storey_with_its_stairs() {
    let text = map_of(&stack(of(&[])), 0).to_text();
    let count =
        |letter| text.split("\n\n").map(|it| it.matches(letter).count()).collect::<Vec<_>>();
    assert_eq!([count('V'), count('A'), count('<')], [[3, 3, 0], [0, 3, 3], [1, 0, 0]]);
}

#[test]
fn the_playback_carves_each_storey_and_then_the_stairs() {
    let request = request(keep_above_cave(), 3);
    let map = generate(&request).unwrap();
    let recording = Recording::new(&map, Some(&request)).unwrap();
    let step = |name| recording.labels().position(|label| label == name).unwrap();
    let walkable = |step| recording.moment(&map, step).cells.map(CellKind::is_walkable);
    assert!(step("Split") < step("Stairs") && step("Stairs") < step("Terrain"));
    assert!(walkable(step("Terrain") - 1) == map.cells().map(CellKind::is_walkable));
    assert!((0..recording.labels().len()).all(|step| walkable(step).size() == map.size()));
}

#[test]
fn with_thick_walls_the_size_decides_whether_stairs_fit_and_not_the_seed() {
    let settings = |thickness, inner: Size| {
        let walker = WalkerLayout {
            frame: Frame { border: thickness, min_wall_thickness: thickness, ..Frame::new(0, 0) },
            coverage: 0.19,
            corridor_width: 3,
            room_chance: 1.0,
            ..WalkerLayout::default()
        };
        let size = Size::new(inner.width + 2 * thickness, inner.height + 2 * thickness);
        StackSettings { size, stair_length: 5, goes_up: true, ..of(&[Arc::new(walker)]) }
    };
    let error = StackLayout::new(settings(3, Size::new(11, 9))).unwrap_err().to_string();
    assert!(error.contains("Raise size to (19, 19)"), "{error}");
    for thickness in 1..=4 {
        let layout = stack(settings(thickness, Size::square(7 + 2 * thickness)));
        for seed in 0..100 {
            let map = generate(&Request::new(layout.clone(), seed));
            assert!(map.is_ok(), "thickness {thickness}, seed {seed}: {:?}", map.err());
        }
    }
}
