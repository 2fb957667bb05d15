//! The shape of a room to stamp, in each orientation that it may take.

use crate::generate::layout::connector::Shape;
use crate::generate::piece::Piece;
use crate::map::{Connector, Placement, Spot};
use crate::{Cell, CellKind, Rect, Size};

/// An authored piece or a plain room.
#[derive(Clone, Debug)]
pub struct Stencil {
    /// The id of the piece. `None` for a plain room, whose walls may be opened anywhere.
    pub(super) piece_id: Option<String>,
    /// Each has its drawing's top left at (0, 0).
    pub(super) poses: Vec<Pose>,
}

/// A stencil turned, mirrored and moved one way.
#[derive(Clone, Debug)]
pub(super) struct Pose {
    pub placement: Placement,
    pub floor: Vec<(Rect, CellKind)>,
    /// The floor and all that it encloses.
    pub footprint: Vec<Rect>,
    pub connectors: Vec<Connector>,
    pub spots: Vec<Spot>,
}

impl Stencil {
    /// `shape` is the checked shape of `piece`.
    pub fn of_piece(id: String, piece: &Piece, shape: &Shape) -> Self {
        let of_kind = |kind| shape.rects_of_kind(kind).into_iter().map(move |rect| (rect, kind));
        let drawn = Pose {
            placement: Placement { rect: shape.cells.bounds(), turns: 0, is_mirrored: false },
            floor: [CellKind::Room, CellKind::Corridor, CellKind::Door]
                .into_iter()
                .flat_map(of_kind)
                .collect(),
            footprint: shape.footprint(),
            connectors: shape.connectors.clone(),
            spots: shape.spots.clone(),
        };
        let turns = 0..if piece.can_rotate { 4 } else { 1 };
        let poses = turns
            .flat_map(|turns| [(turns, false), (turns, true)])
            .filter(|&(_, is_mirrored)| piece.can_mirror || !is_mirrored)
            .map(|(turns, is_mirrored)| drawn.turned(turns, is_mirrored));
        Self { piece_id: Some(id), poses: poses.collect() }
    }

    /// A rectangle or an oval of that size, either way round as long as it fits in `largest`.
    pub fn plain(size: Size, is_round: bool, largest: Size) -> Self {
        let Size { width, height } = size;
        let row = |y: i32| {
            // Twice the distance from the middle, so that even sizes have a whole middle too.
            let (across, down) = (i64::from(width), i64::from(2 * y + 1 - height));
            let half =
                (across.pow(2) - across.pow(2) * down.pow(2) / i64::from(height).pow(2)).isqrt();
            let inset = ((across - half) / 2) as i32;
            Rect::new(inset, y, width - 2 * inset, 1)
        };
        let rect = Rect::at(Cell::default(), size);
        let footprint = if is_round { (0..height).map(row).collect() } else { vec![rect] };
        let drawn = Pose {
            placement: Placement { rect, turns: 0, is_mirrored: false },
            floor: footprint.iter().map(|&rect| (rect, CellKind::Room)).collect(),
            footprint,
            connectors: Vec::new(),
            spots: Vec::new(),
        };
        let mut poses = vec![drawn.turned(1, false), drawn];
        poses.retain(|pose| pose.bounds().size().fits_in(largest));
        Self { piece_id: None, poses }
    }

    /// Without the orientations that are turned.
    #[must_use]
    pub fn unturned(mut self) -> Self {
        self.poses.retain(|pose| pose.placement.turns == 0);
        self
    }

    /// The size of the floor as it was drawn.
    pub fn floor_size(&self) -> Size {
        self.poses[0].bounds().size()
    }

    /// Whether the floor fits in `space` in some orientation.
    pub fn fits_in(&self, space: Size) -> bool {
        self.poses.iter().any(|pose| pose.bounds().size().fits_in(space))
    }

    pub fn connector_count(&self) -> usize {
        self.poses[0].connectors.len()
    }
}

impl Pose {
    /// The rectangle around the floor.
    pub fn bounds(&self) -> Rect {
        self.floor.iter().map(|&(rect, _)| rect).reduce(Rect::union).unwrap_or_default()
    }

    /// `self` must be unturned.
    fn turned(&self, turns: i32, is_mirrored: bool) -> Self {
        let drawing = self.placement.rect;
        let rect = if turns % 2 == 0 { drawing } else { drawing.transposed() };
        let placement = Placement { rect, turns, is_mirrored };
        self.changed(
            placement,
            |rect| placement.rect_on_map(rect),
            |it| placement.connector_on_map(it),
        )
    }

    pub fn moved(&self, offset: Cell) -> Self {
        let placement = Placement { rect: self.placement.rect.moved(offset), ..self.placement };
        self.changed(
            placement,
            |rect| rect.moved(offset),
            |it| Connector { rect: it.rect.moved(offset), ..it },
        )
    }

    fn changed(
        &self,
        placement: Placement,
        rect: impl Fn(Rect) -> Rect,
        connector: impl Fn(Connector) -> Connector,
    ) -> Self {
        let spot = |&Spot { kind, cell }| Spot { kind, cell: rect(Rect::of(cell)).top_left() };
        Self {
            placement,
            floor: self.floor.iter().map(|&(own, kind)| (rect(own), kind)).collect(),
            footprint: self.footprint.iter().map(|&own| rect(own)).collect(),
            connectors: self.connectors.iter().map(|&own| connector(own)).collect(),
            spots: self.spots.iter().map(spot).collect(),
        }
    }
}
