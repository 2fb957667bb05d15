use dungeon_core::Result;
use dungeon_core::generate::role::{Entrance, Location, Role};
use godot::prelude::*;

use crate::resources::modifier::{ModifierList, ModifierSlots};
use crate::resources::piece::{DungeonPiece, PieceList};
use crate::resources::population::{self, DungeonSpawnEntry};
use crate::resources::theme::{DungeonTheme2D, DungeonTheme3D};
use crate::util::convert::{self, choice, int};
use crate::util::property::Resources;

/// Gives rooms a purpose, such as a boss room, a shop or a locked treasure room.
///
/// Add this resource to a generator's `room_roles` array. It works with every layout. This example
/// puts a dragon in a large room that the player cannot avoid on the way to the exit:
///
/// ```gdscript
/// var dragon := DungeonSpawnEntry.new()
/// dragon.kind = DungeonMap.SPAWN_SPECIAL_ENEMY
/// dragon.scene_2d = preload("res://dragon.tscn")
/// var boss := DungeonRole.new()
/// boss.id = &"boss"
/// boss.location = DungeonRole.LOCATION_BEFORE_EXIT
/// boss.min_size = Vector2i(7, 5)
/// boss.entries = [dragon]
/// generator.room_roles.append(boss)
/// print(generator.generate().get_rooms_of(&"boss")[0].rect)
/// ```
///
/// Roles get their rooms in the order of the array, and required roles come first. A room has at
/// most one role. With any role, the start and the exit are in two different rooms.
///
/// If a level has no room for a required role, the generator makes the layout again, and then digs
/// a room or closes a loop. As a last resort, it ignores [member progress], [member min_size] or
/// [member location], and the map has a warning. Roles that no seed could serve are an error.
///
/// Ready-made roles are in `res://addons/dungeon_generator/roles/`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonRole {
    /// The name of this role in [member DungeonMapArea.role_id], in
    /// [method DungeonMap.get_rooms_of] and in saved maps. Must be set, must be unique among the
    /// level's roles, and must not start with `@`.
    #[export]
    id: StringName,
    /// The colour of this role's rooms in the Roles overlay, on a [DungeonMinimap] and in
    /// [method DungeonMap.to_image]. A transparent colour hides the role from the minimap.
    #[export]
    #[init(val = convert::color(Role::new("", Location::Any).color))]
    color: Color,
    /// Where this role's rooms lie in the level. Use one of the `LOCATION_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Any,Start,Exit,Before Exit,Main Path,Side,Leaf")]
    location: i64,
    /// Whether the player needs a key to enter, or must find a secret door. Use one of the
    /// `ENTRANCE_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Open,Locked,Secret")]
    entrance: i64,
    /// The minimum number of rooms that get this role. Above 0, the role is required.
    #[export_group(name = "Rooms")]
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[init(val = 1)]
    min_count: i64,
    /// The maximum number of rooms that get this role. At -1, the role takes every room that is
    /// left and fits.
    #[export(range = (-1.0, 20.0, 1.0, or_greater))]
    #[init(val = 1)]
    max_count: i64,
    /// The minimum (x) and maximum (y) distance of this role's rooms from the start, as a share of
    /// the farthest room's distance. See [member DungeonMapArea.progress].
    #[export]
    #[var(hint = RANGE, hint_string = "0,1,0.01")]
    #[init(val = Vector2::new(0.0, 1.0))]
    progress: Vector2,
    /// The minimum width and height of the room's [member DungeonMapArea.rect], in floor cells.
    /// Width and height may be swapped, so (7, 5) also accepts a room of 5×7 cells.
    #[export]
    #[var(hint = RANGE, hint_string = "0,64,1,or_greater")]
    min_size: Vector2i,
    /// What to place in each room of this role. Each entry places from
    /// [member DungeonSpawnEntry.min_count] to [member DungeonSpawnEntry.max_count] spawns in every
    /// room, on the room's marked cells if it has any. At a `max_count` of -1, an entry places
    /// `min_count` spawns, and at least one.
    ///
    /// These spawns need no [DungeonPopulation], and do not use up its counts. An entry of the kind
    /// lock, key, start or exit only gives that spawn of the room its scene. An entry without an id
    /// gets the role's id and its own index, as in `boss/0`.
    #[export_group(name = "Contents")]
    #[export]
    entries: Resources<DungeonSpawnEntry>,
    /// If `false`, the level's [DungeonPopulation] places nothing in this role's rooms. Use this for
    /// a safe room or a shop.
    #[export]
    #[init(val = true)]
    use_population: bool,
    /// Rooms of your own design. In any layout, one of these pieces replaces each room of this role,
    /// and corridors are dug to the piece's connectors. Each piece must be of the kind room.
    #[export_group(name = "Look")]
    #[export]
    pieces: Resources<DungeonPiece>,
    /// Modifiers that run inside each room of this role, and change nothing outside it. Use them for a
    /// pool of lava in the boss room, or for a round shop. See [DungeonSurfaceModifier].
    #[export]
    modifiers: ModifierSlots,
    /// The tiles for the floor, walls, doors and decoration of this role's rooms. The tiles come
    /// from the level's TileSet, so leave [member DungeonTheme2D.tile_set] empty. Only the theme's
    /// brushes and decorations are used. Those that are empty come from the level's theme.
    #[export]
    theme_2d: Option<Gd<DungeonTheme2D>>,
    /// The meshes for the floor, walls, doors and decoration of this role's rooms. The meshes come
    /// from the level's MeshLibrary, so leave [member DungeonTheme3D.mesh_library] empty. Only the
    /// theme's brushes and decorations are used. Those that are empty come from the level's theme.
    #[export]
    theme_3d: Option<Gd<DungeonTheme3D>>,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonRole {
    /// Any room.
    #[constant]
    const LOCATION_ANY: i64 = Location::Any as i64;
    /// The room that holds the start.
    #[constant]
    const LOCATION_START: i64 = Location::Start as i64;
    /// The room that holds the exit.
    #[constant]
    const LOCATION_EXIT: i64 = Location::Exit as i64;
    /// The last room before the exit's room that the player cannot walk around. Use it for a boss.
    #[constant]
    const LOCATION_BEFORE_EXIT: i64 = Location::BeforeExit as i64;
    /// A room on the shortest route from the start to the exit.
    #[constant]
    const LOCATION_MAIN_PATH: i64 = Location::MainPath as i64;
    /// A room that is not on the shortest route from the start to the exit.
    #[constant]
    const LOCATION_SIDE: i64 = Location::Side as i64;
    /// A side room with only one way in.
    #[constant]
    const LOCATION_LEAF: i64 = Location::Leaf as i64;

    /// The role adds no lock.
    #[constant]
    const ENTRANCE_OPEN: i64 = Entrance::Open as i64;
    /// Every way into the room from the start's side has a lock. One key opens all of those locks,
    /// and the player can always reach that key first.
    #[constant]
    const ENTRANCE_LOCKED: i64 = Entrance::Locked as i64;
    /// The only way into the room is a secret door, which is a wall until your game digs it. See
    /// [member DungeonMapDoor.is_secret]. No exit or key lies behind it, so [member location] must be
    /// [constant LOCATION_ANY], [constant LOCATION_SIDE] or [constant LOCATION_LEAF].
    #[constant]
    const ENTRANCE_SECRET: i64 = Entrance::Secret as i64;
}

