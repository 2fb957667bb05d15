//! Turns the placed parts into cells, zones, marks and the map's list of pieces.

use super::geometry::bounds_of;
use super::kit::{Entry, Kit};
use super::part::{ConnectorId, Part, Source};
use super::pillars;
use super::placed_parts::PlacedParts;
use super::size_class::SizeClass;
use super::streams::PILLARS;
use crate::base::random::Stage;
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::map::{AreaKind, Origin, PlacedConnector, PlacedPiece, Placement, Spot};
use crate::{CellKind, Rect, Result};

pub fn dig(frame: Frame, kit: &Kit, placed: PlacedParts, job: &mut Job) -> Result<Carving> {
    let mut carving = Carving::new(frame);
    // Each part was joined to an earlier part.
    carving.is_connected = true;
    let mut zones = Vec::with_capacity(placed.parts.len());
    let mut fills = Vec::new();
    for (index, part) in (0..).zip(&placed.parts) {
        zones.push(carving.add_zone(Zone { kind: part.kind, origin: Origin::Piece(index) }));
        fills.clear();
        add_floor(part, kit, zones[index as usize], &mut fills);
        if index == 0 {
            // A corner cell is always floor, because no pillar stands at a room's edge.
            carving.marks.first_room = fills.iter().map(|fill| fill.0.top_left()).min();
        }
        if let Source::Room(SizeClass::Huge, _) = part.source {
            let rng = &mut job.branch(Stage::Layout, PILLARS);
            let pillars = pillars::within(&part.footprint, frame.min_wall_thickness, rng);
            fills.extend(pillars.into_iter().map(|rect| (rect, CellKind::Solid, ZoneId::ROCK)));
        }
        for own in placed.connectors_of(index) {
            if let Some(earlier) = placed[own].partner().filter(|other| other.part < index) {
                add_joint([earlier, own], &placed, &zones, &mut fills);
            }
        }
        fills.iter().for_each(|&(rect, kind, zone)| carving.set(rect, kind, zone));
        job.record(["Room", "Corridor", "Dead end"][part.kind as usize], || {
            Change::Cells(fills.iter().map(|&(rect, kind, _)| (rect, kind)).collect())
        });
        if index % 1024 == 0 {
            job.progress(0.9 + 0.1 * index as f32 / placed.parts.len() as f32)?;
        }
    }
    for part in &placed.parts {
        if let Source::Authored(index, placement) = part.source {
            mark_spots(&kit.entries[index], placement, placed.gap, &mut carving);
        }
    }
    carving.plan.pieces = placed.parts.into_iter().map(|part| describe(&part, kit)).collect();
    Ok(carving)
}

type Fill = (Rect, CellKind, ZoneId);

fn add_floor(part: &Part, kit: &Kit, zone: ZoneId, fills: &mut Vec<Fill>) {
    if let Source::Authored(index, placement) = part.source {
        let floor = kit.entries[index].floor.iter();
        fills.extend(floor.map(|&(rect, kind)| (placement.rect_on_map(rect), kind, zone)));
    } else {
        let kind = if part.kind == AreaKind::Room { CellKind::Room } else { CellKind::Corridor };
        fills.extend(part.footprint.iter().map(|&rect| (rect, kind, zone)));
    }
}

/// Adds the passage between two connectors, with a door at the first connector that belongs to a
/// room. The passage joins the other part's zone, so the room's area keeps the shape of the room's
/// floor.
fn add_joint(
    mut ends: [ConnectorId; 2],
    placed: &PlacedParts,
    zones: &[ZoneId],
    fills: &mut Vec<Fill>,
) {
    let is_room = |end: ConnectorId| placed.part(end.part).kind == AreaKind::Room;
    if !is_room(ends[0]) && is_room(ends[1]) {
        ends.reverse();
    }
    let [near, far] = ends.map(|end| placed[end].connector.rect);
    let zone = zones[ends[1].part as usize];
    fills.push((near.union(far), CellKind::Corridor, zone));
    if is_room(ends[0]) {
        fills.push((near, CellKind::Door, zone));
    }
}

/// Marks a piece's spots. A spot in a connector moves to the joint's door, or is dropped if the
/// connector is closed.
fn mark_spots(entry: &Entry, placement: Placement, gap: i32, carving: &mut Carving) {
    for &Spot { kind, cell } in &entry.shape.spots {
        let connector = entry.shape.connectors.iter().find(|own| own.rect.contains(cell));
        let across = connector
            .map(|own| placement.cell_on_map(cell + own.facing.offset() * (gap - 1)))
            .filter(|&across| carving.cells().get(across) == Some(CellKind::Door));
        let cell = across.unwrap_or(placement.cell_on_map(cell));
        if carving.is_open(cell) {
            carving.marks.spots.push(Spot { kind, cell });
        }
    }
}

fn describe(part: &Part, kit: &Kit) -> PlacedPiece {
    let rect = bounds_of(part.footprint.iter().copied()).grown(1);
    let unturned = Placement { rect, turns: 0, is_mirrored: false };
    let (id, placement) = match part.source {
        Source::Authored(index, placement) => (kit.entries[index].id.clone(), placement),
        Source::Room(class, form) => ([class.name(), form.name()].join("_"), unturned),
        Source::Corridor => ("corridor".into(), unturned),
        Source::Alcove => ("alcove".into(), unturned),
    };
    let connectors = part
        .connectors
        .iter()
        .map(|own| PlacedConnector { connector: own.connector, is_open: own.partner().is_some() });
    let (is_authored, kind) = (part.is_authored(), part.kind);
    PlacedPiece { id, is_authored, kind, placement, connectors: connectors.collect() }
}
