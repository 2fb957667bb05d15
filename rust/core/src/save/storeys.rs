//! Saves and loads stairs and open halls.

use super::document::{Document, SavedOpenHall, SavedRect, SavedStair, Whole};
use super::errors::within;
use crate::base::grid::BitGrid;
use crate::map::{MAX_STAIR_LENGTH, MAX_STAIRS, OpenHall, Stack, Stair, Surface};
use crate::{Cell, Map, Rect, Result, Size, refuse};

pub fn describe_stairs(stack: &Stack) -> Vec<SavedStair> {
    let describe = |&Stair { storey, cells, facing }| SavedStair {
        storey: Whole(storey as i32),
        rect: SavedRect::of(cells),
        facing,
    };
    stack.stairs.iter().map(describe).collect()
}

pub fn describe_halls(stack: &Stack) -> Vec<SavedOpenHall> {
    let describe = |&OpenHall { storey, cells }| SavedOpenHall {
        storey: Whole(storey as i32),
        rect: SavedRect::of(cells),
    };
    stack.open_halls.iter().map(describe).collect()
}

/// `map` must already have its floor, its areas and its surfaces.
pub fn rebuild(document: &Document, map: &mut Map) -> Result<()> {
    match (document.storey_count, document.goes_up, &document.stairs) {
        (Some(Whole(count)), Some(goes_up), Some(stairs)) => {
            if map.size().height % count != 0 {
                refuse!("height is {}, which {count} storeys cannot share", map.size().height);
            }
            let (storey_count, rows) = (count as usize, map.size().height / count);
            let mut stack = Stack { storey_count, rows, goes_up, ..Stack::default() };
            for (index, saved) in stairs.iter().enumerate() {
                add_stair(saved, &mut stack, map).map_err(within("stairs", index))?;
            }
            if stack.stairs.last().is_none_or(|stair| stair.storey + 2 != storey_count) {
                refuse!("no stair leads to the last storey");
            }
            for (index, saved) in document.open_halls.iter().flatten().enumerate() {
                add_hall(saved, &mut stack, map).map_err(within("open_halls", index))?;
            }
            map.plan.stack = Some(stack);
            check_borders(map)?;
            map.join_areas_by_stairs();
        }
        (None, None, None) if document.open_halls.is_none() => {}
        _ => refuse!("a map with storeys needs storey_count, goes_up and stairs"),
    }
    check_surfaces(map)
}

/// The cells of a storey that are not on its border.
fn inside(stack: &Stack, map: &Map) -> Rect {
    Rect::at(Cell::default(), Size::new(map.size().width, stack.rows)).grown(-1)
}

fn add_stair(saved: &SavedStair, stack: &mut Stack, map: &Map) -> Result<()> {
    let stair =
        Stair { storey: saved.storey.0 as usize, cells: saved.rect.get(), facing: saved.facing };
    let last = stack.stairs.last();
    let may_follow = last.map_or(0..=0, |last| last.storey..=last.storey + 1);
    if !may_follow.contains(&stair.storey) || stair.storey + 1 >= stack.storey_count {
        refuse!("storey {} is out of order, or has no next storey", stair.storey);
    }
    if stack.stairs.iter().filter(|it| it.storey == stair.storey).count() >= MAX_STAIRS as usize {
        refuse!("storey {} has more than {MAX_STAIRS} stairs", stair.storey);
    }
    if stair.cells.edge(stair.facing).size().area() != 1
        || stair.length() > MAX_STAIR_LENGTH
        || last.is_some_and(|last| last.length() != stair.length())
    {
        refuse!("it is no straight row of up to {MAX_STAIR_LENGTH} cells, as long as the others");
    }
    if !inside(stack, map).encloses(Rect::spanning(stair.from(), stair.to()))
        || !stack.landings(stair).iter().all(|&landing| map.is_walkable(landing))
    {
        refuse!("one of its landings is not floor");
    }
    stack.stairs.push(stair);
    Ok(())
}

fn add_hall(saved: &SavedOpenHall, stack: &mut Stack, map: &Map) -> Result<()> {
    let hall = OpenHall { storey: saved.storey.0 as usize, cells: saved.rect.get() };
    let below = stack.below(hall.storey).filter(|_| hall.storey < stack.storey_count);
    if below.is_none() || !inside(stack, map).encloses(hall.cells) {
        refuse!("it does not lie above another storey");
    }
    stack.open_halls.push(hall);
    Ok(())
}

fn check_borders(map: &Map) -> Result<()> {
    let rows = (0..map.size().height).filter(|&y| map.is_on_border(Cell::new(1, y)));
    let mut cells = rows.flat_map(|y| Rect::new(0, y, map.size().width, 1).cells());
    match cells.find(|&cell| !map.is_rock(cell)) {
        Some(cell) => refuse!("the border is open at {cell}"),
        None => Ok(()),
    }
}

/// Each stair and each opening has its surface on cells of its own, and no other cell has one.
fn check_surfaces(map: &Map) -> Result<()> {
    if map.stack().is_none() && !map.surfaces.types().iter().any(|it| Surface::is_of_stack(&it.id))
    {
        return Ok(());
    }
    let mut taken = BitGrid::new(map.size());
    for (rect, id) in map.stack().into_iter().flat_map(Stack::surfaces) {
        let fits = |cell| map.surface(cell).is_some_and(|it| it.id == id && !it.is_walkable);
        if taken.any_in(rect) || !rect.cells().all(fits) {
            refuse!("the cells at {} do not all have the surface {id}", rect.top_left());
        }
        taken.fill(rect, true);
    }
    let mut under_halls =
        map.stack().into_iter().flat_map(Stack::under_halls).flat_map(Rect::cells);
    if let Some(cell) = under_halls.find(|&cell| map.is_rock(cell)) {
        refuse!("{cell} is rock, but lies under an open hall");
    }
    match map.surfaces.iter().find(|(cell, it)| Surface::is_of_stack(&it.id) && !taken.get(*cell)) {
        Some((cell, surface)) => refuse!("{cell} has {}, but no stair or open hall", surface.id),
        None => Ok(()),
    }
}

/// `map` must already have its start and its exit.
pub fn check_spawns(map: &Map) -> Result<()> {
    let own = map.spawns.iter().filter(|spawn| spawn.kind.is_stair());
    let needed = map.stack().into_iter().flat_map(Stack::spawns);
    if !own
        .map(|it| (it.kind, it.rect, it.facing))
        .eq(needed.map(|it| (it.0, Rect::of(it.1), it.2)))
    {
        refuse!("spawns does not have one stair for each landing, in the order of the stairs");
    }
    if map.storey_of(map.start()) != 0 || map.storey_of(map.exit()) + 1 != map.storey_count() {
        refuse!("the start is not on the first storey, or the exit is not on the last");
    }
    let hidden = map.areas_hidden_from(map.start());
    match map.spawns.iter().find(|spawn| spawn.kind.is_stair() && hidden.has(spawn.area)) {
        Some(spawn) => refuse!("the stair at {} lies behind a secret door", spawn.cell()),
        None => Ok(()),
    }
}
