//! The dictionaries of `DungeonMap.get_pieces()`.

use dungeon_core::Map;
use dungeon_core::map::{PlacedConnector, PlacedPiece};
use godot::prelude::*;

use crate::util::convert::{self, ToEngine};

/// `piece` is one of those of `map`.
pub fn describe(map: &Map, piece: &PlacedPiece) -> VarDictionary {
    if map.stack().is_none() {
        return describe_flat(piece);
    }
    let (storey, mut piece) = (map.storey_of(piece.placement.rect.center()), piece.clone());
    piece.move_by(map.storey_corner(storey) * -1);
    let mut fields = describe_flat(&piece);
    fields.set("storey", storey as i64);
    fields
}

fn describe_flat(piece: &PlacedPiece) -> VarDictionary {
    let connectors: Array<VarDictionary> = piece.connectors.iter().map(connector).collect();
    vdict! {
        "id" => &StringName::from(&piece.id),
        "kind" => piece.kind as i64,
        "cell" => piece.placement.rect.top_left().to_engine(),
        "rect" => piece.placement.rect.to_engine(),
        "turns" => piece.placement.turns,
        "mirrored" => piece.placement.is_mirrored,
        "is_authored" => piece.is_authored,
        "connectors" => &connectors,
    }
}

fn connector(&PlacedConnector { connector, is_open }: &PlacedConnector) -> VarDictionary {
    vdict! {
        "cells" => &convert::cells(connector.rect.cells()),
        "facing" => connector.facing.to_engine(),
        "is_open" => is_open,
    }
}
