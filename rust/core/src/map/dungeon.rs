//! The map itself: its data, accessors and fingerprints.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::Xxh3Default;

use super::area::{Area, AreaId, Areas};
use super::cell_kind::CellKind;
use super::door::{Door, MAX_DOOR_WIDTH};
use super::names::Names;
use super::origin::Origin;
use super::piece::PlacedPiece;
use super::plan::Plan;
use super::role::RoomRoles;
use super::room_graph::{LazyTables, RoomGraph};
use super::route_costs::RouteCosts;
use super::slot::Slot;
use super::spawn::{Spawn, is_default_id};
use super::storey::Storey;
use super::surface::Surface;
use super::surfaces::Surfaces;
use super::unsaved::UnsavedWarnings;
use crate::base::grid::Grid;
use crate::base::random::Noise;
use crate::base::seed;
use crate::{Cell, Rect, Size};

/// A finished level, which never changes. The default map has no cells.
///
/// A level with storeys has them all in one grid: see [`Stack`](super::Stack).
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::{Cell, CellKind, Request, generate};
///
/// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
/// let map = generate(&Request::new(layout, 1))?;
/// assert_eq!(map.cell(Cell::new(0, 0)), CellKind::Wall);
/// assert_eq!(map.distance(map.exit()), Some(4));
/// assert_eq!(map.areas().at(map.start()), map.areas().at(map.exit()));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub(crate) seed: i64,
    pub(crate) depth: i64,
    pub(crate) cells: Grid<CellKind>,
    pub(crate) surfaces: Surfaces,
    /// Steps from the start.
    pub(crate) distances: RouteCosts,
    /// Steps plus danger.
    pub(crate) scores: RouteCosts,
    pub(crate) areas: Areas,
    /// In the reading order of their top left cells.
    pub(crate) doors: Vec<Door>,
    /// The start and the exit come first.
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) plan: Plan,
    pub(crate) roles: RoomRoles,
    pub(crate) names: Names,
    pub(crate) room_tables: LazyTables,
    pub(crate) warnings: Vec<String>,
    pub(crate) unsaved_warnings: UnsavedWarnings,
    /// Set on a map that is only a rectangle of an edited one: where its cell (0, 0) lies there.
    pub(crate) window_corner: Option<Cell>,
    /// Set on a map that is one storey of a level.
    pub(crate) storey: Option<Box<Storey>>,
    pub(crate) storey_maps: StoreyMaps,
    /// How many of the last areas an edit has dug.
    pub(crate) dug_areas: u32,
}

/// The map of each storey, made when it is first read. They follow from the sheet, so they never tell
/// two maps apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoreyMaps(pub OnceLock<Box<[OnceLock<Arc<Map>>]>>);

impl PartialEq for StoreyMaps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for StoreyMaps {}

impl Map {
    pub fn seed(&self) -> i64 {
        self.seed
    }

    pub fn depth(&self) -> i64 {
        self.depth
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn cells(&self) -> &Grid<CellKind> {
        &self.cells
    }

    /// The kind of `cell`. Cells outside the map are solid.
    pub fn cell(&self, cell: Cell) -> CellKind {
        self.cells.get(cell).unwrap_or_default()
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.cell(cell).is_walkable()
    }

    pub fn surfaces(&self) -> &Surfaces {
        &self.surfaces
    }

    /// The surface that lies on `cell`.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, CellKind, Request, generate};
    ///
    /// let map = generate(&Request::new(DrawnLayout::new("######\n#<.>~#\n######"), 1))?;
    /// let pool = Cell::new(4, 1);
    /// assert_eq!(map.surface(pool).map(|it| it.id.as_str()), Some("water"));
    /// assert_eq!(map.cell(pool), CellKind::Solid);
    /// assert!(!map.is_rock(pool) && !map.blocks_sight(pool));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn surface(&self, cell: Cell) -> Option<&Surface> {
        self.surfaces.at(cell)
    }

    /// Whether `cell` has neither floor nor a surface. Cells outside the map are rock.
    pub fn is_rock(&self, cell: Cell) -> bool {
        !self.is_walkable(cell) && self.surfaces.letter_at(cell) == 0
    }

    /// Whether `cell` is rock, or has a surface that blocks sight.
    pub fn blocks_sight(&self, cell: Cell) -> bool {
        self.surface(cell).map_or(!self.is_walkable(cell), |surface| surface.blocks_sight)
    }

