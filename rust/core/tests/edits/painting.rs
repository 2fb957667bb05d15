//! Repainting after an edit.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use dungeon_core::map::{EditResult, EditedMap, MapEdit};
use dungeon_core::tiling::{
    Decoration, DecorationRule, EdgeKit, FloorKit, ItemBrush, KitArt, MatchMode, Painting, Panel,
    PieceArt, PieceLooks, PlacedTile, Places, TerrainSet, TerrainTile, Tile, TileArt, TileBrush,
    Variants, WallKit,
};
use dungeon_core::{Cell, Rect};

use crate::{drawn, level, random_edits};

/// Two variants for each pattern that passes `has_mask`.
fn terrain(first_source: u16, has_mask: fn(u16) -> bool) -> Option<TileBrush> {
    let tile = |(mask, alternative): (u16, u16)| TerrainTile {
        tile: Tile { source: first_source + mask, alternative, ..Tile::default() },
        terrain: 0,
        pattern: std::array::from_fn(|bit| (mask >> bit & 1 == 1).then_some(0)),
        probability: 1.0,
    };
    let masks = (0..256).filter(|&mask| has_mask(mask));
    let tiles: Vec<_> = masks.flat_map(|mask| [(mask, 0), (mask, 1)]).map(tile).collect();
    let set = TerrainSet::new(MatchMode::CornersAndSides, vec!["rock".into()], [""; 8], &tiles);
    Some(TileBrush::Terrain(Arc::new(set), 0))
}

fn everywhere<B>(brush: B) -> Vec<Decoration<B>> {
    vec![Decoration { brush, places: Places(63), density: 0.4, is_obstacle: true }]
}

pub fn tile_art(has_mask: fn(u16) -> bool, floor_under_walls: bool) -> TileArt {
    let [floor, wall, wall_face, water, own_wall] =
        [1, 2, 3, 4, 5].map(|number| terrain(1000 * number, has_mask));
    TileArt {
        floor,
        wall,
        wall_face,
        floor_under_walls,
        surfaces: vec![("water".into(), water.unwrap())],
        decorations: everywhere(Variants::new([(Tile::default(), 1.0)]).unwrap()),
        roles: vec![("camp".into(), TileArt { wall: own_wall, ..TileArt::default() })],
        ..TileArt::default()
    }
}

pub fn three_quarter_art(has_mask: fn(u16) -> bool, face_height: u8) -> TileArt {
    let [side_door, wall_face_upper, wall_face_thin] =
        [6, 7, 8].map(|number| terrain(1000 * number, has_mask));
    let flat = tile_art(has_mask, face_height == 2);
    TileArt { side_door, wall_face_upper, wall_face_thin, face_height, ..flat }
}

pub fn kit_arts() -> Vec<KitArt> {
    let brush = |item: u16| {
        let items = Variants::new([(item, 1.0), (item + 100, 1.0)]);
        items.map(|items| ItemBrush { items, quarter_turns: 0 })
    };
    let [straight, corner, t, cross, end, pillar] = [10, 11, 12, 13, 14, 15].map(brush);
    let wall_kit = WallKit { straight, corner, t, cross, end, pillar };
    let [open, one_wall, corner, corridor, dead_end] = [20, 21, 22, 23, 24].map(brush);
    let floor_kit = FloorKit { open, one_wall, corner, corridor, dead_end };
    let blocks = KitArt {
        floor: brush(0),
        wall: brush(1),
        door: brush(2),
        ceiling: brush(3),
        wall_height: 2,
        decorations: everywhere(brush(4).unwrap()),
        roles: vec![("camp".into(), KitArt { wall: brush(5), ..KitArt::default() })],
        ..KitArt::default()
    };
    let without_t = WallKit { t: None, cross: None, ..wall_kit.clone() };
    let panel = |item, back| brush(item).map(|brush| Panel { brush, back });
    let edge_kit = EdgeKit { wall: panel(30, None), door: panel(31, brush(32)), pillar: brush(33) };
    let own_edges = EdgeKit { wall: panel(34, brush(35)), door: None, pillar: brush(36) };
    let roles = vec![("camp".into(), KitArt { edge_kit: own_edges, ..KitArt::default() })];
    vec![
        KitArt { wall_kit, wall_arm: brush(16), ..blocks.clone() },
        KitArt { wall_kit: without_t, wall_arm: brush(16), ..blocks.clone() },
        KitArt { edge_kit, roles, door: None, ..blocks.clone() },
        KitArt { floor_kit, ..blocks.clone() },
        blocks,
    ]
}

