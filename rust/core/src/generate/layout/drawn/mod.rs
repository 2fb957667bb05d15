//! A map drawn as text.

mod areas;
mod axis;
mod names;
mod roles;
mod spawns;

use std::sync::Arc;

use self::axis::Axis;
use super::interface::{Layout, refuse_size};
use super::room_rules::{RoomRules, Terrain};
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Grid, Run};
use crate::base::pausing::Pausable;
use crate::generate::carving::{Carving, SpotScope, ZoneId};
use crate::generate::frame::{Frame, MAX_WALL_THICKNESS};
use crate::generate::job::Job;
use crate::generate::role::Role;
use crate::map::sections::Sections;
use crate::map::{Spot, Surfaces};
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
    async fn carve_terrain(&self, room_roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        let thickness = self.min_wall_thickness;
        check::within("min_wall_thickness", thickness, 1..=MAX_WALL_THICKNESS)?;
        let Sections { drawing, secret_doors, areas, roles, names, spawns } =
            Sections::parse(&self.text, &job.surface_types)?;
        let floor =
            drawing.cells.cells_where(|kind| matches!(kind, CellKind::Room | CellKind::Corridor));
        if floor.take(2).count() < 2 {
            refuse!(
                "text has no space for a start and an exit. Draw at least two cells of floor (.)."
            );
        }

        job.checkpoint(0.5).await?;
        let open = BitGrid::of(&drawing.cells, CellKind::is_walkable);
        let hollow = drawing.surfaces.cells().or(&open);
        let floor = hollow.extent().unwrap_or_default();
        let [columns, rows] =
            [Direction::Right, Direction::Down].map(|way| Axis::of(&hollow, floor, way, thickness));
        let size = Size::new(columns.length, rows.length);
        if !size.fits_in(Size::square(MAX_SIDE)) {
            refuse!("text makes a map of {size} with its walls. Keep each side within {MAX_SIDE}.");
        }
        let place = |cell: Cell| {
            let ((x, width), (y, height)) =
                (columns.spans[cell.x as usize], rows.spans[cell.y as usize]);
            Rect::new(x, y, width, height)
        };
        let place_run = |run: Run| {
            place(run.first()).union(place(Cell::new(i32::from(run.end) - 1, run.y.into())))
        };

        let mut carving = Carving::new(Frame { size, border: 1, min_wall_thickness: thickness });
        let rooms = BitGrid::of(&drawing.cells, |kind| kind == CellKind::Room);
        rooms.runs().into_iter().for_each(|run| carving.dig_room(place_run(run)));
        for cell in open.without(&rooms).cells() {
            let rect = place(cell);
            match drawing.cells[cell] {
                CellKind::Corridor => carving.dig_corridor(rect),
                _ => dig_door(&mut carving, rect, &drawing.cells, cell),
            }
        }
        for &cell in &secret_doors {
            carving.set(place(cell), CellKind::Corridor, ZoneId::CORRIDORS);
            carving.drawn_secrets.get_or_insert_with(|| BitGrid::new(size)).fill(place(cell), true);
        }
        carving.surfaces = Surfaces::new(job.surface_types.clone(), size);
        for (drawn, surface) in drawing.surfaces.iter() {
            carving.surfaces.fill(place(drawn), surface.letter as u8);
        }
        if let Some(letters) = areas {
            areas::divide(&mut carving, &letters, place);
        }
        let is_stretched = columns.spans.iter().chain(&rows.spans).any(|&(_, width)| width > 1);
        let margin = place(Cell::default()).top_left();
        let walls = BitGrid::of(&drawing.cells, |kind| kind == CellKind::Wall);
        carving.drawn_walls = Some(if is_stretched {
            let mut stretched = BitGrid::new(size);
            walls.runs().into_iter().for_each(|run| stretched.fill(place_run(run), true));
            stretched
        } else {
            walls.window(Rect::at(margin * -1, size))
        });

        carving.marks.scope = SpotScope::Map;
        if let Some(listed) = spawns {
            if is_stretched {
                refuse!(
                    "min_wall_thickness {thickness} stretches text, so its [spawns] no longer fit. \
                     Lower min_wall_thickness, thicken the walls, or delete the section."
                );
            }
            let mut spawns = spawns::collect(listed, &drawing.spots)?;
            spawns.iter_mut().for_each(|spawn| spawn.rect = spawn.rect.moved(margin));
            carving.marks.spawns = Some(spawns);
        } else {
            let on_map = |&spot: &Spot| Spot { cell: place(spot.cell).top_left(), ..spot };
            carving.marks.spots = drawing.spots.iter().map(on_map).collect();
        }
        let on_map = |cell| drawing.cells.get(cell).map(|_| place(cell).top_left());
        names::mark(&mut carving, names, on_map)?;
        roles::mark(&mut carving.marks, roles, room_roles, on_map, job)?;

        job.record("Drawing", || carving.picture());
        Ok(carving)
    }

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

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        refuse_size(self.name(), size, "its text decides its size")
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        check::within("min_wall_thickness", self.min_wall_thickness, 1..=MAX_WALL_THICKNESS)?;
        Ok(RoomRules { terrain: Terrain::Drawn, ..RoomRules::default() })
    }

    fn border_and_wall_thickness(&self) -> [i32; 2] {
        [1, self.min_wall_thickness]
    }

    fn carve_for_roles<'a>(
        &'a self,
        room_roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(room_roles, job))
    }
}

/// Digs the door at `cell` of the drawing. A door stays one cell deep, even where a thickened wall
/// makes `rect` deeper.
fn dig_door(carving: &mut Carving, rect: Rect, drawn: &Grid<CellKind>, cell: Cell) {
    let [above, below] = [Direction::Up, Direction::Down].map(|way| drawn.get(cell.step(way)));
    let leads_down = [above, below].iter().all(|kind| kind.is_some_and(CellKind::is_walkable));
    let is_upright = !leads_down || below == Some(CellKind::Door);
    let door = if is_upright { Rect { width: 1, ..rect } } else { Rect { height: 1, ..rect } };
    carving.dig_corridor(rect);
    carving.set(door, CellKind::Door, ZoneId::CORRIDORS);
}
