//! Joins the openings of a chunk to its floor.
//!
//! A tunnel is the cheapest way of a square brush through the rock. Steps beside other floor cost
//! more, so it keeps away from walls and meets the floor head on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::grid::{BitGrid, Grid, Regions};
use crate::base::random::Noise;
use crate::generate::carving::{Carving, DigStyle, ZoneId};
use crate::map::{AreaKind, Connector, Origin};
use crate::{Cell, CellKind, Direction, Rect, Size};

const STEP_COST: i32 = 2;
const BEND_COST: i32 = 9;
const BESIDE_FLOOR_COST: i32 = 8;
/// For an end at the corner of a room, and the most that is added so that doors do not line up.
const CORNER_COST: i32 = 12;
const JITTER: u64 = 6;
/// In natural terrain, patches of this side are up to this much harder, so that tunnels wind.
const PATCH_SIDE: i32 = 3;
const HARDNESS: u64 = 16;

pub struct Tunneler {
    /// The cells that may be dug.
    pub space: Rect,
    pub style: DigStyle,
    /// The columns and the rows that tunnels should keep to.
    pub lanes: Option<[Vec<i32>; 2]>,
    pub noise: Noise,
    /// The zone of the tunnels.
    pub zone: ZoneId,
}

/// The top left cell of the brush, and the direction of the step that led there.
type Step = (Cell, Direction);

impl Tunneler {
    /// Makes one part of the floor. False if authored pieces leave no way.
    pub fn join_all(&self, carving: &mut Carving) -> bool {
        loop {
            let open = carving.open_cells();
            let parts = Regions::of(&open);
            let largest = (0..parts.count()).max_by_key(|&part| parts.sizes[part]);
            let Some(part) = (0..parts.count()).find(|&part| Some(part) != largest) else {
                return true;
            };
            let cells_of = |part: Option<usize>| {
                let mut cells = BitGrid::new(open.size());
                parts
                    .iter()
                    .filter(|it| Some(it.1) == part)
                    .for_each(|it| cells.fill(it.0.rect(), true));
                cells
            };
            let (source, main) = (cells_of(Some(part)), cells_of(largest));
            let others = open.clone().without(&source);
            let walls = kept_walls(carving);
            let rock = BitGrid::of_rect(open.size(), self.space).without(&open).without(&walls);
            let near = (0..carving.frame.min_wall_thickness).fold(open, |it, _| it.grown());
            let (width, lanes) = (self.style.corridor_width, self.lanes.as_ref());
            let tries = [(&main, width, lanes), (&others, width, None), (&others, 1, None)];
            let found = tries.into_iter().find_map(|(target, width, lanes)| {
                let fits = rock.clone().or(target).square_corners(width);
                Search { tunneler: self, source: &source, target, fits, near: &near, width, lanes }
                    .run()
            });
            let Some(rects) = found else { return false };
            rects.into_iter().for_each(|rect| self.dig(carving, rect));
            self.open_connectors(carving, &walls);
        }
    }

    /// Opens what is closed in `rect`. A dead end that it meets becomes a corridor.
    pub fn dig(&self, carving: &mut Carving, rect: Rect) {
        for cell in rect.cells().filter(|&cell| !carving.is_open(cell)).collect::<Vec<_>>() {
            carving.set(Rect::of(cell), CellKind::Corridor, self.zone);
            carving.surfaces.bridge(cell);
        }
        let mut next: Vec<Cell> =
            rect.cells().flat_map(|it| it.neighbors().into_iter().chain([it])).collect();
        while let Some(cell) = next.pop() {
            let zone = carving.zone_at(cell);
            if zone == ZoneId::DEAD_ENDS {
                carving.zone_ids[cell] = self.zone.0;
                next.extend(cell.neighbors());
            } else if carving.zones[zone.index()].kind == AreaKind::DeadEnd {
                carving.zones[zone.index()].kind = AreaKind::Corridor;
            }
        }
    }

    /// Opens the whole of each connector that a tunnel has entered.
    fn open_connectors(&self, carving: &mut Carving, walls: &BitGrid) {
        let mut pieces = std::mem::take(&mut carving.plan.pieces);
        for piece in pieces.iter_mut().filter(|piece| piece.is_authored) {
            for placed in piece.connectors.iter_mut().filter(|it| !it.is_open) {
                let Connector { rect, facing } = placed.connector;
                placed.is_open = rect.cells().any(|cell| carving.is_open(cell));
                let front = rect.moved(facing.offset());
                if placed.is_open {
                    self.dig(carving, rect);
                }
                if placed.is_open && !walls.any_in(front) && self.space.encloses(front) {
                    self.dig(carving, front);
                    if self.style.doors && piece.kind == AreaKind::Room {
                        carving.cells.fill(rect, CellKind::Door);
                    }
                }
            }
        }
        carving.plan.pieces = pieces;
    }
}

/// The floor of the authored pieces whose indexes pass `is_wanted`.
pub fn authored_floor(carving: &Carving, is_wanted: impl Fn(usize) -> bool) -> BitGrid {
    BitGrid::of(&carving.zone_ids, |zone: u32| match carving.zones[zone as usize].origin {
        Origin::Piece(index) => {
            carving.plan.pieces[index as usize].is_authored && is_wanted(index as usize)
        }
        _ => false,
    })
}

