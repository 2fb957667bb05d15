//! `DungeonMap` and its parts: views of the core's map.

mod area;
mod door;
mod paths;
mod piece;
mod saving;
mod spawn;
mod stats;

use std::sync::Arc;

use dungeon_core::map::{AreaKind, Palette, SpawnKind};
use dungeon_core::{CellKind, Map};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use self::area::DungeonMapArea;
use self::door::DungeonMapDoor;
pub use self::saving::logged;
pub use self::spawn::{DungeonMapSpawn, SPAWN_META};
use crate::convert::{self, ToEngine};

/// A finished dungeon: its cells, areas, doors and spawns.
///
/// A generator returns one. It never changes, refers to no node, and its getters return copies.
/// Save it with [method to_json], or with [ResourceSaver] like any resource.
///
/// ```gdscript
/// var map := generator.generate()
/// player.global_position = generator.cell_to_global(map.start)
/// for room in map.get_rooms():
///     print(room.rect, " is ", room.distance, " steps away")
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonMap {
    pub(crate) map: Arc<Map>,
    /// What painting it fell short of, when it was made.
    paint_warnings: Vec<String>,
    /// What a resource file held that could not be read, so that saving it again loses nothing.
    unreadable_json: GString,
    /// What [ResourceSaver] stores. Scripts use [method to_json] and [method from_json].
    #[var(get, set, usage_flags = [STORAGE, INTERNAL])]
    stored_json: PhantomVar<GString>,
    /// The width and height in cells, border included.
    #[var(get, no_set)]
    size: PhantomVar<Vector2i>,
    /// The seed that made this map, also when the generator drew or hashed it.
    #[var(get, no_set)]
    seed: PhantomVar<i64>,
    /// Which floor of a run this is.
    #[var(get, no_set)]
    depth: PhantomVar<i64>,
    /// The cell where the player begins.
    #[var(get, no_set)]
    start: PhantomVar<Vector2i>,
    /// The cell that leads to the next floor.
    #[var(get, no_set)]
    exit: PhantomVar<Vector2i>,
    base: Base<Resource>,
}

impl DungeonMap {
    pub fn wrap(map: Arc<Map>, paint_warnings: Vec<String>) -> Gd<Self> {
        let mut wrapper = Self::new_gd();
        let mut fields = wrapper.bind_mut();
        (fields.map, fields.paint_warnings) = (map, paint_warnings);
        drop(fields);
        wrapper
    }
}

#[godot_api]
impl IResource for DungeonMap {
    /// The engine empties a resource before it reloads a file into it.
    fn reset_state(&mut self) {
        (self.map, self.paint_warnings, self.unreadable_json) = Default::default();
    }
}

#[godot_api]
impl DungeonMap {
    /// Rock that touches no floor. Everything outside the map is solid too.
    #[constant]
    const CELL_SOLID: i64 = CellKind::Solid as i64;
    /// A closed cell with a walkable one among its eight neighbours.
    #[constant]
    const CELL_WALL: i64 = CellKind::Wall as i64;
    /// The floor of a room or a cave.
    #[constant]
    const CELL_ROOM: i64 = CellKind::Room as i64;
    /// The floor of a corridor.
    #[constant]
    const CELL_CORRIDOR: i64 = CellKind::Corridor as i64;
    /// A walkable doorway.
    #[constant]
    const CELL_DOOR: i64 = CellKind::Door as i64;

    /// A room, or a chamber of a cave.
    #[constant]
    const AREA_ROOM: i64 = AreaKind::Room as i64;
    /// A corridor that leads somewhere.
    #[constant]
    const AREA_CORRIDOR: i64 = AreaKind::Corridor as i64;
    /// A blind corridor or an alcove.
    #[constant]
    const AREA_DEAD_END: i64 = AreaKind::DeadEnd as i64;

