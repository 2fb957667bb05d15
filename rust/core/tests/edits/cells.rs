//! What an edit does to cells, areas, distances and paths.

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::map::{AreaId, AreaKind, CellReader, EditedMap, MapEdit, Stat, Surface};
use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, CellKind, Rect};

use crate::support::flood;
use crate::{cells, drawn, lay, level, random_edits};

const TWO_ROOMS: &str = "
    ###########
    #<.+,,,+.>#
    #..#####..#
    ###########
    ###########
    ###########";

#[track_caller]
fn assert_text(map: &EditedMap, expected: &str) {
    let text = map.whole().to_text().replace(' ', "'");
    assert!(text.lines().eq(expected.split_whitespace()), "got\n{text}");
}

fn edited(map: &EditedMap, list: &[(i32, i32)], edit: MapEdit) -> EditedMap {
    map.edit(&cells(list), &edit).unwrap().map
}

#[test]
fn a_tunnel_joins_the_areas_at_its_ends_and_a_pocket_is_a_new_corridor() {
    let old = drawn(TWO_ROOMS);
    let map = edited(&old, &[(1, 4), (5, 4), (8, 3), (1, 3), (6, 4)], MapEdit::Dig);
    assert_text(
        &map,
        "
        ###########
        #<.+,,,+.>#
        #..#####..#
        #.######.##
        #.#'#,,###'
        ###'####'''",
    );
    let area = |x, y| map.area_at(Cell::new(x, y));
    assert_eq!([area(1, 4), area(8, 3)], [area(1, 1), area(8, 1)]);
    assert_eq!([area(5, 4), area(6, 4)], [Some(AreaId(3)); 2]);
    let pocket = &map.whole().areas()[AreaId(3)];
    assert_eq!((pocket.kind, pocket.rect), (AreaKind::Corridor, Rect::new(5, 4, 2, 1)));
    assert_eq!((pocket.distance, pocket.score), (-1, -1));
    assert!(!old.is_edited() && old.is_rock(Cell::new(1, 3)));

    let between = edited(&old, &[(3, 2), (4, 2)], MapEdit::Dig);
    assert_eq!(between.area_at(Cell::new(3, 2)), Some(AreaId(0)), "the lowest of two");
    assert_eq!(between.area_at(Cell::new(4, 2)), Some(AreaId(1)));
}

#[test]
fn a_filled_area_keeps_its_id_and_a_doorway_is_a_door_again_when_it_is_dug() {
    let old = drawn(TWO_ROOMS);
    let corridor: Vec<_> = (3..8).map(|x| (x, 1)).collect();
    let cut = edited(&old, &corridor, MapEdit::Fill);
    let whole = cut.whole();
    assert_eq!((whole.areas().count(), whole.areas()[AreaId(1)].cell_count), (3, 0));
    assert_eq!(whole.doors(), old.original().doors());
    assert!(whole.main_path().is_empty() && whole.distance(whole.exit()).is_none());

    let again = edited(&cut, &corridor, MapEdit::Dig);
    assert_eq!(again.cell(Cell::new(3, 1)), CellKind::Door);
    assert_eq!(again.whole().main_path().len(), 9);
}

#[test]
fn each_edit_changes_only_the_cells_that_it_is_for() {
    let map = edited(&drawn(TWO_ROOMS), &[(2, 2), (2, 3)], lay("water"));
    let changed = |edit| map.edit(&cells(&[(2, 4), (2, 3), (1, 2), (2, 3)]), &edit).unwrap().cells;
    assert_eq!(changed(MapEdit::Dig), cells(&[(2, 4)]));
    assert_eq!(changed(MapEdit::Fill), cells(&[(1, 2), (2, 3)]));
    assert_eq!(changed(MapEdit::RemoveSurface), cells(&[(2, 3)]));
    assert_eq!(changed(lay("water")), cells(&[(1, 2), (2, 4)]));
    assert!(!drawn(TWO_ROOMS).edit(&[], &lay("lava")).unwrap().map.is_edited());
}

#[test]
fn refusals_name_the_cell_and_the_cause() {
    let map = edited(&drawn(TWO_ROOMS), &[(2, 2)], lay("water"));
    let error = |x, y, edit| map.edit(&cells(&[(4, 3), (x, y)]), &edit).unwrap_err().to_string();
    assert!(error(0, 1, MapEdit::Dig).contains("(0, 1) is on the map's border"));
    assert!(error(i32::MAX, i32::MIN, MapEdit::Fill).contains("outside the map"));
    assert!(error(1, 1, MapEdit::Fill).contains("(1, 1) is the start"));
    assert!(error(9, 1, lay("lava")).contains("(9, 1) is the exit"));
    assert!(error(2, 1, MapEdit::SetSurface(Surface::new("acid", '~'))).contains("\"water\""));
    assert!(map.edit(&cells(&[(1, 1)]), &lay("grass")).is_ok());
}

