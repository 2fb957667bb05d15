//! A list of cells as a parameter of a method.

use dungeon_core::{Cell, Result, refuse};
use godot::builtin::AnyArray;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

use super::convert;

/// An `Array[Vector2i]` parameter that also takes an untyped array, as the engine's own do. It is
/// none if the array holds anything else.
#[derive(Clone, Debug)]
pub struct CellList(Option<Vec<Vector2i>>);

impl Default for CellList {
    fn default() -> Self {
        Self(Some(Vec::new()))
    }
}

impl CellList {
    /// `name` is the parameter's, for the error.
    pub fn read(self, name: &str) -> Result<Vec<Cell>> {
        let Some(cells) = self.0 else {
            refuse!("{name} holds something that is no cell. Pass Vector2i only.");
        };
        Ok(cells.into_iter().map(convert::cell).collect())
    }
}

impl GodotConvert for CellList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Vector2i>::godot_shape()
    }
}

impl FromGodot for CellList {
    fn try_from_godot(array: AnyArray) -> std::result::Result<Self, ConvertError> {
        Ok(Self(array.iter_shared().map(|element| element.try_to().ok()).collect()))
    }
}

impl ToGodot for CellList {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        let cells: Array<Vector2i> = self.0.iter().flatten().copied().collect();
        cells.into_read_only().upcast_any_array()
    }
}

// SAFETY: a default argument must share nothing that can change. This is plain data, a clone is a
// copy, and the array that the engine gets is read-only.
unsafe impl GodotImmutable for CellList {}
