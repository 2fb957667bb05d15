//! Where one stands in a room that is made of plain meshes.

use std::collections::BTreeMap;

use crate::{Cell, Rect, Size};

/// X, Y and Z of each corner, in cells, with Y upward. Seen from outside, the corners go clockwise.
pub type Triangle = [[f32; 3]; 3];

/// Where a cell is measured. Its very middle often lies on an edge, which two triangles share.
const SPOT: [f32; 2] = [0.503, 0.507];
/// The free space that a floor has above it, in cells.
const HEADROOM: f32 = 0.25;
/// Faces that are closer than this touch.
const TOUCH: f32 = 0.001;

#[derive(Clone, Copy)]
struct Face {
    height: f32,
    looks_up: bool,
}

/// The height of the floor in each cell that has one: of the faces that look up into free space,
/// the nearest to 0. A face that is a whole cell from 0 is a roof or the bottom of a pit.
///
/// ```
/// use dungeon_core::tiling::standing_heights;
/// use dungeon_core::{Cell, Size};
///
/// let flat = |y| [[0.0, y, 0.0], [2.0, y, 0.0], [0.0, y, 2.0]];
/// let (floor, rug, roof) = (flat(0.125), flat(0.25), flat(2.0));
/// let heights = standing_heights(&[floor, rug, roof], Size::new(2, 2));
/// assert_eq!(heights, [(Cell::new(0, 0), 0.25)]);
/// assert_eq!(standing_heights(&[roof], Size::new(2, 2)), []);
/// ```
pub fn standing_heights(triangles: &[Triangle], size: Size) -> Vec<(Cell, f32)> {
    let mut faces = BTreeMap::<Cell, Vec<Face>>::new();
    for triangle in triangles {
        for cell in cells_around(triangle, size).cells() {
            if let Some(face) = face_at(triangle, cell) {
                faces.entry(cell).or_default().push(face);
            }
        }
    }
    faces.into_iter().filter_map(|(cell, mut own)| Some((cell, floor_among(&mut own)?))).collect()
}

fn cells_around(triangle: &Triangle, size: Size) -> Rect {
    let range = |axis: usize, count: i32| {
        let [a, b, c] = triangle.map(|corner| (corner[axis].floor() as i32).min(count - 1).max(0));
        (a.min(b).min(c), a.max(b).max(c))
    };
    let ((left, right), (top, bottom)) = (range(0, size.width), range(2, size.height));
    Rect::spanning(Cell::new(left, top), Cell::new(right, bottom))
}

fn face_at(triangle: &Triangle, cell: Cell) -> Option<Face> {
    let [a, b, c] =
        triangle.map(|[x, y, z]| [x - cell.x as f32 - SPOT[0], y, z - cell.y as f32 - SPOT[1]]);
    // Each corner's share of the spot. All have one sign if the triangle covers the spot.
    let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| from[0] * to[2] - from[2] * to[0]);
    let sum: f32 = areas.iter().sum();
    let shares = areas.map(|area| area / sum);
    let height = shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1];
    (height.is_finite() && shares.iter().all(|&share| share >= 0.0))
        .then_some(Face { height, looks_up: sum > 0.0 })
}

/// Going up, a face that looks down begins a solid, and a face that looks up ends one.
fn floor_among(faces: &mut [Face]) -> Option<f32> {
    let order = |face: &Face| if face.looks_up { face.height } else { face.height - TOUCH };
    faces.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let mut solids = 0_u32;
    let mut floors = Vec::new();
    for (index, face) in faces.iter().enumerate() {
        solids = if face.looks_up { solids.saturating_sub(1) } else { solids + 1 };
        let has_room = faces.get(index + 1).is_none_or(|next| next.height - face.height > HEADROOM);
        if solids == 0 && has_room && face.height.abs() < 1.0 - TOUCH {
            floors.push(face.height);
        }
    }
    floors.into_iter().min_by(|a, b| a.abs().total_cmp(&b.abs()))
}
