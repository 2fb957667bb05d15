//! The fog of war as pixels, one for each cell.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::memory::FogMemory;
use super::sight::FogOfWar;
use crate::map::{CellReader, ChunkGrid};
use crate::tiling::covered_cells;
use crate::{Cell, CellKind, Rect, Size};

/// The light of a cell that was never seen.
pub const UNSEEN: u8 = 0;
/// The light of a revealed cell that is out of sight.
pub const REMEMBERED: u8 = 128;
/// The light of a cell in sight.
pub const IN_SIGHT: u8 = 255;

const MIN_SQUARE_SIDE: i32 = 64;
/// A texture array may have this many layers on every graphics card.
const MAX_SQUARES: usize = 256;
/// A world's picture has this many squares in each row and column.
const WORLD_SQUARES: i32 = 16;
/// A change of more cells does not fade, since each fading cell costs time in every frame.
const MAX_FADING_AREA: usize = 256 * 256;

/// Two bytes for each cell: its light, and 255 if its art stands up as that of a wall does. The
/// picture is cut into squares, so that a step changes only the squares near it.
///
/// The picture of a world shows a window around the player. A square keeps its number while it is in
/// that window, so the picture wraps around at its edges.
///
/// ```
/// use dungeon_core::fog_of_war::picture::{IN_SIGHT, UNSEEN};
/// use dungeon_core::fog_of_war::{FogOfWar, FogPicture, Terrain};
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#######\n#<...>#\n#######"), 1))?;
/// let (start, exit) = (map.start(), map.exit());
/// let mut fog = FogOfWar::new(Terrain::Level(&map.into()));
/// let mut picture = FogPicture::new(fog.memory(), 0, 0);
/// fog.look_from(start, 2, &[]);
/// assert_eq!(picture.update(&fog, 1.0), [0], "the first square has changed");
/// assert_eq!([picture.light(start), picture.light(exit)], [IN_SIGHT, UNSEEN]);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Debug)]
pub struct FogPicture {
    /// The cells that it shows.
    window: Rect,
    side: i32,
    square_counts: Size,
    face_height: i32,
    /// How many rock cells above a wall are as light as the wall.
    rock_above_walls: i32,
    /// The floor cells that look like a wall while the secret door in that rectangle is closed.
    covered: FxHashMap<Cell, Rect>,
    /// The top left cell of each map whose cells are in `covered`.
    covered_maps: Vec<Cell>,
    /// Row by row. A square has no pixels while it is all unseen.
    squares: Vec<Vec<[u8; 2]>>,
    /// The light that each fading cell is on its way to.
    fading: FxHashMap<Cell, u8>,
    /// The cells of each square that the window has taken in since the last update.
    entered: Vec<Rect>,
    change_count: usize,
}

impl FogPicture {
    /// A picture in which every cell is unseen. Above a wall, `face_height` and `extra_cells` rock
    /// cells are as light as the wall.
    pub fn new(memory: &FogMemory, face_height: i32, extra_cells: i32) -> Self {
        let world = Rect::at(Cell::default(), Size::square(WORLD_SQUARES * MIN_SQUARE_SIDE));
        let window = memory.level().map_or(world, CellReader::bounds);
        let mut side = MIN_SQUARE_SIDE;
        while squares_in(window, side).area() > MAX_SQUARES {
            side *= 2;
        }
        Self {
            window,
            side,
            square_counts: squares_in(window, side),
            face_height,
            rock_above_walls: face_height + extra_cells,
            covered: FxHashMap::default(),
            covered_maps: Vec::new(),
            squares: vec![Vec::new(); squares_in(window, side).area()],
            fading: FxHashMap::default(),
            entered: Vec::new(),
            change_count: 0,
        }
    }

    /// The cells that it shows.
    pub fn window(&self) -> Rect {
        self.window
    }

    /// Moves the window of a world's picture, so that `cell` is in a square at its middle.
    pub fn center_on(&mut self, cell: Cell) {
        let (old, grid) = (self.window, ChunkGrid(Size::square(self.side)));
        let first = grid.chunk_of(cell) - Cell::new(1, 1) * (WORLD_SQUARES / 2);
        self.window = Rect::at(grid.corner(first), old.size());
        if self.window != old {
            let squares = Rect::at(first, self.square_counts()).cells().map(|it| grid.cells_of(it));
            self.entered.extend(squares.filter(|&square| !old.encloses(square)));
            self.fading.retain(|&cell, _| self.window.contains(cell));
        }
    }

    /// The side of a square, in cells.
    pub fn side(&self) -> i32 {
        self.side
    }

    /// The number of squares in a row and in a column.
    pub fn square_counts(&self) -> Size {
        self.square_counts
    }

    /// Where `cell` lies on the picture, whose squares are laid out by their numbers.
    pub fn place_of(&self, cell: Cell) -> Cell {
        let Size { width, height } = self.square_counts();
        ChunkGrid(Size::new(width * self.side, height * self.side)).locate(cell).1
    }

    /// The pixels of a square that [`Self::update`] has named.
    pub fn pixels(&self, square: usize) -> &[u8] {
        self.squares[square].as_flattened()
    }

    /// `cell` lies in the window.
    pub fn light(&self, cell: Cell) -> u8 {
        self.pixel(cell)[0]
    }

