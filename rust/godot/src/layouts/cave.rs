use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::Piece;
use godot::prelude::*;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::util::convert::int;

framed_layout! {
    /// Generates natural caves with rounded walls.
    ///
    /// Assign this resource to a generator's `layout` property.
    ///
    /// ```gdscript
    /// var layout := DungeonCaveLayout.new()
    /// layout.fill = 0.52
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// The map starts as random rock and floor cells, which a cellular automaton smooths. Small
    /// islands of rock and small pockets of floor are removed, and round passages join the
    /// remaining pockets. The cave is then divided into chambers at its narrow places.
    /// [method DungeonMap.get_rooms] returns these chambers.
    DungeonCaveLayout, CaveLayout {
        /// The fraction of cells that start as rock. Useful values are from 0.4, which gives one
        /// wide cavern, to 0.6, which gives small pockets of floor. If a seed leaves no pocket of
        /// [member min_pocket_cells], the map is filled again, if necessary with less rock.
        #[export_group(name = "Rock")]
        #[export(range = (0.0, 1.0, 0.005))]
        #[init(val = CaveLayout::default().fill)]
        fill: f64,
        /// How many times the cave is smoothed. In each pass, a cell becomes rock or floor to match
        /// most of its eight neighbours. More passes give rounder walls.
        #[export(range = (0.0, 64.0, 1.0))]
        #[init(val = CaveLayout::default().smoothing_passes.into())]
        smoothing_passes: i64,
        /// The minimum size of an island of rock, in cells. Smaller islands become floor.
        #[export(range = (0.0, 200.0, 1.0, or_greater))]
        #[init(val = CaveLayout::default().min_island_cells.into())]
        min_island_cells: i64,
        /// The minimum size of a separate pocket of floor, in cells. Smaller pockets are filled
        /// with rock.
        #[export(range = (0.0, 200.0, 1.0, or_greater))]
        #[init(val = CaveLayout::default().min_pocket_cells.into())]
        min_pocket_cells: i64,

        /// The radius, in cells, of the passages that join separate pockets of floor. At 0,
        /// passages are one cell wide.
        #[export_group(name = "Passages")]
        #[export(range = (0.0, 16.0, 1.0))]
        #[init(val = CaveLayout::default().passage_radius.into())]
        passage_radius: i64,
        /// If `true`, each pocket of floor gets an extra passage, to the nearest pocket that it has
        /// no direct passage to. The extra passages make loops.
        #[export]
        #[init(val = CaveLayout::default().extra_passages)]
        extra_passages: bool,
        /// The cave is divided into chambers wherever its width, in cells, is this value or less.
        /// This setting changes which rooms [method DungeonMap.get_rooms] returns. It never changes
        /// the shape of the cave.
        #[export(range = (0.0, 32.0, 1.0))]
        #[init(val = CaveLayout::default().narrows_width.into())]
        narrows_width: i64,
    }
}

#[godot_dyn]
impl LayoutResource for DungeonCaveLayout {
    fn settings(&self, _: Vec<Piece>) -> Result<Arc<dyn Layout>> {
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
