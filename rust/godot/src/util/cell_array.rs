//! A list of cells as the result of a method that games call in every turn.

use dungeon_core::Cell;
use godot::builtin::inner::InnerArray;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::convert::ToEngine;

/// As [`convert::cells`](super::convert::cells), with one call to the engine for each cell. gdext
/// makes at least two, which take longer than finding the visible cells does.
pub fn cell_array(cells: &[Cell]) -> Array<Vector2i> {
    let mut array = Array::<Vector2i>::new();
    let size = cells.len() as i64;
    if size == 0 || InnerArray::from_outer_typed(&array).resize(size) != 0 {
        return array;
    }
    // SAFETY: nothing shares the array, and its `size` variants lie in a row. Each holds a Vector2i,
    // which needs no destructor, and gets another.
    unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0).cast::<Variant>();
        let write = sys::builtin_fn!(vector2i_to_variant);
        for (index, cell) in cells.iter().enumerate() {
            write(first.add(index).cast(), cell.to_engine().sys_mut());
        }
    }
    array
}
