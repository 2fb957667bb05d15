//! A navigation mesh in square parts, so that a change to the floor rebuilds only a few polygons.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::floor::NavigationFloor;
use super::mesh::NavigationMesh;
use super::outlines::Contacts;
use super::unit::UNIT;
use super::walls::Walls;
use crate::map::EditedMap;
use crate::map::edges::EdgeCell;
use crate::{Cell, Direction, Rect};

/// The side of a part, in cells.
const SIDE: i32 = 32;

/// Meshes that together cover a floor. Two parts share whole edges, so an engine joins them. A part is
/// named by its column and row.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::query::navigation::{NavigationFloor, NavigationParts};
/// use dungeon_core::{Cell, Request, generate};
///
/// let map = generate(&Request::new(BspLayout::default(), 1))?;
/// let mut parts = NavigationParts::new(NavigationFloor::new(&map, &[], [0.25; 2]));
/// assert!(parts.rebuild(usize::MAX).len() > 1 && parts.is_current());
/// parts.set_open(Cell::new(1, 1), !map.is_walkable(Cell::new(1, 1)));
/// assert_eq!(parts.rebuild(usize::MAX).len(), 1);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NavigationParts {
    floor: NavigationFloor,
    /// The rectangles of the parts whose cells have not changed since they were last asked for.
    rects: FxHashMap<Cell, Vec<Rect>>,
    /// The vertices of each part, as [`Self::rebuild`] last gave them.
    vertices: FxHashMap<Cell, Vec<[f32; 2]>>,
    outdated: BTreeSet<Cell>,
}

impl NavigationParts {
    /// Builds no part yet.
    pub fn new(floor: NavigationFloor) -> Self {
        let outdated = parts_of(floor.open.bounds()).cells().collect();
        Self { floor, rects: FxHashMap::default(), vertices: FxHashMap::default(), outdated }
    }

    /// `cell` must lie in the map.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) {
        if self.floor.open.get(cell) == is_open {
            return;
        }
        self.floor.open.set(cell, is_open);
        self.outdate_around(cell);
    }

    /// Moves the walls and doors around `cell`, after an edit of that cell has given `map`.
    pub fn update_walls(&mut self, map: &EditedMap, cell: Cell) {
        let Some(walls) = &mut self.floor.walls else { return };
        let facing = map.original().door_at(cell).map_or(Direction::Down, |door| door.facing);
        let new = EdgeCell::of(map, cell, facing);
        if std::mem::replace(&mut walls.cells.0[cell], new) != new {
            self.outdate_around(cell);
        }
    }

    fn outdate_around(&mut self, cell: Cell) {
        let bounds = self.floor.open.bounds();
        for part in parts_of(Rect::of(cell).grown(self.margin()).intersection(bounds)).cells() {
            self.rects.remove(&part);
            // A neighbour needs a vertex wherever a rectangle of this part touches it.
            let near = part.neighbors().into_iter().chain([part]);
            self.outdated.extend(near.filter(|&it| parts_of(bounds).contains(it)));
        }
    }

    pub fn is_current(&self) -> bool {
        self.outdated.is_empty()
    }

    /// Builds up to `most` outdated parts, and returns those whose meshes are different now.
    pub fn rebuild(&mut self, most: usize) -> Vec<(Cell, NavigationMesh)> {
        let mut changed = Vec::new();
        for _ in 0..most {
            let Some(part) = self.outdated.pop_first() else { break };
            let mut rects = self.rects_of(part).to_vec();
            let (count, around) = (rects.len(), self.units_of(part).grown(1));
            for near in part.neighbors() {
                rects.extend(self.rects_of(near).iter().filter(|rect| rect.intersects(around)));
            }
            let cells = Rect::new(part.x * SIDE, part.y * SIDE, SIDE, SIDE);
            let mesh = NavigationMesh::of_rects(&self.floor, &Contacts::new(rects), count, cells);
            let known = self.vertices.entry(part).or_default();
            if *known != mesh.vertices {
                known.clone_from(&mesh.vertices);
                changed.push((part, mesh));
            }
        }
        changed
    }

    fn rects_of(&mut self, part: Cell) -> &[Rect] {
        let (floor, units) = (&self.floor, self.units_of(part));
        if !parts_of(floor.open.bounds()).contains(part) {
            return &[];
        }
        let cells = Rect::new(part.x * SIDE, part.y * SIDE, SIDE, SIDE).grown(self.margin());
        self.rects.entry(part).or_insert_with(|| {
            let rects = floor.rects(cells.intersection(floor.open.bounds())).into_iter();
            rects.map(|rect| rect.intersection(units)).filter(|rect| !rect.is_empty()).collect()
        })
    }

    /// Parts meet on lines where a rectangle could end anyway, so their vertices are no closer
    /// together than those of a whole mesh.
    fn units_of(&self, part: Cell) -> Rect {
        let Cell { x, y } = part * (SIDE * UNIT);
        let radius = self.floor.radius;
        Rect::new(x + radius.x % UNIT, y + radius.y % UNIT, SIDE * UNIT, SIDE * UNIT)
    }

    /// How many cells around a part can change its rectangles.
    fn margin(&self) -> i32 {
        let walls = self.floor.walls.as_ref().map_or(0, Walls::reach);
        self.floor.radius.x.max(self.floor.radius.y) / UNIT + 2 + walls
    }
}

/// The columns and rows of the parts that hold `cells`.
fn parts_of(cells: Rect) -> Rect {
    let part = |x, y| Cell::new(x / SIDE, y / SIDE);
    Rect::spanning(part(cells.x, cells.y), part(cells.right() - 1, cells.bottom() - 1))
}
