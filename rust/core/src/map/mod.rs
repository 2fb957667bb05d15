//! The result of a generation.

mod area;
mod cell_kind;
mod door;
pub mod drawing;
mod dungeon;
mod origin;
mod picture;
mod piece;
mod plan;
mod routes;
mod scores;
mod slot;
mod spawn;
mod stats;

pub use self::area::{Area, AreaId, AreaKind, Areas};
pub use self::cell_kind::CellKind;
pub use self::door::{Door, MAX_DOOR_WIDTH};
pub use self::dungeon::Map;
pub use self::origin::Origin;
pub use self::picture::{Palette, cell_color, spawn_color};
pub use self::piece::{Connector, PlacedConnector, PlacedPiece, Placement, Profile};
pub use self::plan::{Partition, Plan};
pub use self::scores::MAX_SCORE;
pub use self::slot::{Exits, Slot, SlotId};
pub use self::spawn::{Spawn, SpawnKind, Spot, is_default_id};
pub use self::stats::Stat;