    /// Where the player begins. Always the first spawn.
    #[constant]
    const SPAWN_START: i64 = SpawnKind::Start as i64;
    /// The way to the next floor. Always the second spawn.
    #[constant]
    const SPAWN_EXIT: i64 = SpawnKind::Exit as i64;
    /// A weak enemy, one of a group.
    #[constant]
    const SPAWN_EASY_ENEMY: i64 = SpawnKind::EasyEnemy as i64;
    /// An enemy that stands alone.
    #[constant]
    const SPAWN_HARD_ENEMY: i64 = SpawnKind::HardEnemy as i64;
    /// An enemy with spots of its own.
    #[constant]
    const SPAWN_SPECIAL_ENEMY: i64 = SpawnKind::SpecialEnemy as i64;
    /// An enemy that guards a door.
    #[constant]
    const SPAWN_DOOR_ENEMY: i64 = SpawnKind::DoorEnemy as i64;
    /// A reward, placed beyond distance and danger.
    #[constant]
    const SPAWN_TREASURE: i64 = SpawnKind::Treasure as i64;
    /// A small find in a dead end.
    #[constant]
    const SPAWN_ITEM: i64 = SpawnKind::Item as i64;
    /// A breakable barrier across a door.
    #[constant]
    const SPAWN_GATE: i64 = SpawnKind::Gate as i64;
    /// A locked door that cannot be walked around.
    #[constant]
    const SPAWN_LOCK: i64 = SpawnKind::Lock as i64;
    /// The key to a lock, always reachable before it.
    #[constant]
    const SPAWN_KEY: i64 = SpawnKind::Key as i64;
    /// An ordinary door's scene.
    #[constant]
    const SPAWN_DOOR: i64 = SpawnKind::Door as i64;
    /// A trap, a torch or the like. It never cuts a route.
    #[constant]
    const SPAWN_PROP: i64 = SpawnKind::Prop as i64;

    /// Serves [ResourceSaver]. Scripts use [method to_json].
    #[func]
    fn get_stored_json(&self) -> GString {
        self.stored()
    }

    /// Serves [ResourceLoader], and fills only a map that is empty. Scripts use [method from_json].
    #[func]
    fn set_stored_json(&mut self, text: GString) {
        self.restore(text);
    }

    /// Returns [member size].
    #[func]
    fn get_size(&self) -> Vector2i {
        self.map.size().to_engine()
    }

    /// Returns [member seed].
    #[func]
    fn get_seed(&self) -> i64 {
        self.map.seed()
    }

    /// Returns [member depth].
    #[func]
    fn get_depth(&self) -> i64 {
        self.map.depth()
    }

    /// Returns [member start].
    #[func]
    fn get_start(&self) -> Vector2i {
        self.map.start().to_engine()
    }

    /// Returns [member exit].
    #[func]
    fn get_exit(&self) -> Vector2i {
        self.map.exit().to_engine()
    }

