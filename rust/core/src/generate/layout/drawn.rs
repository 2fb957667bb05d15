//! A map drawn as text.

use super::interface::Layout;
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Run};
use crate::generate::carving::{Carving, SpotScope, ZoneId};
use crate::generate::frame::{Frame, MAX_WALL_THICKNESS};
use crate::generate::job::{Change, Job};
use crate::map::Spot;
use crate::map::drawing::Drawing;
use crate::{Cell, CellKind, Direction, Rect, Result, Size, refuse};

/// The settings of `DungeonDrawnLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Cell, Request, generate};
///
/// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
/// let map = generate(&Request::new(layout, 1))?;
/// assert_eq!([map.start(), map.exit()], [Cell::new(1, 1), Cell::new(5, 1)]);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawnLayout {
    pub text: String,
    pub min_wall_thickness: i32,
}

impl DrawnLayout {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), min_wall_thickness: 1 }
    }
}

impl Default for DrawnLayout {
    fn default() -> Self {
        Self::new(concat!(
            "#######   #########\n",
            "#.....#####.......#\n",
            "#..<..+,,,+.....>.#\n",
            "#.....#####.......#\n",
            "#######   #########\n",
        ))
    }
}

impl Layout for DrawnLayout {
    fn name(&self) -> &'static str {
        "DungeonDrawnLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        let thickness = self.min_wall_thickness;
        check::within("min_wall_thickness", thickness, 1..=MAX_WALL_THICKNESS)?;
        let drawing = Drawing::parse(&self.text)?;
        let floor =
            drawing.cells.cells_where(|kind| matches!(kind, CellKind::Room | CellKind::Corridor));
        if floor.take(2).count() < 2 {
            refuse!(
                "text has no space for a start and an exit. Draw at least two cells of floor (.)."
            );
        }

        let open = BitGrid::of(&drawing.cells, CellKind::is_walkable);
        let floor = open.runs().into_iter().map(Run::rect).reduce(Rect::union).unwrap_or_default();
        let [columns, rows] =
            [Direction::Right, Direction::Down].map(|way| Axis::of(&open, floor, way, thickness));
        let size = Size::new(columns.length, rows.length);
        if !size.fits_in(Size::square(MAX_SIDE)) {
            refuse!("text makes a map of {size} with its walls. Keep each side within {MAX_SIDE}.");
        }
        let place = |cell: Cell| {
            let ((x, width), (y, height)) =
                (columns.spans[cell.x as usize], rows.spans[cell.y as usize]);
            Rect::new(x, y, width, height)
        };

        let mut carving = Carving::new(Frame { size, border: 1, min_wall_thickness: thickness });
        let rooms = BitGrid::of(&drawing.cells, |kind| kind == CellKind::Room);
        for run in rooms.runs() {
            let last = Cell::new(i32::from(run.end) - 1, run.y.into());
            carving.dig_room(place(run.first()).union(place(last)));
        }
        for cell in open.without(&rooms).cells() {
            let rect = place(cell);
            match drawing.cells[cell] {
                CellKind::Corridor => carving.dig_corridor(rect),
                _ => {
                    // A door stays one cell deep, even in a thickened wall.
                    let leads_down = [-1, 1].iter().all(|&dy| {
                        drawing
                            .cells
                            .get(cell + Cell::new(0, dy))
                            .is_some_and(CellKind::is_walkable)
                    });
                    let is_upright = !leads_down
                        || drawing.cells.get(cell + Cell::new(0, 1)) == Some(CellKind::Door);
                    carving.dig_corridor(rect);
                    carving.set(
                        if is_upright {
                            Rect { width: 1, ..rect }
                        } else {
                            Rect { height: 1, ..rect }
                        },
                        CellKind::Door,
                        ZoneId::CORRIDORS,
                    );
                }
            }
        }
        carving.marks.scope = SpotScope::Map;
        carving.marks.spots = drawing
            .spots
            .iter()
            .map(|&spot| Spot { cell: place(spot.cell).top_left(), ..spot })
            .collect();
        job.record("Drawing", || Change::Terrain(carving.cells().clone()));
        Ok(carving)
    }
}

/// Where a drawing's columns go on the map.
///
/// Rock is added where floor comes too near the edge. A thin wall is thickened by repeating its
/// whole column, which keeps every route of the drawing.
struct Axis {
    /// The first column and the width that each drawn column gets.
    spans: Vec<(i32, i32)>,
    length: i32,
}

impl Axis {
    /// The columns if `way` is right, and the rows if `way` is down. `floor` bounds the open cells.
    fn of(open: &BitGrid, floor: Rect, way: Direction, thickness: i32) -> Self {
        let view = |rect: Rect| if way.is_horizontal() { rect } else { rect.transposed() };
        let drawn_width = view(open.bounds()).width;
        let mut widths = vec![1; drawn_width as usize];
        let wall_starts = open.shifted(way).without(open);
        let mut floor_ahead = open.clone();
        for wall in 1..thickness {
            floor_ahead = floor_ahead.shifted(way.opposite());
            for cell in wall_starts.clone().and(&floor_ahead).cells() {
                let width = &mut widths[view(Rect::of(cell)).x as usize];
                *width = (thickness - wall + 1).max(*width);
            }
        }
        let (left_margin, right_margin) = (view(floor).x, drawn_width - view(floor).right());

        let mut next = (thickness - left_margin).max(0);
        let span = |width: i32| {
            next += width;
            (next - width, width)
        };
        let spans = widths.into_iter().map(span).collect();
        Self { spans, length: next + (thickness - right_margin).max(0) }
    }
}
