//! The nodes that mark connectors and spawns in a piece's scene.

mod gizmo;
mod marker_2d;
mod marker_3d;
mod properties;
