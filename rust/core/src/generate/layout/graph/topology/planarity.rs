//! The left-right planarity test of de Fraysseix and Rosenstiehl, in the form that Brandes gave it.
//!
//! A depth-first search makes each link a tree link, which leads down, or a back link, which leads
//! up. A graph lies flat if each back link can pass left or right of the tree without a crossing.
//! The layout needs the order of the links. `rustworkx-core` only answers yes or no, and `jgrapht`,
//! which gives the order, has a copyleft licence.

use super::network::Network;

/// Each room's links in an order around the room in which no links cross. `None` if there is no
/// such order.
pub fn links_around_rooms(network: &Network) -> Option<Vec<Vec<usize>>> {
    let (rooms, links) = (network.room_count(), network.ends.len());
    let mut test = Test {
        network,
        heights: vec![None; rooms],
        parents: vec![None; rooms],
        leaving: vec![Vec::new(); rooms],
        links: vec![Directed::default(); links],
        conflicts: Vec::new(),
    };
    let mut roots = Vec::new();
    for room in 0..rooms {
        if test.heights[room].is_none() {
            roots.push(room);
            test.direct(room, 0);
        }
    }
    test.sort_by_nesting();
    roots.iter().try_for_each(|&root| test.choose_sides(root))?;
    for link in 0..links {
        if test.settle_side(link) {
            test.links[link].nesting *= -1;
        }
    }
    test.sort_by_nesting();
    let (mut around, mut beside) = (test.leaving.clone(), vec![[0; 2]; rooms]);
    roots.iter().for_each(|&root| test.insert_arrivals(root, &mut around, &mut beside));
    Some(around)
}

/// A link, in the direction that the search took it.
#[derive(Clone, Default)]
struct Directed {
    to: Option<usize>,
    /// The two least heights that back links reach from this link or from below it.
    low: [usize; 2],
    nesting: i64,
    /// A back link that reaches `low[0]`.
    lowest_return: Option<usize>,
    /// The link whose side `is_flipped` is relative to.
    reference: Option<usize>,
    is_flipped: bool,
}

/// The first and the last of a chain of back links that share a side.
#[derive(Clone, Copy, Default)]
struct Interval {
    low: Option<usize>,
    high: Option<usize>,
}

/// Two intervals that must be on opposite sides.
type Conflict = [Interval; 2];

struct Test<'a> {
    network: &'a Network,
    heights: Vec<Option<usize>>,
    /// The tree link into each room.
    parents: Vec<Option<usize>>,
    leaving: Vec<Vec<usize>>,
    links: Vec<Directed>,
    conflicts: Vec<Conflict>,
}

