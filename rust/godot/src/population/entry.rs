use dungeon_core::Result;
use dungeon_core::map::SpawnKind;
use dungeon_core::populate::Entry;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::convert::{self, ToEngine, choice, int};
use crate::property::hide_if;

/// One sort of thing that a [DungeonPopulation] may place, with its scenes.
///
/// A spawned node carries its [DungeonMapSpawn] as the metadata `dungeon_spawn`.
///
/// ```gdscript
/// var ogre := DungeonSpawnEntry.new()
/// ogre.id = &"ogre"
/// ogre.kind = DungeonMap.SPAWN_HARD_ENEMY
/// ogre.scene_2d = preload("res://ogre.tscn")
/// ogre.footprint = 2
/// population.entries.append(ogre)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonSpawnEntry {
    /// What its spawns are known by, also in saved maps. Empty means its index among the entries.
    #[export]
    pub(crate) id: StringName,
    /// How it is placed: one of the `SPAWN_` constants of [DungeonMap].
    #[export]
    #[var(
        set,
        hint = ENUM,
        hint_string = "Start,Exit,Easy Enemy,Hard Enemy,Special Enemy,Door Enemy,Treasure,Item,Gate,Lock,Key,Door,Prop"
    )]
    #[init(val = Entry::default().kind as i64)]
    kind: i64,
    /// What a [DungeonGenerator2D] spawns for it. Empty draws a placeholder.
    #[export]
    pub(crate) scene_2d: Option<Gd<PackedScene>>,
    /// What a [DungeonGenerator3D] spawns for it. Empty draws a placeholder.
    #[export]
    pub(crate) scene_3d: Option<Gd<PackedScene>>,
    /// Whether the scene is turned so that its +X in 2D, or its -Z in 3D, points along
    /// [member DungeonMapSpawn.facing]. Turn it off for sprites that must stay upright.
    #[export]
    #[init(val = true)]
    pub(crate) turn_to_facing: bool,
    /// How many are placed before anything is drawn by weight.
    #[export_group(name = "Counts")]
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    min_count: i64,
    /// The most on one floor, or -1 for no limit. Props number from [member min_count] to this.
    #[export(range = (-1.0, 50.0, 1.0, or_greater))]
    #[init(val = Entry::default().max_count.into())]
    max_count: i64,
    /// Its share of the draws among the entries that use the same count.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = Entry::default().weight)]
    weight: f64,
    /// The fewest and the most easy enemies in a group.
    #[export_group(name = "Traits")]
    #[export]
    #[var(hint = RANGE, hint_string = "1,32,1")]
    #[init(val = Entry::default().group_size.to_engine())]
    group_size: Vector2i,
    /// The side of the square that an enemy or a prop covers, in cells.
    #[export(range = (1.0, 3.0, 1.0))]
    #[init(val = Entry::default().footprint.into())]
    footprint: i64,
    /// How much an enemy raises the score of its area and of what lies beyond.
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    #[init(val = Entry::default().danger)]
    danger: f64,
    /// The treasure with the greatest value goes to the highest score.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = Entry::default().value.into())]
    value: i64,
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
        let Ok(kind) = choice("kind", self.kind, &SpawnKind::ALL) else { return };
        hide_if(kind != SpawnKind::EasyEnemy, property, &["group_size"]);
        hide_if(!kind.is_enemy() && kind != SpawnKind::Prop, property, &["footprint"]);
        hide_if(!kind.is_enemy(), property, &["danger"]);
        hide_if(kind != SpawnKind::Treasure, property, &["value"]);
    }
}

impl DungeonSpawnEntry {
    pub fn settings(&self) -> Result<Entry> {
        Ok(Entry {
            id: self.id.to_string(),
            kind: choice("kind", self.kind, &SpawnKind::ALL)?,
            min_count: int("min_count", self.min_count)?,
            max_count: int("max_count", self.max_count)?,
            weight: self.weight,
            group_size: convert::span(self.group_size),
            footprint: int("footprint", self.footprint)?,
            danger: self.danger,
            value: int("value", self.value)?,
        })
    }
}

/// Places nothing, and holds the index of an element that is still null.
pub fn unused() -> Entry {
    Entry { max_count: 0, ..Entry::new("", SpawnKind::Prop) }
}
