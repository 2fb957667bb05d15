mod support;

use std::collections::BTreeMap;

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::map::{CellReader, EditedMap, MapEdit};
use dungeon_core::query::navigation::{
    DoorShape, NavigationFloor, NavigationMesh, NavigationParts, WallShapes,
};
use dungeon_core::{Cell, Map, Rect};
use support::{drawn, map_of};

fn outlines(mesh: &NavigationMesh) -> impl Iterator<Item = &[[f32; 2]]> {
    mesh.polygons.iter().map(|range| &mesh.vertices[range.start as usize..range.end as usize])
}

/// How many polygons hold the point. The second vertex is a polygon's top left.
fn depth_at(mesh: &NavigationMesh, [x, y]: [f32; 2]) -> usize {
    let holds = |outline: &&[[f32; 2]]| {
        let [right, bottom] =
            [0, 1].map(|axis| outline.iter().map(|at| at[axis]).fold(0.0, f32::max));
        (outline[1][0]..right).contains(&x) && (outline[1][1]..bottom).contains(&y)
    };
    outlines(mesh).filter(holds).count()
}

fn fits(map: &Map, [x, y]: [f32; 2], radius: [f64; 2]) -> bool {
    let [rx, ry] = radius.map(|radius| radius as f32);
    let cell = |x: f32, y: f32| Cell::new(x.floor() as i32, y.floor() as i32);
    Rect::spanning(cell(x - rx, y - ry), cell(x + rx, y + ry)).cells().all(|at| map.is_walkable(at))
}

#[test]
fn the_mesh_is_exactly_where_the_agent_fits_and_its_polygons_share_whole_edges() {
    let cave = CaveLayout { frame: Frame::new(24, 18), fill: 0.45, ..CaveLayout::default() };
    for (seed, radius) in (0..).zip([[0.0; 2], [0.25; 2], [0.5; 2], [0.375, 0.75], [1.25; 2]]) {
        let map = map_of(&cave, seed);
        let mesh = NavigationMesh::new(&map, &[], radius);
        check_mesh(&map, &mesh, radius, 8);
    }
}

#[test]
fn parts_follow_edits_and_share_whole_edges_with_each_other() {
    let cave = CaveLayout { frame: Frame::new(42, 40), fill: 0.42, ..CaveLayout::default() };
    for (seed, radius) in (0..).zip([[0.0; 2], [0.25; 2], [0.5, 0.75], [1.25; 2]]) {
        let mut map = EditedMap::from(map_of(&cave, seed));
        let mut parts = NavigationParts::new(NavigationFloor::new(map.whole(), &[], radius));
        let mut meshes: BTreeMap<_, _> = parts.rebuild(usize::MAX).into_iter().collect();
        let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
        for _ in 0..150 {
            let cell = Cell::new(rng.between(1, 40), rng.between(28, 36));
            let cell = if rng.chance(0.5) && cell.x < 39 { cell.transposed() } else { cell };
            let edit = if rng.chance(0.8) { MapEdit::Dig } else { MapEdit::Fill };
            map = map.edit(&[cell], &edit).map_or(map, |result| result.map);
            parts.set_open(cell, map.is_walkable(cell));
            meshes.extend(parts.rebuild(usize::MAX));
        }
        check_mesh(map.whole(), &joined(&meshes), radius, 4);
    }
}

fn joined(parts: &BTreeMap<Cell, NavigationMesh>) -> NavigationMesh {
    let mut all = NavigationMesh::default();
    for outline in parts.values().flat_map(outlines) {
        let first = all.vertices.len() as u32;
        all.vertices.extend(outline);
        all.polygons.push(first..all.vertices.len() as u32);
    }
    all
}

/// For cells of 4 by 4. The opening is not in the middle.
fn thick_walls(doors_are_on_edges: bool) -> WallShapes {
    let door = Some(DoorShape { opening: [-0.5, 1.5], depth: [-0.25, 0.5] });
    WallShapes { cell_size: [4.0; 2], inset: 0.25, pillar: 0.75, door, doors_are_on_edges }
}

#[test]
fn the_mesh_keeps_off_walls_pillars_and_jambs() {
    let map = drawn("#####\n#<..#\n##+##\n##,##\n##>##\n#####");
    let mesh_of = |on_edges, radius| {
        let floor = NavigationFloor::new(&map, &[], [radius; 2]);
        NavigationMesh::of_floor(&floor.with_walls(&map, &thick_walls(on_edges)), &map)
    };
    // From where to where a row is free, in sixteenths of a cell.
    let span = |mesh: &NavigationMesh, y: f32| {
        let free: Vec<_> = (0..80).filter(|&x| depth_at(mesh, [x as f32 / 16.0, y]) > 0).collect();
        (free[0], free[free.len() - 1] + 1)
    };
    let [in_cell, on_edge] = [false, true].map(|on_edges| mesh_of(on_edges, 0.125));
    assert_eq!(
        [1.5, 2.0, 2.5, 3.5].map(|y| span(&in_cell, y)),
        [(19, 61), (37, 43), (40, 44), (35, 45)]
    );
    assert_eq!([2.0, 2.5].map(|y| span(&on_edge, y)), [(37, 40), (35, 45)], "it faces the room");
    assert_eq!((in_cell.cut_off, in_cell.spacing), (None, [0.0625; 2]));
    assert!(mesh_of(false, 0.25).cut_off.is_some(), "the agent is as wide as the opening");
}

