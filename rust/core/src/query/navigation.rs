//! One navigation mesh for a whole floor, kept an agent's radius away from the walls.
//!
//! The floor is cut into slabs, in each of which an agent overlaps the same rows of cells. A slab's
//! free runs are shortened by the radius, and equal runs of successive slabs become one rectangle.
//! Where two rectangles meet, both get a vertex at each end of the contact, because an engine joins
//! only polygons that share a whole edge.
//!
//! ```text
//! ┌──────────┐
//! └──•───•───┘
//!    │   │
//! ┌──•───•─┐
//! └────────┘
//! ```

use std::ops::Range;

use crate::base::grid::{BitGrid, UnionFind, for_each_stacked_pair};
use crate::{Cell, CellKind, Map, Rect, Size};

/// Positions count in these parts of a cell, so that shared vertices are exactly equal.
const UNIT: i32 = 256;

/// Convex polygons, each clockwise with Y downward.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::navigation::NavigationMesh;
/// use dungeon_core::{Request, generate};
///
/// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
/// let map = generate(&Request::new(layout, 1))?;
/// let mesh = NavigationMesh::new(&map, &[], [0.25, 0.25]);
/// assert_eq!((mesh.polygons.len(), mesh.cut_off), (1, None));
/// assert_eq!(mesh.spacing, [0.5, 0.5]);
///
/// let too_wide = NavigationMesh::new(&map, &[], [0.75, 0.75]);
/// assert_eq!(too_wide.cut_off, Some(map.start()));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavigationMesh {
    /// In cells from the map's top left corner.
    pub vertices: Vec<[f32; 2]>,
    /// The vertices of each polygon. The first three are never in line: Godot takes a polygon's
    /// normal from them.
    pub polygons: Vec<Range<u32>>,
    /// A cell of an area or spawn that the agent cannot reach from the start, if there is any.
    pub cut_off: Option<Cell>,
    /// Two vertices that differ in X, or in Y, differ by at least this many cells.
    pub spacing: [f32; 2],
}

/// A rectangle of the mesh, with the X positions where other rectangles meet its top and its
/// bottom.
struct MeshRect {
    rect: Rect,
    top: Vec<i32>,
    bottom: Vec<i32>,
}

impl NavigationMesh {
    /// The mesh for an agent whose radius is that many cells along X and along Y.
    pub fn new(map: &Map, obstacles: &[Cell], radius: [f64; 2]) -> Self {
        let mut open = BitGrid::of(map.cells(), CellKind::is_walkable);
        obstacles.iter().for_each(|&cell| open.fill(Rect::of(cell), false));
        let longest = f64::from(map.size().width.max(map.size().height));
        // Subtracting 0.01 keeps a rounding error from adding one unit.
        let [x, y] =
            radius.map(|cells| (cells.min(longest) * f64::from(UNIT) - 0.01).ceil() as i32);
        let radius = Cell::new(x, y);

        let (mesh_rects, parts) = mesh_rects(&open, radius);
        let cut_off = cut_off(map, &open, &mesh_rects, &parts, radius);
        let mut mesh = Self { cut_off, spacing: [x, y].map(spacing), ..Self::default() };
        mesh_rects.iter().for_each(|mesh_rect| mesh.add(mesh_rect));
        mesh
    }

    fn add(&mut self, MeshRect { rect, top, bottom }: &MeshRect) {
        let upper = [rect.x].into_iter().chain(top.iter().copied()).chain([rect.right()]);
        let lower = [rect.right()].into_iter().chain(bottom.iter().rev().copied());
        let mut outline = vec![[rect.x, rect.bottom()]];
        outline.extend(upper.map(|x| [x, rect.y]));
        outline.extend(lower.filter(|&x| x != rect.x).map(|x| [x, rect.bottom()]));
        outline.dedup();
        let first = self.vertices.len() as u32;
        self.vertices.extend(outline.iter().map(|at| at.map(|parts| parts as f32 / UNIT as f32)));
        self.polygons.push(first..self.vertices.len() as u32);
    }
}

