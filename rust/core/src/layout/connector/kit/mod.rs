//! The authored pieces, made ready to be tried in each way that they may lie.

mod checks;
mod order;

pub use self::order::{Appetite, Wish};
use super::board::Board;
use super::part::{Part, Socket, Source, bounds_of};
use super::{ConnectorLayout, Piece, Shape};
use crate::map::{AreaKind, Connector, Placement, SpawnKind};
use crate::random::Stream;
use crate::{Cell, CellKind, Rect, Result};

#[derive(Debug)]
pub struct Kit<'a> {
    pub entries: Vec<Entry<'a>>,
    procedural_share: f64,
}

/// One piece of the kit.
#[derive(Debug)]
pub struct Entry<'a> {
    pub index: usize,
    pub id: String,
    pub piece: &'a Piece,
    pub shape: Shape,
    /// What to dig, in the drawing's cells.
    pub floor: Vec<(Rect, CellKind)>,
    pub poses: Vec<Pose>,
}

/// A piece turned and mirrored one way, with its drawing's top left at (0, 0).
#[derive(Debug)]
pub struct Pose {
    placement: Placement,
    hull: Vec<Rect>,
    /// The rectangle around the hull.
    pub bounds: Rect,
    connectors: Vec<Connector>,
}

impl<'a> Kit<'a> {
    pub fn new(layout: &'a ConnectorLayout) -> Result<Self> {
        let entries = layout.pieces.iter().enumerate().map(|(index, piece)| {
            Entry::new(index, piece, layout)
                .map_err(|error| error.within(format!("piece \"{}\"", piece.id_at(index))))
        });
        let entries = entries.collect::<Result<_>>()?;
        let kit = Self { entries, procedural_share: layout.procedural_share };
        checks::check_kit(&kit, layout)?;
        Ok(kit)
    }

    /// The pieces that their weights and counts allow at all.
    pub fn usable(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| entry.most() > 0)
    }

    pub fn of_kind(&self, kind: AreaKind) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.usable().filter(move |entry| entry.piece.kind == kind)
    }

    /// The chance that a piece of that kind is procedural: 1 if the kit has none.
    pub fn procedural_chance(&self, kind: AreaKind) -> f64 {
        if self.of_kind(kind).next().is_some() { self.procedural_share } else { 1.0 }
    }

    pub fn has_procedural(&self, kind: AreaKind) -> bool {
        self.procedural_chance(kind) > 0.0
    }

    /// The fewest rooms that hold the required ones and a start.
    pub fn fewest_rooms(&self) -> i64 {
        let required = self.of_kind(AreaKind::Room).filter(|entry| entry.piece.min_count > 0);
        let count: i64 = required.clone().map(|entry| i64::from(entry.piece.min_count)).sum();
        count + i64::from(!required.into_iter().any(Entry::has_start))
    }

    /// The most rooms that the pieces' `max_count`s allow.
    pub fn most_rooms(&self) -> i32 {
        if self.has_procedural(AreaKind::Room) {
            return i32::MAX;
        }
        self.of_kind(AreaKind::Room).map(Entry::most).fold(0, i32::saturating_add)
    }

    /// How many pieces of that kind `board` still needs to meet every `min_count`.
    pub fn missing(&self, kind: AreaKind, board: &Board) -> i32 {
        self.of_kind(kind).map(|entry| entry.missing(board)).fold(0, i32::saturating_add)
    }
}

impl<'a> Entry<'a> {
    fn new(index: usize, piece: &'a Piece, layout: &ConnectorLayout) -> Result<Self> {
        checks::check_counts(piece)?;
        let shape = Shape::read(&piece.outline)?;
        let hull = shape.hull();
        checks::check_clearance(&shape, &hull, layout.gap())?;
        checks::check_thickness(&shape, layout.frame.min_wall_thickness)?;
        checks::check_spacing(&shape, layout.frame.min_wall_thickness)?;

        let turns = 0..if piece.can_rotate { 4 } else { 1 };
        let poses = turns
            .flat_map(|turns| [(turns, false), (turns, true)])
            .filter(|&(_, is_mirrored)| piece.can_mirror || !is_mirrored)
            .map(|(turns, is_mirrored)| Pose::new(&shape, &hull, turns, is_mirrored))
            .collect();
        let floor = floor_of(&shape, piece.kind);
        Ok(Self { index, id: piece.id_at(index), piece, shape, floor, poses })
    }

    pub fn has_start(&self) -> bool {
        self.shape.spots.iter().any(|spot| spot.kind == SpawnKind::Start)
    }

    /// How often it may be placed. With no weight, that is only as often as it must be.
    fn most(&self) -> i32 {
        match self.piece.max_count {
            _ if self.piece.weight == 0.0 => self.piece.min_count,
            -1 => i32::MAX,
            count => count,
        }
    }

    pub fn missing(&self, board: &Board) -> i32 {
        (self.piece.min_count - board.uses[self.index]).max(0)
    }

    /// The ways to lie that are no larger than `space`.
    pub fn poses_within(&self, space: Rect) -> impl Iterator<Item = &Pose> {
        self.poses.iter().filter(move |pose| pose.bounds.size().fits_in(space.size()))
    }

    pub fn part(&self, pose: &Pose, offset: Cell) -> Part {
        let placement = Placement { rect: pose.placement.rect.moved(offset), ..pose.placement };
        let moved = |&own: &Connector| Connector { rect: own.rect.moved(offset), ..own };
        Part {
            source: Source::Authored(self.index, placement),
            kind: self.piece.kind,
            hull: pose.hull.iter().map(|rect| rect.moved(offset)).collect(),
            sockets: pose.connectors.iter().map(moved).map(Socket::new).collect(),
        }
    }

    /// The first way to join this piece to `at`, in a random order of all, that fits the board
    /// and that `accepts` agrees to.
    pub fn join(
        &self,
        at: Connector,
        board: &Board,
        accepts: impl Fn(&Part) -> bool,
        rng: &mut Stream,
    ) -> Option<Part> {
        let mate = at.mate(board.gap);
        let mut ways = Vec::new();
        for pose in &self.poses {
            let matching =
                |own: &&Connector| own.facing == mate.facing && own.width() == at.width();
            for own in pose.connectors.iter().filter(matching) {
                ways.push((pose, mate.rect.top_left() - own.rect.top_left()));
            }
        }
        rng.shuffle(&mut ways);
        ways.into_iter()
            .filter(|(pose, offset)| pose.hull.iter().all(|own| board.is_clear(own.moved(*offset))))
            .map(|(pose, offset)| self.part(pose, offset))
            .find(|part| accepts(part) && board.fits(part))
    }
}

impl Pose {
    fn new(shape: &Shape, hull: &[Rect], turns: i32, is_mirrored: bool) -> Self {
        let drawing = shape.cells.bounds();
        let rect = if turns % 2 == 0 { drawing } else { drawing.transposed() };
        let placement = Placement { rect, turns, is_mirrored };
        let hull: Vec<_> = hull.iter().map(|&rect| placement.rect_on_map(rect)).collect();
        let connectors = shape.connectors.iter().map(|&own| placement.connector_on_map(own));
        let bounds = bounds_of(hull.iter().copied());
        Self { placement, hull, bounds, connectors: connectors.collect() }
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
