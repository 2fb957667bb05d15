//! An authored piece as a rectangle with slots for corridors.
//!
//! A throat as wide as its connector leads straight from the connector to the rectangle's edge.

use super::room::{Door, PlacedRoom, along_wall};
use super::spacing::Spacing;
use crate::generate::layout::connector::{Piece, Shape, beside, read_lone_piece};
use crate::map::{AreaKind, Connector, Placement, SpawnKind};
use crate::{CellKind, Direction, Rect, Result, Size, refuse};

#[derive(Debug)]
pub struct Stamp {
    pub id: String,
    pub shape: Shape,
    /// Of the rectangle around the floor.
    pub floor_size: Size,
    /// The index of each connector that a corridor can reach, in the order of the slots.
    pub usable: Vec<usize>,
    /// Each with its drawing's top left at (0, 0).
    pub orientations: Vec<(Placement, PlacedRoom)>,
}

impl Stamp {
    pub fn new(piece: &Piece, id: String, thickness: i32, spacing: Spacing) -> Result<Self> {
        if piece.kind == AreaKind::Corridor {
            refuse!("its kind is Corridor, but a room graph generates its corridors. Remove it.");
        }
        let shape = read_lone_piece(piece, thickness)?;
        let footprint = shape.footprint();
        let rect = rect_around(&shape, &footprint, spacing);
        let usable = usable_connectors(&shape, &footprint, rect, spacing);
        let orient = |(turns, is_mirrored)| {
            let drawing = shape.cells.bounds();
            let drawing = if turns % 2 == 0 { drawing } else { drawing.transposed() };
            let placement = Placement { rect: drawing, turns, is_mirrored };
            let slot = |&index: &usize| {
                let Connector { rect, facing } =
                    placement.connector_on_map(resized(shape.connectors[index], spacing.width));
                Door { facing, at: along_wall(rect.top_left(), facing) }
            };
            let slots = usable.iter().map(slot).collect();
            (placement, PlacedRoom { rect: placement.rect_on_map(rect), slots, orientation: None })
        };
        let mut orientations: Vec<_> = (0..if piece.can_rotate { 4 } else { 1 })
            .flat_map(|turns| [(turns, false), (turns, true)])
            .filter(|&(_, is_mirrored)| piece.can_mirror || !is_mirrored)
            .map(orient)
            .collect();
        for (index, (_, room)) in orientations.iter_mut().enumerate() {
            room.orientation = Some(index);
        }
        let floor =
            shape.cells.cells_where(CellKind::is_walkable).map(Rect::of).reduce(Rect::union);
        let floor_size = floor.unwrap_or_default().size();
        Ok(Self { id, shape, floor_size, usable, orientations })
    }

    pub fn has_spot(&self, kind: SpawnKind) -> bool {
        self.shape.spots.iter().any(|spot| spot.kind == kind)
    }

    /// Where the drawing lies, if `room` is this piece.
    pub fn placement_of(&self, room: &PlacedRoom) -> Option<Placement> {
        let (placement, unmoved) = &self.orientations[room.orientation?];
        let rect = placement.rect.moved(room.rect.top_left() - unmoved.rect.top_left());
        Some(Placement { rect, ..*placement })
    }
}

/// The cells from `connector` to the edge of `rect`. Empty if the connector lies outside.
pub fn throat(Connector { rect: cells, facing }: Connector, rect: Rect) -> Rect {
    cells.union(beside(cells, facing, rect.width + rect.height)).intersection(rect)
}

/// The connector with another width, about the same middle.
fn resized(connector: Connector, width: i32) -> Connector {
    let along = connector.facing.across().offset();
    let first = connector.rect.top_left() + along * ((connector.width() - width) / 2);
    Connector { rect: Rect::spanning(first, first + along * (width - 1)), ..connector }
}

/// Holds the footprint, keeps slots away from corners, and leaves space for a passage to change its
/// width.
fn rect_around(shape: &Shape, footprint: &[Rect], spacing: Spacing) -> Rect {
    let needed = shape.connectors.iter().flat_map(|&own| {
        let wall = resized(own, spacing.width + 2);
        let inside = beside(wall.rect, own.facing.opposite(), 1);
        let depth = if own.width() == spacing.width { 0 } else { spacing.gap };
        [inside, inside.moved(own.facing.offset() * depth)]
    });
    footprint.iter().copied().chain(needed).reduce(Rect::union).unwrap_or_default()
}

/// Leaves out a connector that faces its own piece, or that is too near to an earlier one.
fn usable_connectors(
    shape: &Shape,
    footprint: &[Rect],
    rect: Rect,
    spacing: Spacing,
) -> Vec<usize> {
    let mut taken: Vec<(usize, Direction, Rect)> = Vec::new();
    for (index, &own) in shape.connectors.iter().enumerate() {
        let widest = resized(own, own.width().max(spacing.width));
        let way = throat(widest, rect.grown(1));
        let ahead = throat(own, rect.grown(1)).moved(own.facing.offset() * spacing.gap);
        let is_free = |&(_, facing, other): &(usize, Direction, Rect)| {
            let is_recessed = [way, other].iter().any(|it| it.intersects(rect));
            let distance = if facing == own.facing { spacing.gap } else { i32::from(is_recessed) };
            !other.intersects(way.grown(distance))
        };
        let is_blocked = footprint.iter().any(|part| part.intersects(ahead.grown(spacing.gap)));
        if !is_blocked && taken.iter().all(is_free) {
            taken.push((index, own.facing, way));
        }
    }
    taken.into_iter().map(|(index, ..)| index).collect()
}
