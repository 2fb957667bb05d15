//! Gives one side of the map to another layout.
//!
//! The two meet along a winding front. Rooms that lie mostly behind the front go, and the other layout
//! reaches a little past it, so that it breaks into the rooms that stay.

use std::ops::Range;
use std::sync::Arc;

use super::curve::{UNIT, meander};
use crate::base::check;
use crate::base::grid::{BitGrid, Run};
use crate::base::random::{Stream, share_of};
use crate::generate::carving::{Carving, ZoneId};
use crate::generate::edit::Edit;
use crate::generate::frame::Frame;
use crate::generate::job::{Job, OneThread};
use crate::generate::layout::cave::CaveLayout;
use crate::generate::modifier::{BlendLayout, BlendModifier};
use crate::map::{AreaKind, SurfaceTypes};
use crate::{Cell, CellKind, Direction, Error, Rect, Result, Size};

/// How far the other layout reaches past the front.
const OVERLAP: i32 = 3;
/// The other layout carves at least a square of this side, and the blend takes a part of it.
const SMALLEST_SIDE: i32 = 24;

/// A blend modifier that has passed its checks.
#[derive(Clone, Debug)]
pub struct BlendStep {
    layout: Arc<dyn BlendLayout>,
    coverage: f64,
}

impl BlendStep {
    pub fn new(settings: &BlendModifier, types: &SurfaceTypes) -> Result<Self> {
        check::share("coverage", settings.coverage)?;
        let layout = settings.layout.clone().unwrap_or_else(|| Arc::new(CaveLayout::default()));
        layout.check_for_blend(types).map_err(|error| error.within("layout"))?;
        Ok(Self { layout, coverage: settings.coverage })
    }

    /// The warning is that of a layout that could not carve its part.
    pub fn apply(
        &self,
        edit: &mut Edit,
        rng: &mut Stream,
        job: &mut Job,
    ) -> Result<Option<String>> {
        let extent = edit.extent().grown(if edit.room.is_some() { 2 } else { 0 });
        let [taken, reached] = self.divide(edit.size(), extent, rng);
        let Some(bounds) = reached.extent() else { return Ok(None) };
        let thickness = edit.carving.frame.min_wall_thickness;
        let size = Size::new(bounds.width.max(SMALLEST_SIDE), bounds.height.max(SMALLEST_SIDE));
        let padded = Rect::at(bounds.top_left(), size).grown(thickness);
        let frame = Frame { size: padded.size(), border: 1, min_wall_thickness: thickness };
        job.progress(1.0)?;
        let mut nobody = OneThread;
        let mut own_job = Job::new(rng.bits() as i64, 1, &mut nobody);
        own_job.surface_types = edit.carving.surfaces.known().clone();
        let other = match self.layout.carve_in(frame, &mut own_job) {
            Ok(other) => other,
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => return Ok(Some(format!("nothing was blended, because of {error}"))),
        };

        let carved = other.open_cells();
        let floor = carved.window(Rect::at(padded.top_left() * -1, edit.size())).and(&reached);
        if edit.keeps_links {
            let rooms = BitGrid::of(&edit.carving.cells, |kind| kind == CellKind::Room);
            let rims = rooms.clone().without(&rooms.interior());
            edit.widen(&floor, |_| 0);
            edit.close_all(&taken.and(&rims).without(&floor), 0);
        } else {
            let corridors = BitGrid::of(&edit.carving.cells, |kind| kind > CellKind::Room);
            let lost = lost_floor(edit, taken).or(&corridors.and(&floor));
            edit.close_all(&lost, 0);
            copy(edit, &other, carved, padded.top_left(), &floor);
        }
        copy_surfaces(edit, &other, padded.top_left(), &reached);
        Ok(None)
    }