#[test]
fn parts_with_thick_walls_cover_what_the_whole_mesh_does() {
    let layout = BspLayout { frame: Frame::new(44, 40), ..BspLayout::default() };
    for (seed, on_edges) in [(0, false), (1, true)] {
        let mut map = EditedMap::from(map_of(&layout, seed));
        let floor_of = |map: &Map| {
            NavigationFloor::new(map, &[], [0.125; 2]).with_walls(map, &thick_walls(on_edges))
        };
        let mut parts = NavigationParts::new(floor_of(map.whole()));
        let mut meshes: BTreeMap<_, _> = parts.rebuild(usize::MAX).into_iter().collect();
        let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
        let doors = map.original().doors().iter().flat_map(|it| it.rect.top_left().neighbors());
        let doors: Vec<_> = doors.step_by(3).collect();
        let near_seam = (0..100).map(|_| Cell::new(rng.between(28, 36), rng.between(1, 38)));
        for (step, cell) in near_seam.chain(doors).enumerate() {
            let edit = if step % 3 > 0 { MapEdit::Dig } else { MapEdit::Fill };
            map = map.edit(&[cell], &edit).map_or(map, |result| result.map);
            parts.set_open(cell, map.is_walkable(cell));
            parts.update_walls(&map, cell);
            meshes.extend(parts.rebuild(usize::MAX));
        }
        let whole = NavigationMesh::of_floor(&floor_of(map.whole()), map.whole());
        let all = joined(&meshes);
        assert!(coverage(&all) == coverage(&whole), "seed {seed}");
        check_shared_edges(&all);
    }
}

/// The sixteenths of cells in the polygons, sorted.
fn coverage(mesh: &NavigationMesh) -> Vec<Cell> {
    let inside = |outline: &[[f32; 2]]| {
        let corners =
            outline.iter().map(|at| Cell::new((at[0] * 16.0) as i32, (at[1] * 16.0) as i32));
        let Rect { x, y, width, height } = corners.map(Rect::of).reduce(Rect::union).unwrap();
        Rect::new(x, y, width - 1, height - 1).cells()
    };
    let mut all: Vec<_> = outlines(mesh).flat_map(inside).collect();
    all.sort_unstable();
    all
}

#[test]
fn what_an_edit_has_cut_off_is_no_fault_of_the_radius() {
    let map = EditedMap::from(drawn("...###...\n.<.+,+.>.\n...###..."));
    let map = map.edit(&[Cell::new(5, 2)], &MapEdit::Fill).unwrap().map;
    assert_eq!(map.whole().distance(map.whole().exit()), None);
    assert_eq!(NavigationMesh::new(map.whole(), &[], [0.25; 2]).cut_off, None);
}

/// Tries that many points along each side of a cell.
fn check_mesh(map: &Map, mesh: &NavigationMesh, radius: [f64; 2], points: i32) {
    for at in Rect::new(0, 0, map.size().width * points, map.size().height * points).cells() {
        let point = [at.x, at.y].map(|part| (part as f32 + 0.5) / points as f32);
        assert_eq!(depth_at(mesh, point), usize::from(fits(map, point, radius)), "{point:?}");
    }
    check_shared_edges(mesh);
}

fn check_shared_edges(mesh: &NavigationMesh) {
    let mut uses = BTreeMap::new();
    for outline in outlines(mesh) {
        let [a, b, c] = [0, 1, 2].map(|index| outline[index]);
        assert!(a[0] == b[0] && b[1] == c[1], "the first three vertices are not in line");
        for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            assert_ne!(a, b);
            let [a, b] = [a, b].map(|at| at.map(f32::to_bits));
            *uses.entry([a.min(b), a.max(b)]).or_insert(0) += 1;
        }
    }
    for (ends, count) in uses {
        let [a, b] = ends.map(|at| at.map(f32::from_bits));
        let beside = |side: f32| [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0 + side);
        assert_eq!(count, depth_at(mesh, beside(0.01)) + depth_at(mesh, beside(-0.01)));
    }
}

#[test]
fn a_passage_that_is_too_narrow_is_found() {
    let map = drawn(
        "
        ...###...
        .<.+,+.>.
        ...###...",
    );
    let cut_off = |radius| NavigationMesh::new(&map, &[], [radius; 2]).cut_off;
    assert_eq!(cut_off(0.49), None);
    assert_eq!(cut_off(0.5), Some(Cell::new(5, 2)));
    assert_eq!(cut_off(1e30), Some(map.start()));
}

#[test]
fn an_obstacle_leaves_a_hole() {
    let mesh = NavigationMesh::new(&drawn("<..\n...\n..>"), &[Cell::new(2, 2)], [0.25; 2]);
    assert_eq!([[1.8, 2.5], [1.7, 2.5]].map(|point| depth_at(&mesh, point)), [0, 1]);
}

#[test]
fn what_an_obstacle_covers_is_not_reported_as_cut_off() {
    let map = drawn("#####\n#...#\n##,##\n#####\n[spawns]\nstart 1 1\nexit 3 1\nprop 2 2 obstacle");
    assert_eq!(map.areas().count(), 2);
    assert_eq!(NavigationMesh::new(&map, &map.obstacle_cells(), [0.25; 2]).cut_off, None);
}
