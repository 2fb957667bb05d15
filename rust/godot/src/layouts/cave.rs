use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::cave::CaveLayout;
use godot::prelude::*;

use super::{LayoutResource, framed_layout};
use crate::convert::int;

framed_layout! {
    /// Natural caves, grown by a cellular automaton.
    ///
    /// Random rock is smoothed, specks are removed, and round passages join what is left. The cave
    /// is divided into chambers at its narrows, and these are the map's rooms.
    ///
    /// ```gdscript
    /// var layout := DungeonCaveLayout.new()
    /// layout.fill = 0.52
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    DungeonCaveLayout, CaveLayout {
        /// The share of cells that begin as rock. From 0.4, one wide cavern, to 0.6, small pockets.
        #[export_group(name = "Rock")]
        #[export(range = (0.0, 1.0, 0.005))]
        #[init(val = CaveLayout::default().fill)]
        fill: f64,
        /// How often each cell takes the side of most of its eight neighbours. More is rounder.
        #[export(range = (0.0, 64.0, 1.0))]
        #[init(val = CaveLayout::default().smoothing_passes.into())]
        smoothing_passes: i64,
        /// Islands of rock with fewer cells than this are removed.
        #[export(range = (0.0, 200.0, 1.0, or_greater))]
        #[init(val = CaveLayout::default().min_island_cells.into())]
        min_island_cells: i64,
        /// Pockets of floor with fewer cells than this are filled.
        #[export(range = (0.0, 200.0, 1.0, or_greater))]
        #[init(val = CaveLayout::default().min_pocket_cells.into())]
        min_pocket_cells: i64,

        /// The radius of the passages between pockets, in cells. At 0 they are one cell wide.
        #[export_group(name = "Passages")]
        #[export(range = (0.0, 16.0, 1.0))]
        #[init(val = CaveLayout::default().passage_radius.into())]
        passage_radius: i64,
        /// Also joins each pocket to the nearest one that it has no passage to, which makes loops.
        #[export]
        #[init(val = CaveLayout::default().extra_passages)]
        extra_passages: bool,
        /// Chambers are divided where the cave is this many cells wide or less. It changes the
        /// rooms, never the cells.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = CaveLayout::default().narrows_width.into())]
        narrows_width: i64,
    }
}

#[godot_dyn]
impl LayoutResource for DungeonCaveLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(CaveLayout {
            frame: self.frame()?,
            fill: self.fill,
            smoothing_passes: int("smoothing_passes", self.smoothing_passes)?,
            min_island_cells: int("min_island_cells", self.min_island_cells)?,
            min_pocket_cells: int("min_pocket_cells", self.min_pocket_cells)?,
            passage_radius: int("passage_radius", self.passage_radius)?,
            extra_passages: self.extra_passages,
            narrows_width: int("narrows_width", self.narrows_width)?,
        }))
    }
}
