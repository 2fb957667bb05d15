//! Maps drawn as text: the legend, and the reader.

use super::cell_kind::CellKind;
use super::door::MAX_DOOR_WIDTH;
use super::spawn::{SpawnKind, Spot};
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Grid};
use crate::{Direction, Result, Size, refuse};

const TERRAIN: [(u8, CellKind); 5] = [
    (b' ', CellKind::Solid),
    (b'#', CellKind::Wall),
    (b'.', CellKind::Room),
    (b',', CellKind::Corridor),
    (b'+', CellKind::Door),
];

const LETTERS: [(u8, SpawnKind); 11] = [
    (b'<', SpawnKind::Start),
    (b'>', SpawnKind::Exit),
    (b'$', SpawnKind::Treasure),
    (b'i', SpawnKind::Item),
    (b'g', SpawnKind::Gate),
    (b'e', SpawnKind::EasyEnemy),
    (b'h', SpawnKind::HardEnemy),
    (b's', SpawnKind::SpecialEnemy),
    (b'd', SpawnKind::DoorEnemy),
    (b'k', SpawnKind::Key),
    (b'L', SpawnKind::Lock),
];

/// The character for a kind of cell.
pub fn terrain_symbol(kind: CellKind) -> u8 {
    TERRAIN[kind as usize].0
}

/// The character for a kind of spawn. Doors and props have none.
pub fn spawn_symbol(kind: SpawnKind) -> Option<u8> {
    LETTERS.iter().find(|letter| letter.1 == kind).map(|letter| letter.0)
}

fn terrain_of(symbol: u8) -> Option<CellKind> {
    // A table, since a search would branch unpredictably on every cell.
    static KINDS: [Option<CellKind>; 256] = {
        let (mut kinds, mut index) = ([None; 256], 0);
        while index < TERRAIN.len() {
            kinds[TERRAIN[index].0 as usize] = Some(TERRAIN[index].1);
            index += 1;
        }
        kinds
    };
    KINDS[usize::from(symbol)]
}

fn spawn_of(symbol: u8) -> Option<SpawnKind> {
    LETTERS.iter().find(|letter| letter.0 == symbol).map(|letter| letter.1)
}

/// The cells and spots of a text drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub cells: Grid<CellKind>,
    /// In reading order.
    pub spots: Vec<Spot>,
}

impl Drawing {
    /// Reads `text`. Line endings, a byte-order mark, blank lines around the drawing, common
    /// indentation and short rows make no difference.
    pub fn parse(text: &str) -> Result<Self> {
        let symbols = read_symbols(text)?;
        let letters = BitGrid::of(&symbols, |symbol| terrain_of(symbol).is_none());
        let spots: Vec<_> = letters
            .cells()
            .filter_map(|cell| Some(Spot { kind: spawn_of(symbols[cell])?, cell }))
            .collect();
        let mut cells = symbols.map(|symbol| terrain_of(symbol).unwrap_or(CellKind::Room));
        for spot in &spots {
            cells[spot.cell] = floor_under(*spot, &symbols);
        }
        Ok(Self { cells, spots })
    }
}

/// `text` without a byte-order mark, and with a line feed for each line ending.
pub(super) fn with_plain_line_endings(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

fn read_symbols(text: &str) -> Result<Grid<u8>> {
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
    for (number, line) in lines() {
        let row = symbols.row_mut((number - first) as i32);
        for (x, character) in line[indent..].chars().enumerate() {
            let place = || format!("line {}, column {}", number + 1, indent + x + 1);
            match u8::try_from(character) {
                Ok(symbol) if terrain_of(symbol).is_some() || spawn_of(symbol).is_some() => {
                    row[x] = symbol;
                }
                Ok(b'\t') => refuse!(
                    "text has a tab at {}, which could stand for any number of cells. \
                     Indent every line alike, and draw rock with spaces.",
                    place()
                ),
                _ => refuse!(
                    "text has the unknown character {character:?} at {}. \
                     Use a space or one of # . , + < > $ i g e h s d k L.",
                    place()
                ),
            }
        }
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
