//! The settings of the walker layout, and their checks.

use crate::base::check;
use crate::generate::frame::Frame;
use crate::{Result, Size, refuse};

/// The longest side of a room.
const MAX_ROOM_SIDE: i32 = 32;

/// The settings of `DungeonWalkerLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::walker::WalkerLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let layout = WalkerLayout { coverage: 0.5, ..WalkerLayout::default() };
/// let map = generate(&Request::new(layout, 7))?;
/// assert!(map.stat(Stat::WalkableCells) >= 62 * 38 / 2);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct WalkerLayout {
    pub frame: Frame,
    pub coverage: f64,
    pub corridor_width: i32,
    pub turn_chance: f64,
    pub reverse_chance: f64,
    pub merge_chance: f64,
    /// Right and down, each from -1 to 1.
    pub direction_bias: [f64; 2],
    pub fork_chance: f64,
    pub death_chance: f64,
    pub max_walkers: i32,
    pub room_chance: f64,
    pub min_room_size: Size,
    pub max_room_size: Size,
    pub narrows_width: i32,
}

impl Default for WalkerLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            coverage: 0.4,
            corridor_width: 2,
            turn_chance: 0.3,
            reverse_chance: 0.02,
            merge_chance: 0.05,
            direction_bias: [0.0; 2],
            fork_chance: 0.05,
            death_chance: 0.05,
            max_walkers: 4,
            room_chance: 0.35,
            min_room_size: Size::new(6, 6),
            max_room_size: Size::new(10, 8),
            narrows_width: 3,
        }
    }
}

impl WalkerLayout {
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::share("coverage", self.coverage)?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        check::share("turn_chance", self.turn_chance)?;
        check::share("reverse_chance", self.reverse_chance)?;
        check::share("merge_chance", self.merge_chance)?;
        check::within("direction_bias.x", self.direction_bias[0], -1.0..=1.0)?;
        check::within("direction_bias.y", self.direction_bias[1], -1.0..=1.0)?;
        check::share("fork_chance", self.fork_chance)?;
        check::share("death_chance", self.death_chance)?;
        check::within("max_walkers", self.max_walkers, 1..=64)?;
        check::share("room_chance", self.room_chance)?;
        let (min, max) = (self.min_room_size, self.max_room_size);
        check::size("min_room_size", min, 1..=MAX_ROOM_SIDE)?;
        check::size("max_room_size", max, 1..=MAX_ROOM_SIDE)?;
        check::ordered_sizes("min_room_size", min, "max_room_size", max)?;
        check::within("narrows_width", self.narrows_width, 0..=32)?;
        if self.squares().area() == 0 {
            let side = 2 * self.frame.inner().x + self.stride();
            refuse!(
                "{} has no space for a tunnel that is {} cells wide. \
                 Raise size to ({side}, {side}) or more, or lower corridor_width.",
                self.frame,
                self.stride()
            );
        }
        Ok(())
    }

    /// The side of the square that one step digs. No wall between squares is thinner.
    pub(super) fn stride(&self) -> i32 {
        self.corridor_width.max(self.frame.min_wall_thickness)
    }

    /// The columns and rows of squares inside the border.
    pub(super) fn squares(&self) -> Size {
        let inner = self.frame.inner();
        Size::new(inner.width / self.stride(), inner.height / self.stride())
    }
}
