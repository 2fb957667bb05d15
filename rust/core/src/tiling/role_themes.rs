//! Which theme each cell has, on a map whose roles bring their own.

use crate::base::grid::Grid;
use crate::{Cell, CellKind, Direction, Map};

/// The theme of each cell: 0 for the level's theme, or else a number for each role that has one.
pub struct ThemeGrid(Option<Grid<u8>>);

impl ThemeGrid {
    /// Also returns the art of each theme from 1 on. `roles` has the art for each role id.
    ///
    /// A role's theme covers its room, the doors of the room and the walls around it. A wall between
    /// two rooms goes with the floor below it, because that is the side that shows in 2D.
    pub fn new<'a, A>(map: &Map, roles: &'a [(String, A)]) -> (Self, Vec<&'a A>) {
        let mut arts = Vec::new();
        let mut theme_of = |id: &str| {
            arts.push(&roles.iter().find(|role| role.0 == id)?.1);
            Some(arts.len() as u8)
        };
        let themes: Vec<_> = map.roles.labels().iter().map(|label| theme_of(&label.id)).collect();
        if arts.is_empty() {
            return (Self(None), arts);
        }
        let floor = map.roles.rooms.iter().filter_map(|&(room, role)| Some((room, themes[role]?)));
        let floor =
            floor.flat_map(|(room, theme)| map.areas.cells(room).map(move |cell| (cell, theme)));
        let mut grid = Grid::new(map.size(), 0);
        floor.clone().for_each(|(cell, theme)| grid[cell] = theme);
        let pools = pools(map, &themes);
        pools.iter().for_each(|&(cell, theme)| grid[cell] = theme);
        let floor = floor.chain(pools);
        // Corners come last, so that a wall goes with the room that it faces.
        for side in [6, 0, 4, 2, 1, 3, 5, 7] {
            for (cell, theme) in floor.clone() {
                let near = cell + Cell::AROUND[side];
                let is_face = !map.is_rock(near.step(Direction::Down));
                let is_claimed = match map.cell(near) {
                    CellKind::Wall => {
                        !is_face
                            || side == 6
                            || map.cell(near.step(Direction::Down)) == CellKind::Door
                    }
                    CellKind::Door => side % 2 == 0,
                    _ => false,
                };
                if is_claimed && grid[near] == 0 {
                    grid[near] = theme;
                }
            }
        }
        (Self(Some(grid)), arts)
    }

    /// Whether no role brings a theme.
    pub fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    /// 0 outside the map.
    pub fn at(&self, cell: Cell) -> usize {
        self.0.as_ref().and_then(|grid| grid.get(cell)).map_or(0, usize::from)
    }
}

/// The cells in the rectangles of rooms with a theme whose surface is not walkable, and which so
/// belong to no area.
fn pools(map: &Map, themes: &[Option<u8>]) -> Vec<(Cell, u8)> {
    let rooms = map.roles.rooms.iter().filter(|_| !map.surfaces().is_empty());
    let rects = rooms.filter_map(|&(room, role)| Some((map.areas[room].rect, themes[role]?)));
    let cells = rects.flat_map(|(rect, theme)| rect.cells().map(move |cell| (cell, theme)));
    cells.filter(|&(cell, _)| !map.is_walkable(cell) && !map.is_rock(cell)).collect()
}
