//! The surfaces and substitutions in the text of a piece.
//!
//! A layout places a piece with floor in all such cells. They get their final look afterwards, so no
//! layout knows about them.

use std::collections::BTreeMap;

use crate::base::grid::{BitGrid, Grid, Regions};
use crate::base::random::Stream;
use crate::generate::carving::{Carving, ZoneId};
use crate::generate::layout::connector::Shape;
use crate::generate::piece::{Outline, Piece};
use crate::map::drawing::read_symbols;
use crate::map::{Placement, Spot, SurfaceTypes, legend};
use crate::{Cell, CellKind, Rect, Result, refuse};

/// Connectors, doorways and the start decide where a piece can go, so they are never drawn by chance.
const FIXED_SYMBOLS: &str = "+gLd<";
const WALL: u8 = b'#';

#[derive(Clone, Debug)]
pub struct PieceCells {
    symbols: Grid<u8>,
    /// What a cell of each symbol may become. A surface's letter that is not substituted becomes itself.
    choices: BTreeMap<u8, Vec<u8>>,
    /// The cells that may be walkable, with one more cell all round.
    floor: BitGrid,
    /// A cell of `floor` that is always walkable.
    sure_cell: Cell,
    types: SurfaceTypes,
}

/// The offset of a piece's cells in a grid with one more cell all round.
const PADDING: Cell = Cell::new(1, 1);

impl PieceCells {
    /// Whether `piece` has only cells that its layout digs.
    pub fn are_plain(piece: &Piece) -> bool {
        let is_plain = |symbol: u8| !symbol.is_ascii_graphic() || legend::has(symbol);
        piece.substitutions.is_empty()
            && !matches!(&piece.outline, Outline::Text(text) if !text.bytes().all(is_plain))
    }

    /// `read` gives the piece's shape.
    pub fn new(
        piece: &Piece,
        read: fn(&Outline) -> Result<Shape>,
        types: &SurfaceTypes,
        min_wall_thickness: i32,
    ) -> Result<Self> {
        let Outline::Text(text) = &piece.outline else {
            refuse!("it has substitutions, but no text. Draw it in text, or remove substitutions.");
        };
        let mut choices = read_substitutions(piece, types)?;
        let may_be_rock = |(_, options): &(&u8, &Vec<u8>)| options.contains(&WALL);
        if let Some((&key, _)) = choices.iter().find(may_be_rock).filter(|_| min_wall_thickness > 1)
        {
            refuse!(
                "substitutions can turn a single {:?} into a wall, which is thinner than \
                 min_wall_thickness {min_wall_thickness}. Use a surface such as _ in place of #, or \
                 lower min_wall_thickness.",
                char::from(key)
            );
        }
        for letter in types.letters() {
            choices.entry(letter).or_insert(vec![letter]);
        }
        let symbols = read_symbols(text, &choices.keys().copied().collect::<Vec<_>>())?;
        let shape = read(&piece.outline)?;
        let (floor, types) = (shape.floor_with_surroundings(), types.clone());
        let mut cells = Self { symbols, choices, floor, sure_cell: Cell::default(), types };
        cells.sure_cell = cells.check_floor(&shape)?;
        Ok(cells)
    }

    fn is_walkable(&self, symbol: u8) -> bool {
        self.types.of_letter(symbol).map_or(symbol != WALL, |surface| surface.is_walkable)
    }

    /// The first choice for `symbol` that is not walkable.
    fn closed_choice(&self, symbol: u8) -> Option<u8> {
        self.choices.get(&symbol)?.iter().copied().find(|&it| !self.is_walkable(it))
    }

    /// Refuses a piece that some choice would divide or block. Returns a cell that no choice closes.
    fn check_floor(&self, shape: &Shape) -> Result<Cell> {
        let may_close = |symbol| self.closed_choice(symbol).is_some();
        let behind = shape.connectors.iter().map(|it| it.rect.moved(it.facing.offset() * -1));
        let doors = shape.cells.cells_where(|kind| kind == CellKind::Door);
        let mut needed = behind.flat_map(Rect::cells).chain(doors.flat_map(Cell::neighbors));
        if let Some(cell) = needed.find(|&it| self.symbols.get(it).is_some_and(may_close)) {
            refuse!(
                "cell {cell} is beside a connector or a door, but {:?} may not be walkable. \
                 Draw floor or a bridge (=) there.",
                char::from(self.symbols[cell])
            );
        }
        let mut sure = self.floor.clone();
        self.symbols.cells_where(may_close).for_each(|cell| sure.set(cell + PADDING, false));
        let parts = Regions::of(&sure);
        if let Some((run, _)) = parts.iter().find(|&(_, part)| part > 0) {
            refuse!(
                "its floor is in {} parts once its surfaces and substitutions are closed, and cell \
                 {} is cut off. Join the parts with floor or a bridge (=).",
                parts.count(),
                run.first() - PADDING
            );
        }
        let Some(run) = parts.runs.first() else {
            refuse!("it has no cell that is always walkable. Draw some floor with . in its text.");
        };
        Ok(run.first())
    }

