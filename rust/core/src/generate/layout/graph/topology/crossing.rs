//! Finds links to blame when a graph cannot lie flat.

use super::embedding::faces_of_links;
use super::network::Network;

/// The first link that cannot be added without a crossing, and the earlier links that it crosses
/// on its best way. `None` if the graph lies flat.
pub fn find(network: &Network) -> Option<(usize, Vec<usize>)> {
    let first = |count: usize| Network::new(network.room_count(), network.ends[..count].to_vec());
    // No flat graph has three links for each room.
    let most = network.ends.len().min(3 * network.room_count());
    if first(most).embedded().is_some() {
        return None;
    }
    let counts: Vec<_> = (1..=most).collect();
    let link = counts.partition_point(|&count| first(count).embedded().is_some());

    let faces = first(link).embedded()?.faces();
    let mut sides = faces_of_links(&faces, link);
    // The faces are the rooms of this search. Two more stand for the link's ends.
    let [from, to] = [faces.len(), faces.len() + 1];
    for (end, room) in [from, to].into_iter().zip(network.ends[link]) {
        let touching =
            (0..faces.len()).filter(|&face| faces[face].iter().any(|it| it.room == room));
        sides.extend(touching.map(|face| [end, face]));
    }
    let dual = Network::new(faces.len() + 2, sides);
    let distances = dual.distances(from, |_| true);
    let (mut face, mut crossed) = (to, Vec::new());
    while face != from {
        let ways = dual.links_of[face].iter().copied();
        let way = ways.min_by_key(|&way| distances[dual.across(way, face)])?;
        crossed.extend((way < link).then_some(way));
        face = dual.across(way, face);
    }
    Some((link, crossed))
}
