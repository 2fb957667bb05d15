//! The nodes of one level's pieces.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::tiling::Outfit;
use godot::prelude::*;

use super::fitting::Fitted;
use super::space::{Ink, Space};
use super::wardrobe::Costume;
use crate::nodes;

/// Metadata of a piece's root: its index among the map's pieces.
const PIECE_META: &str = "dungeon_piece";

/// Making a node runs its script, which may call the generator, so a troupe is shared and changes
/// behind `&self`.
pub struct Troupe<M: Space> {
    map: Arc<Map>,
    costumes: HashMap<String, Costume>,
    ground: Gd<M::Layer>,
    waiting: RefCell<VecDeque<Outfit<Ink<M>>>>,
    /// `None` once the level is over.
    entered: RefCell<Option<Vec<InstanceId>>>,
}

impl<M: Space> Troupe<M> {
    pub fn new(
        map: Arc<Map>,
        costumes: HashMap<String, Costume>,
        outfits: Vec<Outfit<Ink<M>>>,
        ground: Gd<M::Layer>,
    ) -> Self {
        let (waiting, entered) = (RefCell::new(outfits.into()), RefCell::new(Some(Vec::new())));
        Self { map, costumes, ground, waiting, entered }
    }

    pub fn has_entered(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    /// Makes the next piece a child of the ground.
    pub fn enter_next(&self) {
        let Some(outfit) = self.waiting.borrow_mut().pop_front() else { return };
        let piece = &self.map.plan().pieces[outfit.piece];
        let costume = self.costumes.get(&piece.id).filter(|_| self.ground.is_instance_valid());
        let Some(fitted) =
            costume.and_then(|own| Fitted::new::<M>(own, piece, &outfit, &self.ground))
        else {
            return;
        };
        let mut node = fitted.root.clone();
        let place = self.next_place();
        match self.entered.borrow_mut().as_mut() {
            Some(entered) => entered.push(node.instance_id()),
            None => return nodes::free(node),
        }
        // The same on every peer, as RPCs need.
        node.set_name(&format!("Piece{}", outfit.piece));
        node.set_meta(PIECE_META, &(outfit.piece as i64).to_variant());
        let mut ground = self.ground.clone().upcast::<Node>();
        ground.add_child_ex(&node).force_readable_name(true).done();
        if node.is_instance_valid() && node.get_parent().as_ref() == Some(&ground) {
            let last = ground.get_child_count() - 1;
            ground.move_child(&node, place.min(last));
            fitted.keep_changes();
        }
    }

    /// Pieces are drawn after the layers that lie on the ground, and before its other children,
    /// such as a player.
    fn next_place(&self) -> i32 {
        let ground = self.ground.upcast_ref::<Node>();
        let last = self.entered.borrow().as_ref().and_then(|entered| entered.last().copied());
        let after = last.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let is_layer = |&index: &i32| {
            ground.get_child(index).is_some_and(|own| own.try_cast::<M::Layer>().is_ok())
        };
        let after_layers = || (0..ground.get_child_count()).take_while(is_layer).count() as i32;
        after.map_or_else(after_layers, |last| last.get_index() + 1)
    }

    /// Gives up every node that it made.
    pub fn disband(&self) -> Vec<InstanceId> {
        self.waiting.take();
        self.entered.take().unwrap_or_default()
    }
}
