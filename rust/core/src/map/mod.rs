//! The result of a generation.

mod area;
mod cell_kind;
mod door;
pub mod drawing;
mod dungeon;
pub(crate) mod letters;
mod origin;
mod passed_over;
mod picture;
mod piece;
mod plan;
mod routes;
mod scores;
pub mod sections;
mod slot;
mod spawn;
pub mod spawn_line;
mod stats;
mod unsaved;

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
pub(crate) use self::unsaved::UnsavedWarnings;
