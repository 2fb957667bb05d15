//! The names that a layout gave to rooms and locks.

use super::area::AreaId;

/// Most layouts name nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// Sorted by room.
    pub(crate) rooms: Vec<(AreaId, String)>,
    /// Sorted by `lock_id`.
    pub(crate) locks: Vec<(u32, String)>,
}

impl Names {
    /// Each named room, sorted by id.
    pub fn rooms(&self) -> &[(AreaId, String)] {
        &self.rooms
    }

    pub fn of_room(&self, room: AreaId) -> Option<&str> {
        name_of(&self.rooms, room)
    }

    pub fn room_named(&self, name: &str) -> Option<AreaId> {
        self.rooms.iter().find(|(_, own)| own == name).map(|&(room, _)| room)
    }

    /// The name that the locks and the key with that `lock_id` share.
    pub fn of_lock(&self, lock_id: u32) -> Option<&str> {
        name_of(&self.locks, lock_id)
    }
}

fn name_of<K: Ord + Copy>(names: &[(K, String)], key: K) -> Option<&str> {
    Some(&names[names.binary_search_by_key(&key, |name| name.0).ok()?].1)
}
