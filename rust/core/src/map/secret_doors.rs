//! What lies behind secret doors.

use super::area::{AreaId, Areas};
use super::door::Door;
use super::dungeon::Map;
use crate::Cell;
use crate::base::grid::BitGrid;

/// The areas that can be reached only through a secret door. The default has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct HiddenAreas(Vec<bool>);

impl HiddenAreas {
    pub fn has(&self, area: AreaId) -> bool {
        self.0.get(area.index()) == Some(&true)
    }

    pub fn has_cell(&self, areas: &Areas, cell: Cell) -> bool {
        !self.0.is_empty() && areas.at(cell).is_some_and(|area| self.has(area))
    }
}

impl Map {
    /// Those of [`Self::doors`] that are secret.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, CellKind, Direction, Request, generate};
    ///
    /// let map = generate(&Request::new(DrawnLayout::new("########\n#<.>S..#\n########"), 1))?;
    /// let door = map.secret_doors().next().expect("S is a secret door");
    /// assert_eq!((map.cell(door.rect.top_left()), door.facing), (CellKind::Wall, Direction::Right));
    /// assert_eq!(map.distance(Cell::new(5, 1)), Some(4));
    /// assert!(map.find_path(map.start(), Cell::new(5, 1), &[]).is_empty());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn secret_doors(&self) -> impl Iterator<Item = &Door> + Clone {
        self.doors.iter().filter(|door| door.is_secret)
    }

    /// The cells of secret doors that no edit has opened.
    pub(crate) fn closed_secret_cells(&self) -> impl Iterator<Item = Cell> {
        self.secret_doors().flat_map(|door| door.rect.cells()).filter(|&cell| self.is_rock(cell))
    }

    /// The walkable cells, and those of secret doors.
    pub(crate) fn floor_with_secret_doors(&self) -> BitGrid {
        let mut floor = BitGrid::of(&self.cells, |kind| kind.is_walkable());
        self.secret_doors().for_each(|door| floor.fill(door.rect, true));
        floor
    }

    /// The areas that only secret doors lead to from the walkable cell `public`.
    pub(crate) fn areas_hidden_from(&self, public: Cell) -> HiddenAreas {
        if self.secret_doors().next().is_none() {
            return HiddenAreas::default();
        }
        let mut is_hidden = vec![true; self.areas.count()];
        let mut next = vec![self.areas.id_of_walkable(public)];
        while let Some(area) = next.pop() {
            if std::mem::take(&mut is_hidden[area.index()]) {
                next.extend(self.areas.neighbors(area));
            }
        }
        HiddenAreas(is_hidden)
    }
}
