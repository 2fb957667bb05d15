//! A drawing with the sections that keep a map's areas, roles, names and spawns.
//!
//! ```text
//! ###########
//! #..+,,,+..#
//! ###########
//!
//! [areas]
//! ###########
//! #AAaaaaaAA#
//! ###########
//!
//! [roles]
//! shop 8 1
//!
//! [spawns]
//! start 1 1 down
//! exit 9 1 down
//! ```

use super::cell_kind::CellKind;
use super::drawing::{self, Drawing, terrain_symbol};
use super::dungeon::Map;
use super::label_line::LabelLine;
use super::legend::SECRET_DOOR;
use super::letters;
use super::spawn::SpawnKind;
use super::spawn_line::SpawnLine;
use super::surface::SurfaceTypes;
use crate::base::grid::{BitGrid, Grid};
use crate::{Cell, Result, Size, refuse};

const AREAS: &str = "[areas]";
const ROLES: &str = "[roles]";
const ROOM_NAMES: &str = "[room_names]";
const LOCK_NAMES: &str = "[lock_names]";
const SPAWNS: &str = "[spawns]";
const WALL: u8 = b'#';

impl Map {
    /// A text from which a drawn layout makes a map of the same size, cells, surfaces, areas and
    /// spawns.
    ///
    /// ```
    /// use dungeon_core::generate::layout::cave::CaveLayout;
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Request, generate};
    ///
    /// let cave = generate(&Request::new(CaveLayout::default(), 7))?;
    /// let copy = generate(&Request::new(DrawnLayout::new(cave.to_drawing()), 1))?;
    /// assert_eq!(copy.fingerprint(), cave.fingerprint());
    /// assert_eq!(copy.areas(), cave.areas());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn to_drawing(&self) -> String {
        if self.size().area() == 0 {
            return String::new();
        }
        let cells = framed(self.terrain_symbols());
        let letters = letters::assign(&self.areas);
        let areas = framed(Grid::from_fn(self.size(), |cell| {
            self.areas.at(cell).map_or(terrain_symbol(self.cells[cell]), |id| letters[id.index()])
        }));
        let spawns: String =
            self.spawns_on_floor().map(|spawn| format!("{}\n", SpawnLine::of(spawn))).collect();
        format!("{cells}\n{AREAS}\n{areas}\n{}{SPAWNS}\n{spawns}", self.label_sections())
    }

    /// A map that was made with roles has their section even if no room got one.
    fn label_sections(&self) -> String {
        let line = |id: &str, cell| format!("{}\n", LabelLine { id: id.into(), cell });
        let roles = self.roles.iter().map(|(room, it)| line(&it.id, self.areas[room].center));
        let rooms = self.names.rooms.iter().map(|(room, it)| line(it, self.areas[*room].center));
        let keys = self.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Key);
        let locks =
            keys.filter_map(|key| Some(line(self.names.of_lock(key.lock_id?)?, key.cell())));
        let sections: [(_, _, String); 3] = [
            (ROLES, self.roles.labels().is_empty(), roles.collect()),
            (ROOM_NAMES, self.names.rooms.is_empty(), rooms.collect()),
            (LOCK_NAMES, self.names.locks.is_empty(), locks.collect()),
        ];
        let used = sections.into_iter().filter(|&(_, is_unused, _)| !is_unused);
        used.map(|(name, _, lines)| format!("{name}\n{lines}\n")).collect()
    }
}

/// The rows with walls all round, because spaces at the edge would count as indentation or as blank
/// lines.
fn framed(mut symbols: Grid<u8>) -> String {
    let Size { width, height } = symbols.size();
    let mut text = String::new();
    for y in 0..height {
        let row = symbols.row_mut(y);
        (row[0], row[width as usize - 1]) = (WALL, WALL);
        if y == 0 || y == height - 1 {
            row.fill(WALL);
        }
        text += &String::from_utf8_lossy(row);
        text.push('\n');
    }
    text
}

/// The parts of a drawn layout's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sections {
    /// Its secret doors are doors.
    pub drawing: Drawing,
    pub secret_doors: Vec<Cell>,
    /// The area letter of each cell of the drawing, or 0 where there is none.
    pub areas: Option<Grid<u8>>,
    pub roles: Option<Vec<LabelLine>>,
    pub names: NameLines,
    pub spawns: Option<Vec<SpawnLine>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameLines {
    pub rooms: Vec<LabelLine>,
    pub locks: Vec<LabelLine>,
}

