//! Lakes, rivers and patches, with their shores.

use super::curve::{CellPicker, fill_oval, scatter};
use super::river;
use crate::base::check;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::carving::ZoneId;
use crate::generate::edit::Edit;
use crate::generate::modifier::{
    AUTOMATIC, MAX_DIAMETER, MAX_SURFACE_COUNT, SurfaceModifier, SurfaceShape,
};
use crate::map::{Surface, SurfaceTypes};
use crate::{Cell, Direction, Rect, Result, Size, Span};

/// With an automatic count, a level has one lake, or one patch, for this many cells.
const CELLS_PER_LAKE: usize = 1100;
const CELLS_PER_PATCH: usize = 260;
/// With an automatic count, a level has one river for this much of its shorter side.
const SIDE_PER_RIVER: i32 = 96;
/// How many centres are tried for a lake that keeps clear of pieces and of the other lakes.
const TRIED_CENTERS: usize = 6;
/// A lake of a smaller diameter is a plain oval.
const SMALLEST_LOBED: i32 = 7;

/// A surface modifier that has passed its checks.
#[derive(Clone, Debug)]
pub struct SurfaceStep {
    pub shape: SurfaceShape,
    surface: Surface,
    shore: Option<Surface>,
    count: Span,
    diameter: Span,
}

impl SurfaceStep {
    pub fn new(settings: &SurfaceModifier, types: &SurfaceTypes) -> Result<Self> {
        let &SurfaceModifier { shape, count, diameter, .. } = settings;
        let named = |name, id| types.named(id).cloned().map_err(|error| error.within(name));
        let surface = named("surface", &settings.surface)?;
        let shore = Some(&settings.shore_surface).filter(|id| !id.is_empty());
        let shore = shore.map(|id| named("shore_surface", id)).transpose()?;
        check::span("count", count, 0..=MAX_SURFACE_COUNT)?;
        if diameter != AUTOMATIC {
            check::span("diameter", diameter, 1..=MAX_DIAMETER)?;
        }
        Ok(Self { shape, surface, shore, count, diameter })
    }

    pub fn apply(&self, edit: &mut Edit, rng: &mut Stream) {
        let (count, diameter) = (self.count(edit), self.diameter(edit));
        let count = rng.between(count.min, count.max);
        let mut cells = match self.shape {
            SurfaceShape::Lake => lakes(edit, count, diameter, rng),
            SurfaceShape::Patches => patches(edit, count, diameter, self.surface.is_walkable, rng),
            SurfaceShape::River => {
                edit.longest_bridge = edit.longest_bridge.max(diameter.max * 3 / 2 + 2);
                river::rivers(edit, count, diameter, rng)
            }
        };
        if edit.room.is_some() {
            let is_pool = self.shape == SurfaceShape::Lake && self.diameter == AUTOMATIC;
            let pool =
                is_pool.then(|| cells.clone().without(&edit.free_floor().inverted().grown()));
            cells = pool.filter(|pool| pool.count() > 0).unwrap_or(cells.and(&edit.open));
        } else if edit.keeps_links && self.shape != SurfaceShape::River {
            leave_islands(edit, &mut cells);
        }
        let cells = cells.without(&edit.fixed);
        lay(edit, &cells, &self.surface);
        if self.shape == SurfaceShape::Lake && !self.surface.is_walkable && edit.room.is_none() {
            dig_banks(edit, &cells, rng);
        }
        if let Some(shore) = &self.shore {
            let bare = edit.open.clone().without(&edit.carving.surfaces.cells());
            lay(edit, &cells.grown().and(&bare), shore);
        }
    }

    fn count(&self, edit: &Edit) -> Span {
        let size = edit.extent().size();
        let about = |cells: usize| {
            let count = (size.area() / cells) as i32;
            Span::new(count.max(1), count + 1)
        };
        match self.shape {
            _ if self.count != AUTOMATIC => self.count,
            SurfaceShape::Patches if edit.room.is_some() => about(CELLS_PER_PATCH / 8),
            _ if edit.room.is_some() => Span::new(1, 1),
            SurfaceShape::Lake => about(CELLS_PER_LAKE),
            SurfaceShape::Patches => about(CELLS_PER_PATCH),
            SurfaceShape::River => {
                let count = (size.width.min(size.height) / SIDE_PER_RIVER).max(1);
                Span::new(count, count)
            }
        }
    }

    fn diameter(&self, edit: &Edit) -> Span {
        let side = edit.extent().width.min(edit.extent().height);
        let (usual, most) = match self.shape {
            _ if self.diameter != AUTOMATIC => return self.diameter,
            SurfaceShape::Lake if edit.room.is_some() => (Span::new(side / 2, side), side * 2 / 3),
            SurfaceShape::Lake => (Span::new(8, 15), side / 2),
            SurfaceShape::Patches if self.surface.is_walkable => (Span::new(4, 8), side / 2),
            SurfaceShape::Patches => (Span::new(3, 5), side / 2),
            SurfaceShape::River => (Span::new(2, 4), side / 5),
        };
        let [min, max] = [usual.min, usual.max].map(|it| it.min(most).clamp(1, MAX_DIAMETER));
        Span::new(min, max)
    }
}

