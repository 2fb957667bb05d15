//! The settings of the cave layout, and their checks.

use crate::Result;
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::generate::frame::Frame;

/// The settings of `DungeonCaveLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::cave::CaveLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let floor_cells = |fill| {
///     let layout = CaveLayout { fill, ..CaveLayout::default() };
///     generate(&Request::new(layout, 7)).map(|map| map.stat(Stat::WalkableCells))
/// };
/// assert!(floor_cells(0.4)? > floor_cells(0.5)?);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CaveLayout {
    pub frame: Frame,
    pub fill: f64,
    pub smoothing_passes: i32,
    pub min_island_cells: i32,
    pub min_pocket_cells: i32,
    pub passage_radius: i32,
    pub extra_passages: bool,
    pub narrows_width: i32,
}

impl Default for CaveLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            fill: 0.49,
            smoothing_passes: 5,
            min_island_cells: 6,
            min_pocket_cells: 20,
            passage_radius: 1,
            extra_passages: false,
            narrows_width: 4,
        }
    }
}

impl CaveLayout {
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::share("fill", self.fill)?;
        check::within("smoothing_passes", self.smoothing_passes, 0..=64)?;
        check::within("min_island_cells", self.min_island_cells, 0..=MAX_SIDE * MAX_SIDE)?;
        check::within("min_pocket_cells", self.min_pocket_cells, 0..=MAX_SIDE * MAX_SIDE)?;
        check::within("passage_radius", self.passage_radius, 0..=16)?;
        check::within("narrows_width", self.narrows_width, 0..=32)
    }
}
