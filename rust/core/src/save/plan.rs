//! Saves and loads partitions, slots, pieces, spots, and the origin of each area.

use super::document::{
    Document, Index, SavedCell, SavedPartition, SavedPiece, SavedRect, SavedSlot, SavedSpots, Whole,
};
use super::errors::{area_mut, within};
use crate::base::lists::Lists;
use crate::map::{
    Connector, MAX_DOOR_WIDTH, Origin, Partition, PlacedConnector, PlacedPiece, Placement, Slot,
    SlotId, Spot,
};
use crate::{Direction, Map, Rect, Result, refuse};

pub fn describe_partitions(map: &Map) -> Vec<SavedPartition> {
    let describe = |&Partition { rect, depth, is_leaf }| SavedPartition {
        rect: SavedRect::of(rect),
        depth: Whole(depth),
        is_leaf,
    };
    map.plan.partitions.iter().map(describe).collect()
}

pub fn describe_slots(map: &Map) -> Vec<SavedSlot> {
    let areas = areas_by_origin(map, map.plan.slots.len(), |origin| match origin {
        Origin::Slot(id) => Some(id.index()),
        _ => None,
    });
    let describe = |(index, slot): (usize, &Slot)| SavedSlot {
        position: SavedCell::of(slot.position),
        rect: SavedRect::of(slot.rect),
        exits: slot.exits.iter().collect(),
        areas: areas.get(index).to_vec(),
    };
    map.plan.slots.iter().enumerate().map(describe).collect()
}

pub fn describe_pieces(map: &Map) -> Vec<SavedPiece> {
    let areas = areas_by_origin(map, map.plan.pieces.len(), |origin| match origin {
        Origin::Piece(index) => Some(index as usize),
        _ => None,
    });
    let connector = |PlacedConnector { connector, is_open }| {
        (SavedRect::of(connector.rect), connector.facing, is_open)
    };
    let describe = |(index, piece): (usize, &PlacedPiece)| SavedPiece {
        id: piece.id.clone(),
        kind: piece.kind,
        rect: SavedRect::of(piece.placement.rect),
        turns: Whole(piece.placement.turns),
        is_mirrored: piece.placement.is_mirrored,
        is_authored: piece.is_authored,
        areas: areas.get(index).to_vec(),
        connectors: piece.connectors.iter().copied().map(connector).collect(),
    };
    map.plan.pieces.iter().enumerate().map(describe).collect()
}

pub fn describe_spots(map: &Map) -> Vec<SavedSpots> {
    let describe = |spots: &[Spot]| SavedSpots {
        kind: spots[0].kind,
        cells: spots.iter().map(|spot| SavedCell::of(spot.cell)).collect(),
    };
    map.plan.spots.chunk_by(|a, b| a.kind == b.kind).map(describe).collect()
}

fn areas_by_origin(map: &Map, count: usize, place: fn(Origin) -> Option<usize>) -> Lists<Index> {
    Lists::collect(count, || {
        map.areas.iter().filter_map(|(id, area)| Some((place(area.origin)?, Whole(id.0 as i32))))
    })
}

/// Fills in the plan of `map`, which has its cells and areas.
pub fn rebuild(document: &Document, map: &mut Map) -> Result<()> {
    for (index, saved) in document.partitions.iter().enumerate() {
        let rect = on_map(saved.rect, map).map_err(within("partitions", index))?;
        map.plan.partitions.push(Partition { rect, depth: saved.depth.0, is_leaf: saved.is_leaf });
    }
    for (index, saved) in document.slots.iter().enumerate() {
        add_slot(saved, map).map_err(within("slots", index))?;
    }
    for (index, saved) in document.pieces.iter().enumerate() {
        add_piece(saved, map).map_err(within("pieces", index))?;
    }
    for (index, saved) in document.spots.iter().enumerate() {
        add_spots(saved, map).map_err(within("spots", index))?;
    }
    map.plan.spots.sort_by_key(|spot| spot.kind);
    map.plan.profile = document.profile;
    Ok(())
}

fn add_slot(saved: &SavedSlot, map: &mut Map) -> Result<()> {
    let rect = on_map(saved.rect, map)?;
    claim(&saved.areas, Origin::Slot(SlotId(map.plan.slots.len() as u32)), rect, map)?;
    let exits = saved.exits.iter().copied().collect();
    map.plan.slots.push(Slot { position: saved.position.get(), rect, exits });
    Ok(())
}

fn add_spots(saved: &SavedSpots, map: &mut Map) -> Result<()> {
    if saved.kind.is_stair() {
        refuse!("no spot can be marked for a stair");
    }
    for cell in saved.cells.iter().map(|cell| cell.get()) {
        if !map.is_walkable(cell) {
            refuse!("{cell} is not floor");
        }
        map.plan.spots.push(Spot { kind: saved.kind, cell });
    }
    Ok(())
}

fn add_piece(saved: &SavedPiece, map: &mut Map) -> Result<()> {
    let rect = saved.rect.get();
    if saved.id.is_empty() {
        refuse!("its id is empty");
    }
    if !rect.intersects(map.cells.bounds()) {
        refuse!("its rect at {} lies outside the map", rect.top_left());
    }
    claim(&saved.areas, Origin::Piece(map.plan.pieces.len() as u32), rect, map)?;
    let connector =
        |(index, &saved)| connector(saved, rect, map).map_err(within("connectors", index));
    let connectors = saved.connectors.iter().enumerate().map(connector).collect::<Result<_>>()?;
    map.plan.pieces.push(PlacedPiece {
        id: saved.id.clone(),
        is_authored: saved.is_authored,
        kind: saved.kind,
        placement: Placement { rect, turns: saved.turns.0, is_mirrored: saved.is_mirrored },
        connectors,
    });
    Ok(())
}

fn connector(
    (rect, facing, is_open): (SavedRect, Direction, bool),
    piece: Rect,
    map: &Map,
) -> Result<PlacedConnector> {
    let connector = Connector { rect: on_map(rect, map)?, facing };
    let rect = connector.rect;
    let thickness = if facing.is_horizontal() { rect.width } else { rect.height };
    if thickness > 1 || connector.width() > MAX_DOOR_WIDTH {
        refuse!("it is not a row of at most {MAX_DOOR_WIDTH} cells across the way that it faces");
    }
    if !piece.encloses(rect) {
        refuse!("it lies outside its piece, at {}", rect.top_left());
    }
    let is_closed = |cell| !map.is_walkable(cell) && map.door_at(cell).is_none();
    if let Some(cell) = rect.cells().find(|&cell| is_open && is_closed(cell)) {
        refuse!("it is open, but {cell} is not floor");
    }
    Ok(PlacedConnector { connector, is_open })
}

fn on_map(saved: SavedRect, map: &Map) -> Result<Rect> {
    let rect = saved.get();
    if !map.cells.bounds().encloses(rect) {
        refuse!("its rect of {} at {} reaches outside the map", rect.size(), rect.top_left());
    }
    Ok(rect)
}

/// Gives `areas` to the slot or piece that covers `rect`.
fn claim(areas: &[Index], origin: Origin, rect: Rect, map: &mut Map) -> Result<()> {
    for &Whole(id) in areas {
        let area = area_mut(&mut map.areas, id)?;
        if area.origin != Origin::None {
            refuse!("area {id} is listed twice");
        }
        if !area.rect.intersects(rect) {
            refuse!("area {id} lies outside its rect");
        }
        area.origin = origin;
    }
    Ok(())
}
