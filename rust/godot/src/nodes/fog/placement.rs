//! Where the cells of a fog lie in the scene.

use dungeon_core::{Cell, Map, Rect, Result, Size};
use godot::prelude::*;

use crate::backend::{FOOTING, FogBackend};
use crate::world::LoadedWorld;

#[derive(Clone, Copy)]
pub struct Placement {
    /// From a global position to cells, as X and Y. They are counted from the top left of `cells`. Where
    /// storeys lie on top of each other, Z is the height above the first floor, in storeys.
    pub to_cells: Transform3D,
    /// The cells of the level, of its first or only shown storey, or of a window of the world.
    pub cells: Rect,
    pub storeys: Storeys,
}

/// Storeys that lie on top of each other. The default is one storey.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Storeys {
    /// 1 if the next storey is higher, and -1 if it is lower.
    pub way: i32,
    pub last: i32,
    /// The first and the last that the generator shows.
    pub shown: Vector2i,
}

impl Placement {
    pub fn of_level<B: FogBackend>(ground: &Gd<B::Layer>, size: Size) -> Result<Self> {
        let cells = Rect::at(Cell::default(), size);
        Ok(Self { to_cells: B::to_cells(ground)?, cells, storeys: Storeys::default() })
    }

    /// `ground` is that of any storey where they overlap, and else that of storey 0.
    pub fn of_storeys<B: FogBackend>(
        ground: &Gd<B::Layer>,
        map: &Map,
        shown: usize,
    ) -> Result<Self> {
        let flat = Self::of_level::<B>(ground, map.storey_size())?;
        let Some(stack) = map.stack().filter(|_| !B::STOREYS_OVERLAP) else {
            return Ok(Self { cells: flat.cells.moved(map.storey_corner(shown)), ..flat });
        };
        let (last, shown) = (stack.storey_count as i32 - 1, shown as i32);
        let storeys = match stack.goes_up {
            true => Storeys { way: 1, last, shown: Vector2i::new(0, shown) },
            false => Storeys { way: -1, last, shown: Vector2i::new(shown, last) },
        };
        Ok(Self { to_cells: B::to_storeys(ground, map) * flat.to_cells, storeys, ..flat })
    }

    pub fn of_world<B: FogBackend>(world: &LoadedWorld, cells: Rect) -> Result<Self> {
        let space = world.space();
        let Cell { x, y } = cells.top_left() - space.grid.corner(space.origin);
        let floor = space.floor.translated_local(Vector3::new(x as f32, 0.0, y as f32));
        let to_cells = B::to_cells_of_floor(space.host * floor)?;
        Ok(Self { to_cells, cells, storeys: Storeys::default() })
    }

    /// The cells of a node of that `size`, whose middle is at a global `position`.
    pub fn cells_at(&self, position: Vector3, size: Size) -> Rect {
        let middle = self.to_cells * position;
        let first = |middle: f32, side: i32| {
            (middle - (side - 1) as f32 / 2.0).floor().clamp(-1e9, 1e9) as i32
        };
        let first = Cell::new(first(middle.x, size.width), first(middle.y, size.height));
        let own = Rect::at(first, size).intersection(Rect::at(Cell::default(), self.cells.size()));
        let Storeys { way, last, .. } = self.storeys;
        let storey = ((middle.z + FOOTING).floor() * way as f32).clamp(0.0, last as f32) as i32;
        own.moved(self.cells.top_left() + Cell::new(0, storey * self.cells.height))
    }
}
