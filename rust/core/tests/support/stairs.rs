//! The rules of stairs and open halls, checked from a map's cells.

use dungeon_core::map::{SpawnKind, Surface};
use dungeon_core::{Cell, Map};

use super::flood;
use super::secrets::is_secret_door;

/// What holds of every level with storeys.
pub fn check(level: &Map) {
    let (stack, text) = (level.stack().unwrap(), level.to_text());
    let storey = |index| level.storey_map(index).unwrap();
    let has = |index, cell, id| storey(index).surface(cell).is_some_and(|it| it.id == id);
    assert_eq!(level.storey_of(level.start()), 0);
    assert_eq!(level.storey_of(level.exit()) + 1, stack.storey_count, "the exit in\n{text}");

    for stair in &stack.stairs {
        for (index, landing, facing) in stair.ends() {
            let (kind, id) = match (index == stair.storey) == stack.goes_up {
                true => (SpawnKind::StairUp, Surface::STAIR_UP),
                false => (SpawnKind::StairDown, Surface::STAIR_DOWN),
            };
            assert!(stair.cells.cells().all(|cell| has(index, cell, id)), "{stair:?} in\n{text}");
            assert!(storey(index).is_walkable(landing), "{stair:?} in\n{text}");
            assert!(stair.cells.contains(landing.step(facing)));
            let there = storey(index).spawns().iter().filter(|it| it.rect.contains(landing));
            assert!(
                there.map(|it| (it.kind, it.facing)).eq([(kind, facing)]),
                "{stair:?} in\n{text}"
            );
        }
        let others =
            stack.stairs.iter().filter(|it| *it != stair && it.storey.abs_diff(stair.storey) < 2);
        assert!(
            others.into_iter().all(|it| !it.cells.grown(2).intersects(stair.cells)),
            "{stair:?} in\n{text}"
        );
    }
    for hall in &stack.open_halls {
        let below = storey(stack.below(hall.storey).unwrap());
        assert!(hall.cells.cells().all(|cell| has(hall.storey, cell, Surface::OPENING)));
        assert!(hall.cells.cells().all(|cell| !below.is_rock(cell)), "{hall:?} in\n{text}");
    }
    for index in 0..stack.storey_count {
        let (map, corner) = (storey(index), level.storey_corner(index));
        let is_open = |cell: Cell| map.is_walkable(cell) || is_secret_door(map, cell);
        let reached = flood(map.size(), map.start(), is_open);
        for cell in map.cells().bounds().cells() {
            assert_eq!(
                reached[cell].is_some(),
                is_open(cell),
                "{cell} of storey {index} in\n{text}"
            );
            assert_eq!(map.cell(cell), level.cell(cell + corner));
            assert_eq!(map.distance(cell), level.distance(cell + corner));
            let area = map.areas().at(cell).map(|it| map.as_storey().unwrap().level_area(it));
            assert_eq!(area, level.areas().at(cell + corner));
        }
    }
}
