//! Measures the meshes of a kit: where a wall's face is, and where a doorway is open.

use super::standing::Triangle;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;
/// How many rays along each side of a mesh look for its faces.
const RAYS: usize = 11;
/// As a share of a cell: a distance that nobody sees, but that keeps two faces from flickering.
const HAIR: f32 = 0.004;
/// As a share of a cell: how far ornaments may move the middle of a mesh.
const ORNAMENT: f32 = 0.1;

/// The least and the greatest X, Y and Z.
pub type Bounds = [[f32; 3]; 2];

/// The triangles of a mesh that runs along X and faces +Z. Lengths are in the mesh's own units.
///
/// ```
/// use dungeon_core::tiling::MeshShape;
///
/// // A wall whose origin is at its left end.
/// let wall = MeshShape::of_box([[0.0, 0.0, -0.25], [4.0, 3.0, 0.25]]);
/// assert_eq!(wall.panel_shift(4.0), [-2.0, 0.0, 0.0]);
/// assert_eq!(wall.face(), Some(0.25));
/// assert_eq!(wall.moved([-2.0, 0.0, 0.0]).opening(4.0, [0.5, 1.5]), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct MeshShape(pub Vec<Triangle>);

impl MeshShape {
    pub fn of_box(bounds: Bounds) -> Self {
        let side = |(axis, end): (usize, usize)| {
            let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[u, v]| {
                std::array::from_fn(|own| bounds[[end, u, v][(own + 3 - axis) % 3]][own])
            });
            [[a, b, c], [a, c, d]]
        };
        Self([X, Y, Z].into_iter().flat_map(|axis| [(axis, 0), (axis, 1)]).flat_map(side).collect())
    }

    #[must_use]
    pub fn moved(mut self, by: [f32; 3]) -> Self {
        for corner in self.0.iter_mut().flatten() {
            *corner = [X, Y, Z].map(|axis| corner[axis] + by[axis]);
        }
        self
    }

    /// `None` without triangles.
    pub fn bounds(&self) -> Option<Bounds> {
        bounds_of(self.0.iter().flatten().copied())
    }

    /// The bounds of what lies between two heights.
    pub fn bounds_between(&self, heights: [f32; 2]) -> Option<Bounds> {
        bounds_of(self.parts_between(heights).flatten())
    }

    /// The Z of most of the front, whatever mouldings stand out from it.
    pub fn face(&self) -> Option<f32> {
        median(self.depths().map(|(_, [_, front])| front))
    }

    /// Whether it is only a front, with no back.
    pub fn is_sheet(&self, cell: f32) -> bool {
        let thickness = median(self.depths().map(|(_, [back, front])| front - back));
        thickness.is_some_and(|thickness| thickness <= 2.0 * HAIR * cell)
    }

    /// How far the back of a sheet must lie behind it.
    pub fn sheet_gap(cell: f32) -> f32 {
        HAIR * cell
    }

    /// What puts the middle of a pillar at its origin.
    pub fn pillar_shift(&self, cell: f32) -> [f32; 3] {
        self.bounds().map_or([0.0; 3], |it| [centring(it, X, cell), 0.0, centring(it, Z, cell)])
    }

    /// What puts a panel on an edge whose middle is at the origin.
    pub fn panel_shift(&self, cell: f32) -> [f32; 3] {
        let back = median(self.depths().map(|(_, [back, _])| back));
        let (Some(bounds), Some(face), Some(back)) = (self.bounds(), self.face(), back) else {
            return [0.0; 3];
        };
        let (hair, half) = (HAIR * cell, cell / 2.0);
        let depth = if self.is_sheet(cell) {
            // Anywhere else, two sheets would leave a gap at a corner.
            -face
        } else {
            let is_on_edge = (bounds[0][Z] - hair..=bounds[1][Z] + hair).contains(&0.0);
            let rough = if is_on_edge { 0.0 } else { -((face + back) / cell).round() * half };
            // The edge must run inside, or one panel's end would flicker in the face of the next.
            rough.min(-back - hair).max(hair - face)
        };
        [centring(bounds, X, cell), 0.0, depth]
    }

    /// From which X to which the widest gap between two jambs reaches, between two heights.
    pub fn opening(&self, cell: f32, heights: [f32; 2]) -> Option<[f32; 2]> {
        let mut spans: Vec<_> = self.parts_between(heights).map(|[a, b]| [a[X], b[X]]).collect();
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut reached, mut widest) = (-cell / 2.0, [0.0; 2]);
        for [from, to] in spans.into_iter().chain([[cell / 2.0; 2]]) {
            let from = from.min(cell / 2.0);
            if from - reached > widest[1] - widest[0] {
                widest = [reached, from];
            }
            reached = reached.max(to);
        }
        (widest[1] - widest[0] > ORNAMENT * cell).then_some(widest)
    }

    /// How far along Z this mesh must move to touch the front of `wall` without cutting into it.
    /// `None` if no part of it lies before the wall.
    pub fn distance_to_touch(&self, wall: &Self) -> Option<f32> {
        let needed = |([x, y], [back, _]): ([f32; 2], [f32; 2])| Some(wall.depth(x, y)?[1] - back);
        let by_rays = self.depths().filter_map(needed).reduce(f32::max)?;
        // A thin bracket may lie between the rays.
        Some(by_rays.max(wall.face()? - self.bounds()?[0][Z]))
    }

    /// The bounds of the steps of a stair that rises toward -Z, without its railings, and how much
    /// higher its -Z half is than the other. `None` if nothing lies on its middle line.
    pub fn stair_bounds(&self) -> Option<(Bounds, f32)> {
        const STEPS: usize = 64;
        let [mut low, mut high] = self.bounds()?;
        let from_above = Self(self.0.iter().map(|it| it.map(|[x, y, z]| [x, z, y])).collect());
        let (x, step) = (low[X] + (high[X] - low[X]) * 0.503, (high[Z] - low[Z]) / STEPS as f32);
        let places = (0..STEPS).map(|index| low[Z] + step * (index as f32 + 0.5));
        let tops: Vec<_> = places.filter_map(|z| Some((z, from_above.depth(x, z)?[1]))).collect();
        (low[Z], high[Z]) = (tops.first()?.0 - step / 2.0, tops.last()?.0 + step / 2.0);
        high[Y] = tops.iter().map(|top| top.1).reduce(f32::max)?;
        let pairs = tops.iter().zip(tops.iter().rev()).take(tops.len() / 2);
        Some(([low, high], pairs.map(|(back, front)| back.1 - front.1).sum::<f32>() / STEPS as f32))
    }

    /// The X and Y of each ray that meets the mesh, with the least and the greatest Z on it.
    fn depths(&self) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
        let [low, high] = self.bounds().unwrap_or_default();
        // A ray in the very middle of its strip would often run along an edge.
        let at = move |axis: usize, ray: usize| {
            low[axis] + (high[axis] - low[axis]) * (ray as f32 + 0.513) / RAYS as f32
        };
        let rays = (0..RAYS * RAYS).map(move |ray| [at(X, ray % RAYS), at(Y, ray / RAYS)]);
        rays.filter_map(|[x, y]| Some(([x, y], self.depth(x, y)?)))
    }

    fn depth(&self, x: f32, y: f32) -> Option<[f32; 2]> {
        let hit = |&[a, b, c]: &Triangle| {
            let area = |p: [f32; 3], q: [f32; 3]| (p[X] - x) * (q[Y] - y) - (p[Y] - y) * (q[X] - x);
            let areas = [area(b, c), area(c, a), area(a, b)];
            let is_inside = areas[0] * areas[1] >= 0.0
                && areas[1] * areas[2] >= 0.0
                && areas[2] * areas[0] >= 0.0;
            let sum = areas[0] + areas[1] + areas[2];
            let z = a[Z] + (areas[1] * (b[Z] - a[Z]) + areas[2] * (c[Z] - a[Z])) / sum;
            (is_inside && sum.abs() > 1e-9 && z.is_finite()).then_some([z, z])
        };
        self.0.iter().filter_map(hit).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The bounds of each triangle's part between two heights.
    fn parts_between(&self, [low, high]: [f32; 2]) -> impl Iterator<Item = Bounds> {
        let crossing = |a: [f32; 3], b: [f32; 3], height: f32| {
            let share = (height - a[Y]) / (b[Y] - a[Y]);
            (0.0..=1.0)
                .contains(&share)
                .then(|| [X, Y, Z].map(|it| a[it] + (b[it] - a[it]) * share))
        };
        self.0.iter().filter_map(move |&[a, b, c]| {
            let inside = [a, b, c].into_iter().filter(|corner| (low..=high).contains(&corner[Y]));
            let sides = [(a, b), (b, c), (c, a)].into_iter();
            let cuts = sides.flat_map(|(a, b)| [crossing(a, b, low), crossing(a, b, high)]);
            bounds_of(inside.chain(cuts.flatten()))
        })
    }
}

/// Kits put an origin at a whole number of half cells from the middle, or else anywhere.
fn centring([low, high]: Bounds, axis: usize, cell: f32) -> f32 {
    let middle = (low[axis] + high[axis]) / 2.0;
    let regular = (middle * 2.0 / cell).round() * cell / 2.0;
    let allowed = ORNAMENT * cell.min(high[axis] - low[axis]);
    0.0 - if (middle - regular).abs() <= allowed { regular } else { middle }
}

fn bounds_of(points: impl Iterator<Item = [f32; 3]>) -> Option<Bounds> {
    points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| {
        [[X, Y, Z].map(|it| low[it].min(point[it])), [X, Y, Z].map(|it| high[it].max(point[it]))]
    })
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
