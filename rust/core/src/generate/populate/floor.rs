//! A map that is being populated, and the cells that are taken so far.

use super::pool::SpawnIdentity;
use super::spots::Spots;
use crate::base::grid::BitGrid;
use crate::generate::carving::Marks;
use crate::generate::secret_doors;
use crate::map::{AreaId, HiddenAreas, Spawn, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect};

pub struct Floor<'a> {
    pub map: &'a mut Map,
    pub spots: Spots,
    /// The cells under a spawn, and all cells of any doorway that holds a spawn.
    pub taken: BitGrid,
    /// The cells of the doorways that hold a spawn, and the cells on both sides of secret doors.
    pub barred: BitGrid,
    /// The cells around the props of roles. The way round a prop must not lead through a doorway.
    pub beside_props: BitGrid,
    /// The area and the danger, in hundredths, of each enemy of a role.
    pub dangers: Vec<(AreaId, i64)>,
    hidden: HiddenAreas,
    /// In a chunk, the cells that no lock may bar.
    crossing: Option<BitGrid>,
    /// For each area, how many enemies, pickups and props it holds.
    loads: Vec<[u32; 3]>,
}

impl<'a> Floor<'a> {
    /// `map` must already have its start and its exit.
    pub fn new(map: &'a mut Map, marks: &Marks) -> Self {
        let mut taken = BitGrid::new(map.size());
        map.spawns.iter().for_each(|spawn| taken.fill(spawn.rect, true));
        map.border_floor().for_each(|cell| taken.set(cell, true));
        let crossing = map.ways_to_openings();
        let (mut barred, loads) = (BitGrid::new(map.size()), vec![[0; 3]; map.areas.count()]);
        let (beside_props, dangers) = (BitGrid::new(map.size()), Vec::new());
        for door in &marks.secret_doors {
            let way = door.facing.offset();
            barred.fill(door.rect.moved(way).union(door.rect.moved(way * -1)), true);
        }
        for landing in map.spawns.iter().filter(|spawn| spawn.kind.is_stair()) {
            barred.fill(landing.rect, true);
        }
        let (spots, hidden) = (Spots::new(map, marks), secret_doors::hidden_areas(map, marks));
        Self { spots, map, taken, barred, beside_props, dangers, hidden, crossing, loads }
    }

    /// The start's area.
    pub fn start_area(&self) -> AreaId {
        self.map.spawns[0].area
    }

    /// Whether a spawn of `kind` may cover `cell`, which may be a door.
    pub fn is_vacant(&self, kind: SpawnKind, cell: Cell) -> bool {
        if kind == SpawnKind::Lock && self.crossing.as_ref().is_some_and(|it| it.get(cell)) {
            return false;
        }
        let is_public = matches!(kind, SpawnKind::Key | SpawnKind::Lock);
        let area = self.map.areas.at(cell).filter(|&area| !(is_public && self.hidden.has(area)));
        area.is_some_and(|area| !self.taken.get(cell) && !self.spots.is_reserved(kind, area, cell))
    }

    /// Whether `cell` is vacant for a spawn of `kind`, and is not a door.
    pub fn is_free(&self, kind: SpawnKind, cell: Cell) -> bool {
        self.map.cell(cell) != CellKind::Door && self.is_vacant(kind, cell)
    }

    /// Whether `body` is free and lies wholly in `area`.
    pub fn fits(&self, kind: SpawnKind, body: Rect, area: AreaId) -> bool {
        body.cells().all(|cell| self.map.areas.at(cell) == Some(area) && self.is_free(kind, cell))
    }

    /// Whether all of `body`, which is walkable, is more than that many steps from the start.
    pub fn is_beyond(&self, body: Rect, steps: i32) -> bool {
        body.cells().all(|cell| self.map.distances.at(cell) > steps)
    }

    /// How many spawns of the same group as `kind` (enemies, pickups or props) `area` holds.
    #[inline]
    pub fn load(&self, kind: SpawnKind, area: AreaId) -> u32 {
        load_slot(kind).map_or(0, |slot| self.loads[area.index()][slot])
    }

    /// Adds a spawn that faces along the path back to the start.
    pub fn add(&mut self, identity: SpawnIdentity, rect: Rect) -> &mut Spawn {
        let facing = self.map.way_back(rect.top_left()).unwrap_or(Direction::Down);
        self.add_facing(identity, rect, facing)
    }

    pub fn add_facing(
        &mut self,
        identity: SpawnIdentity,
        rect: Rect,
        facing: Direction,
    ) -> &mut Spawn {
        let SpawnIdentity { kind, id: entry_id, is_obstacle } = identity;
        let area = self.map.areas.id_of_walkable(rect.top_left());
        self.taken.fill(rect, true);
        if let Some(slot) = load_slot(kind) {
            self.loads[area.index()][slot] += 1;
        }
        let index = self.map.spawns.len();
        self.map.spawns.push(Spawn {
            kind,
            entry_id,
            rect,
            facing,
            area,
            lock_id: None,
            is_obstacle,
        });
        &mut self.map.spawns[index]
    }

    /// Keeps all later spawns out of a doorway.
    pub fn bar(&mut self, doorway: Rect) {
        self.taken.fill(doorway, true);
        self.barred.fill(doorway, true);
    }

    /// The cells of a shortest way from the start to each spawn whose kind passes `test`.
    pub fn routes(&self, test: impl Fn(SpawnKind) -> bool) -> BitGrid {
        let mut routes = BitGrid::new(self.map.size());
        // A chunk will lose its exit.
        let test = |kind| test(kind) && (kind != SpawnKind::Exit || self.crossing.is_none());
        for spawn in self.map.spawns.iter().filter(|spawn| test(spawn.kind)) {
            let mut next = Some(spawn.cell());
            // Two routes that meet continue together, so no cell is walked twice.
            while let Some(cell) = next.filter(|&cell| !routes.get(cell)) {
                routes.set(cell, true);
                next = self.map.step_back(cell);
            }
        }
        routes
    }
}

#[inline]
fn load_slot(kind: SpawnKind) -> Option<usize> {
    match kind {
        _ if kind.is_enemy() => Some(0),
        _ if kind.is_pickup() => Some(1),
        _ => (kind == SpawnKind::Prop).then_some(2),
    }
}
