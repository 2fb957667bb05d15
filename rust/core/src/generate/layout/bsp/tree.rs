//! The tree of splits and leaves.

use std::ops::Range;

use super::settings::{BspLayout, SplitAxis};
use crate::base::random::{Stream, share_of};
use crate::map::Partition;
use crate::{Rect, Size};

/// One cut, and the leaves on its two sides.
pub struct Split {
    pub rect: Rect,
    pub depth: i32,
    /// Whether the halves lie side by side rather than one above the other.
    pub side_by_side: bool,
    /// The first column, or row, of the second half.
    pub cut: i32,
    /// The indexes of each half's leaves. A leaf's room has the same index.
    pub leaves: [Range<usize>; 2],
}

impl Split {
    pub fn room_count(&self) -> usize {
        self.leaves[0].len() + self.leaves[1].len()
    }

    /// Turns `rect` to or from a view in which the halves lie side by side.
    pub fn view(&self, rect: Rect) -> Rect {
        if self.side_by_side { rect } else { rect.transposed() }
    }
}

#[derive(Default)]
pub struct Tree {
    /// From the root down, level by level.
    pub splits: Vec<Split>,
    /// First half before second, so that the leaves under any split are consecutive.
    pub leaves: Vec<Rect>,
    leaf_depths: Vec<i32>,
}

impl Tree {
    pub fn grow(layout: &BspLayout, rng: &mut Stream) -> Self {
        let mut tree = Self::default();
        tree.divide(layout.frame.inner(), 0, layout, rng);
        tree.splits.sort_by_key(|split| split.depth);
        tree
    }

    /// Every rectangle, from the root down.
    pub fn partitions(&self) -> Vec<Partition> {
        let splits = self.splits.iter().map(|split| Partition {
            rect: split.rect,
            depth: split.depth,
            is_leaf: false,
        });
        let leaves = self.leaves.iter().zip(&self.leaf_depths).map(|(&rect, &depth)| Partition {
            rect,
            depth,
            is_leaf: true,
        });
        let mut partitions: Vec<_> = splits.chain(leaves).collect();
        partitions.sort_by_key(|partition| partition.depth);
        partitions
    }

    fn divide(
        &mut self,
        rect: Rect,
        depth: i32,
        layout: &BspLayout,
        rng: &mut Stream,
    ) -> Range<usize> {
        let first_leaf = self.leaves.len();
        if let Some((side_by_side, length)) = choose_cut(rect.size(), depth, layout, rng) {
            let mut split = Split { rect, depth, side_by_side, cut: 0, leaves: [0..0, 0..0] };
            let whole = split.view(rect);
            split.cut = whole.x + length;
            let halves = [
                Rect { width: length, ..whole },
                Rect { x: split.cut, width: whole.width - length, ..whole },
            ];
            split.leaves = halves.map(|half| self.divide(split.view(half), depth + 1, layout, rng));
            self.splits.push(split);
        } else {
            self.leaves.push(rect);
            self.leaf_depths.push(depth);
        }
        first_leaf..self.leaves.len()
    }
}

/// Whether the halves lie side by side, and the length of the first half. `None` for a leaf.
fn choose_cut(size: Size, depth: i32, layout: &BspLayout, rng: &mut Stream) -> Option<(bool, i32)> {
    let stop_chance = layout.stop_chance + layout.stop_chance_per_level * f64::from(depth);
    if depth >= layout.max_depth
        || size.area() < layout.min_split_area as usize
        || rng.chance(stop_chance)
    {
        return None;
    }
    // Whatever `min_leaf_size` says, a leaf must hold the smallest room.
    let padding = 2 * layout.padding();
    let min_width = layout.min_leaf_size.width.max(layout.min_room_size.width + padding);
    let min_height = layout.min_leaf_size.height.max(layout.min_room_size.height + padding);
    let side_by_side = match (size.width >= 2 * min_width, size.height >= 2 * min_height) {
        (false, false) => return None,
        (true, true) if layout.split_axis == SplitAxis::Random => rng.chance(0.5),
        (true, true) => size.width > size.height,
        (wide_enough, _) => wide_enough,
    };
    let (length, min) =
        if side_by_side { (size.width, min_width) } else { (size.height, min_height) };
    let at = |ratio| share_of(length, ratio).clamp(min, length - min);
    Some((side_by_side, rng.between(at(layout.min_split_ratio), at(layout.max_split_ratio))))
}