/// What each layer has on each cell.
pub type Layers<P> = Vec<BTreeMap<Cell, Vec<P>>>;

fn by_cell<A: PieceArt>(painting: &Painting<A::Painted>) -> Layers<A::Painted> {
    let layer = |cells: &[A::Painted]| {
        assert!(cells.is_sorted_by_key(|it| (A::place_of(it).0.y, A::place_of(it).0.x)));
        let mut layer = BTreeMap::<_, Vec<_>>::new();
        cells.iter().for_each(|it| layer.entry(A::place_of(it).0).or_default().push(*it));
        layer
    };
    painting.layers().map(layer).into()
}

pub fn without_decoration<A: PieceArt>(painting: Painting<A::Painted>) -> Layers<A::Painted> {
    by_cell::<A>(&Painting { decoration: Vec::new(), ..painting })
}

pub fn paint<A: PieceArt>(art: &A, map: &EditedMap) -> Painting<A::Painted> {
    PieceLooks::default().paint_edited(art, map).unwrap().0
}

fn check_repainting<A: PieceArt<Painted: Debug>>(art: &A, seed: i64) {
    let map = level(seed);
    check_edits(art, &map, random_edits(&map, seed, 12));
}

pub fn check_edits<A: PieceArt>(art: &A, map: &EditedMap, edits: Vec<EditResult>) {
    let seed = map.original().seed();
    let mut shown = without_decoration::<A>(paint(art, map));
    for (step, edit) in edits.into_iter().enumerate() {
        let cells = [edit.cells, edit.walls].concat();
        for patch in PieceLooks::default().repaint(art, &edit.map, &cells).unwrap() {
            for (layer, new) in shown.iter_mut().zip(by_cell::<A>(&patch.painting)) {
                patch.cells.iter().for_each(|cell| drop(layer.remove(cell)));
                layer.extend(new);
            }
        }
        if step % 4 == 3 {
            assert!(shown == without_decoration::<A>(paint(art, &edit.map)), "seed {seed}");
        }
    }
}

/// Built-in surface art is numbered by the map's types, which the whole map sorts again.
fn check_against_whole<A: PieceArt<Painted: Debug>>(art: &A, seed: i64) {
    let map = random_edits(&level(seed), seed, 12).pop().unwrap().map;
    let paintings = [paint(art, &map), art.paint(map.whole()).unwrap()];
    let [own, whole] = paintings.map(|mut painting| {
        let has_own_id = |cell| map.whole().surface(cell).is_some_and(|it| it.id == "cold");
        painting.surface_art.retain(|it| !has_own_id(A::place_of(it).0));
        without_decoration::<A>(painting)
    });
    for (own, whole) in own.iter().zip(&whole) {
        for cell in own.keys().chain(whole.keys()) {
            assert_eq!(own.get(cell), whole.get(cell), "seed {seed}\n{}", map.whole().to_text());
        }
    }
}

#[test]
fn repainting_after_each_edit_equals_painting_the_edited_map() {
    let has_few: fn(u16) -> bool = |mask| mask.count_ones() >= 5 || mask % 7 == 0;
    let tile_arts = [tile_art(has_few, false), tile_art(|_| true, true)];
    for seed in 0..12 {
        tile_arts.iter().for_each(|art| check_repainting(art, seed));
        check_repainting(&three_quarter_art(has_few, 1 + seed as u8 % 3), seed);
        kit_arts().iter().for_each(|art| check_repainting(art, seed));
    }
}

