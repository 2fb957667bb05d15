//! Builds a few whole plans and keeps the best.

use std::ops::Range;

use super::costs;
use super::placer::Placer;
use crate::Result;
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::layout::graph::rooms::corridor::FloorPlan;
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::generate::layout::graph::rooms::template::Template;
use crate::generate::layout::graph::topology::network::Network;
use crate::generate::layout::graph::topology::order::Order;

/// The plans to choose from.
const PLANS: usize = 3;
/// The most attempts, if plans fail, are too large or have a long corridor.
const MAX_ATTEMPTS: usize = 12;
/// Work is counted in candidates, and allowed for each room and for this many more.
const SPARE_ROOMS: usize = 10;
/// The work for each room after which a good plan is kept without a choice.
const USUAL_WORK: usize = 150;
/// The work for each room after which an attempt gives up.
const MOST_WORK: usize = 1200;
/// The work after which a plan with a long corridor is kept, unless the usual work is more.
const LONG_CORRIDOR_WORK: usize = 40_000;
/// The work of all attempts together, beyond that of one attempt that gives up.
const RETRY_WORK: usize = 200_000;
/// How often an attempt may fail at one chain.
const MAX_FAILURES: usize = 14;
const MAX_SLACK: i32 = 6;

/// The part of a job's stage that one search takes.
pub struct Progress<'a, 'b> {
    pub job: &'a mut Job<'b>,
    pub range: Range<f32>,
}

impl Progress<'_, '_> {
    pub async fn checkpoint(&mut self, share: f32) -> Result<()> {
        self.job.checkpoint(self.range.start + share * (self.range.end - self.range.start)).await
    }
}

/// `None` if no attempt placed every room.
pub async fn best_plan(
    network: &Network,
    templates: &[Template<'_>],
    spacing: Spacing,
    rng: &mut Stream,
    progress: &mut Progress<'_, '_>,
) -> Result<Option<FloorPlan>> {
    let [usual, budget] =
        [USUAL_WORK, MOST_WORK].map(|it| it * (network.room_count() + SPARE_ROOMS));
    let smallest: Vec<_> = templates.iter().map(|template| template.smallest()).collect();
    let (mut best, mut plans, mut work) = (None::<(Rating, FloorPlan)>, 0, 0);
    for attempt in 0..MAX_ATTEMPTS {
        let rating = best.as_ref().map(|best| best.0);
        let enough = match rating {
            Some(Rating { overflow: 0, has_long_corridor: false, .. }) if plans >= PLANS => 0,
            Some(Rating { overflow: 0, has_long_corridor: false, .. }) => usual,
            Some(Rating { overflow: 0, .. }) => usual.max(LONG_CORRIDOR_WORK),
            _ => budget + RETRY_WORK,
        };
        if work >= enough {
            break;
        }
        let is_cramped = plans >= PLANS && rating.is_some_and(|it| it.overflow > 0);
        let order = Order::draw(network, rng);
        let templates = if is_cramped { &smallest } else { templates };
        let placer = Placer::new(network, &order, templates, spacing, rng);
        let mut search = Search { placer, order: &order, budget, attempt, furthest: 0 };
        search.add_chains(0..order.chains.len(), progress).await?;
        let placer = search.placer;
        work += placer.work;
        if let Some(plan) = placer.board.to_plan() {
            plans += 1;
            let own = Rating::of(&plan, spacing);
            if rating.is_none_or(|best| own < best) {
                best = Some((own, plan));
            }
        }
    }
    Ok(best.map(|(_, plan)| plan))
}

/// One attempt.
struct Search<'a> {
    placer: Placer<'a>,
    order: &'a Order,
    budget: usize,
    attempt: usize,
    /// The most chains that were ever placed.
    furthest: usize,
}

