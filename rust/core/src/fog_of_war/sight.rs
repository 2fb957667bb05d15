//! What a player sees now, and what they remember.

use std::collections::VecDeque;

use super::memory::{FogMemory, Terrain};
use super::storeys::seen_through_gaps;
use crate::base::grid::BitGrid;
use crate::query::sight::visible_cells;
use crate::{Cell, Rect, Result};

/// How many changes are listed for those who show the fog.
const KEPT_CHANGES: usize = 1024;

/// The cells in sight and the revealed cells of a level or a world. Each cell in sight is revealed.
///
/// ```
/// use dungeon_core::fog_of_war::{FogOfWar, Terrain};
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#######\n#<...>#\n#######"), 1))?;
/// let (start, exit) = (map.start(), map.exit());
/// let mut fog = FogOfWar::new(Terrain::Level(&map.into()));
/// fog.look_from(start, 2, &[]);
/// fog.look_from(exit, 2, &[]);
/// assert!(fog.is_in_sight(exit) && !fog.is_in_sight(start));
/// assert!(fog.memory().is_revealed(start));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FogOfWar {
    memory: FogMemory,
    /// For each storey that is seen, a rectangle and its cells in sight.
    in_sight: Vec<(Rect, BitGrid)>,
    /// The cells of `in_sight`.
    visible_cells: Vec<Cell>,
    /// Where the latest changes were, the oldest first.
    changes: VecDeque<Rect>,
    change_count: usize,
}

impl FogOfWar {
    /// A fog that hides everything.
    pub fn new(terrain: Terrain) -> Self {
        Self { memory: FogMemory::new(terrain), ..Self::default() }
    }

    pub fn memory(&self) -> &FogMemory {
        &self.memory
    }

    pub fn is_in_sight(&self, cell: Cell) -> bool {
        self.in_sight
            .iter()
            .any(|(rect, bits)| rect.contains(cell) && bits.get(cell - rect.top_left()))
    }

    pub fn visible_cells(&self) -> &[Cell] {
        &self.visible_cells
    }

    /// Goes on with a later state of the same terrain. Returns whether that differs, in which case
    /// nothing is in sight until the next look. Returns `None` for another terrain.
    pub fn follow(&mut self, terrain: Terrain) -> Option<bool> {
        let rects = self.memory.follow(terrain)?;
        if !rects.is_empty() {
            self.clear_sight();
            rects.iter().for_each(|&rect| self.note_change(rect));
        }
        Some(!rects.is_empty())
    }

    /// Replaces the cells in sight with those that are seen from `eye`, and reveals them.
    pub fn look_from(&mut self, eye: Cell, radius: u64, blocked: &[Cell]) {
        self.clear_sight();
        for cells in self.reveal_from(eye, radius, blocked) {
            let rect = Rect::around(&cells);
            let mut bits = BitGrid::new(rect.size());
            cells.iter().for_each(|&cell| bits.set(cell - rect.top_left(), true));
            self.in_sight.push((rect, bits));
            self.visible_cells.extend(cells);
        }
    }

    /// Reveals the cells that are seen from `eye`, and returns them, in a list for each storey. The
    /// cells in sight stay.
    pub fn reveal_from(&mut self, eye: Cell, radius: u64, blocked: &[Cell]) -> Vec<Vec<Cell>> {
        let mut storeys = match self.memory.level() {
            Some(map) => {
                let own = map.visible_cells(eye, radius, blocked);
                let others = seen_through_gaps(map, eye, radius, &own);
                std::iter::once(own).chain(others).collect()
            }
            None => vec![visible_cells(&self.memory, eye, radius, blocked)],
        };
        storeys.retain(|cells| !cells.is_empty());
        for cells in &storeys {
            cells.iter().for_each(|&cell| self.memory.reveal(cell));
            self.note_change(Rect::around(cells));
        }
        storeys
    }

    pub fn reveal_all(&mut self) {
        self.memory.reveal_all();
        self.note_change(self.memory.everywhere());
    }

    /// Nothing is in sight until the next look.
    pub fn hide_all(&mut self) {
        self.clear_sight();
        self.memory.hide_all();
        self.note_change(self.memory.everywhere());
    }

    /// As [`FogMemory::restore`]. After a success, nothing is in sight until the next look.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        self.memory.restore(text)?;
        self.clear_sight();
        self.note_change(self.memory.everywhere());
        Ok(())
    }

    /// Rectangles around all cells that have changed since the last call with the same `count`,
    /// which begins at 0.
    pub fn changes_since(&self, count: &mut usize) -> Vec<Rect> {
        let new = self.change_count - std::mem::replace(count, self.change_count);
        let whole = self.memory.everywhere();
        match self.changes.len().checked_sub(new).map(|first| self.changes.range(first..)) {
            Some(rects) if rects.clone().all(|&rect| rect != whole) => rects.copied().collect(),
            _ => vec![whole],
        }
    }

    fn clear_sight(&mut self) {
        self.visible_cells.clear();
        std::mem::take(&mut self.in_sight).into_iter().for_each(|(rect, _)| self.note_change(rect));
    }

    fn note_change(&mut self, rect: Rect) {
        if self.changes.len() == KEPT_CHANGES {
            self.changes.pop_front();
        }
        self.changes.push_back(rect);
        self.change_count += 1;
    }
}
