//! Finds where separate regions come nearest to each other.
//!
//! All regions flood the rock at once, and each flooded cell remembers the shore cell that it
//! came from. Where two floods meet, those two cells are a candidate, and a spanning tree takes
//! the shortest. The cost grows with the area, however many regions there are.

use std::collections::BTreeMap;

use crate::grid::{BitGrid, Grid, Regions, UnionFind};
use crate::{Cell, Rect};

/// Two open cells of different regions, to be joined through the rock between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
}

/// The links that make `regions` one, inside `inner`. With `loops`, each region is also linked
/// to the nearest neighbour that it has no link to yet.
pub fn nearest_links(open: &BitGrid, regions: &Regions, inner: Rect, loops: bool) -> Vec<Link> {
    if regions.count() < 2 {
        return Vec::new();
    }
    let mut flood = Flood::new(open, regions, inner);
    let mut joined = UnionFind::new(regions.count());
    let mut tree = Vec::new();
    // For each two regions that have met, the link that is spare, or `None` if the tree has it.
    let mut met = BTreeMap::new();
    while !flood.front.is_empty() && (loops || tree.len() + 1 < regions.count()) {
        let mut meetings = flood.advance();
        if !loops {
            meetings
                .retain(|meeting| joined.find(meeting.regions.0) != joined.find(meeting.regions.1));
        }
        meetings.sort_unstable();
        for meeting in meetings {
            let is_needed = joined.join(meeting.regions.0, meeting.regions.1);
            tree.extend(is_needed.then_some(meeting.link));
            if loops {
                met.entry(meeting.regions).or_insert((!is_needed).then_some(meeting));
            }
        }
    }

    let mut spares: Vec<Meeting> = met.into_values().flatten().collect();
    spares.sort_unstable();
    let mut has_extra = vec![false; regions.count()];
    for Meeting { regions: (a, b), link, .. } in spares {
        if !has_extra[a as usize] || !has_extra[b as usize] {
            tree.push(link);
        }
        (has_extra[a as usize], has_extra[b as usize]) = (true, true);
    }
    tree
}

/// Ordered by length first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    length_squared: i32,
    link: Link,
    /// The lower number first.
    regions: (u32, u32),
}

/// Floor or border, which no flood enters.
const BLOCKED: u32 = 0;
/// Rock that no flood has reached.
const DRY: u32 = 1;
/// Numbers from here on stand for shore cells.
const FIRST_SHORE: u32 = 2;

struct Flood {
    /// For each cell, the number of the shore that its flood came from.
    sources: Grid<u32>,
    /// The cell index and region of each shore.
    shores: Vec<(u32, u32)>,
    /// The cells reached last.
    front: Vec<u32>,
}

impl Flood {
    fn new(open: &BitGrid, regions: &Regions, inner: Rect) -> Self {
        let mut sources = BitGrid::of_rect(open.size(), inner).without(open).to_grid(DRY, BLOCKED);
        let mut shores = vec![(0, 0); FIRST_SHORE as usize];
        let mut front = Vec::new();
        let mut run = 0;
        open.clone().without(&open.interior()).cells().for_each(|cell| {
            // Cells and runs are both in reading order.
            while (i32::from(regions.runs[run].y), i32::from(regions.runs[run].end))
                <= (cell.y, cell.x)
            {
                run += 1;
            }
            let index = sources.index_of(cell) as u32;
            sources[cell] = shores.len() as u32;
            shores.push((index, regions.labels[run]));
            front.push(index);
        });
        Self { sources, shores, front }
    }

    /// Floods one step further and returns where different regions met.
    fn advance(&mut self) -> Vec<Meeting> {
        let mut meetings = Vec::new();
        let mut reached = vec![0; 4 * self.front.len()];
        let mut length = 0;
        for &index in &self.front {
            let source = self.sources[index as usize];
            let (shore, region) = self.shores[source as usize];
            for next in self.sources.neighbor_indexes(index as usize) {
                let other = self.sources[next];
                // No branch: whether a neighbour is dry is as good as random.
                self.sources[next] = std::hint::select_unpredictable(other == DRY, source, other);
                reached[length] = next as u32;
                length += usize::from(other == DRY);

                let (other_shore, other_region) = self.shores[other as usize];
                if std::hint::select_unpredictable(other >= FIRST_SHORE, other_region, region)
                    != region
                {
                    let [from, to] = [shore.min(other_shore), shore.max(other_shore)]
                        .map(|index| self.sources.cell_of(index as usize));
                    meetings.push(Meeting {
                        length_squared: from.distance_squared(to),
                        link: Link { from, to },
                        regions: (region.min(other_region), region.max(other_region)),
                    });
                }
            }
        }
        reached.truncate(length);
        self.front = reached;
        meetings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Drawing;
    use crate::random::{Stage, Stream};
    use crate::{CellKind, Size};

    fn links_of(open: &BitGrid, loops: bool) -> Vec<Link> {
        nearest_links(open, &Regions::of(open), open.bounds().grown(-1), loops)
    }

    #[test]
    fn three_pockets_get_two_links_or_a_ring_of_three() {
        let drawing = Drawing::parse(
            "
            #########
            #..##...#
            #########
            #########
            #########
            #.......#
            #########
        ",
        )
        .unwrap();
        let open = BitGrid::of(&drawing.cells, CellKind::is_walkable);
        let links = links_of(&open, false);
        assert_eq!(links[0], Link { from: Cell::new(2, 1), to: Cell::new(5, 1) });
        assert_eq!(links.len(), 2);
        assert_eq!(links_of(&open, true).len(), 3);
    }

    #[test]
    fn links_are_about_as_short_as_comparing_every_pair_of_cells() {
        for seed in 0..20 {
            let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
            let mut open = BitGrid::new(Size::new(70, 30));
            for _ in 0..12 {
                open.fill(
                    Rect::new(
                        rng.between(1, 64),
                        rng.between(1, 24),
                        rng.between(1, 5),
                        rng.between(1, 5),
                    ),
                    true,
                );
            }
            let regions = Regions::of(&open);
            let cells: Vec<_> = regions
                .iter()
                .flat_map(|(run, region)| run.rect().cells().map(move |cell| (cell, region as u32)))
                .collect();
            let mut pairs: Vec<_> = cells
                .iter()
                .flat_map(|a| cells.iter().map(move |b| (a.0.steps_to(b.0), a.1, b.1)))
                .collect();
            pairs.sort_unstable();
            let mut joined = UnionFind::new(regions.count());
            let shortest: i32 =
                pairs.into_iter().filter(|&(_, a, b)| joined.join(a, b)).map(|pair| pair.0).sum();

            let links = links_of(&open, false);
            assert_eq!(links.len(), regions.count() - 1);
            // Links found in the same round of the flood differ by up to two steps.
            let length: i32 = links.iter().map(|link| link.from.steps_to(link.to)).sum();
            assert!((shortest..=shortest + 4).contains(&length), "{length} against {shortest}");
        }
    }
}
