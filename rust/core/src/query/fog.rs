//! Which cells of a map a player has seen.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::revealed_text::{read_counts, write_counts};
use super::revealing;
use crate::base::grid::BitGrid;
use crate::map::{AreaId, AreaKind, EditedMap};
use crate::{Cell, CellKind, Map, Rect, Result, refuse};

/// The largest radius of sight, in cells.
pub const MAX_RADIUS: i32 = 64;

/// The first word of the saved text. A new format needs a new tag.
const TAG: &str = "revealed1";

/// The revealed cells of one map. Solid rock is never among them.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::fog::Fog;
/// use dungeon_core::{Request, generate};
///
/// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
/// let map = generate(&Request::new(layout, 1))?;
/// let (start, exit) = (map.start(), map.exit());
/// let mut fog = Fog::new(map.into());
/// fog.look_from(start, 2);
/// assert!(fog.revealed().get(start) && !fog.revealed().get(exit));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fog {
    map: EditedMap,
    revealed: BitGrid,
    entered_rooms: FxHashSet<AreaId>,
}

impl Fog {
    /// A fog that hides the whole map.
    pub fn new(map: Arc<Map>) -> Self {
        let revealed = BitGrid::new(map.size());
        Self { revealed, entered_rooms: FxHashSet::default(), map: map.into() }
    }

    /// The map before any edit.
    pub fn map(&self) -> &Arc<Map> {
        self.map.original()
    }

    /// Goes on with another version of the same map, and returns the cells that differ in it. Returns
    /// `None` and changes nothing if `map` has another original.
    pub fn follow_edits(&mut self, map: &EditedMap) -> Option<Vec<Cell>> {
        let changed = self.map.differences(map)?;
        let buried = changed.iter().filter(|&&it| revealing::is_buried(map, it));
        buried.for_each(|&cell| self.revealed.set(cell, false));
        self.map = map.clone();
        Some(changed)
    }

    pub fn revealed(&self) -> &BitGrid {
        &self.revealed
    }

    /// The map with its edits.
    pub(crate) fn edited_map(&self) -> &EditedMap {
        &self.map
    }

    pub(crate) fn revealed_mut(&mut self) -> &mut BitGrid {
        &mut self.revealed
    }

    /// Within `rect`, reveals exactly the cells that `other` has revealed. Both are of one map.
    pub fn copy_revealed(&mut self, other: &Self, rect: Rect) {
        if rect.encloses(self.revealed.bounds()) {
            return self.revealed.clone_from(&other.revealed);
        }
        rect.cells().for_each(|cell| self.revealed.set(cell, other.revealed.get(cell)));
    }

    pub fn reveal_all(&mut self) {
        let map = self.map.whole();
        self.revealed = BitGrid::of(map.cells(), |kind| kind != CellKind::Solid);
        if !map.surfaces().is_empty() {
            self.revealed = map.surfaces().cells().or(&self.revealed);
        }
    }

    /// Reveals the floor and the surfaces within `radius` that are in sight of `eye`, and the walls
    /// beside them. Returns a rectangle around the newly revealed cells, if there are any.
    pub fn look_from(&mut self, eye: Cell, radius: i32) -> Option<Rect> {
        self.reveal(
            revealing::cells_in_view(&self.map, eye, radius.clamp(0, MAX_RADIUS)).into_iter(),
        )
    }

    /// Reveals the room that holds `cell`, with its walls, doors and pools, on the first visit only.
    /// Returns a rectangle around the newly revealed cells, if there are any.
    pub fn enter_room(&mut self, cell: Cell) -> Option<Rect> {
        let (map, original) = (self.map.clone(), self.map().clone());
        let room = original.areas().at(cell).filter(|&id| map.area_kind(id) == AreaKind::Room)?;
        if !self.entered_rooms.insert(room) {
            return None;
        }
        self.reveal(revealing::with_walls(&map, revealing::room_floor(&map, room)))
    }

    fn reveal(&mut self, cells: impl Iterator<Item = Cell>) -> Option<Rect> {
        let mut changed = None;
        for cell in cells {
            if !self.revealed.get(cell) {
                let rect = Rect::of(cell);
                self.revealed.fill(rect, true);
                changed = Some(changed.map_or(rect, |all: Rect| all.union(rect)));
            }
        }
        changed
    }

    /// Four bytes for each cell of `rect`, row by row: the colour of the cell's surface or kind, or
    /// zeros for a hidden cell. `colors` is in the order of [`CellKind::ALL`].
    pub fn to_pixels(&self, rect: Rect, colors: &[[u8; 4]; 5], shows_all: bool) -> Vec<u8> {
        let color = |cell| match shows_all || self.revealed.get(cell) {
            true => revealing::color_of(&self.map, cell, colors),
            false => [0; 4],
        };
        rect.cells().map(color).collect::<Vec<_>>().into_flattened()
    }

    /// Tints the rooms that have a role, in the `pixels` that [`Self::to_pixels`] gave for `rect`.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::generate::role::{Location, Role};
    /// use dungeon_core::query::fog::Fog;
    /// use dungeon_core::{Rect, Request, generate};
    ///
    /// let red = Role { color: [255, 0, 0, 255], ..Role::new("camp", Location::Start) };
    /// let request = Request { roles: vec![red], ..Request::new(DrawnLayout::default(), 1) };
    /// let fog = Fog::new(generate(&request)?.into());
    /// let pixel_at = |cell, shows_all| {
    ///     let mut pixel = fog.to_pixels(Rect::of(cell), &[[255; 4]; 5], shows_all);
    ///     fog.tint_roles(Rect::of(cell), &mut pixel);
    ///     pixel
    /// };
    /// assert_eq!(pixel_at(fog.map().start(), true), [255, 127, 127, 255]);
    /// assert_eq!(pixel_at(fog.map().exit(), true), [255; 4]);
    /// assert_eq!(pixel_at(fog.map().start(), false)[3], 0, "a hidden room stays hidden");
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn tint_roles(&self, rect: Rect, pixels: &mut [u8]) {
        revealing::tint_roles(&self.map, rect, pixels);
    }

    /// One line: a tag, the fingerprint of the terrain before any edit, then alternating counts of hidden and revealed
    /// cells, in reading order.
    pub fn to_text(&self) -> String {
        format!("{TAG} {}{}", self.map().terrain_fingerprint(), write_counts(&self.revealed))
    }

    /// Replaces the revealed cells with those of [`Fog::to_text`]. A failure changes nothing.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let (tag, fingerprint) =
            (words.next(), words.next().and_then(|word| word.parse::<i64>().ok()));
        let (Some(TAG), Some(fingerprint), Some(revealed)) =
            (tag, fingerprint, read_counts(self.map.size(), words))
        else {
            refuse!(
                "The revealed cells are damaged, or belong to a map of another size. \
                 Apply the saved map, then pass the text that save_revealed() gave."
            );
        };
        if self.map().terrain_fingerprint() != fingerprint {
            refuse!("The revealed cells belong to another map. Apply the saved map first.");
        }
        self.reveal_all();
        self.revealed = revealed.and(&self.revealed);
        self.entered_rooms.clear();
        Ok(())
    }
}
