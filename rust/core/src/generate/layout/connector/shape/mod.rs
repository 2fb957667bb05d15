//! An authored piece's floor, connectors and spots, read and checked.

mod cells;
mod painted;
mod text;

pub use self::cells::Shape;
pub(super) use self::cells::refuse_off_edge;
use crate::Result;
use crate::generate::piece::Outline;

impl Shape {
    /// Reads an outline. Fails on faults that do not depend on the layout's settings. An error
    /// names cells in the designer's coordinates.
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
