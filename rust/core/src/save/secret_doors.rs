//! Saves and loads secret doors.

use super::document::{SavedRect, SavedSecretDoor};
use super::errors::within;

use crate::base::grid::BitGrid;
use crate::generate::survey;
use crate::map::{Connector, Door, MAX_DOOR_WIDTH};
use crate::{Map, Result, refuse};

pub fn describe(map: &Map) -> Option<Vec<SavedSecretDoor>> {
    let describe = |it: &Door| SavedSecretDoor { rect: SavedRect::of(it.rect), facing: it.facing };
    Some(map.secret_doors().map(describe).collect::<Vec<_>>()).filter(|doors| !doors.is_empty())
}

/// `map` must already have its floor, its surfaces and its other doors.
pub fn rebuild(saved: Option<&[SavedSecretDoor]>, map: &mut Map) -> Result<()> {
    let Some(saved) = saved else { return Ok(()) };
    let mut taken = BitGrid::new(map.size());
    let read = |(index, it)| read(it, map, &mut taken).map_err(within("secret_doors", index));
    let doors = saved.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
    survey::doors::add_secret(&mut map.doors, &doors, &map.areas);
    Ok(())
}

fn read(saved: &SavedSecretDoor, map: &Map, taken: &mut BitGrid) -> Result<Connector> {
    let door @ Connector { rect, facing } =
        Connector { rect: saved.rect.get(), facing: saved.facing };
    if rect.edge(facing) != rect || door.width() > MAX_DOOR_WIDTH {
        refuse!("it is not a row of at most {MAX_DOOR_WIDTH} cells across the way that it faces");
    }
    let along = facing.across().offset();
    let is_in_wall =
        rect.moved(along).union(rect.moved(along * -1)).cells().all(|it| map.is_rock(it));
    let mut sides = rect.cells().flat_map(|cell| [cell.step(facing), cell.step(facing.opposite())]);
    if !is_in_wall || !sides.all(|cell| map.is_walkable(cell)) {
        refuse!("its cells at {} are not in a wall with floor on both sides", rect.top_left());
    }
    if taken.any_in(rect) {
        refuse!("it overlaps another at {}", rect.top_left());
    }
    taken.fill(rect, true);
    Ok(door)
}
