//! The nodes that users add to a scene.

mod fog;
mod follow;
mod generator;
mod marker;
mod minimap;
mod room_tracker;
mod source;
mod storey_argument;
mod world;
