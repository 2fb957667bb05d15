//! A small map that holds a rectangle of an edited one, to be painted in its place.

use super::cells::EditedMap;
use crate::base::grid::Grid;
use crate::map::area::{Area, Areas};
use crate::map::cell_reader::CellReader;
use crate::map::door::Door;
use crate::map::dungeon::Map;
use crate::map::piece::PlacedPiece;
use crate::map::surfaces::Surfaces;
use crate::{Cell, Rect};

impl EditedMap {
    /// The cells, surfaces and doors of `rect`, with its rooms that have a role, and the `pieces`
    /// with those indexes. Its top left becomes (0, 0). Beyond the map, it shows rock or a
    /// chunk's neighbours.
    pub(crate) fn window(&self, rect: Rect, pieces: &[usize]) -> Map {
        let (corner, back) = (rect.top_left(), rect.top_left() * -1);
        let mut window = Map {
            seed: self.original.seed,
            depth: self.original.depth,
            cells: Grid::from_fn(rect.size(), |cell| self.cell(cell + corner)),
            surfaces: Surfaces::new(self.surface_types.clone(), rect.size()),
            window_corner: Some(corner),
            storey: self.original.as_storey().map(|storey| Box::new(storey.moved(back))),
            ..Map::default()
        };
        for cell in rect.cells().take_while(|_| !self.surface_types().is_empty()) {
            window.surfaces.set(cell + back, self.state(cell).letter);
        }
        let doors = self.original.doors_in(rect);
        window.doors = doors.map(|door| Door { rect: door.rect.moved(back), ..*door }).collect();
        let all_pieces = &self.original.plan.pieces;
        window.plan.pieces = pieces.iter().map(|&it| self.moved(&all_pieces[it], back)).collect();
        if !self.original.roles.rooms.is_empty() {
            self.copy_roles(rect, &mut window);
        }
        self.add_neighbors(rect, &mut window);
        window
    }

    /// `piece` with its connectors as they are now: an edit can open or close one, and a secret door
    /// closes one.
    fn moved(&self, piece: &PlacedPiece, offset: Cell) -> PlacedPiece {
        let mut piece = piece.clone();
        piece.placement.rect = piece.placement.rect.moved(offset);
        for placed in &mut piece.connectors {
            let rect = placed.connector.rect;
            let is_open = |cell| !self.is_rock(cell) && (placed.is_open || self.was_edited(cell));
            placed.is_open = rect.cells().any(is_open);
            placed.connector.rect = rect.moved(offset);
        }
        piece
    }

    /// The rooms get new ids, in the same order. Each keeps the rectangle that it had before any edit.
    fn copy_roles(&self, rect: Rect, window: &mut Map) {
        let (roles, areas) = (&self.original.roles, &self.original.areas);
        let ids = Grid::from_fn(rect.size(), |cell| self.area_at(cell + rect.top_left()));
        let mut present: Vec<_> = ids.values().iter().flatten().copied().collect();
        present.dedup();
        present.sort_unstable();
        let is_near =
            |room| areas[room].rect.intersects(rect) || present.binary_search(&room).is_ok();
        let near: Vec<_> = roles.rooms.iter().filter(|&&(room, _)| is_near(room)).collect();

        let place_of = |id| near.binary_search_by_key(&id, |it| it.0).ok();
        let ids = ids.map(|id| id.and_then(place_of).map_or(0, |place| place as u32 + 1));
        let list: Vec<Area> = near.iter().map(|it| areas[it.0].clone()).collect();
        window.areas = Areas::of_ids(ids, list);
        for (area, (room, _)) in window.areas.list.iter_mut().zip(&near) {
            area.rect = areas[*room].rect.intersection(rect).moved(rect.top_left() * -1);
        }
        window.roles.labels.clone_from(&roles.labels);
        window.roles.rooms =
            window.areas.iter().zip(near).map(|((id, _), it)| (id, it.1)).collect();
    }
}
