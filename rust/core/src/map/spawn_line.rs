//! One spawn as a line of text, such as `hard_enemy 12 7 left size=2x2 id="ogre"`.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::spawn::{Spawn, SpawnKind, is_default_id};
use crate::base::geometry::MAX_SIDE;
use crate::{Cell, Direction, Error, Rect, Result, Size, refuse};

const EXAMPLE: &str = "Write a line such as: treasure 12 7 down id=\"gold\".";

/// A spawn that a drawing lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnLine {
    pub kind: SpawnKind,
    /// `None` for a spawn that is drawn as a symbol, which takes the first entry of its kind.
    pub entry_id: Option<Arc<str>>,
    pub rect: Rect,
    pub facing: Direction,
    pub lock_id: Option<u32>,
    pub is_obstacle: bool,
}

impl SpawnLine {
    pub fn of(spawn: &Spawn) -> Self {
        let Spawn { kind, rect, facing, lock_id, is_obstacle, .. } = *spawn;
        Self { kind, entry_id: Some(spawn.entry_id.clone()), rect, facing, lock_id, is_obstacle }
    }

    /// A spawn of one cell.
    pub fn at(kind: SpawnKind, cell: Cell) -> Self {
        let (rect, facing) = (Rect::of(cell), Direction::Down);
        Self { kind, entry_id: None, rect, facing, lock_id: None, is_obstacle: false }
    }

    pub fn parse(line: &str) -> Result<Self> {
        // An id may hold any character, so it comes last.
        let (words, id) = line.split_once("id=").map_or((line, None), |it| (it.0, Some(it.1)));
        let mut words = words.split_whitespace();
        let kind = words.next().unwrap_or_default();
        let Some(kind) = from_name::<SpawnKind>(kind).filter(|kind| !kind.is_stair()) else {
            let kinds = SpawnKind::ALL.map(name).join(", ");
            refuse!("\"{kind:.40}\" is no kind of spawn. Use one of {kinds}.");
        };
        let [Some(x), Some(y)] = [(); 2].map(|()| words.next().and_then(number)) else {
            refuse!("the kind needs an x and a y after it, from 0 to {MAX_SIDE}. {EXAMPLE}");
        };
        let entry_id = Some(id.map_or(Ok(kind.default_id().into()), parse_id)?);
        let mut spawn = Self { entry_id, ..Self::at(kind, Cell::new(x, y)) };
        for word in words {
            let unknown = || Error::Refused(format!("\"{word:.40}\" is not understood. {EXAMPLE}"));
            spawn.read_option(word).ok_or_else(unknown)?;
        }
        Ok(spawn)
    }

    fn read_option(&mut self, word: &str) -> Option<()> {
        match word.split_once('=') {
            Some(("size", size)) => {
                let (width, height) = size.split_once('x')?;
                let size = Size::new(number(width)?, number(height)?);
                self.rect =
                    Some(Rect::at(self.rect.top_left(), size)).filter(|it| !it.is_empty())?;
            }
            Some(("lock", id)) => self.lock_id = Some(number(id)? as u32),
            None if word == "obstacle" => self.is_obstacle = true,
            _ => self.facing = from_name(word)?,
        }
        Some(())
    }
}

impl fmt::Display for SpawnLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rect { x, y, width, height } = self.rect;
        write!(f, "{} {x} {y} {}", name(self.kind), name(self.facing))?;
        if self.rect.size().area() > 1 {
            write!(f, " size={width}x{height}")?;
        }
        if let Some(id) = self.lock_id {
            write!(f, " lock={id}")?;
        }
        if self.is_obstacle {
            write!(f, " obstacle")?;
        }
        match self.entry_id.as_deref() {
            Some(id) if !is_default_id(id) => write!(f, " id={}", Value::from(id)),
            _ => Ok(()),
        }
    }
}

fn parse_id(quoted: &str) -> Result<Arc<str>> {
    match serde_json::from_str::<String>(quoted) {
        Ok(id) if !id.is_empty() && !is_default_id(&id) => Ok(id.into()),
        _ => {
            refuse!("id must be an entry's id in double quotes, at the end of the line. {EXAMPLE}")
        }
    }
}

fn number(word: &str) -> Option<i32> {
    word.parse().ok().filter(|number| (0..=MAX_SIDE).contains(number))
}

/// Kinds and directions have the same names as in a map's JSON.
fn name(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

fn from_name<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
