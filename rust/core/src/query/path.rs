//! The shortest way between two cells.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::map::{CellReader, EditedMap, RouteCosts};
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
        find_path(self, Some(&self.distances), [from, to], blocked)
    }
}

impl EditedMap {
    /// As [`Map::find_path`]. It measures nothing of the whole map, even after an edit.
    pub fn find_path(&self, from: Cell, to: Cell, blocked: &[Cell]) -> Vec<Cell> {
        match self.is_edited() {
            // A tunnel makes ways shorter than the original's distances allow.
            true => find_path(self, None, [from, to], blocked),
            false => self.original().find_path(from, to, blocked),
        }
    }
}

impl EditedMap {
    /// As [`Self::find_path`] on the sheet of a level with storeys, where a stair is one step.
    ///
    /// ```
    /// use dungeon_core::generate::stack::{StackLayout, StackSettings};
    /// use dungeon_core::map::EditedMap;
    /// use dungeon_core::{Request, generate};
    ///
    /// let map = generate(&Request::new(StackLayout::new(StackSettings::default())?, 7))?;
    /// let (start, exit, steps) = (map.start(), map.exit(), map.main_path().len());
    /// assert_eq!(EditedMap::from(map).find_storey_path(start, exit, &[]).len(), steps);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn find_storey_path(&self, from: Cell, to: Cell, blocked: &[Cell]) -> Vec<Cell> {
        let Some(stack) = self.original().stack() else { return self.find_path(from, to, blocked) };
        let blocked: FxHashSet<_> = blocked.iter().copied().filter(|&cell| cell != from).collect();
        let is_open = |cell: &Cell| self.is_walkable(*cell) && !blocked.contains(cell);
        if !is_open(&from) || !is_open(&to) {
            return Vec::new();
        }
        let (mut onward, mut queue) = (FxHashMap::from_iter([(to, None)]), VecDeque::from([to]));
        while let Some(cell) = queue.pop_front() {
            if cell == from {
                return std::iter::successors(Some(from), |cell| onward[cell]).collect();
            }
            for next in
                cell.neighbors().into_iter().chain(stack.other_landing(cell)).filter(is_open)
            {
                if let Entry::Vacant(unvisited) = onward.entry(next) {
                    unvisited.insert(Some(cell));
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }
}

pub(crate) fn find_path(
    map: &impl CellReader,
    distances: Option<&RouteCosts>,
    [from, to]: [Cell; 2],
    blocked: &[Cell],
) -> Vec<Cell> {
    let blocked: FxHashSet<_> = blocked.iter().copied().filter(|&cell| cell != from).collect();
    let is_open = |cell| map.is_walkable(cell) && !blocked.contains(&cell);
    if !is_open(from) || !is_open(to) {
        return Vec::new();
    }
    // Searching from both ends in turns stops early if either end is enclosed.
    let (mut back, mut forth) =
        (Search::new(distances, to, from), Search::new(distances, from, to));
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

/// A* that stores only the cells that it visits.
///
/// A step changes the estimate by exactly one, so the estimated total stays the same or grows by
/// two. Two stacks therefore do the work of a heap.
struct Search<'a> {
    /// The steps from the start to each cell, if they are known.
    distances: Option<&'a RouteCosts>,
    goal: Cell,
    /// The step that led to each visited cell.
    arrivals: FxHashMap<Cell, Option<Direction>>,
    direct: Vec<(Cell, Option<Direction>)>,
    detours: Vec<(Cell, Option<Direction>)>,
}

impl<'a> Search<'a> {
    fn new(distances: Option<&'a RouteCosts>, origin: Cell, goal: Cell) -> Self {
        let direct = vec![(origin, None)];
        Self { distances, goal, arrivals: FxHashMap::default(), direct, detours: Vec::new() }
    }

    /// A lower bound on the steps to the goal: the steps without obstacles, or the difference
    /// between the two cells' distances from the start.
    fn estimate(&self, cell: Cell) -> i32 {
        let gap = self.distances.map_or(0, |steps| steps.at(cell) - steps.at(self.goal));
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
