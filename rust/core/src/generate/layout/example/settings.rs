//! The settings of the example layout, and their checks.

use crate::Result;
use crate::base::check;
use crate::generate::carving::DigStyle;
use crate::generate::frame::Frame;

/// The settings of `DungeonExampleLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::example::ExampleLayout;
/// use dungeon_core::{Request, Size, generate};
///
/// let text = "
///     ###########
///     #.........#
///     #..~~.....#
///     #..~~..##.#
///     #......##.#
///     #.........#
///     ###########
/// ";
/// let layout = ExampleLayout { text: text.into(), pattern_size: 2, ..ExampleLayout::default() };
/// let map = generate(&Request::new(layout, 7))?;
/// assert_eq!(map.size(), Size::new(64, 40));
/// assert!(map.surfaces().cells_of("water").len() > 4);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExampleLayout {
    pub frame: Frame,
    pub text: String,
    pub pattern_size: i32,
    pub can_rotate: bool,
    pub can_mirror: bool,
    pub narrows_width: i32,
}

impl Default for ExampleLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            text: include_str!("default.txt").into(),
            pattern_size: 3,
            can_rotate: true,
            can_mirror: true,
            narrows_width: 2,
        }
    }
}

impl ExampleLayout {
    /// The checks that do not read the text.
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::within("pattern_size", self.pattern_size, 2..=4)?;
        check::within("narrows_width", self.narrows_width, 0..=32)
    }

    /// An example without corridors and doors counts as a cave.
    pub(super) fn style(&self) -> DigStyle {
        let doors = self.text.contains('+');
        DigStyle { doors, is_natural: !doors && !self.text.contains(','), ..DigStyle::default() }
    }
}
