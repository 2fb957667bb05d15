//! The nodes that users add to a scene.

mod generator;
mod marker;
mod minimap;
