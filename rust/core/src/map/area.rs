//! Rooms, corridors and dead ends.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::cell_kind::CellKind;
use super::origin::Origin;
use crate::base::grid::{Grid, Run};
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
}

/// All areas of a map, numbered in reading order. Each walkable cell is in exactly one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Areas {
    pub(crate) list: Vec<Area>,
    /// Each cell's area id plus one, or 0 for a closed cell.
    pub(crate) ids: Grid<u32>,
    pub(crate) runs: Lists<Run>,
    pub(crate) neighbors: Lists<AreaId>,
}

impl Areas {
    /// The areas of `list`, with the cells that `ids` gives them. An area without any keeps its
    /// centre, and has an empty rectangle there.
    pub(crate) fn of_ids(ids: Grid<u32>, mut list: Vec<Area>) -> Self {
        let (mut runs, mut pairs) = (Vec::new(), Vec::new());
        for y in 0..ids.size().height {
            let mut start = 0;
            for cells in ids.row(y).chunk_by(|a, b| a == b) {
                let run = Run { y: y as u16, start, end: start + cells.len() as u16 };
                start = run.end;
                let Some(id) = cells[0].checked_sub(1) else { continue };
                runs.push((id as usize, run));
                let below = run.rect().moved(Cell::new(0, 1)).cells();
                let beside = below.chain([Cell::new(run.end.into(), y)]);
                for other in beside.filter_map(|cell| ids.get(cell)?.checked_sub(1)) {
                    if other != id && pairs.last() != Some(&(other, id)) {
                        pairs.extend([(id, other), (other, id)]);
                    }
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let neighbors =
            Lists::collect(list.len(), || pairs.iter().map(|&(a, b)| (a as usize, AreaId(b))));
        let runs = Lists::collect(list.len(), || runs.iter().copied());
        for (index, area) in list.iter_mut().enumerate() {
            let rects = runs.get(index).iter().map(|run| run.rect());
            area.cell_count = rects.clone().map(|rect| rect.width as u32).sum();
            area.rect =
                rects.clone().reduce(Rect::union).unwrap_or(Rect::at(area.center, Size::default()));
            let middle = area.rect.center();
            let nearest = rects.map(|it| Cell::new(middle.x.clamp(it.x, it.right() - 1), it.y));
            area.center =
                nearest.min_by_key(|it| it.distance_squared(middle)).unwrap_or(area.center);
        }
        Self { list, ids, runs, neighbors }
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

impl Index<AreaId> for Areas {
    type Output = Area;
    fn index(&self, id: AreaId) -> &Area {
        &self.list[id.index()]
    }
}
