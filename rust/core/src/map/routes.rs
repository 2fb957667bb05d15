//! Distances and ways across a map.

use rustc_hash::FxHashSet;

use super::area::{AreaId, AreaKind};
use super::dungeon::Map;
use super::route_costs::RouteCosts;
use super::route_flood::RouteFlood;
use crate::{Cell, Direction};

impl Map {
    /// The steps from the start to `cell`, if it is walkable. They lead through a secret door only if
    /// there is no other way.
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        Some(self.distances.at(cell)).filter(|&steps| steps >= 0)
    }

    /// A shortest way from the start to the exit, both included. It crosses no closed secret door, and
    /// is empty if an edit has cut it.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
    /// let map = generate(&Request::new(layout, 1))?;
    /// assert_eq!(map.main_path(), [1, 2, 3, 4, 5].map(|x| Cell::new(x, 1)));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn main_path(&self) -> Vec<Cell> {
        let path = self.distance(self.exit()).map(|_| self.path_to(self.exit()));
        path.filter(|path| path[0] == self.start() || self.storey.is_some()).unwrap_or_default()
    }

    /// A shortest way from the start to `goal`, both included. The way to a hidden cell begins behind
    /// its secret door.
    pub(crate) fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let mut path: Vec<_> =
            std::iter::successors(Some(goal), |&it| self.step_back(it)).collect();
        path.reverse();
        path
    }

    /// The next cell of a shortest way from `cell` to the start, which may be across a stair.
    pub(crate) fn step_back(&self, cell: Cell) -> Option<Cell> {
        self.way_back(cell).map(|way| cell.step(way)).or_else(|| {
            let steps = self.distances.at(cell);
            self.other_landing(cell).filter(|&it| steps > 0 && self.distances.at(it) == steps - 1)
        })
    }

    /// The first step of a shortest way from `cell` to the start, unless that step is across a stair.
    pub(crate) fn way_back(&self, cell: Cell) -> Option<Direction> {
        self.distances.way_back(cell, |next| self.is_walkable(next))
    }

    /// Fills in the distances and the doors' facings, and returns the steps to each area's farthest
    /// cell.
    pub(crate) fn measure_from(&mut self, start: Cell) -> Vec<i32> {
        let flood = RouteFlood::new(self, start, &[]);
        let sides = self.secret_doors().flat_map(|door| {
            [door.facing, door.facing.opposite()].map(|way| door.rect.top_left().step(way))
        });
        let hidden = sides.filter(|&cell| !flood.has_reached(cell)).collect();
        let distances = flood.finish();
        self.turn_secret_doors(&distances, &hidden);
        let nearest = distances.lowest_in_areas();
        self.areas.list.iter_mut().zip(nearest).for_each(|(area, steps)| area.distance = steps);
        for door in self.doors.iter_mut().filter(|door| !door.is_secret) {
            let (first, way) = (door.rect.top_left(), door.facing.offset());
            let (front, back) = (distances.at(first + way), distances.at(first - way));
            // Between sides that are equally far, a door faces right or down, whatever it faced before.
            if front < back + i32::from(matches!(door.facing, Direction::Left | Direction::Up)) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
        self.distances = distances;
        self.distances.highest_in_areas()
    }

    /// Turns each secret door to face its passage: the side that is `hidden`, else the side that is no
    /// room, else the side that is farther from the start.
    fn turn_secret_doors(&mut self, distances: &RouteCosts, hidden: &FxHashSet<Cell>) {
        for door in self.doors.iter_mut().filter(|door| door.is_secret) {
            let rank = |way: Direction, area: AreaId| {
                let (cell, is_room) =
                    (door.rect.top_left().step(way), self.areas[area].kind == AreaKind::Room);
                let is_forward = matches!(way, Direction::Right | Direction::Down);
                (hidden.contains(&cell), !is_room, distances.at(cell), is_forward)
            };
            if rank(door.facing, door.areas[1]) < rank(door.facing.opposite(), door.areas[0]) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
    }

    /// Flags the areas between the start and the exit, once both are placed.
    pub(crate) fn mark_main_path(&mut self) {
        for cell in self.main_path() {
            let id = self.areas.id_of_walkable(cell);
            self.areas.list[id.index()].on_main_path = true;
        }
    }
}
