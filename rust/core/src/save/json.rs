//! JSON text with a line for each field and for each element of its lists.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::Formatter;

use crate::{Error, Result};

/// The limit on an error's length. An error quotes the faulty value, which may be a whole file.
const MAX_QUOTED_CHARACTERS: usize = 300;

/// An error gives the path to the value at fault, and its line and column.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let refusal = |cause: String| {
        let count = cause.chars().count();
        let half = MAX_QUOTED_CHARACTERS / 2;
        if count <= MAX_QUOTED_CHARACTERS {
            return Error::Refused(cause);
        }
        let ending: String = cause.chars().skip(count - half).collect();
        Error::Refused(format!("{cause:.half$}...{ending}"))
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader);
    let value = value.map_err(|error| refusal(error.to_string()))?;
    reader.end().map_err(|error| refusal(error.to_string()))?;
    Ok(value)
}

pub fn write(value: &impl Serialize) -> String {
    let mut writer = serde_json::Serializer::with_formatter(Vec::new(), Lines { depth: 0 });
    value.serialize(&mut writer).expect("a document has only string keys, and memory never fails");
    String::from_utf8(writer.into_inner()).expect("JSON is UTF-8")
}

/// Breaks lines in the two outer levels only.
struct Lines {
    depth: usize,
}

impl Lines {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.break_line(out, self.depth - 1)?;
        self.depth -= 1;
        out.write_all(bracket)
    }

    fn separate(&self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        if !is_first {
            out.write_all(b",")?;
        }
        self.break_line(out, self.depth)
    }

    fn break_line(&self, out: &mut (impl Write + ?Sized), indent: usize) -> io::Result<()> {
        if self.depth > 2 { Ok(()) } else { out.write_all(&b"\n\t\t"[..=indent]) }
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}
