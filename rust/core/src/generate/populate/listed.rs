//! Spawns that a drawing lists, which take the place of the population's own.

use std::collections::BTreeMap;

use super::checks;
use super::enemies;
use super::entry::Entry;
use super::rooms::Contents;
use super::settings::Population;
use crate::base::grid::BitGrid;
use crate::map::spawn_line::SpawnLine;
use crate::map::{Spawn, SpawnKind};
use crate::{CellKind, Error, Map, Result};

/// Adds exactly the spawns of `lines`, and measures the map. `contents` and `population` supply only
/// the entries.
pub fn place(
    map: &mut Map,
    lines: &[SpawnLine],
    contents: &Contents,
    population: Option<&Population>,
) -> Result<()> {
    let entries = population.iter().flat_map(|population| population.entries.iter().enumerate());
    let entries: Vec<_> = entries.map(|(index, entry)| (entry.id_at(index), entry)).collect();
    let first_entries =
        SpawnKind::ALL.map(|kind| entries.iter().find(|(_, entry)| entry.kind == kind));
    let mut vacant = BitGrid::of(&map.cells, CellKind::is_walkable);
    for line in lines {
        let SpawnLine { kind, rect, facing, lock_id, is_obstacle, .. } = *line;
        checks::claim(rect, map, &mut vacant)
            .and_then(|()| checks::check_fields(kind, lock_id.is_some(), is_obstacle))
            .map_err(|error| with_remedy(error.within(format!("the spawn \"{line}\""))))?;
        let first_id = first_entries[kind as usize].map_or(kind.default_id(), |(id, _)| id);
        let entry_id = line.entry_id.clone().unwrap_or_else(|| first_id.into());
        let area = map.areas.id_of_walkable(rect.top_left());
        map.spawns.push(Spawn { kind, entry_id, rect, facing, area, lock_id, is_obstacle });
    }
    checks::check_lock_count(&map.spawns).map_err(with_remedy)?;
    checks::check_all(&map.spawns, map).map_err(with_remedy)?;

    map.measure_from(map.start());
    map.mark_main_path();
    if let Some(population) = population {
        let mut entries: BTreeMap<_, _> =
            entries.iter().map(|(id, it)| (id.as_str(), *it)).collect();
        let of_roles = contents.roles.iter().flat_map(|role| &role.entries);
        entries.extend(of_roles.map(|entry| (entry.id.as_str(), entry)));
        let mut dangers = vec![0; map.areas.count()];
        for enemy in map.spawns.iter().filter(|spawn| spawn.kind.is_enemy()) {
            let default = Entry::default_for(enemy.kind);
            let entry = entries.get(&*enemy.entry_id).copied().unwrap_or(&default);
            dangers[enemies::guarded_area(map, enemy.rect).index()] +=
                enemies::hundredths(entry.danger);
        }
        enemies::set_danger_costs(map, dangers, population);
    }
    map.measure_scores();
    Ok(())
}

fn with_remedy(cause: Error) -> Error {
    Error::Refused(format!("text: {cause}. Change the drawing or its [spawns] section."))
}
