//! Where the cells of a world are.

use dungeon_core::Cell;
use dungeon_core::map::{ChunkGrid, MAX_WORLD_CELL};
use godot::prelude::*;

use crate::backend::{cell_at, transform_of};

/// Positions are 3D, with the 2D plane as X and Z.
#[derive(Clone, Copy)]
pub struct Space {
    pub grid: ChunkGrid,
    /// The chunk that begins at the world node's position.
    pub origin: Cell,
    /// From positions in the cells of that chunk to the top of the floor, in the world node's space.
    pub floor: Transform3D,
    /// The world node's global transform.
    pub host: Transform3D,
}

impl Space {
    pub fn new(host: &Gd<Node>, grid: ChunkGrid, origin: Cell, floor: Transform3D) -> Self {
        let host = Some(host).filter(|it| it.is_instance_valid()).and_then(transform_of);
        Self { grid, origin: nearest_chunk(grid, origin), floor, host: host.unwrap_or_default() }
    }

    /// The top left cell of `chunk`, counted from that of the origin.
    pub fn corner(&self, chunk: Cell) -> Cell {
        self.grid.corner(chunk) - self.grid.corner(self.origin)
    }

    /// Where the layers of `chunk` are, in the world node's space.
    pub fn offset(&self, chunk: Cell) -> Vector3 {
        self.floor.basis * lifted(self.corner(chunk))
    }

    /// The centre of `cell`. `height` replaces that of the floor.
    pub fn cell_to_global(&self, cell: Cell, height: Option<f32>) -> Vector3 {
        let cell = within_world(cell) - self.grid.corner(self.origin);
        let local = self.floor * (lifted(cell) + Vector3::new(0.5, 0.0, 0.5));
        self.host * Vector3 { y: height.unwrap_or(local.y), ..local }
    }

    pub fn global_to_cell(&self, position: Vector3) -> Cell {
        let to_global = self.host * self.floor;
        // A node with a scale of 0 has all cells in one place.
        let has_area = to_global.basis.determinant().is_normal();
        let cell =
            if has_area { cell_at(to_global.affine_inverse() * position) } else { Cell::default() };
        let corner = self.grid.corner(self.origin);
        within_world(Cell::new(cell.x.saturating_add(corner.x), cell.y.saturating_add(corner.y)))
    }

    /// The cell that `node` stands on, if it is a 2D or 3D node.
    pub fn cell_of(&self, node: &Gd<Node>) -> Option<Cell> {
        Some(self.global_to_cell(transform_of(node)?.origin))
    }
}

/// `chunk`, or the chunk at the end of the world if it lies beyond.
pub fn nearest_chunk(grid: ChunkGrid, chunk: Cell) -> Cell {
    let all = grid.chunks();
    Cell::new(chunk.x.clamp(all.x, all.right() - 1), chunk.y.clamp(all.y, all.bottom() - 1))
}

fn within_world(cell: Cell) -> Cell {
    let [x, y] = [cell.x, cell.y].map(|it| it.clamp(-MAX_WORLD_CELL, MAX_WORLD_CELL));
    Cell::new(x, y)
}

fn lifted(cell: Cell) -> Vector3 {
    Vector3::new(cell.x as f32, 0.0, cell.y as f32)
}
