use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::map::AreaId;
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
}

impl DungeonMapArea {
    pub fn wrap(map: &Arc<Map>, id: AreaId) -> Gd<Self> {
        let area = &map.areas()[id];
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
