//! The shortest way between two cells.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Cell, Direction, Map};

impl Map {
    /// A shortest path by steps up, down, left and right that enters no `blocked` cell. The path
    /// includes both ends, and is empty if `to` cannot be reached. `from` may be among `blocked`,
    /// such as when the list holds every character's cell.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
    /// let map = generate(&Request::new(layout, 1))?;
    /// assert_eq!(map.find_path(map.start(), map.exit(), &[]).len(), 5);
    /// assert!(map.find_path(map.start(), map.exit(), &[Cell::new(3, 1)]).is_empty());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn find_path(&self, from: Cell, to: Cell, blocked: &[Cell]) -> Vec<Cell> {
        let blocked: FxHashSet<_> = blocked.iter().copied().filter(|&cell| cell != from).collect();
        let is_open = |cell| self.is_walkable(cell) && !blocked.contains(&cell);
        if !is_open(from) || !is_open(to) {
            return Vec::new();
        }
        // Searching from both ends in turns stops early if either end is enclosed.
        let (mut back, mut forth) = (Search::new(self, to, from), Search::new(self, from, to));
        loop {
            if let ControlFlow::Break(path) = back.advance(is_open) {
                return path;
            }
            if let ControlFlow::Break(mut path) = forth.advance(is_open) {
                path.reverse();
                return path;
            }
        }
    }
}

/// A* that stores only the cells that it visits.
///
/// A step changes the estimate by exactly one, so the estimated total stays the same or grows by
/// two. Two stacks therefore do the work of a heap.
struct Search<'a> {
    map: &'a Map,
    goal: Cell,
    /// The step that led to each visited cell.
    arrivals: FxHashMap<Cell, Option<Direction>>,
    direct: Vec<(Cell, Option<Direction>)>,
    detours: Vec<(Cell, Option<Direction>)>,
}

impl<'a> Search<'a> {
    fn new(map: &'a Map, origin: Cell, goal: Cell) -> Self {
        let direct = vec![(origin, None)];
        Self { map, goal, arrivals: FxHashMap::default(), direct, detours: Vec::new() }
    }

    /// A lower bound on the steps to the goal: the steps without obstacles, or the difference
    /// between the two cells' distances from the start.
    fn estimate(&self, cell: Cell) -> i32 {
        let gap = self.map.distances[cell] - self.map.distances[self.goal];
        cell.steps_to(self.goal).max(gap.abs())
    }

    /// Visits one cell. Breaks with the path from the goal back to the origin, or with an empty
    /// path if the goal cannot be reached.
    fn advance(&mut self, is_open: impl Fn(Cell) -> bool) -> ControlFlow<Vec<Cell>> {
        if self.direct.is_empty() {
            std::mem::swap(&mut self.direct, &mut self.detours);
        }
        let Some((cell, arrival)) = self.direct.pop() else {
            return ControlFlow::Break(Vec::new());
        };
        let Entry::Vacant(unvisited) = self.arrivals.entry(cell) else {
            return ControlFlow::Continue(());
        };
        unvisited.insert(arrival);
        if cell == self.goal {
            let before = |cell: &Cell| self.arrivals[cell].map(|way| cell.step(way.opposite()));
            return ControlFlow::Break(std::iter::successors(Some(cell), before).collect());
        }
        let estimate = self.estimate(cell);
        for way in Direction::ALL {
            let next = cell.step(way);
            if arrival != Some(way.opposite()) && is_open(next) {
                let is_nearer = self.estimate(next) < estimate;
                let stack = if is_nearer { &mut self.direct } else { &mut self.detours };
                stack.push((next, Some(way)));
            }
        }
        ControlFlow::Continue(())
    }
}
