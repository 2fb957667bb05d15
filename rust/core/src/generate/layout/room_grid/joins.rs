//! Joins every group of rooms to the largest group, directly or through other groups.

use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::layout::lattice::{Groups, Links, ONWARD};
use crate::{Cell, Direction, Result};

/// A straight line from one room to the next, over empty slots only.
struct Run {
    from: Cell,
    way: Direction,
    steps: i32,
}

impl Run {
    fn end(&self) -> Cell {
        self.from + self.way.offset() * self.steps
    }
}

/// Adds exits, and rooms in empty slots, until all rooms reach each other. Short runs come first,
/// so that few empty slots are lost.
pub fn join_groups(mut links: Links, rng: &mut Stream, job: &mut Job) -> Result<Links> {
    let rooms: Vec<Cell> = links.cells_where(|exits| !exits.is_empty()).collect();
    let mut groups = Groups::of(&links);
    let Some(hub) = first_of_largest(&links, &rooms, &mut groups) else { return Ok(links) };

    let mut runs: Vec<Run> = rooms
        .iter()
        .flat_map(|&room| ONWARD.map(|way| run_from(&links, room, way)))
        .flatten()
        .filter(|run| groups.are_apart(run.from, run.end()))
        .collect();
    job.progress(0.3)?;
    rng.shuffle(&mut runs);
    runs.sort_by_key(|run| run.steps);
    for run in runs {
        if groups.are_apart(run.from, run.end()) {
            groups.link_run(&mut links, run.from, run.way, run.steps);
        }
    }
    for room in rooms {
        turn_towards(hub, room, &mut links, &mut groups);
    }
    Ok(links)
}

/// The first room of the group with the most rooms.
fn first_of_largest(links: &Links, rooms: &[Cell], groups: &mut Groups) -> Option<Cell> {
    let mut sizes = vec![0_u32; links.size().area()];
    rooms.iter().for_each(|&room| sizes[groups.label(room)] += 1);
    rooms.iter().copied().max_by_key(|&room| sizes[links.index_of(room)])
}

fn run_from(links: &Links, from: Cell, way: Direction) -> Option<Run> {
    let mut ahead = (1..).map_while(|steps| Some((steps, links.get(from + way.offset() * steps)?)));
    ahead.find(|(_, exits)| !exits.is_empty()).map(|(steps, _)| Run { from, way, steps })
}

/// A group that shares no row or column with another group needs two runs: along the group's row,
/// then along the hub's column as far as the hub's group.
fn turn_towards(hub: Cell, mut slot: Cell, links: &mut Links, groups: &mut Groups) {
    while groups.are_apart(slot, hub) {
        let way = match (hub.x - slot.x, hub.y - slot.y) {
            (1.., _) => Direction::Right,
            (..0, _) => Direction::Left,
            (0, 1..) => Direction::Down,
            (0, _) => Direction::Up,
        };
        groups.link_run(links, slot, way, 1);
        slot = slot.step(way);
    }
}
