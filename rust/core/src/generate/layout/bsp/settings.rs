//! The settings of the BSP layout, and their checks.

use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::generate::frame::Frame;
use crate::{Result, Size, refuse};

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
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let layout = BspLayout { max_depth: 2, ..BspLayout::default() };
/// let map = generate(&Request::new(layout, 7))?;
/// assert_eq!(map.stat(Stat::Rooms), 4, "two levels of splits make four leaves");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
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

impl BspLayout {
    pub(super) fn check(&self) -> Result<()> {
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

    /// The rock between a room and the edge of its leaf. Two neighbouring leaves each supply half
    /// of a thick wall.
    pub(super) fn padding(&self) -> i32 {
        match self.frame.min_wall_thickness {
            1 => self.room_padding,
            thickness => self.room_padding.max((thickness + 1) / 2),
        }
    }
}
