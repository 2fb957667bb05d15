//! The promises, checked in the slow and obvious way.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::{Change, Observer, Pause};
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::role::Role;
use dungeon_core::map::{Area, EditedMap, Origin, SpawnKind};
use dungeon_core::{Cell, CellKind, Error, Map, Rect, Request, Size, generate, generate_observed};

use crate::support::{flood, next_to, secrets, stairs, walk};

/// How often roles or vaults may have one layout drawn.
const MOST_DRAWINGS: usize = 49;

/// Panics if `request` breaks a promise. False if it was refused, as it may be.
pub fn hold(request: &Request, frame: Option<Frame>) -> bool {
    let result = generate(request);
    let mut watcher = Watcher::default();
    assert!(result == generate_observed(request, &mut watcher), "a second run, watched, differs");
    let map = match result {
        Ok(map) => map,
        Err(error) => {
            check_refusal(request, &error);
            return false;
        }
    };
    assert_eq!(watcher.progress, 1.0);
    let drawings =
        if request.roles.is_empty() && request.modifiers.is_empty() { 1 } else { MOST_DRAWINGS };
    assert!(watcher.calls <= drawings * (100 + 4 * map.size().area()), "{} steps", watcher.calls);
    check_walkable(&map);
    if request.layout.name() != DrawnLayout::default().name() {
        secrets::check_disguise(&map);
    }
    check_walls(&map);
    check_areas(&map);
    check_doors(&map);
    check_saving(&map);
    if map.stack().is_some() {
        stairs::check(&map);
    } else {
        check_drawing(&map, request);
    }
    check_paths(&map);
    if let Some(frame) = frame {
        let storey = |index| map.storey_map(index).map_or(&map, |it| it);
        (0..map.storey_count()).for_each(|index| check_frame(storey(index), frame));
    }
    true
}

#[derive(Default)]
struct Watcher {
    calls: usize,
    progress: f32,
}

impl Observer for Watcher {
    fn wants_steps(&self) -> bool {
        true
    }

    fn wants_pause(&self, _: Pause) -> bool {
        true
    }

    fn step(&mut self, _: &'static str, _: Change) {
        self.calls += 1;
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        assert!(ratio >= self.progress, "progress went back");
        self.calls += 1;
        self.progress = ratio;
        ControlFlow::Continue(())
    }
}

pub fn check_refusal(request: &Request, error: &Error) {
    let message = error.to_string();
    let is_of_roles = !request.roles.is_empty() && message.starts_with("DungeonRole");
    let is_of_modifier = request.modifiers.iter().any(|it| message.starts_with(it.name()));
    assert!(
        is_of_roles || is_of_modifier || message.starts_with(request.layout.name()),
        "no owner in: {message}"
    );
    assert!(message.contains(". ") && message.ends_with('.'), "no remedy in: {message}");
}

pub fn check_walkable(map: &Map) {
    secrets::check(map);
    let inside = map.cells().bounds().grown(-1);
    for cell in map.cells().bounds().cells() {
        assert!(inside.contains(cell) || map.is_rock(cell), "the border is open at {cell}");
    }
    assert_eq!([map.spawns()[0].kind, map.spawns()[1].kind], [SpawnKind::Start, SpawnKind::Exit]);
    assert_ne!(map.start(), map.exit());
    assert!(map.is_walkable(map.start()) && map.is_walkable(map.exit()));
    assert_eq!(Some(map.main_path().len() as i32 - 1), map.distance(map.exit()));
}

fn check_walls(map: &Map) {
    for cell in map.cells().cells_where(|kind| !kind.is_walkable()) {
        let is_seen = Cell::AROUND.iter().any(|&offset| !map.is_rock(cell + offset));
        assert_eq!(map.cell(cell) == CellKind::Wall, is_seen && map.is_rock(cell), "at {cell}");
    }
    for (cell, surface) in map.surfaces().iter() {
        assert_eq!(map.is_walkable(cell), surface.is_walkable, "{} at {cell}", surface.id);
    }
}

fn check_frame(map: &Map, frame: Frame) {
    assert_eq!(map.size(), frame.size);
    let inside = map.cells().bounds().grown(-frame.border);
    assert!(map.cells().bounds().cells().all(|cell| inside.contains(cell) || map.is_rock(cell)));

    let square = Size::square(frame.min_wall_thickness);
    for cell in map.cells().cells_where(|kind| kind == CellKind::Wall) {
        let mut squares =
            Rect::at(Cell::default(), square).cells().map(|offset| Rect::at(cell - offset, square));
        let is_thick = squares.any(|square| square.cells().all(|cell| map.is_rock(cell)));
        assert!(
            is_thick || secrets::is_secret_door(map, cell),
            "the wall at {cell} is thin in\n{}",
            map.to_text()
        );
    }
}

