//! The result of a layout: open cells, the zone of each cell, and marks.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::job::Change;
use crate::base::grid::{BitGrid, Grid, RegionIndex};
use crate::map::spawn_line::SpawnLine;
use crate::map::{AreaId, AreaKind, Areas, Connector, Origin, Plan, Spot, SurfaceTypes, Surfaces};
use crate::{Cell, CellKind, Map, Rect, Size};

/// Names a [`Zone`] of a carving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneId(pub(crate) u32);

impl ZoneId {
    /// Every closed cell.
    pub const ROCK: Self = Self(0);
    /// Room floor that needs no zone of its own. Rooms that touch become one area.
    pub const ROOMS: Self = Self(1);
    /// Corridors that need no zone of their own. The survey finds the narrow dead ends in them.
    pub const CORRIDORS: Self = Self(2);
    /// Dead ends that need no zone of their own.
    pub const DEAD_ENDS: Self = Self(3);

    /// The zone of `area`, in a carving that took its zones from a map's areas.
    pub(crate) fn of_area(area: AreaId) -> Self {
        Self(Self::DEAD_ENDS.0 + 1 + area.0)
    }

    /// The reverse of [`Self::of_area`]. `None` for the zones that every carving has.
    pub(crate) fn area(self) -> Option<AreaId> {
        self.0.checked_sub(Self::DEAD_ENDS.0 + 1).map(AreaId)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Cells that belong together. Each connected part of a zone becomes one area of the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub kind: AreaKind,
    pub origin: Origin,
}

impl Zone {
    pub fn of(kind: AreaKind) -> Self {
        Self { kind, origin: Origin::None }
    }
}

/// How far the drawn spots of a kind rule out derived ones of that kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpotScope {
    /// In their own area, as an authored piece's do.
    #[default]
    Area,
    /// Everywhere, as a drawn map's do.
    Map,
}

/// What a layout asks of the population.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Spots that a designer drew.
    pub spots: Vec<Spot>,
    pub scope: SpotScope,
    /// Whether the exit, treasure, items, enemies and props take drawn spots before derived ones.
    pub spots_come_first: bool,
    /// All spawns of the map, with the start and the exit first. The population then adds none.
    pub spawns: Option<Vec<SpawnLine>>,
    /// The names of the locks in `spawns`, by their `lock_id`.
    pub lock_names: BTreeMap<u32, String>,
    /// A cell of the room to start in. With `None`, the start's room is random.
    pub first_room: Option<Cell>,
    /// A cell of the room that holds the exit. With `None`, a far room does.
    pub exit_room: Option<Cell>,
    /// A cell of each room that has a name, with that name.
    pub names: Vec<(Cell, String)>,
    /// A cell of each room that has its role already, with the role's id. Such a role gets no other
    /// room, and its pieces are left to the layout. An id that no role has means no role.
    pub roles: Vec<(Cell, String)>,
    /// The ids in `roles` that the layout chose a room for, and not the designer. Their `progress`
    /// still applies.
    pub implied_roles: Vec<String>,
    pub locks: Vec<LockMark>,
    /// Each faces into its passage. The start must lie in the floor before the first of them.
    pub secret_doors: Vec<Connector>,
    /// A cell of each vault. A start that is not marked lies elsewhere.
    pub vaults: Vec<Cell>,
}

impl Marks {
    /// The cells that each stand for the whole room that they are in.
    pub(crate) fn room_cells(&mut self) -> impl Iterator<Item = &mut Cell> {
        let named = self.names.iter_mut().chain(&mut self.roles).map(|(cell, _)| cell);
        let keys = self.locks.iter_mut().flat_map(|lock| &mut lock.key_room);
        self.first_room
            .iter_mut()
            .chain(&mut self.exit_room)
            .chain(named)
            .chain(keys)
            .chain(&mut self.vaults)
    }
}

/// Doorways that a layout locks with one key.
#[derive(Clone, Debug)]
pub struct LockMark {
    /// Empty for a lock without a name.
    pub name: String,
    /// Each faces away from the start.
    pub doorways: Vec<Connector>,
    /// A cell of the room that holds the key. With `None`, or if that room lies behind the lock, a
    /// place is chosen.
    pub key_room: Option<Cell>,
}

/// How to dig into a layout's terrain so that the change looks like the layout's own work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DigStyle {
    pub corridor_width: i32,
    pub doors: bool,
    /// Whether the terrain is a cave: new rooms are round, and no passage is walled up.
    pub is_natural: bool,
    /// Whether the settings state the number of rooms, so that no room may be lost.
    pub keeps_rooms: bool,
}

impl Default for DigStyle {
    fn default() -> Self {
        Self { corridor_width: 1, doors: true, is_natural: false, keeps_rooms: false }
    }
}

