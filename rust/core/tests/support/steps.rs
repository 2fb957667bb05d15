//! Observers for testing what a layout reports.

use std::ops::ControlFlow;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::{Change, Observer};
use dungeon_core::generate::layout::Layout;
use dungeon_core::{CellKind, Map, Request, generate_observed};

/// What a generation reported, and the terrain that playing its steps gives.
pub struct Replay {
    pub labels: Vec<&'static str>,
    pub ratios: Vec<f32>,
    pub cells: Grid<CellKind>,
}

impl Replay {
    pub fn of(layout: &(impl Layout + Clone + 'static), frame: Frame, seed: i64) -> (Self, Map) {
        let cells = Grid::new(frame.size, CellKind::Solid);
        let mut replay = Self { labels: Vec::new(), ratios: Vec::new(), cells };
        let map = generate_observed(&Request::new(layout.clone(), seed), &mut replay).unwrap();
        replay.labels.dedup();
        (replay, map)
    }

    /// Whether the shared passes had to join parts or remove thin walls.
    pub fn was_repaired(&self) -> bool {
        self.labels.iter().any(|label| ["Parts joined", "Thin walls removed"].contains(label))
    }

    pub fn ends_as(&self, map: &Map) -> bool {
        self.cells
            == map.cells().map(|kind| if kind.is_walkable() { kind } else { CellKind::Solid })
    }

    /// The most progress between two chances to cancel, while the layout works.
    pub fn longest_silence(&self) -> f32 {
        let of_layout = self.ratios.windows(2).filter(|pair| pair[1] <= 0.5);
        of_layout.map(|pair| pair[1] - pair[0]).fold(0.0, f32::max)
    }
}

impl Observer for Replay {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        self.labels.push(label);
        match change {
            Change::Terrain(cells) => self.cells = cells,
            Change::Cells(rects) => {
                rects.into_iter().for_each(|(rect, kind)| self.cells.fill(rect, kind));
            }
            _ => {}
        }
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.ratios.push(ratio);
        ControlFlow::Continue(())
    }
}
