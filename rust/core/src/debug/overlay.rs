//! Overlays and playback as plain shapes, in cells, which 2D and 3D show alike.

use super::playback::Moment;
use crate::base::grid::Grid;
use crate::map::{AreaKind, Door, Partition, Spawn, cell_color, spawn_color};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// Red, green, blue and alpha.
pub type Color = [u8; 4];

const CLEAR: Color = [0; 4];
const OUTLINE: Color = [14, 14, 22, 255];
const PATH: Color = [255, 255, 255, 255];
const DOOR: Color = [255, 150, 40, 255];
const SECRET_DOOR: Color = [235, 90, 255, 255];
const OPEN: Color = [70, 230, 110, 255];
const CLOSED: Color = [240, 70, 70, 255];
const FLOODED: Color = [104, 170, 232, 255];
/// Colours without a meaning, which only tell neighbours apart.
const SERIES: [Color; 8] = [
    [255, 92, 92, 255],
    [255, 190, 60, 255],
    [110, 220, 100, 255],
    [70, 200, 240, 255],
    [180, 130, 255, 255],
    [255, 120, 200, 255],
    [220, 230, 90, 255],
    [90, 130, 255, 255],
];
/// From the lowest score to the highest, rising in brightness.
const HEAT: [[u8; 3]; 5] =
    [[30, 40, 130], [130, 40, 150], [220, 70, 90], [250, 160, 40], [250, 250, 110]];

/// Which overlays to draw. The numbers are the `OVERLAY_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays(pub u8);

impl Overlays {
    pub const PARTITIONS: Self = Self(1);
    pub const AREAS: Self = Self(2);
    pub const DOORS: Self = Self(4);
    pub const MAIN_PATH: Self = Self(8);
    pub const SPOTS: Self = Self(16);
    pub const SCORES: Self = Self(32);
    pub const PIECES: Self = Self(64);
    pub const ROLES: Self = Self(128);

    fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A filled rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub color: Color,
}

/// A colour for each cell, with bars on top, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OverlayPicture {
    pub tint: Option<Grid<Color>>,
    pub bars: Vec<Bar>,
}

type Draw = fn(&mut OverlayPicture, &Map);

impl OverlayPicture {
    /// A picture to draw over the painted map. Scores replace areas, because both colour every
    /// cell.
    pub fn of_overlays(map: &Map, overlays: Overlays) -> Self {
        let mut picture = Self::default();
        if overlays.has(Overlays::SCORES) {
            picture.tint = Some(heat(map));
            // The tint covers the enemies that explain the scores, so spawns are drawn on top.
            picture.spawns(map.spawns());
        } else if overlays.has(Overlays::AREAS) {
            picture.tint = Some(tints(map));
        }
        let layers: [(Overlays, Draw); 6] = [
            (Overlays::ROLES, Self::roles),
            (Overlays::PARTITIONS, |picture, map| picture.partitions(&map.plan().partitions)),
            (Overlays::PIECES, Self::pieces),
            (Overlays::MAIN_PATH, Self::main_path),
            (Overlays::DOORS, Self::doors),
            (Overlays::SPOTS, Self::spots),
        ];
        layers
            .into_iter()
            .filter(|layer| overlays.has(layer.0))
            .for_each(|(_, draw)| draw(&mut picture, map));
        picture
    }

    /// An opaque picture of one playback step, which hides the painted map.
    pub fn of_moment(map: &Map, moment: &Moment) -> Self {
        let mut tint = moment.cells.map(cell_color);
        moment.surfaces.iter().for_each(|(cell, surface)| tint[cell] = surface.color);
        if let Some(reach) = moment.flood {
            let is_flooded = |&cell: &Cell| map.distance(cell).is_some_and(|steps| steps <= reach);
            map.cells()
                .cells_where(CellKind::is_walkable)
                .filter(is_flooded)
                .for_each(|cell| tint[cell] = FLOODED);
        }
        for (room, label) in map.roles().iter().filter(|_| moment.has_roles) {
            map.areas().cells(room).for_each(|cell| tint[cell] = label.tint(tint[cell]));
        }
        let mut picture = Self { tint: Some(tint), bars: Vec::new() };
        picture.partitions(&moment.partitions);
        map.secret_doors().filter(|_| moment.has_secret_doors).for_each(|door| picture.door(door));
        picture.spawns(&map.spawns()[..moment.spawns]);
        picture
    }

