//! Leaves space for the rooms that lie across the borders of a chunk.

use super::settings::BspLayout;
use crate::generate::seams::{Seam, Site};
use crate::{Direction, Rect};

impl BspLayout {
    pub(super) fn room_seam(&self) -> Seam {
        // With padding, the leaves of two chunks meet like any other two.
        let inset = if self.padding() == 0 { 1 } else { 0 };
        Seam::Rooms { min_size: self.min_room_size, max_size: self.max_room_size, inset }
    }

    /// The largest part of `leaf` beside the rooms on the border. `None` if no room fits there.
    pub(super) fn space_beside_seams(&self, leaf: Rect, site: &Site) -> Option<Rect> {
        let mut rooms = site.openings.iter().filter(|opening| opening.room_depth > 0);
        rooms.try_fold(leaf, |leaf, opening| {
            let margin = if self.padding() == 0 { 1 } else { self.frame.min_wall_thickness / 2 };
            let taken = site.in_carving(opening.to_depth(opening.room_depth)).grown(margin);
            if !leaf.intersects(taken) {
                return Some(leaf);
            }
            let parts = Direction::ALL.map(|side| part_beside(leaf, taken, side));
            let holds_room =
                |part: &Rect| self.min_room_size.fits_in(part.grown(-self.padding()).size());
            parts.into_iter().filter(holds_room).max_by_key(|part| part.size().area())
        })
    }
}

fn part_beside(leaf: Rect, taken: Rect, side: Direction) -> Rect {
    match side {
        Direction::Right => Rect { x: taken.right(), width: leaf.right() - taken.right(), ..leaf },
        Direction::Down => {
            Rect { y: taken.bottom(), height: leaf.bottom() - taken.bottom(), ..leaf }
        }
        Direction::Left => Rect { width: taken.x - leaf.x, ..leaf },
        Direction::Up => Rect { height: taken.y - leaf.y, ..leaf },
    }
}
