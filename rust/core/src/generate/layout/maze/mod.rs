//! A maze with rooms: make a perfect maze, shorten its dead ends, add loops, and put each room at
//! the best position among the corridors.
//!
//! Every step works on a lattice whose nodes are as wide as a corridor. Rooms cover whole nodes
//! too, so no wall is too thin and no corridor runs along a room without a wall.

mod chunks;
mod dead_ends;
mod digging;
mod entrances;
mod node_counts;
mod perfect;
mod rooms;
mod settings;
mod zones;

use std::sync::Arc;

pub use self::settings::{Algorithm, BY_COVERAGE, MazeLayout};
use super::interface::Layout;
use super::lattice::{Lattice, Links, ONWARD};
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::Grid;
use crate::base::pausing::Pausable;
use crate::base::random::Stage;
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::modifier::BlendLayout;
use crate::generate::role::Role;
use crate::generate::seams::{Seam, Site};
use crate::map::SurfaceTypes;
use crate::{Cell, CellKind, Direction, Result, Size, refuse};

impl Layout for MazeLayout {
    fn name(&self) -> &'static str {
        "DungeonMazeLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let Self { corridor_width, doors, room_count, .. } = *self;
        let style =
            DigStyle { corridor_width, doors, is_natural: false, keeps_rooms: room_count.min > 0 };
        let (space, max) = (self.frame.inner().size(), self.max_room_size);
        let largest = Size::new(max.width.min(space.width), max.height.min(space.height));
        Ok(RoomRules {
            largest_room: Some((largest, if largest == space { "size" } else { "max_room_size" })),
            most_rooms: (room_count.max != BY_COVERAGE).then_some((room_count.max, "room_count")),
            new_room: Some(self.min_room_size),
            ..RoomRules::procedural(self.frame, style)
        })
    }

    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        if self.room_count.max != 0 {
            refuse!(
                "layout has room_count {}, and a blend would cut those \
                 rooms. Set room_count to (0, 0).",
                self.room_count
            );
        }
        Ok(Arc::new(self.clone()))
    }

    fn carve_for_roles<'a>(
        &'a self,
        _: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(job))
    }

    fn seam(&self) -> Seam {
        Seam::Lattice(self.lattice_seam())
    }

    fn carve_chunk(&self, site: &Site, job: &mut Job) -> Option<Result<Carving>> {
        Some(self.check().and_then(|()| self.carve_site(&self.lattice()?, site, job)))
    }
}

impl MazeLayout {
    async fn carve_terrain(&self, job: &mut Job<'_>) -> Result<Carving> {
        self.check()?;
        let lattice = self.lattice()?;
        let rng = &mut job.branch(Stage::Layout, 0);
        let links = perfect::maze(self.algorithm, lattice.count, rng, job)?;
        job.checkpoint(0.0).await?;
        self.carve_links(&lattice, links, &[], job).await
    }

    /// Goes on from a perfect maze. The corridors to `exits`, which lead out of the lattice, stay.
    async fn carve_links(
        &self,
        &lattice: &Lattice,
        mut links: Links,
        exits: &[(Cell, Direction)],
        job: &mut Job<'_>,
    ) -> Result<Carving> {
        // Each step has its own stream, so that a later step's settings do not change earlier
        // steps.
        let stream = |job: &Job, step| job.branch(Stage::Layout, step);

        job.record("Maze", || self.picture(&lattice, &links, true));
        exits.iter().for_each(|&(node, way)| links[node] = links[node].with(way));
        dead_ends::pull_back(&mut links, self.sparseness, &mut stream(job, 1));
        job.record("Dead ends pulled back", || self.picture(&lattice, &links, true));
        job.checkpoint(0.35).await?;
        dead_ends::join(&mut links, self.loop_share, &mut stream(job, 2));
        exits.iter().for_each(|&(node, way)| links[node] = links[node].without(way));
        job.record("Loops", || self.picture(&lattice, &links, true));
        job.record("Isolated cells removed", || self.picture(&lattice, &links, false));
        job.checkpoint(0.4).await?;

        let rooms = rooms::place(self, &lattice, &links, &mut stream(job, 3), job)?;
        let is_connected =
            entrances::open(&mut links, &rooms, self.extra_entrance_chance, &mut stream(job, 4));
        job.checkpoint(0.7).await?;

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

impl BlendLayout for MazeLayout {
    fn check_for_blend(&self, _: &SurfaceTypes) -> Result<()> {
        let frame = Frame::new(MAX_SIDE, MAX_SIDE);
        Self { frame, ..self.clone() }.check().map_err(|error| error.within(self.name()))
    }

    fn carve_in(&self, frame: Frame, job: &mut Job) -> Result<Carving> {
        Self { frame, ..self.clone() }.carve(job).map_err(|error| error.within(self.name()))
    }
}

impl MazeLayout {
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