impl Search<'_> {
    /// Adds chain after chain. Each failure at the same chain takes more of the earlier chains away.
    async fn add_chains(
        &mut self,
        chains: Range<usize>,
        progress: &mut Progress<'_, '_>,
    ) -> Result<bool> {
        let mut done = Vec::new();
        // Each chain that failed and is not placed yet, with its failures. The earliest is last.
        let mut stuck: Vec<(usize, usize)> = Vec::new();
        let mut next = chains.start;
        while next < chains.end {
            let share = self.furthest as f32 / self.order.chains.len() as f32;
            progress.checkpoint((self.attempt as f32 + share) / MAX_ATTEMPTS as f32).await?;
            let (chain, mark) = (&self.order.chains[next], self.placer.board.mark());
            let failures = stuck.last().map_or(0, |it| it.1);
            self.placer.slack = ((failures as i32 + 1) / 2).min(MAX_SLACK);
            let is_placed = if chain.wing_length > 0 {
                Box::pin(self.add_wing(next, progress)).await?
            } else {
                self.placer.add_chain(chain)
            };
            if is_placed {
                done.push((next, mark));
                next += 1 + chain.wing_length;
                stuck.pop_if(|it| it.0 < next);
                self.furthest = self.furthest.max(next);
                continue;
            }
            let failures = 1 + stuck.pop_if(|it| it.0 == next).map_or(0, |it| it.1);
            stuck.push((next, failures));
            if failures > MAX_FAILURES || self.placer.work > self.budget {
                return Ok(false);
            }
            // Every other failure only adds slack, which is cheap and often enough.
            let back = if failures % 2 == 1 { 1 << (failures / 2) } else { 0 };
            let mut kept = done.len().saturating_sub(back);
            if back > 1
                && let Some(step) = chain.steps.first()
            {
                // The room that the chain hangs from seems to be shut in.
                let from = self.placer.board.network.across(step.links[0], step.room);
                let adds_it = |it: &(usize, _)| {
                    self.order.chains[it.0].steps.iter().any(|step| step.room == from)
                };
                kept = kept.min(done.iter().rposition(adds_it).unwrap_or(0));
            }
            if let Some((first, mark)) = done.drain(kept..).next() {
                next = first;
                self.placer.board.undo(mark);
            }
        }
        Ok(true)
    }

    async fn add_wing(&mut self, first: usize, progress: &mut Progress<'_, '_>) -> Result<bool> {
        let chain = &self.order.chains[first];
        let Some((stem, board)) = self.placer.begin_wing(&chain.steps[0]) else { return Ok(false) };
        let outer = std::mem::replace(&mut self.placer.board, board);
        let is_whole = self.add_chains(first + 1..first + 1 + chain.wing_length, progress).await?;
        let wing = std::mem::replace(&mut self.placer.board, outer);
        Ok(is_whole && self.placer.join_wing(&stem, wing))
    }
}

/// Whether a corridor is several rooms long.
pub fn has_long_corridor(plan: &FloorPlan, spacing: Spacing) -> bool {
    Rating::of(plan, spacing).has_long_corridor
}

/// Fields compare in order, and the least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    overflow: i32,
    has_long_corridor: bool,
    cost: i32,
}

impl Rating {
    fn of(plan: &FloorPlan, spacing: Spacing) -> Self {
        let bounds = plan.bounds();
        let floor: usize = plan.rooms.iter().map(|room| room.rect.size().area()).sum();
        let side = (floor / plan.rooms.len()).isqrt() as i32;
        let long = (side + spacing.length.max) * (plan.rooms.len().isqrt() as i32).max(4) / 2;
        let corridors = plan.corridors.iter();
        // The map's size counts against its own floor, or the plan with the smallest rooms would win.
        let spread =
            12 * side * costs::of_bounds(bounds, spacing).min(1 << 16) / floor.isqrt() as i32;
        Self {
            overflow: costs::overflow(bounds.size(), spacing.space),
            has_long_corridor: corridors.clone().any(|corridor| corridor.length > long),
            cost: corridors.map(|corridor| costs::of_corridor(corridor, spacing)).sum::<i32>()
                + spread,
        }
    }
}
