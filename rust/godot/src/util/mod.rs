//! Conversions, property types and small helpers that know nothing of dungeons' nodes.

pub mod convert;
pub mod log;
pub mod property;
pub mod reduced_engine;
pub mod tree;
pub mod y_sort;
