//! Measures the faces of a theme's walls, and moves wall decoration onto them.

use dungeon_core::tiling::{HungItem, ItemBrush, KitArt, MeshShape, WallFace};
use dungeon_core::{Direction, Result};
use godot::prelude::*;

use super::fitted_library::FittedLibrary;
use super::kit_fitting::{RawBrush, moved_by};
use crate::util::floor_height::floor_height;

/// A mesh that would reach below the floor hangs at this share of the wall's height.
const HANGING_HEIGHT: f32 = 0.55;
/// As a share of a cell: how far a mesh that stands on the floor may reach into it.
const FOOTING: f32 = 0.05;
/// As a share of a cell: how far mouldings may stand out from a face.
const MOULDING: f32 = 0.125;

pub struct FaceRuler<'a> {
    pub ground: &'a FittedLibrary,
    pub walls: &'a FittedLibrary,
    pub edges: &'a FittedLibrary,
    /// The size of a cell, in the units of the meshes.
    pub cell: Vector3,
}

/// A wall as decoration in its cell meets it, with the face toward +Z.
struct Wall {
    shape: MeshShape,
    /// The Z of the wall's own origin.
    origin: f32,
    floor: f32,
}

impl FaceRuler<'_> {
    /// The faces of the walls of `art`, with each of `brushes` hung on them in `library`.
    pub fn faces(
        &self,
        art: &KitArt,
        brushes: &[RawBrush],
        library: &mut FittedLibrary,
    ) -> Result<[WallFace; 4]> {
        let mut faces = <[WallFace; 4]>::default();
        let mut measured = Vec::new();
        for facing in Direction::ALL {
            let cell = if facing.is_horizontal() { self.cell.x } else { self.cell.z };
            let view = (turns_of_wall(art, facing), cell);
            faces[facing as usize] = match measured.iter().position(|&known| known == view) {
                Some(same) => faces[same].clone(),
                None => self.face(&self.wall(art, view.0, cell), cell, brushes, library)?,
            };
            measured.push(view);
        }
        Ok(faces)
    }

    fn wall(&self, art: &KitArt, turns: u8, cell: f32) -> Wall {
        let (library, brush, origin, share) = match (&art.edge_kit.wall, &art.floor_kit.one_wall) {
            (Some(panel), _) => (self.edges, Some(&panel.brush), cell / 2.0, 0.5),
            (_, Some(brush)) => (self.ground, Some(brush), cell, 1.0),
            _ => (self.walls, art.wall_kit.straight.as_ref().or(art.wall.as_ref()), 0.0, 0.5),
        };
        let shape = brush.map(|brush| library.shape_of(brush, turns)).unwrap_or_default();
        let shape = shape.moved([0.0, 0.0, origin]);
        let [low, high] =
            shape.bounds().unwrap_or([-0.5, 0.5].map(|it| (self.cell * it).to_array()));
        let slab =
            |front: f32| MeshShape::of_box([[-cell, low[1], front - cell], [cell, high[1], front]]);
        let shape = match art.wall_thickness {
            Some(thickness) => slab(origin.min(cell / 2.0) + share * thickness),
            None if shape.face().is_none() => slab(cell / 2.0),
            None => shape,
        };
        let floors = [&art.floor, &art.floor_kit.open, &art.floor_kit.one_wall].into_iter();
        let floor = floors.flatten().flat_map(|brush| brush.item_ids()).find_map(|item| {
            let (item, change) = self.ground.origin_of(item);
            Some(floor_height(&self.ground.source, item.into())? + change.origin.y)
        });
        Wall { shape, origin, floor: floor.unwrap_or(low[1]) }
    }

    fn face(
        &self,
        wall: &Wall,
        cell: f32,
        brushes: &[RawBrush],
        library: &mut FittedLibrary,
    ) -> Result<WallFace> {
        let mut items = Vec::new();
        for raw in brushes {
            let plain = raw.plain(library)?;
            let hung = raw.measured(library, |shape| wall.shift(shape, raw.offset, cell))?;
            let upper = library.changed(&hung, |_| moved_by(Vector3::DOWN * self.cell.y))?;
            let [plain, hung, upper] = [&plain, &hung, &upper].map(ItemBrush::item_ids);
            let quarter_turns = raw.brush.quarter_turns;
            items.extend(plain.zip(hung.zip(upper)).map(|(item, by_level)| HungItem {
                item,
                quarter_turns,
                by_level: by_level.into(),
            }));
        }
        let standout = wall.shape.face().map_or(0.0, |face| face / cell - 0.5);
        Ok(WallFace { standout: (standout * 1000.0).round() as i32, items })
    }
}

impl Wall {
    /// What hangs `shape` on this wall, if `offset` is added afterwards.
    fn shift(&self, shape: MeshShape, offset: Vector3, cell: f32) -> [f32; 3] {
        let (Some([low, high]), Some([_, top]), Some(face)) =
            (shape.bounds(), self.shape.bounds(), self.shape.face())
        else {
            return [0.0; 3];
        };
        let middle = self.floor + HANGING_HEIGHT * (top[1] - self.floor);
        let is_in_floor = low[1] < self.floor - FOOTING * cell;
        let rise = if is_in_floor { middle - low[1].midpoint(high[1]) } else { 0.0 };
        // A mesh that is made for this wall clears its mouldings from the wall's own origin.
        let mouldings = face..=top[2].min(face + MOULDING * cell);
        let depth = match mouldings.contains(&(low[2] + self.origin)) {
            true => self.origin,
            false => {
                let raised = shape.moved([offset.x, rise + offset.y, 0.0]);
                raised.distance_to_touch(&self.shape).unwrap_or(face - low[2])
            }
        };
        // A flat picture would flicker in the face itself.
        [0.0, rise, depth.max(face + MeshShape::sheet_gap(cell) - high[2])]
    }
}

/// How a wall is turned, as decoration that faces that way sees it.
fn turns_of_wall(art: &KitArt, facing: Direction) -> u8 {
    match facing {
        _ if art.edge_kit.is_used() || art.floor_kit.one_wall.is_some() => 0,
        Direction::Down | Direction::Right if art.wall_kit.is_used() => 0,
        _ if art.wall_kit.is_used() => 2,
        _ => (facing as u8 + 3) % 4,
    }
}
