//! A piece at a position on the map, either as a candidate or placed.

use smallvec::SmallVec;

use super::forms::Form;
use super::geometry::Footprint;
use super::size_class::SizeClass;
use crate::Rect;
use crate::map::{AreaKind, Connector, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The piece at that index of the kit.
    Authored(usize, Placement),
    Room(SizeClass, Form),
    Corridor,
    Alcove,
}

/// Names a [`PartConnector`] among the placed parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectorId {
    pub part: u32,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Plain wall, unless a later part puts a connector opposite.
    Closed,
    /// Waiting for a piece. The space in front is kept clear.
    Open,
    Joined(ConnectorId),
}

/// A connector of a part, and the connector's state.
#[derive(Clone, Copy, Debug)]
pub struct PartConnector {
    pub connector: Connector,
    pub state: State,
}

impl PartConnector {
    pub fn new(connector: Connector) -> Self {
        Self { connector, state: State::Closed }
    }

    pub fn partner(&self) -> Option<ConnectorId> {
        if let State::Joined(partner) = self.state { Some(partner) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub source: Source,
    pub kind: AreaKind,
    /// The cells that stay a gap away from other parts. For a procedural part, these cells are the
    /// floor. The rectangles may overlap.
    pub footprint: Footprint,
    pub connectors: SmallVec<[PartConnector; 2]>,
}

impl Part {
    pub fn is_authored(&self) -> bool {
        matches!(self.source, Source::Authored(..))
    }

    pub fn connectors(&self) -> impl Iterator<Item = Connector> + Clone {
        self.connectors.iter().map(|own| own.connector)
    }

    /// The parts that this one is joined to.
    pub fn neighbors(&self) -> impl Iterator<Item = u32> {
        self.connectors.iter().filter_map(PartConnector::partner).map(|partner| partner.part)
    }

    /// Whether any of the footprint lies within `distance` cells of `rect`.
    pub fn is_near(&self, rect: Rect, distance: i32) -> bool {
        self.footprint.iter().any(|own| own.intersects(rect.grown(distance)))
    }
}
