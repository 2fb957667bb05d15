//! The spots that a designer drew. Where none are drawn, spots are derived from the terrain.

use crate::base::grid::BitGrid;
use crate::generate::carving::{Marks, SpotScope};
use crate::map::{AreaId, SpawnKind};
use crate::{Cell, Map, Rect};

pub struct Spots {
    /// Sorted, so that the spots of one kind and area are consecutive.
    list: Vec<(SpawnKind, AreaId, Cell)>,
    cells: BitGrid,
    /// For each kind, whether it is placed only on drawn spots.
    is_confined: [bool; SpawnKind::ALL.len()],
    come_first: bool,
}

impl Spots {
    pub fn new(map: &Map, marks: &Marks) -> Self {
        let spots = marks.spots.iter();
        let mut list: Vec<_> = spots
            .filter_map(|spot| Some((spot.kind, map.areas().at(spot.cell)?, spot.cell)))
            .collect();
        list.sort_unstable();
        list.dedup();
        let mut cells = BitGrid::new(map.size());
        list.iter().for_each(|spot| cells.fill(Rect::of(spot.2), true));
        let mut is_confined = [false; SpawnKind::ALL.len()];
        for &(kind, area, _) in &list {
            // The spots of a role's piece speak only for that piece, also in a drawn map.
            is_confined[kind as usize] |=
                marks.scope == SpotScope::Map && map.piece_of(area).is_none();
        }
        Self { list, cells, is_confined, come_first: marks.spots_come_first }
    }

    /// The drawn spots of `kind`.
    pub fn of(&self, kind: SpawnKind) -> impl ExactSizeIterator<Item = Cell> {
        self.between((kind, AreaId(0)), (kind, AreaId(u32::MAX)))
    }

    /// The drawn spots of `kind` in `area`.
    pub fn within(&self, kind: SpawnKind, area: AreaId) -> impl ExactSizeIterator<Item = Cell> {
        self.between((kind, area), (kind, area))
    }

    fn between(
        &self,
        first: (SpawnKind, AreaId),
        last: (SpawnKind, AreaId),
    ) -> impl ExactSizeIterator<Item = Cell> {
        let start = self.list.partition_point(|spot| (spot.0, spot.1) < first);
        let end = self.list.partition_point(|spot| (spot.0, spot.1) <= last);
        self.list[start..end].iter().map(|spot| spot.2)
    }

    #[inline]
    pub fn are_drawn(&self, kind: SpawnKind, area: AreaId) -> bool {
        !self.list.is_empty() && self.within(kind, area).len() > 0
    }

    /// Whether `area` comes before all areas that have only derived spots of `kind`.
    #[inline]
    pub fn are_preferred(&self, kind: SpawnKind, area: AreaId) -> bool {
        self.come_first && self.are_drawn(kind, area)
    }

    /// Whether spots of `kind` are derived in `area`.
    #[inline]
    pub fn are_derived(&self, kind: SpawnKind, area: AreaId) -> bool {
        !self.confine(kind) && !self.are_drawn(kind, area)
    }

    /// Whether no spot of `kind` is derived anywhere.
    pub fn confine(&self, kind: SpawnKind) -> bool {
        self.is_confined.get(kind as usize) == Some(&true)
    }

    /// Whether `cell`, which lies in `area`, is kept for other kinds than `kind`.
    pub fn is_reserved(&self, kind: SpawnKind, area: AreaId, cell: Cell) -> bool {
        self.cells.get(cell) && self.list.binary_search(&(kind, area, cell)).is_err()
    }
}
