//! From a `layout` property to the core's layout.

use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::stack::StackLayout;
use dungeon_core::{Result, refuse};

use crate::pieces;
use crate::resources::layout::{LayoutResource, LayoutSlot};

/// The settings of the layout, or those of a default `DungeonBspLayout`. This may instantiate the
/// scenes of pieces, so the caller must have nothing bound.
pub fn read(slot: &LayoutSlot) -> Result<Arc<dyn Layout>> {
    let Some(resource) = slot.0.clone() else { return Ok(Arc::new(BspLayout::default())) };
    let class = resource.get_class();
    let Ok(layout) = resource.try_dynify::<dyn LayoutResource>() else {
        refuse!("layout is a {class}. Assign a layout such as DungeonBspLayout, or null.")
    };
    if let Some(slots) = slot.storey_layouts() {
        let storeys = slots.iter().enumerate().map(|(index, slot)| {
            read_storey(slot).map_err(|error| error.within(format!("layouts[{index}]")))
        });
        let stacked = storeys.collect::<Result<_>>().and_then(|it| layout.dyn_bind().stacked(it));
        return stacked.map_err(|error| error.within(class));
    }
    let pieces = slot.pieces().read_each(pieces::settings)?;
    layout.dyn_bind().settings(pieces).map_err(|error| error.within(class))
}

/// A stack may hold itself, so a stack in a stack is refused unread.
fn read_storey(slot: &LayoutSlot) -> Result<Arc<dyn Layout>> {
    match slot.storey_layouts() {
        Some(_) => Err(StackLayout::nesting_error()),
        None => read(slot),
    }
}
