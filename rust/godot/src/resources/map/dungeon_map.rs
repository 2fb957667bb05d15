//! `DungeonMap`: a view of the core's map.

use std::sync::OnceLock;

use dungeon_core::map::{AreaId, AreaKind, CellReader, EditedMap, Palette, SpawnKind};
use dungeon_core::{CellKind, Error};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use super::area::DungeonMapArea;
use super::door::DungeonMapDoor;
use super::spawn::DungeonMapSpawn;
use super::{piece, stats};
use crate::util::convert::{self, ToEngine, rgba};
use crate::util::log;

/// Gives your game the data of one generated level: its cells, areas, doors and spawns.
///
/// A generator's `generate()` method returns a map.
///
/// ```gdscript
/// var map := generator.generate()
/// player.global_position = generator.cell_to_global(map.start)
/// for room in map.get_rooms():
///     print(room.rect, " is ", room.distance, " steps away")
/// ```
///
/// A map never changes and refers to no node. Its methods return copies of the data. An edit, such
/// as digging, gives the generator a new map. Save a map
/// with [method to_json], or with [ResourceSaver] like any other resource.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonMap {
    /// With storeys, it is the sheet of them all, or else one of them.
    pub(crate) map: EditedMap,
    pub(super) first_storey: OnceLock<EditedMap>,
    /// What painting it fell short of, when it was made.
    pub(crate) paint_warnings: Vec<String>,
    /// What a resource file held that could not be read, so that saving it again loses nothing.
    pub(super) unreadable_json: GString,
    /// The map in the form that [ResourceSaver] stores. In scripts, use [method to_json] and
    /// [method from_json] instead.
    #[var(get, set, usage_flags = [STORAGE, INTERNAL])]
    stored_json: PhantomVar<GString>,
    /// The width and height of the map in cells, including the border.
    #[var(get, no_set)]
    size: PhantomVar<Vector2i>,
    /// The seed that generated this map. If the generator used a random seed or a seed text, this
    /// is the resulting number.
    #[var(get, no_set)]
    seed: PhantomVar<i64>,
    /// The generator's `depth` when this map was generated: the number of this level in the
    /// dungeon.
    #[var(get, no_set)]
    depth: PhantomVar<i64>,
    /// The cell where the player starts. In a world, it is (-1, -1) for every chunk but (0, 0).
    #[var(get, no_set)]
    start: PhantomVar<Vector2i>,
    /// The cell that leads to the next level. It lies on [member exit_storey].
    /// It is (-1, -1) for a chunk of a world.
    #[var(get, no_set)]
    exit: PhantomVar<Vector2i>,
    /// The storey that the level's exit is on, which is the last one. The start is on storey 0.
    #[var(get, no_set)]
    exit_storey: PhantomVar<i64>,
    /// `true` if this map comes from a generator's `dig_map_cells()`, `fill_map_cells()` or
    /// `set_map_surface()`. Some of its floor cells may then be out of reach from the start.
    #[var(get = get_is_edited, no_set)]
    is_edited: PhantomVar<bool>,
    base: Base<Resource>,
}

impl DungeonMap {
    pub fn wrap(map: EditedMap, paint_warnings: Vec<String>) -> Gd<Self> {
        let mut wrapper = Self::new_gd();
        let mut fields = wrapper.bind_mut();
        (fields.map, fields.paint_warnings) = (map, paint_warnings);
        drop(fields);
        wrapper
    }

    fn wrap_areas(&self, ids: impl Iterator<Item = AreaId>) -> Array<Gd<DungeonMapArea>> {
        let level = self.map.level().whole();
        let own = ids.filter(|&id| self.has(level.areas()[id].center));
        own.map(|id| DungeonMapArea::wrap(level, id)).collect()
    }
}

#[godot_api]
impl IResource for DungeonMap {
    /// The engine empties a resource before it reloads a file into it.
    fn reset_state(&mut self) {
        (self.map, self.first_storey, self.paint_warnings, self.unreadable_json) =
            Default::default();
    }
}

