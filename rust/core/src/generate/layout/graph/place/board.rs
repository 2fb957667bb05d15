//! The rooms and corridors that are placed so far. The latest can be taken away again.

use smallvec::SmallVec;

use super::costs;
use crate::generate::layout::graph::rooms::corridor::{Corridor, FloorPlan};
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom, extent};
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::generate::layout::graph::topology::network::Network;
use crate::{Cell, Direction, Rect};

/// A room or a link, with its index.
#[derive(Clone)]
pub enum Item {
    Room(usize, PlacedRoom),
    Corridor(usize, Corridor),
}

impl Item {
    pub fn rects(&self) -> &[Rect] {
        match self {
            Self::Room(_, room) => std::slice::from_ref(&room.rect),
            Self::Corridor(_, corridor) => &corridor.legs,
        }
    }

    pub fn move_by(&mut self, offset: Cell) {
        match self {
            Self::Room(_, room) => room.move_by(offset),
            Self::Corridor(_, corridor) => corridor.move_by(offset),
        }
    }
}

/// The room that a rectangle belongs to, and the wall from which it leads away. The room's own
/// rectangle has no wall.
type Owner = Option<(u16, Option<Direction>)>;

/// A room, or a leg of a corridor.
#[derive(Clone, Copy)]
struct Obstacle {
    rect: Rect,
    owners: [Owner; 2],
}

impl Obstacle {
    /// A leg may be near its own room, and near legs that leave other walls of that room.
    fn tolerates(&self, owners: [Owner; 2]) -> bool {
        let mut own = self.owners.iter().flatten();
        own.any(|a| owners.iter().flatten().any(|b| a.0 == b.0 && a.1 != b.1))
    }
}

/// A moment that the board can return to.
#[derive(Clone, Copy)]
pub struct Mark {
    items: usize,
    obstacles: usize,
    bounds: Rect,
}

pub struct Board<'a> {
    pub network: &'a Network,
    pub spacing: Spacing,
    pub bounds: Rect,
    /// For a wing: the direction in which it should grow, and where it begins in that direction.
    pub back: Option<(Direction, i32)>,
    items: Vec<Item>,
    /// The place in `items` of each room and each link.
    rooms: Vec<Option<usize>>,
    links: Vec<Option<usize>>,
    doors: Vec<SmallVec<[Door; 4]>>,
    obstacles: Vec<Obstacle>,
    /// The obstacles that reach into `window`, so that most questions need only a short list.
    near: Vec<Obstacle>,
    window: Rect,
    /// The number of obstacles when `window` was set.
    focused_at: usize,
}

impl<'a> Board<'a> {
    pub fn new(network: &'a Network, spacing: Spacing) -> Self {
        Self {
            network,
            spacing,
            bounds: Rect::default(),
            back: None,
            items: Vec::new(),
            rooms: vec![None; network.room_count()],
            links: vec![None; network.ends.len()],
            doors: vec![SmallVec::new(); network.room_count()],
            obstacles: Vec::new(),
            near: Vec::new(),
            window: Rect::default(),
            focused_at: 0,
        }
    }

    pub fn placed(&self, room: usize) -> Option<&PlacedRoom> {
        if let Item::Room(_, placed) = &self.items[self.rooms[room]?] { Some(placed) } else { None }
    }

    pub fn room(&self, room: usize) -> &PlacedRoom {
        self.placed(room).expect("a link is added after its rooms")
    }

    pub fn corridor(&self, link: usize) -> Option<&Corridor> {
        if let Item::Corridor(_, it) = &self.items[self.links[link]?] { Some(it) } else { None }
    }

    pub fn doors(&self, room: usize) -> &[Door] {
        &self.doors[room]
    }

    pub fn door(&self, link: usize, room: usize) -> Option<Door> {
        Some(self.corridor(link)?.doors[self.network.end_at(link, room)])
    }

    /// The number of links of `room` that have no corridor yet.
    pub fn missing_links(&self, room: usize) -> usize {
        self.network.links_of[room].len() - self.doors[room].len()
    }

