//! Walls in three-quarter view.

use std::sync::Arc;

use dungeon_core::Cell;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::tiling::{
    Art, MatchMode, PlacedTile, TerrainSet, TerrainTile, Tile, TileArt, TileBrush, Variants,
};

use crate::assert_picture;
use crate::support::{drawn, map_of};

const HALLS: &str = "
    ##########
    ##########
    ##########
    ######,,,#
    #<.......#
    #..#..####
    #.....####
    ####+#####
    #.....+,>#
    ##########";

fn brush(letter: char) -> Option<TileBrush> {
    let tile = Tile { source: letter as u16, ..Tile::default() };
    Variants::new([(tile, 1.0)]).map(TileBrush::Tiles)
}

fn letters(tiles: &[PlacedTile]) -> impl Iterator<Item = (Cell, char)> {
    tiles.iter().map(|it| (it.cell, it.tile.source as u8 as char))
}

fn art(face_height: u8) -> TileArt {
    let [floor, wall, wall_face, wall_face_middle, wall_face_upper, wall_face_thin] =
        ['_', '^', 'L', 'M', 'U', 't'].map(brush);
    let rows = TileArt { wall_face_middle, wall_face_upper, wall_face_thin, ..TileArt::default() };
    TileArt { floor, wall, wall_face, face_height, ..rows }
}

#[test]
fn a_face_is_as_high_as_its_wall_allows_and_has_a_top() {
    let map = drawn(HALLS);
    let painting = art(3).paint(&map).unwrap();
    assert_picture(
        &map,
        letters(&painting.walls),
        "
        ^^^^^^^^^^
        ^UUUUUUUU^
        ^MMMMMLLL^
        ^LLLLL...^
        ^........^
        ^..t..^^^^
        ^.....UUU^
        ^ttt.tLLL^
        ^........^
        ^^^^^^^^^^",
    );
    assert!(painting.ground.iter().all(|it| map.is_walkable(it.cell)));
}

#[test]
fn an_empty_row_takes_the_nearest_brush() {
    let map = drawn("####\n####\n####\n####\n#<>#\n#..#\n####");
    let column = |art: TileArt| -> String {
        letters(&art.paint(&map).unwrap().walls).filter(|it| it.0.x == 1).map(|it| it.1).collect()
    };
    assert_eq!(column(art(1)), "^L^");
    assert_eq!(column(art(2)), "^UL^");
    assert_eq!(column(TileArt { wall_face_middle: None, ..art(3) }), "^UUL^");
    assert_eq!(column(TileArt { wall_face_upper: None, ..art(3) }), "^MML^");
    assert_eq!(
        column(TileArt { wall_face_middle: None, wall_face_upper: None, ..art(3) }),
        "^LLL^"
    );
}

#[test]
fn a_door_gets_the_brush_of_its_direction() {
    let map = drawn(HALLS);
    for face_height in [0, 2] {
        let doors = |side_door| -> String {
            let art = TileArt { door: brush('D'), side_door, ..art(face_height) };
            let ground = art.paint(&map).unwrap().ground;
            letters(&ground).map(|it| it.1).filter(|it| "DS".contains(*it)).collect()
        };
        assert_eq!([doors(brush('S')), doors(None)], ["DS", "DD"]);
    }
}

#[test]
fn the_sixteen_tiles_of_a_rectangle_are_enough_for_a_face_terrain() {
    let tile = |sides: u16| {
        let has = |bit: usize| sides >> (bit / 2 % 4) & 1 == 1;
        let pattern = std::array::from_fn(|bit| (has(bit) && has(bit + 1)).then_some(0));
        TerrainTile { tile: Tile::default(), terrain: 0, pattern, probability: 1.0 }
    };
    let tiles: Vec<_> = (0..16).map(tile).collect();
    let set = TerrainSet::new(MatchMode::CornersAndSides, vec!["face".into()], [""; 8], &tiles);
    let wall_face = Some(TileBrush::Terrain(Arc::new(set), 0));
    for seed in 0..6 {
        let face_height = 1 + seed as u8 % 3;
        let art = TileArt {
            wall: brush('^'),
            wall_face: wall_face.clone(),
            face_height,
            ..TileArt::default()
        };
        for map in [map_of(&CaveLayout::default(), seed), map_of(&MazeLayout::default(), seed)] {
            let painting = art.paint(&map).unwrap();
            assert_eq!(painting.warnings, [""; 0]);
            assert!(painting.walls.iter().all(|it| map.is_rock(it.cell)));
        }
    }
}
