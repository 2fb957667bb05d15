//! Tells which doorways cannot be walked around, without a search for each.
//!
//! A route around a doorway would be a loop of floor that separates the walls at the doorway's two
//! ends. So no such route exists exactly when both walls belong to one mass of rock. Rock that
//! touches at a corner counts as one mass, since nobody can step through a corner.

use super::doorways::Doorway;
use super::stairs;
use crate::base::grid::{BitGrid, RegionIndex};
use crate::map::Connector;
use crate::{Map, Rect};

pub struct Cuts<'a> {
    map: &'a Map,
    masses: RegionIndex,
    ways_round: Option<BitGrid>,
}

impl<'a> Cuts<'a> {
    pub fn of(map: &'a Map) -> Self {
        let rock = BitGrid::of(map.cells(), |kind| !kind.is_walkable());
        Self { map, masses: RegionIndex::by_corners(&rock), ways_round: stairs::ways_round(map) }
    }

    pub fn mass_count(&self) -> usize {
        self.masses.count
    }

    /// The masses of rock at the two ends of a row that runs from wall to wall.
    pub fn masses_at_ends(&self, row: Connector) -> [usize; 2] {
        let (first, along) = (row.rect.top_left(), row.facing.across().offset());
        [first - along, first + along * row.width()].map(|end| self.masses.at(end))
    }

    /// Whether two stairs may lead round the cells of `row`.
    pub fn has_stairs_round(&self, row: Rect) -> bool {
        self.ways_round.as_ref().is_some_and(|ways| ways.any_in(row))
    }

    /// Whether closing `doorway` disconnects its two sides.
    pub fn parts_the_map(&self, doorway: &Doorway) -> bool {
        let (along, way) = (doorway.way.across().offset(), doorway.way.offset());
        let first = doorway.rect.top_left();
        let ends = [first - along, first + along * doorway.width()];
        ends.iter().all(|&end| !self.map.is_walkable(end))
            && [first - way, first + way].iter().all(|&side| self.map.is_walkable(side))
            && self.masses.at(ends[0]) == self.masses.at(ends[1])
            && !self.has_stairs_round(doorway.rect)
    }
}
