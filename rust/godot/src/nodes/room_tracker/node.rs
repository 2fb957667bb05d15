use std::any::Any;
use std::rc::Weak;
use std::sync::Arc;

use dungeon_core::map::{AreaId, AreaKind};
use dungeon_core::{Cell, CellKind, Map, Rect, Result};
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::enemies::Enemies;
use super::source::{self, CurrentLevel};
use crate::nodes::follow;
use crate::resources::map::DungeonMapArea;
use crate::util::log::logged;
use crate::util::property::NodeRef;

/// Tells your game when the player enters or leaves a room, and when a room has no enemies left.
///
/// Add this node to your scene, and set [member generator] and [member follow].
///
/// ```gdscript
/// func _ready() -> void:
///     tracker.room_entered.connect(_on_room_entered)
///     tracker.room_cleared.connect(func(_area): open_doors())
///
/// func _on_room_entered(area: DungeonMapArea) -> void:
///     if not tracker.is_room_cleared(area.id):
///         shut_doors(area.doors)
/// ```
///
/// The tracker looks once in each frame, from the generator's `level_ready` signal on. Move the
/// player to the start before that signal or in it. The tracker needs no physics and no
/// [DungeonRole], and the time that it takes in a frame does not depend on the size of the map.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct DungeonRoomTracker {
    /// The [DungeonGenerator2D] or [DungeonGenerator3D] whose rooms are tracked.
    #[export]
    generator: NodeRef<Node>,
    /// The [Node2D] or [Node3D] to follow, usually the player. If empty, only
    /// [signal room_cleared] is emitted.
    #[export]
    follow: NodeRef<Node>,
    level: Option<TrackedLevel>,
    /// The generator as it was in the last frame.
    last_generator: Option<InstanceId>,
    /// The last fault in the settings, so that it is logged once and not every frame.
    #[init(val = Ok(()))]
    fault: Result<()>,
    base: Base<Node>,
}

struct TrackedLevel {
    identity: Weak<dyn Any>,
    map: Arc<Map>,
    enemies: Enemies,
    room: Option<AreaId>,
}

/// The name of a signal, and its argument.
type Emission = (&'static str, Gd<DungeonMapArea>);

#[godot_api]
impl INode for DungeonRoomTracker {
    // Notifications still arrive when a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.base_mut().set_process_internal(!Engine::singleton().is_editor_hint());
            }
            NodeNotification::INTERNAL_PROCESS => self.update(),
            _ => {}
        }
    }
}

#[godot_api]
impl DungeonRoomTracker {
    /// Emitted when the [member follow] node enters a room. A doorway does not count, so the node is
    /// past the door when this signal comes.
    #[signal]
    fn room_entered(area: Gd<DungeonMapArea>);

    /// Emitted when the [member follow] node leaves a room. It is also emitted when the level is
    /// replaced or cleared, and `area` then belongs to the old map.
    #[signal]
    fn room_exited(area: Gd<DungeonMapArea>);

    /// Emitted when the last enemy that spawned in a room is freed, wherever that enemy has walked
    /// to. It is never emitted for a room without enemies, nor when the level is replaced.
    #[signal]
    fn room_cleared(area: Gd<DungeonMapArea>);

    /// Returns the room that the [member follow] node is in, or `null` if it is in no room.
    #[func]
    fn get_room(&self) -> Option<Gd<DungeonMapArea>> {
        let current = source::of(&self.generator.read()?).ok()?.level()?;
        let level = self.tracked(&current)?;
        Some(DungeonMapArea::wrap(&level.map, level.room?))
    }

    /// Returns `true` if no enemy that spawned in the room with that [member DungeonMapArea.id] is
    /// left. This includes a room that never had an enemy, and a room whose enemies were skipped by
    /// the generator's `apply()`. Returns `false` if the current map has no such room.
    #[func]
    fn is_room_cleared(&self, id: i64) -> bool {
        self.is_cleared(id).unwrap_or(false)
    }
}

