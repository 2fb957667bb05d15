//! The meshes that join a storey to those above and below it.
//!
//! ```text
//!   |         |       railings
//! ==]         [====   the higher storey's floor
//!   ]      __/[       rims close the gap between two storeys
//! --    __/    ----   ceiling
//!    __/
//! ==/==============   the lower storey's floor
//! ```

use super::art::Painting;
use super::block::{Block, EdgePlace, EdgeSpot};
use super::item_brush::{ItemBrush, turns_to_face};
use crate::base::grid::BitGrid;
use crate::map::{Storey, Surface};
use crate::{Cell, Direction, Map};

/// Each mesh has its final size. All but `underside` go into the layer of the edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StairKit {
    /// A whole stair, which rises toward -Z from the cell of its origin.
    pub stair: ItemBrush,
    /// It lies like a [`Panel`](super::Panel), as do the rims.
    pub railing: ItemBrush,
    /// It hangs from the edge of an opening.
    pub rim: ItemBrush,
    /// The rim where an opening meets rock.
    pub wall_rim: ItemBrush,
    /// The ceiling under another storey, for a theme without one.
    pub underside: ItemBrush,
}

impl StairKit {
    /// Adds the stairs, railings and rims of `map` to the blocks of the edges.
    pub(super) fn add(&self, map: &Map, storey: &Storey, edges: &mut Vec<Block>) {
        let noise = map.noise(4);
        let mut add = |brush: &ItemBrush, cell: Cell, facing, spot, sunk| {
            let edge = Some(EdgePlace { spot, sunk });
            let block = Block { edge, ..brush.block(cell, 0, turns_to_face(facing), noise) };
            edges.extend(map.cells().bounds().contains(cell).then_some(block));
        };
        for end in storey.stairs.iter().filter(|end| end.leads_up) {
            add(
                &self.stair,
                end.landing.step(end.facing),
                end.facing.opposite(),
                EdgeSpot::Middle,
                0,
            );
        }
        for (cell, _) in map.surfaces().iter().filter(|&(cell, _)| is_hole(map, cell)) {
            for side in Direction::ALL.into_iter().filter(|&side| !is_hole(map, cell.step(side))) {
                let other = cell.step(side);
                let spot = if side.is_horizontal() { EdgeSpot::Left } else { EdgeSpot::Top };
                let owner = cell.max(other);
                let rim = if map.is_rock(other) { &self.wall_rim } else { &self.rim };
                add(rim, owner, side.opposite(), spot, EdgePlace::MOST_SUNK);
                if !map.is_rock(other) && storey.stairs.iter().all(|end| end.landing != other) {
                    // Two railings overlap at a corner, where their tops would flicker.
                    add(&self.railing, owner, side, spot, u8::from(side.is_horizontal()));
                }
            }
        }
        edges.sort_by_key(|block| (block.cell.y, block.cell.x));
    }
}

/// Whether `cell` has no floor, because a stair comes up there or a hall is open.
fn is_hole(map: &Map, cell: Cell) -> bool {
    map.surface(cell).is_some_and(|it| it.id == Surface::STAIR_DOWN || it.id == Surface::OPENING)
}

/// Removes the floor from the holes of `storey`, and the ceiling at that level from under those above.
pub(super) fn cut_holes(map: &Map, storey: &Storey, ceiling: u8, painting: &mut Painting<Block>) {
    let mut open_above = BitGrid::new(map.size());
    storey.open_above.iter().for_each(|&rect| open_above.fill(rect, true));
    painting.ground.retain(|&Block { cell, level, .. }| {
        !(level == 0 && is_hole(map, cell) || level == ceiling && open_above.get(cell))
    });
    let is_of_stack = |cell| map.surface(cell).is_some_and(|it| Surface::is_of_stack(&it.id));
    painting.surface_art.retain(|block| !is_of_stack(block.cell));
}
