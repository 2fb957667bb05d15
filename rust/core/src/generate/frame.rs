//! The size, border and wall thickness of a map.

use std::fmt::Debug;

use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::{Cell, Rect, Result, Size, refuse};

/// The largest `min_wall_thickness`.
pub const MAX_WALL_THICKNESS: i32 = 8;

/// The settings that layouts share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The whole map, border included.
    pub size: Size,
    /// How many cells along the edge are never walkable.
    pub border: i32,
    /// Every closed cell lies in a closed square of this side.
    pub min_wall_thickness: i32,
}

impl Default for Frame {
    /// Fills most of Godot's default window with 16-pixel tiles.
    fn default() -> Self {
        Self::new(64, 40)
    }
}

impl Frame {
    /// A frame with the thinnest border and walls.
    pub fn new(width: i32, height: i32) -> Self {
        Self { size: Size::new(width, height), border: 1, min_wall_thickness: 1 }
    }

    /// The cells that may be opened. The border counts as a wall, so the border is at least
    /// `min_wall_thickness` thick.
    pub fn inner(self) -> Rect {
        Rect::at(Cell::default(), self.size).grown(-self.border.max(self.min_wall_thickness))
    }

    /// Refuses a frame beyond the limits or with no space for a start and an exit.
    pub fn check(self) -> Result<()> {
        check::size("size", self.size, 3..=MAX_SIDE)?;
        check::within("border", self.border, 1..=MAX_SIDE / 2)?;
        check::within("min_wall_thickness", self.min_wall_thickness, 1..=MAX_WALL_THICKNESS)?;
        if self.inner().size().area() < 2 {
            let side = 2 * self.inner().x + 2;
            refuse!(
                "{self} leaves no space for a start and an exit. Raise size to ({side}, {side}) or more."
            );
        }
        Ok(())
    }

    /// Refuses the setting `name` if something of that `size`, with `margin` cells all round,
    /// does not fit inside the border.
    pub fn check_fit(self, name: &str, size: Size, margin: i32) -> Result<()> {
        let space = self.inner().grown(-margin);
        for (axis, wanted, available) in
            [("x", size.width, space.width), ("y", size.height, space.height)]
        {
            if wanted > available {
                let needed = wanted + 2 * space.x;
                let padding =
                    if margin > 0 { format!(" and {margin} of padding") } else { String::new() };
                let or_lower = if available > 0 {
                    format!(" or lower {name}.{axis} to {available}")
                } else {
                    String::new()
                };
                refuse!(
                    "{name} {size} does not fit {self}{padding}. Raise size.{axis} to {needed}{or_lower}."
                );
            }
        }
        Ok(())
    }
}

impl std::fmt::Display for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.min_wall_thickness > self.border {
            write!(f, "size {} with min_wall_thickness {}", self.size, self.min_wall_thickness)
        } else {
            write!(f, "size {} with border {}", self.size, self.border)
        }
    }
}
