//! Where a map lies in the control.

use dungeon_core::{Cell, Rect};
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
    /// Cells are counted from this one, which keeps positions exact far out in a world.
    anchor: Cell,
    /// Where the top left corner of `anchor` is.
    origin: Vector2,
}

impl View {
    /// Shows all of `bounds`.
    pub fn fitting(size: Vector2, bounds: Rect) -> Self {
        let cells = bounds.size().to_engine().to_vector2().coord_max(Vector2::ONE);
        let scale = (size.x / cells.x).min(size.y / cells.y);
        // A whole number keeps all cells the same size, and from here on it wastes little space.
        let scale = if scale > 3.0 { scale.floor() } else { scale };
        Self {
            size,
            scale,
            anchor: bounds.top_left(),
            origin: ((size - cells * scale) / 2.0).round(),
        }
    }

    /// Has `cell` in the middle.
    pub fn around(size: Vector2, cell: Cell, anchor: Cell, scale: f32) -> Self {
        let middle = offset(anchor, cell) + Vector2::splat(0.5);
        Self { size, scale, anchor, origin: (size / 2.0 - middle * scale).round() }
    }

    pub fn rect_of(self, cells: Rect) -> Rect2 {
        let position = self.origin + offset(self.anchor, cells.top_left()) * self.scale;
        Rect2::new(position, cells.size().to_engine().to_vector2() * self.scale)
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
            let Vector2 { x, y } = ((point - self.origin) / self.scale).floor();
            Cell::new(
                self.anchor.x.saturating_add(x as i32).clamp(bounds.x, bounds.right()),
                self.anchor.y.saturating_add(y as i32).clamp(bounds.y, bounds.bottom()),
            )
        };
        Rect::spanning(cell_at(Vector2::ZERO), cell_at(self.size)).intersection(bounds)
    }
}

fn offset(from: Cell, to: Cell) -> Vector2 {
    let steps = |from: i32, to: i32| (i64::from(to) - i64::from(from)) as f32;
    Vector2::new(steps(from.x, to.x), steps(from.y, to.y))
}
