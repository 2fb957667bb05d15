//! Digging and filling on a storey.

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::map::{CellReader, EditResult, EditedMap, MapEdit};
use dungeon_core::tiling::{ItemBrush, KitArt, StairKit, Variants};
use dungeon_core::{Cell, Map, Rect};

use crate::painting::{check_edits, kit_arts, tile_art};
use crate::support::map_of;

/// Three storeys with all the open halls that fit. Odd seeds go up.
fn level(seed: i64) -> Map {
    let settings =
        StackSettings { open_hall_chance: 1.0, goes_up: seed % 2 == 1, ..StackSettings::default() };
    map_of(&StackLayout::new(settings).unwrap(), seed)
}

/// Each edit is made to the result of the one before. Half of them are beside a stair.
fn random_edits(map: &EditedMap, count: usize) -> Vec<EditResult> {
    let mut rng = Stream::new(map.original().seed(), 1, Stage::Layout, 0);
    let (mut results, mut now) = (Vec::new(), map.clone());
    let stairs = &map.original().stack().unwrap().stairs;
    while results.len() < count {
        let stair = stairs[rng.index(stairs.len())];
        let reach = if rng.chance(0.5) { 3 } else { 30 };
        let offset = Cell::new(rng.between(-reach, reach), rng.between(-reach, reach));
        let rect = Rect::new(0, 0, rng.between(1, 3), rng.between(1, 3)).moved(stair.to() + offset);
        let (cells, edit) =
            (Vec::from_iter(rect.cells()), &[MapEdit::Dig, MapEdit::Fill][rng.index(2)]);
        if let Ok(result) = now.edit_storey(stair.storey + rng.index(2), &cells, edit) {
            now = result.map.clone();
            results.push(result);
        }
    }
    results
}

#[test]
fn each_storey_shows_its_own_edits_also_after_saving() {
    for seed in 0..8 {
        let edited = random_edits(&level(seed).into(), 30).pop().unwrap().map;
        let loaded = EditedMap::from_json(&edited.to_json().unwrap()).unwrap();
        assert!(loaded.whole() == edited.whole());
        for (map, index) in
            [&edited, &loaded].into_iter().flat_map(|it| [0, 1, 2].map(|index| (it, index)))
        {
            let (storey, corner) =
                (map.storey(index).unwrap(), map.original().storey_corner(index));
            let (own, ids) = (storey.whole(), storey.original().as_storey().unwrap());
            for cell in own.cells().bounds().cells() {
                assert_eq!(storey.cell(cell), edited.cell(cell + corner));
                assert_eq!(own.distance(cell), edited.whole().distance(cell + corner));
                let area = own.areas().at(cell).map(|it| ids.level_area(it));
                assert_eq!(area, edited.whole().areas().at(cell + corner));
            }
        }
    }
}

#[test]
fn no_edit_damages_a_stair_an_open_hall_or_a_border() {
    let map = EditedMap::from(level(0));
    let stack = map.original().stack().unwrap();
    let (stair, hall) = (stack.stairs[0], stack.open_halls[0]);
    for (storey, cell, edit, cause) in [
        (1, stair.cells.top_left(), MapEdit::Fill, "part of a stair"),
        (0, stair.cells.top_left(), MapEdit::RemoveSurface, "part of a stair"),
        (1, stair.to(), MapEdit::Fill, "landing"),
        (hall.storey + 1, hall.cells.top_left(), MapEdit::Fill, "under an open hall"),
        (1, Cell::new(5, 0), MapEdit::Dig, "(5, 0)"),
        (0, Cell::new(5, 40), MapEdit::Dig, "(5, 40)"),
        (3, Cell::new(5, 5), MapEdit::Dig, "from 0 to 2"),
    ] {
        let error = map.edit_storey(storey, &[cell], &edit).map(|it| it.cells).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn repainting_a_storey_after_each_edit_equals_painting_it() {
    let [stair, railing, rim, wall_rim, underside] = [40, 41, 42, 43, 44]
        .map(|item| ItemBrush { items: Variants::new([(item, 1.0)]).unwrap(), quarter_turns: 0 });
    let stairs = Some(StairKit { stair, railing, rim, wall_rim, underside });
    for seed in 0..6 {
        let map = EditedMap::from(level(seed));
        let (middle, all) = (map.storey(1).unwrap(), random_edits(&map, 60));
        let edits = || {
            let own = all.iter().filter(|it| it.storey == 1);
            own.map(|it| EditResult { map: it.map.storey(1).unwrap(), ..it.clone() }).collect()
        };
        check_edits(&tile_art(|_| true, true), &middle, edits());
        for art in kit_arts() {
            let ceiling = art.ceiling.clone().filter(|_| seed < 3);
            check_edits(&KitArt { stairs: stairs.clone(), ceiling, ..art }, &middle, edits());
        }
    }
}
