//! The navigation mesh of one chunk of a world.

use super::floor::NavigationFloor;
use super::mesh::NavigationMesh;
use super::outlines::Contacts;
use super::unit::{UNIT, of_cells};
use crate::map::{CellReader, EditedMap};
use crate::{Cell, Map, Rect};

/// How far beyond an agent's radius walls, pillars and doors can move a polygon.
const WALL_REACH: i32 = 5;

impl NavigationMesh {
    /// The mesh of `chunk`, which knows its neighbours. `floor_of` gives the floor of a map that has those
    /// obstacles, for an agent of at most `radius` cells. The meshes of two neighbours share whole edges.
    ///
    /// ```
    /// use dungeon_core::Cell;
    /// use dungeon_core::generate::world::{World, WorldSettings};
    /// use dungeon_core::map::EditedMap;
    /// use dungeon_core::query::navigation::{NavigationFloor, NavigationMesh};
    ///
    /// let world = World::new(WorldSettings::default())?;
    /// let map = |chunk| world.make_chunk(chunk, &mut ()).ok().map(EditedMap::from);
    /// let chunk = map(Cell::new(0, 0)).expect("the settings are valid").among(map);
    /// let mesh = NavigationMesh::of_chunk(&chunk, &[], 0.25, |map, obstacles| {
    ///     NavigationFloor::new(map, obstacles, [0.25; 2])
    /// });
    /// assert!(mesh.vertices.iter().any(|&[x, _]| x == 48.25), "it reaches the next chunk's mesh");
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn of_chunk(
        chunk: &EditedMap,
        obstacles: &[Cell],
        radius: f64,
        floor_of: impl FnOnce(&Map, &[Cell]) -> NavigationFloor,
    ) -> Self {
        let side = chunk.size().width.min(chunk.size().height);
        let margin = ((radius.min(side.into()) * 2.0).ceil() as i32 + WALL_REACH).min(side);
        let corner = Cell::new(margin, margin);
        let obstacles: Vec<_> = obstacles.iter().map(|&cell| cell + corner).collect();
        let floor = floor_of(&chunk.window(chunk.bounds().grown(margin), &[]), &obstacles);

        // Chunks meet on lines where a rectangle could end anyway, as the parts of one map do.
        let shift = Cell::new(floor.radius.x % UNIT, floor.radius.y % UNIT);
        let own = of_cells(chunk.bounds().moved(corner)).moved(shift);
        let rects = floor.rects(floor.open.bounds()).into_iter();
        let mut rects: Vec<_> =
            rects.map(|it| it.intersection(own)).filter(|it| !it.is_empty()).collect();
        let count = rects.len();
        // A neighbour's rectangles depend on cells far from here. So both sides put a vertex on every
        // line where any rectangle could end.
        let [columns, rows] = floor.lines();
        rects.extend(slivers_above_and_below(own, &columns));
        rects.extend(slivers_above_and_below(own.transposed(), &rows).map(Rect::transposed));
        let mut mesh = Self::of_rects(&floor, &Contacts::new(rects), count, Rect::default());
        mesh.vertices.iter_mut().flatten().for_each(|number| *number -= margin as f32);
        mesh
    }
}

/// Thin rectangles along the outside of `rect`, from each of `lines` in each cell to the next.
fn slivers_above_and_below(rect: Rect, lines: &[i32]) -> impl Iterator<Item = Rect> {
    let cells = rect.x / UNIT..=rect.right() / UNIT;
    let starts =
        cells.flat_map(|cell| lines.windows(2).map(move |it| (cell * UNIT + it[0], it[1] - it[0])));
    let starts = starts.filter(move |&(x, _)| (rect.x..rect.right()).contains(&x));
    starts
        .flat_map(move |(x, width)| [rect.y - 1, rect.bottom()].map(|y| Rect::new(x, y, width, 1)))
}
