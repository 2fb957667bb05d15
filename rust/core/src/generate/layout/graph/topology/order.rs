//! The order in which rooms are added, so that each is added on the outside of those before it.
//!
//! Loops are added face by face, each as a chain from one placed room to another. What hangs from a
//! room comes after the loops, or just before the chain that shuts the room in.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::embedding::{Corner, faces_of_links};
use super::network::Network;
use crate::base::random::Stream;

/// A branch of this many rooms is large.
const LARGE_BRANCH: usize = 6;
/// Beyond this many rooms in small branches at one place, any branch of three rooms is large.
const CROWD: usize = 10;
/// The ways to lie flat that are compared for each group of loops.
const EMBEDDINGS: usize = 8;

/// A room to add, and the links to add with it. The first link joins it to the room before.
#[derive(Clone, Debug)]
pub struct Step {
    pub room: usize,
    pub links: Vec<usize>,
}

/// Steps that succeed or fail together. A chain without steps is only its closing link.
#[derive(Clone, Debug)]
pub struct Chain {
    pub steps: Vec<Step>,
    /// The link with which the chain closes a loop.
    pub closing_link: Option<usize>,
    /// If the chain is the first room of a wing, the number of chains after it that belong to the
    /// wing. Otherwise 0. A wing is a large branch that has to share its space with another.
    pub wing_length: usize,
}

/// The link beside which another must leave a room, with no door between the two.
#[derive(Clone, Copy, Debug)]
pub struct Beside {
    pub link: usize,
    /// Whether the other link lies clockwise from this one.
    pub is_clockwise: bool,
}

/// One way to add all rooms and links. A chain that closes a loop has the loop on its left.
pub struct Order {
    /// The first holds one room and no link.
    pub chains: Vec<Chain>,
    /// For both ends of each link.
    pub beside: Vec<[Option<Beside>; 2]>,
    /// The number of rooms that each link leads to before any other link does.
    pub rooms_beyond: Vec<usize>,
}

impl Order {
    /// `network` must be connected and lie flat.
    pub fn draw(network: &Network, rng: &mut Stream) -> Self {
        let Builder { chains, beside, .. } = build(network, rng);
        let mut rooms_beyond = vec![0; network.ends.len()];
        let mut sizes = vec![1; network.room_count()];
        for step in chains[1..].iter().flat_map(|chain| &chain.steps).rev() {
            rooms_beyond[step.links[0]] = sizes[step.room];
            sizes[network.across(step.links[0], step.room)] += sizes[step.room];
        }
        Self { chains, beside, rooms_beyond }
    }
}

fn build<'a>(network: &'a Network, rng: &'a mut Stream) -> Builder<'a> {
    let blocks = network.blocks();
    let mut blocks_of = vec![Vec::new(); network.room_count()];
    let mut rooms_of = Vec::new();
    for (block, links) in blocks.iter().enumerate() {
        let mut rooms: Vec<_> = links.iter().flat_map(|&link| network.ends[link]).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms.iter().for_each(|&room| blocks_of[room].push(block));
        rooms_of.push(rooms);
    }
    blocks_of.iter_mut().for_each(|blocks| rng.shuffle(blocks));

    let largest = (0..blocks.len()).max_by_key(|&block| blocks[block].len());
    let first = match largest.filter(|&block| blocks[block].len() > 1) {
        Some(block) => rooms_of[block][0],
        None => (0..blocks_of.len()).max_by_key(|&room| blocks_of[room].len()).unwrap_or(0),
    };
    let mut order = Builder {
        network,
        sizes: vec![0; blocks.len()],
        is_placed: vec![false; network.room_count()],
        blocks,
        blocks_of,
        rooms_of,
        chains: Vec::new(),
        beside: vec![[None; 2]; network.ends.len()],
        rng,
    };
    order.measure(first);
    match largest.filter(|&block| order.blocks[block].len() > 1) {
        Some(block) => {
            order.blocks_of[first].retain(|&other| other != block);
            let rooms = order.add_loops(block, None);
            order.add_branches(&rooms);
        }
        None => {
            order.add_room(first, Vec::new());
            order.add_branches(&[first]);
        }
    }
    order
}

