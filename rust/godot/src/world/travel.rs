//! Teleports, and shifts of the origin.

use dungeon_core::map::CellReader;
use dungeon_core::world::LoadRange;
use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use super::chunk::Stage;
use super::properties::Following;
use super::space::nearest_chunk;
use super::stream::Stream;
use crate::backend::{WorldBackend, jump_to, transform_of};
use crate::util::convert::ToEngine;

/// Further than this many cells from the origin, a position is too coarse to place a spawn.
const FAR: i32 = 20_000;

impl<B: WorldBackend> Stream<B> {
    /// Begins to load the chunks around `cell`.
    pub fn teleport(&self, cell: Cell, following: &Following) -> Result<()> {
        let (space, grid) = (self.loaded.space(), self.loaded.grid());
        let chunk = grid.chunk_of(cell);
        if !grid.chunks().contains(chunk) {
            refuse!("cell {cell} is outside the world. Use a cell nearer to (0, 0).");
        }
        self.destination.set(Some(cell));
        if self.chunks().iter().all(|it| it.stage.get() != Stage::Ready) {
            self.is_arriving.set(true);
        }
        let is_far = steps(space.corner(chunk)) > FAR && following.origin_shift_distance > 0;
        // No origin serves both places, so the old one goes at once.
        if is_far {
            self.chunks().iter().for_each(|chunk| self.unload(chunk));
            self.leaving.take().iter().for_each(|eraser| eraser.finish());
            self.shift_origin(chunk, following);
        }
        if is_far && self.is_running() {
            self.put(following, cell);
            self.take_aim(following);
            self.load_at_once();
            self.put(following, self.free_cell_near(cell));
        }
        Ok(())
    }

    /// Ends a teleport whose chunks are ready.
    pub(super) fn arrive_if_ready(&self, following: &Following) {
        let Some(cell) = self.destination.get() else { return };
        let grid = self.loaded.grid();
        let is_ready = |place| {
            self.chunk(place).is_some_and(|it| it.stage.get() == Stage::Ready)
                || self.failed.borrow().contains(&place)
        };
        if LoadRange::new(grid, cell, following.radius(grid.0)).wanted().into_iter().all(is_ready) {
            self.destination.set(None);
            self.is_arriving.set(false);
            let cell = self.free_cell_near(cell);
            self.put(following, cell);
            self.chunk(grid.chunk_of(cell)).inspect(|chunk| chunk.level.move_bodies_soon());
            self.emit("teleported", &[cell.to_engine().to_variant()]);
        }
    }

    pub(super) fn shift_origin_if_far(&self, following: &Following) {
        let space = self.loaded.space();
        let follow = following.follow.as_ref().filter(|_| !self.is_preview());
        let Some(chunk) = follow.and_then(|it| space.cell_of(it)).map(|it| space.grid.chunk_of(it))
        else {
            return;
        };
        if (1..=steps(chunk - space.origin).into()).contains(&following.origin_shift_distance) {
            self.shift_origin(chunk, following);
        }
    }

    /// Moves the chunks, the spawned nodes and the followed node, so that `origin` begins at the world node.
    pub fn shift_origin(&self, origin: Cell, following: &Following) {
        let old = self.loaded.space();
        let origin = nearest_chunk(old.grid, origin);
        self.shared.origin.set(origin);
        if origin == old.origin || !self.is_running() {
            return;
        }
        let (space, offset) = (self.loaded.space(), old.host.basis * -old.offset(origin));
        self.leaving.take().iter().for_each(|eraser| eraser.finish());
        let chunks = self.chunks();
        chunks.iter().for_each(|chunk| chunk.place_in(&space));
        let spawns = self
            .loaded
            .spawns
            .all()
            .into_iter()
            .map(|it| it.1)
            .filter(|it| it.get_parent().is_some());
        let mut nodes: Vec<_> =
            spawns.chain(following.follow.clone().filter(Gd::is_instance_valid)).collect();
        // A parent takes its children along, so parents move first, and each node to a place that is known before.
        nodes.sort_by_cached_key(|node| {
            std::iter::successors(node.get_parent(), |it| it.get_parent()).count()
        });
        let places: Vec<_> =
            nodes.iter().filter_map(|it| Some((it, transform_of(it)?.origin + offset))).collect();
        for (node, place) in places.into_iter().filter(|it| it.0.is_instance_valid()) {
            jump_to(node, place);
        }
        chunks.first().inspect(|chunk| chunk.level.move_bodies_soon());
        self.emit("origin_shifted", &[B::position(offset)]);
    }

    /// The global position of the centre of `cell`, on top of the floor.
    pub fn cell_to_global(&self, cell: Cell) -> Vector3 {
        let (place, local) = self.loaded.grid().locate(cell);
        let height = self
            .chunk(place)
            .map(|it| it.level.floor_height(local).unwrap_or(it.look.floor.origin.y));
        self.loaded.space().cell_to_global(cell, height)
    }

    fn put(&self, following: &Following, cell: Cell) {
        if let Some(follow) =
            following.follow.as_ref().filter(|it| it.is_instance_valid() && self.is_running())
        {
            jump_to(follow, self.cell_to_global(cell));
        }
    }

    /// The nearest cell of the same chunk on which one can stand.
    fn free_cell_near(&self, cell: Cell) -> Cell {
        let (place, local) = self.loaded.grid().locate(cell);
        let Some(map) = self.maps.get(place) else { return cell };
        let obstacles = self.obstacles(place);
        let free =
            map.bounds().cells().filter(|it| map.is_walkable(*it) && !obstacles.contains(it));
        free.min_by_key(|it| it.distance_squared(local)).map_or(cell, |it| cell - local + it)
    }

    /// The floor cells of a loaded chunk that decoration or a prop blocks, on the chunk's map.
    pub(super) fn obstacles(&self, place: Cell) -> Vec<Cell> {
        let Some((chunk, map)) = self.chunk(place).zip(self.maps.get(place)) else {
            return Vec::new();
        };
        let mut cells = map.original().obstacle_cells_without(&self.gone_spawns(&map));
        cells.extend(chunk.level.decoration_obstacles().iter().filter(|&&it| !map.was_edited(it)));
        cells.retain(|&cell| map.is_walkable(cell));
        cells
    }
}

/// The larger of the two distances from (0, 0).
fn steps(offset: Cell) -> i32 {
    offset.x.abs().max(offset.y.abs())
}