/// Unfinished terrain. A carving has no walls yet: every closed cell is [`CellKind::Solid`].
///
/// Nothing opens outside the frame's inner rectangle, so the border stays sealed and every open
/// cell has all eight neighbours.
#[derive(Clone, Debug)]
pub struct Carving {
    pub(crate) frame: Frame,
    pub(crate) cells: Grid<CellKind>,
    /// A walkable surface lies on an open cell, and any other on a closed cell.
    pub(crate) surfaces: Surfaces,
    /// The [`ZoneId`] of each cell, as a bare number so that the survey can reuse the grid for area
    /// ids.
    pub(crate) zone_ids: Grid<u32>,
    pub(crate) zones: Vec<Zone>,
    /// Set by a layout that has joined all parts itself, so that the finish need not search for
    /// separate parts.
    pub(crate) is_connected: bool,
    /// Whether the terrain changed after the layout made its plan.
    pub(crate) is_reshaped: bool,
    /// The closed cells that a designer drew as walls. A tunnel through one gets a warning.
    pub(crate) drawn_walls: Option<BitGrid>,
    /// The open cells that a designer drew as secret doors, until the finish marks those doors.
    pub(crate) drawn_secrets: Option<BitGrid>,
    /// Whether to put a door wherever a corridor enters a room squarely.
    pub hangs_doors: bool,
    pub plan: Plan,
    pub marks: Marks,
}

impl Carving {
    /// Solid rock. `frame` must have passed its check.
    pub fn new(frame: Frame) -> Self {
        let rock = ZoneId::ROCK.0;
        Self::of_grids(frame, Grid::new(frame.size, CellKind::Solid), Grid::new(frame.size, rock))
    }

    /// Room floor on the cells of `open`, which lie inside the border.
    pub(crate) fn of_rooms(frame: Frame, open: &BitGrid) -> Self {
        let cells = open.to_grid(CellKind::Room, CellKind::Solid);
        Self::of_grids(frame, cells, open.to_grid(ZoneId::ROOMS.0, ZoneId::ROCK.0))
    }

    /// The terrain of `map`, with a zone for each area.
    pub(crate) fn of_map(map: &Map, marks: &Marks, frame: Frame) -> Self {
        let cells = map.cells.map(|kind| if kind.is_walkable() { kind } else { CellKind::Solid });
        let mut carving = Self::of_grids(frame, cells, Grid::new(frame.size, ZoneId::ROCK.0));
        carving.take_zones_from(&map.areas);
        let (surfaces, plan) = (map.surfaces.clone(), map.plan.clone());
        let mut carving = Self { surfaces, plan, marks: marks.clone(), ..carving };
        carving.open_secret_doors();
        carving
    }

    /// Makes doors of the cells of the marked secret doors.
    pub(crate) fn open_secret_doors(&mut self) {
        for door in self.marks.secret_doors.clone() {
            self.set(door.rect, CellKind::Door, ZoneId::CORRIDORS);
            self.surfaces.fill(door.rect, 0);
        }
    }

    /// Gives each of `areas`, which cover the floor, the zone [`ZoneId::of_area`].
    pub(crate) fn take_zones_from(&mut self, areas: &Areas) {
        self.zones.truncate(ZoneId::of_area(AreaId(0)).index());
        self.zones.extend(areas.list.iter().map(|it| Zone { kind: it.kind, origin: it.origin }));
        for (zone, &id) in self.zone_ids.values_mut().iter_mut().zip(areas.ids.values()) {
            *zone = if id == 0 { ZoneId::ROCK.0 } else { id + ZoneId::DEAD_ENDS.0 };
        }
    }

    /// The zone of each of [`Marks::room_cells`].
    pub(crate) fn mark_zones(&mut self) -> Vec<ZoneId> {
        self.marks.room_cells().map(|cell| ZoneId(self.zone_ids[*cell])).collect()
    }

    /// Moves each of [`Marks::room_cells`] to the nearest cell of the zone that it had. If that zone is
    /// gone or is rock, the mark moves to the nearest floor.
    pub(crate) fn move_marks_into(&mut self, zones: &[ZoneId]) {
        for (cell, zone) in self.marks.room_cells().zip(zones) {
            let nearest = |test: &dyn Fn(u32) -> bool| self.zone_ids.nearest_where(*cell, test);
            let in_zone = (*zone != ZoneId::ROCK).then(|| nearest(&|id| id == zone.0)).flatten();
            let moved = in_zone.or_else(|| nearest(&|id| id != ZoneId::ROCK.0));
            *cell = moved.unwrap_or(*cell);
        }
    }

