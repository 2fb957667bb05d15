//! Raises the theme's ceiling over a piece whose walls are higher than the theme's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::art::Painting;
use super::block::{Block, EdgePlace, EdgeSpot};
use super::item_brush::turns_to_face;
use super::kit::KitArt;
use crate::{Cell, Direction, Map};

/// A placed piece whose walls reach above the theme's.
#[derive(Clone, Debug)]
pub struct TallPiece {
    /// Its floor and its walls, without its connectors.
    pub cells: Vec<Cell>,
    /// The cell and the level of each of its own wall meshes.
    pub walls: FxHashSet<(Cell, i32)>,
    /// How many levels its walls have.
    pub height: u8,
}

/// Also builds the theme's wall up to the new ceiling wherever a piece has no wall of its own, as above
/// its doorways.
pub(super) fn raise_ceiling(
    art: &KitArt,
    map: &Map,
    pieces: &[TallPiece],
    painting: &mut Painting<Block>,
) {
    let (low, noise) = (art.wall_height, map.noise(5));
    let heights: FxHashMap<_, _> =
        pieces.iter().flat_map(|it| it.cells.iter().map(|&cell| (cell, it.height))).collect();
    for block in painting.ground.iter_mut().filter(|block| block.level == low) {
        block.level = heights.get(&block.cell).copied().unwrap_or(low);
    }
    let (mut walls, mut ceilings) = (FxHashMap::default(), FxHashMap::default());
    for piece in pieces {
        let is_inside =
            |cell: Cell| !map.is_rock(cell) && heights.get(&cell) >= Some(&piece.height);
        let floor = piece.cells.iter().copied().filter(|&cell| is_inside(cell));
        let sides = floor.flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
        for (cell, side) in sides.filter(|&(cell, side)| !is_inside(cell.step(side))) {
            let (other, turns) = (cell.step(side), turns_to_face(side.opposite()));
            let bare = (low..piece.height).filter(|&it| !piece.walls.contains(&(other, it.into())));
            for level in bare.filter(|_| map.cells().bounds().contains(other)) {
                if let Some(panel) = &art.edge_kit.wall {
                    let spot = if side.is_horizontal() { EdgeSpot::Left } else { EdgeSpot::Top };
                    let edge = Some(EdgePlace { spot, sunk: 1 + u8::from(side.is_horizontal()) });
                    let block = panel.brush.block(cell.max(other), level, turns, noise);
                    painting.edges.push(Block { edge, ..block });
                } else if let Some(brush) = art.wall_kit.straight.as_ref().or(art.wall.as_ref()) {
                    walls.insert((other, level), brush.block(other, level, turns, noise));
                    // A thin wall leaves half of its cell open to the sky.
                    let ceiling = art.ceiling_on(map).filter(|_| !heights.contains_key(&other));
                    ceilings
                        .extend(ceiling.map(|it| (other, it.block(other, piece.height, 0, noise))));
                }
            }
        }
    }
    let has_wall_layer = art.separate_walls || art.has_floor_under_doors();
    if !has_wall_layer {
        painting.ground.retain(|block| !walls.contains_key(&(block.cell, block.level)));
    }
    painting.ground.extend(ceilings.into_values());
    if has_wall_layer { &mut painting.walls } else { &mut painting.ground }
        .extend(walls.into_values());
    for layer in [&mut painting.ground, &mut painting.walls, &mut painting.edges] {
        layer.sort_by_key(|block| (block.cell.y, block.cell.x, block.level));
    }
}
