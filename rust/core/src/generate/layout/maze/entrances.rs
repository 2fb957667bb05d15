//! Joins the rooms to the corridors, by at most one entrance in each wall.
//!
//! Every corridor that a room cuts would enter the room, which would make a row of doors. One
//! entrance stays, and the corridors that lose their entrance are joined outside the wall:
//!
//! ```text
//! #,#,#,#      #,#,#,#
//! #,#,#,#      #,,,,,#
//! #,#,#,#  ─►  ###,###
//! #.....#      #.....#
//! ```

use crate::base::random::Stream;
use crate::generate::layout::lattice::{Groups, Links};
use crate::map::Exits;
use crate::{Cell, Direction, Rect};

/// Gives every room an entrance. Each other wall beside a corridor gets an entrance with
/// `extra_chance`. Returns whether all rooms and corridors are then connected.
pub fn open(links: &mut Links, rooms: &[Rect], extra_chance: f64, rng: &mut Stream) -> bool {
    if rooms.is_empty() {
        return true;
    }
    let mut closed = Vec::new();
    for &room in rooms {
        let walls = Wall::all_of(room);
        closed.extend(walls.into_iter().filter_map(|wall| wall.keep_one_entrance(links, rng)));
        link_floor(links, room);
    }
    let mut groups = Groups::of(links);
    for stretch in closed {
        stretch.rejoin_outside(links, &mut groups);
    }
    // Entrances are added after all rejoining, because a corridor that was cut off may be the only
    // corridor that another room touches.
    for &room in rooms {
        add_entrances(links, &mut groups, room, extra_chance, rng);
    }
    groups.count_open(links) == 1 && rooms.iter().all(|room| links.is_open(room.top_left()))
}

fn add_entrances(
    links: &mut Links,
    groups: &mut Groups,
    room: Rect,
    extra_chance: f64,
    rng: &mut Stream,
) {
    let mut walls = Wall::all_of(room);
    rng.shuffle(&mut walls);
    let mut is_entered = walls.iter().any(|wall| wall.entrances(links).next().is_some());
    for wall in walls {
        if wall.entrances(links).next().is_none() && (!is_entered || rng.chance(extra_chance)) {
            is_entered |= wall.without_corners().break_through(links, groups, rng);
        }
    }
    for wall in walls {
        is_entered = is_entered || wall.break_through(links, groups, rng);
    }
}

/// Links the nodes of a room to each other, so that a route through the room counts as a
/// connection.
fn link_floor(links: &mut Links, room: Rect) {
    for node in room.cells() {
        let inward = Direction::ALL.into_iter().filter(|&way| room.contains(node.step(way)));
        links[node] = inward.fold(links[node], Exits::with);
    }
}

/// A room's nodes along one of its walls.
#[derive(Clone, Copy)]
struct Wall {
    nodes: Rect,
    outward: Direction,
}

impl Wall {
    fn all_of(room: Rect) -> [Self; 4] {
        Direction::ALL.map(|outward| Self::of(room, outward))
    }

    fn of(room: Rect, outward: Direction) -> Self {
        let nodes = match outward {
            Direction::Right => Rect { x: room.right() - 1, width: 1, ..room },
            Direction::Down => Rect { y: room.bottom() - 1, height: 1, ..room },
            Direction::Left => Rect { width: 1, ..room },
            Direction::Up => Rect { height: 1, ..room },
        };
        Self { nodes, outward }
    }

    /// Two doors in one corner would only lead around a pillar. A wall of fewer than three nodes
    /// has only corners, and is returned whole.
    fn without_corners(self) -> Self {
        let Rect { x, y, width, height } = self.nodes;
        let nodes = match (width, height) {
            (3.., _) => Rect::new(x + 1, y, width - 2, height),
            (_, 3..) => Rect::new(x, y + 1, width, height - 2),
            _ => self.nodes,
        };
        Self { nodes, ..self }
    }

    fn entrances(self, links: &Links) -> impl Iterator<Item = Cell> {
        self.nodes.cells().filter(move |&node| links[node].has(self.outward))
    }

    /// The open nodes outside the wall.
    fn corridors(self, links: &Links) -> Vec<Cell> {
        self.nodes
            .moved(self.outward.offset())
            .cells()
            .filter(|&node| links.is_open(node))
            .collect()
    }

    /// Closes all entrances but one. `None` if there was nothing to close.
    fn keep_one_entrance(self, links: &mut Links, rng: &mut Stream) -> Option<Closed> {
        self.entrances(links).nth(1)?;
        let mut entrances: Vec<_> = self.entrances(links).collect();
        let nodes = Rect::spanning(entrances[0], entrances[entrances.len() - 1]);
        let corridors = Self { nodes, ..self }.corridors(links);
        entrances.swap_remove(rng.index(entrances.len()));
        entrances.into_iter().for_each(|node| links.unlink(node, self.outward));
        Some(Closed { corridors, along: self.outward.across() })
    }

    /// Opens an entrance to a random corridor outside. False if no corridor lies outside.
    fn break_through(self, links: &mut Links, groups: &mut Groups, rng: &mut Stream) -> bool {
        let corridor = rng.pick(&self.corridors(links)).copied();
        corridor.inspect(|&node| groups.link_run(links, node, self.outward.opposite(), 1)).is_some()
    }
}

/// The corridors outside a stretch of wall in which entrances were closed.
struct Closed {
    corridors: Vec<Cell>,
    along: Direction,
}

impl Closed {
    /// Links each corridor to the next along the wall, unless there is another way between them.
    fn rejoin_outside(self, links: &mut Links, groups: &mut Groups) {
        for pair in self.corridors.windows(2) {
            if groups.are_apart(pair[0], pair[1]) {
                groups.link_run(links, pair[0], self.along, pair[0].steps_to(pair[1]));
            }
        }
    }
}
