//! Caves from a cellular automaton.

mod automaton;
mod chambers;

use super::interface::Layout;
use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::base::grid::{BitGrid, Regions};
use crate::base::random::Stage;
use crate::generate::carving::Carving;
use crate::generate::finish::links::{Link, nearest_links};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::{Cell, CellKind, Rect, Result, refuse};

/// The settings of `DungeonCaveLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::cave::CaveLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let floor_cells = |fill| {
///     let layout = CaveLayout { fill, ..CaveLayout::default() };
///     generate(&Request::new(layout, 7)).map(|map| map.stat(Stat::WalkableCells))
/// };
/// assert!(floor_cells(0.4)? > floor_cells(0.5)?);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CaveLayout {
    pub frame: Frame,
    pub fill: f64,
    pub smoothing_passes: i32,
    pub min_island_cells: i32,
    pub min_pocket_cells: i32,
    pub passage_radius: i32,
    pub extra_passages: bool,
    pub narrows_width: i32,
}

impl Default for CaveLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            fill: 0.49,
            smoothing_passes: 5,
            min_island_cells: 6,
            min_pocket_cells: 20,
            passage_radius: 1,
            extra_passages: false,
            narrows_width: 4,
        }
    }
}

impl Layout for CaveLayout {
    fn name(&self) -> &'static str {
        "DungeonCaveLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let inner = self.frame.inner();
        let show = |open: &BitGrid| Change::Terrain(open.to_grid(CellKind::Room, CellKind::Solid));

        let mut open = automaton::scatter(self.frame, self.fill, &mut job.stream(Stage::Layout));
        job.record("Random fill", || show(&open));
        for pass in 0..self.smoothing_passes {
            open = automaton::smooth(&open, inner);
            job.record("Smoothing", || show(&open));
            job.progress(0.3 * pass as f32 / self.smoothing_passes as f32)?;
        }
        self.remove_islands(&mut open);
        let pockets = self.remove_pockets(&mut open)?;
        job.record("Specks removed", || show(&open));
        job.progress(0.4)?;

        // The cores are found before digging, so that a wide passage does not merge two chambers.
        let cores = chambers::cores(&open, self.narrows_width);
        for link in nearest_links(&open, &pockets, inner, self.extra_passages) {
            self.dig_passage(&mut open, link);
        }
        job.record("Passages", || show(&open));
        job.progress(0.8)?;
        Ok(chambers::divide(self.frame, &open, &cores))
    }
}

impl CaveLayout {
    fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::share("fill", self.fill)?;
        check::within("smoothing_passes", self.smoothing_passes, 0..=64)?;
        check::within("min_island_cells", self.min_island_cells, 0..=MAX_SIDE * MAX_SIDE)?;
        check::within("min_pocket_cells", self.min_pocket_cells, 0..=MAX_SIDE * MAX_SIDE)?;
        check::within("passage_radius", self.passage_radius, 0..=16)?;
        check::within("narrows_width", self.narrows_width, 0..=32)
    }

    fn remove_islands(&self, open: &mut BitGrid) {
        let rock = Regions::of(&open.inverted());
        // The first region is the border, which is kept at any size.
        for (run, island) in rock.iter() {
            if island > 0 && rock.sizes[island] < self.min_island_cells as u32 {
                open.fill(run.rect(), true);
            }
        }
    }

    /// Fills the small pockets and returns the others.
    fn remove_pockets(&self, open: &mut BitGrid) -> Result<Regions> {
        let mut pockets = Regions::of(open);
        let largest = pockets.sizes.iter().copied().max().unwrap_or(0);
        if largest < 2 {
            refuse!(
                "fill {} leaves no floor in size {} after {} smoothing_passes. Lower fill or raise size.",
                self.fill,
                self.frame.size,
                self.smoothing_passes
            );
        }
        if largest < self.min_pocket_cells as u32 {
            refuse!(
                "fill {} leaves no floor: the largest pocket has {largest} cells and min_pocket_cells \
                 is {}. Lower fill or min_pocket_cells, or raise size.",
                self.fill,
                self.min_pocket_cells
            );
        }
        for run in pockets.remove_smaller_than(self.min_pocket_cells as u32) {
            open.fill(run.rect(), false);
        }
        Ok(pockets)
    }

    /// Drags a round brush along the link, by side steps only: a diagonal step would leave cells
    /// that touch at a corner, which nobody can walk through.
    fn dig_passage(&self, open: &mut BitGrid, Link { from, to }: Link) {
        let radius = self.passage_radius;
        let span = to - from;
        let mut done = Cell::default();
        loop {
            let center = from + done;
            for dy in -radius..=radius {
                // The extra half cell rounds off the single cells at the four poles.
                let reach = (radius * radius + radius / 2 - dy * dy).isqrt();
                let row = Rect::new(center.x - reach, center.y + dy, 2 * reach + 1, 1);
                open.fill(row.intersection(self.frame.inner()), true);
            }
            if done == span {
                return;
            }
            if (2 * done.x.abs() + 1) * span.y.abs() < (2 * done.y.abs() + 1) * span.x.abs() {
                done.x += span.x.signum();
            } else {
                done.y += span.y.signum();
            }
        }
    }
}
