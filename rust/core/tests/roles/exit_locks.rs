//! With `lock_exit`, every lock bars the exit.

use std::sync::Arc;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::{BspLayout, CorridorStyle};
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::maze::{Algorithm, MazeLayout};
use dungeon_core::generate::populate::Population;
use dungeon_core::map::SpawnKind;
use dungeon_core::{Map, Request, Size, Span};

use crate::boss_floor::{self, reaches};
use crate::sweeps::sweep_of;

/// Layouts like the presets that have the fewest doors to lock.
fn doorless() -> [(&'static str, Arc<dyn Layout>); 5] {
    let merged = BspLayout {
        min_leaf_size: Size::new(2, 2),
        min_room_size: Size::new(2, 2),
        min_split_area: 100,
        room_padding: 0,
        room_shrink: 1.0,
        corridor_style: CorridorStyle::FirstRooms,
        doors: false,
        ..Default::default()
    };
    let cavern =
        CaveLayout { fill: 0.44, smoothing_passes: 3, min_island_cells: 3, ..Default::default() };
    let wide = CaveLayout {
        frame: Frame::new(64, 36),
        fill: 0.5,
        smoothing_passes: 4,
        min_island_cells: 50,
        min_pocket_cells: 50,
        passage_radius: 4,
        extra_passages: true,
        ..Default::default()
    };
    let maze = MazeLayout { algorithm: Algorithm::RecursiveBacktracker, ..Default::default() };
    let perfect =
        MazeLayout { sparseness: 0.0, loop_share: 0.0, room_count: Span::new(0, 0), ..maze };
    [
        ("merged rooms", Arc::new(merged)),
        ("cavern", Arc::new(cavern)),
        ("wide cave", Arc::new(wide)),
        ("perfect maze", Arc::new(perfect)),
        ("wide maze", Arc::new(MazeLayout { corridor_width: 2, loop_share: 0.6, ..maze })),
    ]
}

fn with_locks(request: Request) -> Request {
    let population = Population { lock_count: 2, lock_exit: true, ..Population::default() };
    Request { population: Some(population), ..request }
}

/// How many keys the exit needs.
fn needed_keys(map: &Map) -> usize {
    let of_kind = |kind| map.spawns().iter().filter(move |it| it.kind == kind);
    let needed = of_kind(SpawnKind::Key).filter(|key| {
        let locks: Vec<_> =
            of_kind(SpawnKind::Lock).filter(|it| it.lock_id == key.lock_id).collect();
        !reaches(map, map.exit(), |cell| locks.iter().any(|it| it.rect.contains(cell)))
    });
    // Loading refuses a key behind its own lock.
    Map::from_json(&map.to_json().unwrap()).unwrap();
    needed.count()
}

#[test]
fn the_exit_needs_every_key() {
    let layouts = boss_floor::layouts().into_iter().chain(doorless());
    let request = |layout: &_, seed| with_locks(boss_floor::request(layout, Vec::new(), seed));
    sweep_of(layouts, 20, request, |map| assert_eq!(needed_keys(map), 2, "{:?}", map.warnings()));
}

#[test]
fn the_exit_needs_every_key_of_the_population_beside_roles() {
    let request =
        |layout: &_, seed| with_locks(boss_floor::request(layout, boss_floor::roles(), seed));
    sweep_of(boss_floor::layouts(), 5, request, |map| {
        assert_eq!(needed_keys(map), 2, "{:?}", map.warnings())
    });
}
