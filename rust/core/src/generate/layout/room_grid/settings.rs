//! The settings of the room grid layout, and their checks.

use crate::base::check;
use crate::generate::frame::Frame;
use crate::generate::layout::lattice::Lattice;
use crate::{Result, Size, Span, refuse};

/// The longest side of a slot.
pub const MAX_SLOT_SIDE: i32 = 256;

/// The shortest side of a room.
const MIN_ROOM_SIDE: i32 = 2;

/// The property names of the elements of `exit_weights`.
const WEIGHT_NAMES: [&str; 5] = [
    "empty_weight",
    "one_exit_weight",
    "two_exits_weight",
    "three_exits_weight",
    "four_exits_weight",
];

/// The settings of `DungeonRoomGridLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::room_grid::RoomGridLayout;
/// use dungeon_core::{Request, generate};
///
/// let layout = RoomGridLayout::default();
/// let map = generate(&Request::new(layout, 7))?;
/// let slots = &map.plan().slots;
/// assert!(slots.len() >= 2);
/// assert!(slots.iter().all(|slot| !slot.exits.is_empty()), "every room has an exit");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RoomGridLayout {
    pub frame: Frame,
    pub slot_size: Size,
    pub wall_thickness: i32,
    pub fill_slots: bool,
    pub min_room_size: Size,
    pub max_room_size: Size,
    /// The weight of each type of room, by its number of exits. A slot without exits is empty.
    pub exit_weights: [f64; 5],
    pub corridor_width: i32,
    pub doors: bool,
    /// How many rooms grow from the middle slot. With (0, 0), `exit_weights` decide each slot.
    pub room_count: Span,
}

impl Default for RoomGridLayout {
    fn default() -> Self {
        Self {
            // Five slots each way, with nothing left over.
            frame: Frame::new(61, 41),
            slot_size: Size::new(12, 8),
            wall_thickness: 1,
            fill_slots: true,
            min_room_size: Size::new(5, 3),
            max_room_size: Size::new(9, 5),
            exit_weights: [3.0, 1.0, 1.0, 0.5, 0.25],
            corridor_width: 1,
            doors: true,
            room_count: Span::new(0, 0),
        }
    }
}

impl RoomGridLayout {
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::size("slot_size", self.slot_size, MIN_ROOM_SIDE + 1..=MAX_SLOT_SIDE)?;
        check::within("wall_thickness", self.wall_thickness, 1..=16)?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        if self.fixed_room_count().is_none() {
            self.check_weights()?;
        }
        self.check_slot_size()?;
        self.check_room_count()?;
        if self.fill_slots { Ok(()) } else { self.check_room_sizes() }
    }

    pub(super) fn fixed_room_count(&self) -> Option<Span> {
        Some(self.room_count).filter(|&count| count != Span::default())
    }

    /// The size that no room exceeds, with the setting that decides it.
    pub(super) fn largest_room(&self) -> (Size, &'static str) {
        let (space, max) = (self.space(), self.max_room_size);
        let drawn = Size::new(max.width.min(space.width), max.height.min(space.height));
        if self.fill_slots || drawn == space {
            (space, "slot_size")
        } else {
            (drawn, "max_room_size")
        }
    }

    fn check_room_count(&self) -> Result<()> {
        let Some(count) = self.fixed_room_count() else { return Ok(()) };
        let slots = self.lattice()?.count.area() as i32;
        if count.max > slots {
            refuse!(
                "room_count is {count}, but {} has only {slots} slots of slot_size {}. \
                 Lower room_count, raise size or lower slot_size.",
                self.frame,
                self.slot_size
            );
        }
        check::span("room_count", count, 2..=slots)
    }

    fn check_weights(&self) -> Result<()> {
        for (name, weight) in WEIGHT_NAMES.into_iter().zip(self.exit_weights) {
            check::weight(name, weight)?;
        }
        if self.exit_weights[1..].iter().all(|&weight| weight == 0.0) {
            refuse!(
                "{} are all 0, so no slot can hold a room. Raise one of them.",
                WEIGHT_NAMES[1..].join(", ")
            );
        }
        Ok(())
    }

    fn check_slot_size(&self) -> Result<()> {
        let (width, wall) = (self.corridor_width, self.wall());
        let side = width.max(MIN_ROOM_SIDE) + wall;
        if !Size::square(side).fits_in(self.slot_size) {
            refuse!(
                "slot_size {} has no space for a room with corridor_width {width} and walls \
                 {wall} thick. Raise slot_size to ({side}, {side}) or more.",
                self.slot_size
            );
        }
        Ok(())
    }

    fn check_room_sizes(&self) -> Result<()> {
        check::size("min_room_size", self.min_room_size, MIN_ROOM_SIDE..=MAX_SLOT_SIDE)?;
        check::size("max_room_size", self.max_room_size, MIN_ROOM_SIDE..=MAX_SLOT_SIDE)?;
        check::ordered_sizes(
            "min_room_size",
            self.min_room_size,
            "max_room_size",
            self.max_room_size,
        )?;
        let (width, wall, min) = (self.corridor_width, self.wall(), self.min_room_size);
        if !min.fits_in(self.space()) {
            refuse!(
                "min_room_size {min} does not fit slot_size {} with walls {wall} thick. \
                 Raise slot_size to {} or lower min_room_size to {}.",
                self.slot_size,
                Size::new(min.width + wall, min.height + wall),
                self.space()
            );
        }
        if !Size::square(width).fits_in(self.min_room_size) {
            refuse!(
                "corridor_width {width} is wider than min_room_size {}. \
                 Raise min_room_size to ({width}, {width}) or lower corridor_width.",
                self.min_room_size
            );
        }
        Ok(())
    }

    /// The least rock between two rooms.
    pub(super) fn wall(&self) -> i32 {
        self.wall_thickness.max(self.frame.min_wall_thickness)
    }

    /// The largest room that a slot can hold.
    pub(super) fn space(&self) -> Size {
        Size::new(self.slot_size.width - self.wall(), self.slot_size.height - self.wall())
    }

    /// A node for each slot.
    pub(super) fn lattice(&self) -> Result<Lattice> {
        let wall = self.wall();
        // The outer slots' halves of the walls lie on the map too.
        let frame = Frame { border: self.frame.border.max((wall + 1) / 2), ..self.frame };
        Lattice::fit(
            frame,
            self.space(),
            wall,
            &format!("two slots of slot_size {}", self.slot_size),
        )
    }
}