/// The walls beside doors, and those of authored pieces apart from the ways out of their connectors.
fn kept_walls(carving: &Carving) -> BitGrid {
    let doors = BitGrid::of(&carving.cells, |kind| kind == CellKind::Door);
    let beside = |walls: BitGrid, way| walls.or(&doors.shifted(way));
    let mut kept = Direction::ALL.into_iter().fold(BitGrid::new(doors.size()), beside);
    let thickness = carving.frame.min_wall_thickness;
    for (index, piece) in carving.plan.pieces.iter().enumerate().filter(|it| it.1.is_authored) {
        let thin = authored_floor(carving, |it| it == index).grown();
        // The finish would open a wall that a tunnel has left too thin.
        let mut around = (1..thickness).fold(thin.clone(), |it, _| it.grown());
        around.fill(piece.placement.rect, true);
        let mut own = thin;
        for placed in piece.connectors.iter().filter(|it| !it.is_open) {
            let Connector { rect, facing } = placed.connector;
            own.fill(rect, false);
            let lane = std::iter::successors(Some(rect), |it| Some(it.moved(facing.offset())));
            let reach = piece.placement.rect.grown(thickness);
            lane.take_while(|it| it.intersects(reach)).for_each(|it| around.fill(it, false));
        }
        kept = kept.or(&own).or(&around);
    }
    kept
}

struct Search<'a> {
    tunneler: &'a Tunneler,
    source: &'a BitGrid,
    target: &'a BitGrid,
    /// Where the brush may be.
    fits: BitGrid,
    near: &'a BitGrid,
    width: i32,
    lanes: Option<&'a [Vec<i32>; 2]>,
}

impl Search<'_> {
    /// The places of the brush, from the target back to the source.
    fn run(&self) -> Option<Vec<Rect>> {
        // Each entry has its cost, whether the tunnel ends with it, its step, and the direction before.
        let mut queue = BinaryHeap::new();
        for cell in self.source.extent()?.grown(self.width).cells() {
            for way in Direction::ALL.into_iter().filter(|&way| self.may_take((cell, way))) {
                if let Some(cost) = self.end_cost((cell, way.opposite()), self.source) {
                    queue.push(Reverse((cost + self.step_cost(cell), false, (cell, way), None)));
                }
            }
        }
        let mut earlier: Grid<[Option<Option<Direction>>; 4]> =
            Grid::new(self.fits.size(), [None; 4]);
        while let Some(Reverse((cost, is_end, step @ (cell, way), before))) = queue.pop() {
            if is_end {
                let back = |&(cell, way): &Step| {
                    Some((cell - way.offset(), earlier[cell][way as usize]??))
                };
                return Some(
                    std::iter::successors(Some(step), back).map(|it| self.brush(it.0)).collect(),
                );
            }
            if earlier[cell][way as usize].is_some() {
                continue;
            }
            earlier[cell][way as usize] = Some(before);
            queue.extend(
                self.end_cost(step, self.target).map(|it| Reverse((cost + it, true, step, before))),
            );
            for turn in [0, 1, 3] {
                let next @ (cell, onward) = (cell.step(way.turned(turn)), way.turned(turn));
                if self.may_take(next) && earlier[cell][onward as usize].is_none() {
                    let bend =
                        if turn == 0 || self.tunneler.style.is_natural { 0 } else { BEND_COST };
                    queue.push(Reverse((
                        cost + bend + self.step_cost(cell),
                        false,
                        next,
                        Some(way),
                    )));
                }
            }
        }
        None
    }

    fn brush(&self, cell: Cell) -> Rect {
        Rect::at(cell, Size::square(self.width))
    }

    fn may_take(&self, (cell, way): Step) -> bool {
        self.fits.get(cell)
            && self.lanes.is_none_or(|[columns, rows]| match way.is_horizontal() {
                true => rows.contains(&cell.y),
                false => columns.contains(&cell.x),
            })
    }

    fn step_cost(&self, cell: Cell) -> i32 {
        let Tunneler { style, noise, .. } = self.tunneler;
        let patch = Cell::new(cell.x / PATCH_SIDE, cell.y / PATCH_SIDE);
        let hardness = if style.is_natural { noise.below(HARDNESS, patch) as i32 } else { 0 };
        STEP_COST + hardness + BESIDE_FLOOR_COST * i32::from(self.near.any_in(self.brush(cell)))
    }

    /// `None` unless the whole side of the brush touches `floor`.
    fn end_cost(&self, (cell, side): Step, floor: &BitGrid) -> Option<i32> {
        let row = self.brush(cell).edge(side).moved(side.offset());
        let is_floor = |rect: Rect| rect.cells().all(|cell| floor.get(cell));
        is_floor(row).then(|| {
            let along = side.across().offset();
            let is_at_corner = is_floor(row.moved(along)) != is_floor(row.moved(along * -1));
            CORNER_COST * i32::from(is_at_corner) + self.tunneler.noise.below(JITTER, cell) as i32
        })
    }
}
