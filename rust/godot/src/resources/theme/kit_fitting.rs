//! Moves the meshes of a kit to where the generator needs them, wherever their origins are.

use dungeon_core::Result;
use dungeon_core::tiling::{ItemBrush, MeshShape, Panel};
use godot::prelude::*;

use super::fitted_library::FittedLibrary;
use crate::util::item_shape;

/// The widths of a panel that can close a cell's side, in cells. Pillars may cover the rest.
const PANEL_WIDTHS: std::ops::RangeInclusive<f32> = 0.7..=1.3;

/// A brush whose items are not moved yet.
#[derive(Clone)]
pub struct RawBrush {
    pub brush: ItemBrush,
    pub offset: Vector3,
}

impl RawBrush {
    /// The brush with nothing but its own offset.
    pub fn plain(&self, library: &mut FittedLibrary) -> Result<ItemBrush> {
        library.changed(&self.brush, |_| moved_by(self.offset))
    }

    /// The brush with its own offset, after each item was moved by what `shift` gives for its shape.
    pub fn measured(
        &self,
        library: &mut FittedLibrary,
        shift: impl Fn(MeshShape) -> [f32; 3],
    ) -> Result<ItemBrush> {
        let source = library.source.clone();
        library.changed(&self.brush, |item| {
            let shape = item_shape::visible(&source, item, self.brush.quarter_turns);
            moved_by(Vector3::from_array(shift(shape)) + self.offset)
        })
    }

    /// The brush as a panel on the edge of a cell of that width.
    pub fn panel(&self, library: &mut FittedLibrary, cell: f32) -> Result<Panel> {
        let brush = self.measured(library, |shape| shape.panel_shift(cell))?;
        let behind = |_| moved_by(Vector3::BACK * MeshShape::sheet_gap(cell));
        let is_sheet = library.shape_of(&brush, 0).is_sheet(cell);
        let back = is_sheet.then(|| library.changed(&brush, behind)).transpose()?;
        Ok(Panel { brush, back })
    }

    /// Half of this straight wall, from the middle of a cell of that width to its -X side.
    pub fn arm(&self, library: &mut FittedLibrary, cell: f32) -> Result<ItemBrush> {
        let half = Basis::from_scale(Vector3::new(0.5, 1.0, 1.0));
        let change = Transform3D::new(half, Vector3::LEFT * cell / 4.0) * moved_by(self.offset);
        library.changed(&self.brush, |_| change)
    }

    /// Whether it is a wall along X, and no block.
    pub fn is_thin(&self, library: &FittedLibrary) -> bool {
        self.size(library).is_some_and(|size| size.z <= size.x / 2.0)
    }

    /// Why it leaves gaps as a panel on cells of that width, if it does.
    pub fn misfit(&self, library: &FittedLibrary, cell: f32) -> Option<String> {
        let Vector3 { x, z, .. } = self.size(library)?;
        match (x < z, PANEL_WIDTHS.contains(&(x / cell))) {
            (_, true) => None,
            (true, _) => Some(format!(
                "is {x:.2} wide and {z:.2} deep, but must run along the X axis. Set its brush's quarter_turns to 1 or 3."
            )),
            _ => Some(format!(
                "is {x:.2} wide, but a cell is {cell:.2}. Set cell_size to the size of your meshes, in the theme or in the GridMap."
            )),
        }
    }

    /// Of the first item, because the items may have different origins.
    fn size(&self, library: &FittedLibrary) -> Option<Vector3> {
        let item = self.brush.item_ids().next()?;
        let shape = item_shape::visible(&library.source, item, self.brush.quarter_turns);
        let [low, high] = shape.bounds()?.map(Vector3::from_array);
        Some(high - low)
    }
}

pub fn moved_by(offset: Vector3) -> Transform3D {
    Transform3D::IDENTITY.translated(offset)
}
