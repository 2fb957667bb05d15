mod support;

use std::collections::BTreeMap;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::{Cell, Map, Rect};
use support::{drawn, map_of};

fn outlines(mesh: &NavigationMesh) -> impl Iterator<Item = &[[f32; 2]]> {
    mesh.polygons.iter().map(|range| &mesh.vertices[range.start as usize..range.end as usize])
}

/// How many polygons hold the point. The second vertex is a polygon's top left.
fn depth_at(mesh: &NavigationMesh, [x, y]: [f32; 2]) -> usize {
    let holds = |outline: &&[[f32; 2]]| {
        let right = outline.iter().map(|at| at[0]).fold(0.0, f32::max);
        (outline[1][0]..right).contains(&x) && (outline[1][1]..outline[0][1]).contains(&y)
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
        for at in Rect::new(0, 0, 24 * 8, 18 * 8).cells() {
            let point = [at.x, at.y].map(|eighths| (eighths as f32 + 0.5) / 8.0);
            assert_eq!(depth_at(&mesh, point), usize::from(fits(&map, point, radius)), "{point:?}");
        }

        let mut uses = BTreeMap::new();
        for outline in outlines(&mesh) {
            for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                assert_ne!(a, b);
                let [a, b] = [a, b].map(|at| at.map(f32::to_bits));
                *uses.entry([a.min(b), a.max(b)]).or_insert(0) += 1;
            }
        }
        for (ends, count) in uses {
            let [a, b] = ends.map(|at| at.map(f32::from_bits));
            let beside = |side: f32| [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0 + side);
            assert_eq!(count, depth_at(&mesh, beside(0.01)) + depth_at(&mesh, beside(-0.01)));
        }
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
