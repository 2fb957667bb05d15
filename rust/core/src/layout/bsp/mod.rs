//! Rooms in a binary space partition: split the map, put a room in each leaf, and join the two
//! sides of every split.

mod elbow;
mod facing;
mod tree;

use self::tree::Tree;
use super::{Frame, Layout, MAX_SIDE};
use crate::carving::Carving;
use crate::job::{Change, Job};
use crate::random::{Stage, Stream, share_of};
use crate::{CellKind, Rect, Result, Size, check, refuse};

/// Which way a partition is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitAxis {
    /// Across the longer side, which keeps leaves near square.
    LongerSide,
    Random,
}

/// How the two sides of a split are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CorridorStyle {
    /// Straight where walls face each other and Z-shaped otherwise, through rock alone.
    Facing,
    /// L-shaped between the centres of each side's first room.
    FirstRooms,
    /// L-shaped between the centres of the nearest pair of rooms.
    NearestRooms,
}

/// Which leg of an L-shaped corridor comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    Random,
    HorizontalFirst,
}

/// The settings of `DungeonBspLayout`, whose help describes each.
#[derive(Clone, Debug, PartialEq)]
pub struct BspLayout {
    pub frame: Frame,
    pub split_axis: SplitAxis,
    pub min_split_ratio: f64,
    pub max_split_ratio: f64,
    pub max_depth: i32,
    pub min_leaf_size: Size,
    pub min_split_area: i32,
    pub stop_chance: f64,
    pub stop_chance_per_level: f64,
    pub min_room_size: Size,
    pub max_room_size: Size,
    pub room_padding: i32,
    pub room_shrink: f64,
    pub corridor_style: CorridorStyle,
    pub corridor_bend: Bend,
    pub corridor_width: i32,
    pub loop_chance: f64,
    pub doors: bool,
}

impl Default for BspLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            split_axis: SplitAxis::LongerSide,
            min_split_ratio: 0.35,
            max_split_ratio: 0.65,
            max_depth: 32,
            min_leaf_size: Size::new(10, 9),
            min_split_area: 240,
            stop_chance: 0.0,
            stop_chance_per_level: 0.0,
            min_room_size: Size::new(5, 4),
            max_room_size: Size::new(24, 24),
            room_padding: 2,
            room_shrink: 0.25,
            corridor_style: CorridorStyle::Facing,
            corridor_bend: Bend::Random,
            corridor_width: 1,
            loop_chance: 0.3,
            doors: true,
        }
    }
}

impl Layout for BspLayout {
    fn name(&self) -> &'static str {
        "DungeonBspLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let mut rng = job.stream(Stage::Layout);
        let mut carving = Carving::new(self.frame);

        let tree = Tree::grow(self, &mut rng);
        carving.plan.partitions = tree.partitions();
        for level in carving.plan.partitions.chunk_by(|a, b| a.depth == b.depth) {
            job.record("Split", || Change::Partitions(level.to_vec()));
        }

        let rooms: Vec<Rect> =
            tree.leaves.iter().map(|&leaf| self.room_in(leaf, &mut rng)).collect();
        rooms.iter().for_each(|&room| carving.dig_room(room));
        job.record("Rooms", || {
            Change::Cells(rooms.iter().map(|&room| (room, CellKind::Room)).collect())
        });

        self.join_siblings(&tree, &rooms, &mut carving, job)?;
        carving.hangs_doors = self.doors;
        Ok(carving)
    }
}

