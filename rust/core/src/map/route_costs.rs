//! What the cheapest route from the start to each cell costs.

use std::sync::Arc;

use super::entrances::Entrances;
use super::floor_graph::FloorGraph;
use crate::base::grid::{Block, Grid, Run};
use crate::{Cell, Direction, Rect, Size};

/// The distance or the score of each cell. It is -1 for a cell that no route reaches.
#[derive(Clone, Debug, Default)]
pub struct RouteCosts {
    graph: Arc<FloorGraph>,
    entrances: Arc<Entrances>,
    /// The cells that lie on the graph's map.
    bounds: Rect,
    /// Where the cell (0, 0) lies on the graph's map.
    corner: Cell,
}

impl RouteCosts {
    pub fn new(graph: Arc<FloorGraph>, entrances: Entrances, size: Size) -> Self {
        let corner = Cell::default();
        Self { graph, entrances: Arc::new(entrances), bounds: Rect::at(corner, size), corner }
    }

    /// The costs in `rect`, whose top left becomes (0, 0). Nothing is copied.
    pub fn window(&self, rect: Rect) -> Self {
        let bounds = self.bounds.intersection(rect).moved(rect.top_left() * -1);
        Self { bounds, corner: self.corner + rect.top_left(), ..self.clone() }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        self.node_at(cell).map_or(-1, |node| self.entrances.cost_at(node, cell + self.corner))
    }

    #[inline]
    fn node_at(&self, cell: Cell) -> Option<usize> {
        self.bounds.contains(cell).then_some(())?;
        self.graph.node_at(cell + self.corner).filter(|&node| self.entrances.is_reached(node))
    }

    /// The first direction in which the next cell costs 1 less than `cell`, and `is_open`.
    #[inline]
    pub fn way_back(&self, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Option<Direction> {
        let node = self.node_at(cell)?;
        let in_node = |cell: Cell| self.entrances.cost_at(node, cell + self.corner);
        let (block, wanted) = (self.graph.node(node).block, in_node(cell) - 1);
        Direction::ALL.into_iter().filter(|_| wanted >= 0).find(|&way| {
            let next = cell.step(way);
            match block.contains(next + self.corner) {
                true => in_node(next) == wanted,
                false => is_open(next) && self.at(next) == wanted,
            }
        })
    }

    /// The nodes under `run`, whose cells are all reached, each with its part of `run` on the graph's map.
    #[inline]
    fn parts(&self, run: Run) -> impl Iterator<Item = (usize, Block)> {
        let (mut cell, end) = (run.first(), i32::from(run.end));
        std::iter::from_fn(move || {
            let (node, first) = ((cell.x < end).then(|| self.node_at(cell))??, cell + self.corner);
            let right = i32::from(self.graph.node(node).block.right).min(end - 1 + self.corner.x);
            cell.x = right + 1 - self.corner.x;
            let (left, right, y) = (first.x as u16, right as u16, first.y as u16);
            Some((node, Block { left, top: y, right, bottom: y }))
        })
    }

    /// What `item` makes of each cell of `runs` and its cost. The cells must be reached.
    pub fn map_cells<T>(&self, runs: &[Run], mut item: impl FnMut(Cell, i32) -> T) -> Vec<T> {
        let mut items = Vec::with_capacity(runs.iter().map(|run| run.width() as usize).sum());
        for (node, part) in runs.iter().flat_map(|&run| self.parts(run)) {
            let cells = (part.left..part.right + 1).map(|x| Cell::new(x.into(), part.top.into()));
            items.extend(cells.map(|it| item(it - self.corner, self.entrances.cost_at(node, it))));
        }
        items
    }

    /// The highest cost on `run`, whose cells are all reached.
    pub fn highest_on(&self, run: Run) -> i32 {
        self.parts(run).fold(-1, |known, (node, part)| self.entrances.highest(node, part, known))
    }

    /// The lowest cost in each area of the map that was measured, or -1.
    pub fn lowest_in_areas(&self) -> Vec<i32> {
        // As a number without a sign, -1 is the highest.
        self.fold_areas(|lowest, node, _| {
            (lowest as u32).min(self.entrances.lowest(node) as u32) as i32
        })
    }

    /// The highest cost in each area of the map that was measured, or -1.
    pub fn highest_in_areas(&self) -> Vec<i32> {
        self.fold_areas(|known, node, block| self.entrances.highest(node, block, known))
    }

    /// Folds the reached nodes of each area, from -1.
    fn fold_areas(&self, fold: impl Fn(i32, usize, Block) -> i32) -> Vec<i32> {
        let mut costs = vec![-1; self.graph.nodes.count()];
        for (index, node) in self.graph.nodes.items().iter().enumerate() {
            if self.entrances.is_reached(index) {
                let cost = &mut costs[node.area as usize];
                *cost = fold(*cost, index, node.block);
            }
        }
        costs
    }

    pub fn to_grid(&self, size: Size) -> Grid<i32> {
        Grid::from_fn(size, |cell| self.at(cell))
    }
}

/// The same costs can be stored in several ways.
impl PartialEq for RouteCosts {
    fn eq(&self, other: &Self) -> bool {
        self.bounds.union(other.bounds).cells().all(|cell| self.at(cell) == other.at(cell))
    }
}

impl Eq for RouteCosts {}
