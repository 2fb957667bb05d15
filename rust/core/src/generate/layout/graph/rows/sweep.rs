//! Orders rooms from top to bottom, and faces from left to right.

use std::collections::BTreeSet;

use crate::base::random::Stream;
use crate::generate::layout::graph::topology::network::Network;

/// A graph in which each room but the first has a link upward, and each but the last a link downward.
pub struct Sweep {
    /// The graph's own rooms and links, and after them helpers that take no space.
    pub network: Network,
    /// From top to bottom.
    pub rooms: Vec<usize>,
    /// The place of each room in `rooms`.
    pub ranks: Vec<usize>,
    /// The faces to the left and to the right of each link.
    pub sides: Vec<[usize; 2]>,
    pub face_count: usize,
}

impl Sweep {
    pub fn new(graph: &Network, rng: &mut Stream) -> Self {
        let (network, first_link) = with_helpers(graph, rng);
        let [first, last] = network.ends[first_link];
        let faces = network.faces();
        // For each end of a link, the face whose rim leaves that end along the link.
        let mut leaving = vec![[0; 2]; network.ends.len()];
        for (face, rim) in faces.iter().enumerate() {
            rim.iter().for_each(|it| leaving[it.link][network.end_at(it.link, it.room)] = face);
        }
        let from_last = graph.distances(last, |_| true);
        let is_outside = |&link: &usize| network.across(link, first);
        let top =
            network.links_of[first].iter().map(is_outside).max_by_key(|&room| from_last[room]);
        let depths = graph.distances(top.unwrap_or(last), |_| true);

        let mut ranks = vec![usize::MAX; network.room_count()];
        let mut is_touched = vec![false; faces.len()];
        let (mut rooms, mut waiting) = (Vec::new(), BTreeSet::new());
        let mut next = Some((None, first));
        while let Some(entry @ (_, room)) = next {
            waiting.remove(&entry);
            ranks[room] = rooms.len();
            rooms.push(room);
            for &link in &network.links_of[room] {
                is_touched[leaving[link][network.end_at(link, room)]] = true;
                let other = network.across(link, room);
                if ranks[other] == usize::MAX && other != last {
                    waiting.insert((depths.get(other).copied().flatten(), other));
                }
            }
            // The rooms that are left stay connected if the room's links to them lie side by side.
            next = waiting.iter().copied().find(|&(_, room)| {
                let begins_group = |&&link: &&usize| {
                    ranks[network.across(link, room)] == usize::MAX
                        && is_touched[leaving[link][network.end_at(link, room)]]
                };
                network.links_of[room].iter().filter(begins_group).nth(1).is_none()
            });
        }
        ranks[last] = rooms.len();
        rooms.push(last);

        let downward = |(link, [a, b]): (usize, [usize; 2])| {
            let [upper, lower] = network.ends[link];
            if ranks[upper] < ranks[lower] { [b, a] } else { [a, b] }
        };
        let mut sides: Vec<_> = leaving.into_iter().enumerate().map(downward).collect();
        // The outside is on both sides of everything, so its left half counts as another face.
        sides[first_link][0] = faces.len();
        Self { network, rooms, ranks, sides, face_count: faces.len() + 1 }
    }
}

/// Adds a helper room in the largest face and in each face that meets a room twice, linked to all
/// rooms of the face. No single room then holds the graph together. Also gives a link from the first
/// helper.
fn with_helpers(graph: &Network, rng: &mut Stream) -> (Network, usize) {
    let mut faces = graph.embedded_at_random(rng).faces();
    rng.shuffle(&mut faces);
    faces.sort_by_key(|rim| std::cmp::Reverse(rim.len()));
    let (mut ends, mut room_count) = (graph.ends.clone(), graph.room_count());
    let mut first_link = None;
    for rim in faces {
        let rooms: BTreeSet<_> = rim.iter().map(|corner| corner.room).collect();
        if first_link.is_none() || rooms.len() < rim.len() {
            first_link.get_or_insert_with(|| ends.len() + rng.index(rooms.len()));
            ends.extend(rooms.into_iter().map(|room| [room_count, room]));
            room_count += 1;
        }
    }
    let network =
        Network::new(room_count, ends).embedded().expect("a room in a face crosses nothing");
    (network, first_link.expect("a graph with a link has a face"))
}
