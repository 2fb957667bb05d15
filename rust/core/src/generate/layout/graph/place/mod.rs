//! Places rooms one by one, each at the best of a few random places beside a placed room.
//!
//! Loops come first and branches after. Where a room finds no place, the latest rooms are taken
//! away and placed again with longer corridors. Large branches are laid out alone, and then joined.
//! The work is limited, so the search can fail.

mod board;
mod candidates;
mod claims;
mod costs;
mod detour;
mod direct;
mod doors;
mod heading;
mod placer;
mod search;
mod wing;

pub use self::search::{Progress, best_plan, has_long_corridor};
