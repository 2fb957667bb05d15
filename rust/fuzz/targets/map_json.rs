//! Any text is an error, or a map that can be used and saved again.

#![no_main]

use dungeon_core::Map;
use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::query::navigation::NavigationMesh;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(map) = Map::from_json(text) else { return };
    assert!(Map::from_json(&map.to_json().unwrap()).unwrap() == map);
    assert_eq!(map.main_path().last(), Some(&map.exit()));
    assert_eq!(NavigationMesh::new(&map, &[], [0.25; 2]).cut_off, None);
    assert_eq!(map.to_text().lines().count(), map.size().height as usize);
    OverlayPicture::of_overlays(&map, Overlays(u8::MAX));
    if let Ok(recording) = Recording::new(&map, None) {
        OverlayPicture::of_moment(&map, &recording.moment(&map, recording.labels().len() - 1));
    }
});
