//! Polygons for the engine.

use std::ops::Range;

use super::cut_off::cut_off;
use super::floor::NavigationFloor;
use super::outlines::Contacts;
use super::ramps::Ramps;
use super::unit::UNIT;
use crate::{Cell, Map, Rect};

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
    /// In cells from the map's top left corner. With storeys, the polygon of a stair has two vertices
    /// on each of its storeys.
    pub vertices: Vec<[f32; 2]>,
    /// The vertices of each polygon. The first three are never in line: Godot takes a polygon's
    /// normal from them.
    pub polygons: Vec<Range<u32>>,
    /// A cell of an area or spawn that the agent cannot reach from the start, if there is any.
    pub cut_off: Option<Cell>,
    /// Two vertices that differ in X, or in Y, differ by at least this many cells.
    pub spacing: [f32; 2],
}

impl NavigationMesh {
    /// The mesh for an agent whose radius is that many cells along X and along Y.
    pub fn new(map: &Map, obstacles: &[Cell], radius: [f64; 2]) -> Self {
        Self::of_floor(&NavigationFloor::new(map, obstacles, radius), map)
    }

    /// The mesh for all of `floor`, which was made from `map`.
    pub fn of_floor(floor: &NavigationFloor, map: &Map) -> Self {
        let contacts = Contacts::new(floor.rects(floor.open.bounds()));
        let cut_off = cut_off(map, floor, &contacts);
        Self {
            cut_off,
            ..Self::of_rects(floor, &contacts, contacts.rects.len(), map.cells().bounds())
        }
    }

    /// A polygon for each of the first `count` rectangles, and for each ramp that begins in `cells`.
    pub(super) fn of_rects(
        floor: &NavigationFloor,
        contacts: &Contacts,
        count: usize,
        cells: Rect,
    ) -> Self {
        let mut mesh = Self { spacing: floor.spacing(), ..Self::default() };
        let ramps = floor.ramps.iter().flat_map(Ramps::outlines).filter(|it| cells.contains(it.0));
        for outline in contacts.outlines().take(count).chain(ramps.map(|it| it.1.to_vec())) {
            let first = mesh.vertices.len() as u32;
            let in_cells = |at: Cell| [at.x, at.y].map(|units| units as f32 / UNIT as f32);
            mesh.vertices.extend(outline.into_iter().map(in_cells));
            mesh.polygons.push(first..mesh.vertices.len() as u32);
        }
        mesh
    }
}
