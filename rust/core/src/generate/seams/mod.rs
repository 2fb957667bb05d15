//! Where the chunks of a world meet.
//!
//! Two neighbours draw the openings of their shared border from the same random numbers, so neither
//! needs the other's map. Each layout says what kind of [`Seam`] hides that border best.

mod openings;
mod seam;
mod site;
mod tunnels;

pub(crate) use self::openings::draw_openings;
pub use self::openings::{AUTOMATIC_COUNT, MAX_OPENING_COUNT, Opening};
pub(crate) use self::seam::SeamStyle;
pub use self::seam::{LatticeSeam, Seam};
pub use self::site::Site;
pub(crate) use self::tunnels::{Tunneler, authored_floor};
