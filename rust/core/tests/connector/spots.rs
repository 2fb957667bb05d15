//! Whether the spots of pieces are used, and what a designer is told if not.

use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::generate::layout::connector::{ConnectorLayout, Piece};
use dungeon_core::generate::populate::Population;
use dungeon_core::map::SpawnKind;
use dungeon_core::{Map, Request, generate};

use crate::kit::{layout_of, room};

fn maps(prefer_marked_spots: bool) -> impl Iterator<Item = Map> {
    let vault = room("vault", "#######\n#$.>.i#\n#.....#\n###+###");
    let layout = ConnectorLayout {
        procedural_share: 0.5,
        prefer_marked_spots,
        ..layout_of([Piece { min_count: 1, max_count: 1, ..vault }])
    };
    let population = Some(Population { item_count: 1, ..Population::default() });
    let request = Request { population, ..Request::new(layout, 0) };
    (0..40).map(move |seed| generate(&Request { seed, ..request.clone() }).unwrap())
}

#[test]
fn a_spot_that_is_passed_over_has_a_warning_and_a_dash() {
    let mut passed_over = 0;
    for map in maps(false) {
        let (empty, warnings) = (map.passed_over_spots(), map.passed_over_spot_warnings());
        for (kind, symbol) in [(SpawnKind::Exit, "(>)"), (SpawnKind::Treasure, "($)")] {
            let is_empty = empty.iter().any(|spot| spot.kind == kind);
            let part = format!("{symbol} of piece \"vault\"");
            assert_eq!(warnings.iter().any(|warning| warning.contains(&part)), is_empty);
        }
        passed_over += warnings.len();
        let bars = OverlayPicture::of_overlays(&map, Overlays::SPOTS).bars.len();
        assert_eq!(bars, 4 * map.plan().spots.len() + 2 * (empty.len() + map.spawns().len()));
    }
    assert!(passed_over > 20, "{passed_over}");
}

#[test]
fn preferred_spots_are_always_used() {
    for (plain, map) in maps(false).zip(maps(true)) {
        assert_eq!(map.passed_over_spots(), []);
        assert_eq!(map.passed_over_spot_warnings(), [""; 0]);
        assert_eq!(map.terrain_fingerprint(), plain.terrain_fingerprint());
    }
}
