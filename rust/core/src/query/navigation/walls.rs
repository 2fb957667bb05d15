//! The parts of walls, pillars and doors that stand on floor cells.

use super::unit::{UNIT, grown, of_cells, units};
use crate::base::grid::BitGrid;
use crate::map::edges::{EdgeCell, EdgeCells};
use crate::{Cell, Direction, Map, Rect};

/// A mesh that reaches further than this many cells counts as if it did not.
const MAX_REACH: f32 = 2.0;

/// How much room a theme's meshes take from the floor. All lengths have the same unit.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::navigation::{NavigationFloor, NavigationMesh, WallShapes};
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#####\n#<.>#\n#####"), 1))?;
/// let walls = WallShapes { cell_size: [4.0; 2], inset: 0.5, ..WallShapes::default() };
/// let floor = NavigationFloor::new(&map, &[], [0.125; 2]).with_walls(&map, &walls);
/// assert_eq!(NavigationMesh::of_floor(&floor, &map).vertices[1], [1.25, 1.25]);
/// assert_eq!(walls.narrowest(), 0.75);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WallShapes {
    /// Along X and along Y.
    pub cell_size: [f32; 2],
    /// How far walls reach into the floor cells beside them.
    pub inset: f32,
    /// How far a pillar reaches from the corner of a wall.
    pub pillar: f32,
    pub door: Option<DoorShape>,
    /// Whether a door stands on an edge of its cell, and not in the middle.
    pub doors_are_on_edges: bool,
}

/// The jambs of a door mesh that is walked through along Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorShape {
    /// The least and the greatest X between the jambs.
    pub opening: [f32; 2],
    /// The least and the greatest Z of the jambs.
    pub depth: [f32; 2],
}

impl DoorShape {
    /// A door that is in the way wherever one of the two is.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        let [a, b, c, d] = [self.opening, other.opening, self.depth, other.depth];
        Self { opening: [a[0].max(b[0]), a[1].min(b[1])], depth: [c[0].min(d[0]), c[1].max(d[1])] }
    }
}

impl WallShapes {
    /// Shapes that are in the way wherever one of the two is.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self {
            inset: self.inset.max(other.inset),
            pillar: self.pillar.max(other.pillar),
            door: self.door.into_iter().chain(other.door).reduce(DoorShape::with),
            ..self
        }
    }

    /// The share of a cell that is free in a passage of one cell, where that is narrowest.
    pub fn narrowest(&self) -> f32 {
        let cell = self.cell_size[0].min(self.cell_size[1]);
        let free = cell - 2.0 * self.inset.max(self.pillar);
        let opening = self.door.map_or(cell, |door| door.opening[1] - door.opening[0]);
        (free.min(opening) / cell).max(0.0)
    }

    /// `length` in units along X and along Y, rounded up.
    fn in_units(&self, length: f32) -> Cell {
        let in_cells = |side: f32| (length / side).clamp(-MAX_REACH, MAX_REACH);
        let [x, y] = self.cell_size.map(|side| units(in_cells(side).into()));
        Cell::new(x, y)
    }

    /// In units from the top left of the cell of a door that faces `way`.
    fn jambs(&self, way: Direction) -> Vec<Rect> {
        let Some(DoorShape { opening, depth }) = self.door else { return Vec::new() };
        let (across, half) = (way.turned(3), UNIT / 2);
        let along = |way: Direction, length: f32| {
            let units = self.in_units(length);
            if way.is_horizontal() { units.x } else { units.y }
        };
        let origin = Cell::new(half, half) + way.offset() * half * self.doors_are_on_edges.into();
        let (back, front) = (-along(way, -depth[0]), along(way, depth[1]));
        let jamb = |[from, to]: [i32; 2]| {
            let a = origin + across.offset() * from + way.offset() * back;
            let b = origin + across.offset() * to + way.offset() * front;
            Rect::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs())
        };
        let spans = [[-half, along(across, opening[0])], [-along(across, -opening[1]), half]];
        spans.into_iter().filter(|[from, to]| from < to).map(jamb).collect()
    }
}

/// [`WallShapes`] on one map, in units.
#[derive(Clone, Debug)]
pub(super) struct Walls {
    pub cells: EdgeCells,
    inset: Cell,
    pillar: Cell,
    /// For each way that a door mesh can face.
    jambs: [Vec<Rect>; 4],
    doors_are_on_edges: bool,
}

impl Walls {
    /// `None` if nothing stands on the floor.
    pub fn new(map: &Map, shapes: &WallShapes) -> Option<Self> {
        let [inset, pillar] = [shapes.inset, shapes.pillar].map(|it| shapes.in_units(it.max(0.0)));
        let jambs = Direction::ALL.map(|way| shapes.jambs(way));
        let is_clear = [inset, pillar] == [Cell::default(); 2] && jambs.iter().all(Vec::is_empty);
        let doors_are_on_edges = shapes.doors_are_on_edges;
        (!is_clear).then(|| Self {
            cells: EdgeCells::new(map),
            inset,
            pillar,
            jambs,
            doors_are_on_edges,
        })
    }

    /// What stands on and around `cells`.
    pub fn rects(&self, cells: Rect) -> Vec<Rect> {
        let mut rects = Vec::new();
        if self.inset != Cell::default() {
            let rock = BitGrid::of_window(&self.cells.0, cells, |cell| cell == EdgeCell::Rock);
            let runs = rock.runs().into_iter().map(|run| run.rect().moved(cells.top_left()));
            rects.extend(runs.map(|run| grown(of_cells(run), self.inset)));
        }
        let has_pillars = self.pillar.x > self.inset.x || self.pillar.y > self.inset.y;
        for cell in cells.cells() {
            if has_pillars && self.cells.has_corner(cell) {
                rects.push(grown(Rect::new(cell.x * UNIT, cell.y * UNIT, 0, 0), self.pillar));
            }
            let way = match self.cells.at(cell) {
                EdgeCell::Door(_) if self.doors_are_on_edges => self.cells.door_side(cell),
                EdgeCell::Door(facing) => Some(facing),
                _ => None,
            };
            let jambs = way.iter().flat_map(|&way| &self.jambs[way as usize]);
            rects.extend(jambs.map(|jamb| jamb.moved(cell * UNIT)));
        }
        rects
    }

    /// One of each shape, as it lies for the cell (0, 0).
    pub fn samples(&self) -> impl Iterator<Item = Rect> {
        let around_corner = [self.inset, self.pillar].map(|reach| grown(Rect::default(), reach));
        self.jambs.iter().flatten().copied().chain(around_corner)
    }

    /// How many cells away a change to a cell can move a shape.
    pub fn reach(&self) -> i32 {
        let reach = |it: Rect| (-it.x).max(-it.y).max(it.right()).max(it.bottom()) / UNIT;
        // A door changes sides with the cells before and behind it.
        self.samples().map(reach).max().unwrap_or(0) + 2
    }
}
