//! A role or a name with its place, as a line of text, such as `boss 12 7`.

use std::fmt;

use serde_json::Value;

use crate::{Cell, Error, Result};

/// A room's role, a room's name or a lock's name that a drawing lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelLine {
    pub id: String,
    /// Any cell of the room, or the cell of the lock's key.
    pub cell: Cell,
}

impl LabelLine {
    pub fn parse(line: &str) -> Result<Self> {
        Self::read(line).ok_or_else(|| {
            let remedy = "Write an id or a name, and then the x and y of its cell: boss 12 7.";
            Error::Refused(format!("\"{line:.40}\" is not understood. {remedy}"))
        })
    }

    fn read(line: &str) -> Option<Self> {
        let (rest, y) = line.rsplit_once(char::is_whitespace)?;
        let (id, x) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        let id = id.trim_end();
        let id: String =
            if id.starts_with('"') { serde_json::from_str(id).ok()? } else { id.to_owned() };
        let cell = Cell::new(x.parse().ok()?, y.parse().ok()?);
        (!id.is_empty()).then_some(Self { id, cell })
    }
}

impl fmt::Display for LabelLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, cell: Cell { x, y } } = self;
        if id.chars().all(|it| it.is_alphanumeric() || it == '_') {
            return write!(f, "{id} {x} {y}");
        }
        write!(f, "{} {x} {y}", Value::from(id.as_str()))
    }
}
