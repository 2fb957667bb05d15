//! Finds the seeds whose maps match a query.

mod query;
mod seeds;

pub use self::query::{NO_MAX, Query};
pub use self::seeds::{MAX_OPENING_REFUSALS, Search};
