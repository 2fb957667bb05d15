//! What all layout resources have in common, and the property that holds one.

use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::piece::PieceList;
use crate::util::property::{Resources, property_type};

/// Implemented with `#[godot_dyn]`, which is all it takes for the inspector to offer a layout.
pub trait LayoutResource {
    /// The authored pieces, which are read while the layout is not bound.
    fn pieces(&self) -> PieceList {
        PieceList::default()
    }

    /// A copy of the settings, given the result of reading [`Self::pieces`]. The core checks
    /// their ranges.
    fn settings(&self, pieces: Vec<Piece>) -> Result<Arc<dyn Layout>>;

    /// `Some` for a stack: its layouts, which are read while the stack is not bound.
    fn storey_layouts(&self) -> Option<Vec<LayoutSlot>> {
        None
    }

    /// As [`Self::settings`], given the result of reading [`Self::storey_layouts`].
    fn stacked(&self, _layouts: Vec<Arc<dyn Layout>>) -> Result<Arc<dyn Layout>> {
        self.settings(Vec::new())
    }
}

/// A `layout` property. The inspector offers only layouts, and any other resource that a script
/// assigns gives an error when it is used.
#[derive(Clone, Default)]
pub struct LayoutSlot(pub Option<Gd<Resource>>);

property_type!([] LayoutSlot, via Option<Gd<Resource>>, seen as Option<DynGd<Resource, dyn LayoutResource>>);

impl LayoutSlot {
    fn read(&self) -> Option<Gd<Resource>> {
        self.0.clone()
    }

    fn write(&mut self, resource: Option<Gd<Resource>>) {
        self.0 = resource;
    }

    /// `Some` if it holds a stack.
    pub fn storey_layouts(&self) -> Option<Vec<Self>> {
        self.read()?.try_dynify::<dyn LayoutResource>().ok()?.dyn_bind().storey_layouts()
    }

    pub fn pieces(&self) -> PieceList {
        let layout = self.read().and_then(|it| it.try_dynify::<dyn LayoutResource>().ok());
        layout.map(|layout| layout.dyn_bind().pieces()).unwrap_or_default()
    }
}

/// A `layouts` property, with a [`LayoutSlot`] in each element.
#[derive(Default)]
pub struct LayoutSlots(Resources<Resource>);

property_type!([] LayoutSlots, via AnyArray, seen as Array<Option<DynGd<Resource, dyn LayoutResource>>>);

impl LayoutSlots {
    fn read(&self) -> AnyArray {
        self.0.read()
    }

    fn write(&mut self, value: AnyArray) {
        self.0.write(value);
    }

    pub fn list(&self) -> Vec<LayoutSlot> {
        self.0.0.iter_shared().map(LayoutSlot).collect()
    }
}
