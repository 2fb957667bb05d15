//! What can be known of a graph before any room has a place.

pub mod crossing;
pub mod embedding;
pub mod network;
pub mod order;
mod planarity;