impl BspLayout {
    fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::share("min_split_ratio", self.min_split_ratio)?;
        check::share("max_split_ratio", self.max_split_ratio)?;
        check::within("max_depth", self.max_depth, 0..=32)?;
        check::size("min_leaf_size", self.min_leaf_size, 1..=MAX_SIDE)?;
        check::within("min_split_area", self.min_split_area, 0..=MAX_SIDE * MAX_SIDE)?;
        check::share("stop_chance", self.stop_chance)?;
        check::share("stop_chance_per_level", self.stop_chance_per_level)?;
        check::size("min_room_size", self.min_room_size, 2..=MAX_SIDE)?;
        check::size("max_room_size", self.max_room_size, 2..=MAX_SIDE)?;
        check::within("room_padding", self.room_padding, 0..=64)?;
        check::share("room_shrink", self.room_shrink)?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        check::share("loop_chance", self.loop_chance)?;
        self.frame.check_fit("min_room_size", self.min_room_size, self.padding())?;
        check::ordered_sizes(
            "min_room_size",
            self.min_room_size,
            "max_room_size",
            self.max_room_size,
        )?;
        if self.min_split_ratio > self.max_split_ratio {
            refuse!(
                "min_split_ratio {} is above max_split_ratio {}. Swap them.",
                self.min_split_ratio,
                self.max_split_ratio
            );
        }
        if !Size::square(self.corridor_width).fits_in(self.min_room_size) {
            let width = self.corridor_width;
            refuse!(
                "corridor_width {width} is wider than min_room_size {}. \
                 Raise min_room_size to ({width}, {width}) or lower corridor_width.",
                self.min_room_size
            );
        }
        Ok(())
    }

    /// The rock between a room and the edge of its leaf. Two leaves share a thick wall.
    fn padding(&self) -> i32 {
        match self.frame.min_wall_thickness {
            1 => self.room_padding,
            thickness => self.room_padding.max((thickness + 1) / 2),
        }
    }

    fn room_in(&self, leaf: Rect, rng: &mut Stream) -> Rect {
        let space = leaf.grown(-self.padding());
        let mut side = |available: i32, min: i32, max: i32| {
            let largest = available.min(max);
            let length =
                rng.between((largest - share_of(largest, self.room_shrink)).max(min), largest);
            (rng.between(0, available - length), length)
        };
        let (x, width) = side(space.width, self.min_room_size.width, self.max_room_size.width);
        let (y, height) = side(space.height, self.min_room_size.height, self.max_room_size.height);
        Rect::new(space.x + x, space.y + y, width, height)
    }

    fn join_siblings(
        &self,
        tree: &Tree,
        rooms: &[Rect],
        carving: &mut Carving,
        job: &mut Job,
    ) -> Result<()> {
        let mut rng = job.branch(Stage::Layout, 1);
        for level in tree.splits.chunk_by(|a, b| a.depth == b.depth).rev() {
            for split in level {
                let legs = match self.corridor_style {
                    CorridorStyle::Facing => facing::corridor(self, split, carving, &mut rng),
                    CorridorStyle::FirstRooms => {
                        elbow::corridor(self, elbow::first_rooms(split, rooms), &mut rng)
                    }
                    CorridorStyle::NearestRooms => {
                        elbow::corridor(self, elbow::nearest_rooms(split, rooms), &mut rng)
                    }
                };
                dig(&legs, "Corridor", carving, job);
            }
            job.progress(1.0 / (1 + level[0].depth) as f32)?;
        }

        // Loops come last and draw from their own stream, so that `loop_chance` only adds.
        let mut rng = job.branch(Stage::Layout, 2);
        // A second corridor between the same two rooms leads nowhere new.
        for split in tree.splits.iter().rev().filter(|split| split.room_count() > 2) {
            if rng.chance(self.loop_chance)
                && let Some(legs) = facing::extra_corridor(self, split, carving, &mut rng)
            {
                dig(&legs, "Loop", carving, job);
            }
        }
        Ok(())
    }
}

fn dig(legs: &[Rect], label: &'static str, carving: &mut Carving, job: &mut Job) {
    legs.iter().for_each(|&leg| carving.dig_corridor(leg));
    job.record(label, || {
        Change::Cells(legs.iter().map(|&leg| (leg, CellKind::Corridor)).collect())
    });
}
