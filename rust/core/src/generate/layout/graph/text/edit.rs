//! Changes to a graph's text. Each returns the new text, in which comments, line endings and all
//! other rooms and links are as they were typed. A text with a syntax error is refused.
//!
//! ```
//! use dungeon_core::generate::layout::graph::{LinkKind, edit};
//!
//! let text = "start - hall - exit  # the short way\n";
//! let text = edit::set_link(text, "hall", "exit", &LinkKind::Locked(None))?;
//! let text = edit::rename_room(&text, "hall", "keep")?;
//! assert_eq!(text, "start - keep = exit  # the short way\n");
//! # Ok::<(), dungeon_core::Error>(())
//! ```

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::room_graph::RoomGraph;
use super::syntax::{self, Line, LinkKind, Mention};
use crate::{Result, refuse};

/// Adds a room without links, on a new last line.
pub fn add_room(text: &str, name: &str) -> Result<String> {
    let mut editor = Editor::new(text)?;
    editor.check_new_name(name)?;
    editor.append(name);
    editor.finish()
}

/// Adds a room with an open link to `neighbor`, on a new last line.
pub fn add_linked_room(text: &str, name: &str, neighbor: &str) -> Result<String> {
    let mut editor = Editor::new(text)?;
    editor.mentions_of(neighbor).and(editor.check_new_name(name))?;
    editor.append(&format!("{neighbor} - {name}"));
    editor.finish()
}

pub fn rename_room(text: &str, name: &str, new_name: &str) -> Result<String> {
    let mut editor = Editor::new(text)?;
    let mentions = editor.mentions_of(name)?;
    if new_name != name {
        editor.check_new_name(new_name)?;
    }
    mentions.into_iter().for_each(|mention| editor.replace(mention.name.bytes, new_name));
    editor.finish()
}

/// Removes a room with its links. Its neighbours stay.
pub fn remove_room(text: &str, name: &str) -> Result<String> {
    let mut editor = Editor::new(text)?;
    editor.mentions_of(name)?;
    editor.cut(|a, b| a == name || b == name, Some(name));
    editor.finish_with_keys()
}

/// Changes the link between two rooms, or adds it on a new last line.
pub fn set_link(text: &str, from: &str, to: &str, kind: &LinkKind) -> Result<String> {
    let mut editor = Editor::new(text)?;
    editor.mentions_of(from).and(editor.mentions_of(to))?;
    kind.lock_name().map_or(Ok(()), check_name)?;
    if from == to {
        refuse!("The room {from} cannot be linked to itself. Choose another room.");
    }
    let mut is_new = true;
    for line in std::mem::take(&mut editor.lines) {
        let is_target = |index: usize| {
            let pair = line.mentions.get(index..index + 2);
            pair.is_some_and(|pair| is_pair(pair[0].name.text, pair[1].name.text, [from, to]))
        };
        for (index, sign) in line.signs.iter().enumerate() {
            let bytes = line.mentions[index].bytes().end..line.mentions[index + 1].bytes().start;
            let is_beside = is_target(index + 1) || (index > 0 && is_target(index - 1));
            if is_target(index) {
                is_new = false;
                editor.replace(bytes, &format!(" {kind} "));
            } else if is_beside
                && [&sign.kind, kind].iter().all(|it| matches!(it, LinkKind::Locked(_)))
            {
                // Without spaces, a room between two = would read as a lock's name.
                editor.replace(bytes, &format!(" {} ", sign.kind));
            }
        }
    }
    if is_new {
        editor.append(&format!("{from} {kind} {to}"));
    }
    editor.finish_with_keys()
}

/// Removes the link between two rooms, if there is one. Both rooms stay.
pub fn remove_link(text: &str, from: &str, to: &str) -> Result<String> {
    let mut editor = Editor::new(text)?;
    editor.mentions_of(from).and(editor.mentions_of(to))?;
    editor.cut(|a, b| is_pair(a, b, [from, to]), None);
    editor.finish_with_keys()
}

/// Writes the role after the room's colon, or with `None` removes it.
pub fn set_role(text: &str, name: &str, role: Option<&str>) -> Result<String> {
    let mut editor = Editor::new(text)?;
    let mentions = editor.mentions_of(name)?;
    role.map_or(Ok(()), check_name)?;
    let written = role.map(|role| format!(":{role}")).unwrap_or_default();
    for old in mentions.iter().filter_map(|mention| mention.role.as_ref()) {
        editor.replace(old.bytes.clone(), &written);
    }
    if editor.changes.is_empty() {
        let end = mentions[0].name.bytes.end;
        editor.replace(end..end, &written);
    }
    editor.finish()
}

/// Puts the key of a named lock in a room, or with `None` leaves its place to the generator.
pub fn set_key_room(text: &str, lock_name: &str, room: Option<&str>) -> Result<String> {
    let mut editor = Editor::new(text)?;
    check_name(lock_name)?;
    if let Some(room) = room {
        let end = editor.mentions_of(room)?[0].bytes().end;
        editor.replace(end..end, &format!(" +{lock_name}"));
    }
    editor.remove_keys(|key| key == lock_name);
    editor.finish()
}

fn is_pair(a: &str, b: &str, names: [&str; 2]) -> bool {
    names == [a, b] || names == [b, a]
}

fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || !name.chars().all(syntax::is_name_character) {
        refuse!("{name:?} is not a name. Use only letters, digits and _.");
    }
    Ok(())
}

