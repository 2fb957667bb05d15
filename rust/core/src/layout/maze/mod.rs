//! A maze with rooms: make a perfect maze, thin it out, add loops, and put each room where it
//! suits the corridors best.
//!
//! Everything happens on a lattice whose nodes are as wide as a corridor. Rooms cover whole nodes
//! too, so no wall is thinner than asked and no corridor grazes a room.

mod dead_ends;
mod digging;
mod entrances;
mod perfect;
mod rooms;
mod tally;
mod zones;

use super::lattice::{Lattice, Links, ONWARD};
use super::{Frame, Layout, MAX_SIDE};
use crate::carving::Carving;
use crate::grid::Grid;
use crate::job::{Change, Job};
use crate::random::Stage;
use crate::{CellKind, Result, Size, Span, check, refuse};

/// As the upper `room_count`, leaves the number of rooms to `room_coverage`.
pub const BY_COVERAGE: i32 = -1;

/// The longest side of a room, which bounds the cost of trying one position.
const MAX_ROOM_SIDE: i32 = 256;

/// How the perfect maze is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// An even texture with many short branches.
    Eller,
    /// Drifts diagonally to an open top row and left column.
    BinaryTree,
    /// Long straight walls and corridors.
    RecursiveDivision,
    /// Long winding corridors and few dead ends.
    RecursiveBacktracker,
}

/// The settings of `DungeonMazeLayout`, whose help describes each.
#[derive(Clone, Debug, PartialEq)]
pub struct MazeLayout {
    pub frame: Frame,
    pub algorithm: Algorithm,
    pub corridor_width: i32,
    pub wall_thickness: i32,
    pub sparseness: f64,
    pub loop_share: f64,
    pub room_count: Span,
    pub room_coverage: f64,
    pub min_room_size: Size,
    pub max_room_size: Size,
    pub beside_corridor_weight: f64,
    pub over_corridor_weight: f64,
    pub extra_entrance_chance: f64,
    pub doors: bool,
}

impl Default for MazeLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            algorithm: Algorithm::Eller,
            corridor_width: 1,
            wall_thickness: 1,
            sparseness: 0.6,
            loop_share: 0.3,
            room_count: Span::new(0, BY_COVERAGE),
            room_coverage: 0.25,
            min_room_size: Size::new(5, 5),
            max_room_size: Size::new(11, 7),
            beside_corridor_weight: 1.0,
            over_corridor_weight: 3.0,
            extra_entrance_chance: 0.25,
            doors: true,
        }
    }
}

impl Layout for MazeLayout {
    fn name(&self) -> &'static str {
        "DungeonMazeLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let lattice = self.lattice()?;
        // A stream for each step, so that a later step's settings leave the earlier ones alone.
        let stream = |job: &Job, step| job.branch(Stage::Layout, step);

        let mut links = perfect::maze(self.algorithm, lattice.count, &mut stream(job, 0), job)?;
        job.record("Maze", || self.picture(&lattice, &links, true));
        dead_ends::pull_back(&mut links, self.sparseness, &mut stream(job, 1));
        job.record("Dead ends pulled back", || self.picture(&lattice, &links, true));
        job.progress(0.35)?;
        dead_ends::join(&mut links, self.loop_share, &mut stream(job, 2));
        job.record("Loops", || self.picture(&lattice, &links, true));
        job.record("Isolated cells removed", || self.picture(&lattice, &links, false));
        job.progress(0.4)?;

        let rooms = rooms::place(self, &lattice, &links, &mut stream(job, 3), job)?;
        let is_connected =
            entrances::open(&mut links, &rooms, self.extra_entrance_chance, &mut stream(job, 4));
        job.progress(0.7)?;

        let mut carving = Carving::new(self.frame);
        let zones = zones::divide(&links, &rooms, &mut carving);
        digging::dig_corridors(&mut carving, &lattice, &links, &zones, job)?;
        rooms.iter().for_each(|&room| carving.dig_room(lattice.block(room)));
        job.record("Entrances", || Change::Terrain(carving.cells().clone()));
        carving.is_connected = is_connected;
        carving.hangs_doors = self.doors && !rooms.is_empty();
        Ok(carving)
    }
}

impl MazeLayout {
    fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        check::within("wall_thickness", self.wall_thickness, 1..=16)?;
        check::share("sparseness", self.sparseness)?;
        check::share("loop_share", self.loop_share)?;
        let counts = 0..=MAX_SIDE * MAX_SIDE;
        match self.room_count.max {
            BY_COVERAGE => check::within("room_count.x", self.room_count.min, counts)?,
            _ => check::span("room_count", self.room_count, counts)?,
        }
        check::share("room_coverage", self.room_coverage)?;
        check::size("min_room_size", self.min_room_size, 2..=MAX_ROOM_SIDE)?;
        check::size("max_room_size", self.max_room_size, 2..=MAX_ROOM_SIDE)?;
        check::ordered_sizes(
            "min_room_size",
            self.min_room_size,
            "max_room_size",
            self.max_room_size,
        )?;
        if self.room_count.min > 0 {
            self.frame.check_fit("min_room_size", self.min_room_size, 0)?;
        }
        check::weight("beside_corridor_weight", self.beside_corridor_weight)?;
        check::weight("over_corridor_weight", self.over_corridor_weight)?;
        if self.beside_corridor_weight + self.over_corridor_weight == 0.0 {
            refuse!(
                "beside_corridor_weight and over_corridor_weight are both 0, so no place for a \
                 room is better than another. Raise one of them."
            );
        }
        check::share("extra_entrance_chance", self.extra_entrance_chance)
    }

    fn lattice(&self) -> Result<Lattice> {
        let width = self.corridor_width;
        let wall = self.wall_thickness.max(self.frame.min_wall_thickness);
        let settings = format!("a maze with corridor_width {width} and walls {wall} thick");
        Lattice::fit(self.frame, Size::square(width), wall, &settings)
    }

    /// The corridors so far, with or without the nodes that have lost all their links.
    fn picture(&self, lattice: &Lattice, links: &Links, shows_isolated: bool) -> Change {
        let mut cells = Grid::new(self.frame.size, CellKind::Solid);
        for node in links.cells_where(|exits| shows_isolated || !exits.is_empty()) {
            cells.fill(lattice.node(node), CellKind::Corridor);
            for way in ONWARD.into_iter().filter(|&way| links[node].has(way)) {
                cells.fill(lattice.gap(node, way), CellKind::Corridor);
            }
        }
        Change::Terrain(cells)
    }
}
