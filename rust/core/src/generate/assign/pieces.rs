//! Replaces the rooms of roles by their pieces.

use super::access;
use super::ends::Assignment;
use super::fit::{Bans, Rooms};
use super::needs::{Need, Needs};
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::generate::role::{EVERY_ROOM, Location};
use crate::generate::stamp::{Place, Stamp, Stamper};
use crate::map::AreaId;
use crate::{Cell, Result};

/// How often the rooms are chosen on one level. Each round avoids the rooms that failed before.
const ROUNDS: u32 = 3;
/// How many different pieces are tried in one room.
const PIECES_PER_ROOM: usize = 3;

/// The level of `plain` with its pieces, and its roles checked again. With `relaxes`, pieces also go
/// into the rooms that a role only gets by relaxing its settings.
pub async fn place(
    mut plain: Assignment,
    needs: &Needs<'_>,
    relaxes: bool,
    job: &mut Job<'_>,
) -> Result<Assignment> {
    let mut bans = Bans::new();
    let mut best: Option<(Assignment, bool)> = None;
    for round in 0..ROUNDS {
        if relaxes {
            plain.relax(needs, &bans, job);
        }
        let rng = &mut job.branch(Stage::RolePieces, round);
        let next = stamp_all(&plain, needs, &mut bans, rng, job).await?;
        let rank = |(it, wants_more): &(Assignment, bool)| (it.faults.rooms, *wants_more);
        best = best.into_iter().chain([next]).min_by_key(rank);
        if best.as_ref().map(rank) == Some((0, false)) || round + 1 == ROUNDS {
            break;
        }
        plain = Assignment::best(plain.level, needs, &bans, job)?;
        if plain.faults.rooms > 0 && !relaxes {
            break;
        }
    }
    Ok(best.expect("there is at least one round").0)
}

/// Adds the rooms that failed to `bans`. Also tells whether a role with a `max_count` lost a room.
async fn stamp_all(
    plain: &Assignment,
    needs: &Needs<'_>,
    bans: &mut Bans,
    rng: &mut Stream,
    job: &mut Job<'_>,
) -> Result<(Assignment, bool)> {
    let mut rooms = plain.matching.rooms.clone();
    let known = Rooms::new(&plain.level, needs, bans);
    rooms.retain(|&(_, role)| known.awaits_piece(role) && !known.is_named(role));
    rooms.retain(|&(room, _)| !known.is_required_piece(&plain.level.map, room));
    rng.shuffle(&mut rooms);
    rooms.sort_by_key(|&(_, role)| (needs.roles[role].role.max_count == EVERY_ROOM, role));

    let mut pinned = plain.clone();
    [pinned.level.marks.first_room, pinned.level.marks.exit_room] = plain.route.ends.map(Some);
    let mut stamper = access::stamper(&pinned, needs);
    let mut uses: Vec<_> = needs.roles.iter().map(|need| vec![0; need.pieces.len()]).collect();
    let (mut stamped, mut wants_more) = (Vec::new(), false);
    for (room, role) in rooms {
        job.checkpoint(1.0).await?;
        let need = &needs.roles[role];
        match stamp_one(&mut stamper, need, room, &mut uses[role], rng) {
            Some(cell) => stamped.push((cell, room, role)),
            None => {
                wants_more |= need.role.max_count != EVERY_ROOM;
                bans.insert((room, role));
            }
        }
    }
    let mut level = match stamper.finish() {
        Some(terrain) => plain.level.changed(terrain, "Role pieces"),
        None => {
            bans.extend(stamped.drain(..).map(|(_, room, role)| (room, role)));
            pinned.level
        }
    };
    level.pieces = Some(stamped.iter().map(|&(cell, _, role)| (cell, role)).collect());
    let mut assignment = Assignment::best(level, needs, &Bans::new(), job)?;
    assignment.faults.is_short = plain.faults.is_short;
    for (cell, room, role) in stamped {
        if assignment
            .matching
            .misfits
            .contains(&(assignment.level.map.areas.id_of_walkable(cell), role))
        {
            bans.insert((room, role));
        }
    }
    Ok((assignment, wants_more))
}

/// Pieces below their `min_count` come first, and then pieces by weight. Returns a cell of the piece.
fn stamp_one(
    stamper: &mut Stamper,
    need: &Need,
    room: AreaId,
    uses: &mut [i32],
    rng: &mut Stream,
) -> Option<Cell> {
    let piece = |index: usize| need.pieces[index].0;
    let mut left: Vec<usize> =
        (0..uses.len()).filter(|&it| uses[it] < piece(it).most_uses()).collect();
    let has_one_way = need.role.location == Location::Leaf || need.role.is_secret();
    let most_ways = if has_one_way { 1 } else { usize::MAX };
    for _ in 0..PIECES_PER_ROOM {
        let required = left.iter().position(|&it| uses[it] < piece(it).min_count);
        let index = left
            .remove(required.or_else(|| rng.weighted(left.iter().map(|&it| piece(it).weight)))?);
        let stamp = Stamp { stencil: &need.pieces[index].1, place: Place::Room(room), most_ways };
        if let Some(cell) = stamper.stamp(stamp, rng) {
            uses[index] += 1;
            return Some(cell);
        }
    }
    None
}
