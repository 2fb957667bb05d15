//! The ways across a chunk, which nothing may bar.

use super::area::AreaId;
use super::chunk::ChunkPlan;
use super::dungeon::Map;
use super::spawn::SpawnKind;
use crate::base::grid::BitGrid;
use crate::{Cell, Rect};

impl Map {
    /// `None` unless this map is a chunk of a [world](crate::generate::world::World).
    ///
    /// ```
    /// assert!(dungeon_core::Map::default().chunk().is_none());
    /// ```
    pub fn chunk(&self) -> Option<&ChunkPlan> {
        self.plan.chunk.as_ref()
    }

    /// False for every chunk but (0, 0). [`Map::start`] is then only what distances count from.
    pub fn has_start(&self) -> bool {
        self.chunk().is_none() || self.spawns.first().is_some_and(|it| it.kind == SpawnKind::Start)
    }

    /// The cells of a shortest way from the start to each opening, if this is a chunk.
    pub(crate) fn ways_to_openings(&self) -> Option<BitGrid> {
        let (chunk, mut ways) = (self.chunk()?, BitGrid::new(self.size()));
        for &opening in &chunk.openings {
            let mut next = self.is_walkable(opening).then_some(opening);
            // Two ways that meet go on together, so no cell is walked twice.
            while let Some(cell) = next.filter(|&cell| !ways.get(cell)) {
                ways.set(cell, true);
                let is_nearer = |&it: &Cell| self.distance(it) == Some(self.distances.at(cell) - 1);
                next = cell.neighbors().into_iter().find(is_nearer);
            }
        }
        Some(ways)
    }

    /// Whether a lock in one of `doorways` could keep a player from crossing the chunk.
    pub(crate) fn bars_crossing(&self, mut doorways: impl Iterator<Item = Rect>) -> bool {
        self.chunk().zip(self.ways_to_openings()).is_some_and(|(chunk, ways)| {
            doorways.any(|rect| ways.any_in(rect) || chunk.is_near_border(rect, 1))
        })
    }

    /// The rooms that go on in a neighbouring chunk.
    pub(crate) fn shared_rooms(&self) -> Vec<AreaId> {
        let cells = self.chunk().into_iter().flat_map(|chunk| &chunk.shared_rooms);
        let mut rooms: Vec<_> = cells.filter_map(|&cell| self.areas.at(cell)).collect();
        rooms.dedup();
        rooms
    }

    /// The walkable cells along the border of a chunk. What lies beyond them is not known here, so
    /// they get no spawn and no decoration.
    pub(crate) fn border_floor(&self) -> impl Iterator<Item = Cell> {
        let cells = self.chunk().into_iter().flat_map(|chunk| chunk.border(1));
        cells.filter(|&cell| self.is_walkable(cell))
    }
}