/// The seeds have no role, whose pools go by the room's rectangle before any edit.
#[test]
fn with_a_complete_tile_set_an_edited_map_looks_as_if_it_was_generated_so() {
    let tile_arts = [tile_art(|_| true, false), tile_art(|_| true, true)];
    for seed in (0..32).filter(|seed| seed % 4 < 2) {
        tile_arts.iter().for_each(|art| check_against_whole(art, seed));
        check_against_whole(&three_quarter_art(|_| true, 1 + seed as u8 % 3), seed);
        kit_arts().iter().for_each(|art| check_against_whole(art, seed));
    }
}

#[test]
fn a_dug_cell_changes_only_its_surroundings_and_keeps_other_decoration() {
    let (art, map) = (tile_art(|mask| mask.count_ones() >= 5, false), level(0));
    let old = paint(&art, &map);
    let is_wall = |cell| map.original().is_rock(cell) && Rect::new(1, 1, 42, 32).contains(cell);
    let dug = old.decoration.iter().map(|it| it.cell).find(|&cell| is_wall(cell)).unwrap();
    let new = paint(&art, &map.edit(&[dug], &MapEdit::Dig).unwrap().map);

    let others: Vec<_> = old.decoration.iter().copied().filter(|it| it.cell != dug).collect();
    assert_eq!(new.decoration, others);
    let far = |painting: &Painting<_>| {
        let mut layers = by_cell::<TileArt>(painting);
        layers.iter_mut().for_each(|it| it.retain(|&at, _| !Rect::of(dug).grown(3).contains(at)));
        layers
    };
    assert!(far(&new) == far(&old) && new.ground != old.ground);
}

/// A room with a secret passage in each wall.
const SECRETS: &str = "
    #####################
    ##########,##########
    ##########,##########
    ##########,##########
    ##########,##########
    ##########,##########
    ##########S##########
    ######.........######
    ######.........######
    ######.........######
    ######.<.....>.######
    ######.........######
    #,,,,S.........S,,,,#
    ######.........######
    ##########S##########
    ##########,##########
    ##########,##########
    #####################";

#[test]
fn the_walls_of_a_room_look_the_same_without_its_secret_passages() {
    let (secret, plain) = (drawn(SECRETS), drawn(&SECRETS.replace([',', 'S'], "#")));
    for height in 0..=3 {
        let torches = DecorationRule {
            brush: Variants::new([(Tile::default(), 1.0)]),
            scene: Some(1),
            places: Places::WALL_FACES,
            density: 0.0,
            spacing: 3,
            is_obstacle: false,
        };
        let mut art = three_quarter_art(|_| true, height);
        (art.decorations, art.decoration_rules) = (Vec::new(), vec![torches]);
        let in_sight = Rect::spanning(Cell::new(5, 6 - i32::from(height)), Cell::new(15, 14));
        let look = |map: &EditedMap| {
            let Painting { ground, walls, edges, decoration, .. } = paint(&art, map);
            let on_floor = |it: &PlacedTile| !map.original().is_rock(it.cell);
            assert!(!walls.iter().any(on_floor) && edges.iter().all(on_floor));
            let topmost = [ground, walls, edges].concat().into_iter().map(|it| (it.cell, it.tile));
            let mut tiles: BTreeMap<_, _> = topmost.collect();
            tiles.retain(|&cell, _| in_sight.contains(cell));
            (tiles, Vec::from_iter(decoration.into_iter().filter(|it| in_sight.contains(it.cell))))
        };
        assert!(
            look(&secret).1.iter().any(|it| it.cell == Cell::new(10, 6)),
            "a torch on the door"
        );
        assert!(look(&secret) == look(&plain), "height {height}");
        let opened = secret.edit(&[Cell::new(10, 6)], &MapEdit::Dig).unwrap().map;
        assert_eq!(paint(&art, &opened).edges, []);
    }
}

#[test]
fn edits_beside_secret_doors_are_repainted_whole() {
    for seed in 0..24 {
        let (art, map) = (three_quarter_art(|_| true, seed as u8 % 4), drawn(SECRETS));
        check_edits(&art, &map, random_edits(&map, seed, 12));
    }
}
