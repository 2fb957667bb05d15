//! Writes the layers of a level into their targets.

use std::cell::{Cell, RefCell};

use dungeon_core::Rect;
use godot::prelude::*;

use super::layer_cells::LayerCells;
use super::targets::{GROUND, SURFACE_ART, Targets, copy_properties_except, replace_library};
use crate::backend::{PaintBackend, Painted, SurfaceArtBackend};

/// One layer of a level.
pub struct Layer<B: PaintBackend> {
    /// An index into the list of [`Targets`]. No two layers share a target.
    pub target: usize,
    /// `None` for a layer that has no cells and needs no library.
    pub library: Option<Gd<B::Library>>,
    /// A floor cell of the ground, for a layer that is fitted to the floor.
    pub floor: Option<Painted<B>>,
    /// How far an internal node lies from the ground, in cells. Y is up, and Z runs down the map.
    pub offset: Vector3,
    pub cells: RefCell<LayerCells<Painted<B>>>,
}

/// Adding a node and setting a layer's properties emit signals, whose handlers may begin another
/// level or free a target. So a painter is shared, and checks after each such call that it may go on.
pub struct Painter<B: PaintBackend> {
    pub targets: Targets<B>,
    pub layers: Vec<Layer<B>>,
    is_stopped: Cell<bool>,
}

impl<B: SurfaceArtBackend> Painter<B> {
    pub fn new(targets: Targets<B>, layers: Vec<Layer<B>>) -> Self {
        Self { targets, layers, is_stopped: Cell::new(false) }
    }

    /// From now on, the targets belong to another level.
    pub fn stop(&self) {
        self.is_stopped.set(true);
    }

    /// Replaces all cells of the targets.
    pub fn paint_all(&self) {
        self.targets.clear_unused();
        for layer in &self.layers {
            if let Some(mut node) = self.prepare(layer) {
                B::replace(&mut node, layer.cells.borrow().all());
            }
        }
    }

    /// Gives each layer the cells that its counterpart in `source` has inside `rect`. No cell
    /// outside `rect` is written.
    pub fn repaint(&self, rect: Rect, source: &[Layer<B>]) {
        for (layer, source) in self.layers.iter().zip(source) {
            let new = source.cells.borrow().within(rect);
            let old = layer.cells.borrow_mut().replace(rect, &new);
            if let Some(mut node) = self.prepare(layer) {
                let places = B::places_of(&node, &old);
                B::erase(&mut node, &places);
                B::add(&mut node, &new);
            }
        }
    }

    /// The node of `layer`, with its library and properties set. An internal node is made only
    /// for a layer that has cells. `None` also if the painter may not go on.
    pub fn prepare(&self, layer: &Layer<B>) -> Option<Gd<B::Layer>> {
        let is_needed = layer.target == GROUND || !layer.cells.borrow().all().is_empty();
        let mut target = match self.may_go_on().then_some(is_needed)? {
            true => self.targets.layer_or_new(layer.target),
            false => self.targets.layer(layer.target)?,
        };
        let mut node = self.still_ours(&target)?.upcast::<Node>();
        let is_internal = layer.target != GROUND && self.targets.list[layer.target].given.is_none();
        let is_fitted = layer.target == SURFACE_ART;
        if is_internal {
            let kept = if is_fitted { B::FITTED } else { &[] };
            copy_properties_except::<B>(&mut node, self.targets.ground().upcast_ref(), kept);
        }
        if layer.library.is_none() {
            return self.still_ours(&target);
        }
        let library = layer.library.to_variant();
        if self.still_ours(&target)?.upcast::<Node>().get(B::LIBRARY) != library {
            // The old cells may not exist in the new library.
            B::replace(&mut target, &[]);
            replace_library::<B>(&mut node, &library);
        }
        if is_fitted {
            B::fit(&mut self.still_ours(&target)?, &self.targets.ground(), layer.floor.as_ref());
        }
        if is_internal && layer.offset != Vector3::ZERO {
            B::set_offset(&mut self.still_ours(&target)?, layer.offset);
        }
        self.still_ours(&target)
    }

    fn may_go_on(&self) -> bool {
        !self.is_stopped.get() && self.targets.are_alive()
    }

    fn still_ours(&self, node: &Gd<B::Layer>) -> Option<Gd<B::Layer>> {
        (self.may_go_on() && node.is_instance_valid()).then(|| node.clone())
    }
}
