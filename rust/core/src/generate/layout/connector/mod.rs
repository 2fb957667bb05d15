//! Pieces grown from connectors: place a room, join another piece to one of its connectors, and
//! go on from there.
//!
//! Every piece keeps its own wall, so the floors of two pieces are always a gap apart. The gap is
//! two cells, or `min_wall_thickness` if that is more. A joint is a passage through the gap:
//!
//! ```text
//! #####
//! #...######
//! #...+,,,,,     the door is the room's connector,
//! #...######     and the cell after it the corridor's
//! #####
//! ```
//!
//! The gap alone keeps pieces from touching and walls from being too thin, at joints too.

mod attempts;
mod buckets;
mod corridors;
mod dead_ends;
mod dig;
mod forms;
mod geometry;
mod growth;
mod kit;
mod loops;
mod part;
mod pillars;
mod placed_parts;
mod required;
mod rooms;
mod settings;
mod shape;
mod size_class;
mod streams;
mod target;
mod tunnel;

use std::sync::Arc;

pub(crate) use self::geometry::beside;
use self::growth::Growth;
use self::kit::Kit;
pub(crate) use self::kit::{check_counts, read_lone_piece};
pub use self::settings::{ConnectorLayout, MAX_COUNT};
pub use self::shape::Shape;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::pausing::Pausable;
use crate::base::random::Stage;
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::frame::Frame;
use crate::generate::job::Job;
pub use crate::generate::piece::{MAX_PIECE_SIDE, Marker, MarkerKind, Outline, Piece};
use crate::generate::role::Role;
use crate::generate::seams::Seam;
use crate::map::AreaKind;
use crate::{Error, Result, Size};

impl Layout for ConnectorLayout {
    fn name(&self) -> &'static str {
        "DungeonConnectorLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let has_procedural_rooms = Kit::new(self)?.has_procedural(AreaKind::Room);
        let style =
            DigStyle { keeps_rooms: self.fixed_room_count().is_some(), ..DigStyle::default() };
        Ok(RoomRules {
            most_rooms: self.fixed_room_count().map(|count| (count.max, "room_count")),
            new_room: has_procedural_rooms.then_some(Size::new(5, 5)),
            pieces: self.pieces.clone(),
            ..RoomRules::procedural(self.frame, style)
        })
    }

    fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    fn seam(&self) -> Seam {
        match self.pieces.is_empty() && self.fixed_room_count().is_none() {
            true => Seam::Rooms {
                min_size: Size::square(5),
                max_size: Size::square(11),
                inset: self.gap(),
            },
            false => Seam::Tunnels,
        }
    }

    fn carve_for_roles<'a>(
        &'a self,
        _: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(job))
    }
}

impl ConnectorLayout {
    async fn carve_terrain(&self, job: &mut Job<'_>) -> Result<Carving> {
        self.check()?;
        let kit = Kit::new(self)?;
        let stream = |job: &Job, branch| job.branch(Stage::Layout, branch);
        let (mut growth, _) = attempts::best(self, &kit, stream, job).await?;
        job.checkpoint(0.8).await?;
        if growth.lack().0 == 0 {
            close_connectors(self, &kit, &mut growth, job)?;
        }
        if !growth.is_playable() {
            let refusal = Error::SeedRefused(attempts::failure(self, &kit, &growth.placed));
            growth = required::grow(self, &kit, job).await?.ok_or(refusal)?;
            close_connectors(self, &kit, &mut growth, job)?;
        }
        let Growth { placed, target, rooms, .. } = growth;
        if rooms < target.rooms {
            job.warn(attempts::shortfall(self, &kit, target.rooms, rooms));
        }

        job.checkpoint(0.9).await?;
        let mut carving = dig::dig(self.frame, &kit, placed, job)?;
        carving.plan.profile = target.profile;
        carving.marks.spots_come_first = self.prefer_marked_spots;
        Ok(carving)
    }
}

fn close_connectors(
    layout: &ConnectorLayout,
    kit: &Kit,
    growth: &mut Growth,
    job: &mut Job,
) -> Result<()> {
    loops::link_leftovers(layout, &mut growth.placed, job)?;
    dead_ends::close_leftovers(layout, kit, &mut growth.placed, job)
}
