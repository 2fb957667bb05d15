//! What each built-in modifier makes, and what it leaves alone.

use std::sync::Arc;

use dungeon_core::base::grid::{BitGrid, Regions};
use dungeon_core::debug::playback::Recording;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::modifier::{
    BlendModifier, ErosionModifier, Modifier, ModifierKind, RoomShapeModifier, SurfaceModifier,
    SurfaceShape,
};
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{AreaKind, Stat};
use dungeon_core::{Map, Rect, Request, Span, generate};

use crate::{error_of, layouts, maps, on_bsp, request, surface};

fn built_in() -> [ModifierKind; 6] {
    [
        ModifierKind::RoomShape(RoomShapeModifier::default()),
        ModifierKind::Blend(BlendModifier::default()),
        ModifierKind::Erosion(ErosionModifier::default()),
        surface("water", SurfaceShape::Lake),
        surface("lava", SurfaceShape::River),
        surface("grass", SurfaceShape::Patches),
    ]
}

/// The rectangle and the cell count of each connected part of those surfaces.
fn parts_of(map: &Map, ids: &[&str]) -> Vec<(Rect, usize)> {
    let mut cells = BitGrid::new(map.size());
    ids.iter().flat_map(|id| map.surfaces().cells_of(id)).for_each(|cell| cells.set(cell, true));
    let regions = Regions::of(&cells);
    let rect =
        |part| regions.iter().filter(|it| it.1 == part).map(|it| it.0.rect()).reduce(Rect::union);
    (0..regions.count()).map(|part| (rect(part).unwrap(), regions.sizes[part] as usize)).collect()
}

#[test]
fn a_seed_keeps_its_map() {
    let line = |kind: ModifierKind| {
        let name = Modifier::new(kind.clone()).name();
        let of_seed =
            |seed| generate(&on_bsp(std::slice::from_ref(&kind), seed)).unwrap().fingerprint();
        format!("{name}: {:?}\n", [0, 1, i64::MIN].map(of_seed))
    };
    insta::assert_snapshot!("seeds_keep_their_maps", built_in().map(line).concat());
}

#[test]
fn a_modifier_that_does_not_run_changes_nothing() {
    for layout in layouts() {
        let lake = Modifier::new(surface("water", SurfaceShape::Lake));
        let modifiers =
            vec![Modifier { enabled: false, ..lake.clone() }, Modifier { chance: 0.0, ..lake }];
        let plain = request(&layout, &[], 3);
        let map = generate(&Request { modifiers, ..plain.clone() }).unwrap();
        assert_eq!(map, generate(&plain).unwrap());
        assert!(map.to_json().unwrap().contains("\"format_version\":1"));
    }
}

#[test]
fn a_river_crosses_the_map_under_short_straight_bridges() {
    let mut bridges = 0;
    for map in maps(&[surface("water", SurfaceShape::River)], 24) {
        let (inner, text) = (map.cells().bounds().grown(-1), map.to_text());
        let river = parts_of(&map, &["water", "bridge"])
            .into_iter()
            .map(|it| it.0)
            .reduce(Rect::union)
            .unwrap();
        assert!(river.width == inner.width || river.height == inner.height, "{text}");
        for (rect, cells) in parts_of(&map, &["bridge"]) {
            assert!(cells == rect.size().area() && rect.width.max(rect.height) <= 8, "{text}");
            bridges += 1;
        }
    }
    assert!(bridges > 120, "{bridges} bridges on 120 maps");
}

#[test]
fn a_lake_is_round_and_swallows_walls() {
    let one = SurfaceModifier {
        count: Span::new(1, 1),
        diameter: Span::new(14, 14),
        ..Default::default()
    };
    for seed in 0..24 {
        let plain = generate(&on_bsp(&[], seed)).unwrap();
        let map = generate(&on_bsp(&[ModifierKind::Surface(one.clone())], seed)).unwrap();
        let (rect, cells) =
            parts_of(&map, &["water", "bridge"]).into_iter().max_by_key(|it| it.1).unwrap();
        let share = cells as f64 / rect.size().area() as f64;
        assert!(
            (0.5..0.93).contains(&share) && rect.width.max(rect.height) <= 15,
            "{}",
            map.to_text()
        );
        assert!(map.surfaces().cells_of("water").iter().any(|&cell| plain.is_rock(cell)));
    }
}

