//! The nodes that users add to a scene.

mod follow;
mod generator;
mod marker;
mod minimap;
mod room_tracker;
