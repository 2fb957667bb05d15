//! The rooms, links and keys that a text describes.

use rustc_hash::FxHashMap;

use super::syntax::{self, LinkKind, Mention, Position, Sign};
use crate::{Result, refuse};

/// The most rooms of a graph.
pub const MAX_ROOMS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub name: String,
    /// The id after the room's colon, and where it stands.
    pub role: Option<(String, Position)>,
    /// Where the room first appears.
    pub position: Position,
}

impl Room {
    /// The ids of the roles that the room takes if it has no colon, the better one first.
    pub fn role_ids_by_name(&self) -> [&str; 2] {
        [&self.name, self.name.trim_end_matches(char::is_numeric)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Indexes into the graph's rooms, in the order of the text.
    pub rooms: [usize; 2],
    pub kind: LinkKind,
    pub position: Position,
}

/// A key that the text puts in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub lock_name: String,
    pub room: usize,
    pub position: Position,
}

/// What a text describes. Each list is in the order of first appearance, without repeats.
///
/// ```
/// use dungeon_core::generate::layout::graph::{LinkKind, RoomGraph};
///
/// let graph = RoomGraph::parse("start - hall =red= exit\nhall - cellar:treasure +red")?;
/// assert_eq!(graph.rooms.len(), 4);
/// assert_eq!(graph.links[1].kind, LinkKind::Locked(Some("red".into())));
/// assert_eq!(graph.room_named("cellar"), Some(graph.keys[0].room));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomGraph {
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    pub keys: Vec<Key>,
}

impl RoomGraph {
    /// Reads `text`. A graph that cannot be built, such as an empty one or one in two parts, is
    /// still read, so that an editor can show it.
    pub fn parse(text: &str) -> Result<Self> {
        let mut builder = Builder::default();
        let mut unspaced_locks = Vec::new();
        for line in syntax::lines(text) {
            let line = line?;
            let mut previous = builder.add_room(&line.mentions[0])?;
            for (sign, mention) in line.signs.iter().zip(&line.mentions[1..]) {
                let room = builder.add_room(mention)?;
                builder.add_link([previous, room], sign)?;
                previous = room;
            }
            unspaced_locks.extend(line.signs.into_iter().filter(|sign| sign.is_unspaced));
        }
        for sign in unspaced_locks {
            let is_room = |name: &&str| builder.rooms.contains_key(name);
            let lacks_key = |name: &&str| !builder.keys.contains_key(name);
            if let Some(name) = sign.kind.lock_name().filter(is_room).filter(lacks_key) {
                return syntax::refuse_lock_or_room(name, sign.position);
            }
        }
        Ok(builder.graph)
    }

    pub fn room_named(&self, name: &str) -> Option<usize> {
        self.rooms.iter().position(|room| room.name == name)
    }

    /// The link between two rooms, in either order.
    pub fn link_between(&self, a: usize, b: usize) -> Option<&Link> {
        self.links.iter().find(|link| link.rooms == [a, b] || link.rooms == [b, a])
    }

    /// A link as it is written, with its line, for messages.
    pub(crate) fn describe(&self, link: &Link) -> String {
        let [a, b] = link.rooms.map(|room| &self.rooms[room].name);
        format!("\"{a} {} {b}\" (line {})", link.kind, link.position.line)
    }
}

/// A graph, with the index of each room, link and key so far.
#[derive(Default)]
struct Builder<'a> {
    graph: RoomGraph,
    rooms: FxHashMap<&'a str, usize>,
    links: FxHashMap<[usize; 2], usize>,
    keys: FxHashMap<&'a str, usize>,
}

impl<'a> Builder<'a> {
    fn add_room(&mut self, mention: &Mention<'a>) -> Result<usize> {
        let (name, position) = (mention.name.text, mention.name.position);
        let RoomGraph { rooms, keys, .. } = &mut self.graph;
        let room = *self.rooms.entry(name).or_insert(rooms.len());
        if room == MAX_ROOMS {
            refuse!(
                "text has more than {MAX_ROOMS} rooms: {name} at {position} is one too many. \
                 Divide the graph into several levels."
            );
        }
        if room == rooms.len() {
            rooms.push(Room { name: name.into(), role: None, position });
        }
        if let Some(role) = &mention.role {
            let (first, at) = rooms[room].role.get_or_insert((role.text.into(), role.position));
            if first != role.text {
                refuse!(
                    "text gives the room {name} the role {first} at {at}, and the role {} at {}. \
                     Remove one.",
                    role.text,
                    role.position
                );
            }
        }
        for key in &mention.keys {
            let index = *self.keys.entry(key.text).or_insert(keys.len());
            match keys.get(index) {
                None => keys.push(Key { lock_name: key.text.into(), room, position: key.position }),
                Some(first) if first.room == room => {}
                Some(first) => refuse!(
                    "text puts the key {} in two rooms, at {} and at {}. Remove one.",
                    key.text,
                    first.position,
                    key.position
                ),
            }
        }
        Ok(room)
    }

    fn add_link(&mut self, [a, b]: [usize; 2], sign: &Sign) -> Result<()> {
        let link = Link { rooms: [a, b], kind: sign.kind.clone(), position: sign.position };
        if a == b {
            refuse!(
                "text links the room {} to itself at {}. Remove the link, or rename one end.",
                self.graph.rooms[a].name,
                link.position
            );
        }
        let index = *self.links.entry([a.min(b), a.max(b)]).or_insert(self.graph.links.len());
        match self.graph.links.get(index) {
            None => self.graph.links.push(link),
            Some(first) if first.kind == link.kind => {}
            Some(first) => refuse!(
                "text links two rooms in two ways, {} and {}. Remove one.",
                self.graph.describe(first),
                self.graph.describe(&link)
            ),
        }
        Ok(())
    }
}
