//! The role of each room, and what roles ask of a room's size.

use super::flow::Flow;
use super::text::{LinkKind, Room, RoomGraph};
use crate::generate::role::{Location, Role};
use crate::{Result, Size, refuse};

/// The role after each room's colon, else the one of its name, else of that name without its last
/// digits.
pub fn named<'a>(graph: &RoomGraph, roles: &'a [Role]) -> Result<Vec<Option<&'a Role>>> {
    let find = |id: &str| roles.iter().find(|role| role.id == id);
    let role_of = |room @ Room { name, role, .. }: &Room| {
        let Some((id, position)) = role else {
            return Ok(room.role_ids_by_name().into_iter().find_map(find));
        };
        if find(id).is_none() {
            let ids: Vec<_> = roles.iter().map(|role| role.id.as_str()).collect();
            let known =
                if ids.is_empty() { "is empty".into() } else { format!("has {}", ids.join(", ")) };
            refuse!(
                "text gives the room {name} the unknown role {id} at {position}, and room_roles \
                 {known}. Add a role with that id, or correct the text."
            );
        }
        Ok(find(id))
    };
    graph.rooms.iter().map(role_of).collect()
}

/// The rooms that their names or their roles mark as the start and the exit.
pub fn ends(graph: &RoomGraph, named: &[Option<&Role>]) -> [Option<usize>; 2] {
    let by_name = ["start", "exit"].map(|name| graph.room_named(name));
    let by_role = |location: Location| {
        let has_it = |room: usize| named[room].is_some_and(|role| role.location == location);
        (0..named.len()).find(|&room| has_it(room) && !by_name.contains(&Some(room)))
    };
    [by_name[0].or(by_role(Location::Start)), by_name[1].or(by_role(Location::Exit))]
}

/// Gives each role that no room names, and that can have only one room, that room if it is free.
/// The room can then be built to suit the role. Returns the ids of those roles.
pub fn add_implied<'a>(
    of_rooms: &mut [Option<&'a Role>],
    roles: &'a [Role],
    flow: &Flow,
) -> Vec<String> {
    let mut ids = Vec::new();
    for role in unnamed(of_rooms, roles) {
        let room = match role.location {
            Location::Start => Some(flow.start),
            Location::Exit => Some(flow.exit),
            Location::BeforeExit => flow.room_before_exit(),
            _ => None,
        };
        if let Some(room) = room.filter(|&room| of_rooms[room].is_none()) {
            of_rooms[room] = Some(role);
            ids.push(role.id.clone());
        }
    }
    ids
}

/// Refuses a role with pieces that has no room yet, as a built room cannot become a piece.
pub fn check_pieces(of_rooms: &[Option<&Role>], roles: &[Role]) -> Result<()> {
    if let Some(role) = unnamed(of_rooms, roles).iter().find(|role| !role.pieces.is_empty()) {
        refuse!(
            "{} has pieces, which a graph places only in rooms that name the role. \
             Give a room this role, as in \"hall:{}\", or remove the pieces.",
            role.owner(),
            role.id
        );
    }
    Ok(())
}

/// Refuses required secret roles that no room names, if too few rooms are hidden or could be.
pub fn check_secret_rooms(
    of_rooms: &[Option<&Role>],
    roles: &[Role],
    graph: &RoomGraph,
    flow: &Flow,
) -> Result<()> {
    let is_suitable = |&room: &usize| {
        let is_needed = [flow.start, flow.exit].contains(&room)
            || graph.keys.iter().any(|key| key.room == room);
        let is_leaf = matches!(
            flow.network.links_of[room][..],
            [link] if graph.links[link].kind == LinkKind::Open
        );
        of_rooms[room].is_none() && (flow.secrets.hides(room) || is_leaf && !is_needed)
    };
    let mut secret = unnamed(of_rooms, roles);
    secret.retain(|role| role.is_secret());
    let wanted: usize = secret.iter().map(|role| role.min_count as usize).sum();
    let free = (0..of_rooms.len()).filter(is_suitable).take(wanted).count();
    if let Some(role) = secret.iter().rfind(|role| role.min_count > 0 && free < wanted) {
        refuse!(
            "{} has ENTRANCE_SECRET, and secret roles need {wanted} room(s), but text has only \
             {free} that can be hidden. Add a room with one link, as in \"{} ~ {}\".",
            role.owner(),
            graph.rooms[flow.start].name,
            role.id
        );
    }
    Ok(())
}

/// The size that each room must have. A room without a role is large enough for each required role
/// that may be given to it later.
pub fn min_sizes(of_rooms: &[Option<&Role>], roles: &[Role], flow: &Flow) -> Vec<Size> {
    let mut later = unnamed(of_rooms, roles);
    later.retain(|role| role.min_count > 0 && !role.location.is_one_room());
    let size_of = |(room, role): (usize, &Option<&Role>)| {
        let is_leaf = flow.network.links_of[room].len() == 1;
        let possible = later.iter().filter(|role| is_leaf || role.location != Location::Leaf);
        let larger = |a: Size, b: Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        role.map_or_else(
            || possible.map(|role| min_size(role)).fold(Size::default(), larger),
            min_size,
        )
    };
    of_rooms.iter().enumerate().map(size_of).collect()
}

/// With the longer side first, and with space to walk between the role's entries.
fn min_size(role: &Role) -> Size {
    let cells = role.entries.iter().map(|it| (it.footprint.pow(2) * it.min_count.max(1)) as usize);
    let widest = role.entries.iter().map(|it| it.footprint + 2);
    let side = ((3 * cells.sum::<usize>()).isqrt() as i32).max(widest.max().unwrap_or(0));
    let Size { width, height } = role.min_size;
    Size::new(width.max(height).max(side), width.min(height).max(side))
}

fn unnamed<'a>(of_rooms: &[Option<&Role>], roles: &'a [Role]) -> Vec<&'a Role> {
    let is_named = |role: &Role| of_rooms.iter().flatten().any(|own| own.id == role.id);
    roles.iter().filter(|role| role.max_count != 0 && !is_named(role)).collect()
}