    /// The part of this picture of `map` that shows one storey, in that storey's own cells.
    #[must_use]
    pub fn of_storey(mut self, map: &Map, storey: usize) -> Self {
        let Some(stack) = map.stack() else { return self };
        let top = stack.corner(storey).y;
        self.tint = self.tint.map(|tint| tint.rows(top, stack.rows));
        self.bars.retain_mut(|Bar { from, to, .. }| {
            (from[1], to[1]) = (from[1] - top as f32, to[1] - top as f32);
            (0.0..stack.rows as f32).contains(&from[1].midpoint(to[1]))
        });
        self
    }

    /// Deep lines first and thinner, so that each split keeps the colour of its own depth.
    fn partitions(&mut self, parts: &[Partition]) {
        for part in parts.iter().rev() {
            let depth = part.depth.max(0) as usize;
            self.outline(
                part.rect,
                0.0,
                0.1 + 0.3 / (depth + 1) as f32,
                SERIES[depth % SERIES.len()],
            );
        }
    }

    /// A line in the role's colour around each of its rooms, which is tinted unless scores are shown.
    fn roles(&mut self, map: &Map) {
        let shows_scores = !self.bars.is_empty();
        for (room, label) in map.roles().iter() {
            let [red, green, blue, alpha] = label.color;
            if !shows_scores {
                let tint = self.tint.get_or_insert_with(|| Grid::new(map.size(), CLEAR));
                map.areas().cells(room).for_each(|cell| tint[cell] = [red, green, blue, alpha / 2]);
            }
            for cell in map.areas().cells(room) {
                let is_outside = |&way: &Direction| map.areas().at(cell.step(way)) != Some(room);
                for way in Direction::ALL.into_iter().filter(is_outside) {
                    self.side(cell, way, [red, green, blue, 255]);
                }
            }
        }
    }

    /// A line along the inside of one side of `cell`.
    fn side(&mut self, cell: Cell, way: Direction, color: Color) {
        const REST: f32 = 0.8;
        let (mut from, mut to) = corners(Rect::of(cell), 0.0);
        let axis = usize::from(!way.is_horizontal());
        match way {
            Direction::Right | Direction::Down => from[axis] += REST,
            Direction::Left | Direction::Up => to[axis] -= REST,
        }
        self.bars.push(Bar { from, to, color });
    }

    fn pieces(&mut self, map: &Map) {
        for piece in &map.plan().pieces {
            self.outline(piece.placement.rect, 0.25, 0.16, SERIES[[3, 1, 4][piece.kind as usize]]);
        }
        for placed in map.plan().pieces.iter().flat_map(|piece| &piece.connectors) {
            self.pointer(
                placed.connector.rect,
                placed.connector.facing,
                if placed.is_open { OPEN } else { CLOSED },
            );
        }
    }

    fn main_path(&mut self, map: &Map) {
        let path = map.main_path();
        for (inset, color) in [(0.3, OUTLINE), (0.38, PATH)] {
            // A step across a stair leaves the storey.
            let steps = path.windows(2).filter(|step| step[0].steps_to(step[1]) == 1);
            steps.for_each(|step| self.fill(Rect::spanning(step[0], step[1]), inset, color));
        }
    }

    fn doors(&mut self, map: &Map) {
        map.doors().iter().for_each(|door| self.door(door));
    }

    /// A secret door has a frame too, so that it differs by more than its colour.
    fn door(&mut self, door: &Door) {
        if door.is_secret {
            self.outline(door.rect, 0.06, 0.12, SECRET_DOOR);
        }
        self.pointer(door.rect, door.facing, if door.is_secret { SECRET_DOOR } else { DOOR });
    }

