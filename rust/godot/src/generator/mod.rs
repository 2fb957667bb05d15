//! The three generator nodes.
//!
//! gdext has no inheritance between Rust classes, so [`interface`] declares the members that they
//! share and forwards each to [`driver`], which sees a node only as a [`Host`].

mod driver;
mod interface;
mod node;
mod node_2d;
mod node_3d;
mod overview;
mod settings;

use dungeon_core::Result;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use self::settings::Settings;
use crate::map::DungeonMap;
use crate::paint::{Medium, Targets};

/// What a generator remembers between calls.
#[derive(Default)]
pub struct State {
    map: Option<Gd<DungeonMap>>,
    last_error: GString,
    /// Whether anybody has asked for a map, so that `generate_on_ready` need not.
    was_asked: bool,
}

/// The members that every generator has.
pub trait Generator: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    fn settings(&self) -> Settings;
    fn state(&mut self) -> &mut State;
}

/// A generator, with what sets it apart from the other two.
pub trait Host: Generator {
    type Medium: Medium;

    /// Where it paints its maps, if it does.
    fn targets(&self) -> Result<Option<Targets<Self::Medium>>>;

    fn theme(&self) -> Option<Gd<<Self::Medium as Medium>::Theme>>;

    /// Runs once in a game, after the scene is ready and `generate_on_ready` has had its turn.
    fn scene_started(_this: &Gd<Self>) {}
}
