//! Tunnels and pockets that random walkers dig.
//!
//! Walkers move on squares as wide as a tunnel, so no tunnel is narrower and no wall is thinner.

mod chunks;
mod ground;
mod settings;
mod walk;

use std::sync::Arc;

pub use self::settings::WalkerLayout;
use self::walk::Walk;
use super::cave::chambers;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::BitGrid;
use crate::base::pausing::Pausable;
use crate::base::random::{Stage, share_of};
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::modifier::BlendLayout;
use crate::generate::role::Role;
use crate::generate::seams::{Seam, Site};
use crate::map::SurfaceTypes;
use crate::{Cell, CellKind, Rect, Result, Size};

/// The walk is shown, and can be cancelled, in this many parts.
const PARTS: usize = 24;

impl Layout for WalkerLayout {
    fn name(&self) -> &'static str {
        "DungeonWalkerLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let corridor_width = self.corridor_width.min(2);
        let style = DigStyle { corridor_width, is_natural: true, ..DigStyle::default() };
        let rules = RoomRules::procedural(self.frame, style);
        Ok(RoomRules { new_room: Some(Size::new(7, 6)), ..rules })
    }

    fn seam(&self) -> Seam {
        Seam::Field { width: self.corridor_width }
    }

    fn carve_chunk(&self, site: &Site, _: &mut Job) -> Option<Result<Carving>> {
        Some(self.check().map(|()| self.carve_site(site)))
    }

    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        Ok(Arc::new(self.clone()))
    }

    fn carve_for_roles<'a>(
        &'a self,
        _: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(job))
    }
}

impl BlendLayout for WalkerLayout {
    fn check_for_blend(&self, _: &SurfaceTypes) -> Result<()> {
        let frame = Frame::new(MAX_SIDE, MAX_SIDE);
        Self { frame, ..self.clone() }.check().map_err(|error| error.within(self.name()))
    }

    fn carve_in(&self, frame: Frame, job: &mut Job) -> Result<Carving> {
        Self { frame, ..self.clone() }.carve(job).map_err(|error| error.within(self.name()))
    }
}

impl WalkerLayout {
    async fn carve_terrain(&self, job: &mut Job<'_>) -> Result<Carving> {
        self.check()?;
        let wanted = self.squares_to_dig(job);
        let mut walk = Walk::new(self, wanted, job.stream(Stage::Layout));
        for part in 1..=PARTS {
            walk.dig_until(wanted * part / PARTS);
            job.record("Walkers", || {
                let open = self.cells_of(&walk.ground.dug);
                Change::Terrain(open.to_grid(CellKind::Room, CellKind::Solid))
            });
            job.checkpoint(0.8 * part as f32 / PARTS as f32).await?;
        }
        let open = self.cells_of(&walk.ground.dug);
        let cores = chambers::cores(&open, self.narrows_width);
        let mut carving = chambers::divide(self.frame, &open, &cores);
        if self.direction_bias != [0.0; 2] {
            carving.marks.first_room = Some(self.corner() + walk.origin * self.stride());
        }
        Ok(carving)
    }

    fn squares_to_dig(&self, job: &mut Job) -> usize {
        let (inner, stride) = (self.frame.inner().size().area(), self.stride() as usize);
        let cells = share_of(inner as i32, self.coverage).max(2) as usize;
        let (wanted, most) = (cells.div_ceil(stride * stride), self.squares().area());
        if wanted > most {
            job.warn(format!(
                "coverage {} asks for {cells} floor cells, but tunnels {stride} cells wide can fill \
                 only {} in {}. Lower coverage or corridor_width.",
                self.coverage,
                most * stride * stride,
                self.frame
            ));
        }
        wanted.min(most)
    }

    /// The top left cell of the squares, which are centred inside the border.
    fn corner(&self) -> Cell {
        let (inner, stride) = (self.frame.inner(), self.stride());
        inner.top_left() + Cell::new(inner.width % stride / 2, inner.height % stride / 2)
    }

    fn cells_of(&self, squares: &BitGrid) -> BitGrid {
        let (mut cells, corner, stride) =
            (BitGrid::new(self.frame.size), self.corner(), self.stride());
        for run in squares.runs() {
            let size = Size::new(run.width() as i32 * stride, stride);
            cells.fill(Rect::at(corner + run.first() * stride, size), true);
        }
        cells
    }
}
