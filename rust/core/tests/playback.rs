mod support;

use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::{Cell, CellKind, Map, Request, generate, generate_observed};
use support::{drawn, map_of};

fn record(layout: impl Layout + 'static) -> (Map, Recording) {
    let request = Request { population: Some(Population::default()), ..Request::new(layout, 3) };
    let map = generate(&request).unwrap();
    assert_eq!(generate_observed(&request, &mut Recording::default()).unwrap(), map);
    let recording = Recording::new(&map, Some(&request)).unwrap();
    (map, recording)
}

#[test]
fn every_layouts_own_steps_lead_to_its_terrain_and_the_last_shows_everything() {
    for (map, recording) in [
        record(BspLayout::default()),
        record(CaveLayout::default()),
        record(MazeLayout::default()),
        record(RoomGridLayout::default()),
        record(ConnectorLayout::default()),
        record(WalkerLayout::default()),
        record(ExampleLayout::default()),
    ] {
        let terrain = recording.labels().position(|label| label == "Terrain").unwrap();
        let before = recording.moment(&map, terrain - 1).cells;
        assert_eq!(before.map(CellKind::is_walkable), map.cells().map(CellKind::is_walkable));
        let last = recording.moment(&map, recording.labels().len() - 1);
        assert_eq!((&last.cells, last.spawns, last.flood), (map.cells(), map.spawns().len(), None));
    }
}

#[test]
fn splits_deepen_level_by_level_before_any_room() {
    let (map, recording) = record(BspLayout::default());
    let mut labels: Vec<_> = recording.labels().collect();
    let splits = labels.iter().take_while(|&&label| label == "Split").count();
    for step in 0..splits {
        let moment = recording.moment(&map, step);
        assert_eq!(moment.partitions.iter().map(|part| part.depth).max(), Some(step as i32));
        assert!(moment.cells.values().iter().all(|&kind| kind == CellKind::Solid));
    }
    labels.dedup();
    assert!(
        labels.ends_with(&["Start", "Flood", "Exit", "Enemies", "Treasure", "Items"]),
        "{labels:?}"
    );
}

#[test]
fn a_huge_map_is_refused() {
    let map = map_of(
        &BspLayout { frame: Frame::new(1025, 1024), max_depth: 0, ..BspLayout::default() },
        1,
    );
    assert!(Recording::new(&map, None).unwrap_err().to_string().contains("too large to play back"));
}

#[test]
fn overlays_draw_only_what_is_asked_for() {
    let map = drawn("<.+,+.$>");
    let picture = |overlays| OverlayPicture::of_overlays(&map, overlays);
    assert_eq!(picture(Overlays(0)), OverlayPicture::default());
    assert_eq!(
        picture(Overlays::DOORS).bars.len(),
        2 * 4,
        "a bar and a stem each, with an outline"
    );
    assert_eq!(picture(Overlays::SPOTS).bars.len(), 3 * 4 + 2 * 2, "three marks, two of them used");
    let heat = picture(Overlays::SCORES).tint.unwrap();
    let brightness = |cell: Cell| heat[cell].iter().map(|&channel| u32::from(channel)).sum::<u32>();
    assert!(brightness(Cell::new(0, 0)) == 0 && brightness(map.start()) < brightness(map.exit()));
    let areas = picture(Overlays::AREAS).tint.unwrap();
    assert_ne!(areas[Cell::new(2, 1)], areas[Cell::new(4, 1)]);
}
