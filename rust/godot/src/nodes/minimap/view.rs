//! Where a map lies in the control.

use dungeon_core::{Cell, Rect, Size};
use godot::prelude::*;

use crate::util::convert::ToEngine;

/// A dot is never smaller, in pixels, however far the view is zoomed out.
const MIN_DOT_SIDE: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    /// The control's size.
    pub size: Vector2,
    /// Pixels for each cell.
    scale: f32,
    /// Where the map's top left corner is.
    origin: Vector2,
}

impl View {
    /// Shows all of a map.
    pub fn fitting(size: Vector2, map: Size) -> Self {
        let cells = map.to_engine().to_vector2().coord_max(Vector2::ONE);
        let scale = (size.x / cells.x).min(size.y / cells.y);
        // A whole number keeps all cells the same size, and from here on it wastes little space.
        let scale = if scale > 3.0 { scale.floor() } else { scale };
        Self { size, scale, origin: ((size - cells * scale) / 2.0).round() }
    }

    /// Has `cell` in the middle.
    pub fn around(size: Vector2, cell: Cell, scale: f32) -> Self {
        let middle = cell.to_engine().to_vector2() + Vector2::splat(0.5);
        Self { size, scale, origin: (size / 2.0 - middle * scale).round() }
    }

    pub fn rect_of(self, cells: Rect) -> Rect2 {
        let Rect2 { position, size } = cells.to_engine().to_rect2();
        Rect2::new(self.origin + position * self.scale, size * self.scale)
    }

    pub fn center_of(self, cell: Cell) -> Vector2 {
        self.rect_of(Rect::of(cell)).center()
    }

    /// The side of a dot that marks one cell.
    pub fn dot_side(self) -> f32 {
        self.scale.max(MIN_DOT_SIDE)
    }

    /// The cells of `bounds` that are in view.
    pub fn cells_in(self, bounds: Rect) -> Rect {
        let cell_at = |point: Vector2| {
            let Vector2 { x, y } = (point - self.origin) / self.scale;
            Cell::new((x as i32).clamp(0, bounds.width), (y as i32).clamp(0, bounds.height))
        };
        Rect::spanning(cell_at(Vector2::ZERO), cell_at(self.size)).intersection(bounds)
    }
}