/// Each vertex lies `radius` before or after a line between two cells.
fn spacing(radius: i32) -> f32 {
    let gap = 2 * radius % UNIT;
    let least = if gap == 0 { UNIT } else { gap.min(UNIT - gap) };
    least as f32 / UNIT as f32
}

/// The rectangles where an agent's centre may be, and the connected part that each belongs to.
fn mesh_rects(open: &BitGrid, radius: Cell) -> (Vec<MeshRect>, Vec<u32>) {
    let (free, edges) = slabs(open, radius.y);
    let mut runs = free.runs();
    runs.retain(|run| run.width() as i32 * UNIT > 2 * radius.x);
    let rect_of = |index: usize| {
        let (run, slab) = (runs[index], usize::from(runs[index].y));
        let (left, width) = (i32::from(run.start) * UNIT, run.width() as i32 * UNIT);
        Rect::new(left + radius.x, edges[slab], width - 2 * radius.x, edges[slab + 1] - edges[slab])
    };

    let mut contacts = Vec::new();
    let mut continued = vec![None; runs.len()];
    for_each_stacked_pair(&runs, |upper, lower| {
        let (a, b) = (rect_of(upper), rect_of(lower));
        let contact = [a.x.max(b.x), a.right().min(b.right())];
        if (a.x, a.width) == (b.x, b.width) {
            continued[lower] = Some(upper);
        } else if contact[0] < contact[1] {
            contacts.push((upper, lower, contact));
        }
    });

    let (mut mesh_rects, mut mesh_rect_of) =
        (Vec::<MeshRect>::new(), Vec::with_capacity(runs.len()));
    for (index, upper) in continued.into_iter().enumerate() {
        let (rect, mesh_rect) =
            (rect_of(index), upper.map_or(mesh_rects.len(), |upper| mesh_rect_of[upper]));
        match mesh_rects.get_mut(mesh_rect) {
            Some(mesh_rect) => mesh_rect.rect.height += rect.height,
            None => mesh_rects.push(MeshRect { rect, top: Vec::new(), bottom: Vec::new() }),
        }
        mesh_rect_of.push(mesh_rect);
    }
    let mut parts = UnionFind::new(mesh_rects.len());
    for (upper, lower, contact) in contacts {
        mesh_rects[mesh_rect_of[upper]].bottom.extend(contact);
        mesh_rects[mesh_rect_of[lower]].top.extend(contact);
        parts.join(mesh_rect_of[upper] as u32, mesh_rect_of[lower] as u32);
    }
    (mesh_rects, parts.into_labels().0)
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

/// The start, if the agent does not fit there. Otherwise the nearest area or spawn that the agent
/// cannot reach. An area or spawn without an `open` cell is not meant to be reached.
fn cut_off(
    map: &Map,
    open: &BitGrid,
    mesh_rects: &[MeshRect],
    parts: &[u32],
    radius: Cell,
) -> Option<Cell> {
    let swept = |MeshRect { rect, .. }: &MeshRect| {
        let cell = |x, y| Cell::new(x / UNIT, y / UNIT);
        let last = cell(rect.right() + radius.x - 1, rect.bottom() + radius.y - 1);
        Rect::spanning(cell(rect.x - radius.x, rect.y - radius.y), last)
    };
    let Some(at_start) =
        mesh_rects.iter().position(|mesh_rect| swept(mesh_rect).contains(map.start()))
    else {
        return Some(map.start());
    };
    let mut reached = BitGrid::new(map.size());
    for (mesh_rect, _) in mesh_rects.iter().zip(parts).filter(|&(_, &part)| part == parts[at_start])
    {
        reached.fill(swept(mesh_rect), true);
    }
    let has_any =
        |cells: &BitGrid, id| map.areas().runs(id).iter().any(|run| cells.any_in(run.rect()));
    let areas = map.areas().iter().filter(|&(id, _)| !has_any(&reached, id) && has_any(open, id));
    let areas = areas.map(|(_, area)| area.center);
    let spawns = map.spawns().iter().filter(|it| !reached.any_in(it.rect) && open.any_in(it.rect));
    areas.chain(spawns.map(|spawn| spawn.cell())).min_by_key(|&cell| map.distance(cell))
}
