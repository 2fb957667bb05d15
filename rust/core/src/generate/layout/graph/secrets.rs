//! Which links of a graph are secret, and where their doors are.

use super::text::{LinkKind, RoomGraph};
use super::topology::network::Network;
use crate::generate::role::Role;
use crate::{Result, refuse};

pub struct Secrets {
    /// For each link, whether it is secret.
    pub is_secret: Vec<bool>,
    /// For each link, whether it is secret and lies on a loop, so that both its ends have a door.
    pub is_shortcut: Vec<bool>,
    /// The links from the start to each room without a secret one. `None` for a hidden room.
    pub distances: Vec<Option<usize>>,
}

impl Secrets {
    /// The links that the text makes secret, and those into the rooms of secret roles. `network` must
    /// be in one part.
    pub fn new(
        graph: &RoomGraph,
        network: &Network,
        start: usize,
        roles: &[Option<&Role>],
    ) -> Result<Self> {
        let mut is_secret: Vec<_> =
            graph.links.iter().map(|link| link.kind == LinkKind::Secret).collect();
        let by_text = is_secret.clone();
        for (room, role) in roles.iter().enumerate() {
            let Some(role) = role.filter(|role| role.is_secret()) else { continue };
            let (name, id) = (&graph.rooms[room].name, &role.id);
            if room == start {
                refuse!(
                    "the player starts in the room {name}, but its role \"{id}\" has \
                     ENTRANCE_SECRET. Give the role to another room, or name another room start."
                );
            }
            let before =
                network.distances(start, |it| !by_text[it] && !network.ends[it].contains(&room));
            let links = network.links_of[room].iter();
            for &link in links.filter(|&&link| before[network.across(link, room)].is_some()) {
                if matches!(graph.links[link].kind, LinkKind::Locked(_)) {
                    refuse!(
                        "the room {name} has the role \"{id}\" with ENTRANCE_SECRET, so its link {} \
                         cannot be locked. Write - or ~ there, or put a room in between.",
                        graph.describe(&graph.links[link])
                    );
                }
                is_secret[link] = true;
            }
        }
        let mut is_shortcut = vec![false; is_secret.len()];
        if is_secret.contains(&true) {
            let on_loops = network.blocks().into_iter().filter(|links| links.len() > 1).flatten();
            on_loops.for_each(|link| is_shortcut[link] = is_secret[link]);
        }
        let distances = network.distances(start, |link| !is_secret[link]);
        Ok(Self { is_secret, is_shortcut, distances })
    }

    pub fn hides(&self, room: usize) -> bool {
        self.distances[room].is_none()
    }

    /// Refuses an exit or a key in a hidden room.
    pub fn check(&self, graph: &RoomGraph, exit: usize) -> Result<()> {
        let keys = graph.keys.iter().map(|key| (key.room, format!("the key +{}", key.lock_name)));
        let mut things = [(exit, "the exit".to_owned())].into_iter().chain(keys);
        if let Some((room, thing)) = things.find(|&(room, _)| self.hides(room)) {
            refuse!(
                "{thing} is in the room {} (line {}), which can be reached only through a secret \
                 door. Move it to another room, or add a way there without ~ or a secret role.",
                graph.rooms[room].name,
                graph.rooms[room].position.line
            );
        }
        Ok(())
    }
}
