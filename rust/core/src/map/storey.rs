//! What the map of one storey knows of its level.

use super::area::AreaId;
use crate::{Cell, Direction, Rect};

/// A stair as it is seen from one of its storeys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StairEnd {
    pub cells: Rect,
    pub landing: Cell,
    /// The way from the landing onto the stair.
    pub facing: Direction,
    pub leads_up: bool,
}

/// A storey's map numbers its own areas, spawns and pieces from 0. This gives the level's numbers.
///
/// ```
/// use dungeon_core::generate::stack::{StackLayout, StackSettings};
/// use dungeon_core::{Request, generate};
///
/// let level = generate(&Request::new(StackLayout::new(StackSettings::default())?, 7))?;
/// let last = level.storey_map(2).unwrap();
/// let exit = last.areas().at(last.exit()).unwrap();
/// assert_eq!(last.as_storey().unwrap().level_area(exit), level.spawns()[1].area);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Storey {
    pub index: usize,
    /// Where the main path enters the storey, and where it leaves.
    pub(crate) ends: [Cell; 2],
    pub stairs: Vec<StairEnd>,
    /// The cells that have no ceiling, because of a stair or an open hall.
    pub(crate) open_above: Vec<Rect>,
    pub(crate) has_storey_above: bool,
    pub(crate) has_storey_below: bool,
    pub(crate) first_row: i32,
    /// The level's id of its first area, and of the first area after its own.
    pub(crate) areas: [u32; 2],
    /// The level's id of the first area that an edit has dug. Every storey has all such areas.
    pub(crate) first_dug_area: u32,
    pub(crate) spawns: Vec<u32>,
    pub(crate) pieces: Vec<u32>,
}

impl Storey {
    pub fn level_area(&self, own: AreaId) -> AreaId {
        let [first, end] = self.areas;
        AreaId(
            (first + own.0).checked_sub(end).map_or(first + own.0, |it| self.first_dug_area + it),
        )
    }

    /// The reverse of [`Self::level_area`], for an area that has cells on this storey.
    pub(crate) fn own_area(&self, of_level: AreaId) -> AreaId {
        let [first, end] = self.areas;
        let dug = of_level.0.checked_sub(self.first_dug_area);
        AreaId(dug.map_or(of_level.0, |dug| end + dug).saturating_sub(first))
    }

    pub fn level_spawn(&self, own: usize) -> usize {
        self.spawns[own] as usize
    }

    pub fn level_piece(&self, own: usize) -> usize {
        self.pieces[own] as usize
    }

    /// What painting needs, with every cell moved by `offset`.
    pub(crate) fn moved(&self, offset: Cell) -> Self {
        let moved = |end: &StairEnd| StairEnd {
            cells: end.cells.moved(offset),
            landing: end.landing + offset,
            ..*end
        };
        Self {
            stairs: self.stairs.iter().map(moved).collect(),
            open_above: self.open_above.iter().map(|rect| rect.moved(offset)).collect(),
            spawns: Vec::new(),
            pieces: Vec::new(),
            ..*self
        }
    }
}
