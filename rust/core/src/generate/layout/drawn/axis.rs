//! Makes space for the border and for thick walls.

use crate::base::grid::BitGrid;
use crate::{Direction, Rect};

/// Where a drawing's columns go on the map.
///
/// Rock is added where floor comes too near the edge. A thin wall is thickened by repeating its
/// whole column, which keeps every route of the drawing.
pub struct Axis {
    /// The first column and the width that each drawn column gets.
    pub spans: Vec<(i32, i32)>,
    pub length: i32,
}

impl Axis {
    /// The columns if `way` is right, and the rows if `way` is down. `floor` bounds the open cells.
    pub fn of(open: &BitGrid, floor: Rect, way: Direction, thickness: i32) -> Self {
        let view = |rect: Rect| if way.is_horizontal() { rect } else { rect.transposed() };
        let drawn_width = view(open.bounds()).width;
        let mut widths = vec![1; drawn_width as usize];
        let wall_starts = open.shifted(way).without(open);
        let mut floor_ahead = open.clone();
        for wall in 1..thickness {
            floor_ahead = floor_ahead.shifted(way.opposite());
            for cell in wall_starts.clone().and(&floor_ahead).cells() {
                let width = &mut widths[view(Rect::of(cell)).x as usize];
                *width = (thickness - wall + 1).max(*width);
            }
        }
        let (left_margin, right_margin) = (view(floor).x, drawn_width - view(floor).right());

        let mut next = (thickness - left_margin).max(0);
        let span = |width: i32| {
            next += width;
            (next - width, width)
        };
        let spans = widths.into_iter().map(span).collect();
        Self { spans, length: next + (thickness - right_margin).max(0) }
    }
}