fn lock_names(graph: &RoomGraph) -> FxHashSet<&str> {
    graph.links.iter().filter_map(|link| link.kind.lock_name()).collect()
}

/// A text, and replacements in it that do not overlap.
struct Editor<'a> {
    text: &'a str,
    graph: RoomGraph,
    lines: Vec<Line<'a>>,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let graph = RoomGraph::parse(text)?;
        Ok(Self {
            text,
            graph,
            lines: syntax::lines(text).collect::<Result<_>>()?,
            changes: vec![],
        })
    }

    fn mentions(&self) -> impl Iterator<Item = &Mention<'a>> {
        self.lines.iter().flat_map(|line| &line.mentions)
    }

    /// Never empty.
    fn mentions_of(&self, name: &str) -> Result<Vec<Mention<'a>>> {
        if self.graph.room_named(name).is_none() {
            refuse!("The graph has no room {name:?}. Add the room first.");
        }
        Ok(self.mentions().filter(|mention| mention.name.text == name).cloned().collect())
    }

    fn check_new_name(&self, name: &str) -> Result<()> {
        if self.graph.room_named(name).is_some() {
            refuse!("The graph already has a room {name}. Choose another name.");
        }
        check_name(name)
    }

    fn replace(&mut self, bytes: Range<usize>, with: &str) {
        self.changes.push((bytes, with.into()));
    }

    /// The text's own line ending.
    fn ending(&self) -> &'static str {
        self.text.find(['\r', '\n']).map_or("\n", |at| syntax::ending_at(self.text, at))
    }

    fn append(&mut self, line: &str) {
        let (end, ending) = (self.text.len(), self.ending());
        let has_ended = self.text.is_empty() || self.text.ends_with(['\r', '\n']);
        let added = if has_ended { [line, ending] } else { [ending, line] };
        self.replace(end..end, &added.concat());
    }

    fn remove_keys(&mut self, is_removed: impl Fn(&str) -> bool) {
        let keys = self.mentions().flat_map(|mention| &mention.keys);
        let removed = keys.filter(|key| is_removed(key.text)).map(|key| key.bytes.clone());
        for bytes in removed.collect::<Vec<_>>() {
            self.replace(bytes, "");
        }
    }

    /// Breaks lines at the links that pass `is_cut`, and drops the mentions of `removed`. A name
    /// that is left alone on a line is dropped too, if the room appears elsewhere.
    fn cut(&mut self, is_cut: impl Fn(&str, &str) -> bool, removed: Option<&str>) {
        let lines = std::mem::take(&mut self.lines);
        let is_whole = |a: &Mention, b: &Mention| !is_cut(a.name.text, b.name.text);
        let is_bare = |part: &[Mention]| part.len() == 1 && part[0].bytes() == part[0].name.bytes;
        let mut elsewhere = FxHashSet::default();
        for line in &lines {
            let parts = line.mentions.chunk_by(is_whole);
            let staying = parts.filter(|part| !is_bare(part) || line.signs.is_empty());
            elsewhere.extend(staying.flatten().map(|mention| mention.name.text));
        }
        // The first room may hold the start, so it stays first.
        let first = lines[0].mentions[0].bytes();
        for line in &lines {
            let mut parts: Vec<_> = line.mentions.chunk_by(is_whole).collect();
            if parts.len() == 1 && Some(parts[0][0].name.text) != removed {
                continue;
            }
            parts.retain(|part| {
                let name = &part[0].name;
                Some(name.text) != removed
                    && (!is_bare(part) || elsewhere.insert(name.text) || name.bytes == first)
            });
            self.rewrite(line, &parts);
        }
    }

    /// Replaces a line's rooms with `parts`, one on each line.
    fn rewrite(&mut self, line: &Line, parts: &[&[Mention]]) {
        let bytes_of = |part: &[Mention]| part[0].bytes().start..part[part.len() - 1].bytes().end;
        let (text, rooms) = (self.text, bytes_of(&line.mentions));
        if !parts.is_empty() {
            let separator = [self.ending(), &text[line.bytes.start..rooms.start]].concat();
            let parts: Vec<_> = parts.iter().map(|part| &text[bytes_of(part)]).collect();
            self.replace(rooms, &parts.join(&separator));
        } else if let Some(comment) = text[rooms.end..line.bytes.end].find('#') {
            self.replace(rooms.start..rooms.end + comment, "");
        } else {
            let end = line.bytes.end + syntax::ending_at(text, line.bytes.end).len();
            self.replace(line.bytes.start..end, "");
        }
    }

    fn finish(&mut self) -> Result<String> {
        self.changes.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut changed, mut done) = (String::new(), 0);
        for (bytes, with) in &self.changes {
            changed.extend([&self.text[done..bytes.start], with]);
            done = bytes.end;
        }
        changed.push_str(&self.text[done..]);
        RoomGraph::parse(&changed).map(|_| changed)
    }

    /// Also removes each key whose last lock the changes removed.
    fn finish_with_keys(&mut self) -> Result<String> {
        let changed = self.finish()?;
        let mut editor = Editor::new(&changed)?;
        let graph = std::mem::take(&mut editor.graph);
        let (before, after) = (lock_names(&self.graph), lock_names(&graph));
        editor.remove_keys(|key| before.contains(key) && !after.contains(key));
        editor.finish()
    }
}
