//! Finds roles that cannot be served, and graphs that cannot be built, at depths that the preview
//! does not show.

use std::collections::BTreeSet;
use std::sync::Arc;

use dungeon_core::Error;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::run::{Floor, Parts};

use crate::generator::settings::{DepthSettings, Settings};
use crate::layouts;
use crate::resources::modifier::ModifierList;

/// Each refusal that some depth from 1 on would give, with the first such depth. Where floors
/// overlap, every pair of a layout and a list of roles that a seed could pick is checked.
pub fn refusals(settings: &Settings) -> Vec<(i64, Error)> {
    let floors = settings.core_floors();
    let edges = floors.iter().flat_map(|it| [it.min_depth, it.max_depth.saturating_add(1)]);
    let depths: BTreeSet<i64> = edges.chain([1]).filter(|&depth| depth >= 1).collect();
    let (mut checked, mut refusals) = (BTreeSet::new(), Vec::<(i64, Error)>::new());
    for depth in depths {
        for layout in choices(&floors, depth, |sets| sets.layout) {
            for room_roles in choices(&floors, depth, |sets| sets.room_roles) {
                if !checked.insert((layout, room_roles)) {
                    continue;
                }
                let mut chosen =
                    settings.of_floors(Parts { layout, room_roles, ..Parts::default() });
                chosen.modifiers = ModifierList::default();
                chosen.skip_scripts_without_tool();
                let error = refusal(DepthSettings { population: None, ..chosen }, depth);
                let is_new = |error: &Error| refusals.iter().all(|(_, known)| known != error);
                refusals.extend(error.filter(is_new).map(|error| (depth, error)));
            }
        }
    }
    refusals
}

/// The floors that may supply a resource at `depth`, or else `None` for the generator.
fn choices(floors: &[Floor], depth: i64, is_set: fn(Parts<bool>) -> bool) -> Vec<Option<usize>> {
    let supplies = |it: &Floor| is_set(it.sets) && it.serves(depth) && it.weight > 0.0;
    let found: Vec<_> = (0..floors.len()).filter(|&it| supplies(&floors[it])).map(Some).collect();
    if found.is_empty() { vec![None] } else { found }
}

fn refusal(chosen: DepthSettings, depth: i64) -> Option<Error> {
    if chosen.roles.is_empty() {
        chosen.layout.0.as_ref().filter(|layout| layout.is_class("DungeonGraphLayout"))?;
        let check = |layout: Arc<dyn Layout>| {
            layout.room_rules(&[]).map_err(|error| error.within(layout.name()))
        };
        return layouts::read(&chosen.layout).and_then(check).err();
    }
    chosen.request(0, depth).and_then(|request| request.check_roles()).err()
}