    /// Brings the surfaces into line with cells that were opened or closed without regard to them.
    pub(crate) fn mend_surfaces(&mut self) {
        for cell in self.surfaces.cells().cells() {
            let is_walkable = self.surfaces.at(cell).is_some_and(|surface| surface.is_walkable);
            match self.cells[cell] {
                CellKind::Room | CellKind::Corridor => {
                    self.cells[cell] = self.zones[self.zone_at(cell).index()].kind.floor();
                    if !is_walkable {
                        self.surfaces.bridge(cell);
                    }
                }
                kind if is_walkable || kind == CellKind::Door => self.surfaces.set(cell, 0),
                _ => {}
            }
        }
    }

    fn of_grids(frame: Frame, cells: Grid<CellKind>, zone_ids: Grid<u32>) -> Self {
        Self {
            frame,
            cells,
            surfaces: Surfaces::new(SurfaceTypes::default(), frame.size),
            zone_ids,
            // In the order of the `ZoneId` constants. The zone of rock is never read.
            zones: [AreaKind::Room, AreaKind::Room, AreaKind::Corridor, AreaKind::DeadEnd]
                .map(Zone::of)
                .into(),
            is_connected: false,
            is_reshaped: false,
            drawn_walls: None,
            drawn_secrets: None,
            hangs_doors: false,
            plan: Plan::default(),
            marks: Marks::default(),
        }
    }

    pub fn cells(&self) -> &Grid<CellKind> {
        &self.cells
    }

    /// False outside the map.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(CellKind::is_walkable)
    }

    pub fn open_cells(&self) -> BitGrid {
        BitGrid::of(&self.cells, CellKind::is_walkable)
    }

    /// Whether `cell` has neither floor nor a surface. True outside the map.
    pub fn is_rock(&self, cell: Cell) -> bool {
        !self.is_open(cell) && self.surfaces.letter_at(cell) == 0
    }

    /// Whether [`Self::is_rock`] holds for every cell of `rect`.
    pub(crate) fn is_all_rock(&self, rect: Rect) -> bool {
        !self.cells.any_in(rect, CellKind::is_walkable) && !self.surfaces.any_in(rect)
    }

    pub fn rock_cells(&self) -> BitGrid {
        self.open_cells().or(&self.surfaces.cells()).inverted()
    }

    /// The frame of each storey. Without storeys, it is the carving's own.
    pub(crate) fn storey_frame(&self) -> Frame {
        let Size { width, height } = self.frame.size;
        let rows = self.plan.stack.as_ref().map_or(height, |stack| stack.rows);
        Frame { size: Size::new(width, rows), ..self.frame }
    }

    /// Whether the floor of each storey is in one part.
    pub(crate) fn has_whole_storeys(&self) -> bool {
        let storeys = self.plan.stack.as_ref().map_or(1, |stack| stack.storey_count);
        RegionIndex::by_sides(&self.open_cells()).count == storeys
    }

    /// The cells that must stay as they are once the storeys are stacked: those around stairs and open
    /// halls, and the border of each storey. `None` without storeys.
    pub(crate) fn stack_cells(&self) -> Option<BitGrid> {
        let (stack, inner) = (self.plan.stack.as_ref()?, self.storey_frame().inner());
        let mut cells = BitGrid::new(self.frame.size).inverted();
        (0..stack.storey_count).for_each(|it| cells.fill(inner.moved(stack.corner(it)), false));
        stack.shared_rects().for_each(|rect| cells.fill(rect, true));
        Some(cells)
    }

    /// The terrain as a step of the playback.
    pub(crate) fn picture(&self) -> Change {
        Change::terrain(&self.cells, &self.surfaces)
    }

    pub fn zone_at(&self, cell: Cell) -> ZoneId {
        ZoneId(self.zone_ids[cell])
    }

    pub fn add_zone(&mut self, zone: Zone) -> ZoneId {
        self.zones.push(zone);
        ZoneId(self.zones.len() as u32 - 1)
    }

    /// Overwrites the kind and the zone of the cells in `rect`. To close cells again, pass
    /// [`CellKind::Solid`] with [`ZoneId::ROCK`].
    pub fn set(&mut self, rect: Rect, kind: CellKind, zone: ZoneId) {
        debug_assert_eq!(kind.is_walkable(), zone != ZoneId::ROCK);
        let rect = rect.intersection(self.frame.inner());
        self.cells.fill(rect, kind);
        self.zone_ids.fill(rect, zone.0);
    }

    /// Makes `rect` room floor.
    pub fn dig_room(&mut self, rect: Rect) {
        self.set(rect, CellKind::Room, ZoneId::ROOMS);
    }

    /// Makes the rock in `rect` corridor, bridges any surface that is not walkable, and leaves what is
    /// open already.
    pub fn dig_corridor(&mut self, rect: Rect) {
        for cell in rect.intersection(self.frame.inner()).cells() {
            if !self.cells[cell].is_walkable() {
                self.cells[cell] = CellKind::Corridor;
                self.zone_ids[cell] = ZoneId::CORRIDORS.0;
                self.surfaces.bridge(cell);
            }
        }
    }
}