#[godot_api]
impl DungeonMap {
    /// Rock that touches no floor cell and no surface. Every cell outside the map is also solid, and so
    /// is a cell whose surface is not walkable, such as water. See [method is_rock].
    #[constant]
    const CELL_SOLID: i64 = CellKind::Solid as i64;
    /// Rock that touches a walkable cell or a surface, at a side or at a corner.
    #[constant]
    const CELL_WALL: i64 = CellKind::Wall as i64;
    /// A floor cell of a room or a cave.
    #[constant]
    const CELL_ROOM: i64 = CellKind::Room as i64;
    /// A floor cell of a corridor.
    #[constant]
    const CELL_CORRIDOR: i64 = CellKind::Corridor as i64;
    /// A cell of a doorway. Door cells are walkable.
    #[constant]
    const CELL_DOOR: i64 = CellKind::Door as i64;

    /// A room, or a chamber of a cave.
    #[constant]
    const AREA_ROOM: i64 = AreaKind::Room as i64;
    /// A corridor that is not a dead end.
    #[constant]
    const AREA_CORRIDOR: i64 = AreaKind::Corridor as i64;
    /// A corridor that leads nowhere, or a dead-end piece of a [DungeonConnectorLayout].
    #[constant]
    const AREA_DEAD_END: i64 = AreaKind::DeadEnd as i64;

    /// The place where the player starts. Always the first spawn in [method get_spawns].
    #[constant]
    const SPAWN_START: i64 = SpawnKind::Start as i64;
    /// The way to the next level. Always the second spawn in [method get_spawns].
    #[constant]
    const SPAWN_EXIT: i64 = SpawnKind::Exit as i64;
    /// A weak enemy that is placed in groups.
    #[constant]
    const SPAWN_EASY_ENEMY: i64 = SpawnKind::EasyEnemy as i64;
    /// An enemy that is placed alone.
    #[constant]
    const SPAWN_HARD_ENEMY: i64 = SpawnKind::HardEnemy as i64;
    /// An enemy that is placed in the middle of a room or dead end, or on a cell that you marked
    /// for special enemies.
    #[constant]
    const SPAWN_SPECIAL_ENEMY: i64 = SpawnKind::SpecialEnemy as i64;
    /// An enemy that stands in a doorway to guard it.
    #[constant]
    const SPAWN_DOOR_ENEMY: i64 = SpawnKind::DoorEnemy as i64;
    /// A reward that is placed where the route from the start is long and dangerous.
    #[constant]
    const SPAWN_TREASURE: i64 = SpawnKind::Treasure as i64;
    /// A small pickup that is placed in dead ends first, and then in rooms.
    #[constant]
    const SPAWN_ITEM: i64 = SpawnKind::Item as i64;
    /// A barrier across a doorway. Your game should let the player break it.
    #[constant]
    const SPAWN_GATE: i64 = SpawnKind::Gate as i64;
    /// A locked door. The player cannot walk around it: any other route has a lock with the same key.
    /// Only a lock that you put in a loop of a [DungeonGraphLayout] can have a way around it.
    #[constant]
    const SPAWN_LOCK: i64 = SpawnKind::Lock as i64;
    /// The key to a lock. The player can always reach the key before that lock.
    #[constant]
    const SPAWN_KEY: i64 = SpawnKind::Key as i64;
    /// An ordinary door, placed in a doorway that holds no other spawn.
    #[constant]
    const SPAWN_DOOR: i64 = SpawnKind::Door as i64;
    /// An object such as a trap or a torch. A prop never blocks a route.
    #[constant]
    const SPAWN_PROP: i64 = SpawnKind::Prop as i64;
    /// The landing at the foot of a stair. See [member DungeonMapSpawn.leads_to].
    #[constant]
    const SPAWN_STAIR_UP: i64 = SpawnKind::StairUp as i64;
    /// The landing at the top of a stair. See [member DungeonMapSpawn.leads_to].
    #[constant]
    const SPAWN_STAIR_DOWN: i64 = SpawnKind::StairDown as i64;