#[test]
fn room_shapes_keep_the_rooms_and_their_doors() {
    let round = RoomShapeModifier { rectangle_weight: 0.0, ..RoomShapeModifier::default() };
    for seed in 0..24 {
        let plain = generate(&on_bsp(&[], seed)).unwrap();
        let map = generate(&on_bsp(&[ModifierKind::RoomShape(round)], seed)).unwrap();
        for stat in [Stat::Rooms, Stat::Doors, Stat::Loops] {
            assert_eq!(map.stat(stat), plain.stat(stat), "{}", map.to_text());
        }
        for room in map.areas().of_kind(AreaKind::Room).map(|id| &map.areas()[id]) {
            let is_narrow = room.rect.width.min(room.rect.height) < 5;
            assert!(is_narrow || (room.cell_count as usize) < room.rect.size().area());
        }
    }
}

#[test]
fn stronger_erosion_and_more_coverage_change_more() {
    let plain = generate(&on_bsp(&[], 5)).unwrap();
    let changes = |kind| {
        let map = generate(&on_bsp(&[kind], 5)).unwrap();
        plain.cells().bounds().cells().filter(|&it| map.is_rock(it) != plain.is_rock(it)).count()
    };
    let erosion = |strength| changes(ModifierKind::Erosion(ErosionModifier { strength }));
    let blend = |coverage| changes(ModifierKind::Blend(BlendModifier { layout: None, coverage }));
    for counts in [[0.0, 0.3, 0.6, 1.0].map(erosion), [0.0, 0.3, 0.6, 1.0].map(blend)] {
        assert!(counts[0] == 0 && counts.is_sorted_by(|a, b| a < b), "{counts:?}");
    }
}

#[test]
fn the_modifiers_of_a_role_stay_in_its_room() {
    let pool = Modifier::new(surface("lava", SurfaceShape::Lake));
    for (layout, seed) in layouts().iter().flat_map(|it| (0..6).map(move |seed| (it, seed))) {
        let with = |modifiers| {
            let roles = vec![Role { modifiers, ..Role::new("forge", Location::Exit) }];
            generate(&Request { roles, ..request(layout, &[], seed) }).unwrap()
        };
        let (plain, map) = (with(Vec::new()), with(vec![pool.clone()]));
        let room = plain.roles().rooms_of("forge").next();
        let is_changed = |&cell: &_| map.is_walkable(cell) != plain.is_walkable(cell);
        assert!(
            plain
                .cells()
                .bounds()
                .cells()
                .filter(is_changed)
                .all(|it| plain.areas().at(it) == room)
        );
        assert!(!map.surfaces().cells_of("lava").is_empty(), "{}", map.to_text());
        assert_eq!(map.roles().rooms_of("forge").next(), map.areas().at(map.exit()));
    }
}

#[test]
fn playback_has_a_step_for_each_modifier() {
    let request = on_bsp(&built_in(), 2);
    let map = generate(&request).unwrap();
    let recording = Recording::new(&map, Some(&request)).unwrap();
    let labels: Vec<_> = recording.labels().collect();
    let own = ["Room shapes", "Blend", "Erosion", "Lakes", "Rivers", "Patches"];
    let first = labels.windows(own.len()).position(|it| it == own).expect("the steps in order");
    assert!(recording.moment(&map, first + 2).surfaces.is_empty());
    assert_eq!(&recording.moment(&map, first + 5).surfaces, map.surfaces());
}

#[test]
fn a_pair_that_cannot_work_says_so() {
    let listed = generate(&on_bsp(&[], 1)).unwrap().to_drawing();
    let listed: Arc<dyn Layout> = Arc::new(DrawnLayout::new(listed));
    let reversed = SurfaceModifier { diameter: Span::new(9, 3), ..SurfaceModifier::default() };
    for (request, cause) in [
        (
            on_bsp(&[surface("acid", SurfaceShape::Lake)], 1),
            "[0]: surface: there is no surface \"acid\"",
        ),
        (on_bsp(&[ModifierKind::Surface(reversed)], 1), "diameter (9, 3) is reversed"),
        (request(&layouts()[1], &built_in(), 1), "DungeonCaveLayout makes no rectangular rooms"),
        (request(&listed, &built_in(), 1), "Remove its [spawns] section"),
    ] {
        let error = error_of(&request);
        assert!(error.starts_with(request.modifiers[0].name()) && error.contains(cause), "{error}");
    }
    let error = BspLayout::default().for_blending().unwrap_err().to_string();
    assert!(error.contains("layout is a DungeonBspLayout"), "{error}");
}
