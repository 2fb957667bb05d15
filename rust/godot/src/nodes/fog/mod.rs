//! `DungeonFog2D` and `DungeonFog3D`: nodes that show the core's fog of war.

mod class;
mod darkness;
mod hidden_nodes;
mod link;
mod node_2d;
mod node_3d;
mod placement;
mod sight;
mod view;

pub use self::link::FogLink;
