//! The chunks of a world: their looks and meshes across borders, and their saved changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::world::{World, WorldSettings};
use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::query::navigation::{NavigationFloor, NavigationMesh};
use dungeon_core::tiling::{Block, PieceArt, PlacedTile, Tile};
use dungeon_core::world::{WorldCells, WorldChanges};
use dungeon_core::{Cell, CellKind, Rect, Request, Size};

use crate::painting::{kit_arts, paint, three_quarter_art, tile_art, without_decoration};
use crate::{drawn, random_edits};

const SIDE: i32 = 24;

fn world(layout: Arc<dyn Layout>, seed: i64) -> World {
    let request = Request::of_shared(layout, seed);
    World::new(WorldSettings { request, chunk_size: Size::square(SIDE), ..Default::default() })
        .unwrap()
}

/// Without doors, whose facing depends on where a map starts.
fn worlds(seed: i64) -> [World; 3] {
    [
        world(Arc::new(BspLayout { doors: false, ..BspLayout::default() }), seed),
        world(Arc::new(CaveLayout::default()), seed),
        world(Arc::new(MazeLayout { doors: false, ..MazeLayout::default() }), seed),
    ]
}

fn map(world: &World, chunk: Cell) -> EditedMap {
    world.make_chunk(chunk, &mut ()).unwrap().into()
}

fn among_neighbors(world: &World, chunk: Cell) -> EditedMap {
    map(world, chunk).among(|offset| Some(map(world, chunk + offset)))
}

/// The cells of `rect` as one drawn map.
fn stitched(world: &World, rect: Rect) -> EditedMap {
    let mut cells = WorldCells::new(world.grid());
    Rect::new(-1, -1, 3, 3).cells().for_each(|chunk| cells.insert(chunk, map(world, chunk)));
    let symbol = |cell| match cells.cell(cell) {
        CellKind::Room => '.',
        CellKind::Corridor => ',',
        _ => '#',
    };
    let row = |y| (rect.x..rect.right()).map(|x| symbol(Cell::new(x, y))).collect::<String>();
    drawn(&(rect.y..rect.bottom()).map(row).collect::<Vec<_>>().join("\n"))
}

/// `plain` gives what is painted on a cell, apart from the cell and the random variant.
fn check_like_one_map<A: PieceArt, T: PartialEq + std::fmt::Debug>(
    art: &A,
    [chunk, whole]: [&EditedMap; 2],
    corner: Cell,
    plain: fn(&A::Painted) -> T,
) {
    let [own, whole_layers] = [chunk, whole].map(|map| without_decoration::<A>(paint(art, map)));
    for (own, whole_layer) in own.iter().zip(&whole_layers) {
        assert!(own.keys().all(|&cell| chunk.bounds().contains(cell)));
        for cell in chunk.bounds().cells() {
            let lists = [own.get(&cell), whole_layer.get(&(cell - corner))];
            let [own, other] =
                lists.map(|it| it.into_iter().flatten().map(plain).collect::<Vec<_>>());
            assert_eq!(own, other, "{cell} in\n{}", chunk.whole().to_text());
        }
    }
}

#[test]
fn a_chunk_is_painted_as_if_it_was_part_of_one_large_map() {
    let rect = Rect::new(0, 0, SIDE, SIDE).grown(SIDE + 8);
    let tile_arts =
        [tile_art(|_| true, false), tile_art(|_| true, true), three_quarter_art(|_| true, 2)];
    for world in (0..3).flat_map(worlds) {
        let maps = [&among_neighbors(&world, Cell::default()), &stitched(&world, rect)];
        let tile = |it: &PlacedTile| Tile { alternative: 0, ..it.tile };
        tile_arts.iter().for_each(|art| check_like_one_map(art, maps, rect.top_left(), tile));
        let block = |it: &Block| (it.item % 100, it.level, it.quarter_turns, it.edge);
        kit_arts().iter().for_each(|art| check_like_one_map(art, maps, rect.top_left(), block));
    }
}

