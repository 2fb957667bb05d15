//! What the 2D and the 3D placeholder share.

use dungeon_core::map::drawing::spawn_symbol;
use dungeon_core::map::{SpawnKind, spawn_color};
use godot::prelude::*;

use crate::resources::map::DungeonMapSpawn;

/// What a placeholder shows of its spawn.
pub struct PlaceholderLook {
    pub kind: SpawnKind,
    pub footprint: Vector2,
    pub color: Color,
    /// Its letter in the text legend, with the number that pairs a lock and its key.
    pub label: GString,
}

impl PlaceholderLook {
    pub fn of(node: &Node) -> Option<Self> {
        let spawn = DungeonMapSpawn::of(node)?;
        let spawn = spawn.bind();
        let kind = *SpawnKind::with_stairs().get(usize::try_from(spawn.kind).ok()?)?;
        let [red, green, blue, alpha] = spawn_color(kind);
        let mut label: String = spawn_symbol(kind).map(char::from).into_iter().collect();
        label.extend((spawn.lock_id >= 0).then(|| spawn.lock_id.to_string()));
        Some(Self {
            kind,
            footprint: spawn.footprint.to_vector2(),
            color: Color::from_rgba8(red, green, blue, alpha),
            label: GString::from(&label),
        })
    }

    /// Whether it fills a doorway rather than stands in a cell.
    pub fn is_barrier(&self) -> bool {
        matches!(self.kind, SpawnKind::Gate | SpawnKind::Lock | SpawnKind::Door)
    }
}
