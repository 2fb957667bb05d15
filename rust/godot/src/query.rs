use dungeon_core::map::Stat;
use dungeon_core::search::Query;
use dungeon_core::{Result, Span};
use godot::global::push_error;
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::map::{DungeonMap, logged};

/// What a map must be like, for [method DungeonGenerator.find_seeds].
///
/// Each range is named after a key of [method DungeonMap.get_stats]. Its x is the least and its y
/// the most, both included, and a y of -1 means no limit. A new query matches every map.
///
/// ```gdscript
/// var query := DungeonQuery.new()
/// query.loops = Vector2i(2, -1)
/// query.main_path_length = Vector2i(80, 120)
/// print(generator.find_seeds(query, 5, 1000))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonQuery {
    /// The id of a piece that must be among [method DungeonMap.get_pieces]. Empty asks for none.
    #[export]
    required_piece: StringName,
    /// Whether a map that falls short of its settings can match. See
    /// [method DungeonMap.get_warnings].
    #[export]
    #[init(val = Query::default().allow_warnings)]
    allow_warnings: bool,
    /// How many rooms.
    #[export_group(name = "Terrain")]
    #[export]
    #[init(val = Query::ANY.to_engine())]
    rooms: Vector2i,
    /// How many corridors.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    corridors: Vector2i,
    /// How many blind corridors and alcoves.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    dead_ends: Vector2i,
    /// How many doorways.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    doors: Vector2i,
    /// How many masses of rock can be walked around, not counting pillars inside one room.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    loops: Vector2i,
    /// How many cells of floor.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    walkable_cells: Vector2i,
    /// How many steps from the start to the exit.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    main_path_length: Vector2i,
    /// How many enemies of all kinds.
    #[export_group(name = "Population")]
    #[export]
    #[init(val = Query::ANY.to_engine())]
    enemies: Vector2i,
    /// How many treasures.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    treasure: Vector2i,
    /// How many items.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    items: Vector2i,
    /// How many gates.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    gates: Vector2i,
    /// How many locks.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    locks: Vector2i,
    /// How many props.
    #[export]
    #[init(val = Query::ANY.to_engine())]
    props: Vector2i,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonQuery {
    /// Whether `map` meets every condition. False, with an error, if it is null or a range is
    /// reversed.
    #[func]
    fn matches(&self, map: Option<Gd<DungeonMap>>) -> bool {
        let Some(map) = map else {
            push_error(
                &["DungeonQuery: map is null. Pass one that a generator made.".to_variant()],
            );
            return false;
        };
        logged(self.settings()).is_some_and(|query| query.matches(&map.bind().map))
    }
}

impl DungeonQuery {
    pub fn settings(&self) -> Result<Query> {
        let range = |stat| (stat, Span::new(self.range(stat).x, self.range(stat).y));
        let query = Query {
            ranges: Stat::ALL.map(range).into(),
            required_piece: self.required_piece.to_string(),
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
