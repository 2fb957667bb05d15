//! What all layout resources have in common, and the property that holds one.

use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::Piece;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::piece::PieceList;
use crate::util::property::property_type;

/// Implemented with `#[godot_dyn]`, which is all it takes for the inspector to offer a layout.
pub trait LayoutResource {
    /// The authored pieces, which are read while the layout is not bound.
    fn pieces(&self) -> PieceList {
        PieceList::default()
    }

    /// A copy of the settings, given the result of reading [`Self::pieces`]. The core checks
    /// their ranges.
    fn settings(&self, pieces: Vec<Piece>) -> Result<Arc<dyn Layout>>;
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

    pub fn pieces(&self) -> PieceList {
        let layout = self.read().and_then(|it| it.try_dynify::<dyn LayoutResource>().ok());
        layout.map(|layout| layout.dyn_bind().pieces()).unwrap_or_default()
    }
}
