use dungeon_core::base::check;
use dungeon_core::tiling::{ItemBrush, Variants};
use dungeon_core::{Result, refuse};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use super::kit_fitting::RawBrush;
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
    /// Moves every mesh of this brush, and its collision. The axes are those of the mesh after
    /// [member quarter_turns], so +Z points away from a wall. Edge walls and wall decoration are
    /// first moved into place by their measured size, and this offset is added.
    #[export]
    offset: Vector3,
    base: Base<Resource>,
}

impl DungeonBrush3D {
    pub fn is_empty(&self) -> bool {
        self.items.0.is_empty()
    }

    /// `None` if the brush is empty.
    pub(super) fn read(&self, library: &Gd<MeshLibrary>) -> Result<Option<RawBrush>> {
        for (axis, length) in "xyz".chars().zip(self.offset.to_array()) {
            check::within(&format!("offset.{axis}"), length, -1_000_000.0..=1_000_000.0)?;
        }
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
        let (quarter_turns, offset) = (self.quarter_turns.rem_euclid(4) as u8, self.offset);
        Ok(items.map(|items| RawBrush { brush: ItemBrush { items, quarter_turns }, offset }))
    }
}
