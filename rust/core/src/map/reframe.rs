//! Moves a map into a larger or a smaller rectangle.

use super::area::Areas;
use super::cell_kind::CellKind;
use super::dungeon::Map;
use super::surfaces::Surfaces;
use crate::Rect;

impl Map {
    /// The cells of `rect`, whose top left becomes (0, 0). All floor and all surfaces must lie in it.
    pub(crate) fn reframed(mut self, rect: Rect) -> Self {
        let offset = rect.top_left() * -1;
        self.cells = self.cells.window(rect, CellKind::Solid);
        self.surfaces = self.surfaces.window(rect);
        self.distances = self.distances.window(rect);
        self.scores = self.scores.window(rect);
        self.areas.list.iter_mut().for_each(|area| area.center = area.center + offset);
        self.areas = Areas::of_ids(self.areas.ids.window(rect, 0), self.areas.list);
        let doors = self.doors.iter_mut().map(|door| &mut door.rect);
        let spawns = self.spawns.iter_mut().map(|spawn| &mut spawn.rect);
        doors.chain(spawns).for_each(|rect| *rect = rect.moved(offset));
        self.plan.move_by(offset);
        self.room_tables = Default::default();
        self
    }
}

impl Surfaces {
    /// The surfaces in `rect`, whose top left becomes (0, 0).
    pub(crate) fn window(&self, rect: Rect) -> Self {
        let mut window = Self::new(self.known().clone(), rect.size());
        for (cell, surface) in self.iter().filter(|it| rect.contains(it.0)) {
            window.set(cell - rect.top_left(), surface.letter as u8);
        }
        window
    }
}