    /// A frame for each marked spot, a dash in each that was passed over, and a dot for each spawn.
    fn spots(&mut self, map: &Map) {
        for spot in &map.plan().spots {
            self.outline(Rect::of(spot.cell), 0.06, 0.12, spawn_color(spot.kind));
        }
        for spot in map.passed_over_spots() {
            let ([left, top], [right, bottom]) = corners(Rect::of(spot.cell), 0.0);
            for (x, y, color) in [(0.18, 0.36, OUTLINE), (0.24, 0.42, spawn_color(spot.kind))] {
                let (from, to) = ([left + x, top + y], [right - x, bottom - y]);
                self.bars.push(Bar { from, to, color });
            }
        }
        self.spawns(map.spawns());
    }

    fn spawns(&mut self, spawns: &[Spawn]) {
        for spawn in spawns {
            self.fill(spawn.rect, 0.12, OUTLINE);
            self.fill(spawn.rect, 0.2, spawn_color(spawn.kind));
        }
    }

    /// A bar across an opening, with a stem that points along `facing`.
    fn pointer(&mut self, rect: Rect, facing: Direction, color: Color) {
        let Cell { x, y } = facing.offset();
        let middle =
            [rect.x as f32 + rect.width as f32 / 2.0, rect.y as f32 + rect.height as f32 / 2.0];
        let tip = [middle[0] + x as f32 * 0.7, middle[1] + y as f32 * 0.7];
        // A dark outline keeps the pointer visible on a door tile of the same colour.
        for (edge, color) in [(0.08, OUTLINE), (0.0, color)] {
            self.fill(rect, 0.28 - edge, color);
            let from = [0, 1].map(|i| middle[i].min(tip[i]) - 0.1 - edge);
            let to = [0, 1].map(|i| middle[i].max(tip[i]) + 0.1 + edge);
            self.bars.push(Bar { from, to, color });
        }
    }

    fn fill(&mut self, rect: Rect, inset: f32, color: Color) {
        let (from, to) = corners(rect, inset);
        self.bars.push(Bar { from, to, color });
    }

    fn outline(&mut self, rect: Rect, inset: f32, width: f32, color: Color) {
        let (([left, top], [right, bottom]), half) = (corners(rect, inset), width / 2.0);
        for [x0, y0, x1, y1] in [
            [left, top, right, top],
            [left, bottom, right, bottom],
            [left, top, left, bottom],
            [right, top, right, bottom],
        ] {
            self.bars.push(Bar { from: [x0 - half, y0 - half], to: [x1 + half, y1 + half], color });
        }
    }
}

fn corners(rect: Rect, inset: f32) -> ([f32; 2], [f32; 2]) {
    (
        [rect.x, rect.y].map(|at| at as f32 + inset),
        [rect.right(), rect.bottom()].map(|at| at as f32 - inset),
    )
}

fn heat(map: &Map) -> Grid<Color> {
    let scores = map.scores();
    let highest = scores.values().iter().copied().max().unwrap_or(0).max(1);
    scores.map(|score| {
        let place = score.max(0) as f32 / highest as f32 * (HEAT.len() - 1) as f32;
        let index = (place as usize).min(HEAT.len() - 2);
        let mix = |channel: usize| {
            let [low, high] = [index, index + 1].map(|stop| f32::from(HEAT[stop][channel]));
            (low + (high - low) * (place - index as f32)) as u8
        };
        if score < 0 { CLEAR } else { [mix(0), mix(1), mix(2), 200] }
    })
}

/// A tint for each area that differs from its earlier neighbours' tints. Tints are fainter outside
/// rooms.
fn tints(map: &Map) -> Grid<Color> {
    let mut colors = Grid::new(map.size(), CLEAR);
    let mut tints: Vec<usize> = Vec::new();
    for (id, area) in map.areas().iter() {
        let is_free = |tint: &usize| {
            map.areas().neighbors(id).iter().all(|other| tints.get(other.index()) != Some(tint))
        };
        let tint = (0..SERIES.len())
            .map(|turn| (id.index() + turn) % SERIES.len())
            .find(is_free)
            .unwrap_or(0);
        tints.push(tint);
        let [red, green, blue, _] = SERIES[tint];
        let alpha = if area.kind == AreaKind::Room { 130 } else { 90 };
        map.areas()
            .runs(id)
            .iter()
            .for_each(|run| colors.fill(run.rect(), [red, green, blue, alpha]));
    }
    colors
}
