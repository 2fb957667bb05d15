//! The layout that grows pieces from connectors.

mod authored;
mod checks;
mod growth;
mod kit;
mod procedural;
mod rules;
mod seeds;
mod spots;
#[path = "../support/mod.rs"]
mod support;

use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::map::{AreaKind, PlacedPiece};
use dungeon_core::{Map, Span};

/// The maps of the first `count` seeds, each of which keeps the rules.
fn maps(layout: &ConnectorLayout, count: i64) -> Vec<Map> {
    let maps: Vec<_> = (0..count).map(|seed| support::map_of(layout, seed)).collect();
    maps.iter().for_each(|map| rules::hold(layout, map));
    maps
}

fn with_rooms(count: i32) -> ConnectorLayout {
    ConnectorLayout { room_count: Span::new(count, count), ..ConnectorLayout::default() }
}

fn pieces(map: &Map, kind: AreaKind) -> impl Iterator<Item = &PlacedPiece> {
    map.plan().pieces.iter().filter(move |piece| piece.kind == kind)
}

fn rooms(map: &Map) -> usize {
    pieces(map, AreaKind::Room).count()
}

fn uses(map: &Map, id: &str) -> usize {
    map.plan().pieces.iter().filter(|piece| piece.id == id).count()
}

/// The independent cycles among the pieces.
fn loops(map: &Map) -> usize {
    let pieces = &map.plan().pieces;
    let open = pieces.iter().flat_map(|piece| &piece.connectors).filter(|own| own.is_open);
    open.count() / 2 + 1 - pieces.len()
}

fn total(maps: &[Map], count: impl Fn(&Map) -> usize) -> usize {
    maps.iter().map(count).sum()
}
