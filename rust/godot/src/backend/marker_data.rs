//! The settings of a marker in a piece's scene.

use dungeon_core::generate::layout::connector::{Marker, MarkerKind};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Cell, Direction, Result, refuse};
use godot::prelude::*;

use super::piece::PieceBackend;
use crate::util::convert::{choice, int};

/// A copy of a marker's settings.
#[derive(Clone, Copy)]
pub struct MarkerData {
    pub kind: i64,
    pub width: i64,
    pub facing: i64,
}

impl MarkerData {
    pub const CONNECTOR: i64 = -1;

    /// `None` for a node that is not a marker of this backend.
    pub fn of<B: PieceBackend>(node: &Node) -> Option<Self> {
        if !node.is_class(B::MARKER) {
            return None;
        }
        let get = |name: &str| node.get(name).try_to().ok();
        Some(Self { kind: get("kind")?, width: get("width")?, facing: get("facing")? })
    }

    /// The marker as the core knows it, if it stands in `cell`.
    pub fn at(self, cell: Cell) -> Result<Marker> {
        let spot = usize::try_from(self.kind).ok().and_then(|index| SpawnKind::ALL.get(index));
        let kind = match spot {
            Some(&kind) => MarkerKind::Spot(kind),
            None if self.kind == Self::CONNECTOR => MarkerKind::Connector,
            None => refuse!(
                "kind is {}. Set it to KIND_CONNECTOR or a SPAWN_ constant of DungeonMap.",
                self.kind
            ),
        };
        let facing = choice("facing", self.facing, &Direction::ALL)?;
        Ok(Marker { kind, cell, width: int("width", self.width)?, facing })
    }
}