fn lay(edit: &mut Edit, cells: &BitGrid, surface: &Surface) {
    let letter = surface.letter as u8;
    if !surface.is_walkable {
        return edit.close_all(cells, letter);
    }
    cells.clone().and(&edit.open).cells().for_each(|cell| edit.cover(cell, letter));
    if edit.keeps_links || edit.style.is_natural {
        return edit.widen(cells, |_| letter);
    }
    for cell in cells.clone().without(&edit.open).cells() {
        edit.open(cell, ZoneId::CORRIDORS, letter);
    }
}

/// Each lake is an oval with smaller ovals on its rim. Smoothing rounds the notches between them.
fn lakes(edit: &Edit, count: i32, diameter: Span, rng: &mut Stream) -> BitGrid {
    let floor = edit.free_floor();
    let wide = Some(floor.interior()).filter(|wide| wide.count() > 0);
    let centers = CellPicker::new(&wide.unwrap_or(floor));
    let (mut lakes, mut cores) = (BitGrid::new(edit.size()), BitGrid::new(edit.size()));
    for index in 0..count {
        let side = rng.between(diameter.min, diameter.max);
        let tried: Vec<Cell> = (0..TRIED_CENTERS).filter_map(|_| centers.pick(rng)).collect();
        let faults = |&center: &Cell| {
            let rect = Rect::of(center).grown(side / 2);
            (edit.fixed.any_in(rect.grown(-side / 5)), lakes.any_in(rect), edit.fixed.any_in(rect))
        };
        let middle = edit.room.filter(|_| index == 0).map(Rect::center);
        let Some(center) = middle.or_else(|| tried.into_iter().min_by_key(faults)) else { break };
        let size = |low, high, rng: &mut Stream| {
            let [x, y] = [(); 2].map(|()| (side * rng.between(low, high) + 50) / 100);
            Size::new(x.max(1), y.max(1))
        };
        if side < SMALLEST_LOBED {
            // A pool lies exactly in the middle of its room only if both are odd or both are even.
            let like = |of_room: i32| side + (of_room - side).rem_euclid(2) * i32::from(side > 1);
            let in_room = edit.room.map(|room| Size::new(like(room.width), like(room.height)));
            fill_oval(&mut cores, center, in_room.unwrap_or(Size::square(side)));
            continue;
        }
        let body = size(55, 80, rng);
        fill_oval(&mut lakes, center, body);
        fill_oval(&mut cores, center, size(50, 50, rng));
        for _ in 0..4 {
            let lobe = size(35, 60, rng);
            let [x, y] = [lobe.width, lobe.height].map(|it| (side - it) / 2);
            let ends = [Cell::new(x, rng.between(-y, y)), Cell::new(rng.between(-x, x), y)];
            fill_oval(&mut lakes, center + ends[rng.index(2)] * [1, -1][rng.index(2)], lobe);
        }
    }
    let inner = edit.carving.frame.inner();
    let lakes = lakes.and(&BitGrid::of_rect(edit.size(), inner));
    lakes.smoothed(inner).or(&cores)
}

/// Opens the rock along about two thirds of each shore, so that a player can walk beside the lake.
fn dig_banks(edit: &mut Edit, lakes: &BitGrid, rng: &mut Stream) {
    let side = Direction::ALL[rng.index(4)];
    let moved = lakes.shifted(side).shifted(side.turned(1));
    let banks = moved.grown().smoothed(edit.carving.frame.inner());
    let rock = edit.rock();
    edit.widen(&banks.and(&rock), |_| 0);
}

/// Ragged spots on the bare floor. Those that are not walkable are round, and leave a way along the walls, if the floor
/// is wide enough.
fn patches(
    edit: &Edit,
    count: i32,
    diameter: Span,
    is_walkable: bool,
    rng: &mut Stream,
) -> BitGrid {
    let mut bare = edit.free_floor().without(&edit.carving.surfaces.cells());
    if !is_walkable {
        let middles = bare.clone().without(&edit.open.inverted().grown());
        bare = if middles.count() > 0 { middles } else { bare };
    }
    let centers = CellPicker::new(&bare);
    let (mut rims, mut cores) = (BitGrid::new(edit.size()), BitGrid::new(edit.size()));
    for _ in 0..count {
        let Some(center) = centers.pick(rng) else { break };
        let [x, y] = [(); 2].map(|()| rng.between(diameter.min, diameter.max));
        fill_oval(&mut rims, center, Size::new(x, y));
        fill_oval(&mut cores, center, Size::new((x - 2).max(1), (y - 2).max(1)));
    }
    if !is_walkable {
        return rims.and(&bare);
    }
    let ragged = scatter(edit.size(), edit.carving.frame.inner(), 0.55, rng).and(&rims);
    ragged.or(&cores).and(&bare)
}

/// Where every room must stay, a room that would lose most of its floor keeps an island.
fn leave_islands(edit: &mut Edit, cells: &mut BitGrid) {
    let mut islands = BitGrid::new(edit.size());
    for room in edit.rooms() {
        let area = &edit.areas[room];
        let lost = edit.cells_before(room).filter(|&cell| cells.get(cell)).count();
        if 3 * lost > 2 * area.cell_count as usize {
            let [x, y] = [area.rect.width, area.rect.height].map(|side| (side * 2 / 3).max(3));
            let middle = area.rect.center();
            let nearest = edit.cells_before(room).min_by_key(|cell| cell.distance_squared(middle));
            let center = nearest.unwrap_or(middle);
            fill_oval(&mut islands, center, Size::new(x, y));
            edit.pinned.set(center, true);
        }
    }
    *cells = cells.clone().without(&islands.and(&edit.open));
}
