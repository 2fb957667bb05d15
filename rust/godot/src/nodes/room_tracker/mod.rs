//! `DungeonRoomTracker`: a node that follows the player from room to room.

mod enemies;
mod node;
mod room;
mod tracked;
