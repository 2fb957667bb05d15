//! Chooses the openings of one border.
//!
//! This file assumes a border that runs from left to right. The others are transposed.

use super::seam::{LatticeSeam, Seam, SeamStyle};
use crate::base::random::Stream;
use crate::{Cell, Direction, Rect, Size, Span};

/// As `opening_count`, leaves the number to the layouts.
pub const AUTOMATIC_COUNT: Span = Span::new(0, 0);
/// The highest `opening_count`.
pub const MAX_OPENING_COUNT: i32 = 128;

/// An automatic count gives one opening for about this many cells.
const CELLS_PER_OPENING: Span = Span::new(14, 22);
const ROOM_CHANCE: f64 = 0.75;
/// The longest side of a room across a border, and the least that it reaches into each chunk.
const LARGEST_ROOM: i32 = 12;
const LEAST_DEPTH: i32 = 2;
/// Rooms keep this far from a chunk's corners, where those of the next border may be.
const CORNER_GAP: i32 = 5;

/// Cells side by side on a chunk's border, which meet as many of the neighbour's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub side: Direction,
    pub rect: Rect,
    /// How far the room that lies across the border reaches into this chunk. It is 0 without a room.
    pub room_depth: i32,
}

impl Opening {
    /// The cells from the border to that `depth`.
    pub(crate) fn to_depth(self, depth: i32) -> Rect {
        self.rect.union(self.rect.moved(self.side.offset() * (1 - depth)))
    }
}

/// A stretch of the border, and the depth of its room in the upper and in the lower chunk.
struct Gap {
    start: i32,
    width: i32,
    depths: [i32; 2],
}

/// The openings in one `side` of a chunk. `styles` has first the chunk that is further up or left.
pub fn draw_openings(
    size: Size,
    side: Direction,
    styles: [SeamStyle; 2],
    count: Span,
    rng: &mut Stream,
) -> Vec<Opening> {
    let view = |rect: Rect| if side.is_horizontal() { rect.transposed() } else { rect };
    let edge = view(Rect::at(Cell::default(), size).edge(side));
    let border = Border { size, is_transposed: side.is_horizontal(), length: edge.width, styles };
    let lattice = styles.into_iter().find_map(|it| Some((it.lattice()?, it.corridor_width)));
    let on_lattice =
        lattice.and_then(|(lattice, width)| border.on_lattice(lattice, width, count, rng));
    let own = usize::from(matches!(side, Direction::Left | Direction::Up));
    let opening = |Gap { start, width, depths }| Opening {
        side,
        rect: view(Rect { x: start, width, ..edge }),
        room_depth: depths[own],
    };
    on_lattice.unwrap_or_else(|| border.spread(count, rng)).into_iter().map(opening).collect()
}

struct Border {
    size: Size,
    is_transposed: bool,
    length: i32,
    styles: [SeamStyle; 2],
}

impl Border {
    fn thickness(&self) -> i32 {
        self.styles[0].min_wall_thickness.max(self.styles[1].min_wall_thickness)
    }

    fn count(&self, count: Span, rng: &mut Stream) -> i32 {
        match count {
            AUTOMATIC_COUNT if self.styles.iter().all(|it| it.is_field()) => 1,
            AUTOMATIC_COUNT => {
                let Span { min, max } = CELLS_PER_OPENING;
                rng.between(self.length / max, self.length / min).max(1)
            }
            Span { min, max } => rng.between(min, max),
        }
    }

    /// In line with the corridors of `lattice`. `None` if none of them suits the other chunk.
    fn on_lattice(
        &self,
        lattice: LatticeSeam,
        width: i32,
        count: Span,
        rng: &mut Stream,
    ) -> Option<Vec<Gap>> {
        let Size { width: columns, height: rows } = lattice.count(self.size);
        let start = |index| {
            let middle = lattice.middle(self.size, Cell::new(index, index), Size::square(width));
            if self.is_transposed { middle.y } else { middle.x }
        };
        let mut starts: Vec<_> =
            (0..if self.is_transposed { rows } else { columns }).map(start).collect();
        let goes_on = self.styles[0] == self.styles[1];
        if !goes_on {
            let (thickness, mut free) = (self.thickness(), self.thickness());
            starts.retain(|&start| {
                let fits = start >= free && start + width + thickness <= self.length;
                free = if fits { start + width + thickness } else { free };
                fits
            });
        }
        let count = match count {
            AUTOMATIC_COUNT if goes_on => {
                starts.iter().filter(|_| rng.chance(lattice.link_share)).count().max(1)
            }
            count => self.count(count, rng) as usize,
        };
        rng.shuffle(&mut starts);
        starts.truncate(count);
        let gaps = starts.iter().map(|&start| Gap { start, width, depths: [0; 2] });
        (!starts.is_empty()).then(|| gaps.collect())
    }

    /// One opening in each of several equal shares of the border.
    fn spread(&self, count: Span, rng: &mut Stream) -> Vec<Gap> {
        let width = |style: SeamStyle| match style.seam {
            Seam::Field { width } => width.min(self.length / 4),
            _ => style.corridor_width,
        };
        let (width, rooms) = (width(self.styles[0]).min(width(self.styles[1])), self.room_sizes());
        let thickness = self.thickness();
        let corner = thickness + if rooms.is_some() { CORNER_GAP } else { 1 };
        let corner = corner.min((self.length - width) / 2);
        // Each share ends with the rock before the next.
        let rock = thickness + if rooms.is_some() { 2 } else { 0 };
        let space = self.length - 2 * corner + rock;
        let count = self.count(count, rng).min(space / (width + rock));
        let gap = |share: i32| {
            let [from, to] = [share, share + 1].map(|it| corner + it * space / count);
            let free = to - rock - from;
            let room = rooms.filter(|[min, _]| min.width <= free && rng.chance(ROOM_CHANCE));
            let (width, depths) = room.map_or((width, [0; 2]), |[min, max]| {
                let least = LEAST_DEPTH.max(thickness);
                let whole = rng.between(min.height, max.height).max(2 * least);
                let first =
                    rng.between(least.max(whole / 3), (whole - least).min(whole - whole / 3));
                (rng.between(min.width, max.width.min(free)), [first, whole - first])
            });
            Gap { start: from + rng.between(0, free - width), width, depths }
        };
        (0..count).map(gap).collect()
    }

    /// The smallest and the largest room across the border, if both sides want such rooms.
    fn room_sizes(&self) -> Option<[Size; 2]> {
        let [Seam::Rooms { min_size, max_size, .. }, Seam::Rooms { .. }] =
            self.styles.map(|it| it.seam)
        else {
            return None;
        };
        let limit = self.size.width.min(self.size.height) / 3;
        let largest = |min: i32, max: i32| max.min(LARGEST_ROOM).min(limit).max(min);
        let max_size = Size::new(
            largest(min_size.width, max_size.width),
            largest(min_size.height, max_size.height),
        );
        let view = |size: Size| if self.is_transposed { size.transposed() } else { size };
        min_size.fits_in(Size::square(limit)).then(|| [min_size, max_size].map(view))
    }
}
