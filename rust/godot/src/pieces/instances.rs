//! The nodes of one level's pieces.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::tiling::KeptCells;
use godot::prelude::*;

use super::changing;
use super::placing::PlacedScene;
use super::scenes::PieceScene;
use crate::backend::{Content, PieceBackend};
use crate::util::tree;

/// Metadata of a piece's root: its index among the map's pieces.
const PIECE_META: &str = "dungeon_piece";

/// Making a node runs its script, which may call the generator, so the lists change behind
/// `&self`.
pub struct PieceInstances<B: PieceBackend> {
    map: Arc<Map>,
    scenes: HashMap<String, PieceScene>,
    ground: Gd<B::Layer>,
    waiting: RefCell<VecDeque<KeptCells<Content<B>>>>,
    /// `None` once the level is over.
    added: RefCell<Option<Vec<InstanceId>>>,
}

impl<B: PieceBackend> PieceInstances<B> {
    pub fn new(
        map: Arc<Map>,
        scenes: HashMap<String, PieceScene>,
        kept_cells: Vec<KeptCells<Content<B>>>,
        ground: Gd<B::Layer>,
    ) -> Self {
        let (waiting, added) = (RefCell::new(kept_cells.into()), RefCell::new(Some(Vec::new())));
        Self { map, scenes, ground, waiting, added }
    }

    pub fn are_added(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    /// Makes the next piece a child of the ground.
    pub fn add_next(&self) {
        let Some(kept) = self.waiting.borrow_mut().pop_front() else { return };
        let piece = &self.map.plan().pieces[kept.piece];
        let piece_scene = self.scenes.get(&piece.id).filter(|_| self.ground.is_instance_valid());
        let Some(placed) =
            piece_scene.and_then(|own| PlacedScene::new::<B>(own, piece, &kept, &self.ground))
        else {
            return;
        };
        let mut node = placed.root.clone();
        let place = self.next_place();
        match self.added.borrow_mut().as_mut() {
            Some(added) => added.push(node.instance_id()),
            None => return tree::free(node),
        }
        // The same on every peer, as RPCs need.
        node.set_name(&format!("Piece{}", self.index_in_level(kept.piece)));
        node.set_meta(PIECE_META, &self.index_in_level(kept.piece).to_variant());
        let mut ground = self.ground.clone().upcast::<Node>();
        ground.add_child_ex(&node).force_readable_name(true).done();
        if node.is_instance_valid() && node.get_parent().as_ref() == Some(&ground) {
            let last = ground.get_child_count() - 1;
            ground.move_child(&node, place.min(last));
            placed.keep_changes();
        }
    }

    /// Has a piece show `new` in place of `old`. Its node may be baked, or still to be made.
    pub fn change(&self, old: &KeptCells<Content<B>>, new: KeptCells<Content<B>>) {
        if *old == new || self.added.borrow().is_none() || !self.ground.is_instance_valid() {
            return;
        }
        if let Some(waiting) = self.waiting.borrow_mut().iter_mut().find(|it| it.piece == new.piece)
        {
            return *waiting = new;
        }
        let index = self.index_in_level(new.piece).to_variant();
        let is_root = |node: &Gd<Node>| {
            node.has_meta(PIECE_META)
                && node.get_meta(PIECE_META) == index
                && !node.is_queued_for_deletion()
        };
        let root = self.ground.upcast_ref::<Node>().get_children().iter_shared().find(is_root);
        if let Some((root, scene)) =
            root.zip(self.scenes.get(&self.map.plan().pieces[new.piece].id))
        {
            changing::change::<B>(&root, scene, [old, &new]);
        }
    }

    fn index_in_level(&self, piece: usize) -> i64 {
        self.map.as_storey().map_or(piece, |storey| storey.level_piece(piece)) as i64
    }

    /// Pieces are drawn after the layers that lie on the ground, and before its other children,
    /// such as a player.
    fn next_place(&self) -> i32 {
        let ground = self.ground.upcast_ref::<Node>();
        let last = self.added.borrow().as_ref().and_then(|added| added.last().copied());
        let after = last.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let is_layer = |&index: &i32| {
            ground.get_child(index).is_some_and(|own| own.try_cast::<B::Layer>().is_ok())
        };
        let after_layers = || (0..ground.get_child_count()).take_while(is_layer).count() as i32;
        after.map_or_else(after_layers, |last| last.get_index() + 1)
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
}
