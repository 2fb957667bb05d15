//! The structure of a saved map. The field names are the format: renaming a field needs a new
//! `format_version`. A field that format 1 lacks is optional, and is listed in `version.rs`.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::base::geometry::MAX_SIDE;
use crate::map::{AreaKind, MAX_SCORE, MAX_STOREYS, MAX_SURFACE_COST, Profile, SpawnKind};
use crate::{Cell, Direction, Rect};

/// A whole number in a range. Godot's JSON class rewrites 3 as 3.0, so both are read.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole<const MIN: i32, const MAX: i32>(pub i32);

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as i32;
        if f64::from(whole) != number || !(MIN..=MAX).contains(&whole) {
            return Err(format!("{number} is not a whole number from {MIN} to {MAX}"));
        }
        Ok(Self(whole))
    }
}

pub type Index = Whole<0, { i32::MAX }>;
/// The blank margin of a piece's drawing may lie outside the map.
type Coordinate = Whole<{ -MAX_SIDE }, MAX_SIDE>;
type Side = Whole<1, MAX_SIDE>;

/// X and y.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedCell(Coordinate, Coordinate);

impl SavedCell {
    pub fn of(cell: Cell) -> Self {
        Self(Whole(cell.x), Whole(cell.y))
    }

    pub fn get(self) -> Cell {
        Cell::new(self.0.0, self.1.0)
    }
}

/// X, y, width and height.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedRect(Coordinate, Coordinate, Side, Side);

impl SavedRect {
    pub fn of(rect: Rect) -> Self {
        Self(Whole(rect.x), Whole(rect.y), Whole(rect.width), Whole(rect.height))
    }

    pub fn get(self) -> Rect {
        Rect::new(self.0.0, self.1.0, self.2.0, self.3.0)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The only field that every version of the format shares.
#[derive(Deserialize)]
#[serde(expecting = "an object with a format_version")]
pub struct Version {
    pub format_version: Whole<1, { i32::MAX }>,
}

/// The lists of strings, which are counted without taking any memory.
#[derive(Deserialize)]
pub struct Lengths {
    pub cells: Vec<IgnoredAny>,
    pub areas: Vec<IgnoredAny>,
    #[serde(default)]
    pub surfaces: Option<Vec<IgnoredAny>>,
    #[serde(default)]
    pub warnings: Vec<IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub format_version: Index,
    /// The seed and the depth are strings, because a JSON number keeps only 53 bits.
    pub seed: String,
    pub depth: String,
    pub width: Side,
    pub height: Side,
    pub cells: Vec<String>,
    pub areas: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surfaces: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface_types: Option<Vec<SavedSurface>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_doors: Option<Vec<SavedSecretDoor>>,
    /// With these four, `height` and every y count through all storeys, except inside the lists here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storey_count: Option<Whole<2, MAX_STOREYS>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goes_up: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stairs: Option<Vec<SavedStair>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_halls: Option<Vec<SavedOpenHall>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub danger: Vec<Danger>,
    pub spawns: Vec<SavedSpawn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partitions: Vec<SavedPartition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slots: Vec<SavedSlot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<SavedPiece>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spots: Vec<SavedSpots>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub profile: Option<Profile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roles: Option<Vec<SavedRole>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room_names: Option<Vec<SavedName>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lock_names: Option<Vec<SavedName>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<SavedEdit>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit_surface_types: Option<Vec<SavedSurface>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dug_areas: Option<Index>,
}

/// A row of cells as they are after all edits. They are rock if they have no floor and no surface.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedEdit {
    pub rect: SavedRect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<SavedFloor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<Index>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface: Option<char>,
    /// Whether these cells of the original's floor were filled, and then opened again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_filled: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedFloor {
    Room,
    Corridor,
    Door,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSecretDoor {
    pub rect: SavedRect,
    pub facing: Direction,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Danger {
    pub area: Index,
    pub cost: Whole<0, MAX_SCORE>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSpawn {
    pub kind: SpawnKind,
    /// None for the default entry of its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry_id: Option<String>,
    pub cell: SavedCell,
    /// None for one cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub footprint: Option<[Side; 2]>,
    pub facing: Direction,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lock_id: Option<Index>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_obstacle: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPartition {
    pub rect: SavedRect,
    pub depth: Index,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_leaf: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSlot {
    pub position: SavedCell,
    pub rect: SavedRect,
    pub exits: Vec<Direction>,
    pub areas: Vec<Index>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPiece {
    pub id: String,
    pub kind: AreaKind,
    pub rect: SavedRect,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Whole<0, 3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_mirrored: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_authored: bool,
    pub areas: Vec<Index>,
    /// For each connector: its cells, its facing, and whether the connector is open.
    pub connectors: Vec<(SavedRect, Direction, bool)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSpots {
    pub kind: SpawnKind,
    pub cells: Vec<SavedCell>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSurface {
    pub id: String,
    pub letter: char,
    pub is_walkable: bool,
    pub blocks_sight: bool,
    pub cost: Whole<1, MAX_SURFACE_COST>,
    pub color: [Whole<0, 255>; 4],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRole {
    pub id: String,
    pub color: [Whole<0, 255>; 4],
    pub areas: Vec<Index>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedName {
    /// An area's id, or a `lock_id`.
    pub id: Index,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedStair {
    pub storey: Index,
    pub rect: SavedRect,
    pub facing: Direction,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedOpenHall {
    pub storey: Index,
    pub rect: SavedRect,
}