    /// The cells behind the front, and those that the other layout may open.
    fn divide(&self, size: Size, extent: Rect, rng: &mut Stream) -> [BitGrid; 2] {
        let side = Direction::ALL[rng.index(4)];
        // A cut across the longer side leaves two parts of a good shape.
        let is_long = |way: Direction| way.is_horizontal() == (extent.width >= extent.height);
        let side = if is_long(side) || rng.chance(0.3) { side } else { side.turned(1) };
        let view = |rect: Rect| if side.is_horizontal() { rect } else { rect.transposed() };
        let Rect { x, y, width, height } = view(extent);
        let depth = share_of(width, self.coverage);
        let reach = depth.min(width - depth).min(width / 4);
        let front = meander(height, (height / 6).max(6), reach, rng);
        let mean = front.iter().sum::<i32>() / height;
        let is_near_side = matches!(side, Direction::Left | Direction::Up);
        // The cells of `rows` that lie from `from` to `to` cells away from the side.
        let band = |rows: Range<i32>, from: i32, to: i32| {
            let left = if is_near_side { x + from } else { x + width - to };
            view(Rect::new(left, rows.start, to - from, rows.end - rows.start))
        };
        [0, OVERLAP.min(depth)].map(|overlap| {
            let length = |offset: &i32| (depth + (offset - mean) / UNIT + overlap).clamp(0, width);
            // One large rectangle fills much faster than many columns.
            let shortest = front.iter().map(length).min().unwrap_or(0);
            let mut cells = BitGrid::of_rect(size, band(y..y + height, 0, shortest));
            for (row, offset) in (y..).zip(&front) {
                cells.fill(band(row..row + 1, shortest, length(offset)), true);
            }
            cells
        })
    }
}

/// What lies in `taken`, except that a built room stays or goes as a whole. Surfaces that are not
/// walkable stay.
fn lost_floor(edit: &Edit, mut taken: BitGrid) -> BitGrid {
    if !edit.style.is_natural {
        let left = taken.inverted();
        for room in edit.areas.of_kind(AreaKind::Room) {
            let rect = edit.areas[room].rect;
            if left.any_in(rect) && taken.any_in(rect) {
                let is_lost = !left.get(rect.center());
                edit.cells_before(room).for_each(|cell| taken.set(cell, is_lost));
            }
        }
    }
    taken.and(&edit.open)
}

/// Opens the rock in `floor`, with the zones that `other` has there. `carved` is all its floor.
fn copy(edit: &mut Edit, other: &Carving, carved: BitGrid, offset: Cell, floor: &BitGrid) {
    let mut zones = vec![None; other.zones.len()];
    zones[ZoneId::CORRIDORS.index()] = Some(ZoneId::CORRIDORS);
    let copied = edit.rock().and(floor).without(&edit.fixed);
    for run in copied.runs() {
        let first = run.first() - offset;
        let ids = &other.zone_ids.row(first.y)[first.x as usize..][..run.width() as usize];
        let mut start = run.start;
        for same in ids.chunk_by(|a, b| a == b) {
            let (own, end) = (same[0] as usize, start + same.len() as u16);
            let zone = *zones[own].get_or_insert_with(|| edit.add_zone(other.zones[own].clone()));
            edit.open_run(Run { start, end, ..run }, zone);
            start = end;
        }
    }
    let left_out = carved.without(&copied.window(Rect::at(offset, other.frame.size)));
    left_out.cells().for_each(|cell| zones[other.zone_at(cell).index()] = None);
    zones.into_iter().flatten().for_each(|zone| edit.mark_whole(zone));
}

/// Gives the cells of `reached` the surfaces of `other`: walkable ones to floor, and others to rock.
fn copy_surfaces(edit: &mut Edit, other: &Carving, offset: Cell, reached: &BitGrid) {
    for (cell, surface) in other.surfaces.iter().map(|(cell, it)| (cell + offset, it)) {
        if reached.get(cell) && surface.is_walkable && edit.open.get(cell) {
            edit.cover(cell, surface.letter as u8);
        } else if reached.get(cell) && !surface.is_walkable && edit.carving.is_rock(cell) {
            edit.close(cell, surface.letter as u8);
        }
    }
}
