//! Puts one room in its rows, and leads its doors to the columns of its links.

use smallvec::smallvec;

use crate::generate::layout::graph::rooms::corridor::Points;
use crate::generate::layout::graph::rooms::room::{Door, PlacedRoom};
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::{Cell, Direction, Rect};

/// Where a link leaves a band.
#[derive(Clone, Copy)]
pub struct Column {
    pub link: usize,
    pub x: i32,
    pub goes_up: bool,
}

impl Column {
    fn door(self) -> Door {
        Door { facing: if self.goes_up { Direction::Up } else { Direction::Down }, at: self.x }
    }
}

/// The rectangle that one room has to itself.
pub struct Band {
    pub rect: Rect,
    pub columns: Vec<Column>,
    pub spacing: Spacing,
}

/// A link, its door, and its points from the room to its column.
type Half = (usize, Door, Points);

/// The space that a room needs around itself for corridors.
pub fn margin(room: &PlacedRoom, link_count: usize, spacing: Spacing) -> i32 {
    if room.orientation.is_some() { link_count as i32 * spacing.stride() } else { 0 }
}

impl Band {
    pub fn fill(self, room: &mut PlacedRoom) -> Vec<Half> {
        if room.orientation.is_some() {
            self.fill_with_piece(room)
        } else {
            self.fill_with_hall(room)
        }
    }

    /// The room grows to reach its columns, but the outermost two may use its side walls.
    fn fill_with_hall(mut self, room: &mut PlacedRoom) -> Vec<Half> {
        let (width, band) = (self.spacing.width, self.rect);
        self.columns.sort_by_key(|column| column.x);
        let around = |column: &Column| Rect::new(column.x - 1, band.y, width + 2, band.height);
        let last = self.columns.len() - 1;
        let inner = around(&self.columns[last.min(1)])
            .union(around(&self.columns[last.max(2) - 1 - usize::from(last == 0)]));
        let size = inner.width.max(room.rect.width);
        let x = (inner.x - (size - inner.width) / 2).clamp(band.x, band.right() - size);
        room.rect = Rect { x, width: size, ..inner };
        for column in [self.columns[0], self.columns[last]] {
            if around(&column).grown(self.spacing.gap - 1).intersects(room.rect) {
                room.rect = room.rect.union(around(&column));
            }
        }
        let row = band.y + (band.height - width) / 2;
        let half = |column: &Column| {
            if room.rect.encloses(around(column)) {
                return (column.link, column.door(), smallvec![room.inside(column.door(), width)]);
            }
            let facing = if column.x < room.rect.x { Direction::Left } else { Direction::Right };
            let door = Door { facing, at: row };
            (column.link, door, smallvec![room.inside(door, width), Cell::new(column.x, row)])
        };
        self.columns.iter().map(half).collect()
    }

    /// The piece lies left of all columns. Each link has a ring of its own around the piece and the
    /// columns, and follows it from its connector to its column. Both are in clockwise order, and the
    /// link that has further to go past the others has the wider ring, so no two cross.
    fn fill_with_piece(mut self, room: &mut PlacedRoom) -> Vec<Half> {
        let (width, stride, count) =
            (self.spacing.width, self.spacing.stride(), self.columns.len());
        let margin = margin(room, count, self.spacing);
        let xs = || self.columns.iter().map(|column| column.x);
        let (first, last) = (xs().min().unwrap_or(0), xs().max().unwrap_or(0));
        let corner = Cell::new(first - stride - room.rect.width, self.rect.y + margin);
        room.move_by(corner - room.rect.top_left());
        let core = Rect { width: last + width - corner.x, ..room.rect };
        let whole = PlacedRoom { rect: core, ..room.clone() };
        let mut slots = room.slots.clone();
        slots.sort_by_key(|&slot| whole.around(slot));
        self.columns.sort_by_key(|column| whole.around(column.door()));

        let half = |(index, (column, door)): (usize, (&Column, Door))| {
            let is_clockwise = whole.around(door) < whole.around(column.door());
            let ring = if is_clockwise { count - index } else { index + 1 };
            let ring = PlacedRoom { rect: core.grown(ring as i32 * stride), ..whole.clone() };
            let mut points: Points = smallvec![room.inside(door, width), ring.inside(door, width)];
            let mut side = door.facing;
            while side != column.door().facing {
                let next = side.turned(if is_clockwise { 1 } else { -1 });
                let at = if next.is_horizontal() {
                    points[points.len() - 1].y
                } else {
                    points[points.len() - 1].x
                };
                points.push(ring.inside(Door { facing: next, at }, width));
                side = next;
            }
            points.push(ring.inside(column.door(), width));
            (column.link, door, points)
        };
        self.columns.iter().zip(slots).enumerate().map(half).collect()
    }
}
