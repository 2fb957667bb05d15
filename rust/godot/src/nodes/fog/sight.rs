//! What a fog node knows of the current map or world.

use std::sync::atomic::{AtomicU64, Ordering};

use dungeon_core::Cell;
use dungeon_core::fog_of_war::FogOfWar;
use dungeon_core::map::CellReader;
use godot::prelude::*;

use crate::nodes::follow::on_sheet;
use crate::nodes::source::{Current, Identity};
use crate::util::convert;

pub struct Sight {
    /// No other map's fog has this number, in any node.
    pub id: u64,
    pub fog: FogOfWar,
    identity: Identity,
    /// That of the world, as it was last seen.
    revision: Option<u64>,
    /// The last cell of the followed node that was no rock. With storeys, a cell of the sheet.
    pub eye: Option<Cell>,
    /// The look that gave the cells in sight, which need not be taken again.
    last_look: Option<(Cell, u64, Array<Vector2i>)>,
}

impl Default for Sight {
    fn default() -> Self {
        Self::new(FogOfWar::default())
    }
}

impl Sight {
    fn new(fog: FogOfWar) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let (id, identity) = (COUNT.fetch_add(1, Ordering::Relaxed), Identity::default());
        Self { id, fog, identity, revision: None, eye: None, last_look: None }
    }

    pub fn has_terrain(&self) -> bool {
        !self.fog.memory().everywhere().is_empty()
    }

    /// Begins again with nothing revealed, unless `current` is the same level or world.
    pub fn show(&mut self, current: Option<&Current>) {
        let Some(current) = current else {
            if self.has_terrain() {
                *self = Self::default();
            }
            return;
        };
        let (identity, revision) = match current {
            // A baked level stays the same when the game starts it.
            Current::Level(level) if level.is_baked => (Identity::default(), None),
            Current::Level(_) => (current.identity(), None),
            Current::World(world) => (current.identity(), Some(world.revision())),
        };
        let is_same = self.identity == identity
            && (revision.is_some() && self.revision == revision
                || current.with_terrain(|terrain| self.fog.follow(terrain)).is_some());
        if !is_same {
            *self = Self::new(current.with_terrain(FogOfWar::new));
        }
        (self.identity, self.revision) = (identity, revision);
    }

    /// A player who brushes a wall may stand in its cell, and then keeps the last view.
    pub fn move_eye(&mut self, cell: Cell) {
        if !self.fog.memory().is_rock(cell) {
            self.eye = Some(cell);
        }
    }

    /// Brings the cells in sight up to date.
    pub fn look(&mut self, radius: u64, blocked: &Array<Vector2i>) {
        let Some(eye) = self.eye else { return };
        let is_same = |last: &(Cell, u64, Array<Vector2i>)| {
            (last.0, last.1) == (eye, radius) && last.2 == *blocked
        };
        // An edit, a new chunk or a restored save leaves nothing in sight.
        if self.last_look.as_ref().is_some_and(is_same) && self.fog.is_in_sight(eye) {
            return;
        }
        if !self.fog.memory().is_rock(eye) {
            self.fog.look_from(eye, radius, &self.beside(eye, blocked));
            self.last_look = Some((eye, radius, blocked.duplicate_shallow()));
        }
    }

    /// Reveals what is seen from `cell`. The cells in sight stay.
    pub fn reveal_from(&mut self, cell: Cell, radius: u64, blocked: &Array<Vector2i>) {
        self.fog.reveal_from(cell, radius, &self.beside(cell, blocked));
    }

    /// Takes `cells` as cells of the storey that `eye` is on.
    fn beside(&self, eye: Cell, cells: &Array<Vector2i>) -> Vec<Cell> {
        let map = self.fog.memory().level().map(|it| it.original());
        let placed = |cell| map.map_or(cell, |map| on_sheet(map, cell, map.storey_of(eye)));
        cells.iter_shared().map(convert::cell).map(placed).collect()
    }
}
