//! The resources that say what to put on a floor, and which settings serve each depth.

mod entry;
mod floor;

use dungeon_core::populate::{Pick, Population};
use dungeon_core::{Error, Result};
use godot::prelude::*;

pub use self::entry::DungeonSpawnEntry;
pub use self::floor::DungeonFloor;
use crate::convert::{choice, int};
use crate::property::Resources;

/// What to put on a floor: enemies, treasure, items, gates, locks and props.
///
/// Enemies are placed first, and treasure then goes where the way is longest and most dangerous.
/// A kind that is asked for and has no entry is drawn as a placeholder. A population never changes
/// a cell.
///
/// ```gdscript
/// var rat := DungeonSpawnEntry.new()
/// rat.scene_2d = preload("res://rat.tscn")
/// generator.population = DungeonPopulation.new()
/// generator.population.entries = [rat]
/// generator.population.lock_count = 1
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonPopulation {
    /// What may be placed, and the scene of each.
    #[export]
    pub(crate) entries: Resources<DungeonSpawnEntry>,
    /// How many enemies to place, of all four kinds, counted one by one.
    #[export_group(name = "Counts")]
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[init(val = Population::default().enemy_budget.into())]
    enemy_budget: i64,
    /// How many treasures to place where the score is high.
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().treasure_count.into())]
    treasure_count: i64,
    /// How many items to place, in dead ends first.
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().item_count.into())]
    item_count: i64,
    /// How many doorways to bar with a gate, which your game should let a player break.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[init(val = Population::default().gate_count.into())]
    gate_count: i64,
    /// How many doorways to lock. Each lock's key is reachable before it.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[init(val = Population::default().lock_count.into())]
    lock_count: i64,
    /// No enemy stands within this many steps of the start.
    #[export_group(name = "Placement")]
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().safe_distance.into())]
    safe_distance: i64,
    /// The steps that one point of an enemy's danger adds to the score of what lies beyond it.
    #[export(range = (0.0, 50.0, 0.1, or_greater))]
    #[init(val = Population::default().danger_weight)]
    danger_weight: f64,
    /// How the exit's spot is chosen: one of the `PICK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Deepest,Weighted")]
    exit_pick: i64,
    /// How a treasure's spot is chosen: one of the `PICK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Deepest,Weighted")]
    treasure_pick: i64,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonPopulation {
    /// The spot with the highest score.
    #[constant]
    const PICK_DEEPEST: i64 = Pick::Deepest as i64;
    /// A draw in which deep spots win often, but not always.
    #[constant]
    const PICK_WEIGHTED: i64 = Pick::Weighted as i64;
}

impl DungeonPopulation {
    /// A copy of the settings. The core checks their ranges.
    pub fn settings(&self) -> Result<Population> {
        self.read().map_err(|error| error.within(Population::NAME))
    }

    fn read(&self) -> Result<Population> {
        let entry = |(index, entry): (usize, Option<Gd<DungeonSpawnEntry>>)| {
            let settings = entry.map_or(Ok(entry::unused()), |entry| entry.bind().settings());
            settings.map_err(|error: Error| error.within(format!("entries[{index}]")))
        };
        let picks = [Pick::Deepest, Pick::Weighted];
        Ok(Population {
            entries: self.entries.0.iter_shared().enumerate().map(entry).collect::<Result<_>>()?,
            enemy_budget: int("enemy_budget", self.enemy_budget)?,
            treasure_count: int("treasure_count", self.treasure_count)?,
            item_count: int("item_count", self.item_count)?,
            gate_count: int("gate_count", self.gate_count)?,
            lock_count: int("lock_count", self.lock_count)?,
            safe_distance: int("safe_distance", self.safe_distance)?,
            danger_weight: self.danger_weight,
            exit_pick: choice("exit_pick", self.exit_pick, &picks)?,
            treasure_pick: choice("treasure_pick", self.treasure_pick, &picks)?,
        })
    }
}
