//! Props that block their cells. The contract test checks that they cut no route.

use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::populate::{Entry, Population};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Map, Request, Result, generate};

fn map_with(kind: SpawnKind, is_obstacle: bool) -> Result<Map> {
    let entries = vec![
        Entry { min_count: 3, footprint: 2, is_obstacle, ..Entry::new("statue", kind) },
        Entry { min_count: 5, ..Entry::new("rug", SpawnKind::Prop) },
    ];
    let population = Some(Population { entries, ..Population::default() });
    generate(&Request { population, ..Request::new(BspLayout::default(), 7) })
}

#[test]
fn an_obstacle_lists_its_cells_and_moves_nothing() {
    let [plain, solid] = [false, true].map(|it| map_with(SpawnKind::Prop, it).unwrap());
    let statues = plain.spawns().iter().filter(|spawn| &*spawn.entry_id == "statue");
    let cells: Vec<_> = statues.flat_map(|spawn| spawn.rect.cells()).collect();
    assert_eq!(cells.len(), 12);
    assert_eq!([plain.obstacle_cells(), solid.obstacle_cells()], [Vec::new(), cells]);
    assert_eq!(solid.to_drawing().replace(" obstacle", ""), plain.to_drawing());
    assert_ne!(solid.fingerprint(), plain.fingerprint());
}

#[test]
fn only_a_map_with_obstacles_is_saved_as_format_2() {
    let [plain, solid] = [false, true].map(|it| map_with(SpawnKind::Prop, it).unwrap());
    let text = solid.to_json().unwrap();
    assert_eq!(Map::from_json(&text).unwrap(), solid);
    let as_format_1 = text.replace("\"format_version\":2", "\"format_version\":1");
    assert_eq!(as_format_1.replace(",\"is_obstacle\":true", ""), plain.to_json().unwrap());
    let error = Map::from_json(&as_format_1).unwrap_err().to_string();
    assert!(error.contains("`is_obstacle`, which needs format_version 2"), "{error}");
}

#[test]
fn another_kind_of_obstacle_is_refused() {
    let error = map_with(SpawnKind::Treasure, true).unwrap_err().to_string();
    assert!(error.contains("entries[0]: is_obstacle is on, but only a prop"), "{error}");
}
