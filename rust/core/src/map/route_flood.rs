//! Finds the cheapest route from the start to every block of the floor.
//!
//! This is Dijkstra's algorithm with one shortcut: when a route first enters an area, it goes on
//! through all of that area at once. Most areas are never entered more cheaply later. In the others,
//! the queue corrects the costs.

use std::hint::select_unpredictable;

use super::dungeon::Map;
use super::entrances::{Entrance, Entrances};
use super::floor_graph::FloorGraph;
use super::route_costs::RouteCosts;
use crate::Cell;
use crate::base::cost_queue::CostQueue;

/// A way between two cells that do not touch: a stair, or a closed secret door.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Jump {
    /// The node and the cell of each end.
    from: (usize, Cell),
    to: (usize, Cell),
    steps: i32,
}

/// An entrance that has yet to be followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    entrance: Entrance,
    node: u32,
    /// The neighbour that the route came from, which needs no second look. Else `node` itself.
    previous: u32,
}

/// A flood in which each step costs 1, and a step into another area adds that area's toll.
pub struct RouteFlood<'a> {
    map: &'a Map,
    graph: &'a FloorGraph,
    tolls: &'a [i32],
    entrances: Entrances,
    queue: CostQueue<Arrival>,
    /// Sorted.
    jumps: Vec<Jump>,
    /// Whether a jump begins in each node.
    has_jump: Vec<bool>,
}

impl<'a> RouteFlood<'a> {
    /// Floods all that is not behind a closed secret door. `tolls` has one for each area, of at most
    /// [`MAX_SCORE`](super::MAX_SCORE), or is empty.
    pub fn new(map: &'a Map, start: Cell, tolls: &'a [i32]) -> Self {
        let (graph, queue, jumps) = (&*map.areas.graph, CostQueue::new(), Vec::new());
        let count = graph.nodes.items().len();
        let (entrances, has_jump) = (Entrances::new(count), vec![false; count]);
        let mut flood = Self { map, graph, tolls, entrances, queue, jumps, has_jump };
        if let Some(stack) = map.stack() {
            flood.add_jumps(stack.stairs.iter().map(|&stair| stack.landings(stair)), 1);
        }
        if let Some(node) = graph.node_at(start) {
            flood.enter(node, Entrance::new(start, 0));
        }
        flood.run();
        flood
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        self.graph.node_at(cell).is_some_and(|node| self.entrances.is_reached(node))
    }

    /// Goes on through the closed secret doors, to the cells that have no other way.
    pub fn finish(mut self) -> RouteCosts {
        let map = self.map;
        let sides = map.secret_doors().flat_map(|door| {
            let closed = door.rect.cells().filter(|&cell| map.is_rock(cell));
            closed.map(|cell| [door.facing, door.facing.opposite()].map(|way| cell.step(way)))
        });
        self.add_jumps(sides, 2);
        self.queue = CostQueue::new();
        let mut first_jumps = self.jumps.clone();
        first_jumps.retain(|jump| self.entrances.is_reached(jump.from.0));
        for jump in first_jumps {
            self.jump(jump, self.entrances.cost_at(jump.from.0, jump.from.1));
        }
        self.run();
        RouteCosts::new(map.areas.graph.clone(), self.entrances, map.size())
    }

    /// Joins the two cells of each pair, and forgets the jumps to cells that are reached.
    fn add_jumps(&mut self, pairs: impl Iterator<Item = [Cell; 2]>, steps: i32) {
        let end = |cell: Cell| Some((self.graph.node_at(cell)?, cell));
        for (a, b) in pairs.filter_map(|[a, b]| end(a).zip(end(b))) {
            self.jumps.extend([(a, b), (b, a)].map(|(from, to)| Jump { from, to, steps }));
        }
        self.jumps.retain(|jump| !self.entrances.is_reached(jump.to.0));
        self.jumps.sort_unstable();
        self.jumps.iter().for_each(|jump| self.has_jump[jump.from.0] = true);
    }

    fn run(&mut self) {
        let mut in_area = Vec::new();
        while let Some((cost, first)) = self.queue.pop() {
            if self.entrances.cost_at(first.node as usize, first.entrance.cell()) < cost {
                continue;
            }
            in_area.clear();
            let (mut next, mut done) = (Some(first), 0);
            while let Some(arrival) = next {
                self.spread(arrival, &mut in_area);
                next = in_area.get(done).copied();
                done += 1;
            }
        }
    }

    /// Goes on to the blocks around that of `arrival`. Those that take the shortcut go to `in_area`.
    #[inline]
    fn spread(&mut self, arrival: Arrival, in_area: &mut Vec<Arrival>) {
        let (Arrival { entrance, node, previous }, nodes) = (arrival, self.graph.nodes.items());
        let (area, links) = (nodes[node as usize].area, self.graph.links.get(node as usize));
        // The last link stands in for the way back. The processor could not predict a skip.
        let last = links.last().copied().unwrap_or(node);
        for &link in &links[..links.len() - usize::from(previous != node)] {
            let next = select_unpredictable(link == previous, last, link);
            let other = nodes[next as usize];
            let (cell, stays) = (other.block.nearest(entrance.cell()), other.area == area);
            let toll = if stays { 0 } else { self.toll(other.area) };
            let entrance = Entrance::new(cell, entrance.cost_at(cell) + toll);
            let arrival = Arrival { entrance, node: next, previous: node };
            let takes_shortcut = stays && !self.entrances.is_reached(next as usize);
            if self.entrances.add(next as usize, entrance) {
                match takes_shortcut {
                    true => in_area.push(arrival),
                    false => self.queue.push(entrance.cost, arrival),
                }
            }
        }
        if self.has_jump[node as usize] {
            self.jump_from(node as usize, entrance);
        }
    }

    #[cold]
    fn jump_from(&mut self, node: usize, entrance: Entrance) {
        let mut index = self.jumps.partition_point(|jump| jump.from.0 < node);
        while let Some(&jump) = self.jumps.get(index).filter(|jump| jump.from.0 == node) {
            self.jump(jump, entrance.cost_at(jump.from.1));
            index += 1;
        }
    }

    /// `cost` is that of the cell where the jump begins.
    fn jump(&mut self, Jump { from, to, steps }: Jump, cost: i32) {
        let [own, other] = [from, to].map(|end| self.graph.node(end.0).area);
        let toll = if own == other { 0 } else { self.toll(other) };
        self.enter(to.0, Entrance::new(to.1, cost + steps + toll));
    }

    #[inline]
    fn toll(&self, area: u32) -> i32 {
        self.tolls.get(area as usize).copied().unwrap_or(0)
    }

    /// Enters `node` from no neighbour.
    fn enter(&mut self, node: usize, entrance: Entrance) {
        if self.entrances.add(node, entrance) {
            let node = node as u32;
            self.queue.push(entrance.cost, Arrival { entrance, node, previous: node });
        }
    }
}
