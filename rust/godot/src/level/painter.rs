//! Writes the layers of a level into their targets.

use std::cell::{Cell, RefCell};

use dungeon_core::tiling::Painting;
use godot::prelude::*;

use super::layer_cells::{Difference, LayerCells};
use super::targets::{EDGES, GROUND, SURFACE_ART, Targets, replace_library};
use crate::backend::{PaintBackend, Painted, SurfaceArtBackend};
use crate::util::y_sort::{self, Sorting};

/// What a layer's node needs, beside its cells.
pub struct Fitting<B: PaintBackend> {
    /// `None` for a layer that can have no cells.
    pub library: Option<Gd<B::Library>>,
    /// A floor cell of the ground, for a layer that is fitted to the floor.
    pub floor: Option<Painted<B>>,
}

/// One layer of a level.
pub struct Layer<B: PaintBackend> {
    /// An index into the list of [`Targets`]. No two layers share a target.
    pub target: usize,
    pub fitting: RefCell<Fitting<B>>,
    /// The theme's, if it replaces the ground's.
    pub cell_size: Option<Vector3>,
    pub sorting: Sorting,
    /// How far an internal node lies from the ground, in cells. Y is up, and Z runs down the map.
    pub offset: Vector3,
    pub cells: RefCell<LayerCells<Painted<B>>>,
}

/// Adding a node and setting a layer's properties emit signals, whose handlers may begin another
/// level or free a target. So a painter is shared, and checks after each such call that it may go on.
pub struct Painter<B: PaintBackend> {
    pub targets: Targets<B>,
    pub layers: Vec<Layer<B>>,
    knows_cells: Cell<bool>,
    is_stopped: Cell<bool>,
}

impl<B: SurfaceArtBackend> Painter<B> {
    /// Without `knows_cells`, the targets are painted already, and `layers` have no cells.
    pub fn new(targets: Targets<B>, layers: Vec<Layer<B>>, knows_cells: bool) -> Self {
        Self { targets, layers, knows_cells: Cell::new(knows_cells), is_stopped: Cell::new(false) }
    }

    pub fn knows_cells(&self) -> bool {
        self.knows_cells.get()
    }

    /// Takes `painting` for what the targets hold, and writes nothing.
    pub fn assume(&self, mut painting: Painting<Painted<B>>) {
        for (target, cells) in painting.layers_mut().into_iter().enumerate() {
            self.layer(target).cells.replace(LayerCells::new(std::mem::take(cells), B::cell_of));
        }
        self.knows_cells.set(true);
    }

    pub fn layer(&self, target: usize) -> &Layer<B> {
        self.layers.iter().find(|layer| layer.target == target).expect("each target has a layer")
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
                B::replace(&mut node, &layer.cells.borrow().all());
            }
        }
    }

    /// Gives each of `cells` what `painted` has for it, and writes only those that differ. So what a
    /// designer has changed in a baked level stays wherever it can.
    pub fn repaint(&self, target: usize, cells: &[dungeon_core::Cell], painted: &[Painted<B>]) {
        let layer = self.layer(target);
        if !self.may_go_on() || layer.fitting.borrow().library.is_none() {
            return;
        }
        let was_empty = layer.cells.borrow().count() == 0;
        let Difference { old, new } = layer.cells.borrow_mut().replace(cells, painted);
        if old.is_empty() && new.is_empty() {
            return;
        }
        let node = self.targets.layer(target).filter(|_| !was_empty);
        if let Some(mut node) = node.or_else(|| self.prepare(layer)) {
            let places = B::places_of(&node, &old);
            B::erase(&mut node, &places);
            B::add(&mut node, &new);
        }
    }

    /// Gives a layer another library, in which its cells have the same ids.
    pub fn refit(&self, target: usize, fitting: Fitting<B>) {
        let layer = self.layer(target);
        let is_same = layer.fitting.borrow().library == fitting.library;
        layer.fitting.replace(fitting);
        if let Some(mut node) = (!is_same).then(|| self.prepare(layer)).flatten() {
            B::replace(&mut node, &layer.cells.borrow().all());
        }
    }

    /// The node of `layer`, with its library and properties set. An internal node is made only
    /// for a layer that has cells. `None` also if the painter may not go on.
    pub fn prepare(&self, layer: &Layer<B>) -> Option<Gd<B::Layer>> {
        let is_needed = layer.target == GROUND || layer.cells.borrow().count() > 0;
        let mut target = match self.may_go_on().then_some(is_needed)? {
            true => self.targets.layer_or_new(layer.target),
            false => self.targets.layer(layer.target)?,
        };
        let mut node = self.still_ours(&target)?.upcast::<Node>();
        let is_internal = layer.target != GROUND && self.targets.list[layer.target].given.is_none();
        let is_fitted = layer.target == SURFACE_ART;
        if is_internal {
            self.targets.copy_model(layer.target, &mut node);
        } else if !is_fitted && layer.target != EDGES {
            B::set_cell_size(&mut target, layer.cell_size);
        }
        y_sort::set_sorting(&mut self.still_ours(&target)?.upcast(), layer.sorting);
        // The generator's children, such as spawns, are sorted with a ground that is one of them.
        if layer.sorting == Sorting::Floor && self.is_below_host(&node) {
            self.targets.host.clone().set("y_sort_enabled", &true.to_variant());
        }
        let (library, floor) = {
            let fitting = layer.fitting.borrow();
            (fitting.library.to_variant(), fitting.floor)
        };
        if library.is_nil() {
            return self.still_ours(&target);
        }
        if self.still_ours(&target)?.upcast::<Node>().get(B::LIBRARY) != library {
            // The old cells may not exist in the new library.
            B::replace(&mut target, &[]);
            replace_library::<B>(&mut node, &library);
        }
        if is_fitted {
            B::fit(&mut self.still_ours(&target)?, &self.targets.ground(), floor.as_ref());
        }
        if layer.target == EDGES {
            B::fit_edges(&mut self.still_ours(&target)?, &self.targets.ground());
        }
        if is_internal && layer.offset != Vector3::ZERO {
            B::set_offset(&mut self.still_ours(&target)?, layer.offset);
        }
        self.still_ours(&target)
    }

    /// An internal ground may still wait to be added to the host.
    fn is_below_host(&self, ground: &Gd<Node>) -> bool {
        self.targets.list[GROUND].given.is_none()
            || ground.get_parent().as_ref() == Some(&self.targets.host)
    }

    fn may_go_on(&self) -> bool {
        !self.is_stopped.get() && self.targets.are_alive()
    }

    fn still_ours(&self, node: &Gd<B::Layer>) -> Option<Gd<B::Layer>> {
        (self.may_go_on() && node.is_instance_valid()).then(|| node.clone())
    }
}