fn check_areas(map: &Map) {
    let areas = map.areas();
    let on_path: BTreeSet<_> =
        map.main_path().into_iter().filter_map(|cell| areas.at(cell)).collect();
    let mut covered = 0;
    for (id, area) in areas.iter() {
        let cells: Vec<_> = areas.cells(id).collect();
        covered += cells.len();
        assert_eq!(cells.len(), area.cell_count as usize);
        assert!(cells.iter().all(|&cell| areas.at(cell) == Some(id) && map.is_walkable(cell)));
        assert_eq!(cells.iter().map(|&cell| Rect::of(cell)).reduce(Rect::union), Some(area.rect));
        assert_eq!(cells.iter().filter_map(|&cell| map.distance(cell)).min(), Some(area.distance));
        assert_eq!(area.on_main_path, on_path.contains(&id));

        let corner = area.rect.top_left();
        let reached = flood(area.rect.size(), area.center - corner, |cell| {
            areas.at(cell + corner) == Some(id)
        });
        assert_eq!(
            reached.values().iter().flatten().count(),
            cells.len(),
            "an area is in two parts"
        );

        let touching =
            cells.iter().flat_map(|&cell| next_to(map, cell)).filter_map(|cell| areas.at(cell));
        let touching: BTreeSet<_> = touching.filter(|&other| other != id).collect();
        assert!(touching.iter().eq(areas.neighbors(id)));
    }
    assert_eq!(covered, map.cells().cells_where(CellKind::is_walkable).count());
    assert!(map.spawns().iter().all(|spawn| areas.at(spawn.cell()) == Some(spawn.area)));
}

fn check_doors(map: &Map) {
    let mut cells: Vec<_> = map
        .doors()
        .iter()
        .filter(|door| !door.is_secret)
        .flat_map(|door| door.rect.cells())
        .collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    assert!(cells.into_iter().eq(map.cells().cells_where(|kind| kind == CellKind::Door)));
    for door in map.doors() {
        let sides = |cell: Cell| [door.facing.opposite(), door.facing].map(|way| cell.step(way));
        assert!(door.rect.cells().flat_map(sides).all(|cell| map.is_walkable(cell)));
        assert_eq!(
            sides(door.rect.top_left()).map(|cell| map.areas().at(cell)),
            door.areas.map(Some)
        );
    }
}

fn check_saving(map: &Map) {
    let text = map.to_json().unwrap();
    let loaded = Map::from_json(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(loaded == *map, "another map came back from\n{text}");
}

/// A drawn layout makes the same map from `to_drawing()`, whatever its seed.
fn check_drawing(map: &Map, request: &Request) {
    let text = map.to_drawing();
    let population = request.population.clone();
    // The text holds the cells of the pieces and the modifiers.
    let plain = |role: &Role| Role { pieces: Vec::new(), modifiers: Vec::new(), ..role.clone() };
    let (roles, surface_types) =
        (request.roles.iter().map(plain).collect(), request.surface_types.clone());
    let copy = generate(&Request {
        population,
        roles,
        surface_types,
        ..Request::new(DrawnLayout::new(&text), 1)
    })
    .unwrap_or_else(|error| panic!("{error}\n{text}"));
    let areas = |map: &Map| -> Vec<_> {
        let area = |(id, area): (_, &Area)| {
            (Area { origin: Origin::None, ..area.clone() }, map.areas().runs(id).to_vec())
        };
        map.areas().iter().map(area).collect()
    };
    assert_eq!(copy.spawns(), map.spawns(), "from\n{text}");
    // A drawn door that led nowhere is gone from the text, so the doors beside it may turn.
    if map.warnings().iter().any(|warning| warning.contains("lead nowhere and became corridor")) {
        return;
    }
    assert!(copy.cells() == map.cells(), "other cells came back from\n{text}");
    assert!(copy.surfaces() == map.surfaces(), "other surfaces came back from\n{text}");
    assert!(areas(&copy) == areas(map), "other areas came back from\n{text}");
    assert_eq!(copy.roles(), map.roles(), "from\n{text}");
    assert_eq!(copy.names(), map.names(), "from\n{text}");
    assert_eq!(copy.doors(), map.doors(), "from\n{text}");
    assert!(copy.scores() == map.scores(), "other scores came back from\n{text}");
    assert_eq!([copy.warnings(), copy.unsaved_warnings()].concat(), [""; 0]);
}

/// Between some cells spread over the map, with and without others blocked.
fn check_paths(map: &Map) {
    let floor: Vec<_> = map.cells().cells_where(CellKind::is_walkable).collect();
    let some: Vec<_> = floor.iter().copied().step_by(floor.len().div_ceil(7)).collect();
    let (from, level) = (some[some.len() / 2], EditedMap::from(map.clone()));
    for blocked in [Vec::new(), floor.iter().copied().step_by(23).collect()] {
        let closed: BTreeSet<_> = blocked.iter().filter(|&&cell| cell != from).collect();
        let is_open = |cell| map.is_walkable(cell) && !closed.contains(&cell);
        let steps = walk(map, from, is_open);
        for &to in &some {
            let path = level.find_storey_path(from, to, &blocked);
            assert_eq!(path.len() as i32, steps[to].map_or(0, |steps| steps + 1), "{from} to {to}");
            assert!(path.is_empty() || (path[0], path[path.len() - 1]) == (from, to));
            let is_step = |pair: &[Cell]| next_to(map, pair[0]).any(|next| next == pair[1]);
            assert!(path.windows(2).all(|pair| is_step(pair) && is_open(pair[1])));
        }
    }
}
