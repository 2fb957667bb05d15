//! A cave that goes on from chunk to chunk.
//!
//! The random fill is drawn in the cells of the world, and smoothed with a wide margin around the
//! chunk. So two neighbours find the same walls along their border. Only the passages are a chunk's own.

use super::chambers;
use super::pockets::remove_islands;
use super::settings::CaveLayout;
use crate::base::grid::{BitGrid, Grid, Regions};
use crate::generate::carving::Carving;
use crate::generate::finish::links::nearest_links;
use crate::generate::seams::Site;
use crate::{Cell, Direction, Rect};

/// Later passes change so little that they need no more margin.
const MOST_MARGIN_PASSES: i32 = 12;
/// The further margin in which islands and pockets are measured.
const MEASURED_MARGIN: i32 = 8;
/// The random fill is cleared this far around an opening, so that a hollow forms there.
const HOLLOW_RADIUS: i32 = 1;
/// Where a neighbour's cave reaches in with fewer cells, they are not worth a passage.
const SMALLEST_BAY: u32 = 4;

impl CaveLayout {
    /// The inner rectangle of the frame is the chunk.
    pub(super) fn carve_site(&self, site: &Site) -> Carving {
        let margin = self.smoothing_passes.min(MOST_MARGIN_PASSES) + MEASURED_MARGIN;
        self.carve_field(site, &self.field(site, margin), margin)
    }

    /// Joins the chunk's part of `field`, which is a world's floor in the chunk and that `margin`.
    pub(crate) fn carve_field(&self, site: &Site, field: &BitGrid, margin: i32) -> Carving {
        let (inner, thickness) = (self.frame.inner(), self.frame.min_wall_thickness);
        let inside = BitGrid::of_rect(self.frame.size, inner);
        let window = Rect::at(site.corner + Cell::new(margin, margin), self.frame.size);
        let mut open = field.window(window).and(&inside);
        remove_pockets(&mut open, SMALLEST_BAY.min(self.min_pocket_cells as u32));
        let cores = chambers::cores(field, self.narrows_width).window(window).and(&open);
        for opening in &site.openings {
            open.fill(site.in_carving(opening.to_depth(thickness + 1)), true);
        }

        let [right, down, left, up] =
            Direction::ALL.map(|side| if site.fields[side as usize * 2] { 0 } else { thickness });
        let size = inner.size();
        let space = Rect::new(left, up, size.width - left - right, size.height - up - down);
        let space = site.in_carving(space);
        let mut has_loops = self.extra_passages;
        loop {
            // A neighbour may have floor anywhere along the border, so no wall counts on its rock.
            let rock = inside.clone().without(&open);
            open = inside.clone().without(&rock.square_corners(thickness).squares(thickness));
            let floor = BitGrid::of_rect(open.size(), space).and(&open);
            let links = nearest_links(&floor, &Regions::of(&floor), space, has_loops);
            if links.is_empty() {
                return chambers::divide(self.frame, &open, &cores);
            }
            links.into_iter().for_each(|link| self.dig_passage(&mut open, link, space));
            has_loops = false;
        }
    }

    /// The floor of the world's cave in the chunk and that `margin` around it.
    fn field(&self, site: &Site, margin: i32) -> BitGrid {
        let rect = site.bounds().grown(margin);
        let back = rect.top_left() * -1;
        let noise = |cell: Cell| !site.noise.chance(self.fill, cell + rect.top_left());
        let mut open = BitGrid::of(&Grid::from_fn(rect.size(), noise), |is_open| is_open);
        for opening in &site.openings {
            let both = opening.rect.union(opening.rect.moved(opening.side.offset()));
            open.fill(both.grown(HOLLOW_RADIUS).moved(back), true);
        }
        let inner = open.bounds().grown(-1);
        let allowed = site.field_space(margin, self.frame.min_wall_thickness);
        open = open.and(&allowed);
        for _ in 0..self.smoothing_passes {
            open = open.smoothed(inner).and(&allowed);
        }
        remove_islands(&mut open, self.min_island_cells);
        open = open.and(&allowed);
        remove_pockets(&mut open, self.min_pocket_cells as u32);
        open
    }
}

fn remove_pockets(open: &mut BitGrid, min_cells: u32) {
    for run in Regions::of(open).remove_smaller_than(min_cells) {
        open.fill(run.rect(), false);
    }
}
