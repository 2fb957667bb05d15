//! The settings of a role, which says what a room is for.

use std::collections::BTreeSet;

use super::modifier::Modifier;
use super::piece::Piece;
use super::populate::{Entry, MAX_COUNT, MAX_ENTRIES};
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::{Result, Size, refuse};

/// As `max_count`, takes every room that is left and fits.
pub const EVERY_ROOM: i32 = -1;

/// Where a role's rooms lie. The numbers are the `LOCATION_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Any = 0,
    Start = 1,
    Exit = 2,
    /// The last room that no way to the exit avoids, other than the start's and the exit's.
    BeforeExit = 3,
    MainPath = 4,
    /// Off the main path.
    Side = 5,
    /// A side room with one entrance.
    Leaf = 6,
}

impl Location {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] = [
        Self::Any,
        Self::Start,
        Self::Exit,
        Self::BeforeExit,
        Self::MainPath,
        Self::Side,
        Self::Leaf,
    ];

    /// The name of the constant.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "LOCATION_ANY",
            Self::Start => "LOCATION_START",
            Self::Exit => "LOCATION_EXIT",
            Self::BeforeExit => "LOCATION_BEFORE_EXIT",
            Self::MainPath => "LOCATION_MAIN_PATH",
            Self::Side => "LOCATION_SIDE",
            Self::Leaf => "LOCATION_LEAF",
        }
    }

    /// Whether a map has only one room at this location.
    pub fn is_one_room(self) -> bool {
        matches!(self, Self::Start | Self::Exit | Self::BeforeExit)
    }
}

/// The numbers are the `ENTRANCE_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Open = 0,
    /// Every way in from the start's side is locked, with one key.
    Locked = 1,
    /// The only way in is a secret door.
    Secret = 2,
}

impl Entrance {
    /// In the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Open, Self::Locked, Self::Secret];
}

/// The settings of `DungeonRole`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::generate::role::{Location, Role};
/// use dungeon_core::{Request, generate};
///
/// let roles = vec![Role::new("shop", Location::Side)];
/// let map = generate(&Request { roles, ..Request::new(BspLayout::default(), 7) })?;
/// let shop = map.roles().rooms_of("shop").next().expect("one room is required");
/// assert!(!map.areas()[shop].on_main_path);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub id: String,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    pub location: Location,
    pub min_count: i32,
    /// A count, or [`EVERY_ROOM`].
    pub max_count: i32,
    /// The lowest and the highest [progress](crate::map::RoomGraph::progress).
    pub progress: [f64; 2],
    /// Either way round.
    pub min_size: Size,
    pub entrance: Entrance,
    pub entries: Vec<Entry>,
    pub use_population: bool,
    pub pieces: Vec<Piece>,
    /// They run in each room of the role.
    pub modifiers: Vec<Modifier>,
}

impl Role {
    /// A role for exactly one room of any size.
    pub fn new(id: impl Into<String>, location: Location) -> Self {
        Self {
            id: id.into(),
            color: [255, 200, 60, 255],
            location,
            min_count: 1,
            max_count: 1,
            progress: [0.0, 1.0],
            min_size: Size::default(),
            entrance: Entrance::Open,
            entries: Vec::new(),
            use_population: true,
            pieces: Vec::new(),
            modifiers: Vec::new(),
        }
    }

    /// The id that the spawns of the entry at `index` carry.
    pub fn entry_id(&self, index: usize) -> String {
        self.id_or_index(&self.entries[index].id, index)
    }

    /// The id that the map stores for the piece at `index`.
    pub fn piece_id(&self, index: usize) -> String {
        self.id_or_index(&self.pieces[index].id, index)
    }

    fn id_or_index(&self, id: &str, index: usize) -> String {
        if id.is_empty() { format!("{}/{index}", self.id) } else { id.into() }
    }

    /// Whether a room of that size has `min_size`, either way round.
    pub fn accepts_size(&self, size: Size) -> bool {
        self.min_size.fits_in(size) || self.min_size.fits_in(size.transposed())
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.entrance == Entrance::Secret
    }

    /// The beginning of this role's errors and warnings.
    pub fn owner(&self) -> String {
        format!("DungeonRole \"{}\"", self.id)
    }

    /// Refuses settings that no layout could meet.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_counts()?;
        self.check_progress()?;
        check::size("min_size", self.min_size, 0..=MAX_SIDE)?;
        if self.location == Location::Start && self.entrance == Entrance::Locked {
            refuse!(
                "entrance is ENTRANCE_LOCKED, but the player starts inside this room. \
                 Set entrance to ENTRANCE_OPEN, or choose another location."
            );
        }
        if self.is_secret() && (self.location.is_one_room() || self.location == Location::MainPath)
        {
            refuse!(
                "entrance is ENTRANCE_SECRET, but the way to the exit leads through a room at {}, \
                 and never through a secret door. Set location to LOCATION_LEAF, or change entrance.",
                self.location.name()
            );
        }
        self.check_entries()
    }

    fn check_counts(&self) -> Result<()> {
        let Self { min_count, max_count, location, .. } = *self;
        check::within("min_count", min_count, 0..=MAX_COUNT)?;
        check::within("max_count", max_count, EVERY_ROOM..=MAX_COUNT)?;
        if (0..min_count).contains(&max_count) {
            refuse!(
                "min_count {min_count} is above max_count {max_count}. \
                 Lower min_count, or set max_count to -1 for every room that is left."
            );
        }
        if location.is_one_room() && min_count > 1 {
            refuse!(
                "min_count is {min_count}, but a level has only one room at {}. \
                 Lower min_count to 1, or choose another location.",
                location.name()
            );
        }
        Ok(())
    }

    fn check_progress(&self) -> Result<()> {
        let [low, high] = self.progress;
        check::share("progress.x", low)?;
        check::share("progress.y", high)?;
        // Godot's vectors hold 32-bit floats, whose longer form would only confuse.
        let range = format!("progress ({}, {})", low as f32, high as f32);
        if low > high {
            refuse!("{range} is reversed. Put the lower number first.");
        }
        match self.location {
            Location::Start if low > 0.0 => {
                refuse!("{range} leaves out the start's room, which is at 0. Set progress.x to 0.")
            }
            _ if high == 0.0 && self.is_secret() => {
                refuse!(
                    "{range} holds only the start's room, which is never secret. Raise progress.y."
                )
            }
            Location::Any | Location::Start | Location::MainPath => Ok(()),
            _ if high == 0.0 => refuse!(
                "{range} holds only the start's room, which is never at {}. Raise progress.y.",
                self.location.name()
            ),
            _ => Ok(()),
        }
    }

    fn check_entries(&self) -> Result<()> {
        if self.entries.len() > MAX_ENTRIES {
            refuse!("entries has {} entries. Keep at most {MAX_ENTRIES}.", self.entries.len());
        }
        let mut ids = BTreeSet::new();
        for (index, entry) in self.entries.iter().enumerate() {
            entry.check().map_err(|error| error.within(format!("entries[{index}]")))?;
            if entry.kind.is_stair() {
                refuse!(
                    "entries[{index}] is a stair, which no role places. Move it to the population."
                );
            }
            if !ids.insert(self.entry_id(index)) {
                refuse!(
                    "entries has the id \"{}\" twice. Give each entry an id of its own.",
                    self.entry_id(index)
                );
            }
        }
        Ok(())
    }
}