    /// Gives the piece that lies at `placement` its surfaces, its walls and its spots.
    pub fn apply(&self, placement: Placement, carving: &mut Carving, rng: &mut Stream) {
        let mut drawn = self.draw(rng);
        drawn.iter_mut().for_each(|(cell, _)| *cell = placement.cell_on_map(*cell));
        drawn.sort_unstable();
        let is_drawn = |spot: &Spot| drawn.binary_search_by_key(&spot.cell, |it| it.0).is_ok();
        if self.choices.keys().any(|&key| legend::spawn_of(key).is_some()) {
            carving.marks.spots.retain(|spot| !is_drawn(spot));
        }
        for (cell, symbol) in drawn {
            let letter = if legend::has(symbol) { 0 } else { symbol };
            carving.surfaces.set(cell, letter);
            if !self.is_walkable(symbol) {
                carving.set(Rect::of(cell), CellKind::Solid, ZoneId::ROCK);
            } else if letter != 0 {
                carving.cells[cell] = carving.zones[carving.zone_at(cell).index()].kind.floor();
            }
            carving.marks.spots.extend(legend::spawn_of(symbol).map(|kind| Spot { kind, cell }));
        }
    }

    /// A choice for each cell that has any. Floor that other choices enclose is closed too.
    fn draw(&self, rng: &mut Stream) -> Vec<(Cell, u8)> {
        let mut symbols = self.symbols.clone();
        let mut floor = self.floor.clone();
        let cells: Vec<Cell> = symbols.cells_where(|it| self.choices.contains_key(&it)).collect();
        for &cell in &cells {
            let options = &self.choices[&symbols[cell]];
            symbols[cell] = options[rng.index(options.len())];
            floor.set(cell + PADDING, self.is_walkable(symbols[cell]));
        }
        let parts = Regions::of(&floor);
        let main = parts.iter().find(|(run, _)| run.rect().contains(self.sure_cell)).map(|it| it.1);
        for (run, _) in parts.iter().filter(|&(_, part)| Some(part) != main) {
            for cell in run.rect().moved(PADDING * -1).cells() {
                symbols[cell] = self.closed_choice(self.symbols[cell]).unwrap_or(WALL);
            }
        }
        cells.into_iter().map(|cell| (cell, symbols[cell])).collect()
    }
}

fn read_substitutions(piece: &Piece, types: &SurfaceTypes) -> Result<BTreeMap<u8, Vec<u8>>> {
    let mut choices = BTreeMap::new();
    for (key, options) in &piece.substitutions {
        let &[symbol] = key.as_bytes() else {
            refuse!(
                "substitutions has the key \"{key:.40}\". Use one ASCII character, such as \"?\"."
            );
        };
        if !symbol.is_ascii_graphic() || symbol == WALL || FIXED_SYMBOLS.contains(key.as_str()) {
            refuse!(
                "substitutions has the key \"{key}\", but a space and # + g L d < cannot be \
                 replaced. Draw those cells with another character, such as \"?\"."
            );
        }
        let is_allowed = |it: char| {
            let is_known = legend::has(it as u8) || types.of_letter(it as u8).is_some();
            it.is_ascii_graphic() && is_known && !FIXED_SYMBOLS.contains(it)
        };
        if let Some(option) = options.chars().find(|&it| !is_allowed(it)) {
            refuse!(
                "substitutions lets \"{key}\" become {option:?}. \
                 Use # . , > $ i e h s k, or the letter of a surface."
            );
        }
        if options.is_empty() {
            refuse!(
                "substitutions lets \"{key}\" become nothing. Give it choices, such as \"..#\"."
            );
        }
        if choices.insert(symbol, options.as_bytes().to_vec()).is_some() {
            refuse!("substitutions has the key \"{key}\" twice. Keep one.");
        }
    }
    Ok(choices)
}
