//! What roles may expect of a layout's rooms, and how they may change its terrain.

use crate::Size;
use crate::generate::carving::DigStyle;
use crate::generate::frame::Frame;
use crate::generate::piece::Piece;

/// The default suits a layout whose terrain is final and whose rooms have no known limits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomRules {
    pub terrain: Terrain,
    /// The frame of every map, if the settings state one.
    pub frame: Option<Frame>,
    /// The size that no room exceeds, with the setting that decides it.
    pub largest_room: Option<(Size, &'static str)>,
    /// The number that the rooms never exceed, with the setting that decides it.
    pub most_rooms: Option<(i32, &'static str)>,
    /// The size of an ordinary room to dig. `None` if no room may be dug or enlarged.
    pub new_room: Option<Size>,
    pub style: DigStyle,
    /// Whether modifiers change the rooms, so that even a drawing's rooms depend on the seed.
    pub is_reshaped: bool,
    /// The layout's own authored pieces, and its vaults.
    pub pieces: Vec<Piece>,
}

/// How far roles may change a layout's terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    /// Not at all. The layout itself places the pieces of roles.
    #[default]
    Final,
    /// Every seed gives the same rooms. Only a role's pieces change them.
    Drawn,
    /// The layout may be drawn again and repaired.
    Procedural,
}

impl RoomRules {
    /// For a procedural layout that fills `frame`.
    pub fn procedural(frame: Frame, style: DigStyle) -> Self {
        Self {
            terrain: Terrain::Procedural,
            frame: Some(frame),
            largest_room: Some((frame.inner().size(), "size")),
            style,
            ..Self::default()
        }
    }
}
