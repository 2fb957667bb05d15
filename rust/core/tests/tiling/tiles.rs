use std::sync::Arc;

use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::tiling::{
    Art, Lattice, MatchMode, PlacedTile, TerrainSet, TerrainTile, Tile, TileArt, TileBrush,
    Variants,
};
use dungeon_core::{Cell, Rect};

use crate::assert_picture;
use crate::support::{drawn, map_of};

/// A tile for each mask, whose bits are set where the terrain goes on. Its source is its mask.
fn terrain(mode: MatchMode, masks: impl Iterator<Item = u16>) -> Option<TileBrush> {
    let tile = |mask: u16| TerrainTile {
        tile: Tile { source: mask, ..Tile::default() },
        terrain: 0,
        pattern: std::array::from_fn(|bit| (mask >> bit & 1 == 1).then_some(0)),
        probability: 1.0,
    };
    let tiles: Vec<_> = masks.map(tile).collect();
    let bit_names = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];
    Some(TileBrush::Terrain(
        Arc::new(TerrainSet::new(mode, vec!["Rock".into()], bit_names, &tiles)),
        0,
    ))
}

fn masks(mode: MatchMode) -> impl Iterator<Item = u16> {
    let used: u16 = mode.bits().map(|bit| 1 << bit).sum();
    (0..256).filter(move |mask| mask & !used == 0)
}

fn letters(letters: &[(char, f64)]) -> Option<TileBrush> {
    let tile = |&(letter, weight)| (Tile { source: letter as u16, ..Tile::default() }, weight);
    Variants::new(letters.iter().map(tile)).map(TileBrush::Tiles)
}

fn lettered(placed: &PlacedTile) -> (Cell, char) {
    (placed.cell, char::from(placed.tile.source as u8))
}

#[test]
fn a_bit_is_set_where_every_cell_that_shares_it_has_the_terrain() {
    let map = map_of(&CaveLayout::default(), 3);
    for mode in [MatchMode::CornersAndSides, MatchMode::Corners, MatchMode::Sides] {
        let art = TileArt { floor: terrain(mode, masks(mode)), ..TileArt::default() };
        let painting = art.paint(&map).unwrap();
        assert_eq!(
            painting.ground.len(),
            map.cells().cells_where(|kind| kind.is_walkable()).count()
        );
        assert!(painting.warnings.is_empty());
        for PlacedTile { cell, tile } in painting.ground {
            let is_set = |&bit: &usize| {
                Rect::spanning(cell, cell + Cell::AROUND[bit]).cells().all(|at| map.is_walkable(at))
            };
            let mask: u16 = mode.bits().filter(is_set).map(|bit| 1 << bit).sum();
            assert_eq!(tile.source, mask, "{mode:?} at {cell}");
        }
    }
}

#[test]
fn substitutes_share_their_flaws_from_the_ends_of_a_corridor() {
    let map = drawn(
        "
        ......
        .####.
        <####.
        #####.
        #####>",
    );
    let floor = terrain(MatchMode::Corners, masks(MatchMode::Corners).skip(1));
    let painting = TileArt { floor, ..TileArt::default() }.paint(&map).unwrap();
    let corner = |placed: &PlacedTile| {
        placed.cell * 2 + Cell::AROUND[placed.tile.source.trailing_zeros() as usize]
    };
    let flawed: std::collections::BTreeSet<_> = painting.ground.iter().map(corner).collect();
    assert_eq!((painting.ground.len(), flawed.len()), (12, 6));
    assert_eq!(painting.warnings.len(), 1);
    assert!(painting.warnings[0].ends_with("draw:\n- a Rock tile with no peering bits"));
}

#[test]
fn a_door_tile_does_not_interrupt_the_floor() {
    let floor = terrain(MatchMode::Sides, masks(MatchMode::Sides));
    let art = TileArt { floor, door: letters(&[('+', 1.0)]), ..TileArt::default() };
    let ground = art.paint(&drawn("<.+.>")).unwrap().ground;
    let sources: Vec<_> = ground.iter().map(|placed| placed.tile.source).collect();
    assert_eq!(sources, [0b1, 0b10001, '+' as u16, 0b10001, 0b10000]);
}

#[test]
fn empty_brushes_fall_back_and_faces_look_down() {
    let map = drawn("<>+,,");
    let [floor, corridor, wall, wall_face] = ['f', 'c', 'w', 'F'].map(|one| letters(&[(one, 1.0)]));
    let art = TileArt { floor, corridor, wall, wall_face, ..TileArt::default() };
    let ground = art.paint(&map).unwrap().ground;
    assert_picture(
        &map,
        ground.iter().map(lettered),
        "
        wFFFFFw
        wffcccw
        wwwwwww",
    );
}

#[test]
fn a_seed_gives_the_same_variants_in_every_release() {
    let map = drawn("<.........\n.........>");
    let floor = letters(&[('a', 2.0), ('b', 1.0), ('c', 1.0)]);
    let ground = TileArt { floor, ..TileArt::default() }.paint(&map).unwrap().ground;
    assert_picture(
        &map,
        ground.iter().map(lettered),
        "............ .abaabbaaac. .baaaccacab. ............",
    );
}

#[test]
fn every_lattice_finds_its_way_back() {
    let stacked = [(false, false), (false, true), (true, false), (true, true)]
        .map(|(vertical, offset)| Lattice::Stacked { vertical, offset });
    for lattice in stacked.into_iter().chain([Lattice::StairsRight, Lattice::StairsDown]) {
        for cell in Rect::new(-5, -5, 11, 11).cells() {
            assert_eq!(lattice.to_map(lattice.to_layer(cell)), cell, "{lattice:?}");
        }
    }
}

#[test]
fn rock_can_run_past_the_edges_of_the_map() {
    let map = map_of(&CaveLayout::default(), 3);
    let mode = MatchMode::CornersAndSides;
    let rock = terrain(mode, masks(mode));
    for (solid_past_edges, separate_walls, floor_under_walls) in
        [(false, false, false), (true, false, false), (true, true, false), (true, false, true)]
    {
        let (wall, solid) = (rock.clone(), rock.clone());
        let art = TileArt { wall, solid, separate_walls, floor_under_walls, ..TileArt::default() };
        let tiles = TileArt { solid_past_edges, ..art }.paint(&map).unwrap().layers().concat();
        assert_eq!(tiles.len(), map.cells().cells_where(|kind| !kind.is_walkable()).count());
        let is_rock = |at| map.cells().get(at).map_or(solid_past_edges, |it| !it.is_walkable());
        for PlacedTile { cell, tile } in tiles {
            let is_set =
                |&bit: &usize| Rect::spanning(cell, cell + Cell::AROUND[bit]).cells().all(is_rock);
            let mask: u16 = mode.bits().filter(is_set).map(|bit| 1 << bit).sum();
            assert_eq!(tile.source, mask, "{cell}");
        }
    }
}
