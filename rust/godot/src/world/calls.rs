//! What a world does when a script or the engine asks it to change.

use std::rc::Rc;

use dungeon_core::generate::world::World;
use dungeon_core::map::MapEdit;
use dungeon_core::world::WorldChanges;
use dungeon_core::{Cell, Error, Result, refuse, save};
use godot::prelude::*;

use super::looks::Looks;
use super::parents::Parents;
use super::properties::Properties;
use super::state::{WorldNode, read_world, report, shared, stream};
use super::stream::Stream;
use crate::util::cell_list::CellList;
use crate::util::convert::{self, ToEngine};
use crate::util::tree;

const TICK: &str = "_tick_world";

/// The edit that a script asks for.
pub enum Edit {
    Plain(MapEdit),
    Surface(String),
}

pub fn enter_tree<W: WorldNode>(this: &Gd<W>) {
    // A child's `_ready` may start the world, and by then the node takes no new children.
    Parents::of::<W::Backend>(&this.clone().upcast());
    if stream(this).is_some() {
        tree::call_every_frame(&this.callable(TICK));
    }
}

/// The deferred half of `_ready` in a game.
pub fn start<W: WorldNode>(this: &Gd<W>, generate_on_ready: bool) {
    if generate_on_ready && !this.bind().state().has_had_request.get() {
        generate(this);
    }
    if this.is_instance_valid() {
        W::scene_started(this);
    }
}

pub fn tick<W: WorldNode>(this: &Gd<W>) {
    match stream(this).filter(|it| it.is_running() && this.upcast_ref::<Node>().is_inside_tree()) {
        Some(stream) => {
            let following = this.bind().following();
            stream.tick(&following);
        }
        None => tree::stop_calling(&this.callable(TICK)),
    }
}

pub fn generate<W: WorldNode>(this: &Gd<W>) -> bool {
    begin(this, "generate", |this| {
        // The random seed of a running world is used up.
        let drawn = stream(this).map(|_| this.bind().state().random_seed.take());
        let made = read_world(this).and_then(|(properties, world)| {
            new_stream(this, properties, WorldChanges::new(&world), world)
        });
        if let Some(seed) = drawn.filter(|_| made.is_err() && this.is_instance_valid()) {
            this.bind().state().random_seed.set(seed);
        }
        made
    })
}

pub fn load_changes<W: WorldNode>(this: &Gd<W>, text: &GString) -> bool {
    begin(this, "load_changes", |this| {
        save::check_changes_length(text.len())?;
        let (properties, world) = read_world(this)?;
        let changes = WorldChanges::new(&world).read_json(&text.to_string())?;
        new_stream(this, properties, changes, world)
    })
}

pub fn clear<W: WorldNode>(this: &Gd<W>) {
    if report(this, check_change(this, "clear")).is_some() {
        this.bind().state().has_had_request.set(true);
        this.bind().state().random_seed.set(None);
        replace(this, None);
    }
}

/// Shows the chunks around the node in the editor, a few in each frame. An error leaves the last preview.
pub fn preview<W: WorldNode>(this: &Gd<W>) -> Result<()> {
    let properties = Properties { is_preview: true, ..this.bind().properties()? };
    let world =
        shared(this).in_script.during(|| properties.world(properties.settings.fixed_seed()))?;
    let stream = new_stream(this, properties, WorldChanges::new(&world), world)?;
    replace(this, Some(stream.clone()));
    stream.parents.empty();
    Ok(())
}

/// A mistake in the script is logged. A refusal that play can cause only sets the last error.
pub fn edit<W: WorldNode>(this: &Gd<W>, method: &str, cells: CellList, edit: Edit) -> bool {
    let owner = format!("{method}()");
    let read = running(this, method).and_then(|stream| {
        let edit = match edit {
            Edit::Plain(edit) => Ok(edit),
            Edit::Surface(id) => stream.surface_edit(&id),
        };
        let both = cells.read("cells").and_then(|cells| Ok((cells, edit?)));
        Ok((both.map_err(|error| error.within(&owner))?, stream))
    });
    let Some(((cells, edit), stream)) = report(this, read) else { return false };
    match stream.edit(&cells, &edit) {
        Ok(changed) if changed.is_empty() => {}
        Ok(changed) => stream.emit("map_edited", &[convert::cells(changed).to_variant()]),
        Err(refusal) => {
            stream.shared.last_error.replace(refusal.within(owner).to_string());
            return false;
        }
    }
    true
}

