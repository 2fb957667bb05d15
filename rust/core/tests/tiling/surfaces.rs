use std::sync::Arc;

use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::map::Surface;
use dungeon_core::tiling::{
    Art, Block, DEEP_WATER, Decoration, FloorKit, ITEMS_PER_SHEET, ItemBrush, KitArt, MatchMode,
    PlacedTile, Places, SurfaceArt, SurfaceSheet, TerrainSet, TerrainTile, Tile, TileArt,
    TileBrush, Variants,
};
use dungeon_core::{Cell, Map, Request, generate};

use crate::assert_picture;
use crate::support::drawn;

const RIVER: &str = "
    #########
    #<.~~~..#
    #..===..#
    #..~~~.>#
    #########
";

fn tiles(letter: char) -> Variants<Tile> {
    Variants::new([(Tile { source: letter as u16, ..Tile::default() }, 1.0)]).unwrap()
}

fn flat() -> TileArt {
    let brush = |letter| Some(TileBrush::Tiles(tiles(letter)));
    TileArt { floor: brush('f'), wall: brush('W'), wall_face: brush('F'), ..TileArt::default() }
}

fn items(letter: char) -> ItemBrush {
    ItemBrush { items: Variants::new([(letter as u16, 1.0)]).unwrap(), quarter_turns: 0 }
}

fn spatial() -> KitArt {
    KitArt { floor: Some(items('f')), wall: Some(items('W')), wall_height: 1, ..KitArt::default() }
}

fn lettered(tiles: &[PlacedTile]) -> impl Iterator<Item = (Cell, char)> {
    tiles.iter().map(|placed| (placed.cell, char::from(placed.tile.source as u8)))
}

fn lettered_blocks(blocks: &[Block]) -> impl Iterator<Item = (Cell, char)> {
    blocks.iter().map(|block| (block.cell, char::from(block.item as u8)))
}

fn digit(number: u16) -> char {
    char::from_digit(number.into(), 36).unwrap()
}

#[test]
fn a_brush_replaces_the_floor_and_the_built_in_art_lies_over_it() {
    let map = drawn(RIVER);
    let surfaces = vec![("water".into(), TileBrush::Tiles(tiles('w')))];
    let painting = TileArt { surfaces, ..flat() }.paint(&map).unwrap();
    let expected = "WFFFFFFFW  WffwwwffW  WfffffffW  WffwwwffW  WWWWWWWWW";
    assert_picture(&map, lettered(&painting.ground), expected);
    let built_in = painting.surface_art.iter().map(|it| (it.cell, digit(it.tile.source)));
    assert_picture(&map, built_in, ".........  .........  ...555...  .........  .........");
}

#[test]
fn floor_with_navigation_lies_only_under_what_is_walkable() {
    let map = drawn(RIVER);
    let painting = TileArt { floor_has_navigation: true, ..flat() }.paint(&map).unwrap();
    let expected = "WFFFFFFFW  Wff...ffW  WfffffffW  Wff...ffW  WWWWWWWWW";
    assert_picture(&map, lettered(&painting.ground), expected);
    let painting = KitArt { floor_has_navigation: true, ..spatial() }.paint(&map).unwrap();
    assert_picture(&map, lettered_blocks(&painting.ground), &expected.replace('F', "W"));
}

#[test]
fn a_lake_with_shores_of_its_own_goes_on_under_a_bridge() {
    let tile = |mask: u16| TerrainTile {
        tile: Tile { source: mask, ..Tile::default() },
        terrain: 0,
        pattern: std::array::from_fn(|bit| (mask >> bit & 1 == 1).then_some(0)),
        probability: 1.0,
    };
    let all: Vec<_> = (0..256).filter(|mask| mask & 0b1010_1010 == 0).map(tile).collect();
    let set = TerrainSet::new(MatchMode::Sides, vec!["Water".into()], [""; 8], &all);
    let surfaces = vec![("water".into(), TileBrush::Terrain(Arc::new(set), 0))];
    let painting = TileArt { surfaces, ..flat() }.paint(&drawn(RIVER)).unwrap();
    let mask =
        |x| painting.ground.iter().find(|it| it.cell == Cell::new(x, 1)).unwrap().tile.source;
    let (right, down, left) = (1, 4, 16);
    assert_eq!([3, 4, 5].map(mask), [right | down, right | down | left, down | left]);
    assert!(painting.warnings.is_empty());
}

