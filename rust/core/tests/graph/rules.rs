//! What the map of a room graph must be, checked in the slow and obvious way.

use std::collections::{BTreeSet, VecDeque};

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::layout::graph::{GraphLayout, LinkKind, Room, RoomGraph};
use dungeon_core::map::{AreaId, AreaKind, SpawnKind};
use dungeon_core::{Cell, CellKind, Map, Rect, Size};

pub fn hold(layout: &GraphLayout, map: &Map) {
    hold_links_and_locks(layout, map);
    check_walls(layout, map);
    let is_too_large = !map.size().fits_in(layout.max_size);
    assert_eq!(is_too_large, map.warnings().iter().any(|it| it.contains("did not fit max_size")));
}

/// What also holds after modifiers.
pub fn hold_links_and_locks(layout: &GraphLayout, map: &Map) {
    let graph = RoomGraph::parse(&layout.text).unwrap();
    let room = |room: &Room| map.names().room_named(&room.name).unwrap();
    let rooms: Vec<_> = graph.rooms.iter().map(room).collect();
    check_links(&graph, &rooms, map);
    check_locks(&graph, &rooms, map);
}

fn check_links(graph: &RoomGraph, rooms: &[AreaId], map: &Map) {
    let areas = map.areas();
    assert!(areas.of_kind(AreaKind::Room).eq(rooms.iter().copied().collect::<BTreeSet<_>>()));
    assert_eq!(areas.count(), rooms.len() + graph.links.len(), "in\n{}", map.to_text());
    let mut neighbors = vec![BTreeSet::new(); rooms.len()];
    for link in &graph.links {
        let [a, b] = link.rooms;
        let joins_them = |&it: &AreaId| is_between(map, it, [rooms[a], rooms[b]]);
        let corridor = areas.of_kind(AreaKind::Corridor).find(joins_them).expect("a corridor");
        // A role can make a link secret too.
        let is_secret = map.secret_doors().any(|door| door.areas[1] == corridor);
        assert!(
            is_secret == (link.kind == LinkKind::Secret)
                || is_secret && !map.roles().labels().is_empty()
        );
        if is_secret {
            continue;
        }
        neighbors[a].insert(rooms[b]);
        neighbors[b].insert(rooms[a]);
    }
    for (&room, wanted) in rooms.iter().zip(neighbors) {
        assert!(
            wanted.into_iter().eq(map.room_graph().room_neighbors(room)),
            "in\n{}",
            map.to_text()
        );
    }
    for corridor in areas.of_kind(AreaKind::Corridor) {
        let around =
            areas.cells(corridor).flat_map(|cell| Cell::AROUND.map(|offset| cell + offset));
        let touched: BTreeSet<_> =
            around.filter_map(|cell| areas.at(cell)).chain([corridor]).collect();
        let secret_ends = map.secret_doors().filter(|door| door.areas[1] == corridor).count();
        assert_eq!(
            touched.len() + secret_ends,
            3,
            "a corridor touches another area in\n{}",
            map.to_text()
        );
    }
}

/// Whether `corridor` leads to both rooms, through secret doors or not.
fn is_between(map: &Map, corridor: AreaId, rooms: [AreaId; 2]) -> bool {
    rooms.into_iter().all(|room| {
        map.areas().neighbors(corridor).contains(&room)
            || map.secret_doors().any(|door| door.areas == [room, corridor])
    })
}

/// The map is no larger than its rooms need, and no wall is too thin.
fn check_walls(layout: &GraphLayout, map: &Map) {
    let floor = map.areas().iter().map(|(_, area)| area.rect).reduce(Rect::union).unwrap();
    let inside = map.cells().bounds().grown(-layout.border.max(layout.min_wall_thickness));
    assert!(if map.plan().pieces.is_empty() { inside == floor } else { inside.encloses(floor) });
    let square = Size::square(layout.min_wall_thickness);
    for cell in map.cells().cells_where(|kind| kind == CellKind::Wall) {
        let mut squares =
            Rect::at(Cell::default(), square).cells().map(|offset| Rect::at(cell - offset, square));
        let is_thick = squares.any(|square| square.cells().all(|cell| !map.is_walkable(cell)));
        assert!(is_thick || map.door_at(cell).is_some());
    }
    for piece in &map.plan().pieces {
        for own in &piece.connectors {
            assert!(own.connector.rect.cells().all(|cell| is_way(map, cell) == own.is_open));
        }
    }
}

fn is_way(map: &Map, cell: Cell) -> bool {
    map.is_walkable(cell) || map.door_at(cell).is_some()
}

/// Each locked link has a lock, each key is in its room, and a player can open every lock.
fn check_locks(graph: &RoomGraph, rooms: &[AreaId], map: &Map) {
    let of_kind = |kind| map.spawns().iter().filter(move |spawn| spawn.kind == kind);
    for link in graph.links.iter().filter(|link| matches!(link.kind, LinkKind::Locked(_))) {
        let joins_them =
            |area| link.rooms.iter().all(|&it| map.areas().neighbors(area).contains(&rooms[it]));
        let locks = of_kind(SpawnKind::Lock).filter(|lock| joins_them(lock.area));
        let mut names = locks.map(|lock| map.names().of_lock(lock.lock_id.unwrap()));
        assert!(names.any(|name| name == link.kind.lock_name()), "in\n{}", map.to_text());
    }
    for key in &graph.keys {
        let is_named = |id: Option<u32>| map.names().of_lock(id.unwrap()) == Some(&key.lock_name);
        let keys: Vec<_> = of_kind(SpawnKind::Key).filter(|it| is_named(it.lock_id)).collect();
        assert!(keys.iter().map(|key| key.area).eq([rooms[key.room]]), "in\n{}", map.to_text());
    }

    let ways = Grid::from_fn(map.size(), |cell| is_way(map, cell));
    let mut is_open = ways.clone();
    of_kind(SpawnKind::Lock).for_each(|lock| is_open.fill(lock.rect, false));
    let (mut is_reached, mut queue) = (map.cells().map(|_| false), VecDeque::from([map.start()]));
    while !queue.is_empty() {
        while let Some(cell) = queue.pop_front() {
            if is_open[cell] && !std::mem::replace(&mut is_reached[cell], true) {
                queue.extend(cell.neighbors());
            }
        }
        let held: Vec<_> = of_kind(SpawnKind::Key).filter(|key| is_reached[key.cell()]).collect();
        for lock in of_kind(SpawnKind::Lock).filter(|lock| !is_reached[lock.cell()]) {
            let is_met = lock.rect.cells().flat_map(Cell::neighbors).any(|cell| is_reached[cell]);
            if is_met && held.iter().any(|key| key.lock_id == lock.lock_id) {
                is_open.fill(lock.rect, true);
                queue.push_back(lock.cell());
            }
        }
    }
    assert!(is_reached == ways, "stuck in\n{}", map.to_text());
}
