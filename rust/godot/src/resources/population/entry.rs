use dungeon_core::Result;
use dungeon_core::generate::populate::Entry;
use dungeon_core::map::SpawnKind;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::util::convert::{self, ToEngine, choice, int};
use crate::util::property::{Resources, hide_if};

/// Adds one type of enemy, treasure or other object to a [DungeonPopulation] or a
/// [DungeonRole], with the scene to spawn for it.
///
/// ```gdscript
/// var ogre := DungeonSpawnEntry.new()
/// ogre.id = &"ogre"
/// ogre.kind = DungeonMap.SPAWN_HARD_ENEMY
/// ogre.scene_2d = preload("res://ogre.tscn")
/// ogre.footprint = 2
/// population.entries.append(ogre)
/// ```
///
/// Each spawned node has its [DungeonMapSpawn] in the metadata `dungeon_spawn`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonSpawnEntry {
    /// The name of this entry in [member DungeonMapSpawn.entry_id] and in saved maps. Must be
    /// unique in the population, and must not start with `@`. If empty, the entry's index in
    /// [member DungeonPopulation.entries] is used. See also [member DungeonRole.entries].
    #[export]
    pub(crate) id: StringName,
    /// The kind of object, which decides where this entry is placed. Use one of the `SPAWN_`
    /// constants of [DungeonMap].
    #[export]
    #[var(
        set,
        hint = ENUM,
        hint_string = "Start,Exit,Easy Enemy,Hard Enemy,Special Enemy,Door Enemy,Treasure,Item,Gate,Lock,Key,Door,Prop,Stair Up,Stair Down"
    )]
    #[init(val = Entry::default().kind as i64)]
    kind: i64,
    /// The scene that a [DungeonGenerator2D] instantiates for each spawn of this entry. If empty, a
    /// [DungeonPlaceholder2D] is shown.
    #[export]
    pub(crate) scene_2d: Option<Gd<PackedScene>>,
    /// The scene that a [DungeonGenerator3D] instantiates for each spawn of this entry. If empty, a
    /// [DungeonPlaceholder3D] is shown.
    #[export]
    pub(crate) scene_3d: Option<Gd<PackedScene>>,
    /// If `true`, the spawned node is rotated to point along [member DungeonMapSpawn.facing]. The
    /// front of the scene is +X in 2D and -Z in 3D. Set this to `false` for sprites that must stay
    /// upright.
    #[export]
    #[init(val = true)]
    pub(crate) turn_to_facing: bool,
    /// The minimum number of spawns of this entry in one level. These spawns are placed before any
    /// entry is picked by [member weight]. If they do not all fit, the map has a warning.
    ///
    /// In a [DungeonRole], this value and [member max_count] count for each room of the role.
    #[export_group(name = "Counts")]
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    min_count: i64,
    /// The maximum number of spawns of this entry in one level, or -1 for no limit.
    ///
    /// A prop entry places a random number of props from [member min_count] to this value. At -1,
    /// it places exactly [member min_count] props.
    #[export(range = (-1.0, 50.0, 1.0, or_greater))]
    #[init(val = Entry::default().max_count.into())]
    max_count: i64,
    /// How often this entry is picked, relative to the other entries that share its count. For
    /// example, all enemy entries share [member DungeonPopulation.enemy_budget]. At 0, only
    /// [member min_count] spawns are placed.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = Entry::default().weight)]
    weight: f64,
    /// The first depth at which this entry is placed. At 1 or less, there is no limit.
    #[export_group(name = "Depths")]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    #[init(val = Entry::default().min_depth)]
    min_depth: i64,
    /// The last depth at which this entry is placed, or -1 for no limit. At a depth where every entry
    /// of a kind is outside its depths, nothing of that kind is placed, not even a placeholder.
    #[export(range = (-1.0, 100.0, 1.0, or_greater))]
    #[init(val = Entry::default().max_depth)]
    max_depth: i64,
    /// How much is added to [member weight] for each depth after [member min_depth]. With a negative
    /// value, the entry gets rarer until its weight is 0.
    #[export(range = (-2.0, 2.0, 0.01, or_greater, or_less))]
    weight_per_depth: f64,
    /// The minimum (x) and maximum (y) number of enemies in one group. A group is smaller if the
    /// space or [member DungeonPopulation.enemy_budget] runs out. Used only for easy enemies.
    #[export_group(name = "Traits")]
    #[export]
    #[var(hint = RANGE, hint_string = "1,32,1")]
    #[init(val = Entry::default().group_size.to_engine())]
    group_size: Vector2i,
    /// The side of the square that one spawn covers, in cells. At 2, a spawn covers 2×2 cells. Used
    /// only for enemies and props.
    #[export(range = (1.0, 3.0, 1.0))]
    #[init(val = Entry::default().footprint.into())]
    footprint: i64,
    /// How dangerous one enemy of this entry is. Danger raises the score of the enemy's area and of
    /// the cells beyond that area, and treasure goes where the score is high. See
    /// [method DungeonMap.get_score]. Used only for enemies.
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    #[init(val = Entry::default().danger)]
    danger: f64,
    /// How valuable this treasure is, compared with other treasure entries. The most valuable
    /// treasure goes where the route from the start is longest and most dangerous. Used only for
    /// treasure.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = Entry::default().value.into())]
    value: i64,
    /// Set this to `true` if the scene of this prop has collision. The navigation mesh then leads
    /// around the prop, and the generator's `get_obstacle_cells()` lists the prop's cells. For any
    /// kind other than a prop, `true` is an error.
    #[export]
    is_obstacle: bool,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonSpawnEntry {
    /// Sets [member kind].
    #[func]
    fn set_kind(&mut self, kind: i64) {
        self.kind = kind;
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl IResource for DungeonSpawnEntry {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let Ok(kind) = choice("kind", self.kind, &SpawnKind::with_stairs()) else { return };
        hide_if(kind != SpawnKind::EasyEnemy, property, &["group_size"]);
        hide_if(!kind.is_enemy() && kind != SpawnKind::Prop, property, &["footprint"]);
        hide_if(!kind.is_enemy(), property, &["danger"]);
        hide_if(kind != SpawnKind::Treasure, property, &["value"]);
        // It stays visible while it is an error, so that it can be turned off.
        hide_if(kind != SpawnKind::Prop && !self.is_obstacle, property, &["is_obstacle"]);
    }
}

impl DungeonSpawnEntry {
    fn settings(&self) -> Result<Entry> {
        Ok(Entry {
            id: self.id.to_string(),
            kind: choice("kind", self.kind, &SpawnKind::with_stairs())?,
            min_count: int("min_count", self.min_count)?,
            max_count: int("max_count", self.max_count)?,
            weight: self.weight,
            group_size: convert::span(self.group_size),
            footprint: int("footprint", self.footprint)?,
            danger: self.danger,
            value: int("value", self.value)?,
            is_obstacle: self.is_obstacle,
            min_depth: self.min_depth,
            max_depth: self.max_depth,
            weight_per_depth: self.weight_per_depth,
        })
    }
}

/// The settings of an `entries` property.
pub fn read_entries(entries: &Resources<DungeonSpawnEntry>) -> Result<Vec<Entry>> {
    let read = |(index, entry): (usize, Option<Gd<DungeonSpawnEntry>>)| {
        let settings = entry.map_or(Ok(unused()), |entry| entry.bind().settings());
        settings.map_err(|error| error.within(format!("entries[{index}]")))
    };
    entries.0.iter_shared().enumerate().map(read).collect()
}

/// Places nothing, and holds the index of an element that is still null.
fn unused() -> Entry {
    Entry { max_count: 0, ..Entry::new("", SpawnKind::Prop) }
}
