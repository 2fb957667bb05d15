//! The storeys of a generator's level: where each is, and which are shown.

use dungeon_core::Result;
use dungeon_core::map::EditedMap;
use godot::classes::Engine;
use godot::prelude::*;

use super::baked;
use super::state::{Generator, GeneratorKind, targets, with_state};
use crate::backend::{PaintBackend, StoreyBackend, storey_ground};
use crate::level::{GROUND, Level, StoreyView};
use crate::resources::map::SPAWN_META;
use crate::util::{log, tree};

/// How many spawns are asked for their storey in one frame.
const SPAWNS_IN_FRAME: usize = 128;

type Backend<G> = <G as GeneratorKind>::Backend;
type Layer<G> = Gd<<Backend<G> as PaintBackend>::Layer>;

/// One storey of the current map, which is the empty map if there is none.
pub fn map_of(this: &Gd<impl Generator>, storey: i64) -> Result<EditedMap> {
    let map = with_state(this, |state| state.core_map()).unwrap_or_default();
    map.storey(map.check_storey(storey)?)
}

/// As [`map_of`], for a `method` that logs a wrong storey.
pub fn logged_map_of(this: &Gd<impl Generator>, method: &str, storey: i64) -> Option<EditedMap> {
    log::logged(map_of(this, storey).map_err(|error| error.within(format!("{method}()"))))
}

/// The parent of the grounds of the current level's storeys. A preview's is not the generator's target.
pub fn level_ground<G: Generator>(this: &Gd<G>) -> Option<Layer<G>> {
    let dungeon = with_state(this, |state| state.dungeon());
    let of_level = dungeon.and_then(|dungeon| dungeon.level.as_ref().and_then(Level::ground));
    of_level.or_else(|| Some(targets(this)?.ground()))
}

/// The layer that holds the floor of `map`, which came from [`map_of`].
pub fn ground_of<G: Generator>(this: &Gd<G>, map: &EditedMap) -> Option<Layer<G>> {
    match map.original().as_storey() {
        Some(storey) => storey_ground(&level_ground(this)?, storey.index),
        None => Some(targets(this)?.ground()),
    }
}

/// The storey that is looked at in 2D, and the highest that is shown in 3D. It is 0 on a flat map.
pub fn shown_storey<G: Generator>(this: &Gd<G>) -> usize {
    let (map, visible) = with_state(this, |state| (state.core_map(), state.visible_storey));
    let view = |map: &EditedMap| {
        let ground = map.original().stack().and_then(|_| level_ground(this))?;
        Some(StoreyView::<Backend<G>>::new(ground, map.original(), visible)?.storey)
    };
    map.as_ref().and_then(view).unwrap_or(0)
}

/// As [`show`], at a time when bodies may leave the physics.
pub fn show_soon<G: Generator>(this: &Gd<G>) {
    if !Engine::singleton().is_in_physics_frame() {
        return show(this);
    }
    let this = this.clone();
    tree::defer(move || {
        if this.is_instance_valid() {
            show(&this)
        }
    });
}

/// Shows and hides the storeys and the spawns of the newest level, as `visible_storey` says.
pub fn show<G: Generator>(this: &Gd<G>) {
    with_view(this, |view, level| {
        let spawns: Vec<_> = level.iter().flat_map(|level| level.spawns.nodes()).collect();
        let spawns = [spawns, baked::nodes(this)].concat();
        view.show_grounds();
        let spawns =
            spawns.into_iter().filter(|it| it.is_instance_valid() && it.has_meta(SPAWN_META));
        spawns.for_each(|node| view.show_spawn(node));
    });
}

/// Makes the next level open on the storey of its start. The editor keeps the storey that was picked.
pub fn return_to_start(this: &Gd<impl Generator>, old: &EditedMap) {
    if old.original().stack().is_some() && !Engine::singleton().is_editor_hint() {
        with_state(this, |state| state.visible_storey = state.visible_storey.min(0));
    }
}

/// Whether a spawn can walk between a hidden and a shown storey.
pub fn must_watch_spawns<G: Generator>(this: &Gd<G>) -> bool {
    let hides_storeys = with_state(this, |state| {
        state.visible_storey >= 0
            && state.core_map().is_some_and(|map| map.original().stack().is_some())
    });
    hides_storeys && !Backend::<G>::STOREYS_OVERLAP && !Engine::singleton().is_editor_hint()
}

/// As [`show`], for other spawns in each frame. No signal says that a node has moved.
pub fn watch_spawns<G: Generator>(this: &Gd<G>) {
    if !must_watch_spawns(this) {
        return;
    }
    with_view(this, |view, level| {
        let groups = view.spawn_count().div_ceil(SPAWNS_IN_FRAME).max(1);
        let first = Engine::singleton().get_process_frames() as usize % groups * SPAWNS_IN_FRAME;
        let own = level.iter().flat_map(|it| it.spawns.nodes_of(first..first + SPAWNS_IN_FRAME));
        let baked = baked::nodes(this).into_iter().filter(|it| it.has_meta(SPAWN_META));
        let nodes: Vec<_> = own.chain(baked.skip(first).take(SPAWNS_IN_FRAME)).collect();
        nodes.into_iter().filter(Gd::is_instance_valid).for_each(|node| view.show_spawn(node));
    });
}

/// As [`show`], without the spawns.
pub fn show_grounds<G: Generator>(this: &Gd<G>) {
    with_view(this, |view, _| view.show_grounds());
}

/// As [`show`], for one new spawn.
pub fn show_spawn<G: Generator>(this: &Gd<G>, node: &Gd<Node>) {
    with_view(this, |view, _| view.show_spawn(node.clone()));
}

/// Does nothing for a flat level.
fn with_view<G: Generator>(
    this: &Gd<G>,
    work: impl FnOnce(&StoreyView<Backend<G>>, Option<&Level<Backend<G>>>),
) {
    if !this.is_instance_valid() {
        return;
    }
    let (dungeon, visible) = with_state(this, |state| {
        let newest = state.machine.level().newest().map(|built| built.dungeon.clone());
        (newest.or_else(|| state.dungeon()), state.visible_storey)
    });
    let Some(dungeon) = dungeon else { return };
    let map = dungeon.map().bind().map.original().clone();
    let ground = || match &dungeon.level {
        Some(level) => level.ground(),
        None => targets(this)?.layer(GROUND),
    };
    if let Some(view) = map.stack().and_then(|_| StoreyView::new(ground()?, &map, visible)) {
        work(&view, dungeon.level.as_ref());
    }
}