    /// The kind of `cell`: one of the `CELL_` constants. Outside the map is solid.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        self.map.cell(convert::cell(cell)) as i64
    }

    /// Whether `cell` is room floor, corridor or door.
    #[func]
    fn is_walkable(&self, cell: Vector2i) -> bool {
        self.map.is_walkable(convert::cell(cell))
    }

    /// The kind of every cell, row by row: cell (x, y) is at `y * size.x + x`.
    #[func]
    fn get_cells(&self) -> PackedByteArray {
        self.map.cells().map(|kind| kind as u8).values().into()
    }

    /// The cells of one kind, row by row. `kind` is one of the `CELL_` constants.
    #[func]
    fn get_cells_of(&self, kind: i64) -> Array<Vector2i> {
        convert::cells(self.map.cells().cells_where(|other| other as i64 == kind))
    }

    /// Every room, corridor and dead end. An area's id is its index here.
    #[func]
    fn get_areas(&self) -> Array<Gd<DungeonMapArea>> {
        self.map.areas().iter().map(|(id, _)| DungeonMapArea::wrap(&self.map, id)).collect()
    }

    /// The areas that are rooms.
    #[func]
    fn get_rooms(&self) -> Array<Gd<DungeonMapArea>> {
        self.map
            .areas()
            .of_kind(AreaKind::Room)
            .map(|id| DungeonMapArea::wrap(&self.map, id))
            .collect()
    }

    /// The area that holds `cell`, or null if it is not walkable.
    #[func]
    fn get_area_at(&self, cell: Vector2i) -> Option<Gd<DungeonMapArea>> {
        self.map.areas().at(convert::cell(cell)).map(|id| DungeonMapArea::wrap(&self.map, id))
    }

    /// Every door, in reading order.
    #[func]
    fn get_doors(&self) -> Array<Gd<DungeonMapDoor>> {
        self.map.doors().iter().map(|&door| DungeonMapDoor::wrap(door)).collect()
    }

    /// Everything placed on the map. The start and the exit come first.
    #[func]
    fn get_spawns(&self) -> Array<Gd<DungeonMapSpawn>> {
        (0..self.map.spawns().len()).map(|index| DungeonMapSpawn::wrap(&self.map, index)).collect()
    }

    /// The rectangles of a [DungeonBspLayout], from the whole map down. Each is a dictionary with
    /// `rect` (a Rect2i), `depth` (the splits above it) and `is_leaf`.
    #[func]
    fn get_partitions(&self) -> Array<VarDictionary> {
        let partitions = self.map.plan().partitions.iter();
        partitions.map(|part| vdict! { "rect" => part.rect.to_engine(), "depth" => part.depth, "is_leaf" => part.is_leaf }).collect()
    }

    /// The pieces of a [DungeonConnectorLayout], in the order that they were placed. Each is a
    /// dictionary:
    ///
    /// - `id`: a [DungeonPiece]'s id, or a name such as `corridor` if `is_authored` is false.
    /// - `kind`: one of the `AREA_` constants.
    /// - `rect` and `cell`: the cells that its drawing covers, and the top left one.
    /// - `mirrored` and `turns`: the drawing's left and right are swapped first, then it makes that
    ///   many clockwise quarter turns.
    /// - `connectors`: dictionaries with `cells`, `facing` (the way out) and `is_open`.
    #[func]
    fn get_pieces(&self) -> Array<VarDictionary> {
        self.map.plan().pieces.iter().map(piece::describe).collect()
    }

    /// The steps from the start to `cell`, or -1 if it is not walkable.
    #[func]
    fn get_distance(&self, cell: Vector2i) -> i32 {
        self.map.distance(convert::cell(cell)).unwrap_or(-1)
    }

    /// The cost of the cheapest route from the start to `cell`: its steps, plus the danger of the
    /// areas that it enters. -1 if it is not walkable.
    #[func]
    fn get_score(&self, cell: Vector2i) -> i32 {
        self.map.score(convert::cell(cell)).unwrap_or(-1)
    }

    /// What was asked for and met only in part. Empty if nothing fell short.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.map.warnings().iter().chain(&self.paint_warnings).map(GString::from).collect()
    }

    /// Counts and lengths, which a [DungeonQuery] can ask for:
    ///
    /// - `rooms`, `corridors`, `dead_ends`, `doors` and `walkable_cells`.
    /// - `loops`: the masses of rock that can be walked around, but for pillars inside one room.
    /// - `main_path_length`: the steps from the start to the exit.
    /// - `enemies`, `treasure`, `items`, `gates`, `locks` and `props`.
    ///
    /// `profile` is the scale that a [DungeonConnectorLayout] drew: `"many_small"`, `"mixed"`,
    /// `"few_large"`, `"huge"` or `"hub"`. It is empty if no rooms could be procedural.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        stats::of(&self.map)
    }

    /// A hash of the cells and spawns, below 2^53. Equal maps have equal fingerprints on every
    /// platform.
    #[func]
    fn get_fingerprint(&self) -> i64 {
        self.map.fingerprint()
    }

    /// The map as lines of text, in the legend of [DungeonDrawnLayout].
    #[func]
    fn to_text(&self) -> GString {
        GString::from(&self.map.to_text())
    }

    /// The map as an image with a pixel for each cell. Null for a map that no generator made.
    ///
    /// `cell_colors` is indexed by the `CELL_` constants and `spawn_colors` by the `SPAWN_` ones.
    /// An empty list means the built-in colours. Kinds past the end of a list are transparent, and
    /// a transparent spawn leaves its floor showing.
    ///
    /// ```gdscript
    /// # Only the start and the exit, so that the picture gives nothing away.
    /// var image := map.to_image([], [Color.GREEN, Color.BLUE])
    /// ```
    #[func]
    fn to_image(
        &self,
        #[opt(default = &PackedColorArray::new())] cell_colors: PackedColorArray,
        #[opt(default = &PackedColorArray::new())] spawn_colors: PackedColorArray,
    ) -> Option<Gd<Image>> {
        let size = Some(self.map.size()).filter(|size| size.area() > 0)?;
        let Palette { cells, spawns } = Palette::default();
        let palette =
            Palette { cells: colors(&cell_colors, cells), spawns: colors(&spawn_colors, spawns) };
        let pixels = self.map.to_pixels(&palette).into();
        Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels)
    }
}

fn colors<const N: usize>(given: &PackedColorArray, built_in: [[u8; 4]; N]) -> [[u8; 4]; N] {
    if given.is_empty() {
        return built_in;
    }
    std::array::from_fn(|kind| given.get(kind).map(rgba).unwrap_or_default())
}

/// A colour's four bytes. Brighter than white is white.
pub fn rgba(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a].map(|part| (part * 255.0).round() as u8)
}
