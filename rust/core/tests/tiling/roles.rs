//! The themes of roles.

use std::sync::Arc;

use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::tiling::{
    Art, Decoration, ItemBrush, KitArt, MatchMode, Places, TerrainSet, TerrainTile, Tile, TileArt,
    TileBrush, Variants,
};
use dungeon_core::{Cell, Map, Request, generate};

use crate::assert_picture;

/// The start's room has the role.
fn map() -> Map {
    let text = "
        #########
        #...#..>#
        #...+...#
        ##+######
        #<..#####
        #...#####
        #########";
    let roles = vec![Role::new("camp", Location::Start)];
    generate(&Request { roles, ..Request::new(DrawnLayout::new(text), 1) }).unwrap()
}

fn letter(letter: char) -> Option<Variants<Tile>> {
    Variants::new([(Tile { source: letter as u16, ..Tile::default() }, 1.0)])
}

#[test]
fn a_role_paints_its_floor_walls_and_door_and_empty_brushes_fall_back() {
    let brush = |it| letter(it).map(TileBrush::Tiles);
    let camp =
        TileArt { floor: brush('F'), wall: brush('W'), door: brush('D'), ..TileArt::default() };
    let art = TileArt {
        floor: brush('f'),
        wall: brush('w'),
        wall_face: brush('='),
        door: brush('d'),
        roles: vec![("other".into(), TileArt::default()), ("camp".into(), camp)],
        ..TileArt::default()
    };
    let tiles = art.paint(&map()).unwrap().ground;
    assert_picture(
        &map(),
        tiles.iter().map(|it| (it.cell, char::from(it.tile.source as u8))),
        "
        w===w===w
        wfff=fffw
        wfffdfffw
        W=D=Wwwww
        WFFFW....
        WFFFW....
        WWWWW....",
    );
}

/// Terrains 0 and 1, each with a tile for every mix of those edges and its own. A tile's source is its
/// terrain, and its atlas x is its upper edge plus 1, or 0 for no terrain.
fn floors(edges_of_1: &[Option<i32>]) -> TileArt {
    let mut tiles = Vec::new();
    for (terrain, edges) in [(0, &[Some(0), None][..]), (1, edges_of_1)] {
        for mix in 0..edges.len().pow(4) {
            let edge = |side: usize| edges[mix / edges.len().pow(side as u32) % edges.len()];
            let pattern = std::array::from_fn(|bit| edge(bit / 2).filter(|_| bit % 2 == 0));
            let code = |side| edge(side).map_or(0, |it| it as u16 + 1);
            let tile = Tile { source: terrain as u16, atlas: [code(3), code(1)], alternative: 0 };
            tiles.push(TerrainTile { tile, terrain, pattern, probability: 1.0 });
        }
    }
    let set = Arc::new(TerrainSet::new(MatchMode::Sides, Vec::new(), [""; 8], &tiles));
    let [stone, carpet] = [0, 1].map(|it| Some(TileBrush::Terrain(set.clone(), it)));
    let camp = TileArt { floor: carpet, ..TileArt::default() };
    TileArt { floor: stone, roles: vec![("camp".into(), camp)], ..TileArt::default() }
}

/// The terrain, the upper edge and the lower edge of the door cell and of the cell above it.
fn at_door(art: &TileArt) -> [(u16, [u16; 2]); 2] {
    let painting = art.paint(&map()).unwrap();
    assert_eq!(painting.warnings, [""; 0]);
    let tile = |y| painting.ground.iter().find(|it| it.cell == Cell::new(2, y)).unwrap().tile;
    [3, 2].map(|y| (tile(y).source, tile(y).atlas))
}

#[test]
fn terrains_meet_at_the_door_with_their_transition_tiles() {
    assert_eq!(at_door(&floors(&[Some(1), None, Some(0)])), [(1, [1, 2]), (0, [1, 1])]);
}

#[test]
fn terrains_without_transitions_draw_no_edge_across_the_door() {
    assert_eq!(at_door(&floors(&[Some(1), None])), [(1, [2, 2]), (0, [1, 1])]);
}

#[test]
fn a_role_has_its_own_meshes_and_decoration() {
    let brush = |it: char| {
        Variants::new([(it as u16, 1.0)]).map(|items| ItemBrush { items, quarter_turns: 0 })
    };
    let scattered = |it| {
        vec![Decoration {
            brush: brush(it).unwrap(),
            places: Places::ROOMS,
            density: 1.0,
            is_obstacle: false,
        }]
    };
    let camp = KitArt { wall: brush('W'), decorations: scattered('X'), ..KitArt::default() };
    let art = KitArt {
        floor: brush('f'),
        wall: brush('w'),
        wall_height: 1,
        decorations: scattered('x'),
        roles: vec![("camp".into(), camp)],
        ..KitArt::default()
    };
    let painting = art.paint(&map()).unwrap();
    let blocks = painting.ground.iter().chain(&painting.decoration);
    assert_picture(
        &map(),
        blocks.map(|it| (it.cell, char::from(it.item as u8))),
        "
        wwwwwwwww
        wxxxwxxfw
        wxxxfxxxw
        WWfWWwwww
        WfXXW....
        WXXXW....
        WWWWW....",
    );
}
