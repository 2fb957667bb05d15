//! Any text is a walkable map or an error, as a drawn layout and as a piece.

#![no_main]

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::connector::{ConnectorLayout, Outline, Piece};
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::map::AreaKind;
use dungeon_core::{CellKind, Request, Span, generate};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pieces = vec![Piece::new("", AreaKind::Room, Outline::Text(text.into()))];
    let kit = ConnectorLayout {
        frame: Frame::new(32, 24),
        room_count: Span::new(3, 3),
        pieces,
        ..ConnectorLayout::default()
    };
    for request in [Request::new(DrawnLayout::new(text), 1), Request::new(kit, 1)] {
        let population =
            Population { lock_count: 2, gate_count: 2, safe_distance: 1, ..Population::default() };
        let Ok(map) = generate(&Request { population: Some(population), ..request }) else {
            continue;
        };
        assert!(
            map.cells()
                .cells_where(CellKind::is_walkable)
                .all(|cell| map.distance(cell) < Some(i32::MAX))
        );
        assert_ne!(map.start(), map.exit());
    }

    // As Windows saves it.
    if !text.contains(['\r', '\u{feff}']) {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let [clean, saved] =
            [text, &saved].map(|text| generate(&Request::new(DrawnLayout::new(text), 1)));
        assert!(clean == saved);
    }
});