    /// Used by [ResourceSaver]. In scripts, use [method to_json] instead.
    #[func]
    fn get_stored_json(&self) -> GString {
        self.stored()
    }

    /// Used by [ResourceLoader]. Works only on an empty map. In scripts, use [method from_json]
    /// instead.
    #[func]
    fn set_stored_json(&mut self, text: GString) {
        self.restore(text);
    }

    /// Returns [member size].
    #[func]
    fn get_size(&self) -> Vector2i {
        self.map.original().storey_size().to_engine()
    }

    /// Returns [member seed].
    #[func]
    fn get_seed(&self) -> i64 {
        self.map.original().seed()
    }

    /// Returns [member depth].
    #[func]
    fn get_depth(&self) -> i64 {
        self.map.original().depth()
    }

    /// Returns [member start].
    #[func]
    fn get_start(&self) -> Vector2i {
        if self.map.original().has_start() {
            self.map.original().start().to_engine()
        } else {
            -Vector2i::ONE
        }
    }

    /// Returns [member exit].
    #[func]
    fn get_exit(&self) -> Vector2i {
        let map = self.map.original();
        if map.chunk().is_none() { map.in_storey(map.exit()).to_engine() } else { -Vector2i::ONE }
    }

    /// Returns [member exit_storey].
    #[func]
    fn get_exit_storey(&self) -> i64 {
        self.map.level().original().storey_count() as i64 - 1
    }

    /// Returns [member is_edited].
    #[func]
    fn get_is_edited(&self) -> bool {
        self.map.is_edited()
    }

