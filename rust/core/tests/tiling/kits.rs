use dungeon_core::Cell;
use dungeon_core::tiling::{Art, Block, ItemBrush, KitArt, Variants, WallKit};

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
