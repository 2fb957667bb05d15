//! What a map keeps of its roles.

use super::area::AreaId;

/// The id and the colour of a role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoleLabel {
    pub id: String,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

impl RoleLabel {
    /// A floor colour with this role's colour over it. The floor's alpha stays, and an opaque role
    /// colour covers half, so that spawns of a similar colour still show.
    pub fn tint(&self, floor: [u8; 4]) -> [u8; 4] {
        let cover = u32::from(self.color[3]);
        let mix = |channel: usize| {
            let [under, over] = [floor, self.color].map(|color| u32::from(color[channel]));
            ((under * (510 - cover) + over * cover) / 510) as u8
        };
        [mix(0), mix(1), mix(2), floor[3]]
    }
}

/// The most roles of one map.
pub const MAX_ROLES: usize = 32;

/// The roles of a map, and the rooms that have one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomRoles {
    pub(crate) labels: Vec<RoleLabel>,
    /// Each room with an index into `labels`, sorted by room.
    pub(crate) rooms: Vec<(AreaId, usize)>,
}

impl RoomRoles {
    /// Every role that the map was made with, in the order of the settings.
    pub fn labels(&self) -> &[RoleLabel] {
        &self.labels
    }

    /// Each room that has a role, with that role, sorted by room.
    pub fn iter(&self) -> impl Iterator<Item = (AreaId, &RoleLabel)> {
        self.rooms.iter().map(|&(room, index)| (room, &self.labels[index]))
    }

    /// The place of the role of `area` in [`Self::labels`].
    pub fn index_of(&self, area: AreaId) -> Option<usize> {
        let place = self.rooms.binary_search_by_key(&area, |&(room, _)| room).ok()?;
        Some(self.rooms[place].1)
    }

    pub fn of(&self, area: AreaId) -> Option<&RoleLabel> {
        self.index_of(area).map(|index| &self.labels[index])
    }

    /// The rooms of the role with that id, in order.
    pub fn rooms_of(&self, id: &str) -> impl Iterator<Item = AreaId> {
        self.iter().filter(move |(_, label)| label.id == id).map(|(room, _)| room)
    }
}
