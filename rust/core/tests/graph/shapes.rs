//! Where rooms and corridors lie.

use std::collections::BTreeSet;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::map::AreaKind;
use dungeon_core::{Size, Span};

use crate::support::steps::Replay;
use crate::support::{fingerprints, map_of};
use crate::{assert_refused, checked, graphs};

fn layout_of(links: &graphs::Links) -> GraphLayout {
    GraphLayout::new(graphs::text_of(links))
}

#[test]
fn seeds_keep_their_maps() {
    insta::assert_snapshot!("default", fingerprints(&GraphLayout::default()));
    let dungeon = graphs::dungeon(60, &mut graphs::stream(1));
    insta::assert_snapshot!("sixty_rooms", fingerprints(&layout_of(&dungeon)));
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
        lengths.extend(areas.of_kind(AreaKind::Corridor).map(|id| areas[id].cell_count));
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
