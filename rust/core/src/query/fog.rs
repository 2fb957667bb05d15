//! Which cells of a map a player has seen.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::grid::BitGrid;
use crate::map::{AreaId, AreaKind};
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
    map: Arc<Map>,
    revealed: BitGrid,
    entered_rooms: FxHashSet<AreaId>,
}

impl Fog {
    /// A fog that hides the whole map.
    pub fn new(map: Arc<Map>) -> Self {
        Self { revealed: BitGrid::new(map.size()), entered_rooms: FxHashSet::default(), map }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn revealed(&self) -> &BitGrid {
        &self.revealed
    }

    pub fn reveal_all(&mut self) {
        self.revealed = BitGrid::of(self.map.cells(), |kind| kind != CellKind::Solid);
        if !self.map.surfaces().is_empty() {
            self.revealed = self.map.surfaces().cells().or(&self.revealed);
        }
    }

    /// Reveals the floor and the surfaces within `radius` that are in sight of `eye`, and the walls
    /// beside them. Returns a rectangle around the newly revealed cells, if there are any.
    pub fn look_from(&mut self, eye: Cell, radius: i32) -> Option<Rect> {
        if self.map.is_rock(eye) {
            return None;
        }
        let radius = radius.clamp(0, MAX_RADIUS);
        let map = self.map.clone();
        let is_near = |cell: &Cell| cell.distance_squared(eye) <= radius * (radius + 1);
        let around = Rect::of(eye).grown(radius).cells().filter(is_near);
        self.reveal(around.filter(|&cell| !map.is_rock(cell) && is_in_sight(&map, eye, cell)))
    }

    /// Reveals the room that holds `cell`, with its walls, doors and pools, on the first visit only.
    /// Returns a rectangle around the newly revealed cells, if there are any.
    pub fn enter_room(&mut self, cell: Cell) -> Option<Rect> {
        let map = self.map.clone();
        let room = map.areas().at(cell).filter(|&id| map.areas()[id].kind == AreaKind::Room)?;
        if !self.entered_rooms.insert(room) {
            return None;
        }
        let floor = map.areas().cells(room);
        let doors = floor.clone().flat_map(Cell::neighbors);
        let doors = doors.filter(|&cell| map.cell(cell) == CellKind::Door);
        self.reveal(floor.chain(doors).chain(pools_of(&map, room)))
    }

    fn reveal(&mut self, floor: impl Iterator<Item = Cell>) -> Option<Rect> {
        let mut changed = None;
        for seen in floor {
            for cell in Rect::of(seen).grown(1).cells() {
                let is_shown = cell == seen || self.map.cell(cell) == CellKind::Wall;
                if is_shown && !self.revealed.get(cell) {
                    let rect = Rect::of(cell);
                    self.revealed.fill(rect, true);
                    changed = Some(changed.map_or(rect, |all: Rect| all.union(rect)));
                }
            }
        }
        changed
    }

    /// Four bytes for each cell of `rect`, row by row: the colour of the cell's surface or kind, or
    /// zeros for a hidden cell. `colors` is in the order of [`CellKind::ALL`].
    pub fn to_pixels(&self, rect: Rect, colors: &[[u8; 4]; 5], shows_all: bool) -> Vec<u8> {
        let color = |cell| {
            let is_shown = shows_all || self.revealed.get(cell);
            match self.map.surface(cell) {
                _ if !is_shown => [0; 4],
                Some(surface) => surface.color,
                None => colors[self.map.cell(cell) as usize],
            }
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
        let map = &self.map;
        for (cell, pixel) in rect.cells().zip(pixels.as_chunks_mut().0) {
            let is_bare = map.cell(cell) == CellKind::Room && map.surface(cell).is_none();
            let room = map.areas().at(cell).filter(|_| is_bare);
            if let Some(role) = room.and_then(|room| map.roles().of(room)) {
                *pixel = role.tint(*pixel);
            }
        }
    }

    /// One line: a tag, the terrain's fingerprint, then alternating counts of hidden and revealed
    /// cells, in reading order.
    pub fn to_text(&self) -> String {
        let mut text = format!("{TAG} {}", self.map.terrain_fingerprint());
        let mut next = 0;
        for run in self.revealed.runs() {
            let first = self.map.cells().index_of(run.first());
            text += &format!(" {} {}", first - next, run.width());
            next = first + run.width() as usize;
        }
        text
    }

    /// Replaces the revealed cells with those of [`Fog::to_text`]. A failure changes nothing.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let (tag, fingerprint) =
            (words.next(), words.next().and_then(|word| word.parse::<i64>().ok()));
        let (Some(TAG), Some(fingerprint), Some(revealed)) = (tag, fingerprint, self.read(words))
        else {
            refuse!(
                "The revealed cells are damaged, or belong to a map of another size. \
                 Apply the saved map, then pass the text that save_revealed() gave."
            );
        };
        if self.map.terrain_fingerprint() != fingerprint {
            refuse!("The revealed cells belong to another map. Apply the saved map first.");
        }
        self.reveal_all();
        self.revealed = revealed.and(&self.revealed);
        self.entered_rooms.clear();
        Ok(())
    }

    fn read<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Option<BitGrid> {
        let mut revealed = BitGrid::new(self.map.size());
        let mut next = 0_usize;
        while let Some(hidden) = words.next() {
            let first = next.checked_add(hidden.parse().ok()?)?;
            let width: u16 = words.next()?.parse().ok()?;
            if first >= self.map.size().area() {
                return None;
            }
            let Cell { x, y } = self.map.cells().cell_of(first);
            let run = Rect::new(x, y, width.into(), 1);
            if !revealed.bounds().encloses(run) {
                return None;
            }
            revealed.fill(run, true);
            next = first + usize::from(width);
        }
        Some(revealed)
    }
}

/// The surfaces that are not walkable, touch the floor of `room`, and lie in its rectangle or next
/// to it.
fn pools_of(map: &Map, room: AreaId) -> FxHashSet<Cell> {
    let mut pools = FxHashSet::default();
    if map.surfaces().is_empty() {
        return pools;
    }
    let bounds = map.areas()[room].rect.grown(1);
    let is_pool = |&it: &Cell| bounds.contains(it) && !map.is_walkable(it) && !map.is_rock(it);
    let mut next: Vec<Cell> = map.areas().cells(room).collect();
    while let Some(cell) = next.pop() {
        next.extend(cell.neighbors().into_iter().filter(is_pool).filter(|&it| pools.insert(it)));
    }
    pools
}

/// Follows the line between two cells' centres without diagonal steps, so that sight never passes
/// between two walls that touch at a corner. A target that blocks sight is itself seen.
fn is_in_sight(map: &Map, eye: Cell, target: Cell) -> bool {
    let Cell { x: dx, y: dy } = target - eye;
    let (across, down) = (Cell::new(dx.signum(), 0), Cell::new(0, dy.signum()));
    let mut cell = eye;
    while cell != target {
        let gone = cell - eye;
        // Which edge of the cell the line meets first.
        let lead = (2 * gone.x.abs() + 1) * dy.abs() - (2 * gone.y.abs() + 1) * dx.abs();
        let goes_across = lead < 0 || lead == 0 && !map.blocks_sight(cell + across);
        cell = cell + if goes_across { across } else { down };
        if cell != target && map.blocks_sight(cell) {
            return false;
        }
    }
    true
}
