//! Which rooms lead to which, and the doors and spawns of each area.

use std::sync::OnceLock;

use super::area::{AreaId, AreaKind, Areas};
use super::door::Door;
use super::spawn::Spawn;
use crate::base::grid::UnionFind;
use crate::base::lists::Lists;

/// What a map knows of each area beyond its cells.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::default(), 1))?;
/// let [first, last] = [0, 1].map(|end| map.spawns()[end].area);
/// let graph = map.room_graph();
/// assert_eq!(graph.room_neighbors(first), [last]);
/// assert_eq!([graph.progress(first), graph.progress(last)], [0.0, 1.0]);
/// assert_eq!((graph.doors(last), graph.spawns(last)), (&[1][..], &[1][..]));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct RoomGraph<'a> {
    areas: &'a Areas,
    tables: &'a Tables,
}

/// The tables of a [`RoomGraph`], made when they are first read. They follow from the rest of the
/// map, so they never tell two maps apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct LazyTables(OnceLock<Tables>);

impl PartialEq for LazyTables {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyTables {}

/// All rooms of a maze may border on one network of corridors, so a list of neighbours for each
/// room would grow with the square of the map. The rooms are listed by network instead.
#[derive(Clone, Debug)]
struct Tables {
    /// The network of touching corridors and dead ends that each area is in. A room is alone.
    networks: Vec<u32>,
    rooms_by_network: Lists<AreaId>,
    doors: Lists<u32>,
    spawns: Lists<u32>,
    farthest_room: i32,
}

impl LazyTables {
    pub(super) fn graph<'a>(
        &'a self,
        areas: &'a Areas,
        doors: &[Door],
        spawns: &[Spawn],
    ) -> RoomGraph<'a> {
        RoomGraph { areas, tables: self.0.get_or_init(|| Tables::new(areas, doors, spawns)) }
    }
}

impl Tables {
    fn new(areas: &Areas, doors: &[Door], spawns: &[Spawn]) -> Self {
        let is_room = |id: AreaId| areas[id].kind == AreaKind::Room;
        let mut sets = UnionFind::new(areas.count());
        for (id, _) in areas.iter().filter(|&(id, _)| !is_room(id)) {
            for other in areas.neighbors(id).iter().filter(|&&other| !is_room(other)) {
                sets.join(id.0, other.0);
            }
        }
        let (networks, network_count) = sets.into_labels();
        let rooms_by_network = Lists::collect(network_count, || {
            areas.of_kind(AreaKind::Room).flat_map(|room| {
                let ways = areas.neighbors(room).iter().filter(|&&way| !is_room(way));
                ways.map(|way| networks[way.index()] as usize).map(move |network| (network, room))
            })
        });
        let mut touches = Vec::new();
        for (index, door) in (0..).zip(doors) {
            let own = areas.at(door.rect.top_left());
            touches.extend(door.areas.into_iter().chain(own).map(|id| (id.index(), index)));
        }
        touches.sort_unstable();
        touches.dedup();
        Self {
            networks,
            rooms_by_network,
            doors: Lists::collect(areas.count(), || touches.iter().copied()),
            spawns: Lists::collect(areas.count(), || {
                spawns.iter().zip(0..).map(|(spawn, index)| (spawn.area.index(), index))
            }),
            farthest_room: areas.farthest_room_distance(),
        }
    }
}

impl<'a> RoomGraph<'a> {
    /// The area's distance from the start as a share of the farthest room's, from 0 to 1. A map
    /// without rooms beyond the start's is measured by its farthest area.
    pub fn progress(self, area: AreaId) -> f64 {
        (f64::from(self.areas[area].distance) / f64::from(self.tables.farthest_room))
            .clamp(0.0, 1.0)
    }

    /// The rooms that are reached from `area` without crossing another room, sorted by id.
    pub fn room_neighbors(self, area: AreaId) -> Vec<AreaId> {
        let mut networks = Vec::new();
        let mut rooms = Vec::new();
        for &near in self.areas.neighbors(area).iter().chain([&area]) {
            match self.areas[near].kind {
                AreaKind::Room => rooms.push(near),
                _ => networks.push(self.tables.networks[near.index()] as usize),
            }
        }
        networks.sort_unstable();
        networks.dedup();
        rooms.extend(networks.into_iter().flat_map(|it| self.tables.rooms_by_network.get(it)));
        rooms.retain(|&room| room != area);
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }

    /// The indexes of the doors that touch `area`, in order.
    pub fn doors(self, area: AreaId) -> &'a [u32] {
        self.tables.doors.get(area.index())
    }

    /// The indexes of the spawns in `area`, in order.
    pub fn spawns(self, area: AreaId) -> &'a [u32] {
        self.tables.spawns.get(area.index())
    }
}