pub fn teleport<W: WorldNode>(this: &Gd<W>, cell: Cell) -> bool {
    let following = this.bind().following();
    let teleport = |it: Rc<Stream<_>>| {
        it.teleport(cell, &following).map_err(|error| error.within("teleport()"))
    };
    report(this, running(this, "teleport").and_then(teleport)).is_some()
}

pub fn set_origin<W: WorldNode>(this: &Gd<W>, chunk: Cell) {
    let following = this.bind().following();
    match stream(this).filter(|it| !it.is_preview()) {
        Some(stream) => stream.shift_origin(chunk, &following),
        None => this.bind().state().shared.origin.set(chunk),
    }
}

/// Replaces the world with the one that `make` gives, and paints its first chunks.
fn begin<W: WorldNode>(
    this: &Gd<W>,
    method: &str,
    make: impl FnOnce(&Gd<W>) -> Result<Rc<Stream<W::Backend>>>,
) -> bool {
    if report(this, check_change(this, method)).is_none() {
        return false;
    }
    let made = make(this);
    let message = made.as_ref().err().map(Error::to_string);
    let Some(stream) = report(this, made) else {
        emit(this, "generation_failed", &[message.unwrap_or_default().to_variant()]);
        return false;
    };
    this.bind().state().has_had_request.set(true);
    replace(this, Some(stream.clone()));
    if stream.is_running() {
        let following = this.bind().following();
        stream.take_aim(&following);
        stream.load_at_once();
    }
    stream.emit("generated", &[]);
    if stream.is_running() && !stream.host.is_inside_tree() {
        stream.furnish_if_hurried();
    }
    stream.failed.borrow().is_empty()
}

fn new_stream<W: WorldNode>(
    this: &Gd<W>,
    properties: Properties<W::Backend>,
    changes: WorldChanges,
    world: World,
) -> Result<Rc<Stream<W::Backend>>> {
    // Each step may run a script that frees the node.
    let alive = || this.is_instance_valid().then_some(()).ok_or(Error::Cancelled);
    alive()?;
    let (host, shared) = (this.clone().upcast::<Node>(), shared(this));
    this.bind().following().check(world.grid().0)?;
    let stream = shared.in_script.during(|| {
        world.try_out(&mut ()).and_then(|()| alive())?;
        let looks = Looks::new(properties, &Parents::of::<W::Backend>(&host));
        Stream::new(host, shared.clone(), world, changes, looks)
    })?;
    alive().map(|()| stream.into())
}

fn replace<W: WorldNode>(this: &Gd<W>, new: Option<Rc<Stream<W::Backend>>>) {
    let old = this.bind().state().replace_stream(new.clone());
    if let Some(new) = new {
        new.sort();
        tree::call_every_frame(&this.callable(TICK));
    }
    let Some(old) = old else { return };
    for chunk in old.stop().into_iter().filter(|_| !old.is_preview()) {
        emit(this, "chunk_unloaded", &[chunk.to_engine().to_variant()]);
    }
}

fn emit(this: &Gd<impl WorldNode>, signal: &str, arguments: &[Variant]) {
    if this.is_instance_valid() {
        this.clone().upcast::<Node>().emit_signal(signal, arguments);
    }
}

fn check_change(this: &Gd<impl WorldNode>, method: &str) -> Result<()> {
    if !tree::is_main_thread() {
        refuse!(
            "{method}() was called from a thread. Call it from the main thread: the world makes its \
             chunks on a thread of its own."
        );
    }
    this.bind().state().check_call(method)
}

fn running<W: WorldNode>(this: &Gd<W>, method: &str) -> Result<Rc<Stream<W::Backend>>> {
    check_change(this, method)?;
    match stream(this).filter(|it| !it.is_preview()) {
        Some(stream) => Ok(stream),
        None => refuse!(
            "{method}(): there is no world yet. Call generate() first, or wait for the signal generated."
        ),
    }
}
