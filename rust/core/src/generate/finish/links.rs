//! Finds where separate regions come nearest to each other.
//!
//! All regions flood the rock at once, one step in each round. Where two floods meet, their two
//! source cells are a candidate link, and a spanning tree takes the shortest candidates. The cost
//! grows with the map's area, however many regions there are.

use std::collections::BTreeMap;

use super::nearest_regions::{Label, NearestRegions};
use crate::base::grid::{BitGrid, Regions, UnionFind};
use crate::base::lists::Lists;
use crate::{Cell, Direction, Rect};

/// Two open cells of different regions, to be joined through the rock between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
}

/// The links inside `inner` that connect all `regions`. With `loops`, each region is also linked to
/// its nearest neighbour among those not yet linked to the region.
pub fn nearest_links(open: &BitGrid, regions: &Regions, inner: Rect, loops: bool) -> Vec<Link> {
    match regions.count() {
        ..2 => Vec::new(),
        2..=0xffff => links_by::<u16>(open, regions, inner, loops),
        _ => links_by::<u32>(open, regions, inner, loops),
    }
}

fn links_by<L: Label>(open: &BitGrid, regions: &Regions, inner: Rect, loops: bool) -> Vec<Link> {
    let nearest = NearestRegions::<L>::of(regions, open.size());
    let (frontiers, rounds) = frontiers(&nearest, inner);
    let mut joined = UnionFind::new(regions.count());
    let mut tree = Vec::new();
    // For each pair of regions that have met: their unused link, or `None` if the tree uses the
    // link.
    let mut met = BTreeMap::new();
    for round in 0..rounds {
        if !loops && tree.len() + 1 == regions.count() {
            break;
        }
        let mut meetings = Vec::new();
        for pair in frontiers.get(round) {
            let owner = |end: usize| -> u32 { nearest.owners[pair[end] as usize].into() };
            let (a, b) = (owner(0), owner(1));
            let regions = (a.min(b), a.max(b));
            let is_new =
                if loops { !met.contains_key(&regions) } else { joined.find(a) != joined.find(b) };
            if is_new {
                let cells = pair.map(|index| nearest.owners.cell_of(index as usize));
                meetings.push(Meeting::of(cells.map(|it| nearest.source(it, open)), regions));
            }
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

impl Meeting {
    fn of(mut ends: [Cell; 2], regions: (u32, u32)) -> Self {
        ends.sort_unstable_by_key(|end| (end.y, end.x));
        let [from, to] = ends;
        Self { length_squared: from.distance_squared(to), link: Link { from, to }, regions }
    }
}

/// The pairs of neighbouring cells in `inner` where two floods meet, listed by round, and the
/// number of rounds.
fn frontiers<L: Label>(
    NearestRegions { steps, owners }: &NearestRegions<L>,
    inner: Rect,
) -> (Lists<[u32; 2]>, usize) {
    let inside = BitGrid::of_rect(owners.size(), inner);
    let mut pairs = Vec::new();
    for (changes, way) in [
        (BitGrid::changes_in_rows(owners), Direction::Right),
        (BitGrid::changes_in_columns(owners), Direction::Down),
    ] {
        let pair = |cell: Cell| [cell - way.offset(), cell].map(|it| owners.index_of(it) as u32);
        pairs.extend(changes.and(&inside).and(&inside.shifted(way)).cells().map(pair));
    }
    let round = |[a, b]: [u32; 2]| steps[a as usize].min(steps[b as usize]) as usize;
    let rounds = (inner.width + inner.height) as usize;
    (Lists::collect(rounds, || pairs.iter().map(|&pair| (round(pair), pair))), rounds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Stage, Stream};
    use crate::map::drawing::Drawing;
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
    fn more_regions_than_16_bits_can_number_are_all_linked() {
        let mut open = BitGrid::new(Size::new(523, 523));
        Rect::new(0, 0, 260, 260).cells().for_each(|it| open.set(it * 2 + Cell::new(1, 1), true));
        let links = links_of(&open, false);
        assert_eq!(links.len(), 260 * 260 - 1);
        assert!(links.iter().all(|link| link.from.steps_to(link.to) == 2));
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
