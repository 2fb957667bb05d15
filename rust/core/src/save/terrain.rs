//! Cells, doors and areas as two drawings.
//!
//! ```text
//! cells            areas
//! ###########
//! #..|,,,|..#      AAaaaaaAA      Touching cells with one letter are one area.
//! #..##,##..#      AA  1  AA
//! ###########
//! ```

use crate::base::grid::{BitGrid, Grid};
use crate::generate::carving::Zone;
use crate::generate::populate::checks::separate_cells;
use crate::generate::survey;
use crate::map::drawing::terrain_symbol;
use crate::map::{AreaKind, MAX_DOOR_WIDTH, letters};
use crate::{Cell, CellKind, Direction, Map, Rect, Result, Size, refuse};

pub const BLANK: u8 = b' ';
/// A door that is crossed from left to right.
const UPRIGHT_DOOR: u8 = b'|';
/// A door that is crossed from top to bottom.
const LEVEL_DOOR: u8 = b'-';

pub fn cell_rows(map: &Map) -> Vec<String> {
    let mut symbols = map.cells.map(terrain_symbol);
    for door in map.doors.iter().filter(|door| !door.is_secret) {
        symbols
            .fill(door.rect, if door.facing.is_horizontal() { UPRIGHT_DOOR } else { LEVEL_DOOR });
    }
    write_rows(&symbols)
}

pub fn area_rows(map: &Map) -> Vec<String> {
    let letters = letters::assign(&map.areas);
    write_rows(&map.areas.ids.map(|id| if id == 0 { BLANK } else { letters[id as usize - 1] }))
}

pub fn write_rows(symbols: &Grid<u8>) -> Vec<String> {
    let row = |y| String::from_utf8_lossy(symbols.row(y).trim_ascii_end()).into_owned();
    (0..symbols.size().height).map(row).collect()
}

/// A map with floor, areas and doors, and nothing else yet. Storeys and secret doors let its floor be
/// in parts.
pub fn rebuild(
    size: Size,
    cell_rows: &[String],
    area_rows: &[String],
    has_parts: bool,
) -> Result<Map> {
    let symbols = read_rows("cells", cell_rows, size, |symbol| cell_kind(symbol).is_some())?;
    let letters = read_rows("areas", area_rows, size, |letter| letters::kind_of(letter).is_some())?;
    let cells = symbols.map(|symbol| cell_kind(symbol).unwrap_or_default());
    check_floor(&cells, &letters, has_parts)?;
    let doorways = find_doorways(symbols, &cells)?;

    let zone = |letter| Zone::of(letters::kind_of(letter).unwrap_or(AreaKind::Room));
    let zones: Vec<_> = (0..=u8::MAX).map(zone).collect();
    let zone_ids = letters.map(|letter| if letter == BLANK { 0 } else { letter.into() });
    let areas = survey::areas::find(zone_ids, &zones);
    let doors = doorways.into_iter().map(|way| survey::doors::between_areas(way, &areas)).collect();
    Ok(Map { cells, areas, doors, ..Map::default() })
}

/// Walls are written only for people to read. Loading derives the walls from the floor.
fn cell_kind(symbol: u8) -> Option<CellKind> {
    match symbol {
        BLANK | b'#' => Some(CellKind::Solid),
        b'.' => Some(CellKind::Room),
        b',' => Some(CellKind::Corridor),
        UPRIGHT_DOOR | LEVEL_DOOR => Some(CellKind::Door),
        _ => None,
    }
}

pub fn read_rows(
    name: &str,
    rows: &[String],
    size: Size,
    is_known: impl Fn(u8) -> bool,
) -> Result<Grid<u8>> {
    if rows.len() != size.height as usize {
        refuse!("{name} has {} rows, but height is {}", rows.len(), size.height);
    }
    let mut symbols = Grid::new(size, BLANK);
    for (y, row) in (0..).zip(rows) {
        if let Some(x) = row.bytes().position(|symbol| symbol != BLANK && !is_known(symbol)) {
            // Every byte before `x` is ASCII, so `x` is a character boundary.
            let symbol: String = row[x..].chars().take(1).collect();
            refuse!("{name} has the unknown character {symbol:?} at ({x}, {y})");
        }
        let Some(part) = symbols.row_mut(y).get_mut(..row.len()) else {
            refuse!("{name}[{y}] is {} cells long, but width is {}", row.len(), size.width);
        };
        part.copy_from_slice(row.as_bytes());
    }
    Ok(symbols)
}

/// Each storey of that many `rows` must be connected in itself.
pub fn check_connected(floor: &BitGrid, rows: i32) -> Result<()> {
    if let Some([first, other]) = separate_cells(floor, rows) {
        refuse!("the floor at {other} does not connect to the floor at {first}");
    }
    Ok(())
}

fn check_floor(cells: &Grid<CellKind>, letters: &Grid<u8>, has_parts: bool) -> Result<()> {
    let floor = BitGrid::of(cells, CellKind::is_walkable);
    let inside = BitGrid::of_rect(cells.size(), cells.bounds().grown(-1));
    if let Some(cell) = floor.clone().without(&inside).cells().next() {
        refuse!("the border is open at {cell}");
    }
    if !has_parts {
        check_connected(&floor, cells.size().height)?;
    }
    let lettered = BitGrid::of(letters, |letter| letter != BLANK);
    if let Some(cell) = floor.clone().without(&lettered).cells().next() {
        refuse!("the floor at {cell} has no letter in areas");
    }
    if let Some(cell) = lettered.without(&floor).cells().next() {
        refuse!("areas has a letter at {cell}, which is not floor");
    }
    Ok(())
}

/// Each row of equal door symbols is one door, or several doors if the row is longer than
/// [`MAX_DOOR_WIDTH`].
fn find_doorways(mut symbols: Grid<u8>, cells: &Grid<CellKind>) -> Result<Vec<(Rect, Direction)>> {
    let mut doorways = Vec::new();
    for first in cells.cells_where(|kind| kind == CellKind::Door) {
        let symbol = symbols[first];
        let facing = match symbol {
            UPRIGHT_DOOR => Direction::Right,
            LEVEL_DOOR => Direction::Down,
            _ => continue,
        };
        let along = facing.across().offset();
        let width = (1..MAX_DOOR_WIDTH).find(|&width| symbols[first + along * width] != symbol);
        let rect = Rect::spanning(first, first + along * (width.unwrap_or(MAX_DOOR_WIDTH) - 1));
        let is_blind = |cell: &Cell| {
            [facing, facing.opposite()].iter().any(|&way| !cells[cell.step(way)].is_walkable())
        };
        if let Some(cell) = rect.cells().find(is_blind) {
            refuse!("the door at {cell} leads into a wall");
        }
        symbols.fill(rect, BLANK);
        doorways.push((rect, facing));
    }
    Ok(doorways)
}
