//! Decoration that is a scene.

use crate::map::EditedMap;
use crate::{Cell, Direction};

/// Where one instance of a rule's scene stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneDecoration {
    pub cell: Cell,
    /// Where its front points. In 2D that is always down.
    pub facing: Direction,
    /// Whether it hangs on the side `facing` of the wall at `cell`.
    pub is_on_face: bool,
    /// In 3D, how far that side lies in front of the edge of `cell`, in thousandths of a cell.
    pub standout: i32,
    /// The number from its rule.
    pub scene: i64,
}

impl SceneDecoration {
    /// Whether an edit has changed its cell, or has filled the cell that it faces.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::map::{EditedMap, MapEdit};
    /// use dungeon_core::tiling::SceneDecoration;
    /// use dungeon_core::{Cell, Direction, Request, generate};
    ///
    /// let map = EditedMap::from(generate(&Request::new(DrawnLayout::new("#####\n#<.>#\n#####"), 1))?);
    /// let (cell, facing) = (Cell::new(2, 0), Direction::Down);
    /// let torch = SceneDecoration { cell, facing, is_on_face: true, standout: 0, scene: 0 };
    /// assert!(!torch.is_lost(&map));
    /// assert!(torch.is_lost(&map.edit(&[Cell::new(2, 1)], &MapEdit::Fill)?.map));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn is_lost(&self, map: &EditedMap) -> bool {
        map.was_edited(self.cell) || self.is_on_face && map.was_filled(self.cell.step(self.facing))
    }
}
