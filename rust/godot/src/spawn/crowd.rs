//! The nodes of one level's spawns.

use std::cell::Cell;
use std::sync::Arc;

use dungeon_core::Map;
use godot::prelude::*;

use super::{Cast, Staging};
use crate::map::{DungeonMapSpawn, SPAWN_META};
use crate::nodes;

/// A node is made when it is first asked for, so a level that is replaced at once makes none.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Absent,
    Waiting,
    Made(InstanceId),
}

impl Slot {
    fn node(self) -> Option<Gd<Node>> {
        let Self::Made(id) = self else { return None };
        Gd::try_from_instance_id(id).ok()
    }
}

/// Making a node runs its script, which may call the generator, so a crowd is shared and changes
/// behind `&self`.
pub struct Crowd<M: Staging> {
    map: Arc<Map>,
    cast: Cast,
    parent: Gd<Node>,
    ground: Gd<M::Layer>,
    slots: Vec<Cell<Slot>>,
    /// How many slots have had their turn to enter.
    entered: Cell<usize>,
}

impl<M: Staging> Crowd<M> {
    /// Every spawn but those with the `skipped` indexes.
    pub fn new(
        map: Arc<Map>,
        cast: Cast,
        parent: Gd<Node>,
        ground: Gd<M::Layer>,
        skipped: &[usize],
    ) -> Self {
        let slot = if cast.is_empty() { Slot::Absent } else { Slot::Waiting };
        let slots = vec![Cell::new(slot); map.spawns().len()];
        skipped.iter().for_each(|&index| slots[index].set(Slot::Absent));
        Self { map, cast, parent, ground, slots, entered: Cell::new(0) }
    }

    /// The node of a spawn, unless it has none or was freed.
    pub fn node(&self, index: usize) -> Option<Gd<Node>> {
        let slot = self.slots.get(index)?;
        if slot.get() == Slot::Waiting {
            slot.set(Slot::Absent);
            slot.set(Slot::Made(self.make(index)?.instance_id()));
        }
        slot.get().node()
    }

    /// The indexes of the spawns that were skipped, or whose nodes are freed or about to be.
    pub fn gone(&self) -> impl Iterator<Item = usize> {
        let is_gone = |slot: Slot| {
            slot != Slot::Waiting && slot.node().is_none_or(|node| node.is_queued_for_deletion())
        };
        (0..self.slots.len())
            .filter(move |&index| !self.cast.is_empty() && is_gone(self.slots[index].get()))
    }

    pub fn has_entered(&self) -> bool {
        self.entered.get() == self.slots.len()
    }

    /// Gives the next spawn its turn, and returns its node if that entered.
    pub fn enter_next(&self) -> Option<Gd<Node>> {
        let node = self.node(self.entered.get());
        self.entered.set(self.entered.get() + 1);
        let node = node.filter(|node| node.get_parent().is_none())?;
        if !self.parent.is_instance_valid() {
            nodes::free(node);
            return None;
        }
        self.parent.clone().add_child_ex(&node).force_readable_name(true).done();
        Some(node).filter(Gd::is_instance_valid)
    }

    /// Gives up every node that it made.
    pub fn disband(&self) -> Vec<InstanceId> {
        self.slots
            .iter()
            .filter_map(|slot| Some(slot.replace(Slot::Absent).node()?.instance_id()))
            .collect()
    }

    fn make(&self, index: usize) -> Option<Gd<Node>> {
        if !self.parent.is_instance_valid() || !self.ground.is_instance_valid() {
            return None;
        }
        let spawn = &self.map.spawns()[index];
        let role = self
            .cast
            .role(&spawn.entry_id)
            .and_then(|role| Some((role.scene.as_ref()?, role.turns_to_facing)));
        let (mut node, turns) = match role {
            Some((scene, turns)) => (scene.instantiate()?, turns),
            None => (M::placeholder(&self.ground), false),
        };
        // The same on every peer, as RPCs need.
        node.set_name(&format!("{:?}{index}", spawn.kind));
        node.set_meta(SPAWN_META, &DungeonMapSpawn::wrap(&self.map, index).to_variant());
        M::place(
            &mut node,
            &self.parent,
            &self.ground,
            &self.map,
            spawn.rect,
            turns.then_some(spawn.facing),
        );
        Some(node)
    }
}

impl<M: Staging> Drop for Crowd<M> {
    /// Nodes that never entered have no parent to free them.
    fn drop(&mut self) {
        let waiting =
            self.slots.iter().skip(self.entered.get()).filter_map(|slot| slot.get().node());
        waiting.filter(|node| node.get_parent().is_none()).for_each(nodes::free);
    }
}

/// Frees a node of an old level as soon as that is safe, since it may be the caller. Its name is
/// free at once.
pub fn retire(id: InstanceId) {
    if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
        node.set_name(&format!("Retired{}", id.to_i64()));
        node.queue_free();
    }
}
