//! Sight, distance fields and the fog of war.

mod distances;
mod fog;
mod seeing;
#[path = "../support/mod.rs"]
mod support;
mod world_fog;

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::map::{CellReader, Surface};
use dungeon_core::{Cell, CellKind, Rect, Size};

/// Cells without the promises of a map: its floor may be in parts, and reach its edge.
#[derive(Clone, Debug)]
struct Sketch {
    bounds: Rect,
    letters: Vec<char>,
    surfaces: [Surface; 6],
}

impl Sketch {
    fn new(bounds: Rect, letter: impl FnMut(Cell) -> char) -> Self {
        Self {
            bounds,
            letters: bounds.cells().map(letter).collect(),
            surfaces: Surface::built_in(),
        }
    }

    fn of(text: &str) -> Self {
        let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
        let bounds = Rect::new(0, 0, rows[0].len() as i32, rows.len() as i32);
        Self::new(bounds, |cell| rows[cell.y as usize][cell.x as usize].into())
    }

    /// It lies across the origin, and comes with some blocked cells.
    fn random(seed: i64, size: Size) -> (Self, Vec<Cell>) {
        let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
        let rock = [0.05, 0.15, 0.3][seed as usize % 3];
        let letters: Vec<_> = "................;;::~+".chars().collect();
        let letter = |_| if rng.chance(rock) { '#' } else { letters[rng.index(letters.len())] };
        let sketch = Self::new(Rect::at(Cell::new(-5, -7), size), letter);
        let blocked = sketch.bounds.cells().filter(|_| rng.chance(0.04)).collect();
        (sketch, blocked)
    }

    fn letter(&self, cell: Cell) -> char {
        if !self.bounds.contains(cell) {
            return '#';
        }
        let at = cell - self.bounds.top_left();
        self.letters[(at.y * self.bounds.width + at.x) as usize]
    }

    fn find(&self, letter: char) -> Cell {
        self.bounds.cells().find(|&cell| self.letter(cell) == letter).expect("it is drawn")
    }
}

impl CellReader for Sketch {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn cell(&self, cell: Cell) -> CellKind {
        match self.letter(cell) {
            '#' => CellKind::Wall,
            '~' => CellKind::Solid,
            '+' => CellKind::Door,
            _ => CellKind::Room,
        }
    }

    fn surface(&self, cell: Cell) -> Option<&Surface> {
        let letter = self.letter(cell);
        self.surfaces.iter().find(|surface| surface.letter == letter)
    }
}
