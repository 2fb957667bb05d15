use dungeon_core::tiling::{Art, Block, ItemBrush, KitArt, Variants, WallKit};
use dungeon_core::{Cell, Map};

use crate::assert_picture;
use crate::support::drawn;

/// Each item after 0 to 3 quarter turns.
const GLYPHS: [&str; 7] = ["─│─│", "┐┌└┘", "┬├┴┤", "┼┼┼┼", "╴╷╶╵", "oooo", "═║═║"];

fn brush(item: u16) -> Option<ItemBrush> {
    Variants::new([(item, 1.0)]).map(|items| ItemBrush { items, quarter_turns: 0 })
}

fn glyph(block: &Block) -> (Cell, char) {
    (block.cell, GLYPHS[usize::from(block.item)].chars().nth(block.quarter_turns.into()).unwrap())
}

fn thin_walls() -> KitArt {
    let [straight, corner, t, cross, end, pillar, door] = [0, 1, 2, 3, 4, 5, 6].map(brush);
    let wall_kit = WallKit { straight, corner, t, cross, end, pillar };
    KitArt { floor: brush(9), door, wall_kit, wall_height: 1, ..KitArt::default() }
}

#[test]
fn thin_walls_join_each_other_and_their_doors() {
    let map = drawn(
        "
        ###########
        #<..#.....#
        #...+...#.#
        #...#.....#
        ##+####...#
        #...#....>#
        ###########",
    );
    let painting = thin_walls().paint(&map).unwrap();
    assert_eq!(painting.ground.len(), map.size().area());
    assert_picture(
        &map,
        painting.walls.iter().map(glyph),
        "
        ┌───┬─────┐
        │...│.....│
        │...║...o.│
        │...│.....│
        ├─═─┼─╴...│
        │...│.....│
        └───┴─────┘",
    );
}

#[test]
fn a_thick_mass_gets_an_outline() {
    let map = drawn(
        "
        <......
        .#####.
        .#####.
        ......>",
    );
    assert_picture(
        &map,
        thin_walls().paint(&map).unwrap().walls.iter().map(glyph),
        "
        ┌───────┐
        │.......│
        │.┌───┐.│
        │.└───┘.│
        │.......│
        └───────┘",
    );
}

#[test]
fn a_straight_wall_serves_as_an_end_or_a_pillar_but_not_as_a_corner() {
    let map = drawn("<.#...\n....#.\n.....>");
    let mut art = thin_walls();
    (art.wall_kit.end, art.wall_kit.pillar) = (None, None);
    let painting = art.paint(&map).unwrap();
    assert!(painting.warnings.is_empty());
    assert_picture(
        &map,
        painting.walls.iter().map(glyph),
        "
        ┌──┬───┐
        │..│...│
        │....─.│
        │......│
        └──────┘",
    );
    art.wall_kit.corner = None;
    assert!(art.paint(&map).unwrap().warnings[0].contains("needs wall_corner_brush."));
}

/// The kit's own pieces, and the arms, which are drawn like ends.
fn with_arms(map: &Map, t: bool, cross: bool) -> [Vec<(Cell, char)>; 2] {
    let mut art = KitArt { wall_arm: brush(4), ..thin_walls() };
    art.wall_kit.t.take_if(|_| !t);
    art.wall_kit.cross.take_if(|_| !cross);
    let painting = art.paint(map).unwrap();
    assert!(painting.warnings.is_empty());
    [painting.walls, painting.edges].map(|blocks| blocks.iter().map(glyph).collect())
}

#[test]
fn arms_complete_a_kit_without_a_t_or_a_cross() {
    let map = drawn("#####\n#<#.#\n#+#+#\n#.+>#\n#####");
    let at = |marks: &[(Cell, char)], x, y| -> String {
        marks.iter().filter(|it| it.0 == Cell::new(x, y)).map(|it| it.1).collect()
    };
    let junctions = |t, cross| {
        let marks = with_arms(&map, t, cross).concat();
        [(2, 0), (0, 2), (2, 2), (4, 2), (2, 4)].map(|(x, y)| at(&marks, x, y)).join(" ")
    };
    assert_eq!(junctions(true, true), "┬ ├ ┼ ┤ ┴");
    assert_eq!(junctions(true, false), "┬ ├ ┬╵ ┤ ┴");
    assert_eq!(junctions(false, false), "─╷ │╶ ─╷╵ │╴ ─╵");
}

#[test]
fn a_closed_secret_door_has_the_pieces_of_a_plain_wall_and_arms_behind_them() {
    let art = KitArt { wall_arm: brush(4), ..thin_walls() };
    let room = "#########\n#<.....>#\n#.......#\n";
    let wall = |map: &Map| -> Vec<_> {
        art.paint(map).unwrap().walls.into_iter().filter(|block| block.cell.y == 3).collect()
    };
    let plain = wall(&drawn(&format!("{room}#########")));
    // In the middle of the wall, and beside the room's corner.
    for x in [4, 1] {
        let row = |symbol| format!("{}{symbol}{}\n", "#".repeat(x), "#".repeat(8 - x));
        let map = drawn(&[room, &row('S'), &row(','), &row(','), &row('#')].concat());
        assert_eq!(wall(&map), plain);
        let arms: Vec<_> = art.paint(&map).unwrap().edges.iter().map(glyph).collect();
        assert_eq!(arms, [-1, 1].map(|side| (Cell::new(x as i32 + side, 3), '╷')));
    }
}
