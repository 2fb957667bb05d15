//! A way for a graph to lie flat, and the faces that its links then enclose.

use super::network::Network;
use super::planarity;
use crate::base::random::Stream;

/// A room on the rim of a face, and the link along which the rim goes on.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub room: usize,
    pub link: usize,
}

impl Network {
    /// The same graph with each room's links in clockwise order. `None` if links must cross.
    pub fn embedded(&self) -> Option<Self> {
        Some(Self { ends: self.ends.clone(), links_of: planarity::links_around_rooms(self)? })
    }

    /// As [`Self::embedded`], for a graph that is known to lie flat, and in one of its ways.
    pub fn embedded_at_random(&self, rng: &mut Stream) -> Self {
        let mut shuffled = self.clone();
        shuffled.links_of.iter_mut().for_each(|links| rng.shuffle(links));
        shuffled.embedded().expect("the graph was checked")
    }

    /// The rim of each face of an embedded graph. A corner's link follows the link of the corner
    /// before it, clockwise around the corner's room.
    pub fn faces(&self) -> Vec<Vec<Corner>> {
        let mut following = vec![[None; 2]; self.ends.len()];
        for (room, links) in self.links_of.iter().enumerate() {
            for (index, &link) in links.iter().enumerate() {
                following[link][self.end_at(link, room)] = Some(links[(index + 1) % links.len()]);
            }
        }
        let mut faces = Vec::new();
        for (first, rooms) in self.ends.iter().enumerate() {
            for mut room in *rooms {
                let (mut rim, mut arrival) = (Vec::new(), first);
                while let Some(link) = following[arrival][self.end_at(arrival, room)].take() {
                    rim.push(Corner { room, link });
                    (room, arrival) = (self.across(link, room), link);
                }
                faces.extend((!rim.is_empty()).then_some(rim));
            }
        }
        faces
    }
}

/// The faces on the two sides of each link.
pub fn faces_of_links(faces: &[Vec<Corner>], link_count: usize) -> Vec<[usize; 2]> {
    let mut sides = vec![[0; 2]; link_count];
    for (face, rim) in faces.iter().enumerate() {
        rim.iter().for_each(|corner| sides[corner.link] = [face, sides[corner.link][0]]);
    }
    sides
}
