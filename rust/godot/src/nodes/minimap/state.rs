//! What a minimap knows of the current map.

use std::sync::Arc;

use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, Rect};
use godot::prelude::*;

use super::textures::Textures;
use crate::resources::map::DungeonMap;

/// How far a look reaches.
#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    pub radius: i32,
    pub reveals_rooms: bool,
}

pub struct State {
    map: Option<Gd<DungeonMap>>,
    pub fog: Fog,
    pub textures: Textures,
    /// Where the followed node is, or the last look was taken.
    pub eye: Option<Cell>,
    /// The last look of the followed node, which need not be taken again.
    last_look: Option<(Cell, Sight)>,
    /// Whether the revealed cells changed since they were last drawn.
    pub is_changed: bool,
}

impl Default for State {
    fn default() -> Self {
        Self::new(None)
    }
}

impl State {
    fn new(map: Option<Gd<DungeonMap>>) -> Self {
        let fog = Fog::new(map.as_ref().map_or_else(Arc::default, |map| map.bind().map.clone()));
        Self {
            map,
            fog,
            textures: Textures::default(),
            eye: None,
            last_look: None,
            is_changed: true,
        }
    }

    /// Begins again with nothing revealed, if `map` is another one.
    pub fn show(&mut self, map: Option<Gd<DungeonMap>>) {
        if self.map != map {
            let last_look = self.last_look;
            *self = Self::new(map);
            // Until a game has moved its player, they stand where they left the last floor.
            self.last_look = last_look.filter(|&(cell, _)| cell != self.fog.map().start());
        }
    }

    pub fn follow(&mut self, cell: Cell, sight: Sight) {
        self.eye = Some(cell);
        if self.last_look.replace((cell, sight)) != Some((cell, sight)) {
            self.look_from(cell, sight);
        }
    }

    pub fn look_from(&mut self, cell: Cell, sight: Sight) {
        let room = if sight.reveals_rooms { self.fog.enter_room(cell) } else { None };
        for cells in room.into_iter().chain(self.fog.look_from(cell, sight.radius)) {
            self.touch(cells);
        }
    }

    pub fn hide_all(&mut self) {
        *self = Self { eye: self.eye, ..Self::new(self.map.clone()) };
    }

    pub fn touch_all(&mut self) {
        self.touch(self.fog.map().cells().bounds());
    }

    fn touch(&mut self, cells: Rect) {
        self.textures.mark_changed(cells);
        self.is_changed = true;
    }
}