#[test]
fn the_meshes_of_two_neighbours_have_the_same_edges_where_they_meet() {
    for (world, radius) in (0..4).flat_map(worlds).zip([0.25, 0.375].into_iter().cycle()) {
        let edges_on = |chunk: Cell, line: f32| {
            let mesh = NavigationMesh::of_chunk(
                &among_neighbors(&world, chunk),
                &[],
                radius,
                |map, it| NavigationFloor::new(map, it, [radius; 2]),
            );
            let mut edges = BTreeSet::new();
            for polygon in &mesh.polygons {
                let corners = &mesh.vertices[polygon.start as usize..polygon.end as usize];
                let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
                let on_line = pairs.filter(|(a, b)| a[0] == line && b[0] == line);
                edges.extend(
                    on_line.map(|(a, b)| [a[1].min(b[1]), a[1].max(b[1])].map(f32::to_bits)),
                );
            }
            edges
        };
        let left = edges_on(Cell::new(-1, 0), SIDE as f32 + radius as f32);
        assert!(!left.is_empty() && left.is_subset(&edges_on(Cell::default(), radius as f32)));
    }
}

#[test]
fn saved_changes_give_the_same_chunks_and_grow_only_with_the_changes() {
    for (seed, world) in (0..4).flat_map(|seed| worlds(seed).map(|it| (seed, it))) {
        let (chunk, none) = (Cell::new(-1_200_000, 7), WorldChanges::new(&world));
        let mut changes = none.clone();
        changes.record_edits(&map(&world, Cell::default()));
        assert_eq!(changes.to_json(), none.to_json());
        // The world does not know the surface "cold".
        let edits = random_edits(&map(&world, chunk), seed, 30).into_iter().map(|it| it.map);
        let known = edits.take_while(|it| it.surface_types().iter().all(|it| it.id != "cold"));
        for edited in known {
            changes.record_edits(&edited);
            let loaded = none.read_json(&changes.to_json().unwrap()).unwrap();
            let restored = loaded.restore(world.make_chunk(chunk, &mut ()).unwrap());
            assert_eq!(restored.whole().to_text(), edited.whole().to_text());
            assert!(edited.bounds().cells().all(|it| restored.area_at(it) == edited.area_at(it)));
        }
    }
}

#[test]
fn changes_that_are_damaged_or_from_another_world_are_refused_with_their_cause() {
    let text = include_str!("../../../fuzz/world_seeds/changes.json");
    let none = WorldChanges::new(&world(Arc::new(BspLayout::default()), 0));
    let saved = none.read_json(text).unwrap().to_json().unwrap();
    for (bad, cause) in [
        (text.replace("\"seed\":\"0\"", "\"seed\":\"5\""), "with seed 5"),
        (text.replace("[24,24]", "[24,32]"), "chunk_size (24, 32)"),
        (text.replace("\"format_version\":1", "\"format_version\":2"), "Update the addon"),
        (text.replace("[-1,0]", "[0,0]"), "listed twice"),
        (text.replace("[20,0,4,1]", "[21,0,4,1]"), "edits[0]"),
        (text.replace("water", "jam"), "jam"),
        (saved.replace("water", "lava"), "checksum"),
        (saved[..saved.len() / 2].to_owned(), "damaged"),
    ] {
        let error = none.read_json(&bad).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_seed_keeps_its_world() {
    let layouts: [Arc<dyn Layout>; 6] = [
        Arc::new(BspLayout::default()),
        Arc::new(CaveLayout::default()),
        Arc::new(ConnectorLayout::default()),
        Arc::new(MazeLayout::default()),
        Arc::new(RoomGridLayout::default()),
        Arc::new(WalkerLayout::default()),
    ];
    let lines = layouts.map(|layout| {
        let (name, population) = (layout.name(), Some(Population::default()));
        let request = Request { population, ..Request::of_shared(layout, 1) };
        let world = World::new(WorldSettings { request, ..Default::default() }).unwrap();
        let chunks = [(0, 0), (-1, 2), (1_000_001, -3_000_000)].map(|(x, y)| Cell::new(x, y));
        format!("{name} {:?}", chunks.map(|chunk| map(&world, chunk).original().fingerprint()))
    });
    insta::assert_snapshot!(lines.join("\n"));
}
