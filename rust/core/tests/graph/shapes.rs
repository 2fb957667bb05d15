//! Where rooms and corridors lie.

use std::collections::BTreeSet;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::map::AreaKind;
use dungeon_core::{Map, Size, Span};

use crate::support::steps::Replay;
use crate::support::{error_of, fingerprints, map_of};
use crate::{assert_refused, checked, graphs};

fn layout_of(links: &graphs::Links) -> GraphLayout {
    GraphLayout::new(graphs::text_of(links))
}

/// The cells of each corridor, with the shortest first.
fn lengths_in(map: &Map) -> Vec<u32> {
    let areas = map.areas();
    let mut lengths: Vec<_> =
        areas.of_kind(AreaKind::Corridor).map(|id| areas[id].cell_count).collect();
    lengths.sort_unstable();
    lengths
}

#[test]
fn a_seed_keeps_its_map() {
    insta::assert_snapshot!("default", fingerprints(&GraphLayout::default()));
    let dungeon = graphs::dungeon(60, &mut graphs::stream(1));
    insta::assert_snapshot!("sixty_rooms", fingerprints(&layout_of(&dungeon)));
    insta::assert_snapshot!("in_rows", fingerprints(&layout_of(&graphs::parallel_ways(6))));
}

#[test]
fn large_graphs_of_every_kind_are_exact() {
    let rng = &mut graphs::stream(1);
    for links in [
        graphs::tree(200, 200, rng),
        graphs::nested_loops(1, 199),
        graphs::nested_loops(8, 5),
        graphs::wheel(12),
        graphs::grid(14, 14),
        graphs::hub(12),
        graphs::parallel_ways(30),
        graphs::around_one_room(&graphs::wheel(3), 6),
        graphs::triangles(200, rng),
        graphs::dungeon(200, rng),
    ] {
        assert_eq!(checked(&layout_of(&links), &[], 1).warnings(), [""; 0]);
    }
}

#[test]
fn levels_are_compact_and_varied() {
    let layout = layout_of(&graphs::dungeon(20, &mut graphs::stream(1)));
    let (mut lengths, mut shapes) = (Vec::new(), BTreeSet::new());
    for seed in 0..24 {
        let map = checked(&layout, &[], seed);
        let areas = map.areas();
        lengths.extend(lengths_in(&map));
        // The rooms from left to right.
        let mut rooms = map.names().rooms().to_vec();
        rooms.sort_by_key(|room| areas[room.0].center.x);
        shapes.insert(rooms.into_iter().map(|room| room.1).collect::<Vec<_>>());
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 8 && lengths[lengths.len() - 1] <= 40, "{lengths:?}");
    assert_eq!(shapes.len(), 24);
}

#[test]
fn a_fork_of_four_forks_is_not_always_a_cross() {
    let layout = layout_of(&graphs::around_one_room(&vec![[0, 1], [1, 2], [1, 3]], 4));
    let is_cross = |&seed: &i64| {
        let map = checked(&layout, &[], seed);
        let middle = |name| map.areas()[map.names().room_named(name).unwrap()].rect.center();
        let offsets = ["n1", "n4", "n7", "n10"].map(|fork| middle(fork) - middle("n0"));
        offsets.iter().all(|offset| offset.x.abs().min(offset.y.abs()) <= 2)
    };
    assert!((0..24).filter(is_cross).count() <= 8);
}

#[test]
fn loops_lie_side_by_side_where_they_can() {
    // The second loop could also go around the first four squares and their branch.
    let halls = graphs::text_of(&graphs::grid(3, 3))
        + "n1 - porch - shed\n n7 - a - b - c - n8\n a - d - e - f - g - h - c\n f - i - j - k";
    for layout in [GraphLayout::new(halls), layout_of(&graphs::parallel_ways(5))] {
        for seed in 0..12 {
            let map = checked(&layout, &[], seed);
            assert!(lengths_in(&map).iter().all(|&it| it <= 40), "in\n{}", map.to_text());
        }
    }
}

#[test]
fn a_thousand_rooms_have_short_corridors() {
    for links in [graphs::grid(1000, 1), graphs::dungeon(1000, &mut graphs::stream(1))] {
        let lengths = lengths_in(&checked(&layout_of(&links), &[], 1));
        assert!(lengths[lengths.len() * 9 / 10] <= 8, "{lengths:?}");
    }
}

#[test]
fn a_graph_that_is_too_large_for_any_map_is_refused() {
    let size = Size::square(128);
    let ways = layout_of(&graphs::parallel_ways(60));
    let error = error_of(GraphLayout { min_room_size: size, max_room_size: size, ..ways });
    assert!(error.contains("62 rooms and 120 links") && error.contains("4096"), "{error}");
}

/// Builds each text file of the folder that `GRAPHS` names.
#[test]
#[ignore = "needs a folder of graphs, and takes minutes"]
fn graphs_of_a_folder_are_exact_and_compact_for_many_seeds() {
    let folder = std::env::var("GRAPHS").expect("GRAPHS names a folder");
    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let layout = GraphLayout::new(std::fs::read_to_string(&path).unwrap());
        let mut lengths: Vec<_> =
            (0..10_000).flat_map(|seed| lengths_in(&checked(&layout, &[], seed))).collect();
        lengths.sort_unstable();
        let (median, longest) = (lengths[lengths.len() / 2], lengths[lengths.len() - 1]);
        println!("{}: the median corridor is {median}, the longest {longest}", path.display());
        assert!(median <= 8 && longest <= 40);
    }
}

#[test]
fn rooms_and_corridors_have_their_sizes() {
    let layout = GraphLayout {
        min_room_size: Size::new(8, 4),
        max_room_size: Size::new(10, 4),
        corridor_length: Span::new(7, 7),
        corridor_width: 2,
        shaped_room_chance: 0.0,
        ..GraphLayout::new("a - b - c")
    };
    for seed in 0..20 {
        let map = checked(&layout, &[], seed);
        for (_, area) in map.areas().iter() {
            let size = area.rect.size();
            if area.kind == AreaKind::Room {
                assert!(layout.min_room_size.fits_in(size) && size.fits_in(layout.max_room_size));
                assert_eq!(area.cell_count as usize, size.area());
            } else {
                assert_eq!(area.cell_count, 14, "in\n{}", map.to_text());
            }
        }
    }
}

#[test]
fn max_size_is_kept_or_warned_about_or_refused() {
    let within = |width, height| GraphLayout {
        max_size: Size::new(width, height),
        ..GraphLayout::default()
    };
    for seed in 0..20 {
        assert!(checked(&within(48, 32), &[], seed).size().fits_in(Size::new(48, 32)));
    }
    assert!(checked(&within(200, 7), &[], 1).warnings()[0].contains("max_size (200, 7)"));
    assert_refused(within(20, 20), &[], &["max_size (20, 20)", "11 room"]);
}

#[test]
fn playback_digs_the_map_room_by_room() {
    let layout = GraphLayout::default();
    let frame = Frame { size: map_of(&layout, 5).size(), ..Frame::default() };
    let (replay, map) = Replay::of(&layout, frame, 5);
    assert_eq!(replay.labels[..3], ["Room", "Corridor", "Room"]);
    assert!(replay.ends_as(&map) && !replay.was_repaired());
}
