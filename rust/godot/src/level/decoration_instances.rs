//! The nodes of one level's scene decorations.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use dungeon_core::map::EditedMap;
use dungeon_core::tiling::SceneDecoration;
use dungeon_core::{Cell, Direction, Map};
use godot::prelude::*;

use super::decoration_scenes::DecorationScenes;
use super::targets::{DECORATION, Targets, WALLS};
use crate::backend::SpawnBackend;
use crate::util::tree;

/// How the name of each node begins.
const NAME: &str = "Decoration_";
/// Metadata of a decoration's root, which a baked level saves: the X and the Y of its cell, and the
/// number of the direction of its face, or -1.
const PLACE_META: &str = "_dungeon_decoration";

type NodesByCell = HashMap<Cell, Vec<(SceneDecoration, InstanceId)>>;

/// Making a node runs its script, which may call the generator, so the lists change behind `&self`.
pub struct DecorationInstances<B: SpawnBackend> {
    map: Arc<Map>,
    scenes: DecorationScenes,
    ground: Gd<B::Layer>,
    /// The topmost of the user's layers, so that no wall is drawn over a decoration.
    parent: Gd<Node>,
    waiting: RefCell<VecDeque<SceneDecoration>>,
    /// `None` once the level is over.
    added: RefCell<Option<Vec<InstanceId>>>,
    /// Made for the first edit. It has baked nodes too.
    by_cell: RefCell<Option<NodesByCell>>,
    /// Where baked nodes may be.
    layers: Vec<InstanceId>,
}

impl<B: SpawnBackend> DecorationInstances<B> {
    pub fn new(
        map: Arc<Map>,
        scenes: DecorationScenes,
        placed: Vec<SceneDecoration>,
        targets: &Targets<B>,
    ) -> Self {
        let ground = targets.ground();
        let given = [DECORATION, WALLS].into_iter().find_map(|it| targets.list[it].given.clone());
        Self {
            map,
            scenes,
            parent: given.unwrap_or(ground.clone()).upcast(),
            ground,
            waiting: RefCell::new(placed.into()),
            added: RefCell::new(Some(Vec::new())),
            by_cell: RefCell::new(None),
            layers: targets.given().map(Gd::instance_id).collect(),
        }
    }

    pub fn are_added(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    pub fn add_next(&self) {
        let Some(placed) = self.waiting.borrow().front().copied() else { return };
        let has_place = || self.parent.is_instance_valid() && self.ground.is_instance_valid();
        let node =
            self.scenes.get(placed.scene).filter(|_| has_place()).and_then(tree::instantiate);
        // The scene's `_init` may have replaced the level, dug the cell or freed a layer.
        let is_wanted = self.waiting.borrow_mut().pop_front_if(|first| *first == placed).is_some();
        let Some(mut node) = node else { return };
        if !is_wanted || !has_place() {
            return tree::free(node);
        }
        self.added.borrow_mut().iter_mut().for_each(|added| added.push(node.instance_id()));
        self.by_cell.take();

        let SceneDecoration { cell, facing, is_on_face, .. } = placed;
        // The same on every peer, as RPCs need.
        let side = if is_on_face { format!("_{facing:?}") } else { String::new() };
        node.set_name(&format!("{NAME}{}_{}{side}", cell.x, cell.y));
        let face = if is_on_face { facing as i32 } else { -1 };
        node.set_meta(PLACE_META, &Vector3i::new(cell.x, cell.y, face).to_variant());
        B::place(&mut node, &self.parent, &self.ground, &self.map, B::decoration_place(&placed));
        self.parent.clone().add_child_ex(&node).force_readable_name(true).done();
    }

    /// Frees the decoration that `map` has lost by an edit of `cells`.
    pub fn remove_lost(&self, map: &EditedMap, cells: &[Cell]) {
        if self.added.borrow().is_none() {
            return;
        }
        self.waiting.borrow_mut().retain(|placed| !placed.is_lost(map));
        let mut by_cell = self.by_cell.borrow_mut();
        let by_cell = by_cell.get_or_insert_with(|| self.find_nodes());
        let near = cells.iter().flat_map(|&cell| cell.neighbors().into_iter().chain([cell]));
        for (placed, id) in near.filter_map(|cell| by_cell.get(&cell)).flatten() {
            let lost = tree::node_with_id(*id).filter(|_| placed.is_lost(map));
            lost.into_iter().for_each(|mut node| node.queue_free());
        }
    }

    /// The nodes that were made so far and still exist.
    pub fn nodes(&self) -> Vec<Gd<Node>> {
        self.added.borrow().iter().flatten().filter_map(|&id| tree::node_with_id(id)).collect()
    }

    /// Makes no more nodes, and gives up those that were made.
    pub fn stop(&self) -> Vec<InstanceId> {
        self.waiting.take();
        self.added.take().unwrap_or_default()
    }

    fn find_nodes(&self) -> NodesByCell {
        let mut nodes = self.nodes();
        if nodes.is_empty() {
            let layers = self.layers.iter().filter_map(|&id| tree::node_with_id(id));
            layers.for_each(|layer| nodes.extend(layer.get_children().iter_shared()));
        }
        let mut by_cell = NodesByCell::new();
        for node in nodes.iter().filter(|node| node.has_meta(PLACE_META)) {
            let Ok(Vector3i { x, y, z }) = node.get_meta(PLACE_META).try_to() else { continue };
            let (cell, facing) = (Cell::new(x, y), Direction::Right.turned(z & 3));
            let placed =
                SceneDecoration { cell, facing, is_on_face: z >= 0, standout: 0, scene: 0 };
            by_cell.entry(cell).or_default().push((placed, node.instance_id()));
        }
        by_cell
    }
}

/// Whether `path` ends in the name of a decoration's node, which may be freed by now.
pub fn is_decoration_path(path: &NodePath) -> bool {
    path.to_string().rsplit('/').next().is_some_and(|name| name.starts_with(NAME))
}
