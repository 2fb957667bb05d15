//! Checks that a graph can be built and played, and finds its start, its exit and its locks.

use rustc_hash::FxHashMap;

use super::secrets::Secrets;
use super::text::{LinkKind, RoomGraph};
use super::topology::crossing;
use super::topology::network::Network;
use crate::generate::role::Role;
use crate::{Result, refuse};

/// The most links that an error names as crossed.
const MAX_NAMED_LINKS: usize = 3;

/// Links that one key opens.
pub struct Lock {
    pub name: Option<String>,
    pub links: Vec<usize>,
    /// The room that the text puts the key in.
    pub key_room: Option<usize>,
}

/// A graph that passed its checks.
pub struct Flow {
    pub network: Network,
    pub start: usize,
    pub exit: usize,
    pub locks: Vec<Lock>,
    pub secrets: Secrets,
    /// The rooms in an order in which a player can reach them. Hidden rooms come last.
    pub order: Vec<usize>,
}

impl Flow {
    /// `ends` are the rooms that are marked as the start and the exit. `roles` are those that the
    /// rooms name.
    pub fn new(
        graph: &RoomGraph,
        ends: [Option<usize>; 2],
        roles: &[Option<&Role>],
    ) -> Result<Self> {
        if graph.rooms.is_empty() {
            refuse!("text has no rooms. Write some, such as \"start - hall - exit\".");
        }
        let network =
            Network::new(graph.rooms.len(), graph.links.iter().map(|it| it.rooms).collect());
        let first_other = (0..graph.rooms.len()).find(|&room| Some(room) != ends[1]);
        let start = ends[0].or(first_other).unwrap_or(0);
        let distances = network.distances(start, |_| true);
        if let Some(apart) = distances.iter().position(Option::is_none) {
            let [a, b] = [start, apart].map(|room| &graph.rooms[room]);
            refuse!(
                "text is in separate parts: no links lead from {} (line {}) to {} (line {}). \
                 Link the parts, or remove one.",
                a.name,
                a.position.line,
                b.name,
                b.position.line
            );
        }
        check_flat(graph, &network)?;
        let secrets = Secrets::new(graph, &network, start, roles)?;
        let farthest = (0..graph.rooms.len()).max_by_key(|&room| secrets.distances[room]);
        let exit = ends[1].or(farthest).unwrap_or(start);
        let locks = locks_of(graph)?;
        secrets.check(graph, exit)?;
        let order = walk(graph, &network, &locks, &secrets.is_secret, start)?;
        Ok(Self { network, start, exit, locks, secrets, order })
    }

    /// The last room that no way from the start to the exit avoids, other than those two. Secret links
    /// are no such way.
    pub fn room_before_exit(&self) -> Option<usize> {
        let network = &self.network;
        let is_public = |link: usize| !self.secrets.is_secret[link];
        let to_exit = network.distances(self.exit, is_public);
        let nearer = |&room: &usize| {
            let next = network.links_of[room]
                .iter()
                .filter(|&&link| is_public(link))
                .map(|&link| network.across(link, room));
            next.min_by_key(|&next| to_exit[next])
                .filter(|&next| room != self.exit && next != self.exit)
        };
        let way: Vec<_> = std::iter::successors(Some(self.start), nearer).skip(1).collect();
        way.into_iter().rev().find(|room| {
            let avoids_it = |link| is_public(link) && !network.ends[link].contains(room);
            network.distances(self.start, avoids_it)[self.exit].is_none()
        })
    }
}

fn check_flat(graph: &RoomGraph, network: &Network) -> Result<()> {
    let Some((link, crossed)) = crossing::find(network) else { return Ok(()) };
    let describe = |link: &usize| graph.describe(&graph.links[*link]);
    let named: Vec<_> = crossed.iter().take(MAX_NAMED_LINKS).map(describe).collect();
    let link = describe(&link);
    refuse!(
        "text cannot lie flat: the link {link} would cross {}, or other links in any other \
         arrangement. Drop one link, such as {link}.",
        named.join(" and ")
    )
}

fn locks_of(graph: &RoomGraph) -> Result<Vec<Lock>> {
    let (mut locks, mut named) = (Vec::new(), FxHashMap::default());
    for (index, link) in graph.links.iter().enumerate() {
        let LinkKind::Locked(name) = &link.kind else { continue };
        let place =
            name.as_deref().map_or(locks.len(), |it| *named.entry(it).or_insert(locks.len()));
        if place == locks.len() {
            locks.push(Lock { name: name.clone(), links: Vec::new(), key_room: None });
        }
        locks[place].links.push(index);
    }
    for key in &graph.keys {
        let Some(&lock) = named.get(key.lock_name.as_str()) else {
            refuse!(
                "text has the key +{0} at {1}, but no lock of that name. \
                 Write a link as ={0}=, or remove the key.",
                key.lock_name,
                key.position
            );
        };
        locks[lock].key_room = Some(key.room);
    }
    Ok(locks)
}

/// The rooms as a player reaches them. Refuses a key that cannot be reached.
fn walk(
    graph: &RoomGraph,
    network: &Network,
    locks: &[Lock],
    is_secret: &[bool],
    start: usize,
) -> Result<Vec<usize>> {
    let mut lock_of = vec![None; network.ends.len()];
    for lock in locks {
        lock.links.iter().for_each(|&link| lock_of[link] = Some(lock));
    }
    let mut is_reached = vec![false; network.room_count()];
    is_reached[start] = true;
    let (mut order, mut done, mut closed) = (vec![start], 0, Vec::new());
    let mut behind_secret_doors = Vec::new();
    loop {
        while let Some(&room) = order.get(done) {
            for &link in &network.links_of[room] {
                let next = network.across(link, room);
                if let Some(lock) = lock_of[link] {
                    closed.push((lock, next));
                } else if is_secret[link] {
                    behind_secret_doors.push(next);
                } else if !std::mem::replace(&mut is_reached[next], true) {
                    order.push(next);
                }
            }
            done += 1;
        }
        closed.retain(|&(_, next)| !is_reached[next]);
        let opens = |(lock, _): &&(&Lock, usize)| lock.key_room.is_none_or(|room| is_reached[room]);
        match (closed.iter().find(opens), closed.first()) {
            (Some(&(_, next)), _) => {
                is_reached[next] = true;
                order.push(next);
            }
            (None, Some((lock, _))) => refuse!(
                "text puts the key +{} in the room {}, which cannot be reached before its lock {}. \
                 Move the key to a room before the lock.",
                lock.name.as_deref().unwrap_or_default(),
                graph.rooms[lock.key_room.unwrap_or(start)].name,
                graph.describe(&graph.links[lock.links[0]])
            ),
            (None, None) => {
                behind_secret_doors.retain(|&next| !is_reached[next]);
                let Some(&next) = behind_secret_doors.first() else { return Ok(order) };
                is_reached[next] = true;
                order.push(next);
            }
        }
    }
}