#[test]
fn built_in_water_has_shores_toward_land_and_fades_into_shallows() {
    let map = drawn(
        "
        #########
        #<.:~~~~#
        #..:~~~~#
        #.......#
        #.~....>#
        #.......#
        #########
    ",
    );
    let painting = flat().paint(&map).unwrap();
    let tile =
        |x, y| painting.surface_art.iter().find(|it| it.cell == Cell::new(x, y)).unwrap().tile;
    assert_eq!(tile(2, 4), Tile::default(), "a lone cell is the first shape");
    assert_eq!((tile(4, 1).source, tile(5, 2).source), (DEEP_WATER, SurfaceSheet::Water as u16));
    let [column, row] = tile(7, 1).atlas;
    assert!((46..50).contains(&(row * 8 + column)), "it has no shore along a wall");
}

#[test]
fn a_bridge_runs_across_its_river_with_rails_and_water_under_it() {
    for (text, cell, turns) in
        [(RIVER, Cell::new(4, 2), 1), ("#####\n#.<.#\n#^=^#\n#.>.#\n#####", Cell::new(2, 2), 0)]
    {
        let map = drawn(text);
        let blocks = spatial().paint(&map).unwrap().surface_art;
        let here: Vec<_> = blocks.iter().filter(|block| block.cell == cell).collect();
        let sheets: Vec<_> = here.iter().map(|block| block.item / ITEMS_PER_SHEET).collect();
        let under = if turns == 1 { SurfaceSheet::Water } else { SurfaceSheet::Lava };
        assert_eq!(sheets, [8, under as u16, SurfaceSheet::Bridge as u16]);
        assert_eq!((here[2].item % ITEMS_PER_SHEET, here[2].quarter_turns), (3, turns));
        let surfaces = vec![("bridge".into(), items('b'))];
        let ground = KitArt { surfaces, ..spatial() }.paint(&map).unwrap().ground;
        let own = ground.iter().find(|block| block.cell == cell).unwrap();
        assert_eq!((own.item, own.quarter_turns), ('b' as u16, turns));
    }
}

#[test]
fn a_floor_kit_keeps_the_cells_that_carry_its_walls() {
    let map = drawn("#######\n#<.~~~#\n#..~~~#\n#>.~~~#\n#######");
    let kit =
        FloorKit { one_wall: Some(items('1')), corner: Some(items('2')), ..FloorKit::default() };
    let painting = KitArt { floor_kit: kit, wall: None, ..spatial() }.paint(&map).unwrap();
    let expected = ".......  .21112.  .1f..1.  .21112.  .......";
    assert_picture(&map, lettered_blocks(&painting.ground), expected);
}

#[test]
fn decoration_keeps_off_surfaces_and_takes_only_rock_for_a_wall() {
    let map = drawn("#######\n#<.;.>#\n#.....#\n#..~..#\n#.....#\n#.....#\n#######");
    let rule = Decoration {
        brush: tiles('x'),
        places: Places::ALONG_WALLS,
        density: 1.0,
        is_obstacle: false,
    };
    let painting = TileArt { decorations: vec![rule], ..flat() }.paint(&map).unwrap();
    let expected = ".......  ..x.x..  .x...x.  .x...x.  .x...x.  .xxxxx.  .......";
    assert_picture(&map, lettered(&painting.decoration), expected);
}

#[test]
fn only_a_surface_that_differs_from_the_built_in_one_needs_a_copy() {
    let surface_types = vec![Surface::new("ice", '%'), Surface::new("water", '~')];
    let request = Request::new(DrawnLayout::new("#######\n#<%~>^#\n#######"), 1);
    let map: Map = generate(&Request { surface_types, ..request }).unwrap();
    let arts: Vec<_> = SurfaceArt::of(&map).iter().map(|it| (it.sheet, it.is_copy())).collect();
    let (ice, lava, water) = (SurfaceSheet::Patch, SurfaceSheet::Lava, SurfaceSheet::Water);
    assert_eq!(arts, [(ice, true), (lava, false), (water, true)]);
}
