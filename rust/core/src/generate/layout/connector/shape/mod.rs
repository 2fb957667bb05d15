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
        Self::read_unchecked(outline)?.checked()
    }

    /// As [`Self::read`], but a shape without connectors passes, and needs no floor.
    pub fn read_vault(outline: &Outline) -> Result<Self> {
        let shape = Self::read_unchecked(outline)?;
        if shape.connectors.is_empty() { Ok(shape) } else { shape.checked() }
    }

    fn read_unchecked(outline: &Outline) -> Result<Self> {
        match outline {
            Outline::Text(text) => text::read(text),
            Outline::Painted { floor, markers } => painted::read(floor, markers),
        }
    }

    fn checked(self) -> Result<Self> {
        self.check_floor()?;
        self.check_connectors()?;
        Ok(self)
    }
}
