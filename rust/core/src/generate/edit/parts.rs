//! The separate parts of the whole floor or of one zone, while they are being joined.

use std::collections::BTreeMap;

use super::cells::{Edit, ZoneState};
use crate::base::grid::{BitGrid, Regions, UnionFind};
use crate::generate::carving::ZoneId;
use crate::{Cell, Rect};

/// Follows every join, so that the cells are divided into parts only once.
pub struct Parts {
    /// `None` for the whole floor.
    pub zone: Option<ZoneId>,
    /// Holds every part. A join stays inside it.
    pub window: Rect,
    /// The parts, with the window's top left at (0, 0).
    pub regions: Regions,
    pub largest: usize,
    /// The index of the first run in each row of the window, and the number of runs.
    row_starts: Vec<u32>,
    /// The part of each cell that a join opened.
    added: BTreeMap<Cell, usize>,
    sets: UnionFind,
    set_count: usize,
    is_newly_joined: Vec<bool>,
}

impl Parts {
    /// `None` if the floor is in one part.
    pub fn of_floor(edit: &Edit) -> Option<Self> {
        Self::new(None, edit.open.bounds(), &edit.open)
    }

    /// `None` if the zone is in one part, or gone.
    pub fn of_zone(edit: &Edit, zone: ZoneId) -> Option<Self> {
        let ZoneState { bounds: window, .. } =
            Some(edit.zones[zone.index()]).filter(|it| it.cells > 1)?;
        let cells = BitGrid::of_window(&edit.carving.zone_ids, window, |id| id == zone.0);
        Self::new(Some(zone), window, &cells)
    }

    fn new(zone: Option<ZoneId>, window: Rect, cells: &BitGrid) -> Option<Self> {
        let regions = Some(Regions::of(cells)).filter(|regions| regions.count() > 1)?;
        let largest = (0..regions.count()).max_by_key(|&part| regions.sizes[part])?;
        let (row_starts, set_count) = (row_starts(&regions, window), regions.count());
        let (added, sets) = (BTreeMap::new(), UnionFind::new(set_count));
        let is_newly_joined = vec![false; set_count];
        Some(Self {
            zone,
            window,
            regions,
            largest,
            row_starts,
            added,
            sets,
            set_count,
            is_newly_joined,
        })
    }

    /// Each row of cells on the map whose part passes `test`, with its part.
    pub fn rows_where(
        &self,
        test: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = (Rect, usize)> {
        let rows = self.regions.iter().filter(move |&(_, part)| test(part));
        let added = self.added.iter().filter(move |&(_, &part)| test(part));
        rows.map(|(run, part)| (run.rect().moved(self.window.top_left()), part))
            .chain(added.map(|(&cell, &part)| (Rect::of(cell), part)))
    }

    /// The cells outside the largest part, with the window's top left at (0, 0).
    pub fn cells_apart(&self) -> BitGrid {
        let mut cells = BitGrid::new(self.window.size());
        let back = self.window.top_left() * -1;
        let apart = self.rows_where(|part| part != self.largest);
        apart.for_each(|(row, _)| cells.fill(row.moved(back), true));
        cells
    }

    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.window.contains(cell).then_some(())?;
        let Cell { x, y } = cell - self.window.top_left();
        let [first, end] = [y, y + 1].map(|row| self.row_starts[row as usize] as usize);
        let runs = &self.regions.runs[first..end];
        let index = runs.partition_point(|run| i32::from(run.end) <= x);
        match runs.get(index) {
            Some(run) if i32::from(run.start) <= x => {
                Some(self.regions.labels[first + index] as usize)
            }
            _ => self.added.get(&cell).copied(),
        }
    }

    /// Adds a newly opened cell, which lies beside a part, and joins all the parts beside it.
    pub fn add(&mut self, cell: Cell) {
        let mut beside = cell.neighbors().map(|it| self.at(it)).into_iter().flatten();
        let part = beside.next().expect("a join begins beside a part");
        self.added.insert(cell, part);
        self.regions.sizes[part] += 1;
        beside.for_each(|other| self.join(part, other));
    }

    pub fn are_joined(&mut self, a: usize, b: usize) -> bool {
        self.sets.find(a as u32) == self.sets.find(b as u32)
    }

    /// Whether `part` was joined to another since the last [`Self::merge_joined`].
    pub fn is_newly_joined(&self, part: usize) -> bool {
        self.is_newly_joined[part]
    }

    fn join(&mut self, a: usize, b: usize) {
        self.set_count -= usize::from(self.sets.join(a as u32, b as u32));
        if a != b {
            (self.is_newly_joined[a], self.is_newly_joined[b]) = (true, true);
        }
    }

    /// Gives joined parts one number. The other numbers are then left without cells.
    pub fn merge_joined(&mut self) {
        let Regions { labels, sizes, .. } = &mut self.regions;
        let merged: Vec<u32> = (0..sizes.len() as u32).map(|part| self.sets.find(part)).collect();
        for (part, &kept) in merged.iter().enumerate() {
            sizes[kept as usize] += std::mem::take(&mut sizes[part]);
        }
        labels.iter_mut().for_each(|part| *part = merged[*part as usize]);
        self.added.values_mut().for_each(|part| *part = merged[*part] as usize);
        self.largest = merged[self.largest] as usize;
        self.is_newly_joined.fill(false);
    }

    /// Leaves out the parts that were filled in, before any join.
    pub fn remove(&mut self, is_removed: &[bool]) {
        let Regions { runs, labels, .. } = &mut self.regions;
        let mut parts = labels.iter();
        runs.retain(|_| parts.next().is_some_and(|&part| !is_removed[part as usize]));
        labels.retain(|&part| !is_removed[part as usize]);
        self.row_starts = row_starts(&self.regions, self.window);
        self.set_count -= is_removed.iter().filter(|&&it| it).count();
    }

    pub fn is_whole(&self) -> bool {
        self.set_count == 1
    }

    /// The zone of a join from `from` to `to`.
    pub fn zone_of_join(&self, edit: &Edit, from: Cell, to: Cell) -> ZoneId {
        let [a, b] = [from, to].map(|end| edit.carving.zone_at(end));
        self.zone.unwrap_or(if a == b || edit.style.is_natural { a } else { ZoneId::CORRIDORS })
    }

    /// Whether a join may open the closed `cell`. Only the whole floor is joined through rock, unless
    /// the zone must stay whole, and had the cell.
    pub fn may_cross(&self, edit: &Edit, cell: Cell) -> bool {
        let Some(zone) = self.zone else { return !edit.fixed.get(cell) };
        self.window.contains(cell)
            && (edit.is_gap(cell) || edit.keeps_links && edit.before.open.get(cell))
            && edit.can_open(cell, zone)
    }
}

fn row_starts(regions: &Regions, window: Rect) -> Vec<u32> {
    let mut starts = vec![0; window.height as usize + 1];
    (1..).zip(&regions.runs).for_each(|(count, run)| starts[usize::from(run.y) + 1] = count);
    (1..starts.len()).for_each(|y| starts[y] = starts[y].max(starts[y - 1]));
    starts
}
