//! Tells a designer where a drawn wall was opened.

use crate::generate::carving::Carving;
use crate::generate::job::Job;

pub fn report(carving: &mut Carving, job: &mut Job) {
    let Some(walls) = carving.drawn_walls.take() else { return };
    let opened = walls.and(&carving.open_cells());
    if let Some(first) = opened.cells().next() {
        job.warn_unsaved(format!(
            "DungeonDrawnLayout: a part of text is walled all round, so {} wall cell(s) were opened \
             to reach it, the first at {first}. Draw a door (+) or a gap where the way in should be.",
            opened.count()
        ));
    }
}
