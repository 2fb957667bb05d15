//! The separate parts of the whole floor or of one zone, while they are being joined.

use super::cells::{Edit, ZoneState};
use crate::base::grid::{BitGrid, Grid, Regions, UnionFind};
use crate::generate::carving::ZoneId;
use crate::{Cell, Rect};

pub struct Parts {
    /// `None` for the whole floor.
    pub zone: Option<ZoneId>,
    /// Holds every part. A join stays inside it.
    pub window: Rect,
    /// The parts, with the window's top left at (0, 0).
    pub regions: Regions,
    pub largest: usize,
    /// Each cell's part plus 1, or 0.
    labels: Grid<u32>,
    sets: UnionFind,
    set_count: usize,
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
        let mut labels = Grid::new(window.size(), 0);
        for (run, part) in regions.iter() {
            labels.row_mut(run.y.into())[run.columns()].fill(part as u32 + 1);
        }
        let set_count = regions.count();
        let sets = UnionFind::new(set_count);
        Some(Self { zone, window, regions, largest, labels, sets, set_count })
    }

    /// Each row of cells on the map, with its part.
    pub fn rows(&self) -> impl Iterator<Item = (Rect, usize)> {
        self.regions.iter().map(|(run, part)| (run.rect().moved(self.window.top_left()), part))
    }

    /// The cells of the parts that are not yet joined to the largest, with the window's top left at (0, 0).
    pub fn cells_apart(&mut self) -> BitGrid {
        let mut cells = BitGrid::new(self.window.size());
        let main = self.sets.find(self.largest as u32);
        for (run, part) in self.regions.iter() {
            if part != self.largest && self.sets.find(part as u32) != main {
                cells.fill(run.rect(), true);
            }
        }
        cells
    }

    pub fn at(&self, cell: Cell) -> Option<usize> {
        Some(self.labels.get(cell - self.window.top_left())?.checked_sub(1)? as usize)
    }

    /// Adds a cell that a join opened.
    pub fn add(&mut self, cell: Cell, part: usize) {
        if self.window.contains(cell) {
            self.labels[cell - self.window.top_left()] = part as u32 + 1;
        }
    }

    pub fn are_joined(&mut self, a: usize, b: usize) -> bool {
        self.sets.find(a as u32) == self.sets.find(b as u32)
    }

    pub fn join(&mut self, a: usize, b: usize) {
        self.set_count -= usize::from(self.sets.join(a as u32, b as u32));
    }

    /// Leaves out a part that was filled in.
    pub fn remove(&mut self, is_removed: &[bool]) {
        for (run, part) in self.regions.iter().filter(|&(_, part)| is_removed[part]) {
            self.labels.fill(run.rect(), 0);
            self.set_count -= usize::from(self.sets.join(part as u32, self.largest as u32));
        }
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
