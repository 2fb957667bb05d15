//! One authored piece, in each orientation that the piece allows.

use super::piece_checks;
use crate::base::random::Stream;
use crate::generate::layout::connector::geometry::bounds_of;
use crate::generate::layout::connector::part::{Part, PartConnector, Source};
use crate::generate::layout::connector::placed_parts::PlacedParts;
use crate::generate::layout::connector::settings::ConnectorLayout;
use crate::generate::layout::connector::shape::Shape;
use crate::generate::piece::Piece;
use crate::map::{AreaKind, Connector, Placement, SpawnKind};
use crate::{Cell, CellKind, Rect, Result};

/// One piece of the kit.
#[derive(Debug)]
pub struct Entry<'a> {
    pub index: usize,
    pub id: String,
    pub piece: &'a Piece,
    pub shape: Shape,
    /// The rectangles to dig, in the drawing's cells.
    pub floor: Vec<(Rect, CellKind)>,
    pub orientations: Vec<Orientation>,
}

/// A piece turned and mirrored one way, with its drawing's top left at (0, 0).
#[derive(Debug)]
pub struct Orientation {
    placement: Placement,
    footprint: Vec<Rect>,
    /// The rectangle around the footprint.
    pub bounds: Rect,
    connectors: Vec<Connector>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(index: usize, piece: &'a Piece, layout: &ConnectorLayout) -> Result<Self> {
        piece_checks::check_counts(piece)?;
        let shape = Shape::read(&piece.outline)?;
        let footprint = shape.footprint();
        piece_checks::check_clearance(&shape, &footprint, layout.gap())?;
        piece_checks::check_thickness(&shape, layout.frame.min_wall_thickness)?;
        piece_checks::check_spacing(&shape, layout.frame.min_wall_thickness)?;

        let turns = 0..if piece.can_rotate { 4 } else { 1 };
        let orientations = turns
            .flat_map(|turns| [(turns, false), (turns, true)])
            .filter(|&(_, is_mirrored)| piece.can_mirror || !is_mirrored)
            .map(|(turns, is_mirrored)| Orientation::new(&shape, &footprint, turns, is_mirrored))
            .collect();
        let floor = floor_of(&shape, piece.kind);
        Ok(Self { index, id: piece.id_at(index), piece, shape, floor, orientations })
    }

    pub fn has_start(&self) -> bool {
        self.shape.spots.iter().any(|spot| spot.kind == SpawnKind::Start)
    }

    pub(super) fn most(&self) -> i32 {
        self.piece.most_uses()
    }

    pub fn missing(&self, placed: &PlacedParts) -> i32 {
        (self.piece.min_count - placed.uses[self.index]).max(0)
    }

    /// The orientations that are no larger than `space`.
    pub fn orientations_within(&self, space: Rect) -> impl Iterator<Item = &Orientation> {
        self.orientations
            .iter()
            .filter(move |orientation| orientation.bounds.size().fits_in(space.size()))
    }

    pub fn part(&self, orientation: &Orientation, offset: Cell) -> Part {
        let placement =
            Placement { rect: orientation.placement.rect.moved(offset), ..orientation.placement };
        let moved = |&own: &Connector| Connector { rect: own.rect.moved(offset), ..own };
        Part {
            source: Source::Authored(self.index, placement),
            kind: self.piece.kind,
            footprint: orientation.footprint.iter().map(|rect| rect.moved(offset)).collect(),
            connectors: orientation.connectors.iter().map(moved).map(PartConnector::new).collect(),
        }
    }

    /// Tries the ways to join this piece to `at` in random order. Returns the first part that fits
    /// among `placed` and passes `accepts`.
    pub fn join(
        &self,
        at: Connector,
        placed: &PlacedParts,
        accepts: impl Fn(&Part) -> bool,
        rng: &mut Stream,
    ) -> Option<Part> {
        let counterpart = at.counterpart(placed.gap);
        let mut ways = Vec::new();
        for orientation in &self.orientations {
            let matching =
                |own: &&Connector| own.facing == counterpart.facing && own.width() == at.width();
            for own in orientation.connectors.iter().filter(matching) {
                ways.push((orientation, counterpart.rect.top_left() - own.rect.top_left()));
            }
        }
        rng.shuffle(&mut ways);
        ways.into_iter()
            .filter(|(orientation, offset)| {
                orientation.footprint.iter().all(|own| placed.is_clear(own.moved(*offset)))
            })
            .map(|(orientation, offset)| self.part(orientation, offset))
            .find(|part| accepts(part) && placed.fits(part))
    }
}

impl Orientation {
    fn new(shape: &Shape, footprint: &[Rect], turns: i32, is_mirrored: bool) -> Self {
        let drawing = shape.cells.bounds();
        let rect = if turns % 2 == 0 { drawing } else { drawing.transposed() };
        let placement = Placement { rect, turns, is_mirrored };
        let footprint: Vec<_> = footprint.iter().map(|&rect| placement.rect_on_map(rect)).collect();
        let connectors = shape.connectors.iter().map(|&own| placement.connector_on_map(own));
        let bounds = bounds_of(footprint.iter().copied());
        Self { placement, footprint, bounds, connectors: connectors.collect() }
    }
}

/// Only a room has room floor, whichever character its designer drew with.
fn floor_of(shape: &Shape, kind: AreaKind) -> Vec<(Rect, CellKind)> {
    let plain = if kind == AreaKind::Room { CellKind::Room } else { CellKind::Corridor };
    [
        (CellKind::Room, plain),
        (CellKind::Corridor, CellKind::Corridor),
        (CellKind::Door, CellKind::Door),
    ]
    .into_iter()
    .flat_map(|(drawn, dug)| shape.rects_of_kind(drawn).into_iter().map(move |rect| (rect, dug)))
    .collect()
}
