//! Replays how a map was made.
//!
//! A generation is repeatable, so nothing is recorded in advance: the request runs again for the
//! replay. The steps of the flood and the population come from the finished map.

use crate::base::grid::Grid;
use crate::generate::job::{Change, Observer};
use crate::generate::survey;
use crate::map::{Partition, SpawnKind, Surfaces};
use crate::{CellKind, Map, Request, Result, generate_observed, refuse};

/// The most cells of a map that can be replayed. The limit exists because many steps hold a copy of
/// the terrain.
pub const MAX_CELLS: usize = 1024 * 1024;

/// How many steps the flood from the start takes.
const FLOOD_STEPS: i32 = 12;

/// The steps of one generation. A recording made by [`Recording::new`] has at least one step.
///
/// ```
/// use dungeon_core::debug::playback::Recording;
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::{Request, generate};
///
/// let request = Request::new(BspLayout::default(), 7);
/// let map = generate(&request)?;
/// let recording = Recording::new(&map, Some(&request))?;
/// assert_eq!(recording.labels().next(), Some("Split"));
///
/// let last = recording.moment(&map, recording.labels().len() - 1);
/// assert_eq!(&last.cells, map.cells());
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Recording {
    steps: Vec<(&'static str, Step)>,
}

#[derive(Clone, Debug)]
enum Step {
    Change(Change),
    Flood(i32),
    /// The number of spawns so far.
    Spawns(usize),
    Roles,
}

/// A map after one of its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub cells: Grid<CellKind>,
    pub surfaces: Surfaces,
    pub partitions: Vec<Partition>,
    /// The distance that the flood has reached, during the flood's steps.
    pub flood: Option<i32>,
    /// How many of the map's spawns are placed.
    pub spawns: usize,
    /// Whether the rooms have their roles yet.
    pub has_roles: bool,
    /// Whether the secret doors are closed yet.
    pub has_secret_doors: bool,
}

impl Observer for Recording {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        self.steps.push((label, Step::Change(change)));
    }
}

impl Recording {
    /// Records the steps of `map`. Without the `request` that made the map, the steps begin at the
    /// finished terrain.
    pub fn new(map: &Map, request: Option<&Request>) -> Result<Self> {
        if map.size().area() > MAX_CELLS {
            refuse!(
                "size {} is too large to play back. Keep it within {MAX_CELLS} cells.",
                map.size()
            );
        }
        let mut recording = Self::default();
        if let Some(request) = request {
            // A script may have changed since it made the map. Its steps would then be another map's.
            if generate_observed(request, &mut recording)?.size() != map.size() {
                recording.steps.clear();
            }
        }
        recording.step("Terrain", Change::terrain(map.cells(), map.surfaces()));

        let farthest =
            map.distances.to_grid(map.size()).values().iter().copied().max().unwrap_or(0);
        let mut flood: Vec<_> =
            (1..=FLOOD_STEPS).map(|step| farthest * step / FLOOD_STEPS).collect();
        flood.dedup();
        let mut placed = 0;
        for group in map.spawns().chunk_by(|a, b| label(a.kind) == label(b.kind)) {
            placed += group.len();
            recording.steps.push((label(group[0].kind), Step::Spawns(placed)));
            recording.steps.extend(flood.drain(..).map(|reach| ("Flood", Step::Flood(reach))));
            if group[0].kind == SpawnKind::Exit && map.roles().iter().next().is_some() {
                recording.steps.push(("Roles", Step::Roles));
            }
        }
        Ok(recording)
    }

    /// A name for each step.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.steps.iter().map(|step| step.0)
    }

    /// `map` after the step with that index.
    pub fn moment(&self, map: &Map, index: usize) -> Moment {
        let mut moment = Moment {
            cells: Grid::new(map.size(), CellKind::Solid),
            surfaces: Surfaces::default(),
            partitions: Vec::new(),
            flood: None,
            spawns: 0,
            has_roles: false,
            has_secret_doors: false,
        };
        for (_, step) in self.steps.iter().take(index + 1) {
            moment.flood = None;
            match step {
                Step::Change(Change::Terrain(cells)) => {
                    moment.cells.clone_from(cells);
                    moment.surfaces = Surfaces::default();
                }
                Step::Change(Change::TerrainAndSurfaces(cells, surfaces)) => {
                    moment.cells.clone_from(cells);
                    moment.surfaces.clone_from(surfaces);
                }
                Step::Change(Change::Partitions(parts)) => moment.partitions.extend(parts),
                Step::Change(Change::Cells(rects)) => {
                    for &(rect, kind) in rects {
                        for cell in rect.intersection(map.cells().bounds()).cells() {
                            let is_kept =
                                kind == CellKind::Corridor && moment.cells[cell].is_walkable();
                            if !is_kept {
                                moment.cells[cell] = kind;
                            }
                        }
                    }
                }
                &Step::Flood(reach) => moment.flood = Some(reach),
                &Step::Spawns(count) => moment.spawns = count,
                Step::Roles => moment.has_roles = true,
            }
        }
        moment.surfaces.drop_unused_types();
        moment.has_secret_doors = map.secret_doors().all(|door| {
            let first = door.rect.top_left();
            let row = [first.step(door.facing.opposite()), first, first.step(door.facing)];
            row.map(|cell| moment.cells[cell].is_walkable()) == [true, false, true]
        });
        survey::raise_walls(&mut moment.cells, &moment.surfaces);
        moment
    }
}

fn label(kind: SpawnKind) -> &'static str {
    match kind {
        SpawnKind::Start => "Start",
        SpawnKind::Exit => "Exit",
        SpawnKind::EasyEnemy
        | SpawnKind::HardEnemy
        | SpawnKind::SpecialEnemy
        | SpawnKind::DoorEnemy => "Enemies",
        SpawnKind::Treasure => "Treasure",
        SpawnKind::Item => "Items",
        SpawnKind::Gate => "Gates",
        SpawnKind::Lock | SpawnKind::Key => "Locks and keys",
        SpawnKind::Door => "Door scenes",
        SpawnKind::Prop => "Props",
        SpawnKind::StairUp | SpawnKind::StairDown => "Landings",
    }
}
