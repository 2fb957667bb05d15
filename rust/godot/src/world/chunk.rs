//! One chunk as it is shown in the scene.

use std::cell::{self, RefCell};
use std::rc::Rc;

use dungeon_core::map::{EditResult, EditedMap};
use dungeon_core::{Cell, Result};
use godot::prelude::*;

use super::looks::Look;
use super::space::Space;
use super::spawns::{LiveSpawn, LiveSpawns};
use crate::backend::WorldBackend;
use crate::level::{ChunkBuild, ChunkRegion, Clearance, Level};
use crate::util::convert::ToEngine;

/// The metadata under which a spawned node carries its chunk.
const CHUNK_META: &str = "dungeon_chunk";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Painting,
    /// Its pieces and decoration get their nodes.
    Furnishing,
    /// With the index of the next spawn.
    Spawning(usize),
    /// The engine does not answer queries about it yet.
    Settling,
    Ready,
    Unloaded,
}

pub struct Chunk<B: WorldBackend> {
    pub place: Cell,
    pub stage: cell::Cell<Stage>,
    pub holder: Gd<Node>,
    pub look: Rc<Look<B>>,
    pub level: Level<B>,
    pub region: Option<ChunkRegion<B>>,
    /// What its painting and its mesh fell short of.
    pub warnings: Vec<String>,
    /// What its layers show, with the neighbours as they were then.
    shown: RefCell<EditedMap>,
    has_old_mesh: cell::Cell<bool>,
}

impl<B: WorldBackend> Chunk<B> {
    /// Its nodes have no parent yet.
    pub fn new(
        place: Cell,
        look: Rc<Look<B>>,
        build: ChunkBuild<B>,
        space: &Space,
        clearance: Option<Clearance>,
    ) -> Self {
        let ChunkBuild { mut result, mesh, skipped } = build;
        let (holder, plane) = (B::new_holder(), B::plane_of(space.floor));
        let chunk = Self {
            place,
            stage: Stage::Painting.into(),
            region: mesh.zip(clearance).map(|(mesh, it)| ChunkRegion::new(mesh, plane, it)),
            warnings: std::mem::take(&mut result.warnings),
            shown: result.map.clone().into(),
            has_old_mesh: false.into(),
            level: look.of_chunks.level(&holder, result, &skipped),
            holder,
            look,
        };
        chunk.place_in(space);
        chunk
    }

    /// The same on every peer, as RPCs need.
    pub fn name(&self, prefix: &str) -> String {
        format!("{prefix}_{}_{}", self.place.x, self.place.y)
    }

    pub fn is_painted(&self) -> bool {
        (Stage::Furnishing..Stage::Unloaded).contains(&self.stage.get())
    }

    /// Moves its layers and its navigation to where `space` has the chunk.
    pub fn place_in(&self, space: &Space) {
        if self.holder.is_instance_valid() {
            let mut holder = self.holder.clone();
            B::set_transform(
                &mut holder,
                Transform3D::IDENTITY.translated(space.offset(self.place)),
            );
            holder.reset_physics_interpolation();
        }
        self.region.iter().for_each(|region| region.show(space.corner(self.place)));
    }

    /// Gives the spawn with that index its node, and returns the node if it is still there afterwards.
    pub fn spawn(&self, index: usize, spawns: &LiveSpawns) -> Option<Gd<Node>> {
        if let Some(mut node) = self.level.spawns.node(index) {
            let name = self.name(&node.get_name().to_string());
            node.set_name(&name);
            node.set_meta(CHUNK_META, &self.place.to_engine().to_variant());
            let cell = self.shown.borrow().original().spawns()[index].cell();
            spawns.add(LiveSpawn { node: node.instance_id(), chunk: self.place, index, cell });
        }
        (self.stage.get() != Stage::Unloaded).then(|| self.level.spawns.add_next())?
    }

    /// Paints again what differs in `map`, which knows its neighbours.
    pub fn show(&self, map: EditedMap) -> Result<()> {
        let old = self.shown.replace(map.clone());
        if self.region.as_ref().is_some_and(|it| !map.changes_since(&old, it.reach()).is_empty()) {
            self.has_old_mesh.set(true);
        }
        // A wall of the neighbour changes with a cell one step further.
        let cells = map.changes_since(&old, self.level.paint_reach() + 1);
        if cells.is_empty() || !self.level.has_targets() {
            return Ok(());
        }
        self.level.show_edit(&old, &EditResult { map, cells, walls: Vec::new(), storey: 0 })
    }

    /// Has the navigation mesh show the edits so far. `gone` gives the gone spawns of the map.
    pub fn update_region(
        &self,
        space: impl FnOnce() -> Space,
        gone: impl FnOnce(&EditedMap) -> Vec<usize>,
    ) {
        if let Some(region) = self.region.as_ref().filter(|_| self.has_old_mesh.take()) {
            let map = self.shown.borrow().clone();
            region.rebuild(&map, self.level.decoration_obstacles(), &gone(&map));
            region.show(space().corner(self.place));
        }
    }

    /// Whether its collision and navigation answer queries. Ask once a frame.
    pub fn has_settled(&self) -> bool {
        let map = self.shown.borrow().original().clone();
        let answers = |ground| self.region.as_ref().is_none_or(|it| it.answers(&ground, &map));
        let has_region = self.level.ground().is_some_and(answers);
        self.level.has_settled() && has_region
    }
}
