//! Evenly spaced nodes with walls between them. Mazes and room grids are both built on a lattice.

use crate::base::grid::{BitGrid, Grid, UnionFind};
use crate::generate::frame::Frame;
use crate::map::Exits;
use crate::{Cell, Direction, Rect, Result, Size, refuse};

/// Where the nodes lie on the map. A node is named by its column and row.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// The columns and rows.
    pub count: Size,
    /// The cells of one node.
    pub node_size: Size,
    /// The cells between two nodes.
    pub wall: i32,
    origin: Cell,
}

impl Lattice {
    /// As many nodes as fit the frame, centred. Refuses fewer than two nodes, naming `settings` in
    /// the error.
    pub fn fit(frame: Frame, node_size: Size, wall: i32, settings: &str) -> Result<Self> {
        let space = frame.inner();
        let axis = |start: i32, length: i32, node: i32| {
            let count = (length + wall).max(0) / (node + wall);
            (count, start + (length + wall - count * (node + wall)) / 2)
        };
        let (columns, x) = axis(space.x, space.width, node_size.width);
        let (rows, y) = axis(space.y, space.height, node_size.height);
        if columns * rows < 2 {
            let needed = Size::new(
                frame.size.width.max(2 * (node_size.width + space.x) + wall),
                frame.size.height.max(node_size.height + 2 * space.y),
            );
            refuse!("{frame} is too small for {settings}. Raise size to {needed} or more.");
        }
        Ok(Self { count: Size::new(columns, rows), node_size, wall, origin: Cell::new(x, y) })
    }

    /// The cells of a block of nodes, with the walls inside the block.
    pub fn block(&self, nodes: Rect) -> Rect {
        let (across, down) = (self.node_size.width + self.wall, self.node_size.height + self.wall);
        Rect::new(
            self.origin.x + nodes.x * across,
            self.origin.y + nodes.y * down,
            nodes.width * across - self.wall,
            nodes.height * down - self.wall,
        )
    }

    pub fn node(&self, node: Cell) -> Rect {
        self.block(Rect::of(node))
    }

    /// The cells between a node and the next.
    pub fn gap(&self, node: Cell, way: Direction) -> Rect {
        let Rect { x, y, width, height } = self.node(node);
        match way {
            Direction::Right => Rect::new(x + width, y, self.wall, height),
            Direction::Down => Rect::new(x, y + height, width, self.wall),
            Direction::Left => Rect::new(x - self.wall, y, self.wall, height),
            Direction::Up => Rect::new(x, y - self.wall, width, self.wall),
        }
    }
}

/// The exits of each node, which always match the exits of its neighbours. A node without exits is
/// rock.
pub type Links = Grid<Exits>;

/// Trying these directions from every node visits each link once.
pub const ONWARD: [Direction; 2] = [Direction::Right, Direction::Down];

impl Links {
    pub(super) fn link(&mut self, node: Cell, way: Direction) {
        let next = node.step(way);
        self[node] = self[node].with(way);
        self[next] = self[next].with(way.opposite());
    }

    pub(super) fn unlink(&mut self, node: Cell, way: Direction) {
        let next = node.step(way);
        self[node] = self[node].without(way);
        self[next] = self[next].without(way.opposite());
    }

    /// Links `steps` nodes in a straight line on from `node`.
    pub(super) fn link_run(&mut self, node: Cell, way: Direction, steps: i32) {
        (0..steps).for_each(|step| self.link(node + way.offset() * step, way));
    }

    /// False outside the lattice.
    pub(super) fn is_open(&self, node: Cell) -> bool {
        self.get(node).is_some_and(|exits| !exits.is_empty())
    }
}

/// Which nodes reach each other.
pub struct Groups {
    sets: UnionFind,
    columns: i32,
}

impl Groups {
    pub fn of(links: &Links) -> Self {
        let sets = UnionFind::chained(links.values().iter().map(|it| it.has(Direction::Left)));
        let mut groups = Self { sets, columns: links.size().width };
        let linked = BitGrid::of(links, |exits| exits.has(Direction::Down));
        linked.cells().for_each(|node| groups.join(node, node.step(Direction::Down)));
        groups
    }

    /// How many groups have a node with an exit.
    pub fn count_open(&self, links: &Links) -> usize {
        let firsts = self.sets.lowest_flags().zip(links.values());
        firsts.filter(|(is_first, exits)| is_first & !exits.is_empty()).count()
    }

    /// The index of the first node in the group of `node`.
    pub fn label(&mut self, node: Cell) -> usize {
        self.sets.find(self.index(node)) as usize
    }

    pub fn are_apart(&mut self, a: Cell, b: Cell) -> bool {
        self.label(a) != self.label(b)
    }

    pub fn join(&mut self, a: Cell, b: Cell) {
        self.sets.join(self.index(a), self.index(b));
    }

    /// Links a straight run of nodes, and merges the groups of those nodes.
    pub fn link_run(&mut self, links: &mut Links, node: Cell, way: Direction, steps: i32) {
        links.link_run(node, way, steps);
        (1..=steps).for_each(|step| self.join(node, node + way.offset() * step));
    }

    fn index(&self, node: Cell) -> u32 {
        (node.y * self.columns + node.x) as u32
    }
}
