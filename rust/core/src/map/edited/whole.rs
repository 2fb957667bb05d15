//! An edited map as a plain one, for the questions that concern all of it.

use std::sync::Arc;

use super::cells::EditedMap;
use crate::Cell;
use crate::map::area::{Area, AreaKind, Areas};
use crate::map::cell_kind::CellKind;
use crate::map::dungeon::Map;
use crate::map::surface::SurfaceTypes;

impl EditedMap {
    /// The map with its edits, and with areas, distances and scores that are measured again. The
    /// first call takes time in proportion to the map, if that is edited.
    ///
    /// Its floor may be in parts, and an area may be in parts or have no cell. Save and paint the
    /// edited map itself, not this one.
    pub fn whole(&self) -> &Arc<Map> {
        if let Some((level, storey)) = self.level.as_ref().zip(self.original.as_storey()) {
            return level.whole().storey_map(storey.index).unwrap_or(&self.original);
        }
        match self.is_edited() {
            true => self.whole.get_or_init(|| Arc::new(self.measure())),
            false => &self.original,
        }
    }

    fn measure(&self) -> Map {
        let old = &*self.original;
        let (mut cells, mut ids) = (old.cells.clone(), old.areas.ids.clone());
        let mut surfaces = old.surfaces.clone();
        surfaces.set_known(SurfaceTypes::of(self.surface_types().to_vec()));
        for (cell, state) in self.edits.iter() {
            cells[cell] = state.kind;
            ids[cell] = state.area.map_or(0, |area| area.0 + 1);
            surfaces.set(cell, state.letter);
        }
        surfaces.drop_unused_types();
        let mut list = old.areas.list.clone();
        list.resize(self.area_count(), Area::empty(AreaKind::Corridor));
        list.iter_mut().for_each(|area| area.on_main_path &= old.chunk().is_some());

        let mut map = Map {
            seed: old.seed,
            depth: old.depth,
            cells,
            surfaces,
            areas: Areas::of_ids(ids, list),
            doors: old.doors.clone(),
            spawns: old.spawns.clone(),
            plan: old.plan.clone(),
            roles: old.roles.clone(),
            names: old.names.clone(),
            warnings: old.warnings.clone(),
            unsaved_warnings: old.unsaved_warnings.clone(),
            dug_areas: self.dug_areas,
            ..Map::default()
        };
        if old.chunk().is_some() {
            return measure_chunk(map);
        }
        map.join_areas_by_stairs();
        map.measure_from(map.start());
        // Doors are painted as they faced when the level began.
        map.doors.clone_from(&old.doors);
        map.measure_scores();
        map.mark_main_path();
        map
    }
}

/// Routes need a closed border, so a chunk is measured with rock around it.
fn measure_chunk(map: Map) -> Map {
    let (bounds, doors) = (map.cells.bounds(), map.doors.clone());
    // Only the start of a world cannot be filled.
    let anchor = map.cells.nearest_where(map.start(), CellKind::is_walkable);
    let mut map = map.reframed(bounds.grown(1));
    if let Some((anchor, chunk)) = anchor.zip(map.plan.chunk.as_mut()) {
        chunk.anchor = Some(anchor + Cell::new(1, 1));
        map.measure_from(map.start());
        map.measure_scores();
    }
    Map { doors, ..map.reframed(bounds.moved(Cell::new(1, 1))) }
}
