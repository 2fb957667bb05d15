//! What a world does when a script digs, fills or lays a surface.

use std::collections::BTreeSet;

use dungeon_core::map::{EditResult, MapEdit};
use dungeon_core::{Cell, Rect, Result, refuse};

use super::chunk::Chunk;
use super::stream::Stream;
use crate::backend::WorldBackend;

impl<B: WorldBackend> Stream<B> {
    /// The edit that lays the surface `id`, or removes surfaces if `id` is empty.
    pub fn surface_edit(&self, id: &str) -> Result<MapEdit> {
        match id {
            "" => Ok(MapEdit::RemoveSurface),
            id => Ok(MapEdit::SetSurface(self.maps.world.surface_types().named(id)?.clone())),
        }
    }

    /// Changes all of `cells`, or refuses and changes none. Returns the cells that changed, row by row.
    pub fn edit(&self, cells: &[Cell], edit: &MapEdit) -> Result<Vec<Cell>> {
        if self.chunks().iter().any(|chunk| chunk.level.is_being_edited()) {
            refuse!("another edit is being painted. Wait for the signal map_edited.");
        }
        let results = self.loaded.cells().edit(cells, edit)?;
        let chunk = |place| self.chunk(place).expect("a loaded chunk has nodes");
        for (place, result) in &results {
            self.check(&chunk(*place), result)
                .map_err(|error| error.within(format!("in chunk {place}")))?;
        }
        let (mut changed, mut near) = (Vec::new(), BTreeSet::new());
        for (place, EditResult { map, cells, .. }) in results {
            self.maps.replace(place, &map);
            self.loaded.insert(place, map, chunk(place).warnings.clone());
            changed.extend(cells.into_iter().map(|cell| cell + self.loaded.grid().corner(place)));
            near.extend(Rect::of(place).grown(1).cells());
        }
        near.into_iter()
            .filter_map(|place| self.chunk(place))
            .for_each(|chunk| self.show_edits(&chunk));
        changed.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(changed)
    }

    fn check(&self, chunk: &Chunk<B>, result: &EditResult) -> Result<()> {
        let live = self.loaded.spawns.of_chunk(chunk.place);
        let has_node = |&index: &usize| {
            chunk.level.spawns.has(index) || live.iter().any(|it| it.0.index == index)
        };
        if let Some(index) = result.map.buried_spawns().find(has_node) {
            let cell = result.map.original().spawns()[index].cell();
            refuse!("cell {cell} is the place of spawn {index}. Free the spawn's node first.");
        }
        chunk.level.check_edit(&result.cells)
    }
}
