//! Any text is an error, or a map that can be used and saved again.

#![no_main]

use dungeon_core::Map;
use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::map::EditedMap;
use dungeon_core::query::navigation::NavigationMesh;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(edited) = EditedMap::from_json(text) else { return };
    assert!(EditedMap::from_json(&edited.to_json().unwrap()).unwrap() == edited);
    edited.whole().to_drawing();
    OverlayPicture::of_overlays(edited.whole(), Overlays(u8::MAX));
    let map = Map::clone(edited.original());
    assert_eq!(map.main_path().last(), Some(&map.exit()));
    assert_eq!(NavigationMesh::new(&map, &[], [0.25; 2]).cut_off, None);
    let lines_between_storeys = map.storey_count() - 1;
    assert_eq!(map.to_text().lines().count(), map.size().height as usize + lines_between_storeys);
    OverlayPicture::of_overlays(&map, Overlays(u8::MAX));
    if let Ok(recording) = Recording::new(&map, None) {
        OverlayPicture::of_moment(&map, &recording.moment(&map, recording.labels().len() - 1));
    }
});
