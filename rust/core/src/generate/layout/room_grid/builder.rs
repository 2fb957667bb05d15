//! Turns slots and their exits into rooms and corridors.
//!
//! Every room covers the middle of its slot. So a straight corridor can always join two neighbours,
//! and is the fallback where a bent corridor has no space.

use std::ops::Range;

use super::passage::Passage;
use super::settings::RoomGridLayout;
use crate::base::grid::{BitGrid, Grid};
use crate::base::random::Stream;
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::job::{Change, Job};
use crate::generate::layout::lattice::{Lattice, Links, ONWARD};
use crate::map::{AreaKind, Exits, Origin, Slot, SlotId};
use crate::{Cell, CellKind, Direction, Rect, Result};

pub struct Builder<'a> {
    layout: &'a RoomGridLayout,
    lattice: Lattice,
    rng: Stream,
    carving: Carving,
    /// The floor and the zone of each slot's room.
    rooms: Grid<(Rect, ZoneId)>,
    built: Links,
    /// The cells of the bent corridors, which must keep clear of each other.
    bends: BitGrid,
    /// What was dug since the last step was recorded.
    dug: Vec<(Rect, CellKind)>,
}

impl<'a> Builder<'a> {
    /// Plans a room for each slot of `links` that has exits, and digs nothing yet.
    pub fn new(layout: &'a RoomGridLayout, lattice: Lattice, links: &Links, rng: Stream) -> Self {
        let mut builder = Self {
            layout,
            lattice,
            rng,
            carving: Carving::new(layout.frame),
            rooms: Grid::new(links.size(), (Rect::default(), ZoneId::ROCK)),
            built: Links::new(links.size(), Exits::NONE),
            bends: BitGrid::new(layout.frame.size),
            dug: Vec::new(),
        };
        for slot in links.cells_where(|exits| !exits.is_empty()) {
            builder.rooms[slot] = (builder.floor_in(slot), builder.add_slot(slot, links[slot]));
        }
        builder
    }

    /// Digs the rooms and corridors of `links` that are not dug yet. Each row is recorded as a
    /// step, and progress is reported within the range `progress`.
    pub fn build(
        &mut self,
        links: &Links,
        label: &'static str,
        progress: Range<f32>,
        job: &mut Job,
    ) -> Result<()> {
        let Rect { width, height, .. } = links.bounds();
        for y in 0..height {
            (0..width).map(|x| Cell::new(x, y)).for_each(|slot| self.build_slot(slot, links[slot]));
            if !self.dug.is_empty() {
                job.record(label, || Change::Cells(self.dug.clone()));
                self.dug.clear();
            }
            let done = y as f32 / height as f32;
            job.progress(progress.start + (progress.end - progress.start) * done)?;
        }
        Ok(())
    }

    pub fn into_carving(self) -> Carving {
        self.carving
    }

    fn add_slot(&mut self, position: Cell, exits: Exits) -> ZoneId {
        let corner = self.lattice.node(position).grown(self.lattice.wall / 2).top_left();
        let slots = &mut self.carving.plan.slots;
        let origin = Origin::Slot(SlotId(slots.len() as u32));
        slots.push(Slot { position, rect: Rect::at(corner, self.layout.slot_size), exits });
        self.carving.add_zone(Zone { kind: AreaKind::Room, origin })
    }

    /// The square, as wide as a corridor, in the middle of a slot.
    pub fn middle(&self, slot: Cell) -> Rect {
        let (space, side) = (self.lattice.node(slot), self.layout.corridor_width);
        Rect::new(
            space.x + (space.width - side) / 2,
            space.y + (space.height - side) / 2,
            side,
            side,
        )
    }

    fn floor_in(&mut self, slot: Cell) -> Rect {
        let (space, middle) = (self.lattice.node(slot), self.middle(slot));
        if self.layout.fill_slots {
            return space;
        }
        let (min, max) = (self.layout.min_room_size, self.layout.max_room_size);
        let mut columns = |space: Rect, middle: Rect, min: i32, max: i32| {
            let width = self.rng.between(min, max.min(space.width));
            let (first, last) = (middle.right() - width, space.right() - width);
            (self.rng.between(first.max(space.x), last.min(middle.x)), width)
        };
        let (x, width) = columns(space, middle, min.width, max.width);
        let (y, height) = columns(space.transposed(), middle.transposed(), min.height, max.height);
        Rect::new(x, y, width, height)
    }

    fn build_slot(&mut self, slot: Cell, exits: Exits) {
        let built = std::mem::replace(&mut self.built[slot], exits);
        if built.is_empty() && !exits.is_empty() {
            let (floor, zone) = self.rooms[slot];
            self.dig(floor, CellKind::Room, zone);
        }
        for way in ONWARD.into_iter().filter(|&way| exits.has(way) && !built.has(way)) {
            self.dig_passage(slot, way);
        }
    }

    fn dig_passage(&mut self, slot: Cell, way: Direction) {
        let passage = Passage::between(self.rooms[slot].0, self.rooms[slot.step(way)].0, way);
        let clearance = self.lattice.wall;
        let bent = passage
            .bent(self.layout.corridor_width, clearance, &mut self.rng)
            .filter(|legs| !legs.iter().any(|leg| self.bends.any_in(leg.grown(clearance))));
        let Some(legs) = bent else {
            let corridor = passage.straight(self.middle(slot));
            return self.dig(corridor, CellKind::Corridor, ZoneId::CORRIDORS);
        };
        for leg in legs {
            self.bends.fill(leg, true);
            self.dig(leg, CellKind::Corridor, ZoneId::CORRIDORS);
        }
    }

    fn dig(&mut self, rect: Rect, kind: CellKind, zone: ZoneId) {
        self.carving.set(rect, kind, zone);
        self.dug.push((rect, kind));
    }
}
