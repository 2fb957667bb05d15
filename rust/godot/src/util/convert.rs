//! Between the core's values and Godot's.

use dungeon_core::{Cell, Direction, Map, Rect, Result, Size, Span, refuse};
use godot::prelude::*;

/// A core value that Godot has a type for.
pub trait ToEngine {
    type Engine;
    fn to_engine(self) -> Self::Engine;
}

impl ToEngine for Cell {
    type Engine = Vector2i;
    fn to_engine(self) -> Vector2i {
        Vector2i::new(self.x, self.y)
    }
}

impl ToEngine for Size {
    type Engine = Vector2i;
    fn to_engine(self) -> Vector2i {
        Vector2i::new(self.width, self.height)
    }
}

impl ToEngine for Span {
    type Engine = Vector2i;
    fn to_engine(self) -> Vector2i {
        Vector2i::new(self.min, self.max)
    }
}

impl ToEngine for Direction {
    type Engine = Vector2i;
    fn to_engine(self) -> Vector2i {
        self.offset().to_engine()
    }
}

impl ToEngine for Rect {
    type Engine = Rect2i;
    fn to_engine(self) -> Rect2i {
        Rect2i::new(self.top_left().to_engine(), self.size().to_engine())
    }
}

pub fn cell(vector: Vector2i) -> Cell {
    Cell::new(vector.x, vector.y)
}

pub fn size(vector: Vector2i) -> Size {
    Size::new(vector.x, vector.y)
}

pub fn span(vector: Vector2i) -> Span {
    Span::new(vector.x, vector.y)
}

pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Array<Vector2i> {
    cells.into_iter().map(Cell::to_engine).collect()
}

/// A cell of `map` as (x, storey, y).
pub fn storey_point(map: &Map, cell: Cell) -> Vector3i {
    let Cell { x, y } = map.in_storey(cell);
    Vector3i::new(x, map.storey_of(cell) as i32, y)
}

/// A colour's four bytes. Brighter than white is white.
pub fn rgba(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a].map(|part| (part * 255.0).round() as u8)
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

/// Reads an integer setting. Properties are 64-bit, because a narrower one would panic in its
/// setter rather than give an error that names it.
pub fn int(name: &str, value: i64) -> Result<i32> {
    match value.try_into() {
        Ok(value) => Ok(value),
        Err(_) => refuse!(
            "{name} is {value}, far outside its range. Set a value that the inspector offers."
        ),
    }
}

/// Reads a setting whose constants count from 0 in the order of `options`.
pub fn choice<T: Copy>(name: &str, value: i64, options: &[T]) -> Result<T> {
    match usize::try_from(value).ok().and_then(|index| options.get(index)) {
        Some(&option) => Ok(option),
        None => refuse!(
            "{name} is {value}. Set it to one of its constants, from 0 to {}.",
            options.len() - 1
        ),
    }
}