/// A line without its indentation, and its number from 1.
type Line<'a> = (usize, &'a str);

impl Sections {
    /// Reads `text`, with the same tolerance as [`Drawing::parse`]. The sections are optional, and
    /// may come in any order.
    pub fn parse(text: &str, types: &SurfaceTypes) -> Result<Self> {
        if !text.contains('[') {
            let (drawing, secret_doors) = read_drawing(text, types)?;
            let names = NameLines::default();
            return Ok(Self {
                drawing,
                secret_doors,
                areas: None,
                roles: None,
                names,
                spawns: None,
            });
        }
        let text = drawing::with_plain_line_endings(text);
        let mut picture = String::new();
        let mut sections: Vec<(&str, Vec<Line>)> = Vec::new();
        for (number, line) in (1..).zip(text.split('\n')) {
            let content = line.trim();
            if let Some(name) = [AREAS, ROLES, ROOM_NAMES, LOCK_NAMES, SPAWNS]
                .into_iter()
                .find(|it| it.eq_ignore_ascii_case(content))
            {
                if sections.iter().any(|section| section.0 == name) {
                    refuse!("text has a second {name} at line {number}. Keep only one.");
                }
                sections.push((name, Vec::new()));
            } else if let Some((_, lines)) = sections.last_mut() {
                lines.extend((!content.is_empty()).then_some((number, content)));
            } else {
                picture.extend([line, "\n"]);
            }
        }
        let (drawing, secret_doors) = read_drawing(&picture, types)?;
        let lines_of = |name| sections.iter().find(|it| it.0 == name).map(|it| &it.1[..]);
        let size = drawing.cells.size();
        let areas = lines_of(AREAS).map(|lines| read_areas(lines, size)).transpose()?;
        let roles = lines_of(ROLES).map(|lines| read_each(lines, LabelLine::parse)).transpose()?;
        let spawns =
            lines_of(SPAWNS).map(|lines| read_each(lines, SpawnLine::parse)).transpose()?;
        let names_in = |name| read_each(lines_of(name).unwrap_or_default(), LabelLine::parse);
        let names = NameLines { rooms: names_in(ROOM_NAMES)?, locks: names_in(LOCK_NAMES)? };
        Ok(Self { drawing, secret_doors, areas, roles, names, spawns })
    }
}

/// The drawing, and the cells of its secret doors.
fn read_drawing(text: &str, types: &SurfaceTypes) -> Result<(Drawing, Vec<Cell>)> {
    let mut symbols = drawing::read_symbols(text, &[types.letters(), vec![SECRET_DOOR]].concat())?;
    let secret_doors: Vec<_> = BitGrid::of(&symbols, |it| it == SECRET_DOOR).cells().collect();
    secret_doors.iter().for_each(|&cell| symbols[cell] = terrain_symbol(CellKind::Door));
    Ok((Drawing::of_symbols(&symbols, types), secret_doors))
}

fn read_areas(lines: &[Line], size: Size) -> Result<Grid<u8>> {
    const REMEDY: &str = "Add or remove the same rows and columns in both, or delete the section.";
    if lines.len() != size.height as usize {
        refuse!("{AREAS} has {} rows, but the drawing has {}. {REMEDY}", lines.len(), size.height);
    }
    let mut areas = Grid::new(size, 0);
    for (y, &(number, line)) in (0..).zip(lines) {
        let is_letter = |symbol| letters::kind_of(symbol).is_some();
        let is_known = |it: char| it.is_ascii() && (is_letter(it as u8) || " #.,+S".contains(it));
        if let Some(character) = line.chars().find(|&it| !is_known(it)) {
            refuse!(
                "{AREAS} has the unknown character {character:?} at line {number}. \
                 Use A to F for rooms, a to f for corridors, 1 to 6 for dead ends, and # for rock."
            );
        }
        if line.len() != size.width as usize {
            refuse!(
                "{AREAS} is {} cells wide at line {number}, but the drawing is {}. {REMEDY}",
                line.len(),
                size.width
            );
        }
        for (cell, symbol) in areas.row_mut(y).iter_mut().zip(line.bytes()) {
            *cell = if is_letter(symbol) { symbol } else { 0 };
        }
    }
    Ok(areas)
}

fn read_each<T>(lines: &[Line], parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let read = |&(number, line): &Line| {
        parse(line).map_err(|error| error.within(format!("text, line {number}")))
    };
    lines.iter().map(read).collect()
}
