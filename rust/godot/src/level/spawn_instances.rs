//! The nodes of one level's spawns.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::Map;
use godot::prelude::*;

use super::old_nodes::OldNodes;
use super::spawn_scenes::SpawnScenes;
use crate::backend::{SpawnBackend, SpawnPlace};
use crate::pieces::FloorHeights;
use crate::resources::map::{DungeonMapSpawn, SPAWN_META};
use crate::util::tree;

/// A node is made when it is first asked for, so a level that is replaced at once makes none.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// The level spawns nothing, or it was stopped.
    Unused,
    /// It was left out by `apply()`, or its node could not be made.
    Skipped,
    Waiting,
    /// Its scene is being instantiated.
    Making,
    Made(InstanceId),
}

impl Slot {
    fn node(self) -> Option<Gd<Node>> {
        let Self::Made(id) = self else { return None };
        tree::node_with_id(id)
    }

    fn is_gone(self) -> bool {
        match self {
            Self::Skipped => true,
            Self::Made(id) => tree::is_gone(id),
            Self::Unused | Self::Waiting | Self::Making => false,
        }
    }
}

/// Making a node runs its script, which may call the generator, so the slots change behind `&self`.
pub struct SpawnInstances<B: SpawnBackend> {
    map: Arc<Map>,
    scenes: SpawnScenes,
    parent: Gd<Node>,
    ground: Gd<B::Layer>,
    floor_heights: Rc<FloorHeights>,
    slots: Vec<Cell<Slot>>,
    /// The index of the next spawn to add to the parent.
    next: Cell<usize>,
}

impl<B: SpawnBackend> SpawnInstances<B> {
    /// Every spawn but those with the `skipped` indexes.
    pub fn new(
        map: Arc<Map>,
        scenes: SpawnScenes,
        parent: Gd<Node>,
        ground: Gd<B::Layer>,
        floor_heights: Rc<FloorHeights>,
        skipped: &[usize],
    ) -> Self {
        let slots = vec![Cell::new(Slot::Unused); map.spawns().len()];
        if scenes.are_used_for(&map) {
            slots.iter().for_each(|slot| slot.set(Slot::Waiting));
            skipped.iter().for_each(|&index| slots[index].set(Slot::Skipped));
        }
        Self { map, scenes, parent, ground, floor_heights, slots, next: Cell::new(0) }
    }

    pub fn parent(&self) -> Option<Gd<Node>> {
        self.parent.is_instance_valid().then(|| self.parent.clone())
    }

    /// The node of a spawn, unless it has none or was freed.
    pub fn node(&self, index: usize) -> Option<Gd<Node>> {
        let slot = self.slots.get(index)?;
        if slot.get() == Slot::Waiting {
            slot.set(Slot::Making);
            let node = self.make(index);
            if slot.get() == Slot::Making {
                slot.set(node.map_or(Slot::Skipped, |node| Slot::Made(node.instance_id())));
            } else {
                // The scene's `_init` replaced this level.
                node.into_iter().for_each(tree::free);
            }
        }
        slot.get().node()
    }

    /// The nodes that were made so far and still exist.
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node>> {
        self.slots.iter().filter_map(|slot| slot.get().node())
    }

    /// As [`Self::nodes`], for the spawns with those indexes.
    pub fn nodes_of(&self, indexes: Range<usize>) -> impl Iterator<Item = Gd<Node>> {
        indexes.filter_map(|index| self.slots.get(index)?.get().node())
    }

    /// The indexes of the spawns that were skipped, or whose nodes are freed or about to be.
    pub fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&index| self.slots[index].get().is_gone())
    }

    /// Whether the spawn has a node or is still to get one.
    pub fn has(&self, index: usize) -> bool {
        let slot = self.slots[index].get();
        slot != Slot::Unused && !slot.is_gone()
    }

    /// The index and the node of each spawn that got a node, freed nodes included.
    pub fn made(&self) -> impl Iterator<Item = (usize, InstanceId)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match slot.get() {
            Slot::Made(id) => Some((index, id)),
            _ => None,
        })
    }

    pub fn are_added(&self) -> bool {
        self.next.get() == self.slots.len()
    }

    /// Adds the next spawn to the parent, and returns its node if that is still part of the level.
    pub fn add_next(&self) -> Option<Gd<Node>> {
        let index = self.next.replace(self.next.get() + 1);
        let node = self.node(index).filter(|node| node.get_parent().is_none())?;
        let Some(mut parent) = self.parent() else {
            tree::free(node);
            return None;
        };
        parent.add_child_ex(&node).force_readable_name(true).done();
        self.slots[index].get().node()
    }

    /// Makes no more nodes, and moves those that were made into `old`.
    pub fn stop(&self, old: &mut OldNodes) {
        for (index, slot) in self.slots.iter().enumerate() {
            match slot.replace(Slot::Unused) {
                Slot::Made(id) => old.add(id, Some(index)),
                Slot::Skipped => old.add_gone_spawns([index]),
                Slot::Unused | Slot::Waiting | Slot::Making => {}
            }
        }
    }

    fn make(&self, index: usize) -> Option<Gd<Node>> {
        let has_place = || self.parent.is_instance_valid() && self.ground.is_instance_valid();
        let spawn = has_place().then(|| &self.map.spawns()[index])?;
        let entry = self.scenes.of(&spawn.entry_id);
        let scene = entry.and_then(|entry| entry.scene.as_ref());
        let mut node = match scene {
            Some(scene) => tree::instantiate(scene)?,
            None => B::placeholder(&self.ground),
        };
        // The scene's `_init` may have freed the parent or the ground.
        if !has_place() {
            tree::free(node);
            return None;
        }
        // The name is the same on every peer, as RPCs need.
        node.set_name(&format!("{:?}{index}", spawn.kind));
        node.set_meta(SPAWN_META, &DungeonMapSpawn::wrap(&self.map, index).to_variant());
        let turns = scene.is_some() && entry.is_some_and(|entry| entry.turns_to_facing);
        let place = SpawnPlace {
            standout: 0.0,
            cells: spawn.rect,
            facing: turns.then_some(spawn.facing),
            height: self.floor_heights.get(&spawn.cell()).copied(),
        };
        B::place(&mut node, &self.parent, &self.ground, &self.map, place);
        Some(node)
    }
}

impl<B: SpawnBackend> Drop for SpawnInstances<B> {
    /// Nodes that were never added have no parent to free them.
    fn drop(&mut self) {
        let waiting = self.slots.iter().skip(self.next.get()).filter_map(|slot| slot.get().node());
        waiting.filter(|node| node.get_parent().is_none()).for_each(tree::free);
    }
}
