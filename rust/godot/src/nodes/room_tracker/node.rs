use dungeon_core::Result;
use dungeon_core::map::AreaId;
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::room::{Room, area_for};
use super::tracked::{self, Tracked};
use crate::nodes::follow;
use crate::nodes::source::{Current, Source};
use crate::resources::map::DungeonMapArea;
use crate::util::convert;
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
    /// The [DungeonGenerator2D], [DungeonGenerator3D], [DungeonWorld2D] or [DungeonWorld3D] whose
    /// rooms are tracked. In a world, [member DungeonMapArea.chunk] tells which chunk has a room.
    #[export]
    generator: NodeRef<Node>,
    /// The [Node2D] or [Node3D] to follow, usually the player. If empty, only
    /// [signal room_cleared] is emitted.
    #[export]
    follow: NodeRef<Node>,
    tracked: Option<Tracked>,
    /// The generator as it was in the last frame.
    last_generator: Option<InstanceId>,
    /// The last fault in the settings, so that it is logged once and not every frame.
    #[init(val = Ok(()))]
    fault: Result<()>,
    base: Base<Node>,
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
    /// to. It is never emitted for a room without enemies, nor when the level is replaced or a
    /// chunk is unloaded.
    #[signal]
    fn room_cleared(area: Gd<DungeonMapArea>);

    /// Returns the room that the [member follow] node is in, or `null` if it is in no room.
    #[func]
    fn get_room(&self) -> Option<Gd<DungeonMapArea>> {
        let current = Source::of(&self.generator.read()?).ok()?.current()?;
        Some(self.tracked(&current)?.room.as_ref()?.renewed(&current).area())
    }

    /// Returns `true` if no enemy that spawned in the room with that [member DungeonMapArea.id] is
    /// left. This includes a room that never had an enemy, and a room whose enemies were skipped by
    /// the generator's `apply()`. Returns `false` if the current map has no such room.
    ///
    /// In a world, also pass the room's [member DungeonMapArea.chunk]. The result is `false` if that
    /// chunk is not loaded.
    #[func]
    fn is_room_cleared(&self, id: i64, #[opt(default = Vector2i::ZERO)] chunk: Vector2i) -> bool {
        self.is_cleared(id, chunk).unwrap_or(false)
    }
}

impl DungeonRoomTracker {
    /// What is known of `current`, if it is the level or the world that is being tracked.
    fn tracked(&self, current: &Current) -> Option<&Tracked> {
        self.tracked.as_ref().filter(|it| is_ready(current) && it.identity == current.identity())
    }

    fn is_cleared(&self, id: i64, chunk: Vector2i) -> Option<bool> {
        let source = Source::of(&self.generator.read()?).ok()?;
        let current = source.current()?;
        let room = Room::of(&current, (convert::cell(chunk), AreaId(id.try_into().ok()?)))?;
        Some(match self.tracked(&current) {
            Some(tracked) => tracked.is_cleared(&source, &current, &room),
            None => tracked::is_cleared(&source, &current, &room),
        })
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
        let source = generator.as_ref().map(Source::of).transpose()?;
        let current = source.as_ref().and_then(Source::current).filter(is_ready);
        if current.as_ref().and_then(|current| self.tracked(current)).is_none()
            && let Some(room) = self.tracked.take().and_then(|tracked| tracked.room)
        {
            return Ok(Some(("room_exited", room.area())));
        }
        let id = generator.as_ref().map(Gd::instance_id);
        let is_new_generator = std::mem::replace(&mut self.last_generator, id) != id;
        let (Some(mut generator), Some(source), Some(current)) = (generator, source, current)
        else {
            return Ok(None);
        };
        let tracked = self.tracked.get_or_insert_with(|| {
            let mut tracked = Tracked::new(&source, &current);
            // A tracker that joins a level late does not report what happened before.
            while is_new_generator && tracked.next_cleared(&source, &current).is_some() {}
            tracked
        });
        tracked.room = tracked.room.as_ref().map(|room| room.renewed(&current));
        if let Some(room) = tracked.next_cleared(&source, &current) {
            return Ok(Some(("room_cleared", room.area())));
        }
        let map = match &current {
            Current::Level(level) => Some(&**level.map.original()),
            Current::World(_) => None,
        };
        let follow = self.follow.read();
        let cell = follow.map_or(Ok(None), |it| follow::cell_of(&it, &mut generator, map))?;
        let old = tracked.room.as_ref().map(|room| room.key);
        let new = cell.and_then(|cell| area_for(&current, cell, old));
        if new == old {
            return Ok(None);
        }
        if let Some(room) = tracked.room.take() {
            return Ok(Some(("room_exited", room.area())));
        }
        // A game asks for the enemies of a room as it is entered, so they must be there.
        let has_spawns = |room: &Room| match &source {
            Source::Generator(_) => true,
            Source::World(world) => world.is_in_play(room.key.0),
        };
        tracked.room =
            new.filter(|_| may_enter).and_then(|it| Room::of(&current, it)).filter(has_spawns);
        Ok(tracked.room.as_ref().map(|room| ("room_entered", room.area())))
    }
}

fn is_ready(current: &Current) -> bool {
    !matches!(current, Current::Level(level) if !level.is_ready)
}
