//! Geometry, grids, random numbers and errors. Nothing here knows what a dungeon is.

pub mod check;
pub(crate) mod cost_queue;
pub mod error;
pub mod geometry;
pub mod grid;
pub(crate) mod lists;
pub mod pausing;
pub mod random;
pub mod seed;
pub(crate) mod threads;
