//! Tells the later stages where the graph's names, roles, locks and ends are.

use super::design::Design;
use super::dig::Dug;
use super::flow::Lock;
use crate::generate::carving::{Carving, LockMark};
use crate::map::SpawnKind;

pub fn mark(design: &Design, dug: Dug) -> Carving {
    let Dug { mut carving, cells, doorways, spots } = dug;
    let (flow, marks) = (&design.flow, &mut carving.marks);
    marks.first_room = Some(cells[flow.start]);
    marks.exit_room = Some(cells[flow.exit]);
    let rooms = cells.iter().zip(&design.graph.rooms);
    marks.names = rooms.map(|(&cell, room)| (cell, room.name.clone())).collect();
    let roles = cells.iter().zip(&design.roles);
    marks.roles = roles.filter_map(|(&cell, &role)| Some((cell, role?.id.clone()))).collect();
    marks.implied_roles.clone_from(&design.implied_roles);
    let counts = spots.into_iter().filter(|&(room, spot)| match spot.kind {
        SpawnKind::Start => room == flow.start,
        SpawnKind::Exit => room == flow.exit,
        _ => true,
    });
    marks.spots = counts.map(|(_, spot)| spot).collect();

    let mut turns = vec![0; cells.len()];
    flow.order.iter().enumerate().for_each(|(turn, &room)| turns[room] = turn);
    // A lock stands at the room that a player reaches first, who then sees it from that room.
    let doorway = |&link: &usize| {
        let [a, b] = flow.network.ends[link];
        doorways[link][usize::from(turns[b] < turns[a])]
    };
    let mark = |Lock { name, links, key_room }: &Lock| LockMark {
        name: name.clone().unwrap_or_default(),
        doorways: links.iter().map(doorway).collect(),
        key_room: key_room.map(|room| cells[room]),
    };
    marks.locks = flow.locks.iter().map(mark).collect();

    // A secret door stands there too, and a shortcut has one at its other end as well.
    let mut secret_doors = Vec::new();
    for link in (0..doorways.len()).filter(|&link| flow.secrets.is_secret[link]) {
        let [a, b] = flow.network.ends[link].map(|room| turns[room]);
        let ends = [a, b].into_iter().zip(doorways[link]);
        secret_doors.extend(ends.filter(|end| end.0 == a.min(b) || flow.secrets.is_shortcut[link]));
    }
    secret_doors.sort_by_key(|&(turn, _)| turn);
    marks.secret_doors = secret_doors.into_iter().map(|(_, door)| door).collect();
    carving.open_secret_doors();
    carving
}
