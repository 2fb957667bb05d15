//! Gives one side of the map to another layout.
//!
//! The two meet along a winding front. Rooms that lie mostly behind the front go, and the other layout
//! reaches a little past it, so that it breaks into the rooms that stay.

use std::sync::Arc;

use super::curve::{UNIT, meander};
use crate::base::check;
use crate::base::grid::{BitGrid, Run};
use crate::base::random::{Stream, share_of};
use crate::generate::carving::{Carving, ZoneId};
use crate::generate::edit::Edit;
use crate::generate::frame::Frame;
use crate::generate::job::Job;
use crate::generate::layout::cave::CaveLayout;
use crate::generate::modifier::{BlendLayout, BlendModifier};
use crate::map::AreaKind;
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
    pub fn new(settings: &BlendModifier) -> Result<Self> {
        check::share("coverage", settings.coverage)?;
        let layout = settings.layout.clone().unwrap_or_else(|| Arc::new(CaveLayout::default()));
        layout.check_for_blend().map_err(|error| error.within("layout"))?;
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
        let Some(bounds) = reached.runs().iter().map(|run| run.rect()).reduce(Rect::union) else {
            return Ok(None);
        };
        let thickness = edit.carving.frame.min_wall_thickness;
        let size = Size::new(bounds.width.max(SMALLEST_SIDE), bounds.height.max(SMALLEST_SIDE));
        let padded = Rect::at(bounds.top_left(), size).grown(thickness);
        let frame = Frame { size: padded.size(), border: 1, min_wall_thickness: thickness };
        job.progress(1.0)?;
        let other = match self.layout.carve_in(frame, &mut Job::new(rng.bits() as i64, 1, &mut ()))
        {
            Ok(other) => other,
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => return Ok(Some(format!("nothing was blended, because of {error}"))),
        };

        let floor = moved(&other.open_cells(), padded.top_left(), edit.size()).and(&reached);
        if edit.keeps_links {
            let rooms = BitGrid::of(&edit.carving.cells, |kind| kind == CellKind::Room);
            let rims = rooms.clone().without(&rooms.interior());
            edit.widen(&floor, |_| 0);
            edit.close_all(&taken.and(&rims).without(&floor), 0);
        } else {
            let corridors = BitGrid::of(&edit.carving.cells, |kind| kind > CellKind::Room);
            let lost = lost_floor(edit, taken).or(&corridors.and(&floor));
            edit.close_all(&lost, 0);
            copy(edit, &other, padded.top_left(), &floor);
        }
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
        [0, OVERLAP.min(depth)].map(|overlap| {
            let mut cells = BitGrid::new(size);
            for (row, offset) in (y..).zip(&front) {
                let length = (depth + (offset - mean) / UNIT + overlap).clamp(0, width);
                let is_near_side = matches!(side, Direction::Left | Direction::Up);
                let from = if is_near_side { x } else { x + width - length };
                cells.fill(view(Rect::new(from, row, length, 1)), true);
            }
            cells
        })
    }
}

fn moved(cells: &BitGrid, offset: Cell, size: Size) -> BitGrid {
    let mut moved = BitGrid::new(size);
    cells.runs().iter().for_each(|run| moved.fill(run.rect().moved(offset), true));
    moved
}

/// What lies in `taken`, except that a built room stays or goes as a whole. Surfaces that are not
/// walkable stay.
fn lost_floor(edit: &Edit, mut taken: BitGrid) -> BitGrid {
    if !edit.style.is_natural {
        let rooms = edit.areas.of_kind(AreaKind::Room);
        let fates: Vec<_> = rooms.map(|it| (it, taken.get(edit.areas[it].center))).collect();
        for (room, is_lost) in fates {
            edit.areas.runs(room).iter().for_each(|run| taken.fill(run.rect(), is_lost));
        }
    }
    taken.and(&edit.open)
}

/// Opens the rock in `floor`, with the zones that `other` has there.
fn copy(edit: &mut Edit, other: &Carving, offset: Cell, floor: &BitGrid) {
    let mut zones = vec![None; other.zones.len()];
    zones[ZoneId::CORRIDORS.index()] = Some(ZoneId::CORRIDORS);
    let mut copied = vec![0; zones.len()];
    for run in edit.carving.rock_cells().and(floor).without(&edit.fixed).runs() {
        let first = run.first() - offset;
        let ids = &other.zone_ids.row(first.y)[first.x as usize..][..run.width() as usize];
        let mut start = run.start;
        for same in ids.chunk_by(|a, b| a == b) {
            let (own, end) = (same[0] as usize, start + same.len() as u16);
            let zone = *zones[own].get_or_insert_with(|| edit.add_zone(other.zones[own].clone()));
            edit.open_run(Run { start, end, ..run }, zone);
            copied[own] += same.len();
            start = end;
        }
    }
    let mut sizes = vec![0; zones.len()];
    for same in other.zone_ids.values().chunk_by(|a, b| a == b) {
        sizes[same[0] as usize] += same.len();
    }
    let whole =
        zones.iter().zip(copied.iter().zip(&sizes)).filter(|(_, (copied, size))| copied == size);
    whole.filter_map(|(&zone, _)| zone).for_each(|zone| edit.mark_whole(zone));
}
