//! The resource that says what a room is for, and the copy of a list of them.

mod dungeon_role;
mod list;

pub use self::dungeon_role::DungeonRole;
pub use self::list::RoleList;
