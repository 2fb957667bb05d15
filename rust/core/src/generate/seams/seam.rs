//! The ways in which a layout goes on across a border.

use crate::{Cell, Rect, Size};

/// How the chunks of one layout meet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seam {
    /// The layout stays inside its chunk, and tunnels lead from it to the openings.
    #[default]
    Tunnels,
    /// As `Tunnels`, and rooms lie across the border, so that no straight band of rock shows.
    Rooms {
        min_size: Size,
        max_size: Size,
        /// How far from the border the layout's frame must end.
        inset: i32,
    },
    /// Evenly spaced nodes go on in the next chunk.
    Lattice(LatticeSeam),
    /// The terrain is drawn in the cells of the world, so it crosses a border wherever it happens to.
    Field {
        /// The width of the opening that every border has for certain.
        width: i32,
    },
}

/// The nodes of a maze or of a room grid. Each chunk has the wall above it and the wall to its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatticeSeam {
    pub node_size: Size,
    pub wall: i32,
    /// How many of the pairs of neighbouring nodes are linked.
    pub link_share: f64,
    /// The room that a node gets if an opening leads to it. With `None`, it gets a corridor.
    pub room_size: Option<Size>,
}

impl LatticeSeam {
    /// From one node to the next.
    pub(crate) fn pitch(self) -> Size {
        Size::new(self.node_size.width + self.wall, self.node_size.height + self.wall)
    }

    /// The columns and rows in a chunk of that `size`.
    pub(crate) fn count(self, size: Size) -> Size {
        Size::new(size.width / self.pitch().width, size.height / self.pitch().height)
    }

    /// The cells of a node of a chunk of that `size`.
    pub(crate) fn node(self, size: Size, node: Cell) -> Rect {
        let pitch = self.pitch();
        let start = |length, pitch, index| self.wall + length % pitch / 2 + index * pitch;
        let corner = Cell::new(
            start(size.width, pitch.width, node.x),
            start(size.height, pitch.height, node.y),
        );
        Rect::at(corner, self.node_size)
    }

    /// A rectangle of the size `part` in the middle of a node.
    pub(crate) fn middle(self, size: Size, node: Cell, part: Size) -> Rect {
        let Rect { x, y, width, height } = self.node(size, node);
        Rect::at(Cell::new(x + (width - part.width) / 2, y + (height - part.height) / 2), part)
    }

    /// The cells from the first node to the last.
    pub(crate) fn extent(self, size: Size) -> Rect {
        let last = Cell::new(self.count(size).width - 1, self.count(size).height - 1);
        self.node(size, Cell::default()).union(self.node(size, last))
    }

    pub(crate) fn node_near(self, size: Size, cell: Cell) -> Cell {
        let (from_first, count) = (cell - self.extent(size).top_left(), self.count(size));
        Cell::new(
            (from_first.x / self.pitch().width).clamp(0, count.width - 1),
            (from_first.y / self.pitch().height).clamp(0, count.height - 1),
        )
    }
}

/// All that a border needs to know of the layout on one of its sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeamStyle {
    pub seam: Seam,
    pub corridor_width: i32,
    pub min_wall_thickness: i32,
}

impl SeamStyle {
    pub fn lattice(self) -> Option<LatticeSeam> {
        if let Seam::Lattice(lattice) = self.seam { Some(lattice) } else { None }
    }

    pub fn is_field(self) -> bool {
        matches!(self.seam, Seam::Field { .. })
    }
}