impl DungeonRoomTracker {
    /// What is known of `current`, if it is the level that is being tracked.
    fn tracked(&self, current: &CurrentLevel) -> Option<&TrackedLevel> {
        self.level.as_ref().filter(|it| current.is_ready && it.identity.ptr_eq(&current.identity))
    }

    fn is_cleared(&self, id: i64) -> Option<bool> {
        let source = source::of(&self.generator.read()?).ok()?;
        let current = source.level()?;
        let (map, room) = (&current.map, AreaId(id.try_into().ok()?));
        if room.index() >= map.areas().count() || map.areas()[room].kind != AreaKind::Room {
            return None;
        }
        if let Some(level) = self.tracked(&current) {
            return Some(level.enemies.is_cleared(room));
        }
        let mut spawns = map.room_graph().spawns(room).iter().map(|&index| index as usize);
        Some(!spawns.any(|index| map.spawns()[index].kind.is_enemy() && source.has_spawn(index)))
    }

    /// A connected function may change anything, so each signal is worked out after the last one.
    /// It may also move the player from room to room without end, so a frame has one entry at most.
    fn update(&mut self) {
        let mut may_enter = true;
        loop {
            let next = self.next_emission(may_enter).map_err(|it| it.within(Self::class_id()));
            let fault = next.as_ref().map(drop).map_err(Clone::clone);
            if std::mem::replace(&mut self.fault, fault.clone()) != fault {
                logged(fault);
            }
            let Ok(Some((signal, area))) = next else { return };
            may_enter &= signal != "room_entered";
            self.base_mut().emit_signal(signal, &[area.to_variant()]);
        }
    }

    fn next_emission(&mut self, may_enter: bool) -> Result<Option<Emission>> {
        let generator = self.generator.read();
        let source = generator.as_ref().map(source::of).transpose()?;
        let current = source.as_ref().and_then(|source| source.level()).filter(|it| it.is_ready);
        if current.as_ref().and_then(|current| self.tracked(current)).is_none()
            && let Some(TrackedLevel { map, room: Some(room), .. }) = self.level.take()
        {
            return Ok(Some(("room_exited", DungeonMapArea::wrap(&map, room))));
        }
        let id = generator.as_ref().map(Gd::instance_id);
        let is_new_generator = std::mem::replace(&mut self.last_generator, id) != id;
        let (Some(mut generator), Some(source), Some(current)) = (generator, source, current)
        else {
            return Ok(None);
        };
        let level = self.level.get_or_insert_with(|| {
            let mut enemies = Enemies::watch(&current.map, source.spawn_nodes());
            // A tracker that joins a level late does not report what happened before.
            while is_new_generator && enemies.next_cleared().is_some() {}
            TrackedLevel { identity: current.identity, map: current.map, enemies, room: None }
        });
        if let Some(room) = level.enemies.next_cleared() {
            return Ok(Some(("room_cleared", DungeonMapArea::wrap(&level.map, room))));
        }
        let follow = self.follow.read();
        let cell = follow.map_or(Ok(None), |follow| follow::cell_of(&follow, &mut generator))?;
        let room = cell.and_then(|cell| room_at(&level.map, cell, level.room));
        let (signal, area) = match (level.room, room) {
            (Some(old), _) if room != level.room => ("room_exited", old),
            (None, Some(new)) if may_enter => ("room_entered", new),
            _ => return Ok(None),
        };
        level.room = level.room.xor(Some(area));
        Ok(Some((signal, DungeonMapArea::wrap(&level.map, area))))
    }
}

/// A doorway or a wall counts for the room that the player is in, and for no other room. So a door
/// that shuts on entry is behind the player, and brushing a wall does not leave the room.
fn room_at(map: &Map, cell: Cell, current: Option<AreaId>) -> Option<AreaId> {
    let areas = map.areas();
    match map.cell(cell) {
        CellKind::Solid => None,
        CellKind::Door | CellKind::Wall => current
            .filter(|&room| Rect::of(cell).grown(1).cells().any(|it| areas.at(it) == Some(room))),
        _ => areas.at(cell).filter(|&id| areas[id].kind == AreaKind::Room),
    }
}
