//! What can be seen from a cell, by symmetric shadowcasting in whole numbers.
//!
//! The view is cut into four quarters, and each is scanned row by row, away from the eye. A cell
//! that blocks sight casts a shadow as wide as itself. A floor cell is seen if its centre is lit,
//! which makes sight symmetric. A wall is seen if any part of it is lit, which leaves no gap in the
//! walls of a room.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::map::{CellReader, EditedMap};
use crate::{Cell, CellKind, Direction};

impl EditedMap {
    /// As [`visible_cells`].
    pub fn visible_cells(&self, eye: Cell, radius: u64, blocked: &[Cell]) -> Vec<Cell> {
        match self.is_edited() {
            true => visible_cells(self, eye, radius, blocked),
            false => visible_cells(&**self.original(), eye, radius, blocked),
        }
    }
}

/// Each cell that is seen from `eye` and lies within `radius`, once. The first is `eye`. Nothing is
/// seen from inside rock.
///
/// Rock, surfaces such as grass and the `blocked` cells hide what lies behind them, and are
/// themselves seen. Sight never passes between two of them that touch at a corner.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::sight::visible_cells;
/// use dungeon_core::{Cell, Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#######\n#<...>#\n#######"), 1))?;
/// assert_eq!(visible_cells(&map, map.start(), 1, &[]).len(), 9);
/// assert!(visible_cells(&map, map.start(), 4, &[]).contains(&map.exit()));
/// assert!(!visible_cells(&map, map.start(), 4, &[Cell::new(3, 1)]).contains(&map.exit()));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn visible_cells(map: &impl CellReader, eye: Cell, radius: u64, blocked: &[Cell]) -> Vec<Cell> {
    if map.is_rock(eye) {
        return Vec::new();
    }
    let radius = radius.min(i32::MAX as u64) as i64;
    let view = View::new(map, eye, radius, blocked);
    let mut seen = Vec::with_capacity((2 * radius.min(32) as usize + 1).pow(2));
    seen.push(eye);
    // Two quarters share each diagonal.
    let mut diagonals = SmallVec::<[Cell; 128]>::new();
    for facing in Direction::ALL {
        let sector = Sector { depth: 1, start: Slope::FIRST, end: Slope::LAST };
        view.scan(facing, sector, radius * (radius + 1), |cell, is_on_diagonal| {
            if is_on_diagonal { diagonals.push(cell) } else { seen.push(cell) }
        });
    }
    diagonals.sort_unstable_by_key(|cell| i64::from(cell.x) << 32 | i64::from(cell.y as u32));
    diagonals.dedup();
    seen.extend_from_slice(&diagonals);
    seen
}

/// Whether `target` is among the [`visible_cells`] of `eye`, at any radius that reaches it. The time
/// is in proportion to their distance.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::sight::can_see;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#####\n#<;>#\n#####"), 1))?;
/// assert!(!can_see(&map, map.start(), map.exit(), &[]), "grass is in the way");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn can_see(map: &impl CellReader, eye: Cell, target: Cell, blocked: &[Cell]) -> bool {
    if map.is_rock(eye) || !map.bounds().contains(target) {
        return false;
    }
    let (dx, dy) = (i64::from(target.x - eye.x), i64::from(target.y - eye.y));
    let view = View::new(map, eye, dx.abs().max(dy.abs()), blocked);
    let mut is_seen = eye == target;
    for facing in Direction::ALL {
        let along = |way: Cell| dx * i64::from(way.x) + dy * i64::from(way.y);
        let (depth, column) = (along(facing.offset()), along(facing.turned(1).offset()));
        if depth >= column.abs().max(1) {
            // Only the light that could reach the target is followed.
            let start = if column == -depth { Slope::FIRST } else { Slope::before(depth, column) };
            let end = if column == depth { Slope::LAST } else { Slope::before(depth, column + 1) };
            let sector = Sector { depth: 1, start, end };
            view.scan(facing, sector, dx * dx + dy * dy, |cell, _| is_seen |= cell == target);
        }
    }
    is_seen
}

/// A direction in a quarter: so many columns aside in so many rows.
#[derive(Clone, Copy)]
struct Slope {
    columns: i64,
    rows: i64,
}

