//! Hides the nodes that stand out of sight.
//!
//! No signal says that a node has moved, so each is asked for its position. The nodes near the eye
//! are asked in every frame, and the others in turn.

use std::collections::HashMap;

use dungeon_core::map::Spawn;
use dungeon_core::{Cell, Rect, Size};
use godot::prelude::*;

use super::placement::Placement;
use super::sight::Sight;
use crate::backend::FogBackend;
use crate::util::{hiding, tree};

/// How many nodes are asked in one frame, however far away they were.
const FAR_NODES_IN_FRAME: usize = 256;
/// How many hidden nodes are hidden again in one frame, for the children that they have got since.
const RENEWALS_IN_FRAME: usize = 8;
/// A node counts as near up to this many cells beyond the radius of sight.
const NEAR_MARGIN: u64 = 8;

#[derive(Default)]
pub struct HiddenNodes {
    list: Vec<Watched>,
    /// The place of each node in `list`.
    places: HashMap<InstanceId, usize>,
    frame: usize,
}

struct Watched {
    id: InstanceId,
    size: Size,
    /// The bit of its kind, if it is a spawn.
    kind_bit: i64,
    /// Where it was last. It is asked at once while this is unknown.
    cell: Option<Cell>,
    is_hidden: bool,
}

/// What decides which nodes are shown.
pub struct Rule<'a> {
    pub sight: &'a Sight,
    pub radius: u64,
    pub placement: Placement,
    /// The bits of the kinds that are shown on any revealed cell.
    pub remembered_kinds: i64,
}

impl HiddenNodes {
    pub fn add(&mut self, id: InstanceId, spawn: Option<&Spawn>) {
        self.places.entry(id).or_insert_with(|| {
            let size = spawn.map_or(Size::square(1), |spawn| spawn.rect.size());
            let kind_bit = spawn.map_or(0, |spawn| 1 << spawn.kind as i64);
            self.list.push(Watched { id, size, kind_bit, cell: None, is_hidden: false });
            self.list.len() - 1
        });
    }

    pub fn is_hidden(&self, id: InstanceId) -> bool {
        self.places.get(&id).is_some_and(|&place| self.list[place].is_hidden)
    }

    pub fn show_all<B: FogBackend>(&mut self) {
        for watched in &mut self.list {
            watched.cell = None;
            if std::mem::take(&mut watched.is_hidden) {
                tree::node_with_id(watched.id).into_iter().for_each(|it| set_drawn::<B>(it, true));
            }
        }
    }

    pub fn update<B: FogBackend>(&mut self, rule: &Rule) {
        self.frame = self.frame.wrapping_add(1);
        let [asked, renewed] = [FAR_NODES_IN_FRAME, RENEWALS_IN_FRAME].map(|count| {
            let group = self.frame % self.list.len().div_ceil(count).max(1);
            group * count..(group + 1) * count
        });
        let is_near = |cell: Cell| {
            // A node may be seen on another storey, through a stairwell.
            let map = rule.sight.fog.memory().level().map(|it| it.original());
            let flat = |cell| map.map_or(cell, |map| map.in_storey(cell));
            let gap = |eye: Cell| cell.x.abs_diff(eye.x).max(flat(cell).y.abs_diff(flat(eye).y));
            rule.sight.eye.is_some_and(|eye| u64::from(gap(eye)) <= rule.radius + NEAR_MARGIN)
        };
        let mut freed = Vec::new();
        for (place, watched) in self.list.iter_mut().enumerate() {
            let is_renewed = renewed.contains(&place);
            if is_renewed || asked.contains(&place) || watched.cell.is_none_or(is_near) {
                match tree::node_with_id(watched.id) {
                    Some(node) => watched.update::<B>(node, rule, is_renewed),
                    None => freed.push(place),
                }
            }
        }
        for place in freed.into_iter().rev() {
            self.places.remove(&self.list.swap_remove(place).id);
            self.places.extend(self.list.get(place).map(|moved| (moved.id, place)));
        }
    }
}

impl Watched {
    fn update<B: FogBackend>(&mut self, node: Gd<Node>, rule: &Rule, is_renewed: bool) {
        let position = Some(node.clone()).filter(|it| it.is_inside_tree()).and_then(B::position_of);
        let cells = position.map(|position| rule.placement.cells_at(position, self.size));
        self.cell = cells.map(Rect::top_left);
        let fog = &rule.sight.fog;
        let is_shown = |cell| match self.kind_bit & rule.remembered_kinds {
            0 => fog.is_in_sight(cell),
            _ => fog.memory().is_revealed(cell),
        };
        // A gate lies on several cells, and is seen if any of them is.
        let is_hidden = cells.is_some_and(|cells| !cells.cells().any(is_shown))
            // In 2D, a position does not tell that a node is on another storey.
            || hiding::is_hidden(&node);
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden || is_hidden && is_renewed
        {
            set_drawn::<B>(node, !is_hidden);
        }
    }
}

fn set_drawn<B: FogBackend>(node: Gd<Node>, is_drawn: bool) {
    let children = node.get_children_ex().include_internal(true).done();
    // What a viewport draws is no part of the level.
    let children = children.iter_shared().filter(|child| !child.is_class("Viewport"));
    children.for_each(|child| set_drawn::<B>(child, is_drawn));
    B::set_drawn(node, is_drawn);
}
