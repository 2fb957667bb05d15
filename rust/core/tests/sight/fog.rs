use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::fog_of_war::picture::{IN_SIGHT, REMEMBERED, UNSEEN};
use dungeon_core::fog_of_war::{FogMemory, FogOfWar, FogPicture, Terrain};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::map::{CellReader, EditedMap, MapEdit};
use dungeon_core::{Cell, Rect};

use crate::support::{drawn, map_of};

fn fog_and_picture(map: &EditedMap, face_height: i32) -> (FogOfWar, FogPicture) {
    let fog = FogOfWar::new(Terrain::Level(map));
    let picture = FogPicture::new(fog.memory(), face_height, 0);
    (fog, picture)
}

#[test]
fn the_picture_and_a_copy_follow_every_look_edit_and_restore() {
    let layout = CaveLayout { frame: Frame::new(90, 70), ..CaveLayout::default() };
    let mut map = EditedMap::from(map_of(&layout, 1));
    let (mut fog, mut picture) = fog_and_picture(&map, 0);
    let (mut copy, mut count) = (FogMemory::new(Terrain::Level(&map)), 0);
    let (mut rng, mut saved) = (Stream::new(1, 1, Stage::Layout, 0), fog.memory().to_text());
    for round in 0..80 {
        let cell = Cell::new(rng.between(3, 86), rng.between(3, 66));
        let cells: Vec<_> = Rect::of(cell).grown(2).cells().collect();
        match round % 20 {
            5 | 11 | 12 => {
                let edit = if rng.chance(0.5) { MapEdit::Dig } else { MapEdit::Fill };
                map = map.edit(&cells, &edit).map_or(map, |result| result.map);
                assert!(fog.follow(Terrain::Level(&map)).is_some());
            }
            8 => saved = fog.memory().to_text(),
            10 => fog.reveal_all(),
            14 => fog.hide_all(),
            16 => fog.restore(&saved).unwrap(),
            // More changes than the fog lists.
            18 => (0..600).for_each(|x| fog.look_from(Cell::new(x % 90, cell.y), 1, &[])),
            _ => fog.look_from(cell, 9, &[]),
        }
        picture.update(&fog, if round % 3 == 0 { 0.1 } else { 1.0 });
        for rect in fog.changes_since(&mut count) {
            copy.copy_revealed(fog.memory(), rect);
        }
        assert!(copy.to_text() == fog.memory().to_text(), "round {round}");
        for cell in map.bounds().cells().filter(|_| round % 3 != 0) {
            let expected = match (fog.is_in_sight(cell), copy.is_revealed(cell)) {
                (true, true) => IN_SIGHT,
                (false, true) => REMEMBERED,
                (false, false) => UNSEEN,
                (true, false) => panic!("{cell} is in sight and not revealed"),
            };
            assert_eq!(picture.light(cell), expected, "round {round}, {cell}");
        }
    }
}

#[test]
fn light_fades_and_then_nothing_changes() {
    let map = EditedMap::from(drawn("#####\n#<.>#\n#####"));
    let (mut fog, mut picture) = fog_and_picture(&map, 0);
    fog.look_from(map.original().start(), 5, &[]);
    let frames =
        [(); 4].map(|()| (picture.update(&fog, 0.4).len(), picture.light(Cell::new(2, 1))));
    assert_eq!(frames, [(1, 102), (1, 204), (1, 255), (0, 255)]);
}

#[test]
fn the_rock_above_a_wall_is_lit_for_its_face_but_no_floor_is() {
    let map = EditedMap::from(drawn(
        "
        #######
        #######
        ###..>#
        #####.#
        #<....#
        #######
        #######",
    ));
    let (mut fog, mut picture) = fog_and_picture(&map, 2);
    fog.look_from(map.original().start(), 2, &[]);
    picture.update(&fog, 1.0);
    let lit_rows = |x| Vec::from_iter((0..7).filter(|&y| picture.light(Cell::new(x, y)) != UNSEEN));
    assert_eq!(lit_rows(1), [1, 2, 3, 4, 5]);
    assert_eq!(lit_rows(3), [3, 4, 5]);
}

#[test]
fn a_face_above_a_secret_door_is_lit_like_its_neighbours_until_the_door_is_dug() {
    let text = "#######\n###,###\n###,###\n###,###\n###S###\n#.....#\n#<...>#\n#######";
    let map = EditedMap::from(drawn(text));
    let (mut fog, mut picture) = fog_and_picture(&map, 2);
    let mut lit_rows = |fog: &mut FogOfWar, x| {
        fog.look_from(map.original().start(), 8, &[]);
        picture.update(fog, 1.0);
        Vec::from_iter((0..5).filter(|&y| picture.light(Cell::new(x, y)) != UNSEEN))
    };
    assert_eq!([2, 3].map(|x| lit_rows(&mut fog, x)), [[2, 3, 4]; 2]);
    fog.follow(Terrain::Level(&map.edit(&[Cell::new(3, 4)], &MapEdit::Dig).unwrap().map));
    assert_eq!(lit_rows(&mut fog, 3), [4]);
}

#[test]
fn another_storey_is_seen_through_a_stairwell_and_nowhere_else() {
    for seed in 0..20 {
        let settings = StackSettings { goes_up: seed % 2 == 0, ..StackSettings::default() };
        let map = EditedMap::from(map_of(&StackLayout::new(settings).unwrap(), seed));
        let (stack, mut fog) =
            (map.original().stack().unwrap(), FogOfWar::new(Terrain::Level(&map)));
        for &stair in &stack.stairs {
            let [from, to] = stack.landings(stair);
            for (eye, other) in [(from, to), (to, from)] {
                fog.look_from(eye, 20, &[]);
                assert!(fog.is_in_sight(other), "seed {seed}: {other} from {eye}");
            }
        }
        for eye in map.bounds().cells().filter(|&it| map.is_walkable(it)).step_by(37) {
            fog.look_from(eye, 2, &[]);
            let gaps = stack
                .stairs
                .iter()
                .map(|it| it.cells)
                .chain(stack.open_halls.iter().map(|it| it.cells));
            let is_near_gap =
                gaps.into_iter().any(|it| it.grown(2).contains(map.original().in_storey(eye)));
            let is_own = |&cell: &Cell| stack.storey_of(cell) == stack.storey_of(eye);
            assert!(is_near_gap || fog.visible_cells().iter().all(is_own), "seed {seed}: {eye}");
        }
    }
}