impl Slope {
    const FIRST: Self = Self { columns: -1, rows: 1 };
    const LAST: Self = Self { columns: 1, rows: 1 };

    /// Through the point between `column` and the column before it, in the row at `depth`.
    fn before(depth: i64, column: i64) -> Self {
        Self { columns: 2 * column - 1, rows: 2 * depth }
    }
}

/// The light that reaches the row at `depth`.
#[derive(Clone, Copy)]
struct Sector {
    depth: i64,
    start: Slope,
    end: Slope,
}

impl Sector {
    /// The first and the last column that get any light.
    fn columns(self) -> (i64, i64) {
        let nearest =
            |columns: i64, rows: i64| (2 * self.depth * columns + rows).div_euclid(2 * rows);
        (nearest(self.start.columns, self.start.rows), -nearest(-self.end.columns, self.end.rows))
    }

    fn lights_center_of(self, column: i64) -> bool {
        column * self.start.rows >= self.depth * self.start.columns
            && column * self.end.rows <= self.depth * self.end.columns
    }
}

struct View<'a, M> {
    map: &'a M,
    eye: Cell,
    blocked: FxHashSet<Cell>,
}

impl<'a, M: CellReader> View<'a, M> {
    fn new(map: &'a M, eye: Cell, radius: i64, blocked: &[Cell]) -> Self {
        let is_near =
            |cell: &Cell| i64::from(cell.x.abs_diff(eye.x).max(cell.y.abs_diff(eye.y))) <= radius;
        Self { map, eye, blocked: blocked.iter().copied().filter(is_near).collect() }
    }

    #[inline(always)]
    fn blocks(&self, cell: Cell) -> bool {
        self.map.blocks_sight(cell) || !self.blocked.is_empty() && self.blocked.contains(&cell)
    }

    /// Calls `see` for each cell of a quarter that `sector` shows, and whose squared distance is at
    /// most `reach`. The flag tells whether the cell is on the edge of the quarter.
    fn scan(&self, facing: Direction, sector: Sector, reach: i64, mut see: impl FnMut(Cell, bool)) {
        let (ahead, aside) = (facing.offset(), facing.turned(1).offset());
        let mut sectors = SmallVec::<[Sector; 16]>::new();
        sectors.push(sector);
        while let Some(lit) = sectors.pop() {
            let Sector { depth, mut start, end } = lit;
            let (first, last) = lit.columns();
            let (middle, room) = (self.eye + ahead * depth as i32, reach - depth * depth);
            let mut is_lit = false;
            for column in first..=last {
                let cell = middle + aside * column as i32;
                // All that lies behind a cell out of reach is out of reach too.
                let is_near = column * column <= room;
                let is_open = is_near && !self.blocks(cell);
                let goes_on = if column != first && column != last {
                    if is_open || is_near && self.map.bounds().contains(cell) {
                        see(cell, false);
                    }
                    is_open
                } else {
                    // Only at the ends of a row can a cell lie behind a corner, or be partly lit.
                    let inward = aside * column.signum() as i32;
                    let is_behind_corner = is_near
                        && column != 0
                        && self.blocks(cell - ahead)
                        && self.blocks(cell - inward);
                    let is_lit_enough = || match is_open {
                        false if self.map.is_rock(cell) => self.map.bounds().contains(cell),
                        _ if is_behind_corner => false,
                        _ => lit.lights_center_of(column) || self.is_closed_door(cell),
                    };
                    if is_near && is_lit_enough() {
                        see(cell, column.abs() == depth);
                    }
                    is_open && !is_behind_corner
                };
                if goes_on != is_lit {
                    let edge = Slope::before(depth, column);
                    if is_lit {
                        sectors.push(Sector { depth: depth + 1, start, end: edge });
                    } else if column != first {
                        start = edge;
                    }
                    is_lit = goes_on;
                }
            }
            if is_lit {
                sectors.push(Sector { depth: depth + 1, start, end });
            }
        }
    }

    /// Such a cell is a part of its wall.
    fn is_closed_door(&self, cell: Cell) -> bool {
        !self.blocked.is_empty()
            && self.map.cell(cell) == CellKind::Door
            && self.blocked.contains(&cell)
    }
}
