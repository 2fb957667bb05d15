//! The pockets of floor that a cave starts from, and the remedies for a draw that leaves none.

use super::automaton;
use super::settings::CaveLayout;
use crate::base::grid::{BitGrid, Regions};
use crate::base::random::{Stage, Stream, share_of};
use crate::generate::job::{Change, Job};
use crate::{CellKind, Error, Result, refuse};

/// The cells that the repeated draws may cover in total, and the most draws.
const CELL_BUDGET: usize = 1 << 17;
const MAX_DRAWS: usize = 64;

/// Settings are refused if they leave no floor even with this much less `fill`.
const FILL_MARGIN: f64 = 0.1;
/// How much `fill` drops with each draw, once drawing again has not helped.
const FILL_STEP: f64 = 0.02;

/// Smoothed floor without the small islands.
pub struct Pockets {
    pub open: BitGrid,
    pub regions: Regions,
}

impl Pockets {
    /// The pockets that reach `min_pocket_cells`. There is at least one.
    pub fn find(layout: &CaveLayout, job: &mut Job) -> Result<Self> {
        let mut pockets = Self::draw(layout, layout.fill, job.stream(Stage::Layout), Some(job))?;
        if !pockets.has_floor(layout) {
            check_possible(layout, pockets.largest())?;
            if job.expects_refusal() || !is_likely(layout, job)? {
                return Err(Error::SeedRefused(no_floor(layout, pockets.largest())));
            }
            pockets = Self::draw_again(layout, job)?;
        }
        for run in pockets.regions.remove_smaller_than(layout.min_pocket_cells as u32) {
            pockets.open.fill(run.rect(), false);
        }
        Ok(pockets)
    }

    /// The steps are reported to `job`, if there is one.
    fn draw(
        layout: &CaveLayout,
        fill: f64,
        mut rng: Stream,
        mut job: Option<&mut Job>,
    ) -> Result<Self> {
        let mut open = automaton::scatter(layout.frame, fill, &mut rng);
        if let Some(job) = &mut job {
            job.record("Random fill", || terrain(&open));
        }
        for pass in 0..layout.smoothing_passes {
            open = open.smoothed(layout.frame.inner());
            if let Some(job) = &mut job {
                job.record("Smoothing", || terrain(&open));
                job.progress(0.3 * pass as f32 / layout.smoothing_passes as f32)?;
            }
        }
        remove_islands(&mut open, layout.min_island_cells);
        Ok(Self { regions: Regions::of(&open), open })
    }

    /// Draws with the same `fill`, and then with less and less. Less rock never makes a pocket
    /// smaller, so for settings that pass [`is_likely`] the draws end at a `fill` of 0 at the latest.
    fn draw_again(layout: &CaveLayout, job: &mut Job) -> Result<Self> {
        let mut number = 0;
        loop {
            number += 1;
            let steps = (number - draw_count(layout).min(number)) as f64;
            let fill = (layout.fill - FILL_STEP * steps).max(0.0);
            let rng = job.branch(Stage::Layout, number);
            if Self::draw(layout, fill, rng.clone(), None)?.has_floor(layout) {
                if fill < layout.fill {
                    job.warn(format!(
                        "fill {} left no pocket of min_pocket_cells {} in size {}, so this cave has \
                         less rock. Lower fill or min_pocket_cells, or raise size.",
                        layout.fill, layout.min_pocket_cells, layout.frame.size
                    ));
                }
                // Only the draw that is kept belongs in a playback.
                return Self::draw(layout, fill, rng, Some(job));
            }
            job.progress(0.3)?;
        }
    }

    fn largest(&self) -> u32 {
        self.regions.sizes.iter().copied().max().unwrap_or(0)
    }

    fn has_floor(&self, layout: &CaveLayout) -> bool {
        self.largest() >= layout.min_pocket_cells.max(2) as u32
    }
}

pub fn terrain(open: &BitGrid) -> Change {
    Change::Terrain(open.to_grid(CellKind::Room, CellKind::Solid))
}

pub fn remove_islands(open: &mut BitGrid, min_cells: i32) {
    let rock = Regions::of(&open.inverted());
    // The first region is the border, which is kept at any size.
    for (run, island) in rock.iter() {
        if island > 0 && rock.sizes[island] < min_cells as u32 {
            open.fill(run.rect(), true);
        }
    }
}

fn draw_count(layout: &CaveLayout) -> u32 {
    (CELL_BUDGET / layout.frame.size.area()).clamp(2, MAX_DRAWS) as u32
}

/// Refuses the settings with which no seed has floor: the best case is no rock at all, or else the
/// only case is all rock.
fn check_possible(layout: &CaveLayout, largest: u32) -> Result<()> {
    let best_fill = share_of(1, layout.fill).into();
    if !Pockets::draw(layout, best_fill, Stream::fixed(0), None)?.has_floor(layout) {
        refuse!("{}", no_floor(layout, largest));
    }
    Ok(())
}

/// Whether the settings come near to leaving floor. The answer is the same for every seed.
fn is_likely(layout: &CaveLayout, job: &mut Job) -> Result<bool> {
    let fill = (layout.fill - FILL_MARGIN).max(0.0);
    for number in 0..draw_count(layout) {
        if Pockets::draw(layout, fill, Stream::fixed(number), None)?.has_floor(layout) {
            return Ok(true);
        }
        if number % 8 == 0 {
            job.progress(0.3)?;
        }
    }
    Ok(false)
}

fn no_floor(layout: &CaveLayout, largest: u32) -> String {
    let CaveLayout { fill, smoothing_passes, min_pocket_cells, .. } = layout;
    if largest < 2 {
        format!(
            "fill {fill} leaves no floor in size {} after {smoothing_passes} smoothing_passes. \
             Lower fill or raise size.",
            layout.frame.size
        )
    } else {
        format!(
            "fill {fill} leaves no floor: the largest pocket has {largest} cells and \
             min_pocket_cells is {min_pocket_cells}. Lower fill or min_pocket_cells, or raise size."
        )
    }
}
