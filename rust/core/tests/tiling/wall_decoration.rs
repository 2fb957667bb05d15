//! Decoration on wall faces, and decoration that is a scene.

use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::map::{EditedMap, MapEdit, Surface};
use dungeon_core::tiling::{
    Art, DecorationRule, ItemBrush, KitArt, PieceLooks, Places, SceneDecoration, Tile, TileArt,
    Variants,
};
use dungeon_core::{Cell, CellKind, Direction, Map};

use crate::assert_picture;
use crate::support::{drawn, map_of};

const HALL: &str = "
    ####################
    #############,######
    #############+######
    #<.................#
    #..................#
    #.................>#
    ####################";

fn rule<B>(scene: char, spacing: i32) -> DecorationRule<B> {
    let (places, scene) = (Places::WALL_FACES, Some(scene as i64));
    DecorationRule { brush: None, scene, places, density: 1.0, spacing, is_obstacle: false }
}

fn flat(rules: &[(char, i32)]) -> TileArt {
    let decoration_rules = rules.iter().map(|&(scene, spacing)| rule(scene, spacing)).collect();
    TileArt { decoration_rules, ..TileArt::default() }
}

fn solid(spacing: i32) -> KitArt {
    let items = Variants::new([(7, 1.0)]).unwrap();
    let brush = Some(ItemBrush { items, quarter_turns: 1 });
    KitArt {
        decoration_rules: vec![DecorationRule { brush, ..rule('t', spacing) }],
        ..KitArt::default()
    }
}

fn scenes(art: &impl Art, map: &Map) -> Vec<SceneDecoration> {
    art.paint(map).unwrap().scenes
}

#[test]
fn faces_are_decorated_from_the_middle_of_each_wall() {
    let map = drawn(HALL);
    let bare = format!("{}\n", ".".repeat(20));
    for (rules, expected) in [
        (&[('t', 4)][..], "..t...t...t.....t..."),
        (&[('t', 4), ('b', 4)], "..t.b.t.b.t.....t..."),
        (&[('t', 1)], "..tttttttttt...ttt.."),
        (&[('t', 0)], "..tttttttttt...ttt.."),
        (&[('t', 12)], "......t............."),
    ] {
        let marks =
            scenes(&flat(rules), &map).into_iter().map(|it| (it.cell, it.scene as u8 as char));
        assert_picture(&map, marks, &format!("{}{expected}\n{}", bare.repeat(2), bare.repeat(4)));
    }
}

#[test]
fn in_3d_every_side_is_decorated_and_turned_outward() {
    let map = drawn("#######\n#<....#\n#.....#\n#....>#\n#######");
    let painting = solid(5).paint(&map).unwrap();
    let arrows =
        painting.scenes.iter().map(|it| (it.cell, ['>', 'v', '<', '^'][it.facing as usize]));
    assert_picture(&map, arrows, "...v... ....... >.....< ....... ...^...");
    let turns: Vec<_> = painting.decoration.iter().map(|block| block.quarter_turns).collect();
    assert_eq!(turns, [1, 2, 0, 3], "the brush adds one turn");
}

#[test]
fn no_decoration_is_on_a_corner_or_beside_a_door() {
    for seed in 0..10 {
        for map in [map_of(&BspLayout::default(), seed), map_of(&CaveLayout::default(), seed)] {
            let placed = scenes(&solid(0), &map);
            assert!(placed.len() > 20);
            for SceneDecoration { cell, facing, .. } in placed {
                for wall in [-1, 0, 1].map(|steps| cell + facing.across().offset() * steps) {
                    let front = map.cell(wall.step(facing));
                    assert!(map.is_rock(wall) && front.is_walkable() && front != CellKind::Door);
                }
            }
        }
    }
}

#[test]
fn a_rule_for_faces_moves_no_other_decoration() {
    let map = map_of(&BspLayout::default(), 3);
    let rubble =
        DecorationRule { places: Places(31), density: 0.2, is_obstacle: true, ..rule('r', 0) };
    let alone = TileArt { decoration_rules: vec![rubble.clone()], ..TileArt::default() };
    let both = TileArt { decoration_rules: vec![rubble, rule('t', 3)], ..TileArt::default() };
    let on_floor: Vec<_> = scenes(&both, &map).into_iter().filter(|it| !it.is_on_face).collect();
    assert_eq!(on_floor, scenes(&alone, &map));
    assert_eq!(both.obstacles(&map), on_floor.iter().map(|it| it.cell).collect::<Vec<_>>());
}

#[test]
fn decoration_goes_for_good_with_its_wall_or_its_floor_but_not_for_a_flood() {
    let (wall, front) = (Cell::new(6, 2), Cell::new(6, 3));
    let water = MapEdit::SetSurface(Surface::built_in()[0].clone());
    let mut tiles = flat(&[('t', 4)]);
    tiles.decoration_rules[0].brush = Variants::new([(Tile::default(), 1.0)]);
    for (cell, edits, stays) in [
        (front, vec![water.clone()], true),
        (front, vec![water.clone(), MapEdit::RemoveSurface], true),
        (front.step(Direction::Left), vec![MapEdit::Fill], true),
        (front, vec![MapEdit::Fill], false),
        (front, vec![MapEdit::Fill, MapEdit::Dig], false),
        (front, vec![MapEdit::Fill, water, MapEdit::RemoveSurface], false),
        (wall, vec![MapEdit::Dig, MapEdit::Fill], false),
    ] {
        let edit = |map: EditedMap, edit| map.edit(&[cell], edit).unwrap().map;
        let map = edits.iter().fold(drawn(HALL).into(), edit);
        let map = EditedMap::from_json(&map.to_json().unwrap()).unwrap();
        let flat = PieceLooks::default().paint_edited(&tiles, &map).unwrap().0;
        let solid = PieceLooks::default().paint_edited(&solid(4), &map).unwrap().0;
        let found = [
            flat.scenes.iter().any(|it| it.cell == wall),
            flat.decoration.iter().any(|it| it.cell == wall),
            solid.scenes.iter().any(|it| it.cell == wall),
            solid.decoration.iter().any(|it| it.cell == wall),
        ];
        assert_eq!(found, [stays; 4], "{edits:?}");
    }
}
