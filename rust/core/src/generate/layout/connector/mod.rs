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
mod piece;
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

use self::growth::Growth;
use self::kit::Kit;
pub use self::piece::{MAX_PIECE_SIDE, Marker, MarkerKind, Outline, Piece};
pub use self::settings::{ConnectorLayout, MAX_COUNT};
pub use self::shape::Shape;
use self::streams::TARGET;
use self::target::GrowthTarget;
use super::interface::Layout;
use crate::Result;
use crate::base::random::Stage;
use crate::generate::carving::Carving;
use crate::generate::job::Job;

impl Layout for ConnectorLayout {
    fn name(&self) -> &'static str {
        "DungeonConnectorLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let kit = Kit::new(self)?;
        let target = GrowthTarget::draw(self, &kit, &mut job.branch(Stage::Layout, TARGET));

        let Growth { mut placed, target, .. } = attempts::best(self, &kit, &target, job)?;
        loops::link_leftovers(self, &mut placed, job)?;
        dead_ends::close_leftovers(self, &kit, &mut placed, job)?;

        let mut carving = dig::dig(self.frame, &kit, placed, job)?;
        carving.plan.profile = target.profile;
        Ok(carving)
    }
}