    /// The cost of a step onto `cell`, if it is walkable.
    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.is_walkable(cell).then(|| self.surface(cell).map_or(1, |surface| surface.cost))
    }

    pub fn start(&self) -> Cell {
        self.end(0)
    }

    pub fn exit(&self) -> Cell {
        self.end(1)
    }

    fn end(&self, index: usize) -> Cell {
        match &self.storey {
            Some(storey) => storey.ends[index],
            None => self.anchor().or(self.spawns.get(index).map(Spawn::cell)).unwrap_or_default(),
        }
    }

    /// The cell that stands in for the start and the exit of a chunk.
    fn anchor(&self) -> Option<Cell> {
        self.plan.chunk.as_ref()?.anchor
    }

    pub fn areas(&self) -> &Areas {
        &self.areas
    }

    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The doors that have a cell in `rect`.
    pub fn doors_in(&self, rect: Rect) -> impl Iterator<Item = &Door> {
        let first = self.doors.partition_point(|door| door.rect.y + MAX_DOOR_WIDTH <= rect.y);
        let rows = self.doors[first..].iter().take_while(move |door| door.rect.y < rect.bottom());
        rows.filter(move |door| door.rect.intersects(rect))
    }

    pub fn door_at(&self, cell: Cell) -> Option<&Door> {
        self.doors_in(Rect::of(cell)).next()
    }

    /// What tiles and meshes are drawn from. A window of a map has the map's own noise.
    pub(crate) fn noise(&self, branch: u32) -> Noise {
        let storey = Cell::new(0, self.storey.as_ref().map_or(0, |storey| storey.first_row));
        Noise::new(self.seed, branch).from_corner(storey + self.window_corner.unwrap_or_default())
    }

    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The slot of a room of a room grid. A piece has the slot that its middle lies in.
    pub fn slot_of(&self, area: &Area) -> Option<&Slot> {
        match area.origin {
            Origin::Slot(id) => Some(&self.plan.slots[id.index()]),
            Origin::Piece(_) => self.plan.slots.iter().find(|slot| slot.rect.contains(area.center)),
            Origin::None => None,
        }
    }

    pub fn roles(&self) -> &RoomRoles {
        &self.roles
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The first call takes time in proportion to the areas, doors and spawns. Later calls take none.
    pub fn room_graph(&self) -> RoomGraph<'_> {
        self.room_tables.graph(&self.areas, &self.doors, &self.spawns)
    }

    /// A message for each setting that was met only in part.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Further warnings, about the drawing that the map was made from. They are not saved, and no
    /// query counts them.
    pub fn unsaved_warnings(&self) -> &[String] {
        &self.unsaved_warnings.0
    }

    /// The cells under the spawns that are obstacles, in the order of the spawns. A player can walk
    /// around them to every other floor cell.
    pub fn obstacle_cells(&self) -> Vec<Cell> {
        self.obstacle_cells_without(&[])
    }

    /// As [`Self::obstacle_cells`], without the spawns whose indexes in the level are in `gone`.
    pub fn obstacle_cells_without(&self, gone: &[usize]) -> Vec<Cell> {
        let gone: FxHashSet<_> = gone.iter().collect();
        let spawns = self.spawns.iter().enumerate();
        let in_level =
            |index| self.storey.as_ref().map_or(index, |storey| storey.level_spawn(index));
        let obstacles =
            spawns.filter(|&(index, spawn)| spawn.is_obstacle && !gone.contains(&in_level(index)));
        obstacles.flat_map(|(_, spawn)| spawn.rect.cells()).collect()
    }

    /// A hash of the size, the cells, their surfaces and the secret doors.
    pub fn terrain_fingerprint(&self) -> i64 {
        let mut hash = Xxh3Default::new();
        hash.update(&self.size().width.to_le_bytes());
        hash.update(self.cells.map(|kind| kind as u8).values());
        // A surface's letter and colour change nothing in play, so the hash has its id instead.
        for surface in self.surfaces.types() {
            hash.update(surface.id.as_bytes());
        }
        if !self.surfaces.is_empty() {
            hash.update(self.surfaces.indexes().values());
        }
        for Cell { x, y } in self.secret_doors().flat_map(|door| door.rect.cells()) {
            hash.update([x, y].map(i32::to_le_bytes).as_flattened());
        }
        // The surfaces and the spawns tell all else about the stairs.
        if let Some(stack) = self.stack() {
            hash.update(&stack.rows.to_le_bytes());
        }
        seed::json_safe(hash.digest())
    }

    /// A hash of the spawns, and of the roles and names of rooms and locks.
    pub fn spawn_fingerprint(&self) -> i64 {
        let mut hash = Xxh3Default::new();
        for Spawn { kind, rect, facing, entry_id, lock_id, is_obstacle, .. } in &self.spawns {
            for number in [*kind as i32, rect.x, rect.y, rect.width, rect.height, *facing as i32] {
                hash.update(&number.to_le_bytes());
            }
            // A default id follows from the kind.
            if !is_default_id(entry_id) {
                hash.update(entry_id.as_bytes());
            }
            if let Some(lock_id) = lock_id {
                hash.update(&lock_id.to_le_bytes());
            }
            if *is_obstacle {
                hash.update(b"@obstacle");
            }
        }
        for (room, label) in self.roles.iter() {
            hash.update(&room.0.to_le_bytes());
            hash.update(label.id.as_bytes());
        }
        let rooms = self.names.rooms.iter().map(|(room, name)| (&room.0, name));
        for (id, name) in rooms.chain(self.names.locks.iter().map(|(id, name)| (id, name))) {
            hash.update(&id.to_le_bytes());
            hash.update(name.as_bytes());
        }
        seed::json_safe(hash.digest())
    }

    /// A hash of cells and spawns, below 2^53.
    pub fn fingerprint(&self) -> i64 {
        self.terrain_fingerprint() ^ self.spawn_fingerprint()
    }
}

impl Map {
    /// The piece that `area` is the floor of, if the map was grown from pieces.
    pub fn piece_of(&self, area: AreaId) -> Option<&PlacedPiece> {
        let Origin::Piece(index) = self.areas[area].origin else { return None };
        self.plan.pieces.get(index as usize)
    }
}
