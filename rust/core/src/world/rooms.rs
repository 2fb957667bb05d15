//! Rooms that lie across the border of two chunks.

use super::cells::WorldCells;
use crate::map::{AreaId, AreaKind, ChunkGrid};
use crate::{Cell, Direction};

impl WorldCells {
    /// The chunk and the id under which `room` of `chunk` goes on beyond a border. It is `None` unless
    /// both chunks are here, and each half meets only the other. So the chambers of a cave never join
    /// into one room without end.
    pub fn other_half(&self, chunk: Cell, room: AreaId) -> Option<(Cell, AreaId)> {
        let other = self.only_room_beyond(chunk, room)?;
        (self.only_room_beyond(other.0, other.1)? == (chunk, room)).then_some(other)
    }

    fn only_room_beyond(&self, chunk: Cell, room: AreaId) -> Option<(Cell, AreaId)> {
        let map = self.map(chunk)?.original();
        let (bounds, grid) = (map.cells().bounds(), ChunkGrid(map.size()));
        let rect = map.areas().iter().nth(room.index())?.1.rect;
        let mut sides =
            Direction::ALL.into_iter().filter(|&side| bounds.edge(side).intersects(rect));
        let side = sides.next().filter(|_| sides.next().is_none())?;
        let next = self.map(chunk.step(side))?.original();
        let border = bounds.edge(side).cells().filter(|&cell| map.areas().at(cell) == Some(room));
        let beyond = border.filter_map(|cell| next.areas().at(grid.locate(cell.step(side)).1));
        let mut rooms = beyond.filter(|&id| next.areas()[id].kind == AreaKind::Room);
        let first = rooms.next()?;
        rooms.all(|id| id == first).then_some((chunk.step(side), first))
    }
}
