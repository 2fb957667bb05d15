//! More of a drawn example, by wave function collapse over its overlapping patterns.
//!
//! The map begins as solid rock, in which every window is a pattern. Overlapping blocks are then
//! drawn again one by one, each to fit the cells around it. So the map is valid at every moment: a
//! block that finds no new cells keeps its old ones, and no seed can fail.

mod balance;
mod joins;
mod patterns;
mod settings;
mod solver;
mod spots;
mod tiles;
mod wave;
mod window;

use std::sync::Arc;

use self::patterns::Patterns;
pub use self::settings::ExampleLayout;
use self::solver::Solver;
use self::tiles::{Example, ROCK, Tiles};
use super::free_form;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Grid};
use crate::base::pausing::Pausable;
use crate::base::random::Stage;
use crate::generate::carving::Carving;
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::modifier::BlendLayout;
use crate::generate::role::Role;
use crate::map::SurfaceTypes;
use crate::{Cell, CellKind, Direction, Rect, Result, Size, refuse};

/// The side of a block.
const BLOCK: i32 = 24;
/// A block must close its rooms and corridors against the rock beyond it. The next block draws this
/// many of its cells again, so that they can go on.
const OVERLAP: i32 = 8;
/// The most steps of playback that show blocks.
const MAX_PICTURES: usize = 24;
/// A smaller part that the patterns cannot join is filled in.
const SMALLEST_PART: u32 = 12;

impl Layout for ExampleLayout {
    fn name(&self) -> &'static str {
        "DungeonExampleLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let rules = RoomRules::procedural(self.frame, self.style());
        Ok(RoomRules { new_room: Some(Size::new(6, 5)), ..rules })
    }

    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        if !self.style().is_natural {
            refuse!(
                "the text of layout has corridors or doors, and a blend would cut their rooms. \
                 Draw floor (.) in place of each , and +."
            );
        }
        Ok(Arc::new(self.clone()))
    }

    fn carve_for_roles<'a>(
        &'a self,
        _: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(job))
    }
}

impl BlendLayout for ExampleLayout {
    fn check_for_blend(&self, types: &SurfaceTypes) -> Result<()> {
        let frame = Frame::new(MAX_SIDE, MAX_SIDE);
        Self { frame, ..self.clone() }.learn(types).map(drop).map_err(|it| it.within(self.name()))
    }

    fn carve_in(&self, frame: Frame, job: &mut Job) -> Result<Carving> {
        Self { frame, ..self.clone() }.carve(job).map_err(|error| error.within(self.name()))
    }
}

impl ExampleLayout {
    async fn carve_terrain(&self, job: &mut Job<'_>) -> Result<Carving> {
        let (example, patterns) = self.learn(&job.surface_types)?;
        let mut solver = Solver::new(&example, patterns, job.stream(Stage::Layout));
        let mut map = self.draw_blocks(&example, &mut solver, job).await?;
        self.repeat_if_empty(&mut map, &example, job);
        joins::join(&mut map, self.frame.inner(), example.walkable(), &mut solver, job).await?;
        job.record("Joins", || picture(&map, &example));

        let (mut cells, surfaces) = example.terrain_of(&map);
        remove_stray_doors(&mut cells);
        let mut carving = free_form::carving_of(self.frame, cells, surfaces, self.narrows_width);
        job.checkpoint(0.9).await?;
        free_form::join(&mut carving, self.style(), SMALLEST_PART, job)?;
        let rng = &mut job.branch(Stage::Layout, 1);
        let mut spots = spots::scatter(&map, &example, self, rng);
        // A plain tunnel makes a place unlike the one that the letter was drawn in.
        let is_as_drawn = |cell| carving.is_open(cell) == example.kind_of(map[cell]).is_walkable();
        spots.retain(|spot| Rect::of(spot.cell).grown(1).cells().all(is_as_drawn));
        free_form::add_spots_and_doors(&mut carving, spots, example.has_door_at_each_entrance());
        Ok(carving)
    }

    fn learn(&self, types: &SurfaceTypes) -> Result<(Example, Patterns)> {
        self.check()?;
        let example = Example::read(self, types)?;
        let patterns = Patterns::learn(&example, self)?;
        Ok((example, patterns))
    }

    async fn draw_blocks(
        &self,
        example: &Example,
        solver: &mut Solver,
        job: &mut Job<'_>,
    ) -> Result<Grid<Tiles>> {
        let (mut map, inner) = (Grid::new(self.frame.size, ROCK), self.frame.inner());
        let count = |length: i32| (length - OVERLAP - 1).max(0) / (BLOCK - OVERLAP) + 1;
        let blocks = Rect::new(0, 0, count(inner.width), count(inner.height));
        let total = blocks.size().area();
        for (done, place) in (1..).zip(blocks.cells()) {
            let rect = Rect::at(inner.top_left() + place * (BLOCK - OVERLAP), Size::square(BLOCK));
            solver.redraw(&mut map, rect.intersection(inner));
            if (total - done).is_multiple_of(total.div_ceil(MAX_PICTURES)) {
                job.record("Patterns", || picture(&map, example));
            }
            job.checkpoint(0.8 * done as f32 / total as f32).await?;
        }
        Ok(map)
    }

    /// Patterns that fit together only as they were drawn can leave a map nearly without floor. It
    /// then gets whole and cut copies of the example.
    fn repeat_if_empty(&self, map: &mut Grid<Tiles>, example: &Example, job: &mut Job) {
        let (inner, walkable) = (self.frame.inner(), example.walkable());
        let is_plain = |tile| tile & walkable != 0 && example.kind_of(tile) != CellKind::Door;
        let [own, drawn] = [&*map, &example.cells].map(|cells| BitGrid::of(cells, is_plain));
        let size = example.cells.size();
        let expected = drawn.count() as u64 * inner.size().area() as u64 / size.area() as u64;
        if own.count() as u64 >= (expected / 8).max(2) {
            return;
        }
        let start = drawn.extent().unwrap_or_default().top_left() - inner.top_left();
        for cell in inner.cells() {
            let Cell { x, y } = cell + start;
            map[cell] = example.cells[Cell::new(x % size.width, y % size.height)];
        }
        if BitGrid::of(map, is_plain).count() < 2 {
            let floor = drawn.cells().next().map_or(ROCK, |cell| example.cells[cell]);
            inner.cells().take(2).for_each(|cell| map[cell] = floor);
        }
        job.warn(format!(
            "the patterns of pattern_size {} hardly fit together in size {}, so this map repeats \
             text as it is. Lower pattern_size, raise size, or draw simpler shapes.",
            self.pattern_size, self.frame.size
        ));
    }
}

fn picture(map: &Grid<Tiles>, example: &Example) -> Change {
    let (cells, surfaces) = example.terrain_of(map);
    Change::terrain(&cells, &surfaces)
}

/// Small patterns can put a door where it lacks floor on two opposite sides.
fn remove_stray_doors(cells: &mut Grid<CellKind>) {
    for door in BitGrid::of(cells, |kind| kind == CellKind::Door).cells() {
        let leads = |way: Direction| {
            [way, way.opposite()].iter().all(|&it| cells[door.step(it)].is_walkable())
        };
        if !leads(Direction::Right) && !leads(Direction::Down) {
            cells[door] = CellKind::Corridor;
        }
    }
}