    /// Returns the kind of `cell`, as one of the `CELL_` constants. A cell outside the map is
    /// [constant CELL_SOLID].
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        self.flat().cell(convert::cell(cell)) as i64
    }

    /// Returns `true` if `cell` is a room, corridor or door cell.
    #[func]
    fn is_walkable(&self, cell: Vector2i) -> bool {
        self.flat().is_walkable(convert::cell(cell))
    }

    /// Returns the kind of every cell as a `CELL_` constant, row by row. The cell (x, y) has the
    /// index `y * size.x + x`.
    #[func]
    fn get_cells(&self) -> PackedByteArray {
        self.flat().whole().cells().map(|kind| kind as u8).values().into()
    }

    /// Returns every cell of the given `kind`, row by row. `kind` is one of the `CELL_` constants.
    #[func]
    fn get_cells_of(&self, kind: i64) -> Array<Vector2i> {
        convert::cells(self.flat().whole().cells().cells_where(|other| other as i64 == kind))
    }

    /// Returns every room, corridor and dead end. An area's id is its index in this array.
    #[func]
    fn get_areas(&self) -> Array<Gd<DungeonMapArea>> {
        self.wrap_areas(self.map.level().whole().areas().iter().map(|(id, _)| id))
    }

    /// Returns the areas that are rooms. In a cave, the rooms are the chambers.
    #[func]
    fn get_rooms(&self) -> Array<Gd<DungeonMapArea>> {
        self.wrap_areas(self.map.level().whole().areas().of_kind(AreaKind::Room))
    }

    /// Returns the rooms that have the [DungeonRole] with that id. The array is empty if no room has
    /// that role.
    #[func]
    fn get_rooms_of(&self, role_id: StringName) -> Array<Gd<DungeonMapArea>> {
        self.wrap_areas(self.map.level().whole().roles().rooms_of(&role_id.to_string()))
    }

    /// Returns the room that has this name in [member DungeonGraphLayout.text], or `null` if the map
    /// has no such room.
    #[func]
    fn get_room_named(&self, name: StringName) -> Option<Gd<DungeonMapArea>> {
        self.map
            .original()
            .names()
            .room_named(&name.to_string())
            .map(|id| DungeonMapArea::wrap(self.map.whole(), id))
    }

    /// Returns the area that contains `cell`, or `null` if the cell is not walkable.
    #[func]
    fn get_area_at(&self, cell: Vector2i) -> Option<Gd<DungeonMapArea>> {
        let id = self.flat().area_at(convert::cell(cell))?;
        let id = self.flat().original().as_storey().map_or(id, |storey| storey.level_area(id));
        Some(DungeonMapArea::wrap(self.map.level().whole(), id))
    }

    /// Returns every doorway, row by row from the top left of the map.
    #[func]
    fn get_doors(&self) -> Array<Gd<DungeonMapDoor>> {
        let level = self.map.level().original();
        let doors = level.doors().iter().filter(|door| self.has(door.rect.top_left()));
        doors.map(|&door| DungeonMapDoor::wrap(level, door)).collect()
    }

    /// Returns everything that is placed on the map, such as enemies and treasure. The first spawn
    /// is the start, and the second spawn is the exit.
    #[func]
    fn get_spawns(&self) -> Array<Gd<DungeonMapSpawn>> {
        let level = self.map.level().original();
        let spawns = level.spawns().iter().enumerate().filter(|(_, spawn)| self.has(spawn.cell()));
        spawns.map(|(index, _)| DungeonMapSpawn::wrap(level, index)).collect()
    }

    /// Returns the parts into which a [DungeonBspLayout] split the map. The whole map comes first,
    /// followed by the parts of each round of splitting. Each part is a dictionary with these keys:
    ///
    /// - `rect`: the cells of the part, as a [Rect2i].
    /// - `depth`: the number of splits that led to the part.
    /// - `is_leaf`: `true` if the part was not split any further.
    #[func]
    fn get_partitions(&self) -> Array<VarDictionary> {
        let partitions = self.flat().original().plan().partitions.iter();
        partitions.map(|part| vdict! { "rect" => part.rect.to_engine(), "depth" => part.depth, "is_leaf" => part.is_leaf }).collect()
    }

    /// Returns the pieces that the layout or a [DungeonRole] placed, in the order of
    /// placement. Each piece is a dictionary with these keys:
    ///
    /// - `is_authored`: `true` for a [DungeonPiece] of yours, and `false` for a generated piece.
    /// - `id`: the id of the [DungeonPiece], or a name such as `corridor` for a generated piece.
    /// - `kind`: one of the `AREA_` constants.
    /// - `rect`: the map cells that the piece's drawing covers.
    /// - `cell`: the top left cell of `rect`.
    /// - `mirrored`: `true` if the piece's left and right are swapped.
    /// - `turns`: the number of clockwise quarter turns, applied after mirroring.
    /// - `connectors`: an array of dictionaries. Each has `cells`, `facing` (the direction out of
    ///   the piece) and `is_open` (`true` if the connector leads to another piece).
    /// - `storey`: the storey that the piece is on. Only a map with storeys has this key.
    #[func]
    fn get_pieces(&self) -> Array<VarDictionary> {
        let level = self.map.level().original();
        let pieces = level.plan().pieces.iter().filter(|it| self.has(it.placement.rect.center()));
        pieces.map(|placed| piece::describe(level, placed)).collect()
    }

    /// Returns the number of steps from the start to `cell`. Returns -1 if the cell is not walkable,
    /// or if an edit has cut it off from the start.
    #[func]
    fn get_distance(&self, cell: Vector2i) -> i32 {
        self.flat().whole().distance(convert::cell(cell)).unwrap_or(-1)
    }

    /// Returns how hard `cell` is to reach, or -1 where [method get_distance] is -1. Treasure is
    /// placed where this score is high.
    ///
    /// The score is the cost of the cheapest route from the start. Each step costs 1. Entering an
    /// area costs the total [member DungeonSpawnEntry.danger] of the area's enemies, multiplied by
    /// [member DungeonPopulation.danger_weight].
    #[func]
    fn get_score(&self, cell: Vector2i) -> i32 {
        self.flat().whole().score(convert::cell(cell)).unwrap_or(-1)
    }

    /// Returns a message for each request that was met only in part, such as rooms that did not fit
    /// or tiles that the TileSet lacks. The array is empty if there are no warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let lists = [
            self.map.original().warnings(),
            self.map.original().unsaved_warnings(),
            &self.paint_warnings,
        ];
        lists.into_iter().flatten().map(GString::from).collect()
    }

    /// Returns statistics of the map. A [DungeonQuery] can search for maps by the numbers. The
    /// dictionary has these keys:
    ///
    /// - `rooms`, `corridors`, `dead_ends`, `doors` and `walkable_cells`: the number of each.
    /// - `loops`: circular routes: blocks of rock that a player can walk around. A pillar inside one
    ///   room is not counted.
    /// - `main_path_length`: the number of steps from the start to the exit.
    /// - `enemies`, `treasure`, `items`, `gates`, `locks` and `props`: the number of spawns of each
    ///   kind.
    /// - `profile`: the profile of room sizes that a [DungeonConnectorLayout] picked:
    ///   `"many_small"`, `"mixed"`, `"few_large"`, `"huge"` or `"hub"`. Empty for other layouts,
    ///   and when only your own room pieces can be used.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        stats::of(self.map.whole())
    }

    /// Returns a hash of the map's cells and spawns. Use it to check that two players have the same
    /// map: equal maps have equal fingerprints on every platform. The value is below 2^53, so a
    /// JSON number holds it exactly.
    #[func]
    fn get_fingerprint(&self) -> i64 {
        self.map.whole().fingerprint()
    }

    /// Returns the map as lines of text, with one character for each cell. The description of
    /// [DungeonDrawnLayout] lists the characters. To edit a map as text, use [method to_drawing]
    /// instead. Storeys follow each other, with an empty line between two.
    #[func]
    fn to_text(&self) -> GString {
        GString::from(&self.map.whole().to_text())
    }

    /// Returns a text for [member DungeonDrawnLayout.text] that gives a map with the same size,
    /// cells, areas, doors, roles and spawns. Use it to edit a generated map by hand.
    ///
    /// ```gdscript
    /// var layout := DungeonDrawnLayout.new()
    /// layout.text = map.to_drawing()
    /// generator.layout = layout
    /// ```
    ///
    /// The text does not hold the scenes of pieces. To keep everything, use [method to_json]. A map
    /// with storeys has no drawing, so this method logs an error for it.
    #[func]
    fn to_drawing(&self) -> GString {
        if self.map.level().original().stack().is_some() {
            let message =
                "to_drawing(): a drawing cannot hold storeys. Use to_json() or to_text().";
            log::error(&Error::Refused(message.into()));
            return GString::new();
        }
        GString::from(&self.map.whole().to_drawing())
    }

    /// Returns an image of the map with one pixel for each cell. Returns `null` for an empty map,
    /// such as one from `DungeonMap.new()`.
    ///
    /// The `CELL_` constants are the indexes of `cell_colors`, and the `SPAWN_` constants are the
    /// indexes of `spawn_colors`. An empty array selects the built-in colours. If an array is too
    /// short, the remaining kinds are transparent. Where a spawn is transparent, the image shows
    /// the floor cell under the spawn. A room with a role is tinted with [member DungeonRole.color],
    /// and a surface has [member DungeonSurface.color].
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
        let size = Some(self.flat().size()).filter(|size| size.area() > 0)?;
        let Palette { cells, spawns } = Palette::default();
        let palette =
            Palette { cells: colors(&cell_colors, cells), spawns: colors(&spawn_colors, spawns) };
        let pixels = self.flat().whole().to_pixels(&palette).into();
        Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels)
    }
}

fn colors<const N: usize>(given: &PackedColorArray, built_in: [[u8; 4]; N]) -> [[u8; 4]; N] {
    if given.is_empty() {
        return built_in;
    }
    std::array::from_fn(|kind| given.get(kind).map(rgba).unwrap_or_default())
}
