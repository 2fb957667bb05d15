//! Shortens a maze's dead ends, and turns some of the remaining dead ends into loops.

use crate::base::grid::BitGrid;
use crate::base::random::{Stream, share_of};
use crate::generate::layout::lattice::Links;
use crate::{Cell, Direction};

/// The nodes with one exit, in reading order.
pub fn tips(links: &Links) -> Vec<Cell> {
    BitGrid::of(links, |exits| exits.count() == 1).cells().collect()
}

/// Cuts `share` of a perfect maze's nodes off, a node from every dead end in each round.
/// Two nodes always stay, for the start and the exit.
pub fn pull_back(links: &mut Links, share: f64, rng: &mut Stream) {
    let nodes = links.size().area() as i32;
    let mut to_cut = share_of(nodes, share).min(nodes - 2) as usize;
    let mut tips = tips(links);
    while to_cut > 0 && !tips.is_empty() {
        if tips.len() > to_cut {
            // In reading order, the last round would thin only the top of the map.
            rng.shuffle(&mut tips);
            tips.truncate(to_cut);
        }
        to_cut -= tips.len();
        // Not `retain`, which would branch unpredictably on whether a dead end continues.
        let mut kept = 0;
        for index in 0..tips.len() {
            let tip = tips[index];
            let Some(way) = links[tip].iter().next() else { continue };
            links.unlink(tip, way);
            tips[kept] = tip.step(way);
            kept += usize::from(links[tip.step(way)].count() == 1);
        }
        tips.truncate(kept);
    }
}

/// Joins dead ends to the nearest corridor in a straight line until `share` of them are gone.
pub fn join(links: &mut Links, share: f64, rng: &mut Stream) {
    let mut tips = tips(links);
    let mut to_join = share_of(tips.len() as i32, share);
    rng.shuffle(&mut tips);
    for tip in tips {
        if to_join <= 0 {
            return;
        }
        if links[tip].count() == 1
            && let Some((way, steps)) = nearest_corridor(links, tip, rng)
        {
            let meets_a_tip = links[tip + way.offset() * steps].count() == 1;
            links.link_run(tip, way, steps);
            to_join -= 1 + i32::from(meets_a_tip);
        }
    }
}

/// The way and the steps from `tip` to another open node. Straight ahead wins a tie, since a turn
/// often closes a loop around a single pillar.
fn nearest_corridor(links: &Links, tip: Cell, rng: &mut Stream) -> Option<(Direction, i32)> {
    let ahead = links[tip].iter().next()?.opposite();
    let side = ahead.turned(if rng.chance(0.5) { 1 } else { -1 });
    let ways = [ahead, side, side.opposite()];
    let reached = |way: Direction, steps| tip + way.offset() * steps;
    (1..)
        .take_while(|&steps| ways.iter().any(|&way| links.bounds().contains(reached(way, steps))))
        .flat_map(|steps| ways.map(|way| (way, steps)))
        .find(|&(way, steps)| links.is_open(reached(way, steps)))
}
