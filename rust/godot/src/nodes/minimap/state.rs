//! What a minimap knows of the current map or world.

use dungeon_core::fog_of_war::{FogMemory, FogOfWar};
use dungeon_core::map::CellReader;
use dungeon_core::{Cell, Rect};
use godot::prelude::Vector2;

use super::source::{Shown, Version};
use super::textures::Textures;
use super::view::View;
use crate::nodes::storey_argument::storey_rect;

/// A view that fits a world shows the loaded chunks within this many cells of the player.
const FITTED_WORLD_RADIUS: i32 = 4096;

/// How far a look reaches.
#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    pub radius: i32,
    pub reveals_rooms: bool,
}

#[derive(Default)]
pub struct State {
    version: Version,
    pub memory: FogMemory,
    pub textures: Textures,
    /// Where the followed node is, or the last look was taken. With storeys, a cell of the sheet.
    pub eye: Option<Cell>,
    /// The last look of the followed node, which need not be taken again.
    last_look: Option<(Cell, Sight)>,
    /// Whether the revealed cells changed since they were last drawn.
    pub is_changed: bool,
    /// The id of the fog that the revealed cells are a copy of, and its count of changes.
    copied: Option<(u64, usize)>,
}

impl State {
    /// Begins again with nothing revealed, unless `shown` is the same as before or a later state of it.
    pub fn show(&mut self, shown: &Shown) {
        let version = shown.version();
        if self.version == version {
            return;
        }
        let follow = || shown.with_terrain(|terrain| self.memory.follow(terrain));
        if let Some(rects) = (self.version.world == version.world).then(follow).flatten() {
            rects.into_iter().for_each(|cells| self.touch(cells));
            (self.version, self.last_look) = (version, None);
            return;
        }
        let memory = shown.with_terrain(FogMemory::new);
        // Until a game has moved its player, they stand where they left the last floor.
        let start = memory.level().map(|map| map.original().start());
        let last_look = self.last_look.filter(|&(cell, _)| start.is_some_and(|it| it != cell));
        *self = Self { version, memory, last_look, is_changed: true, ..Self::default() };
    }

    pub fn follow(&mut self, cell: Cell, sight: Sight) {
        self.eye = Some(cell);
        if self.last_look.replace((cell, sight)) != Some((cell, sight)) {
            self.look_from(cell, sight);
        }
    }

    pub fn look_from(&mut self, cell: Cell, sight: Sight) {
        let room = if sight.reveals_rooms { self.memory.enter_room(cell) } else { None };
        for cells in room.into_iter().chain(self.memory.look_from(cell, sight.radius)) {
            self.touch(cells);
        }
    }

    /// Reveals exactly the cells that `fog` has revealed, if that is of the same map or world.
    pub fn copy(&mut self, fog: &FogOfWar, id: u64) {
        if !self.memory.has_terrain_of(fog.memory()) {
            return;
        }
        if self.copied.is_none_or(|(copied, _)| copied != id) {
            self.hide_all();
        }
        let (_, count) = self.copied.get_or_insert((id, 0));
        for cells in fog.changes_since(count) {
            self.memory.copy_revealed(fog.memory(), cells);
            self.touch(cells);
        }
    }

    /// Goes on with the minimap's own sight, from the cells that were copied.
    pub fn stop_copying(&mut self) {
        self.copied = None;
    }

    pub fn hide_all(&mut self) {
        self.memory.hide_all();
        (self.textures, self.last_look, self.copied) = Default::default();
        self.is_changed = true;
    }

    /// The storey that is drawn: the `given` one, or at -1 that of the eye.
    pub fn storey(&self, given: i64) -> usize {
        let Some(map) = self.memory.level().map(|it| it.original()) else { return 0 };
        let given = usize::try_from(given).map(|it| it.min(map.storey_count() - 1));
        given.unwrap_or_else(|_| self.eye.map_or(0, |eye| map.storey_of(eye)))
    }

    pub fn storey_corner(&self, storey: usize) -> Cell {
        self.memory.level().map(|map| map.original().storey_corner(storey)).unwrap_or_default()
    }

    /// For a control of that `size`. Without a `zoom`, the view fits the storey or the loaded chunks.
    pub fn view(&self, size: Vector2, zoom: Option<f32>, storey: usize) -> View {
        let Self { memory, eye, .. } = self;
        let (middle, anchor, bounds) = match memory.level().map(|it| it.original()) {
            Some(map) => {
                let corner = map.storey_corner(storey);
                let middle = map.in_storey(eye.unwrap_or(map.start())) + corner;
                (middle, corner, storey_rect(memory, storey))
            }
            None => {
                // During a teleport, the loaded chunks lie in two places.
                let middle = eye.unwrap_or(memory.bounds().center());
                let near = Rect::of(middle).grown(FITTED_WORLD_RADIUS);
                (middle, middle, memory.bounds().intersection(near))
            }
        };
        zoom.map_or(View::fitting(size, bounds), |zoom| View::around(size, middle, anchor, zoom))
    }

    pub fn touch_all(&mut self) {
        self.touch(self.memory.everywhere());
    }

    fn touch(&mut self, cells: Rect) {
        self.textures.mark_changed(&self.memory, cells);
        self.is_changed = true;
    }
}
