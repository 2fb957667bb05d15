//! A navigation mesh for a floor, whole or in parts, kept an agent's radius away from the walls.
//!
//! The floor is cut into slabs, in each of which an agent overlaps the same rows of cells. A slab's
//! free runs are shortened by the radius, and equal runs of successive slabs become one rectangle.
//! Where two rectangles meet, both get a vertex at each end of the contact, because an engine joins
//! only polygons that share a whole edge.
//!
//! Where walls, pillars or door jambs stand on floor cells, the slabs end at their sides too.
//!
//! ```text
//! ┌──────────┐
//! └──•───•───┘
//!    │   │
//! ┌──•───•─┐
//! └────────┘
//! ```

mod chunk;
mod cut_off;
mod floor;
mod mesh;
mod outlines;
mod parts;
mod ramps;
mod uncovered;
mod unit;
mod walls;

pub use self::floor::NavigationFloor;
pub use self::mesh::NavigationMesh;
pub use self::parts::NavigationParts;
pub use self::walls::{DoorShape, WallShapes};
