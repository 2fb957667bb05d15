//! Keeps what was read from a piece's scenes, because instantiating them for each level is slow.
//!
//! A reading belongs to its `DungeonPiece` and is freed with it. The editor keeps none: there, an
//! import can change any resource without notice. Nor do other threads, which may not connect to
//! shared resources.

use std::any::Any;

use dungeon_core::Result;
use godot::classes::Engine;
use godot::prelude::*;

use super::sources::Sources;
use crate::resources::piece::PieceData;
use crate::util::tree;

/// A piece has one reading for its shape, and one for each kind of target that shows it.
const MAX_READINGS: usize = 8;

struct Reading<K, T> {
    scene: InstanceId,
    key: K,
    sources: Sources,
    value: T,
}

/// What `read` gave for `scene` and an equal `key`, unless the scene has changed since. `key` holds all
/// else that `read` depends on. `read` lists the resources that it used and that no node of the scene
/// holds itself. Its result must hold no resource, so that a scene which the game lets go is unloaded.
pub fn kept_or_read<K: PartialEq + 'static, T: Clone + 'static>(
    piece: &PieceData,
    scene: &Gd<PackedScene>,
    key: K,
    read: impl FnOnce(&mut Vec<Gd<Resource>>) -> Result<T>,
) -> Result<T> {
    let mut used = Vec::new();
    if Engine::singleton().is_editor_hint() || !tree::is_main_thread() {
        return read(&mut used);
    }
    let is_wanted = |kept: &dyn Any| {
        let reading = kept.downcast_ref::<Reading<K, T>>();
        reading.is_some_and(|it| it.scene == scene.instance_id() && it.key == key)
    };
    // Reading runs scripts, which may use the piece, so the list is not borrowed meanwhile.
    let kept = piece.with_readings(|all| {
        let index = all.iter().position(|kept| is_wanted(&**kept))?;
        all.remove(index).downcast::<Reading<K, T>>().ok()
    });
    let reading = match kept.filter(|reading| !reading.sources.have_changed()) {
        Some(reading) => reading,
        None => {
            let value = read(&mut used)?;
            let Some(sources) = Sources::of(scene, used) else { return Ok(value) };
            Box::new(Reading { scene: scene.instance_id(), key, sources, value })
        }
    };
    let value = reading.value.clone();
    piece.with_readings(|all| {
        all.insert(0, reading);
        all.truncate(MAX_READINGS);
    });
    Ok(value)
}
