//! How secret doors look, and digging them.

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::{CellReader, EditedMap, MapEdit};
use dungeon_core::tiling::{TileArt, covered_cells};
use dungeon_core::{Cell, CellKind, Rect, Request, generate};

use crate::drawn;
use crate::painting::{check_edits, kit_arts, paint, tile_art, without_decoration};

/// A passage on each side. The last opens into its room at once.
const WITH_SECRETS: &str = "
    ###################
    ########...########
    #########,#########
    #########,#########
    #########S#########
    ######.......######
    #..###.......###..#
    #..,,S.<...>.S,,..#
    #..###.......###..#
    ######.......######
    #########S#########
    ########...########
    ########...########
    ###################";

#[test]
fn the_wall_around_a_secret_door_has_the_tiles_of_a_wall_without_one() {
    let (map, room) = (drawn(WITH_SECRETS), Rect::new(6, 5, 7, 5));
    assert_eq!(map.original().secret_doors().count(), 4);
    let hidden = map.bounds().cells().filter(|&cell| !room.contains(cell));
    let hidden: Vec<_> = hidden.filter(|&cell| map.is_walkable(cell)).collect();
    let plain = map.edit(&hidden, &MapEdit::Fill).unwrap().map;
    for floor_under_walls in [false, true] {
        let art = tile_art(|_| true, floor_under_walls);
        let [own, plain] = [&map, &plain].map(|it| without_decoration::<TileArt>(paint(&art, it)));
        for cell in room.grown(1).cells() {
            for (own, plain) in own.iter().zip(&plain) {
                assert_eq!(own.get(&cell), plain.get(&cell), "at {cell}");
            }
        }
    }
}

#[test]
fn high_faces_cover_the_start_of_a_passage_above_or_below_the_door() {
    let map = drawn(WITH_SECRETS);
    let covered: Vec<_> = covered_cells(map.original(), 2).into_iter().map(|it| it.0).collect();
    assert!(covered.contains(&Cell::new(9, 3)) && covered.contains(&Cell::new(9, 11)));
    assert!(!covered.contains(&Cell::new(9, 12)));
}

#[test]
fn digging_a_secret_door_opens_it() {
    let (map, door) = (drawn(WITH_SECRETS), Cell::new(9, 4));
    assert!(map.find_path(Cell::new(9, 5), Cell::new(9, 1), &[]).is_empty());
    let open = map.edit(&[door], &MapEdit::Dig).unwrap().map;
    assert_eq!(open.cell(door), CellKind::Door);
    assert_eq!(open.find_path(Cell::new(9, 5), Cell::new(9, 1), &[]).len(), 5);
    assert_eq!(open.whole().distance(Cell::new(9, 1)), map.whole().distance(Cell::new(9, 1)));
    assert!(EditedMap::from_json(&open.to_json().unwrap()).unwrap() == open);
}

#[test]
fn repainting_near_secret_doors_equals_painting_the_edited_map() {
    let stash = Role { entrance: Entrance::Secret, ..Role::new("stash", Location::Leaf) };
    let layout = BspLayout { frame: Frame::new(44, 34), ..BspLayout::default() };
    for seed in 0..12 {
        let request = Request { roles: vec![stash.clone()], ..Request::new(layout.clone(), seed) };
        let map = if seed < 4 { drawn(WITH_SECRETS) } else { generate(&request).unwrap().into() };
        let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
        let doors: Vec<_> = map.original().secret_doors().map(|it| it.rect.top_left()).collect();
        let (mut edits, mut latest) = (Vec::new(), map.clone());
        while edits.len() < 16 {
            let reach = rng.between(0, 5);
            let [x, y] = [0; 2].map(|_| rng.between(-reach, reach));
            let cell = doors[rng.index(doors.len())] + Cell::new(x, y);
            let edit = if rng.chance(0.5) { MapEdit::Dig } else { MapEdit::Fill };
            if let Ok(result) = latest.edit(&[cell], &edit) {
                latest = result.map.clone();
                assert!(latest.whole().main_path().iter().all(|&it| latest.is_walkable(it)));
                edits.push(result);
            }
        }
        check_edits(&tile_art(|_| true, false), &map, edits.clone());
        kit_arts().iter().for_each(|art| check_edits(art, &map, edits.clone()));
    }
}
