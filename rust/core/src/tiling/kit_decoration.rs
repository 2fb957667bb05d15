//! Turns 3D decoration away from the walls, and hangs it on their faces.

use super::block::Block;
use super::decoration::{Placed, SceneDecoration};
use super::item_brush::{ItemBrush, turns_to_face};
use crate::base::random::Noise;
use crate::{Cell, Direction, Map};

/// One side of a theme's walls, as it was measured.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WallFace {
    /// See [`SceneDecoration::standout`].
    pub standout: i32,
    pub items: Vec<HungItem>,
}

/// An item of a decoration's brush, and its copies that touch a face from the wall's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HungItem {
    pub item: u16,
    /// Those of the brush.
    pub quarter_turns: u8,
    /// A GridMap holds one mesh in a cell. So the second face of a thin wall gets a copy that is
    /// painted one level higher, and reaches down from there.
    pub by_level: [u16; 2],
}

/// The meshes and the scenes of `scattered`. `face_of` gives the side of the wall at a cell that
/// points in a direction. With `hangs_all`, nothing may stay inside a wall's cell.
pub(super) fn decorate<'a>(
    scattered: &[Placed<ItemBrush>],
    map: &Map,
    hangs_all: bool,
    face_of: impl Fn(Cell, Direction) -> &'a WallFace,
) -> (Vec<Block>, Vec<SceneDecoration>) {
    let (noise, spin) = (map.noise(1), map.noise(2));
    let (mut blocks, mut scenes) = (Vec::<Block>::new(), Vec::new());
    for &Placed { cell, face, rule } in scattered {
        let facing = face.unwrap_or_else(|| facing_of(map, cell, spin));
        let is_on_face = face.is_some() || hangs_all && map.is_rock(cell);
        let face = is_on_face.then(|| face_of(cell, facing));
        let standout = face.map_or(0, |face| face.standout);
        scenes.extend(rule.scene.map(|scene| SceneDecoration {
            cell,
            facing,
            is_on_face,
            standout,
            scene,
        }));
        let Some(brush) = rule.brush else { continue };
        let level = blocks.iter().rev().take_while(|block| block.cell == cell).count();
        let block = brush.block(cell, level as u8, turns_to_face(facing), noise);
        let mut hung = face.iter().flat_map(|face| &face.items);
        match hung.find(|it| (it.item, it.quarter_turns) == (block.item, brush.quarter_turns)) {
            Some(hung) => {
                blocks.extend(hung.by_level.get(level).map(|&item| Block { item, ..block }))
            }
            None => blocks.extend((level == 0).then_some(block)),
        }
    }
    (blocks, scenes)
}

/// Decoration faces away from an adjacent wall, and faces a random direction elsewhere.
fn facing_of(map: &Map, cell: Cell, spin: Noise) -> Direction {
    let faces_floor = |&way: &Direction| {
        !map.is_rock(cell.step(way))
            && (map.is_rock(cell) || map.is_rock(cell.step(way.opposite())))
    };
    Direction::ALL
        .into_iter()
        .find(faces_floor)
        .unwrap_or_else(|| Direction::Down.turned(4 - spin.below(4, cell) as i32))
}
