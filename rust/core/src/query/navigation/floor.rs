//! Where an agent's centre may be, as rectangles.

use super::ramps::Ramps;
use super::uncovered::uncovered;
use super::unit::{UNIT, grown, of_cells, units};
use super::walls::{WallShapes, Walls};
use crate::base::grid::{BitGrid, for_each_stacked_pair};
use crate::{Cell, CellKind, Map, Rect, Size};

/// The cells that an agent can walk on, and its size. See [`NavigationParts`](super::NavigationParts)
/// for an example.
#[derive(Clone, Debug)]
pub struct NavigationFloor {
    pub(super) open: BitGrid,
    /// In units, along X and along Y.
    pub(super) radius: Cell,
    pub(super) walls: Option<Walls>,
    pub(super) ramps: Option<Ramps>,
}

impl NavigationFloor {
    /// For an agent whose radius is that many cells along X and along Y.
    pub fn new(map: &Map, obstacles: &[Cell], radius: [f64; 2]) -> Self {
        let mut open = BitGrid::of(map.cells(), CellKind::is_walkable);
        obstacles.iter().for_each(|&cell| open.fill(Rect::of(cell), false));
        let longest = f64::from(map.size().width.max(map.size().height));
        let [x, y] = radius.map(|cells| units(cells.min(longest)));
        // The apron of a ramp is as long as the radius.
        let least = i32::from(map.stack().is_some());
        let radius = Cell::new(x.max(least), y.max(least));
        Self { open, radius, walls: None, ramps: map.stack().map(|it| Ramps::new(it, radius, 1.0)) }
    }

    /// Also keeps the agent away from `shapes`. `map` is the map of this floor.
    #[must_use]
    pub fn with_walls(self, map: &Map, shapes: &WallShapes) -> Self {
        let free = WallShapes { door: None, ..*shapes }.narrowest();
        let ramps = map.stack().map(|stack| Ramps::new(stack, self.radius, free));
        Self { walls: Walls::new(map, shapes), ramps, ..self }
    }

    /// See [`NavigationMesh::spacing`](super::NavigationMesh::spacing).
    pub(super) fn spacing(&self) -> [f32; 2] {
        let gap = |lines: Vec<i32>| lines.windows(2).map(|it| it[1] - it[0]).fold(UNIT, i32::min);
        self.lines().map(|lines| gap(lines) as f32 / UNIT as f32)
    }

    /// Where in a cell a rectangle can end, along X and along Y. The first line of the next cell is last.
    pub(super) fn lines(&self) -> [Vec<i32>; 2] {
        let shapes = self.walls.iter().flat_map(Walls::samples).chain([Rect::default()]);
        let of_ramps = self.ramps.iter().flat_map(|ramps| [ramps.sample(), Rect::default()]);
        let shapes: Vec<_> =
            shapes.map(|shape| grown(shape, self.radius)).chain(of_ramps).collect();
        [
            within_cell(shapes.iter().flat_map(|shape| [shape.x, shape.right()])),
            within_cell(shapes.iter().flat_map(|shape| [shape.y, shape.bottom()])),
        ]
    }

    /// The rectangles, in units, as if every cell outside `cells` were closed.
    pub(super) fn rects(&self, cells: Rect) -> Vec<Rect> {
        let mut rects = self.floor_rects(cells);
        let aprons = self.ramps.iter().flat_map(Ramps::aprons).flatten();
        rects.extend(aprons.filter(|&(landing, _)| cells.contains(landing)).map(|it| it.1));
        rects
    }

    fn floor_rects(&self, cells: Rect) -> Vec<Rect> {
        let open = self.open.window(cells);
        let Some(walls) = &self.walls else {
            let rects = free_rects(&open, self.radius);
            return rects.into_iter().map(|rect| rect.moved(cells.top_left() * UNIT)).collect();
        };
        let closed = open.inverted().runs().into_iter();
        let closed = closed.map(|run| of_cells(run.rect().moved(cells.top_left())));
        let covers = closed.chain(walls.rects(cells)).map(|rect| grown(rect, self.radius));
        uncovered(grown(of_cells(cells), self.radius * -1), covers.collect())
    }
}

/// `lines` are repeated in every cell.
fn within_cell(lines: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut lines: Vec<_> = lines.map(|line| line.rem_euclid(UNIT)).collect();
    lines.sort_unstable();
    lines.dedup();
    lines.push(lines[0] + UNIT);
    lines
}

fn free_rects(open: &BitGrid, radius: Cell) -> Vec<Rect> {
    let (free, edges) = slabs(open, radius.y);
    let mut runs = free.runs();
    runs.retain(|run| run.width() as i32 * UNIT > 2 * radius.x);
    let mut continued = vec![None; runs.len()];
    for_each_stacked_pair(&runs, |upper, lower| {
        if runs[upper].columns() == runs[lower].columns() {
            continued[lower] = Some(upper);
        }
    });

    let (mut rects, mut rect_of) = (Vec::<Rect>::new(), Vec::with_capacity(runs.len()));
    for (run, upper) in runs.iter().zip(continued) {
        let [top, bottom] = [0, 1].map(|side| edges[usize::from(run.y) + side]);
        let (left, width) = (i32::from(run.start) * UNIT, run.width() as i32 * UNIT);
        let index = upper.map_or(rects.len(), |upper| rect_of[upper]);
        match rects.get_mut(index) {
            Some(rect) => rect.height += bottom - top,
            None => rects.push(Rect::new(left + radius.x, top, width - 2 * radius.x, bottom - top)),
        }
        rect_of.push(index);
    }
    rects
}

/// A row for each slab with the columns that are open all through it, and where the slabs begin
/// and end.
fn slabs(open: &BitGrid, radius: i32) -> (BitGrid, Vec<i32>) {
    let rows = |y: i32| ((y - radius) / UNIT, (y + radius) / UNIT);
    let next_edge = |&y: &i32| {
        let (first, last) = rows(y);
        let next = ((first + 1) * UNIT + radius).min((last + 1) * UNIT - radius);
        (last < open.size().height).then_some(next)
    };
    let edges: Vec<_> = std::iter::successors(Some(radius), next_edge).collect();
    let mut free = BitGrid::new(Size::new(open.size().width, edges.len() as i32));
    for (slab, &y) in edges[..edges.len() - 1].iter().enumerate() {
        let ((first, last), words) = (rows(y), free.row_mut(slab as i32));
        words.copy_from_slice(open.row(first));
        for row in first + 1..=last {
            if words.iter().all(|&word| word == 0) {
                break;
            }
            words.iter_mut().zip(open.row(row)).for_each(|(word, other)| *word &= other);
        }
    }
    (free, edges)
}
