//! A chunk among its neighbours, so that tiles and navigation go on across its border.

use std::sync::Arc;

use super::cells::EditedMap;
use crate::base::grid::Grid;
use crate::map::area::{Area, AreaId, Areas};
use crate::map::cell_kind::CellKind;
use crate::map::cell_reader::CellReader;
use crate::map::chunk::ChunkGrid;
use crate::map::door::Door;
use crate::map::dungeon::Map;
use crate::map::role::MAX_ROLES;
use crate::{Cell, Rect};

impl EditedMap {
    /// This chunk with the maps around it, which `neighbor` gives by their offsets. What is painted near
    /// the border then fits them. All else still knows only the chunk's own cells.
    ///
    /// ```
    /// use dungeon_core::Cell;
    /// use dungeon_core::generate::world::{World, WorldSettings};
    /// use dungeon_core::map::EditedMap;
    ///
    /// let world = World::new(WorldSettings::default())?;
    /// let map = |chunk| world.make_chunk(chunk, &mut ()).ok().map(EditedMap::from);
    /// let middle = map(Cell::new(0, 0)).expect("the settings are valid").among(map);
    /// assert_eq!(middle.changes_since(&middle, 2), []);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    #[must_use]
    pub fn among(&self, neighbor: impl Fn(Cell) -> Option<Self>) -> Self {
        let bare = |offset| Some(Self { surroundings: None, ..neighbor(offset)? });
        Self { surroundings: Some(Arc::new(Cell::AROUND.map(bare))), ..self.clone() }
    }

    /// The cells that differ in `old`, an earlier version of this chunk. They include the cells of the
    /// neighbours up to `reach` cells beyond the border.
    pub fn changes_since(&self, old: &Self, reach: i32) -> Vec<Cell> {
        let mut cells = self.differences(old).unwrap_or_default();
        for ((corner, new), (_, old)) in self.neighbors().zip(old.neighbors()) {
            let changed = new.differences(old).into_iter().flatten().map(|cell| cell + corner);
            cells.extend(changed.filter(|&cell| self.bounds().grown(reach).contains(cell)));
        }
        cells
    }

    /// The cells that a window can show.
    pub(crate) fn known_bounds(&self) -> Rect {
        let known = self.neighbors().map(|(corner, map)| Rect::at(corner, map.size()));
        known.fold(self.bounds(), Rect::union)
    }

    /// The cells that lie beside those of a neighbour.
    pub(crate) fn cells_beside_neighbors(&self) -> impl Iterator<Item = Cell> {
        let chunk = self.surroundings.as_ref().and(self.original.chunk());
        chunk.into_iter().flat_map(|chunk| chunk.border(1))
    }

    /// Each neighbour, with the place of its cell (0, 0).
    fn neighbors(&self) -> impl Iterator<Item = (Cell, &Self)> {
        let maps = self.surroundings.iter().flat_map(|maps| Cell::AROUND.iter().zip(maps.iter()));
        maps.filter_map(|(&at, map)| Some((ChunkGrid(self.size()).corner(at), map.as_ref()?)))
    }

    /// Gives `window`, which shows `rect`, what the neighbours have there.
    pub(super) fn add_neighbors(&self, rect: Rect, window: &mut Map) {
        if self.surroundings.is_none() || self.bounds().grown(-1).encloses(rect) {
            return;
        }
        for (corner, map) in self.neighbors() {
            let part = rect.moved(corner * -1).intersection(map.bounds());
            if !part.is_empty() {
                map.copy_into(window, part, corner - rect.top_left());
                map.copy_roles_into(window, part, corner - rect.top_left());
            }
        }
        window.doors.sort_by_key(|door| (door.rect.y, door.rect.x));
        // A chunk's map has walls only around its own floor.
        let (grid, inside) = (ChunkGrid(self.size()), self.bounds().grown(-1));
        for cell in rect.cells().filter(|&cell| !inside.contains(grid.locate(cell).1)) {
            let cell = cell - rect.top_left();
            if window.is_rock(cell) && Cell::AROUND.iter().any(|&it| !window.is_rock(cell + it)) {
                window.cells[cell] = CellKind::Wall;
            }
        }
    }

    fn copy_into(&self, window: &mut Map, part: Rect, offset: Cell) {
        for cell in part.cells() {
            window.cells[cell + offset] = self.cell(cell);
            let Some(surface) = self.surface(cell) else { continue };
            if window.surfaces.known().of_letter(surface.letter as u8).is_none() {
                window.surfaces.set_known(window.surfaces.known().followed_by(surface.clone()));
            }
            window.surfaces.set(cell + offset, surface.letter as u8);
        }
        let doors = self.original.doors_in(part).filter(|door| !door.is_secret);
        let bounds = window.cells.bounds();
        let moved =
            |door: &Door| Door { rect: door.rect.moved(offset).intersection(bounds), ..*door };
        window.doors.extend(doors.map(moved));
    }

    /// A room at the border has a wall in the next chunk, and that wall needs the role's theme.
    fn copy_roles_into(&self, window: &mut Map, part: Rect, offset: Cell) {
        let Map { areas, roles, .. } = &*self.original;
        for (room, label) in roles.iter().filter(|it| areas[it.0].rect.intersects(part)) {
            let labels = &mut window.roles.labels;
            let index = labels.iter().position(|it| it.id == label.id).unwrap_or(labels.len());
            if index == MAX_ROLES {
                continue;
            }
            labels.extend((index == labels.len()).then(|| label.clone()));
            let Areas { mut list, mut ids, .. } = std::mem::take(&mut window.areas);
            if list.is_empty() {
                ids = Grid::new(window.size(), 0);
            }
            window.roles.rooms.push((AreaId(list.len() as u32), index));
            list.push(Area::empty(areas[room].kind));
            for cell in part.cells().filter(|&cell| self.area_at(cell) == Some(room)) {
                ids[cell + offset] = list.len() as u32;
            }
            window.areas = Areas::of_ids(ids, list);
        }
    }
}
