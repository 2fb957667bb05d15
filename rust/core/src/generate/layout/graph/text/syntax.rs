//! Splits the text into lines of rooms and links, and keeps where each part stands.
//!
//! ```text
//! line = [room {link room}] ["#" comment]
//! room = name [":" role] {"+" key}
//! link = "-" | "--" | "=" | "=" lock "=" | "~"
//! ```

use std::fmt;
use std::ops::Range;

use crate::{Result, refuse};

/// A place in the text. Both numbers count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// What stands in the way between two linked rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    Open,
    /// Links whose locks have the same name share one key.
    Locked(Option<String>),
    Secret,
}

impl LinkKind {
    /// The name of the link's lock, if it has a lock with a name.
    pub fn lock_name(&self) -> Option<&str> {
        if let Self::Locked(name) = self { name.as_deref() } else { None }
    }
}

/// The link as it is written.
impl fmt::Display for LinkKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Open => write!(f, "-"),
            Self::Secret => write!(f, "~"),
            Self::Locked(None) => write!(f, "="),
            Self::Locked(Some(name)) => write!(f, "={name}="),
        }
    }
}

/// The name of a room, a role or a key.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The word's bytes. A role's or a key's begin where the word before it ends.
    pub bytes: Range<usize>,
    pub position: Position,
}

/// One appearance of a room.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    pub name: Word<'a>,
    pub role: Option<Word<'a>>,
    pub keys: Vec<Word<'a>>,
}

impl Mention<'_> {
    pub fn bytes(&self) -> Range<usize> {
        let last = self.keys.last().or(self.role.as_ref()).unwrap_or(&self.name);
        self.name.bytes.start..last.bytes.end
    }
}

/// The sign between two rooms.
#[derive(Clone, Debug)]
pub struct Sign {
    pub kind: LinkKind,
    pub position: Position,
    /// Whether the sign touches the rooms on both sides.
    pub is_unspaced: bool,
}

/// A line that holds at least one room.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// Without the line ending.
    pub bytes: Range<usize>,
    pub mentions: Vec<Mention<'a>>,
    /// Sign `i` links mentions `i` and `i + 1`.
    pub signs: Vec<Sign>,
}

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Letters of any script with their marks, digits and `_`.
pub fn is_name_character(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

/// The lines that hold rooms, read one at a time.
pub fn lines(text: &str) -> impl Iterator<Item = Result<Line<'_>>> {
    let at = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    let mut reader = Reader { text, at, position: Position { line: 1, column: 1 } };
    std::iter::from_fn(move || reader.next_line().transpose())
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
    position: Position,
}

impl<'a> Reader<'a> {
    fn next_line(&mut self) -> Result<Option<Line<'a>>> {
        while self.at < self.text.len() {
            let start = self.at;
            let (mut mentions, mut signs) = (Vec::new(), Vec::new());
            if !self.is_at_end() {
                mentions.push(self.mention()?);
            }
            while !self.is_at_end() {
                signs.push(self.sign()?);
                mentions.push(self.mention()?);
            }
            self.take_while(|_| true);
            let bytes = start..self.at;
            self.at += ending_at(self.text, self.at).len();
            self.position = Position { line: self.position.line + 1, column: 1 };
            if !mentions.is_empty() {
                return Ok(Some(Line { bytes, mentions, signs }));
            }
        }
        Ok(None)
    }

    fn mention(&mut self) -> Result<Mention<'a>> {
        let name = self.word("a room's name")?;
        let role = self.word_after(':', "a role's id")?;
        let mut keys = Vec::new();
        while let Some(key) = self.word_after('+', "a key's name")? {
            keys.push(key);
        }
        Ok(Mention { name, role, keys })
    }

    fn word_after(&mut self, prefix: char, wanted: &str) -> Result<Option<Word<'a>>> {
        let mut ahead = *self;
        ahead.skip_spaces();
        if !ahead.take(prefix) {
            return Ok(None);
        }
        let word = ahead.word(wanted)?;
        let bytes = self.at..ahead.at;
        *self = ahead;
        Ok(Some(Word { bytes, ..word }))
    }

    fn word(&mut self, wanted: &str) -> Result<Word<'a>> {
        self.skip_spaces();
        let (start, position) = (self.at, self.position);
        let text = self.take_while(is_name_character);
        if text.is_empty() {
            return self.refuse_instead_of(wanted, "Write a name of letters, digits and _ there.");
        }
        Ok(Word { text, bytes: start..self.at, position })
    }

    fn sign(&mut self) -> Result<Sign> {
        let is_spaced = self.skip_spaces();
        let position = self.position;
        let rest = &self.text[self.at..];
        if let Some(arrow) =
            ["->", "-->", "<-", "=>", "~>"].into_iter().find(|&it| rest.starts_with(it))
        {
            refuse!(
                "text has {arrow} at {position}, but links that lead one way are not supported. \
                 Write - for a link, or = for a locked link."
            );
        }
        let kind = if self.take('-') {
            self.take('-');
            LinkKind::Open
        } else if self.take('=') {
            LinkKind::Locked(self.lock_name(position)?)
        } else if self.take('~') {
            LinkKind::Secret
        } else {
            let remedy = "Put -, = or ~ between two rooms. A name has only letters, digits and _.";
            return self.refuse_instead_of("a link", remedy);
        };
        Ok(Sign { kind, position, is_unspaced: !(self.skip_spaces() || is_spaced) })
    }

    /// Reads the `red=` of `=red=`. In `a = b = c`, the word between the signs is a room.
    fn lock_name(&mut self, position: Position) -> Result<Option<String>> {
        let mut ahead = *self;
        let space_before = ahead.skip_spaces();
        let name = ahead.take_while(is_name_character);
        let space_after = ahead.skip_spaces();
        if name.is_empty() || !ahead.take('=') || (space_before && space_after) {
            return Ok(None);
        }
        if space_before || space_after {
            return refuse_lock_or_room(name, position);
        }
        *self = ahead;
        Ok(Some(name.into()))
    }

    fn refuse_instead_of<T>(&self, wanted: &str, remedy: &str) -> Result<T> {
        let position = self.position;
        match self.peek().filter(|&found| found != '#') {
            Some(found) => {
                refuse!("text has {found:?} at {position}, in place of {wanted}. {remedy}")
            }
            None => refuse!("text lacks {wanted} at {position}. {remedy}"),
        }
    }

    /// The next character of the line.
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next().filter(|next| !matches!(next, '\r' | '\n'))
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        if is_next {
            self.at += wanted.len_utf8();
            self.position.column += 1;
        }
        is_next
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while let Some(next) = self.peek().filter(|&next| test(next)) {
            self.take(next);
        }
        &self.text[start..self.at]
    }

    /// False if there were no spaces.
    fn skip_spaces(&mut self) -> bool {
        !self.take_while(|next| next.is_whitespace() || next == BYTE_ORDER_MARK).is_empty()
    }

    /// Whether the rest of the line is only spaces and a comment.
    fn is_at_end(&self) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        matches!(ahead.peek(), None | Some('#'))
    }
}

/// The line ending that begins at that byte. Empty if none does.
pub fn ending_at(text: &str, at: usize) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|&it| text[at..].starts_with(it)).unwrap_or_default()
}

pub fn refuse_lock_or_room<T>(name: &str, position: Position) -> Result<T> {
    refuse!(
        "text has {name} between two = at {position}, where it could be a lock or a room. \
         Write \"a ={name}= b\" for a lock, or \"a = {name} = b\" for a room."
    )
}
