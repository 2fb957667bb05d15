use std::collections::BTreeSet;

use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::tiling::{Art, Decoration, Places, Tile, TileArt, Variants};
use dungeon_core::{Cell, CellKind, Map};

use crate::assert_picture;
use crate::support::{drawn, map_of};

fn scattered(map: &Map, places: Places, density: f64, is_obstacle: bool) -> BTreeSet<Cell> {
    let brush = Variants::new([(Tile::default(), 1.0)]).unwrap();
    let decorations = vec![Decoration { brush, places, density, is_obstacle }];
    let painting = TileArt { decorations, ..TileArt::default() }.paint(map).unwrap();
    painting.decoration.iter().map(|placed| placed.cell).collect()
}

#[test]
fn each_place_has_its_cells() {
    let map = drawn(
        "
        #########
        #<..#####
        #...+,,,#
        #..>#####
        #########",
    );
    for (places, expected) in [
        (Places::ROOMS, "......... ..xx..... .xxx..... .xx...... ........."),
        (Places::ALONG_WALLS, "......... ..xx..... .x....... .xx...... ........."),
        (Places::CORNERS, "......... ...x..... ......... .x....... ........."),
        (Places::CORRIDORS, "......... ......... .....xxx. ......... ........."),
        (Places::DEAD_ENDS, "......... ......... .....xxx. ......... ........."),
        (Places::WALLS, ".xxx..... x...xxxx. x.......x x...xxxx. .xxx....."),
    ] {
        let marks = scattered(&map, places, 1.0, false).into_iter().map(|cell| (cell, 'x'));
        assert_picture(&map, marks, expected);
    }
}

#[test]
fn density_is_the_share_of_cells_and_raising_it_only_adds() {
    let map = drawn(&format!("{}\n", ".".repeat(100)).repeat(100));
    let [none, few, many] =
        [0.0, 0.1, 0.5].map(|share| scattered(&map, Places::ROOMS, share, false));
    assert!(none.is_empty() && few.is_subset(&many));
    assert!((900..1100).contains(&few.len()) && (4800..5200).contains(&many.len()));
}

#[test]
fn a_seed_gives_the_same_decoration_in_every_release() {
    let map = drawn("<.........\n.........>");
    let marks = scattered(&map, Places::ROOMS, 0.5, false).into_iter().map(|cell| (cell, 'x'));
    assert_picture(&map, marks, "............ ..x.x..xxxx. ....x.x.x... ............");
}

#[test]
fn obstacles_cut_off_nothing_and_leave_doors_and_spawns_clear() {
    for seed in 0..20 {
        let bsp = map_of(&BspLayout::default(), seed);
        for map in [bsp, map_of(&CaveLayout::default(), seed), map_of(&MazeLayout::default(), seed)]
        {
            let obstacles = scattered(&map, Places(63), [0.3, 1.0][seed as usize % 2], true);
            let floor: BTreeSet<_> = map.cells().cells_where(CellKind::is_walkable).collect();
            let mut unreached = &floor - &obstacles;
            assert!(unreached.len() < floor.len());
            assert!(map.spawns().iter().all(|spawn| unreached.contains(&spawn.cell())));
            assert!(obstacles.iter().all(|&cell| map.cell(cell) != CellKind::Door));
            let mut frontier = vec![map.start()];
            while let Some(cell) = frontier.pop() {
                frontier.extend(cell.neighbors().into_iter().filter(|next| unreached.remove(next)));
            }
            assert!(unreached.is_empty(), "seed {seed} cuts off {unreached:?}");
        }
    }
}
