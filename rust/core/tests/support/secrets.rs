//! The rules of secret doors, checked from a map's cells alone.

use std::collections::VecDeque;

use dungeon_core::base::grid::Grid;
use dungeon_core::map::{AreaId, AreaKind, Door, SpawnKind};
use dungeon_core::{Cell, CellKind, Map};

use super::next_to;

pub fn is_secret_door(map: &Map, cell: Cell) -> bool {
    map.cell(cell) == CellKind::Wall && map.door_at(cell).is_some_and(|door| door.is_secret)
}

/// The cheapest way to each cell without a secret door, and else with any. A step costs 1, and a step
/// into another area adds its `toll`.
pub fn costs(map: &Map, toll: impl Fn(AreaId) -> i32) -> Grid<Option<i32>> {
    let public = lower(map, &toll, None);
    lower(map, &toll, Some(&public))
}

/// Lowers each cell's cost from its neighbours' until nothing changes. With `public`, secret doors are
/// open, and those costs stay.
fn lower(
    map: &Map,
    toll: &impl Fn(AreaId) -> i32,
    public: Option<&Grid<Option<i32>>>,
) -> Grid<Option<i32>> {
    let (areas, mut costs) = (map.areas(), Grid::new(map.size(), None));
    let mut pending = VecDeque::from([(map.start(), 0)]);
    while let Some((cell, cost)) = pending.pop_front() {
        let cost = public.and_then(|public| public[cell]).unwrap_or(cost);
        if costs[cell].is_none_or(|old| cost < old) {
            costs[cell] = Some(cost);
            for next in next_to(map, cell) {
                let steps = if public.is_some() && is_secret_door(map, next) { 2 } else { 1 };
                let next = cell + (next - cell) * steps;
                let Some(area) = areas.at(next) else { continue };
                let toll = if areas.at(cell) == Some(area) { 0 } else { toll(area) };
                pending.push_back((next, cost + steps + toll));
            }
        }
    }
    costs
}

/// Whether each cell can be reached without a secret door.
pub fn public_cells(map: &Map) -> Grid<bool> {
    lower(map, &|_| 0, None).map(|cost| cost.is_some())
}

/// What holds of every map, drawn ones included.
pub fn check(map: &Map) {
    let (public, steps) = (public_cells(map), costs(map, |_| 0));
    for cell in map.cells().bounds().cells() {
        assert_eq!(steps[cell].is_some(), map.is_walkable(cell), "{cell} in\n{}", map.to_text());
        assert_eq!(map.distance(cell), steps[cell], "{cell} in\n{}", map.to_text());
        let beside = next_to(map, cell).map(|next| map.distance(next).zip(steps[cell]));
        assert!(beside.flatten().all(|(a, b)| a.abs_diff(b) == 1));
    }
    let needed = map
        .spawns()
        .iter()
        .filter(|it| matches!(it.kind, SpawnKind::Exit | SpawnKind::Key) || it.kind.is_stair());
    assert!(needed.map(|it| it.cell()).chain(map.main_path()).all(|cell| public[cell]));
    assert!(map.doors().is_sorted_by_key(|door| (door.rect.y, door.rect.x)));
    for door in map.doors().iter().filter(|door| door.is_secret) {
        let along = door.facing.across().offset();
        for cell in door.rect.cells() {
            assert!(map.cell(cell) == CellKind::Wall && map.areas().at(cell).is_none());
            assert!([cell - along, cell, cell + along].iter().all(|&it| map.is_rock(it)));
            let [front, back] = [door.facing.opposite(), door.facing].map(|way| cell.step(way));
            assert!(map.is_walkable(front) && map.is_walkable(back));
            assert!(public[front] || !public[back], "{door:?} faces out in\n{}", map.to_text());
        }
    }
}

/// What also holds of the secret doors of roles and graphs: nothing gives them away.
pub fn check_disguise(map: &Map) {
    let public = public_cells(map);
    let mut in_view = Grid::new(map.size(), false);
    let landings = map.spawns().iter().filter(|it| it.kind.is_stair()).map(|it| it.cell());
    let mut next: Vec<_> = landings.chain([map.start()]).collect();
    while let Some(cell) = next.pop() {
        if !map.is_rock(cell) && !std::mem::replace(&mut in_view[cell], true) {
            assert!(public[cell] || !map.is_walkable(cell), "{cell} shows in\n{}", map.to_text());
            next.extend(Cell::AROUND.map(|offset| cell + offset));
        }
    }
    for door in map.doors().iter().filter(|door| door.is_secret) {
        assert!(is_flush(map, door), "{door:?} is in an alcove in\n{}", map.to_text());
        for spawn in map.spawns() {
            let mut sides = spawn.rect.cells().flat_map(Cell::neighbors);
            let blocks = matches!(spawn.kind, SpawnKind::Prop | SpawnKind::Gate);
            assert!(
                !blocks || !sides.any(|cell| door.rect.contains(cell)),
                "{spawn:?} is in the way"
            );
        }
    }
}

/// The floor before the door goes on along the wall: both ways, or one way in the corner of a room.
fn is_flush(map: &Map, door: &Door) -> bool {
    let front = door.rect.moved(door.facing.opposite().offset());
    let sides = [1, 3].map(|turns| door.facing.turned(turns));
    let ways_on = sides.iter().filter(|&&it| map.is_walkable(front.edge(it).top_left().step(it)));
    let is_in_room = map.areas()[door.areas[0]].kind == AreaKind::Room;
    let is_in_piece = map.piece_of(door.areas[0]).is_some_and(|piece| piece.is_authored);
    is_in_piece || ways_on.count() >= if is_in_room { 1 } else { 2 }
}
