//! Rooms and links as bare indexes.

use std::collections::VecDeque;

/// A graph without names.
#[derive(Clone, Debug)]
pub struct Network {
    /// The two rooms of each link.
    pub ends: Vec<[usize; 2]>,
    /// The links of each room.
    pub links_of: Vec<Vec<usize>>,
}

impl Network {
    pub fn new(room_count: usize, ends: Vec<[usize; 2]>) -> Self {
        let mut links_of = vec![Vec::new(); room_count];
        for (link, rooms) in ends.iter().enumerate() {
            rooms.iter().for_each(|&room| links_of[room].push(link));
        }
        Self { ends, links_of }
    }

    pub fn room_count(&self) -> usize {
        self.links_of.len()
    }

    /// The room at the other end of `link`.
    pub fn across(&self, link: usize, room: usize) -> usize {
        let [a, b] = self.ends[link];
        if a == room { b } else { a }
    }

    /// Which of the two ends of `link` lies at `room`.
    pub fn end_at(&self, link: usize, room: usize) -> usize {
        usize::from(self.ends[link][0] != room)
    }

    /// The number of links from `from` to each room, through the links that pass `is_open`.
    pub fn distances(&self, from: usize, is_open: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.room_count()];
        distances[from] = Some(0);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((room, distance)) = queue.pop_front() {
            for &link in self.links_of[room].iter().filter(|&&link| is_open(link)) {
                let next = self.across(link, room);
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// The links of each block: a link that is on no loop, or all the loops that share links. Two
    /// blocks share at most one room. The network must be connected.
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let mut search =
            BlockSearch { depths: vec![None; self.room_count()], links: vec![], blocks: vec![] };
        search.visit(self, 0, 0);
        search.blocks
    }
}

struct BlockSearch {
    depths: Vec<Option<usize>>,
    /// The links that have no block yet.
    links: Vec<usize>,
    blocks: Vec<Vec<usize>>,
}

impl BlockSearch {
    /// Returns the least depth that a link reaches from `room` or from below it.
    fn visit(&mut self, network: &Network, room: usize, depth: usize) -> usize {
        self.depths[room] = Some(depth);
        let mut lowest = depth;
        for &link in &network.links_of[room] {
            let next = network.across(link, room);
            match self.depths[next] {
                Some(earlier) if earlier + 1 < depth => {
                    self.links.push(link);
                    lowest = lowest.min(earlier);
                }
                Some(_) => {}
                None => {
                    let first = self.links.len();
                    self.links.push(link);
                    let reached = self.visit(network, next, depth + 1);
                    if reached >= depth {
                        self.blocks.push(self.links.split_off(first));
                    }
                    lowest = lowest.min(reached);
                }
            }
        }
        lowest
    }
}
