//! Caves from a cellular automaton.

mod automaton;
pub(super) mod chambers;
mod chunks;
mod pockets;
mod settings;

use std::sync::Arc;

use self::pockets::{Pockets, terrain};
pub use self::settings::CaveLayout;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::BitGrid;
use crate::base::pausing::Pausable;
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::finish::links::{Link, nearest_links};
use crate::generate::frame::Frame;
use crate::generate::job::Job;
use crate::generate::modifier::BlendLayout;
use crate::generate::role::Role;
use crate::generate::seams::{Seam, Site};
use crate::map::SurfaceTypes;
use crate::{Cell, Rect, Result, Size};

impl Layout for CaveLayout {
    fn name(&self) -> &'static str {
        "DungeonCaveLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let corridor_width = self.passage_radius.min(1) + 1;
        let style = DigStyle { corridor_width, is_natural: true, ..DigStyle::default() };
        Ok(RoomRules {
            new_room: Some(Size::new(7, 6)),
            ..RoomRules::procedural(self.frame, style)
        })
    }

    fn seam(&self) -> Seam {
        Seam::Field { width: 2 * self.passage_radius + 1 }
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

impl BlendLayout for CaveLayout {
    fn check_for_blend(&self, _: &SurfaceTypes) -> Result<()> {
        let frame = Frame::new(MAX_SIDE, MAX_SIDE);
        Self { frame, ..self.clone() }.check().map_err(|error| error.within(self.name()))
    }

    fn carve_in(&self, frame: Frame, job: &mut Job) -> Result<Carving> {
        Self { frame, ..self.clone() }.carve(job).map_err(|error| error.within(self.name()))
    }
}

impl CaveLayout {
    async fn carve_terrain(&self, job: &mut Job<'_>) -> Result<Carving> {
        self.check()?;
        let inner = self.frame.inner();
        let Pockets { mut open, regions } = Pockets::find(self, job)?;
        job.record("Specks removed", || terrain(&open));
        job.checkpoint(0.4).await?;

        // The cores are found before digging, so that a wide passage does not merge two chambers.
        let cores = chambers::cores(&open, self.narrows_width);
        for link in nearest_links(&open, &regions, inner, self.extra_passages) {
            self.dig_passage(&mut open, link, inner);
        }
        job.record("Passages", || terrain(&open));
        job.checkpoint(0.8).await?;
        Ok(chambers::divide(self.frame, &open, &cores))
    }

    /// Drags a round brush along the link, by side steps only: a diagonal step would leave cells
    /// that touch at a corner, which nobody can walk through.
    fn dig_passage(&self, open: &mut BitGrid, Link { from, to }: Link, space: Rect) {
        let radius = self.passage_radius;
        let span = to - from;
        let mut done = Cell::default();
        loop {
            let center = from + done;
            for dy in -radius..=radius {
                // The extra half cell rounds off the single cells at the four poles.
                let reach = (radius * radius + radius / 2 - dy * dy).isqrt();
                let row = Rect::new(center.x - reach, center.y + dy, 2 * reach + 1, 1);
                open.fill(row.intersection(space), true);
            }
            if done == span {
                return;
            }
            if (2 * done.x.abs() + 1) * span.y.abs() < (2 * done.y.abs() + 1) * span.x.abs() {
                done.x += span.x.signum();
            } else {
                done.y += span.y.signum();
            }
        }
    }
}
