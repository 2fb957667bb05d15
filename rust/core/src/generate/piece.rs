//! An authored piece's settings.

use crate::map::{AreaKind, SpawnKind};
use crate::{Cell, Direction};

/// The longest side of an authored piece, walls included.
pub const MAX_PIECE_SIDE: i32 = 256;

/// The settings of `DungeonPiece`, whose help describes each.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Empty means the piece's index in its kit.
    pub id: String,
    pub kind: AreaKind,
    pub outline: Outline,
    pub weight: f64,
    pub min_count: i32,
    /// -1 for no limit.
    pub max_count: i32,
    pub can_rotate: bool,
    pub can_mirror: bool,
    /// A character of the text, and the characters that each of its cells draws from.
    pub substitutions: Vec<(String, String)>,
}

impl Piece {
    /// A piece that may turn and be used any number of times.
    pub fn new(id: impl Into<String>, kind: AreaKind, outline: Outline) -> Self {
        Self {
            id: id.into(),
            kind,
            outline,
            weight: 1.0,
            min_count: 0,
            max_count: -1,
            can_rotate: true,
            can_mirror: false,
            substitutions: Vec::new(),
        }
    }

    /// How often the piece may be placed. A piece of weight 0 is placed only `min_count` times.
    pub fn most_uses(&self) -> i32 {
        match self.max_count {
            _ if self.weight == 0.0 => self.min_count,
            -1 => i32::MAX,
            count => count,
        }
    }

    /// The id that the map stores for this piece, when the piece is at `index` in its kit.
    pub fn id_at(&self, index: usize) -> String {
        if self.id.is_empty() { index.to_string() } else { self.id.clone() }
    }
}

/// Where a piece's shape comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outline {
    /// A drawing in the legend of [`crate::map::drawing`].
    Text(String),
    /// The floor and markers of a scene, in the scene's own cells.
    Painted { floor: Vec<Cell>, markers: Vec<Marker> },
}

/// A connector or a spot in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    pub kind: MarkerKind,
    /// A connector's top or left cell, in the wall next to the floor or on the floor's edge.
    pub cell: Cell,
    /// How many cells a connector has.
    pub width: i32,
    /// The way out of the piece through a connector.
    pub facing: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerKind {
    Connector,
    Spot(SpawnKind),
}
