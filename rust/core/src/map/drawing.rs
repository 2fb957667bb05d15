//! Reads maps that are drawn as text.

use super::cell_kind::CellKind;
use super::door::MAX_DOOR_WIDTH;
use super::legend::{self, spawn_of, terrain_of};
pub use super::legend::{spawn_symbol, terrain_symbol};
use super::spawn::{SpawnKind, Spot};
use super::surface::SurfaceTypes;
use super::surfaces::Surfaces;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Grid, Regions};
use crate::{Cell, Direction, Result, Size, refuse};

/// The cells and spots of a text drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub cells: Grid<CellKind>,
    /// In reading order.
    pub spots: Vec<Spot>,
    pub surfaces: Surfaces,
}

impl Drawing {
    /// Reads `text`. Line endings, a byte-order mark, blank lines around the drawing, common
    /// indentation and short rows make no difference.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &SurfaceTypes::default())
    }

    /// As [`Self::parse`], with the letters of `types` in place of the built-in surfaces' letters.
    pub fn parse_with(text: &str, types: &SurfaceTypes) -> Result<Self> {
        Ok(Self::of_symbols(&read_symbols(text, &types.letters())?, types))
    }

    /// A symbol that is neither in the legend nor in `types` is room floor.
    pub(crate) fn of_symbols(symbols: &Grid<u8>, types: &SurfaceTypes) -> Self {
        let letters = BitGrid::of(symbols, |symbol| terrain_of(symbol).is_none());
        let spots: Vec<_> = letters
            .cells()
            .filter_map(|cell| Some(Spot { kind: spawn_of(symbols[cell])?, cell }))
            .collect();
        let mut cells = symbols.map(|symbol| terrain_of(symbol).unwrap_or(CellKind::Room));
        for spot in &spots {
            cells[spot.cell] = floor_under(*spot, symbols);
        }
        let mut surfaces = Surfaces::new(types.clone(), symbols.size());
        for cell in letters.cells() {
            if let Some(surface) = types.of_letter(symbols[cell]) {
                surfaces.set(cell, symbols[cell]);
                cells[cell] = if surface.is_walkable { CellKind::Room } else { CellKind::Solid };
            }
        }
        if !surfaces.is_empty() {
            mark_covered_corridors(&mut cells, &surfaces.cells(), symbols);
        }
        Self { cells, spots, surfaces }
    }
}

/// Guesses where corridor lies under a walkable surface: in a gap of one cell between rock, and
/// wherever the surface touches corridor but no room.
fn mark_covered_corridors(cells: &mut Grid<CellKind>, covered: &BitGrid, symbols: &Grid<u8>) {
    let walkable = BitGrid::of(cells, CellKind::is_walkable);
    let in_open_space = walkable.clone().or(covered).square_corners(2).squares(2);
    let parts = Regions::of(&walkable.and(covered));
    let mut touches = vec![[false; 2]; parts.count()];
    for (run, part) in parts.iter() {
        for symbol in run.rect().cells().flat_map(Cell::neighbors).map(|it| symbols.get(it)) {
            touches[part][0] |= symbol == Some(b',');
            touches[part][1] |= symbol == Some(b'.');
        }
    }
    for (run, part) in parts.iter() {
        for cell in run.rect().cells() {
            if touches[part] == [true, false] || !in_open_space.get(cell) {
                cells[cell] = CellKind::Corridor;
            }
        }
    }
}

/// `text` without a byte-order mark, and with a line feed for each line ending.
pub(super) fn with_plain_line_endings(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// The characters of `text`, each of which must be in the legend or among `letters`.
pub(crate) fn read_symbols(text: &str, letters: &[u8]) -> Result<Grid<u8>> {
    let text = with_plain_line_endings(text);
    let lines = text.split('\n').map(str::trim_end).enumerate();
    let lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let lines = || lines.iter().copied();
    let (Some((first, first_line)), Some((last, _))) = (lines().next(), lines().next_back()) else {
        refuse!("text is empty. Draw a map with # for walls and . for floor.");
    };
    let shared_indent = |line: &str| {
        line.bytes()
            .zip(first_line.bytes())
            .take_while(|&(a, b)| a == b && matches!(a, b' ' | b'\t'))
            .count()
    };
    let indent = lines().map(|(_, line)| shared_indent(line)).min().unwrap_or(0);
    let width = lines().map(|(_, line)| line[indent..].chars().count()).max().unwrap_or(0);
    let height = last - first + 1;
    if width.max(height) > MAX_SIDE as usize {
        refuse!("text is {width} cells wide and {height} high. Keep each side within {MAX_SIDE}.");
    }

    let mut symbols = Grid::new(Size::new(width as i32, height as i32), b' ');
    let is_known: [bool; 256] = std::array::from_fn(|symbol| {
        let symbol = symbol as u8;
        symbol.is_ascii() && (legend::has(symbol) || letters.contains(&symbol))
    });
    for (number, line) in lines() {
        let drawn = &line[indent..];
        if let Some(x) = drawn.bytes().position(|symbol| !is_known[usize::from(symbol)]) {
            let place = format!("line {}, column {}", number + 1, indent + x + 1);
            match drawn[x..].chars().next().unwrap_or_default() {
                '\t' => refuse!(
                    "text has a tab at {place}, which could stand for any number of cells. \
                     Indent every line alike, and draw rock with spaces."
                ),
                character => refuse!(
                    "text has the unknown character {character:?} at {place}. \
                     Use a space or one of # . , + < > $ i g e h s d k L, or the letter of a surface."
                ),
            }
        }
        symbols.row_mut((number - first) as i32)[..drawn.len()].copy_from_slice(drawn.as_bytes());
    }
    Ok(symbols)
}

/// The kind of floor under a spawn's letter, guessed from the cells around the letter.
fn floor_under(spot: Spot, symbols: &Grid<u8>) -> CellKind {
    let at = |cell| symbols.get(cell).unwrap_or(b' ');
    let fills_doorway =
        |symbol| symbol == b'+' || spawn_of(symbol).is_some_and(SpawnKind::stands_in_doorway);
    let meets_wall = |way: Direction| {
        let beyond = (1..=MAX_DOOR_WIDTH)
            .map(|steps| at(spot.cell + way.offset() * steps))
            .find(|&symbol| !fills_doorway(symbol));
        matches!(beyond, Some(b'#' | b' '))
    };
    let between_walls = |way: Direction| meets_wall(way) && meets_wall(way.opposite());
    let beside = |symbol| spot.cell.neighbors().into_iter().any(|cell| at(cell) == symbol);

    if spot.kind.stands_in_doorway()
        && between_walls(Direction::Right) != between_walls(Direction::Down)
    {
        CellKind::Door
    } else if beside(b',')
        && (!beside(b'.') || between_walls(Direction::Right) || between_walls(Direction::Down))
    {
        CellKind::Corridor
    } else {
        CellKind::Room
    }
}
