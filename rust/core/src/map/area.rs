//! Rooms, corridors and dead ends.

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cell_kind::CellKind;
use super::floor_graph::{FloorGraph, Node};
use super::origin::Origin;
use crate::base::grid::{BlockTable, Grid, Run};
use crate::base::lists::Lists;
use crate::{Cell, Rect, Size};

/// An area's place in [`Areas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaId(pub u32);

impl AreaId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The numbers are the `AREA_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AreaKind {
    Room = 0,
    Corridor = 1,
    DeadEnd = 2,
}

impl AreaKind {
    /// The kind of plain floor in such an area.
    pub(crate) fn floor(self) -> CellKind {
        if self == Self::Room { CellKind::Room } else { CellKind::Corridor }
    }
}

/// A connected part of the floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub kind: AreaKind,
    pub origin: Origin,
    /// The smallest rectangle around its cells.
    pub rect: Rect,
    /// The area's cell nearest to the middle of `rect`.
    pub center: Cell,
    pub cell_count: u32,
    /// The steps from the start to the area's nearest cell.
    pub distance: i32,
    /// What entering the area adds to a score: its enemies' danger times `danger_weight`, in steps.
    pub danger_cost: i32,
    /// The lowest score among its cells.
    pub score: i32,
    /// Whether the shortest path from the start to the exit passes through the area.
    pub on_main_path: bool,
}

impl Area {
    /// An area that has no cell yet.
    pub(crate) fn empty(kind: AreaKind) -> Self {
        let (rect, center) = Default::default();
        let [distance, danger_cost, score] = [0; 3];
        let (origin, on_main_path) = (Origin::None, false);
        Self {
            kind,
            origin,
            rect,
            center,
            cell_count: 0,
            distance,
            danger_cost,
            score,
            on_main_path,
        }
    }

    /// Sets the rectangle, the centre and the cell count from the area's blocks.
    fn measure(&mut self, nodes: &[Node]) {
        let rects = nodes.iter().map(|node| node.block.rect());
        self.cell_count = rects.clone().map(|rect| rect.size().area() as u32).sum();
        self.rect = rects.reduce(Rect::union).unwrap_or(Rect::at(self.center, Size::default()));
        let middle = self.rect.center();
        // The nearest cell, and of those the first in reading order.
        let rank = |node: &Node| {
            let cell = node.block.nearest(middle);
            (cell.distance_squared(middle) as u64) << 32 | (cell.y as u64) << 16 | cell.x as u64
        };
        if let Some(best) = nodes.iter().map(rank).min() {
            self.center = Cell::new((best as u16).into(), ((best >> 16) as u16).into());
        }
    }
}

/// All areas of a map, numbered in reading order. Each walkable cell is in exactly one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Areas {
    pub(crate) list: Vec<Area>,
    /// Each cell's area id plus one, or 0 for a closed cell.
    pub(crate) ids: Grid<u32>,
    pub(crate) runs: Lists<Run>,
    pub(crate) neighbors: Lists<AreaId>,
    pub(crate) graph: Arc<FloorGraph>,
}

impl Areas {
    /// The areas of `list`, with the cells that `ids` gives them. An area without any keeps its
    /// centre, and has an empty rectangle there.
    pub(crate) fn of_ids(ids: Grid<u32>, list: Vec<Area>) -> Self {
        let mut table = BlockTable::of(&ids);
        table.values.iter_mut().for_each(|id| *id -= 1);
        Self::of_table(table, ids, list)
    }

    /// As [`Self::of_ids`], with the blocks of `ids`. The values of `table` are the ids of the areas.
    pub(crate) fn of_table(table: BlockTable, ids: Grid<u32>, mut list: Vec<Area>) -> Self {
        let (runs, neighbors) = (runs(&table, list.len()), neighbors(&table, list.len()));
        let graph = Arc::new(FloorGraph::new(table, list.len()));
        list.iter_mut().enumerate().for_each(|(index, area)| area.measure(graph.nodes.get(index)));
        Self { list, ids, runs, neighbors, graph }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (AreaId, &Area)> + Clone {
        self.list.iter().enumerate().map(|(index, area)| (AreaId(index as u32), area))
    }

    pub fn of_kind(&self, kind: AreaKind) -> impl Iterator<Item = AreaId> {
        self.iter().filter(move |(_, area)| area.kind == kind).map(|(id, _)| id)
    }

    /// The distance that counts as a progress of 1. At least 1.
    pub(crate) fn farthest_room_distance(&self) -> i32 {
        let rooms = self.list.iter().filter(|area| area.kind == AreaKind::Room);
        let of_rooms = rooms.map(|room| room.distance).max().filter(|&distance| distance > 0);
        of_rooms.or_else(|| self.list.iter().map(|area| area.distance).max()).unwrap_or(0).max(1)
    }

    /// The area of `cell`, if it is walkable.
    pub fn at(&self, cell: Cell) -> Option<AreaId> {
        self.ids.get(cell)?.checked_sub(1).map(AreaId)
    }

    pub(crate) fn id_of_walkable(&self, cell: Cell) -> AreaId {
        AreaId(self.ids[cell] - 1)
    }

    /// An area's cells as runs, in reading order.
    pub fn runs(&self, id: AreaId) -> &[Run] {
        self.runs.get(id.index())
    }

    /// An area's cells, in reading order.
    pub fn cells(&self, id: AreaId) -> impl Iterator<Item = Cell> + Clone {
        self.runs(id)
            .iter()
            .flat_map(|run| (run.start..run.end).map(|x| Cell::new(x.into(), run.y.into())))
    }

    /// The areas that touch the area `id`, sorted by id.
    pub fn neighbors(&self, id: AreaId) -> &[AreaId] {
        self.neighbors.get(id.index())
    }
}

/// The longest runs of each of `count` areas, in reading order.
fn runs(table: &BlockTable, count: usize) -> Lists<Run> {
    let areas = || table.block_of_run.iter().map(|&block| table.values[block as usize] as usize);
    let mut runs = Lists::collect(count, || areas().zip(table.runs.iter().copied()));
    if table.runs.iter().any(|&run| BlockTable::may_be_cut_before(run)) {
        runs.merge(|run, next| {
            let goes_on = (run.y, run.end) == (next.y, next.start);
            run.end = if goes_on { next.end } else { run.end };
            goes_on
        });
    }
    runs
}

/// For each of `count` areas, the other areas that touch it, sorted.
fn neighbors(table: &BlockTable, count: usize) -> Lists<AreaId> {
    let (mut pairs, mut length) = (vec![[0; 2]; table.pairs.len()], 0);
    for blocks in &table.pairs {
        // A pair within one area is overwritten by the next pair, which is faster than a branch.
        let areas = blocks.map(|block| table.values[block as usize]);
        pairs[length] = areas;
        length += usize::from(areas[0] != areas[1]);
    }
    Lists::of_pairs(count, &pairs[..length], AreaId).into_sets()
}

impl Index<AreaId> for Areas {
    type Output = Area;
    fn index(&self, id: AreaId) -> &Area {
        &self.list[id.index()]
    }
}
