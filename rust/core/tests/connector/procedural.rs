//! Profiles, and the rooms and corridors that need no kit.

use std::collections::BTreeSet;

use dungeon_core::base::grid::{BitGrid, Regions};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::map::{AreaKind, PlacedPiece, Profile};
use dungeon_core::{CellKind, Map, Span};

use crate::support::map_of;
use crate::{maps, pieces, rooms, total, uses};

fn only(profile: Profile) -> ConnectorLayout {
    let profile_weights = Profile::ALL.map(|other| f64::from(other == profile));
    ConnectorLayout { profile_weights, ..ConnectorLayout::default() }
}

fn rooms_of<'a>(maps: &'a [Map], class: &'a str) -> impl Iterator<Item = &'a PlacedPiece> {
    let rooms = maps.iter().flat_map(|map| pieces(map, AreaKind::Room));
    rooms.filter(move |room| room.id.starts_with(class))
}

#[test]
fn each_profile_has_a_scale_of_its_own() {
    for (profile, counts, usual_class, huge_rooms) in [
        (Profile::ManySmall, 13..=19, "small", 0),
        (Profile::Mixed, 7..=11, "medium", 0),
        (Profile::FewLarge, 3..=6, "large", 0),
        (Profile::Huge, 1..=1, "huge", 1),
        (Profile::Hub, 7..=11, "small", 1),
    ] {
        let maps = maps(&only(profile), 20);
        for map in &maps {
            assert_eq!(map.plan().profile, Some(profile));
            assert!(counts.contains(&rooms(map)), "{profile:?} with {} rooms", rooms(map));
        }
        let count = |class| rooms_of(&maps, class).count();
        assert_eq!(count("huge"), 20 * huge_rooms);
        assert!(count(usual_class) * 3 > total(&maps, rooms), "{profile:?}");
    }
}

#[test]
fn a_hub_has_branches_all_round() {
    for map in maps(&only(Profile::Hub), 20) {
        let open = map.plan().pieces[0].connectors.iter().filter(|own| own.is_open);
        let sides: BTreeSet<_> = open.map(|own| own.connector.facing).collect();
        assert!(sides.len() >= 3, "{}", map.to_text());
    }
}

#[test]
fn room_count_overrules_the_profile() {
    for profile in Profile::ALL {
        let layout = ConnectorLayout { room_count: Span::new(6, 6), ..only(profile) };
        assert!(maps(&layout, 5).iter().all(|map| rooms(map) == 6), "{profile:?}");
    }
}

#[test]
fn profiles_adapt_to_the_size_of_the_map() {
    for profile in Profile::ALL {
        for seed in 0..5 {
            let [small, large] = [24, 160].map(|side| {
                map_of(&ConnectorLayout { frame: Frame::new(side, side), ..only(profile) }, seed)
            });
            for map in [&small, &large] {
                assert_eq!(map.warnings(), [""; 0], "{profile:?}");
                let floor = map.cells().cells_where(CellKind::is_walkable).count();
                assert!(floor * 10 > map.size().area(), "{profile:?}:\n{}", map.to_text());
            }
            assert!(profile == Profile::Huge || rooms(&large) > 10 * rooms(&small));
        }
    }
}

#[test]
fn larger_classes_have_more_floor_and_more_connectors() {
    let maps = maps(&ConnectorLayout::default(), 60);
    let means = ["small", "medium", "large", "huge"].map(|class| {
        let mean = |measure: fn(&PlacedPiece) -> usize| {
            100 * rooms_of(&maps, class).map(measure).sum::<usize>()
                / rooms_of(&maps, class).count()
        };
        (mean(|room| room.placement.rect.size().area()), mean(|room| room.connectors.len()))
    });
    assert!(means.is_sorted_by(|a, b| a.0 * 3 < b.0 * 2 && a.1 < b.1), "{means:?}");
}

#[test]
fn each_shape_is_what_its_name_says() {
    for map in maps(&only(Profile::Mixed), 30) {
        for id in map.areas().of_kind(AreaKind::Room) {
            let room = map.piece_of(id).unwrap();
            let (drawing, floor) = (room.placement.rect, room.placement.rect.grown(-1));
            let mut closed = BitGrid::of_rect(map.size(), drawing);
            map.areas().runs(id).iter().for_each(|run| closed.fill(run.rect(), false));
            let cuts = Regions::of(&closed.clone().and(&BitGrid::of_rect(map.size(), floor)));
            let is_hollow = cuts.iter().any(|(run, _)| floor.grown(-1).encloses(run.rect()))
                && cuts.iter().all(|(run, _)| floor.grown(-1).encloses(run.rect()));
            let shape = match (cuts.count(), is_hollow) {
                (0, _) => "rectangle",
                (1, true) => "hollow",
                (1, false) => "indented",
                (2, _) => "stepped",
                (4, _) => "cut_corners",
                _ => "unknown",
            };
            assert!(room.id.ends_with(shape), "{room:?} is {shape} in\n{}", map.to_text());
        }
    }
}

#[test]
fn shapes_do_not_repeat_while_others_are_unused() {
    for map in maps(&only(Profile::FewLarge), 30) {
        let shapes: BTreeSet<_> =
            pieces(&map, AreaKind::Room).map(|room| room.id.split_once('_').unwrap().1).collect();
        assert!(shapes.len() * 2 >= rooms(&map), "{shapes:?} in\n{}", map.to_text());
    }
}

#[test]
fn connectors_lie_anywhere_along_a_wall_but_its_corners() {
    let maps = maps(&only(Profile::FewLarge), 30);
    let mut offsets = BTreeSet::new();
    for room in rooms_of(&maps, "large_rectangle") {
        let on_top =
            room.connectors.iter().filter(|own| own.connector.rect.y == room.placement.rect.y);
        offsets.extend(on_top.map(|own| own.connector.rect.x - room.placement.rect.x));
    }
    assert!(offsets.len() >= 7 && offsets.first() >= Some(&2), "{offsets:?}");
}

#[test]
fn connectors_have_the_widths_that_have_weight() {
    for (width_weights, expected) in
        [([1.0, 0.0, 0.0], vec![1]), ([0.0, 1.0, 0.0], vec![2]), ([1.0, 0.0, 1.0], vec![1, 3])]
    {
        let maps = maps(&ConnectorLayout { width_weights, ..ConnectorLayout::default() }, 10);
        let connectors =
            maps.iter().flat_map(|map| &map.plan().pieces).flat_map(|own| &own.connectors);
        let widths: BTreeSet<_> = connectors.map(|own| own.connector.width()).collect();
        assert_eq!(Vec::from_iter(widths), expected);
    }
}

#[test]
fn a_body_of_three_by_three_walks_all_of_a_floor_whose_corridors_are_three_wide() {
    let layout = ConnectorLayout {
        width_weights: [0.0, 0.0, 1.0],
        loop_chance: 1.0,
        ..ConnectorLayout::default()
    };
    let maps = maps(&layout, 60);
    assert!(total(&maps, |map| uses(map, "corridor")) > 300);
    for map in maps {
        let floor = BitGrid::of(map.cells(), CellKind::is_walkable);
        let places = floor.square_corners(3);
        assert_eq!(Regions::of(&places).count(), 1, "it is stuck in\n{}", map.to_text());
        assert_eq!(places.squares(3).count(), floor.count(), "{}", map.to_text());
    }
}