    /// Moves each cell's light toward what `fog` says, by at most `share` of the way from unseen to
    /// in sight. Returns the squares that have changed. Always pass the same fog.
    pub fn update(&mut self, fog: &FogOfWar, share: f64) -> Vec<usize> {
        let (mut changed, memory) = (BTreeSet::new(), fog.memory());
        let changes = fog.changes_since(&mut self.change_count);
        if !changes.is_empty() {
            self.find_covered_cells(memory);
        }
        let is_all_new = memory.level().is_none() && changes.contains(&memory.everywhere());
        let mut at_once = std::mem::take(&mut self.entered);
        if is_all_new {
            self.fading.clear();
            at_once = vec![self.window];
        }
        for &rect in &at_once {
            self.erase(rect, &mut changed);
        }
        // Only a loaded chunk has light, and the chunks are far fewer than the window's squares.
        let maps = if at_once.is_empty() { Vec::new() } else { memory.maps() };
        let maps = maps.iter().map(|(corner, map)| map.bounds().moved(*corner));
        let at_once =
            maps.flat_map(|map| at_once.iter().map(move |rect| (rect.intersection(map), false)));
        let changes = changes.into_iter().filter(|_| !is_all_new).map(|rect| (rect, true));
        for (rect, may_fade) in at_once.chain(changes).filter(|(rect, _)| !rect.is_empty()) {
            let raised = rect.union(rect.moved(Cell::new(0, -self.rock_above_walls)));
            let is_large = rect.size().area() > MAX_FADING_AREA;
            let fades = may_fade && !is_large;
            if is_large {
                self.fading.clear();
            }
            for cell in raised.intersection(self.window).cells() {
                let (old, light) = (self.pixel(cell), self.wanted_light(fog, cell));
                if fades && (light != old[0] || self.fading.contains_key(&cell)) {
                    self.fading.insert(cell, light);
                }
                let is_tall = light != UNSEEN
                    && (memory.cell(cell) == CellKind::Door || self.is_wall(fog, cell));
                let new = [if fades { old[0] } else { light }, 255 * u8::from(is_tall)];
                if new != old {
                    changed.insert(self.set_pixel(cell, new));
                }
            }
        }
        let step = (share * 255.0).ceil() as u8;
        let mut fading = std::mem::take(&mut self.fading);
        fading.retain(|&cell, &mut wanted| {
            let [old, is_tall] = self.pixel(cell);
            let light = wanted.clamp(old.saturating_sub(step), old.saturating_add(step));
            changed.insert(self.set_pixel(cell, [light, is_tall]));
            light != wanted
        });
        self.fading = fading;
        changed.into_iter().collect()
    }

    /// Makes the squares of `rect` unseen.
    fn erase(&mut self, rect: Rect, changed: &mut BTreeSet<usize>) {
        for place in Rect::at(Cell::default(), squares_in(rect, self.side)).cells() {
            let (square, _) = self.indexes(rect.top_left() + place * self.side);
            if !self.squares[square].is_empty() {
                self.squares[square].fill([0; 2]);
                changed.insert(square);
            }
        }
    }

    /// A wall's face is painted over the first cells of a secret passage, so they are lit like a wall.
    fn find_covered_cells(&mut self, memory: &FogMemory) {
        let maps = if self.face_height > 0 { memory.maps() } else { Vec::new() };
        if maps.iter().map(|it| it.0).eq(self.covered_maps.iter().copied()) {
            return;
        }
        self.covered.retain(|&cell, _| memory.has_map_at(cell));
        for &(corner, map) in maps.iter().filter(|it| !self.covered_maps.contains(&it.0)) {
            let cells = covered_cells(map.original(), self.face_height).into_iter();
            self.covered.extend(cells.map(|(cell, door)| (cell + corner, door.moved(corner))));
        }
        self.covered_maps = maps.iter().map(|it| it.0).collect();
    }

    fn wanted_light(&self, fog: &FogOfWar, cell: Cell) -> u8 {
        let memory = fog.memory();
        let own = |cell| match memory.is_revealed(cell) && memory.has_map_at(cell) {
            true if fog.is_in_sight(cell) => IN_SIGHT,
            true => REMEMBERED,
            false => UNSEEN,
        };
        if self.rock_above_walls == 0 {
            return own(cell);
        }
        let column = (0..=self.rock_above_walls).map(|rows| cell + Cell::new(0, rows));
        column.take_while(|&it| self.is_wall(fog, it)).map(own).max().unwrap_or_else(|| own(cell))
    }

    fn is_wall(&self, fog: &FogOfWar, cell: Cell) -> bool {
        let is_closed = |door: &Rect| door.cells().all(|it| fog.memory().is_rock(it));
        fog.memory().is_rock(cell) || self.covered.get(&cell).is_some_and(is_closed)
    }

    /// The square of `cell`, and its place in that square.
    fn indexes(&self, cell: Cell) -> (usize, usize) {
        let Cell { x, y } = self.place_of(cell);
        let square = y / self.side * self.square_counts().width + x / self.side;
        (square as usize, (y % self.side * self.side + x % self.side) as usize)
    }

    fn pixel(&self, cell: Cell) -> [u8; 2] {
        let (square, index) = self.indexes(cell);
        self.squares[square].get(index).copied().unwrap_or_default()
    }

    /// Returns the square of `cell`.
    fn set_pixel(&mut self, cell: Cell, pixel: [u8; 2]) -> usize {
        let (square, index) = self.indexes(cell);
        self.squares[square].resize((self.side * self.side) as usize, [0; 2]);
        self.squares[square][index] = pixel;
        square
    }
}

/// How many squares of that `side` are needed to cover `rect`.
fn squares_in(rect: Rect, side: i32) -> Size {
    Size::new((rect.width + side - 1) / side, (rect.height + side - 1) / side)
}
