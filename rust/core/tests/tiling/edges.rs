use dungeon_core::base::grid::Grid;
use dungeon_core::tiling::{Art, EdgeKit, ItemBrush, KitArt, MeshShape, Panel, Variants};
use dungeon_core::{Cell, Size};

use crate::support::drawn;

/// A wall, a door and a pillar after 0 to 3 quarter turns. Walls and doors point to their front.
const GLYPHS: [&str; 3] = ["v>^<", "DRUL", "oooo"];

fn brush(item: u16) -> ItemBrush {
    ItemBrush { items: Variants::new([(item, 1.0)]).unwrap(), quarter_turns: 0 }
}

fn panels() -> KitArt {
    let [wall, door] = [0, 1].map(|item| Some(Panel { brush: brush(item), back: None }));
    let edge_kit = EdgeKit { wall, door, pillar: Some(brush(2)) };
    KitArt { edge_kit, wall_height: 1, ..KitArt::default() }
}

#[test]
fn panels_face_the_floor_and_doors_stand_on_the_side_of_their_room() {
    let map = drawn(
        "
        #########
        #<.###.~#
        #..+,+.>#
        #########",
    );
    let mut grid = Grid::new(Size::new(15, 5), '.');
    for block in panels().paint(&map).unwrap().edges {
        let at = (block.cell - Cell::new(1, 1)) * 2 + block.edge.unwrap().spot.halves();
        assert_eq!(grid[at], '.', "{at} is doubled");
        grid[at] =
            GLYPHS[usize::from(block.item)].as_bytes()[usize::from(block.quarter_turns)].into();
    }
    let rows: Vec<String> = (0..5).map(|y| grid.row(y).iter().collect()).collect();
    let expected = "
        ov.vo.....ov.vo
        >...<.....>...<
        ....ov.v.vo....
        >...L.....R...<
        o^.^.^.^.^.^.^o";
    assert_eq!(rows, expected.split_whitespace().collect::<Vec<_>>());
}

fn boxes(list: &[[[f32; 3]; 2]]) -> MeshShape {
    MeshShape(list.iter().flat_map(|&bounds| MeshShape::of_box(bounds).0).collect())
}

#[test]
fn mouldings_do_not_count_as_the_face_but_decoration_clears_them() {
    let wall =
        boxes(&[[[-2.0, 0.0, -0.25], [2.0, 4.0, 0.25]], [[-2.0, 3.5, -0.5], [2.0, 4.0, 0.5]]]);
    assert_eq!((wall.face(), wall.panel_shift(4.0)), (Some(0.25), [0.0; 3]));
    let picture = |top| MeshShape::of_box([[-0.5, 2.0, 0.0], [0.5, top, 0.1]]);
    assert_eq!(
        [3.0, 3.9].map(|top| picture(top).distance_to_touch(&wall)),
        [Some(0.25), Some(0.5)]
    );
}

#[test]
fn an_opening_is_measured_between_its_sill_and_its_lintel() {
    let door = boxes(&[
        [[-2.0, 0.0, -0.2], [-0.5, 4.0, 0.2]],
        [[1.0, 0.0, -0.2], [2.0, 4.0, 0.2]],
        [[-2.0, 3.0, -0.2], [2.0, 4.0, 0.2]],
        [[-2.0, 0.0, -0.2], [2.0, 0.1, 0.2]],
    ]);
    assert_eq!(door.opening(4.0, [0.4, 2.0]), Some([-0.5, 1.0]));
    assert_eq!(door.opening(4.0, [0.4, 3.5]), None);
}