#[test]
fn undoing_an_edit_restores_the_fingerprint() {
    let old = drawn(TWO_ROOMS);
    let wet = edited(&old, &[(2, 3), (2, 4)], lay("water"));
    let fingerprint = |map: &EditedMap| map.whole().fingerprint();
    assert_ne!(fingerprint(&wet), fingerprint(&old));
    assert_eq!(fingerprint(&edited(&wet, &[(2, 3), (2, 4)], MapEdit::Fill)), fingerprint(&old));
}

#[test]
fn after_random_edits_walls_distances_areas_and_paths_match_the_cells() {
    for seed in 0..24 {
        let mut rng = Stream::new(seed, 1, Stage::Layout, 1);
        let map = random_edits(&level(seed), seed, 40).pop().unwrap().map;
        let whole = map.whole();
        let steps = flood(map.size(), whole.start(), |cell| map.is_walkable(cell));
        for cell in map.bounds().cells() {
            let is_seen = Rect::of(cell).grown(1).cells().any(|near| !map.is_rock(near));
            assert_eq!(map.cell(cell) == CellKind::Wall, map.is_rock(cell) && is_seen);
            assert_eq!(
                (whole.cell(cell), whole.surface(cell)),
                (map.cell(cell), map.surface(cell))
            );
            assert_eq!(whole.areas().at(cell), map.area_at(cell));
            assert_eq!(map.area_at(cell).is_some(), map.is_walkable(cell));
            assert_eq!(whole.distance(cell), steps[cell], "seed {seed} at {cell}");
            assert_eq!(whole.score(cell).is_some(), steps[cell].is_some());
        }
        for (id, area) in whole.areas().iter() {
            let own = whole.areas().cells(id);
            let mut beside: Vec<_> =
                own.clone().flat_map(Cell::neighbors).filter_map(|it| map.area_at(it)).collect();
            beside.sort();
            beside.dedup();
            beside.retain(|&other| other != id);
            assert_eq!(whole.areas().neighbors(id), beside);
            assert_eq!(area.distance, own.clone().filter_map(|it| steps[it]).min().unwrap_or(-1));
            assert!(area.cell_count == 0 || map.area_at(area.center) == Some(id));
            assert!((0.0..=1.0).contains(&whole.room_graph().progress(id)));
        }
        let floor: Vec<_> = map.bounds().cells().filter(|&cell| map.is_walkable(cell)).collect();
        for _ in 0..10 {
            let [from, to] = [0; 2].map(|_| floor[rng.index(floor.len())]);
            let steps = flood(map.size(), from, |cell| map.is_walkable(cell))[to];
            assert_eq!(map.find_path(from, to, &[]).len() as i32, steps.map_or(0, |it| it + 1));
        }
        assert_eq!(whole.stat(Stat::WalkableCells) as usize, floor.len());
        assert!(whole.stat(Stat::Loops) >= 0 && whole.to_drawing().contains("[areas]"));
        OverlayPicture::of_overlays(whole, Overlays(u8::MAX));
    }
}

#[test]
fn the_minimaps_fog_keeps_what_is_revealed() {
    let old = drawn(TWO_ROOMS);
    let mut fog = Fog::new(old.original().clone());
    fog.enter_room(Cell::new(1, 1));
    let saved = fog.to_text();
    let map = edited(&edited(&old, &[(1, 3), (1, 4)], MapEdit::Dig), &[(2, 2)], MapEdit::Fill);
    assert!(fog.follow_edits(&map).unwrap().contains(&Cell::new(1, 4)));
    assert!(fog.revealed().get(Cell::new(2, 1)) && !fog.revealed().get(Cell::new(1, 4)));
    assert!(!fog.revealed().get(Cell::new(3, 3)), "that wall is buried now");
    fog.look_from(Cell::new(1, 2), 3);
    assert!(fog.revealed().get(Cell::new(1, 4)));
    assert_eq!(fog.restore(&saved), Ok(()));
    assert_eq!(fog.follow_edits(&drawn(TWO_ROOMS)), None);
}
