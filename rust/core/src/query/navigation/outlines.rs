//! Gives rectangles that touch a vertex at each end of the contact.

use crate::base::grid::UnionFind;
use crate::base::lists::Lists;
use crate::{Cell, Rect};

/// Rectangles that do not overlap, and where they touch.
pub struct Contacts {
    pub rects: Vec<Rect>,
    /// The indexes of two rectangles, and the ends of the edge that they share.
    touching: Vec<([usize; 2], [Cell; 2])>,
}

impl Contacts {
    pub fn new(rects: Vec<Rect>) -> Self {
        let mut touching = stacked(&rects);
        let transposed: Vec<_> = rects.iter().map(|rect| rect.transposed()).collect();
        let side_by_side = stacked(&transposed).into_iter();
        touching.extend(side_by_side.map(|(pair, ends)| (pair, ends.map(Cell::transposed))));
        Self { rects, touching }
    }

    /// For each rectangle, a number that it shares with all that it is joined to.
    pub fn groups(&self, also_joined: &[[usize; 2]]) -> Vec<u32> {
        let mut groups = UnionFind::new(self.rects.len());
        for &[a, b] in self.touching.iter().map(|it| &it.0).chain(also_joined) {
            groups.join(a as u32, b as u32);
        }
        groups.into_labels().0
    }

    /// The vertices of each rectangle, clockwise. The second is its top left corner.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Cell>> {
        let ends = Lists::collect(self.rects.len(), || {
            self.touching
                .iter()
                .flat_map(|&([a, b], [from, to])| [(a, from), (a, to), (b, from), (b, to)])
        });
        self.rects.iter().enumerate().map(move |(index, &rect)| {
            let (right, bottom) = (rect.right(), rect.bottom());
            let corners = [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)];
            let mut outline = ends.get(index).to_vec();
            outline.extend(corners.map(|(x, y)| Cell::new(x, y)));
            outline.sort_unstable_by_key(|at| match *at {
                Cell { x, y } if y == rect.y => (0, x),
                Cell { x, y } if x == right => (1, y),
                Cell { x, y } if y == bottom => (2, -x),
                Cell { y, .. } => (3, -y),
            });
            outline.dedup();
            outline.rotate_right(1);
            outline
        })
    }
}

/// The contacts between the bottom of one rectangle and the top of another.
fn stacked(rects: &[Rect]) -> Vec<([usize; 2], [Cell; 2])> {
    let edges = |line: fn(Rect) -> i32| {
        let edges =
            rects.iter().enumerate().map(|(index, &it)| (line(it), it.right(), it.x, index));
        let mut edges: Vec<_> = edges.collect();
        edges.sort_unstable();
        edges.into_iter().peekable()
    };
    let (mut bottoms, mut tops) = (edges(Rect::bottom), edges(|rect| rect.y));
    let mut contacts = Vec::new();
    while let (Some(&upper), Some(&lower)) = (bottoms.peek(), tops.peek()) {
        let ends = [upper.2.max(lower.2), upper.1.min(lower.1)];
        if upper.0 == lower.0 && ends[0] < ends[1] {
            contacts.push(([upper.3, lower.3], ends.map(|x| Cell::new(x, upper.0))));
        }
        if upper < lower {
            bottoms.next()
        } else {
            tops.next()
        };
    }
    contacts
}
