use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::map::AreaId;
use godot::prelude::*;

use crate::util::convert::{self, ToEngine};

/// Describes one room, corridor or dead end of a [DungeonMap].
///
/// Use it, for example, to find out which room the player is in. Every walkable cell belongs to
/// exactly one area.
///
/// ```gdscript
/// var area := map.get_area_at(generator.global_to_cell(player.global_position))
/// if area and area.kind == DungeonMap.AREA_ROOM:
///     print("In room ", area.id)
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonMapArea {
    map: Arc<Map>,
    /// The index of this area in [method DungeonMap.get_areas].
    #[var(no_set)]
    id: u32,
    /// Whether this area is a room, a corridor or a dead end: one of the `AREA_` constants of
    /// [DungeonMap].
    #[var(no_set)]
    kind: i64,
    /// The storey that this area is on. It is 0 on a map without storeys. See [DungeonStackLayout].
    #[var(no_set)]
    storey: i64,
    /// In a world, the chunk whose map has this area. [member id] and all cells are those of that map.
    /// It is (0, 0) for any other map.
    #[var(no_set)]
    chunk: Vector2i,
    /// The smallest rectangle that contains every cell of this area, in map cells.
    #[var(no_set)]
    rect: Rect2i,
    /// The cell of this area that is nearest to the middle of [member rect]. This cell is always
    /// walkable.
    #[var(no_set)]
    center: Vector2i,
    /// The ids of the areas that a player can enter from this area in one step. Taking a stair
    /// counts as one step.
    #[var(no_set)]
    neighbors: Array<i64>,
    /// The number of steps from the map's start to the nearest cell of this area.
    #[var(no_set)]
    distance: i32,
    /// The lowest score among the cells of this area. A score is the number of steps from the
    /// start, plus the danger of the enemies on the route. See [method DungeonMap.get_score].
    #[var(no_set)]
    score: i32,
    /// `true` if the shortest route from the start to the exit passes through this area.
    #[var(no_set)]
    on_main_path: bool,
    /// The id of the piece that this area belongs to, from the layout or from a
    /// [DungeonRole]. Empty if the area belongs to no piece.
    #[var(no_set)]
    piece_id: StringName,
    /// The column (x) and row (y) of this room in the grid of a [DungeonRoomGridLayout]. For any
    /// other area, the value is (-1, -1).
    #[var(no_set)]
    slot: Vector2i,
    /// The cells that this room's slot covers in a [DungeonRoomGridLayout], including walls. Use
    /// this rectangle for a camera that shows one room at a time. All slots have the same size and
    /// never overlap. For an area without a [member slot], the rectangle is empty.
    #[var(no_set)]
    slot_rect: Rect2i,
    /// The directions in which this room has exits in a [DungeonRoomGridLayout], such as
    /// `Vector2i.UP`. The order is right, down, left, up. Add a direction to [member slot] to get
    /// the slot that the exit leads to. For an area without a slot, the array is empty.
    #[var(no_set)]
    exits: Array<Vector2i>,
    /// This room's name in [member DungeonGraphLayout.text]. Empty for corridors, and for the rooms
    /// of other layouts.
    #[var(no_set)]
    name: StringName,
    /// The [member DungeonRole.id] of this room's role. Empty if the area has no role.
    #[var(get, no_set)]
    role_id: PhantomVar<StringName>,
    /// How far this area is from the start, from 0 to 1. It is [member distance] as a share of the
    /// farthest room's distance.
    #[var(get, no_set)]
    progress: PhantomVar<f64>,
    /// The ids of the rooms that a player can reach from this area without crossing another room.
    #[var(get, no_set)]
    room_neighbors: PhantomVar<Array<i64>>,
    /// The doorways that touch this area, as indexes in [method DungeonMap.get_doors].
    #[var(get, no_set)]
    doors: PhantomVar<Array<i64>>,
    /// The spawns in this area, as indexes in [method DungeonMap.get_spawns]. Pass an index to the
    /// generator's `get_spawn_node()` to get the node.
    #[var(get, no_set)]
    spawns: PhantomVar<Array<i64>>,
}

impl DungeonMapArea {
    pub fn wrap(map: &Arc<Map>, id: AreaId) -> Gd<Self> {
        let area = &map.areas()[id];
        let slot = map.slot_of(area).copied();
        let storey = map.storey_of(area.center);
        let back = map.storey_corner(storey) * -1;
        Gd::from_object(Self {
            map: map.clone(),
            id: id.0,
            kind: area.kind as i64,
            storey: storey as i64,
            chunk: map.chunk().map(|it| it.place).unwrap_or_default().to_engine(),
            rect: area.rect.moved(back).to_engine(),
            center: (area.center + back).to_engine(),
            neighbors: map.areas().neighbors(id).iter().map(|id| i64::from(id.0)).collect(),
            distance: area.distance,
            score: area.score,
            on_main_path: area.on_main_path,
            piece_id: map.piece_of(id).map(|piece| StringName::from(&piece.id)).unwrap_or_default(),
            slot: slot.map_or(Vector2i::splat(-1), |slot| slot.position.to_engine()),
            slot_rect: slot.map(|slot| slot.rect.moved(back).to_engine()).unwrap_or_default(),
            exits: slot
                .iter()
                .flat_map(|slot| slot.exits.iter())
                .map(ToEngine::to_engine)
                .collect(),
            name: map.names().of_room(id).map(StringName::from).unwrap_or_default(),
            role_id: PhantomVar::default(),
            progress: PhantomVar::default(),
            room_neighbors: PhantomVar::default(),
            doors: PhantomVar::default(),
            spawns: PhantomVar::default(),
        })
    }
}

#[godot_api]
impl DungeonMapArea {
    /// Returns every cell of this area, row by row.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        let corner = self.map.storey_corner(self.storey as usize);
        convert::cells(self.map.areas().cells(AreaId(self.id)).map(|cell| cell - corner))
    }

    /// Returns [member role_id].
    #[func]
    fn get_role_id(&self) -> StringName {
        let role = self.map.roles().of(AreaId(self.id));
        role.map(|role| StringName::from(&role.id)).unwrap_or_default()
    }

    /// Returns [member progress].
    #[func]
    fn get_progress(&self) -> f64 {
        self.map.room_graph().progress(AreaId(self.id))
    }

    /// Returns [member room_neighbors].
    #[func]
    fn get_room_neighbors(&self) -> Array<i64> {
        let rooms = self.map.room_graph().room_neighbors(AreaId(self.id));
        rooms.into_iter().map(|room| i64::from(room.0)).collect()
    }

    /// Returns [member doors].
    #[func]
    fn get_doors(&self) -> Array<i64> {
        self.map.room_graph().doors(AreaId(self.id)).iter().copied().map(i64::from).collect()
    }

    /// Returns [member spawns].
    #[func]
    fn get_spawns(&self) -> Array<i64> {
        self.map.room_graph().spawns(AreaId(self.id)).iter().copied().map(i64::from).collect()
    }
}
