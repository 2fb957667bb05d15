//! An authored piece's floor, connectors and spots, read and checked.

mod cells;
mod painted;
mod text;

pub use self::cells::Shape;
pub(super) use self::cells::refuse_off_edge;
use super::piece::Outline;
use crate::Result;

impl Shape {
    /// Fails on what is wrong whatever the layout's settings, naming the cell as the designer
    /// sees it.
    pub fn read(outline: &Outline) -> Result<Self> {
        let shape = match outline {
            Outline::Text(text) => text::read(text)?,
            Outline::Painted { floor, markers } => painted::read(floor, markers)?,
        };
        shape.check_floor()?;
        shape.check_connectors()?;
        Ok(shape)
    }
}