/// A copy of a role's properties, which can be used while the scenes of its pieces are read.
#[derive(Clone)]
pub struct RoleData {
    pub id: String,
    /// What errors call this role.
    pub owner: String,
    /// Without the pieces and modifiers. A fault stays a value, since showing a saved map needs no settings.
    pub settings: Result<Role>,
    pub entries: Vec<(usize, Gd<DungeonSpawnEntry>)>,
    /// Whether the role places any spawn.
    pub has_spawns: bool,
    pub pieces: PieceList,
    pub modifiers: ModifierList,
    pub theme_2d: Option<Gd<DungeonTheme2D>>,
    pub theme_3d: Option<Gd<DungeonTheme3D>>,
}

impl DungeonRole {
    pub fn data(&self) -> RoleData {
        let id = self.id.to_string();
        let owner = Role::new(&id, Location::Any).owner();
        let entries: Vec<_> = self.entries.present().collect();
        RoleData {
            settings: self.settings().map_err(|error| error.within(&owner)),
            has_spawns: !entries.is_empty() || self.entrance == Self::ENTRANCE_LOCKED,
            entries,
            pieces: PieceList::with_prefix(&owner, &format!("{id}/"), &self.pieces),
            modifiers: self.modifiers.list().of_role(&id),
            theme_2d: self.theme_2d.clone(),
            theme_3d: self.theme_3d.clone(),
            id,
            owner,
        }
    }

    fn settings(&self) -> Result<Role> {
        Ok(Role {
            id: self.id.to_string(),
            color: convert::rgba(self.color),
            location: choice("location", self.location, &Location::ALL)?,
            min_count: int("min_count", self.min_count)?,
            max_count: int("max_count", self.max_count)?,
            progress: [self.progress.x.into(), self.progress.y.into()],
            min_size: convert::size(self.min_size),
            entrance: choice("entrance", self.entrance, &Entrance::ALL)?,
            entries: population::read_entries(&self.entries)?,
            use_population: self.use_population,
            pieces: Vec::new(),
            modifiers: Vec::new(),
        })
    }
}
