//! Shows an edit in a level: its cells, its pieces and its navigation.

use dungeon_core::map::{EditResult, EditedMap};
use dungeon_core::tiling::PieceArt;
use dungeon_core::{Cell, Result, refuse};

use super::navigation_parts::RegionParts;
use super::shown::Level;
use super::targets::{DECORATION, GROUND, SURFACE_ART};
use crate::backend::Backend;

impl<B: Backend> Level<B> {
    /// Refuses an edit of `cells` that this level cannot show.
    pub fn check_edit(&self, cells: &[Cell]) -> Result<()> {
        if !self.has_targets() {
            refuse!("a target of the level was freed. Call generate() or apply() first.");
        }
        self.piece_looks.check_editable(&self.map, cells)
    }

    /// Whether [`Self::show_edit`] is under way, and has run a script.
    pub fn is_being_edited(&self) -> bool {
        self.is_being_edited.get() || self.storeys.iter().any(Self::is_being_edited)
    }

    /// Writes only the cells that look different after `edit`, which was made to `old`.
    pub fn show_edit(&self, old: &EditedMap, edit: &EditResult) -> Result<()> {
        if let Some(storey) = self.storeys.get(edit.storey) {
            let own = EditResult { map: edit.map.storey(edit.storey)?, storey: 0, ..edit.clone() };
            storey.show_edit(&old.storey(edit.storey)?, &own)?;
            let corner = self.map.storey_corner(edit.storey);
            let cells: Vec<_> = edit.cells.iter().map(|&cell| cell + corner).collect();
            self.is_being_edited.set(true);
            self.edit_navigation(&edit.map, &cells);
            self.is_being_edited.set(false);
            return Ok(());
        }
        let (art, looks, new) = (&*self.theme.art, &self.piece_looks, &edit.map);
        let cells = [&edit.cells[..], &edit.walls].concat();
        let patches = looks.repaint(art, new, &cells)?;
        let pieces = looks.repaint_pieces(art, old, &cells)?;
        let pieces = pieces.into_iter().zip(looks.repaint_pieces(art, new, &cells)?);
        if !self.painter.knows_cells() {
            self.painter.assume(looks.paint_edited(art, old)?.0);
        }

        self.is_being_edited.set(true);
        if new.surface_types().len() != old.surface_types().len() {
            let is_needed = patches.iter().any(|patch| !patch.painting.surface_art.is_empty());
            let ground = self.painter.layer(GROUND).cells.borrow();
            let fitting = self.theme.surface_art(new, &ground.all(), is_needed);
            drop(ground);
            self.painter.refit(SURFACE_ART, fitting);
        }
        for patch in patches {
            for (target, painted) in patch.painting.layers().into_iter().enumerate() {
                match target {
                    DECORATION => self.remove_decoration(new, &patch.cells),
                    _ => self.painter.repaint(target, &patch.cells, painted),
                }
            }
        }
        pieces.for_each(|(old, new)| self.pieces.change(&old, new));
        self.decorations.remove_lost(new, &cells);
        self.edit_navigation(new, &edit.cells);
        self.is_being_edited.set(false);
        Ok(())
    }

    /// Whether [`Self::update_navigation`] has work, now or in a later frame.
    pub fn has_navigation_parts(&self) -> bool {
        self.region_parts.try_borrow().is_ok_and(|parts| parts.is_some()) && self.region().is_some()
            || self.storeys.iter().any(Self::has_navigation_parts)
    }

    /// Call it once a frame.
    pub fn update_navigation(&self) {
        self.storeys.iter().for_each(Self::update_navigation);
        let Some(region) = self.region().filter(|_| !self.is_being_edited.replace(true)) else {
            return;
        };
        self.region_parts.borrow_mut().iter_mut().for_each(|parts| parts.update(region.clone()));
        self.is_being_edited.set(false);
    }

    fn remove_decoration(&self, map: &EditedMap, cells: &[Cell]) {
        let decoration = self.painter.layer(DECORATION).cells.borrow();
        let painted = cells.iter().flat_map(|&cell| decoration.at(cell));
        let kept: Vec<_> =
            painted.filter(|it| !self.theme.art.loses_decoration(it, map)).copied().collect();
        drop(decoration);
        self.painter.repaint(DECORATION, cells, &kept);
    }

    fn edit_navigation(&self, map: &EditedMap, cells: &[Cell]) {
        let Some(ground) = self.ground() else { return };
        let mut parts = self.region_parts.borrow_mut();
        if let Some(source) = self.navigation_source.take() {
            *parts = Some(RegionParts::new(source, B::mesh_plane(&ground, &self.map)));
        }
        parts.iter_mut().for_each(|parts| parts.edit(map, cells, self.region()));
        self.settling.note_edit(self.has_navigation);
    }
}