impl Test<'_> {
    fn direct(&mut self, room: usize, height: usize) {
        self.heights[room] = Some(height);
        for &link in &self.network.links_of[room] {
            if self.links[link].to.is_some() {
                continue;
            }
            let next = self.network.across(link, room);
            self.leaving[room].push(link);
            self.links[link].to = Some(next);
            self.links[link].low = [self.heights[next].unwrap_or(height), height];
            if self.heights[next].is_none() {
                self.parents[next] = Some(link);
                self.direct(next, height + 1);
            }
            let low = self.links[link].low;
            self.links[link].nesting = 2 * low[0] as i64 + i64::from(low[1] < height);
            if let Some(parent) = self.parents[room] {
                let own = &mut self.links[parent].low;
                *own = match low[0].cmp(&own[0]) {
                    std::cmp::Ordering::Less => [low[0], own[0].min(low[1])],
                    std::cmp::Ordering::Equal => [own[0], own[1].min(low[1])],
                    std::cmp::Ordering::Greater => [own[0], own[1].min(low[0])],
                };
            }
        }
    }

    fn sort_by_nesting(&mut self) {
        for links in &mut self.leaving {
            links.sort_by_key(|&link| self.links[link].nesting);
        }
    }

    /// The room below `link`, if it is a tree link.
    fn child(&self, link: usize) -> Option<usize> {
        self.links[link].to.filter(|&to| self.parents[to] == Some(link))
    }

    fn low(&self, link: Option<usize>) -> Option<usize> {
        link.map(|link| self.links[link].low[0])
    }

    fn refer(&mut self, link: Option<usize>, to: Option<usize>) {
        if let Some(link) = link {
            self.links[link].reference = to;
        }
    }

    fn choose_sides(&mut self, room: usize) -> Option<()> {
        for index in 0..self.leaving[room].len() {
            let (link, bottom) = (self.leaving[room][index], self.conflicts.len());
            if let Some(child) = self.child(link) {
                self.choose_sides(child)?;
            } else {
                self.links[link].lowest_return = Some(link);
                let alone = Interval { low: Some(link), high: Some(link) };
                self.conflicts.push([Interval::default(), alone]);
            }
            if let Some(parent) = self.parents[room]
                && self.low(Some(link)) < self.heights[room]
            {
                if index == 0 {
                    self.links[parent].lowest_return = self.links[link].lowest_return;
                } else {
                    self.add_constraints(link, parent, bottom)?;
                }
            }
        }
        if let Some(parent) = self.parents[room] {
            self.drop_returns(parent, self.network.across(parent, room));
        }
        Some(())
    }

    /// Puts the back links of `link` on one side, and the earlier ones that they would cross on the
    /// other.
    fn add_constraints(&mut self, link: usize, parent: usize, bottom: usize) -> Option<()> {
        let [mut left, mut right] = Conflict::default();
        while self.conflicts.len() > bottom {
            let own = match self.conflicts.pop()? {
                [Interval { high: None, .. }, own] | [own, Interval { high: None, .. }] => own,
                _ => return None,
            };
            if self.low(own.low) > self.low(Some(parent)) {
                self.extend(&mut right, own);
            } else {
                self.refer(own.low, self.links[parent].lowest_return);
            }
        }
        while let Some(&[a, b]) = self.conflicts.last() {
            let crosses = |side: Interval| self.low(side.high) > self.low(Some(link));
            let (crossing, other) = match (crosses(a), crosses(b)) {
                (false, false) => break,
                (true, false) => (a, b),
                (false, true) => (b, a),
                (true, true) => return None,
            };
            self.conflicts.pop();
            self.extend(&mut right, other);
            self.extend(&mut left, crossing);
        }
        if left.high.or(right.high).is_some() {
            self.conflicts.push([left, right]);
        }
        Some(())
    }

    fn extend(&mut self, interval: &mut Interval, lower: Interval) {
        if lower.high.is_some() {
            self.refer(interval.low, lower.high);
            *interval = Interval { low: lower.low, high: interval.high.or(lower.high) };
        }
    }

    /// Forgets the back links that end in `room`, once the search has come back up `link`.
    fn drop_returns(&mut self, link: usize, room: usize) {
        while let Some(&[left, right]) = self.conflicts.last() {
            let lowest = [left.low, right.low].into_iter().filter_map(|it| self.low(it)).min();
            if lowest != self.heights[room] {
                break;
            }
            self.conflicts.pop();
            left.low.into_iter().for_each(|low| self.links[low].is_flipped = true);
        }
        let Some(mut sides) = self.conflicts.pop() else { return };
        for side in 0..2 {
            while let Some(high) = sides[side].high.filter(|&it| self.links[it].to == Some(room)) {
                sides[side].high = self.links[high].reference;
            }
            if let Interval { low: Some(low), high: None } = sides[side] {
                self.links[low].reference = sides[1 - side].low;
                self.links[low].is_flipped = true;
                sides[side].low = None;
            }
        }
        self.conflicts.push(sides);
        if self.low(Some(link)) < self.heights[room] {
            let [left, right] = sides.map(|side| side.high);
            self.links[link].reference =
                if self.low(left) > self.low(right) { left } else { right };
        }
    }

    /// Makes the link's side absolute. True for the left.
    fn settle_side(&mut self, link: usize) -> bool {
        let mut chain = vec![link];
        while let Some(next) = self.links[chain[chain.len() - 1]].reference.take() {
            chain.push(next);
        }
        chain.into_iter().rev().fold(false, |is_left, link| {
            self.links[link].is_flipped ^= is_left;
            self.links[link].is_flipped
        })
    }

    /// Adds each link to the list of the room that it leads to. `beside` holds for each room the
    /// links before and after which the next back link goes.
    fn insert_arrivals(&self, room: usize, around: &mut [Vec<usize>], beside: &mut [[usize; 2]]) {
        for &link in &self.leaving[room] {
            let to = self.network.across(link, room);
            if self.child(link).is_some() {
                around[to].insert(0, link);
                beside[room] = [link; 2];
                self.insert_arrivals(to, around, beside);
                continue;
            }
            let side = usize::from(!self.links[link].is_flipped);
            let place = around[to].iter().position(|&other| other == beside[to][side]);
            around[to].insert(place.expect("the search came down that link") + side, link);
            if side == 0 {
                beside[to][0] = link;
            }
        }
    }
}