    /// Makes questions about `window` fast, until the board returns to an earlier mark.
    pub fn focus(&mut self, window: Rect) {
        (self.window, self.focused_at) = (window, self.obstacles.len());
        self.near.clear();
        self.near.extend(self.obstacles.iter().filter(|it| it.rect.intersects(window)));
    }

    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        self.obstacles.iter().map(|it| it.rect)
    }

    pub fn rects_in(&self, window: Rect) -> impl Iterator<Item = Rect> {
        self.rects().filter(move |rect| rect.intersects(window))
    }

    /// What a wing grows backward makes its stem longer.
    pub fn cost_behind(&self, rect: Rect) -> i32 {
        self.back.map_or(0, |(way, first)| costs::BEHIND * (first - extent(rect, way).0).max(0))
    }

    /// Whether `rect` is a gap away from everything.
    pub fn is_clear(&self, rect: Rect) -> bool {
        self.is_clear_for(rect, [None; 2])
    }

    /// As [`Self::is_clear`], for a rectangle that leads away from a wall of `room`.
    pub fn is_clear_from(&self, rect: Rect, room: usize, facing: Direction) -> bool {
        self.is_clear_for(rect, [Some((room as u16, Some(facing))), None])
    }

    fn is_clear_for(&self, rect: Rect, owners: [Owner; 2]) -> bool {
        let rect = rect.grown(self.spacing.gap);
        let obstacles = if self.window.encloses(rect) { &self.near } else { &self.obstacles };
        obstacles.iter().rev().all(|it| !it.rect.intersects(rect) || it.tolerates(owners))
    }

    /// Whether `corridor` is a gap away from everything, and from its own other legs.
    pub fn fits(&self, link: usize, corridor: &Corridor) -> bool {
        let is_apart = |(index, leg): (usize, &Rect)| {
            let around = leg.grown(self.spacing.gap);
            corridor.legs.iter().skip(index + 2).all(|later| !later.intersects(around))
        };
        legs_of(self.network.ends[link], corridor)
            .all(|leg| self.is_clear_for(leg.rect, leg.owners))
            && corridor.legs.iter().enumerate().all(is_apart)
    }

    pub fn add(&mut self, item: Item) {
        let first = self.obstacles.len();
        match &item {
            Item::Room(room, placed) => {
                self.rooms[*room] = Some(self.items.len());
                let owners = [Some((*room as u16, None)), None];
                self.obstacles.push(Obstacle { rect: placed.rect, owners });
            }
            Item::Corridor(link, corridor) => {
                self.links[*link] = Some(self.items.len());
                let ends = self.network.ends[*link];
                (0..2).for_each(|end| self.doors[ends[end]].push(corridor.doors[end]));
                self.obstacles.extend(legs_of(ends, corridor));
            }
        }
        for &added in &self.obstacles[first..] {
            self.bounds = if first == 0 { added.rect } else { self.bounds.union(added.rect) };
            self.near.push(added);
        }
        self.items.push(item);
    }

    pub fn mark(&self) -> Mark {
        Mark { items: self.items.len(), obstacles: self.obstacles.len(), bounds: self.bounds }
    }

    /// What was added since `mark`.
    pub fn items_since(&self, mark: Mark) -> Vec<Item> {
        self.items[mark.items..].to_vec()
    }

    pub fn into_items(self) -> Vec<Item> {
        self.items
    }

    /// Takes away what was added since `mark`.
    pub fn undo(&mut self, mark: Mark) {
        for item in self.items.drain(mark.items..) {
            match item {
                Item::Room(room, _) => self.rooms[room] = None,
                Item::Corridor(link, _) => {
                    self.links[link] = None;
                    self.network.ends[link].iter().for_each(|&room| _ = self.doors[room].pop());
                }
            }
        }
        if mark.obstacles < self.focused_at {
            (self.window, self.focused_at) = (Rect::default(), usize::MAX);
        } else {
            self.near.truncate(self.near.len() - (self.obstacles.len() - mark.obstacles));
        }
        self.obstacles.truncate(mark.obstacles);
        self.bounds = mark.bounds;
    }

    /// `None` if anything is missing.
    pub fn to_plan(&self) -> Option<FloorPlan> {
        let rooms = (0..self.rooms.len()).map(|room| self.placed(room).cloned());
        let corridors = (0..self.links.len()).map(|link| self.corridor(link).cloned());
        Some(FloorPlan {
            rooms: rooms.collect::<Option<_>>()?,
            corridors: corridors.collect::<Option<_>>()?,
        })
    }
}

fn legs_of(ends: [usize; 2], corridor: &Corridor) -> impl Iterator<Item = Obstacle> {
    corridor.legs.iter().enumerate().map(move |(index, &rect)| {
        let owner = |end: usize| {
            let is_at_end = index == end * (corridor.legs.len() - 1);
            is_at_end.then_some((ends[end] as u16, Some(corridor.doors[end].facing)))
        };
        Obstacle { rect, owners: [owner(0), owner(1)] }
    })
}
