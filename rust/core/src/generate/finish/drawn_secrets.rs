//! Makes secret doors of the cells that a designer drew as such.
//!
//! It runs once the floor is joined, because a tunnel can change what lies behind a door.

use std::collections::VecDeque;

use crate::base::grid::{BitGrid, Regions};
use crate::base::lists::Lists;
use crate::generate::carving::Carving;
use crate::map::{Connector, MAX_DOOR_WIDTH, SpawnKind};
use crate::{Cell, CellKind, Direction, Rect, Result, refuse};

pub fn mark(carving: &mut Carving) -> Result<()> {
    let Some(drawn) = carving.drawn_secrets.take() else { return Ok(()) };
    let gaps = gaps_in_walls(carving, &drawn)?;
    let parts = Regions::of(&carving.open_cells().without(&drawn));
    let sides = |gap: &Connector| {
        [gap.facing.opposite(), gap.facing]
            .map(|way| parts.at(gap.rect.edge(way).top_left().step(way)))
    };
    let sides: Vec<_> = gaps.iter().map(sides).collect();
    let depths = depths(&sides, parts.count(), public_part(carving, &parts)?);

    let door = |(gap, [before, after]): (&Connector, &[usize; 2])| {
        let is_reversed = depths[*after] < depths[*before];
        let facing = if is_reversed { gap.facing.opposite() } else { gap.facing };
        let depth = depths[*before].min(depths[*after]);
        (depth, Connector { rect: gap.rect.edge(facing.opposite()), facing })
    };
    let mut doors: Vec<_> = gaps.iter().zip(&sides).map(door).collect();
    doors.sort_by_key(|&(depth, _)| depth);
    carving.marks.secret_doors = doors.into_iter().map(|(_, door)| door).collect();
    carving.open_secret_doors();
    Ok(())
}

/// The rectangle of each group of `drawn` cells, and a way through it. In a thick wall, it is several
/// cells deep.
fn gaps_in_walls(carving: &Carving, drawn: &BitGrid) -> Result<Vec<Connector>> {
    let groups = Regions::of(drawn);
    let mut rects: Vec<Rect> = Vec::new();
    for (run, group) in groups.iter() {
        match rects.get_mut(group) {
            Some(rect) => *rect = rect.union(run.rect()),
            None => rects.push(run.rect()),
        }
    }
    let gap = |(rect, &cells): (Rect, &u32)| {
        let beside = |way: Direction| rect.edge(way).moved(way.offset()).cells();
        let both_sides = |way: Direction| beside(way).chain(beside(way.opposite()));
        let leads_through = |&way: &Direction| {
            rect.size().area() == cells as usize
                && beside(way).count() <= MAX_DOOR_WIDTH as usize
                && both_sides(way).all(|cell| carving.is_open(cell))
                && both_sides(way.across()).all(|cell| carving.is_rock(cell))
        };
        let Some(facing) = [Direction::Right, Direction::Down].into_iter().find(leads_through)
        else {
            refuse!(
                "the secret door (S) at {} is not in a wall. Draw it as a straight line of at most \
                 {MAX_DOOR_WIDTH} cells, with floor on both sides and a wall at both ends.",
                rect.top_left()
            );
        };
        Ok(Connector { rect, facing })
    };
    rects.into_iter().zip(&groups.sizes).map(gap).collect()
}

/// The part that holds the start, the exit and the keys. Without any of them, it is the largest.
fn public_part(carving: &Carving, parts: &Regions) -> Result<usize> {
    let marks = &carving.marks;
    let mut public = None;
    for (kind, name, room) in [
        (SpawnKind::Start, "start", marks.first_room),
        (SpawnKind::Exit, "exit", marks.exit_room),
        (SpawnKind::Key, "key", None),
    ] {
        let listed = marks.spawns.iter().flatten().map(|it| (it.kind, it.rect.top_left()));
        let all = marks.spots.iter().map(|spot| (spot.kind, spot.cell)).chain(listed);
        let cells = all.filter(|it| it.0 == kind).map(|it| it.1).chain(room);
        for cell in cells.filter(|&cell| carving.is_open(cell)) {
            let (part, other, other_cell) = *public.get_or_insert((parts.at(cell), name, cell));
            if parts.at(cell) != part {
                refuse!(
                    "only a secret door (S) leads from the {other} at {other_cell} to the {name} at \
                     {cell}. Move one of them, or draw another way between them."
                );
            }
        }
    }
    let largest = || (0..parts.count()).max_by_key(|&part| parts.sizes[part]);
    let part = public.map(|it| it.0).or_else(largest).unwrap_or(0);
    let cells = parts.iter().filter(|it| it.1 == part).flat_map(|(run, _)| run.rect().cells());
    if cells.filter(|&cell: &Cell| carving.cells[cell] != CellKind::Door).nth(1).is_none() {
        refuse!(
            "text has no space for a start and an exit before its secret doors (S). \
             Draw at least two cells of floor (.) there."
        );
    }
    Ok(part)
}

/// The fewest secret doors between `public` and each part. `sides` has the two parts of each door.
fn depths(sides: &[[usize; 2]], count: usize, public: usize) -> Vec<usize> {
    let beyond = Lists::collect(count, || sides.iter().flat_map(|&[a, b]| [(a, b), (b, a)]));
    let (mut depths, mut next) = (vec![usize::MAX; count], VecDeque::from([(public, 0)]));
    while let Some((part, depth)) = next.pop_front() {
        if depths[part] == usize::MAX {
            depths[part] = depth;
            next.extend(beyond.get(part).iter().map(|&other| (other, depth + 1)));
        }
    }
    depths
}
