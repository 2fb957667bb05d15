//! Any text is an error, or changes that can be saved again and laid over their chunks.

#![no_main]

use std::sync::LazyLock;

use dungeon_core::generate::world::{World, WorldSettings};
use dungeon_core::map::MapEdit;
use dungeon_core::world::WorldChanges;
use dungeon_core::{Cell, Map, Size};

/// A world, and the chunks that the seeds have changes for.
static WORLD: LazyLock<(WorldChanges, [Map; 2])> = LazyLock::new(|| {
    let settings = WorldSettings { chunk_size: Size::square(24), ..WorldSettings::default() };
    let world = World::new(settings).unwrap();
    let maps = [0, -1].map(|x| world.make_chunk(Cell::new(x, 0), &mut ()).unwrap());
    (WorldChanges::new(&world), maps)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut changes) = WORLD.0.read_json(text) else { return };
    assert!(WORLD.0.read_json(&changes.to_json().unwrap()).unwrap() == changes);
    for map in &WORLD.1 {
        let map = changes.restore(map.clone());
        changes.gone_spawns(&map);
        map.whole().to_drawing();
        let dug = map.edit(&[Cell::new(0, 0), Cell::new(5, 5)], &MapEdit::Dig).unwrap().map;
        changes.record_edits(&dug);
    }
    WORLD.0.read_json(&changes.to_json().unwrap()).unwrap();
});
