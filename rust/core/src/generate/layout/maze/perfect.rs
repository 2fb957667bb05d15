//! Four ways to link all nodes so that there is exactly one way between any two.

use std::hint::select_unpredictable;

use super::settings::Algorithm;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::layout::lattice::Links;
use crate::map::Exits;
use crate::{Rect, Result, Size};

/// The share of the layout's progress that the perfect maze takes.
const SHARE_OF_WORK: f32 = 0.25;
const NODES_PER_REPORT: usize = 1 << 14;

pub fn maze(algorithm: Algorithm, size: Size, rng: &mut Stream, job: &mut Job) -> Result<Links> {
    let mut links = Links::new(size, Exits::NONE);
    let mut progress = ProgressCounter { job, done: 0, next_report: 0, total: size.area() };
    match algorithm {
        Algorithm::Eller => eller(&mut links, rng, &mut progress),
        Algorithm::BinaryTree => binary_tree(&mut links, rng, &mut progress),
        Algorithm::RecursiveDivision => division(&mut links, rng, &mut progress),
        Algorithm::RecursiveBacktracker => backtracker(&mut links, rng, &mut progress),
    }?;
    Ok(links)
}

/// Counts finished nodes, and reports progress every [`NODES_PER_REPORT`] nodes.
struct ProgressCounter<'a, 'b> {
    job: &'a mut Job<'b>,
    done: usize,
    next_report: usize,
    total: usize,
}

impl ProgressCounter<'_, '_> {
    fn add(&mut self, nodes: i32) -> Result<()> {
        self.done += nodes as usize;
        if self.done < self.next_report {
            return Ok(());
        }
        self.next_report = self.done + NODES_PER_REPORT;
        self.job.progress(SHARE_OF_WORK * self.done as f32 / self.total as f32)
    }
}

fn coin(rng: &mut Stream) -> bool {
    rng.bits() & 1 == 1
}

/// Row by row: links some neighbours that are not yet connected, and links at least one node of
/// each connected set downward. The last row joins all remaining sets.
fn eller(links: &mut Links, rng: &mut Stream, progress: &mut ProgressCounter) -> Result<()> {
    let Size { width, height } = links.size();
    let columns = width as usize;
    let mut sets = RowSets::new(columns);
    // Random bits are drawn in advance, so that the inner loop needs no branch.
    let mut coins = Vec::new();
    let mut goes_down = vec![false; columns];
    for y in 0..height {
        let is_last = y == height - 1;
        coins.resize_with(2 * columns, || coin(rng));
        let (mut used, mut goes_right) = (0, false);
        for (x, (exits, goes_down)) in links.row_mut(y).iter_mut().zip(&mut goes_down).enumerate() {
            let (goes_left, goes_up) = (goes_right, *goes_down);
            let is_apart = (x + 1 < columns) & !sets.shares_with_next(x);
            goes_right = is_apart & (is_last | coins[used]);
            used += usize::from(is_apart);
            sets.merge(x, x + usize::from(goes_right));
            let is_shared = !sets.is_alone(x);
            *goes_down = !(is_last | is_shared & coins[used]);
            used += usize::from(is_shared);
            sets.remove_if(x, !*goes_down);
            *exits = Exits::of_flags([goes_right, *goes_down, goes_left, goes_up]);
        }
        coins.drain(..used);
        progress.add(width)?;
    }
    Ok(())
}

/// The connected sets of one row, each a ring of its columns from left to right. Corridors never
/// cross, so neither do the rings, and two neighbours in one set are neighbours in its ring.
struct RowSets {
    before: Vec<usize>,
    after: Vec<usize>,
}

impl RowSets {
    fn new(columns: usize) -> Self {
        Self { before: (0..columns).collect(), after: (0..columns).collect() }
    }

    fn is_alone(&self, column: usize) -> bool {
        self.after[column] == column
    }

    fn shares_with_next(&self, column: usize) -> bool {
        self.after[column] == column + 1
    }

    /// Merges the rings of `column` and `other`. `other` is the next column, or `column` itself to
    /// change nothing.
    fn merge(&mut self, column: usize, other: usize) {
        let next = select_unpredictable(other == column, self.after[column], other);
        self.chain(self.before[next], self.after[column]);
        self.chain(column, next);
    }

    fn remove_if(&mut self, column: usize, is_removed: bool) {
        let (before, after) = (self.before[column], self.after[column]);
        self.chain(before, select_unpredictable(is_removed, after, column));
        self.chain(column, select_unpredictable(is_removed, column, after));
    }

    fn chain(&mut self, first: usize, second: usize) {
        self.after[first] = second;
        self.before[second] = first;
    }
}

/// Links each node up or to the left.
fn binary_tree(links: &mut Links, rng: &mut Stream, progress: &mut ProgressCounter) -> Result<()> {
    for node in links.bounds().cells().skip(1) {
        let goes_left = node.y == 0 || node.x > 0 && coin(rng);
        links.link(node, if goes_left { Left } else { Up });
        progress.add(1)?;
    }
    Ok(())
}

/// Cuts each part across its longer side, with one gap in the cut, until every part is a single
/// corridor.
fn division(links: &mut Links, rng: &mut Stream, progress: &mut ProgressCounter) -> Result<()> {
    let mut parts = vec![links.bounds()];
    while let Some(part) = parts.pop() {
        if part.width == 1 || part.height == 1 {
            let length = part.width * part.height;
            links.link_run(part.top_left(), if part.width == 1 { Down } else { Right }, length - 1);
            progress.add(length)?;
            continue;
        }
        let is_wide = part.width > part.height || part.width == part.height && coin(rng);
        let orient = |rect: Rect| if is_wide { rect } else { rect.transposed() };
        let Rect { x, y, width, height } = orient(part);
        let cut = rng.between(1, width - 1);
        let gap = Rect::new(x + cut - 1, y + rng.between(0, height - 1), 1, 1);
        links.link(orient(gap).top_left(), if is_wide { Right } else { Down });
        parts.push(orient(Rect::new(x, y, cut, height)));
        parts.push(orient(Rect::new(x + cut, y, width - cut, height)));
    }
    Ok(())
}

/// Walks at random into unvisited nodes, and steps back when no unvisited neighbour is left.
fn backtracker(links: &mut Links, rng: &mut Stream, progress: &mut ProgressCounter) -> Result<()> {
    let mut node = links.cell_of(rng.index(links.size().area()));
    let mut trail: Vec<Direction> = Vec::new();
    loop {
        let (mut ways, mut count) = (Direction::ALL, 0);
        for way in Direction::ALL {
            ways[count] = way;
            count += usize::from(links.get(node.step(way)) == Some(Exits::NONE));
        }
        if let Some(&way) = rng.pick(&ways[..count]) {
            links.link(node, way);
            trail.push(way);
            node = node.step(way);
            progress.add(1)?;
        } else if let Some(way) = trail.pop() {
            node = node.step(way.opposite());
        } else {
            return Ok(());
        }
    }
}
