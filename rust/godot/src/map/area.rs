use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::map::{AreaId, Origin};
use godot::prelude::*;

use crate::convert::{self, ToEngine};

/// A room, corridor or dead end of a [DungeonMap].
///
/// Every walkable cell is in exactly one area.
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
    /// Its index in [method DungeonMap.get_areas].
    #[var(no_set)]
    id: u32,
    /// One of the `AREA_` constants of [DungeonMap].
    #[var(no_set)]
    kind: i64,
    /// The smallest rectangle around its cells.
    #[var(no_set)]
    rect: Rect2i,
    /// Its cell nearest to the middle of [member rect]. Always walkable.
    #[var(no_set)]
    center: Vector2i,
    /// The ids of the areas that are one step away.
    #[var(no_set)]
    neighbors: Array<i64>,
    /// The steps from the start to its nearest cell.
    #[var(no_set)]
    distance: i32,
    /// The lowest score of its cells: the steps from the start, plus the danger on the way.
    #[var(no_set)]
    score: i32,
    /// Whether the shortest way from the start to the exit passes through it.
    #[var(no_set)]
    on_main_path: bool,
    /// The id of the piece that it is the floor of, in a [DungeonConnectorLayout]. Otherwise empty.
    #[var(no_set)]
    piece_id: StringName,
    /// The column and row of a room of a [DungeonRoomGridLayout]. (-1, -1) for any other area.
    #[var(no_set)]
    slot: Vector2i,
    /// The cells of its [member slot], walls included: what a camera that flips from room to room
    /// should show. Slots are of one size and never overlap. Empty for an area with no slot.
    #[var(no_set)]
    slot_rect: Rect2i,
    /// The ways out of its [member slot], such as `Vector2i.UP`, clockwise from the right. Add one
    /// to [member slot] to get the slot that it leads to. Empty for an area with no slot.
    #[var(no_set)]
    exits: Array<Vector2i>,
}

impl DungeonMapArea {
    pub fn wrap(map: &Arc<Map>, id: AreaId) -> Gd<Self> {
        let area = &map.areas()[id];
        let slot = match area.origin {
            Origin::Slot(id) => Some(map.plan().slots[id.index()]),
            Origin::None | Origin::Piece(_) => None,
        };
        Gd::from_object(Self {
            map: map.clone(),
            id: id.0,
            kind: area.kind as i64,
            rect: area.rect.to_engine(),
            center: area.center.to_engine(),
            neighbors: map.areas().neighbors(id).iter().map(|id| i64::from(id.0)).collect(),
            distance: area.distance,
            score: area.score,
            on_main_path: area.on_main_path,
            piece_id: map.piece_of(id).map(|piece| StringName::from(&piece.id)).unwrap_or_default(),
            slot: slot.map_or(Vector2i::splat(-1), |slot| slot.position.to_engine()),
            slot_rect: slot.map(|slot| slot.rect.to_engine()).unwrap_or_default(),
            exits: slot
                .iter()
                .flat_map(|slot| slot.exits.iter())
                .map(ToEngine::to_engine)
                .collect(),
        })
    }
}

#[godot_api]
impl DungeonMapArea {
    /// Its cells, row by row.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        convert::cells(self.map.areas().cells(AreaId(self.id)))
    }
}
