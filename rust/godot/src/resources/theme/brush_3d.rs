use dungeon_core::base::check;
use dungeon_core::tiling::{ItemBrush, Variants};
use dungeon_core::{Result, refuse};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use crate::util::property::List;

/// Chooses the MeshLibrary items for one kind of cell, such as walls, in a [DungeonTheme3D].
///
/// This example places item 0 on about 90% of the floor cells, and item 4 on the rest:
///
/// ```gdscript
/// theme.floor_brush = DungeonBrush3D.new()
/// theme.floor_brush.items = [0, 4]
/// theme.floor_brush.weights = [9.0, 1.0]
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonBrush3D {
    /// The ids of the MeshLibrary items to place. Each cell gets a random item, picked by
    /// [member weights].
    #[export]
    items: List<i64>,
    /// How often each item is picked, relative to the other items. The weights are in the same
    /// order as [member items]. An item without a weight has a weight of 1.
    #[export]
    weights: List<f64>,
    /// An extra rotation for every mesh of this brush, in steps of 90 degrees, counter-clockwise
    /// when seen from above. Use it if your meshes face the wrong way.
    #[export(range = (0.0, 3.0, 1.0))]
    quarter_turns: i64,
    base: Base<Resource>,
}

impl DungeonBrush3D {
    pub fn is_empty(&self) -> bool {
        self.items.0.is_empty()
    }

    /// The brush as the core knows it, or `None` if it is empty.
    pub fn read(&self, library: &Gd<MeshLibrary>) -> Result<Option<ItemBrush>> {
        let (items, weights) = (&self.items.0, &self.weights.0);
        if weights.len() > items.len() {
            refuse!(
                "weights has {} values for {} items. Remove the extra weights.",
                weights.len(),
                items.len()
            );
        }
        let known = library.get_item_list();
        let read = |(index, item): (usize, i64)| {
            let weight = weights.get(index).unwrap_or(1.0);
            check::weight(&format!("weights[{index}]"), weight)?;
            match u16::try_from(item) {
                Ok(id) if known.contains(i32::from(id)) => Ok((id, weight)),
                _ => refuse!(
                    "item {item} is not in the MeshLibrary, whose ids are {known}. Use one of those, up to 65535."
                ),
            }
        };
        let items = Variants::of_weights(
            "items",
            items.iter_shared().enumerate().map(read).collect::<Result<_>>()?,
        )?;
        Ok(items.map(|items| ItemBrush {
            items,
            quarter_turns: self.quarter_turns.rem_euclid(4) as u8,
        }))
    }
}
