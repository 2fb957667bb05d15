//! What a population asks of one level, given the level's depth and size.

use std::borrow::Cow;

use super::entry::{Entry, MAX_COUNT};
use super::settings::{ENEMIES, Population};
use crate::Map;
use crate::map::{SpawnKind, Stat};

/// With `scale_with_area`, the counts are those for this many floor cells.
pub const SCALE_CELLS: i64 = 1000;

/// `population` with the counts and weights that hold on `map`.
pub fn for_level<'a>(population: &'a Population, map: &Map) -> Cow<'a, Population> {
    let is_constant = population.enemies_per_depth == 0.0
        && !population.scale_with_area
        && population.entries.iter().all(|it| it.serves(map.depth) && it.weight_per_depth == 0.0);
    if is_constant {
        return Cow::Borrowed(population);
    }
    let entries: Vec<Entry> = population.entries.iter().map(|it| it.at_depth(map.depth)).collect();
    let cells = match population.scale_with_area {
        true => map.stat(Stat::WalkableCells).into(),
        false => SCALE_CELLS,
    };
    let scaled = |count: i32, kinds: &[SpawnKind]| {
        let of_kinds = entries.iter().filter(|entry| kinds.contains(&entry.kind));
        let least = of_kinds.map(|entry| entry.min_count).sum::<i32>().max(count.min(1));
        let count = (i64::from(count) * cells + SCALE_CELLS / 2) / SCALE_CELLS;
        (count.min(MAX_COUNT.into()) as i32).max(least)
    };
    Cow::Owned(Population {
        enemy_budget: scaled(population.enemies_at(map.depth), &ENEMIES),
        treasure_count: scaled(population.treasure_count, &[SpawnKind::Treasure]),
        item_count: scaled(population.item_count, &[SpawnKind::Item]),
        gate_count: scaled(population.gate_count, &[SpawnKind::Gate]),
        entries,
        ..population.clone()
    })
}