struct Builder<'a> {
    network: &'a Network,
    blocks: Vec<Vec<usize>>,
    rooms_of: Vec<Vec<usize>>,
    /// The blocks that hang from each room and are still to be added.
    blocks_of: Vec<Vec<usize>>,
    /// The number of rooms in each block and beyond it.
    sizes: Vec<usize>,
    is_placed: Vec<bool>,
    chains: Vec<Chain>,
    beside: Vec<[Option<Beside>; 2]>,
    rng: &'a mut Stream,
}

impl Builder<'_> {
    /// Leaves each block only with the room that it hangs from, and finds its size.
    fn measure(&mut self, first: usize) {
        let mut rooms = vec![(first, None)];
        for next in 0..self.is_placed.len() {
            let room = rooms[next].0;
            for block in self.blocks_of[room].clone() {
                for &other in self.rooms_of[block].iter().filter(|&&other| other != room) {
                    self.blocks_of[other].retain(|&own| own != block);
                    rooms.push((other, Some(block)));
                }
            }
        }
        for (room, block) in rooms.into_iter().rev() {
            block.into_iter().for_each(|block| self.sizes[block] += 1 + self.hanging(room));
        }
    }

    fn hanging(&self, room: usize) -> usize {
        self.blocks_of[room].iter().map(|&block| self.sizes[block]).sum()
    }

    fn add_room(&mut self, room: usize, links: Vec<usize>) {
        self.is_placed[room] = true;
        self.chains.push(Chain {
            steps: vec![Step { room, links }],
            closing_link: None,
            wing_length: 0,
        });
    }

    /// Adds all that hangs from `rooms`: loops, then small branches, then large ones.
    fn add_branches(&mut self, rooms: &[usize]) {
        let (mut rooms, mut branches) = (rooms.to_vec(), Vec::new());
        while let Some(room) = rooms.pop() {
            for block in std::mem::take(&mut self.blocks_of[room]) {
                match self.blocks[block][..] {
                    [link] => {
                        branches.push((self.sizes[block], link, self.network.across(link, room)))
                    }
                    _ => rooms.extend(self.add_loops(block, Some(room))),
                }
            }
        }
        branches.sort_by_key(|branch| branch.0);
        let mut total = 0;
        let small = branches.iter().take_while(|&&(size, ..)| {
            total += size;
            size < if total > CROWD { 3 } else { LARGE_BRANCH }
        });
        let (small, large) = branches.split_at(small.count());
        small.iter().rev().for_each(|&(_, link, room)| self.add_room(room, vec![link]));
        small.iter().for_each(|&(.., room)| self.add_branches(&[room]));
        for &(_, link, room) in large {
            self.add_room(room, vec![link]);
            let first = self.chains.len();
            self.add_branches(&[room]);
            if large.len() > 1 {
                self.chains[first - 1].wing_length = self.chains.len() - first;
            }
        }
    }

    /// The faces of one way for the block to lie flat, and which of them is the outside. The more
    /// rooms lie on the outside or hang from it, the less each loop has to go around.
    fn faces_of(&mut self, block: usize, from: Option<usize>) -> (Vec<Vec<Corner>>, usize) {
        let (rooms, links) = (&self.rooms_of[block], &self.blocks[block]);
        let local = |room| rooms.partition_point(|&other| other < room);
        let ends = links.iter().map(|&link| self.network.ends[link].map(local)).collect();
        let alone = Network::new(rooms.len(), ends);
        let weights: Vec<_> = rooms.iter().map(|&room| 1 + 2 * self.hanging(room)).collect();
        let draw = |_| {
            let mut faces = alone.embedded_at_random(self.rng).faces();
            self.rng.shuffle(&mut faces);
            let rated = faces.iter().enumerate().filter_map(|(face, rim)| {
                let is_at_entry =
                    from.is_none_or(|from| rim.iter().any(|it| rooms[it.room] == from));
                is_at_entry.then(|| (rim.iter().map(|it| weights[it.room]).sum::<usize>(), face))
            });
            (rated.max().unwrap_or_default(), faces)
        };
        // One or two loops have only one way to lie flat.
        let count = if links.len() > rooms.len() + 1 { EMBEDDINGS } else { 1 };
        let ((_, outer), mut faces) =
            (0..count).map(draw).max_by_key(|it| it.0.0).unwrap_or_default();
        for corner in faces.iter_mut().flatten() {
            *corner = Corner { room: rooms[corner.room], link: links[corner.link] };
        }
        (faces, outer)
    }

    /// Adds a block with loops, which hangs from `from` unless it is the first.
    fn add_loops(&mut self, block: usize, from: Option<usize>) -> Vec<usize> {
        let (faces, outer) = self.faces_of(block, from);
        let sides = faces_of_links(&faces, self.network.ends.len());
        let is_at_entry =
            |face: &usize| from.is_none_or(|from| faces[*face].iter().any(|it| it.room == from));
        let depths =
            Network::new(faces.len(), self.blocks[block].iter().map(|&it| sides[it]).collect())
                .distances(outer, |_| true);
        let inner = (0..faces.len()).filter(|&face| face != outer).filter(is_at_entry);
        let first =
            inner.min_by_key(|&face| (Reverse(depths[face]), faces[face].len())).unwrap_or(0);

        let mut rim = faces[first].clone();
        let entry = rim.iter().position(|corner| Some(corner.room) == from).unwrap_or(0);
        rim.rotate_left(entry);
        if from.is_none() {
            self.add_room(rim[0].room, Vec::new());
        }
        let mut is_built = vec![false; self.network.ends.len()];
        let mut is_known = vec![false; faces.len()];
        (is_known[outer], is_known[first]) = (true, true);
        let mut waiting = VecDeque::new();
        loop {
            self.add_chain(&rim, &mut is_built);
            for face in rim.iter().flat_map(|corner| sides[corner.link]) {
                if !std::mem::replace(&mut is_known[face], true) {
                    waiting.push_back(face);
                }
            }
            // A short chain has few ways to close its loop, so it goes before rooms get in its way.
            let lacking = |face: usize| faces[face].iter().filter(|it| !is_built[it.link]).count();
            let ready =
                |index: usize| Some((index, self.chain_start(&faces[waiting[index]], &is_built)?));
            let ready = (0..waiting.len()).filter_map(ready);
            let Some((index, start)) = ready.min_by_key(|it| lacking(waiting[it.0])) else { break };
            rim.clone_from(&faces[waiting[index]]);
            rim.rotate_left(start);
            waiting.remove(index);
        }
        self.rooms_of[block].iter().copied().filter(|&room| Some(room) != from).collect()
    }

    /// The corner at which the rim's missing links begin, if they are one chain through new rooms.
    fn chain_start(&self, rim: &[Corner], is_built: &[bool]) -> Option<usize> {
        let is_start =
            |&index: &usize| self.is_placed[rim[index].room] && !is_built[rim[index].link];
        let mut starts = (0..rim.len()).filter(is_start);
        starts.next().filter(|_| starts.next().is_none())
    }

    /// Adds the missing links with which `rim` begins, and the rooms between them.
    fn add_chain(&mut self, rim: &[Corner], is_built: &mut [bool]) {
        let count = rim.iter().take_while(|corner| !is_built[corner.link]).count();
        let shut_in: Vec<_> = rim.iter().skip(count + 1).map(|corner| corner.room).collect();
        self.add_branches(&shut_in);
        for (index, &Corner { room, link }) in rim[..count].iter().enumerate() {
            (is_built[link], self.is_placed[room]) = (true, true);
            let [before, after] = [rim.len() - 1, 1].map(|by| rim[(index + by) % rim.len()].link);
            let end = self.network.end_at(link, room);
            self.beside[link][end] = Some(Beside { link: before, is_clockwise: true });
            self.beside[link][1 - end] = Some(Beside { link: after, is_clockwise: false });
        }
        if count > 1 {
            let step = |pair: &[Corner]| Step { room: pair[1].room, links: vec![pair[0].link] };
            let steps = rim[..count].windows(2).map(step).collect();
            self.chains.push(Chain {
                steps,
                closing_link: Some(rim[count - 1].link),
                wing_length: 0,
            });
        }
        let closing = rim[count - 1].link;
        // A link between two placed rooms goes with the latest room if it can, which then moves to
        // suit the link.
        match self.chains.last_mut().and_then(|chain| chain.steps.last_mut()) {
            Some(last) if self.network.ends[closing].contains(&last.room) => {
                last.links.push(closing)
            }
            _ => self.chains.push(Chain {
                steps: Vec::new(),
                closing_link: Some(closing),
                wing_length: 0,
            }),
        }
    }
}
