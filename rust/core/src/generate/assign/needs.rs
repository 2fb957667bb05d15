//! What the roles ask of one level.

use crate::generate::layout::connector::read_lone_piece;
use crate::generate::layout::{RoomRules, Terrain};
use crate::generate::piece::Piece;
use crate::generate::populate::Entry;
use crate::generate::role::{EVERY_ROOM, Location, Role};
use crate::generate::stamp::Stencil;
use crate::map::{AreaKind, SpawnKind};
use crate::{Result, refuse};

pub struct Needs<'a> {
    /// In the order of the settings.
    pub roles: Vec<Need<'a>>,
    pub rules: RoomRules,
    /// For each location, the index of its first role that may have a room.
    first_roles: [Option<usize>; Location::ALL.len()],
}

/// A role at one depth.
pub struct Need<'a> {
    pub role: &'a Role,
    /// Each has its id, and its counts for the depth.
    pub entries: Vec<Entry>,
    /// The cells that the entries' minimums cover.
    pub cells: i64,
    /// The side of the largest entry.
    pub side: i32,
    /// The pieces that the role can use.
    pub pieces: Vec<(&'a Piece, Stencil)>,
}

impl<'a> Needs<'a> {
    /// `roles` must have passed their checks.
    pub fn new(roles: &'a [Role], rules: RoomRules, depth: i64) -> Result<Self> {
        let need =
            |role: &'a Role| Need::new(role, &rules, depth).map_err(|it| it.within(role.owner()));
        let first_roles = Location::ALL
            .map(|place| roles.iter().position(|it| it.location == place && it.max_count != 0));
        Ok(Self { roles: roles.iter().map(need).collect::<Result<_>>()?, rules, first_roles })
    }

    /// The index of the role at a location of one room.
    pub fn at(&self, location: Location) -> Option<usize> {
        self.first_roles[location as usize]
    }

    /// Whether a role must have the room at `location`.
    pub fn requires(&self, location: Location) -> bool {
        self.at(location).is_some_and(|index| self.roles[index].role.min_count > 0)
    }

    /// The rooms of the start, of the exit and of every `min_count`.
    pub fn fewest_rooms(&self) -> i64 {
        let count = |locations: &[Location]| -> i64 {
            let roles = self.roles.iter().filter(|it| locations.contains(&it.role.location));
            roles.map(|it| i64::from(it.role.min_count)).sum()
        };
        let may_hold_ends = [Location::Start, Location::Exit, Location::Any, Location::MainPath];
        let is_secret_anywhere =
            |it: &&Need| it.role.is_secret() && it.role.location == Location::Any;
        let secret: i64 = self
            .roles
            .iter()
            .filter(is_secret_anywhere)
            .map(|it| i64::from(it.role.min_count))
            .sum();
        (count(&may_hold_ends) - secret).max(2)
            + secret
            + count(&[Location::BeforeExit, Location::Side, Location::Leaf])
    }
}

impl<'a> Need<'a> {
    fn new(role: &'a Role, rules: &RoomRules, depth: i64) -> Result<Self> {
        let entry = |index: usize| Entry {
            id: role.entry_id(index),
            ..role.entries[index].at_depth(depth)
        };
        let entries: Vec<Entry> = (0..role.entries.len()).map(entry).collect();
        let on_floor = entries.iter().filter(|entry| {
            let is_elsewhere =
                matches!(entry.kind, SpawnKind::Start | SpawnKind::Exit | SpawnKind::Key);
            !is_elsewhere && !entry.kind.stands_in_doorway() && entry.least_in_room() > 0
        });
        let cells =
            on_floor.clone().map(|it| i64::from(it.least_in_room() * it.side().pow(2))).sum();
        let side = on_floor.map(Entry::side).max().unwrap_or(0);
        Ok(Self { role, cells, side, pieces: usable_pieces(role, rules)?, entries })
    }

    /// The most rooms that the role takes.
    pub fn most(&self) -> i32 {
        let by_role =
            if self.role.max_count == EVERY_ROOM { i32::MAX } else { self.role.max_count };
        let by_pieces = self.pieces.iter().map(|it| it.0.most_uses()).reduce(i32::saturating_add);
        by_role.min(by_pieces.unwrap_or(i32::MAX))
    }
}

/// Refuses a faulty piece, and a list of pieces of which the role can use too few.
fn usable_pieces<'a>(role: &'a Role, rules: &RoomRules) -> Result<Vec<(&'a Piece, Stencil)>> {
    let (mut usable, mut obstacle) = (Vec::new(), None);
    for (index, piece) in role.pieces.iter().enumerate() {
        let id = role.piece_id(index);
        let owner = format!("piece \"{id}\"");
        let thickness = rules.frame.map_or(1, |frame| frame.min_wall_thickness);
        let shape = read_lone_piece(piece, thickness).map_err(|error| error.within(&owner))?;
        let stencil = Stencil::of_piece(id, piece, &shape);
        match check_piece(role, piece, &stencil, rules) {
            Ok(()) => usable.push((piece, stencil)),
            Err(error) => obstacle = obstacle.or(Some(error.within(owner))),
        }
    }
    let uses = usable.iter().map(|it| it.0.most_uses()).fold(0, i32::saturating_add);
    if !role.pieces.is_empty() && uses < role.min_count.max(1) {
        obstacle.map_or(Ok(()), Err)?;
        refuse!(
            "its pieces can be used {uses} time(s), too few for min_count {}. \
             Raise a piece's max_count or weight.",
            role.min_count
        );
    }
    Ok(usable)
}

fn check_piece(role: &Role, piece: &Piece, stencil: &Stencil, rules: &RoomRules) -> Result<()> {
    let size = stencil.floor_size();
    if piece.kind != AreaKind::Room {
        refuse!("it is not a room. Set its kind to a room.");
    }
    if !role.accepts_size(size) {
        refuse!(
            "its floor of {size} is smaller than min_size {}. Lower min_size or enlarge the piece.",
            role.min_size
        );
    }
    // Where the terrain is final, the layout knows each room's links.
    let is_passed_through = matches!(role.location, Location::BeforeExit | Location::MainPath)
        && rules.terrain != Terrain::Final;
    if is_passed_through && stencil.connector_count() < 2 {
        refuse!(
            "it has one connector, but the way to the exit leads through a room at \
             {}. Add a second connector, or set location to LOCATION_EXIT or LOCATION_LEAF.",
            role.location.name()
        );
    }
    if let Some(frame) = rules.frame.filter(|frame| !stencil.fits_in(frame.inner().size())) {
        refuse!("its floor of {size} does not fit {frame}. Raise size or shrink the piece.");
    }
    Ok(())
}
