use dungeon_core::map::Stat;
use dungeon_core::search::Query;
use dungeon_core::{Result, Span};
use godot::global::push_error;
use godot::prelude::*;

use crate::resources::map::DungeonMap;
use crate::util::convert::ToEngine;
use crate::util::log::logged;

/// Describes the maps that you want [method DungeonGenerator.find_seeds] to find.
///
/// This example finds up to 5 seeds whose maps have at least 2 loops, and 80 to 120 steps from the
/// start to the exit:
///
/// ```gdscript
/// var query := DungeonQuery.new()
/// query.loops = Vector2i(2, -1)
/// query.main_path_length = Vector2i(80, 120)
/// print(generator.find_seeds(query, 5, 1000))
/// ```
///
/// Each range has the name of a key of [method DungeonMap.get_stats]. In a range, x is the minimum
/// and y is the maximum, and both are included. A y of -1 means no maximum. A new query matches
/// every map.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonQuery {
    /// The id of a piece that the map must contain, as listed by [method DungeonMap.get_pieces]. If
    /// empty, no piece is required.
    #[export]
    required_piece: StringName,
    /// The id of a [DungeonRole] that at least one room of the map must have. Use it for a role whose
    /// [member DungeonRole.min_count] is 0. If empty, no role is required.
    #[export]
    required_role: StringName,
    /// If `false`, a map that has warnings does not match. A map has warnings when its settings
    /// were met only in part. See [method DungeonMap.get_warnings].
    #[export]
    #[init(val = Query::default().allow_warnings)]
    allow_warnings: bool,
    /// The minimum (x) and maximum (y) number of rooms. A y of -1 means no maximum.
    #[export_group(name = "Terrain")]
    #[export]
    #[init(val = Query::ANY.to_engine())]
    rooms: Vector2i,
    /// The minimum (x) and maximum (y) number of corridors. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    corridors: Vector2i,
    /// The minimum (x) and maximum (y) number of dead ends. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    dead_ends: Vector2i,
    /// The minimum (x) and maximum (y) number of doorways. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    doors: Vector2i,
    /// The minimum (x) and maximum (y) number of loops. A y of -1 means no maximum. A loop is a
    /// mass of rock that a player can walk around. A pillar inside one room is not a loop.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    loops: Vector2i,
    /// The minimum (x) and maximum (y) number of floor cells. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    walkable_cells: Vector2i,
    /// The minimum (x) and maximum (y) number of steps from the start to the exit. A y of -1 means
    /// no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    main_path_length: Vector2i,
    /// The minimum (x) and maximum (y) number of enemies of all kinds. A y of -1 means no maximum.
    #[export_group(name = "Population")]
    #[export]
    #[init(val = Query::ANY.to_engine())]
    enemies: Vector2i,
    /// The minimum (x) and maximum (y) number of treasures. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    treasure: Vector2i,
    /// The minimum (x) and maximum (y) number of items. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    items: Vector2i,
    /// The minimum (x) and maximum (y) number of gates. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    gates: Vector2i,
    /// The minimum (x) and maximum (y) number of locks. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    locks: Vector2i,
    /// The minimum (x) and maximum (y) number of props. A y of -1 means no maximum.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    props: Vector2i,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonQuery {
    /// Returns `true` if `map` meets every condition of this query. Logs an error and returns
    /// `false` if `map` is `null`, or if a range's minimum is above its maximum.
    #[func]
    fn matches(&self, map: Option<Gd<DungeonMap>>) -> bool {
        let Some(map) = map else {
            push_error(
                &["DungeonQuery: map is null. Pass one that a generator made.".to_variant()],
            );
            return false;
        };
        logged(self.settings()).is_some_and(|query| query.matches(map.bind().map.whole()))
    }
}

impl DungeonQuery {
    pub fn settings(&self) -> Result<Query> {
        let range = |stat| (stat, Span::new(self.range(stat).x, self.range(stat).y));
        let query = Query {
            ranges: Stat::ALL.map(range).into(),
            required_piece: self.required_piece.to_string(),
            required_role: self.required_role.to_string(),
            allow_warnings: self.allow_warnings,
        };
        query.check().map(|()| query)
    }

    fn range(&self, stat: Stat) -> Vector2i {
        match stat {
            Stat::Rooms => self.rooms,
            Stat::Corridors => self.corridors,
            Stat::DeadEnds => self.dead_ends,
            Stat::Doors => self.doors,
            Stat::Loops => self.loops,
            Stat::WalkableCells => self.walkable_cells,
            Stat::MainPathLength => self.main_path_length,
            Stat::Enemies => self.enemies,
            Stat::Treasure => self.treasure,
            Stat::Items => self.items,
            Stat::Gates => self.gates,
            Stat::Locks => self.locks,
            Stat::Props => self.props,
        }
    }
}
