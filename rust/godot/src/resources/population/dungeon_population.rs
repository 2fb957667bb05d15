use dungeon_core::Result;
use dungeon_core::generate::populate::{Pick, Population};
use godot::prelude::*;

use super::entry::{DungeonSpawnEntry, read_entries};
use crate::util::convert::{choice, int};
use crate::util::property::Resources;

/// Fills a level with enemies, treasure, items, gates, locks and props.
///
/// Assign this resource to a generator's `population` property. Add a [DungeonSpawnEntry] for each
/// of your scenes.
///
/// ```gdscript
/// var rat := DungeonSpawnEntry.new()
/// rat.scene_2d = preload("res://rat.tscn")
/// generator.population = DungeonPopulation.new()
/// generator.population.entries = [rat]
/// generator.population.lock_count = 1
/// ```
///
/// Enemies are placed first. Treasure then goes where the route from the start is longest and most
/// dangerous. If a count asks for a kind of spawn that has no entry, placeholders are shown. A
/// population never changes the map's cells.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonPopulation {
    /// The types of enemy, treasure and other objects that can be placed, each with its scene.
    #[export]
    pub(crate) entries: Resources<DungeonSpawnEntry>,
    /// The total number of easy, hard, special and door enemies to place in a level. Each enemy of
    /// a group counts as one.
    #[export_group(name = "Counts")]
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[init(val = Population::default().enemy_budget.into())]
    enemy_budget: i64,
    /// How much is added to [member enemy_budget] for each depth after the first. The sum is rounded
    /// down, so 0.5 adds one enemy on every second level.
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    enemies_per_depth: f64,
    /// The number of treasures to place in a level. Treasure goes where the route from the start is
    /// long and dangerous.
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().treasure_count.into())]
    treasure_count: i64,
    /// The number of items to place in a level. Items go into dead ends first.
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().item_count.into())]
    item_count: i64,
    /// The number of gates to place in a level. A gate blocks a doorway, so your game should let
    /// the player break it.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[init(val = Population::default().gate_count.into())]
    gate_count: i64,
    /// The number of locked doorways in a level. Each lock has a key, which the player can always
    /// reach before that lock.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[init(val = Population::default().lock_count.into())]
    lock_count: i64,
    /// If `true`, the player must open every lock of [member lock_count] to reach the exit. Where the
    /// map has loops, one lock then closes several doorways, which share a key. If `false`, a lock
    /// may also close off a side room.
    #[export]
    lock_exit: bool,
    /// If `true`, the counts of enemies, treasure, items and gates are for each 1000 floor cells, so
    /// that a larger level holds more. [member lock_count] is not scaled.
    #[export]
    scale_with_area: bool,
    /// The size of the safe zone around the start, in steps from cell to cell. No enemy is placed
    /// within this distance of the start.
    #[export_group(name = "Placement")]
    #[export(range = (0.0, 50.0, 1.0, or_greater))]
    #[init(val = Population::default().safe_distance.into())]
    safe_distance: i64,
    /// How strongly enemies attract treasure to the cells that they guard. Each point of
    /// [member DungeonSpawnEntry.danger] on the route to a cell counts as this many extra steps in
    /// [method DungeonMap.get_score]. At 0, the score is only the distance from the start.
    #[export(range = (0.0, 50.0, 0.1, or_greater))]
    #[init(val = Population::default().danger_weight)]
    danger_weight: f64,
    /// How the cell of the exit is chosen: [constant PICK_DEEPEST] or [constant PICK_WEIGHTED]. The
    /// exit is placed before the enemies, so only the distance from the start counts.
    #[export]
    #[var(hint = ENUM, hint_string = "Deepest,Weighted")]
    exit_pick: i64,
    /// How the cell of each treasure is chosen: [constant PICK_DEEPEST] or
    /// [constant PICK_WEIGHTED].
    #[export]
    #[var(hint = ENUM, hint_string = "Deepest,Weighted")]
    treasure_pick: i64,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonPopulation {
    /// Picks the suitable cell with the highest score. See [method DungeonMap.get_score].
    #[constant]
    const PICK_DEEPEST: i64 = Pick::Deepest as i64;
    /// Picks a suitable cell at random. Cells with a high score are picked often, but not always.
    /// See [method DungeonMap.get_score].
    #[constant]
    const PICK_WEIGHTED: i64 = Pick::Weighted as i64;
}

impl DungeonPopulation {
    /// A copy of the settings. The core checks their ranges.
    pub fn settings(&self) -> Result<Population> {
        self.read().map_err(|error| error.within(Population::NAME))
    }

    fn read(&self) -> Result<Population> {
        let picks = [Pick::Deepest, Pick::Weighted];
        Ok(Population {
            entries: read_entries(&self.entries)?,
            enemy_budget: int("enemy_budget", self.enemy_budget)?,
            treasure_count: int("treasure_count", self.treasure_count)?,
            item_count: int("item_count", self.item_count)?,
            gate_count: int("gate_count", self.gate_count)?,
            lock_count: int("lock_count", self.lock_count)?,
            safe_distance: int("safe_distance", self.safe_distance)?,
            danger_weight: self.danger_weight,
            exit_pick: choice("exit_pick", self.exit_pick, &picks)?,
            treasure_pick: choice("treasure_pick", self.treasure_pick, &picks)?,
            enemies_per_depth: self.enemies_per_depth,
            scale_with_area: self.scale_with_area,
            lock_exit: self.lock_exit,
        })
    }
}
