//! Chooses the stairs between each two storeys.
//!
//! A stair costs what both storeys must change for it, and more if it lies near the place where a
//! player enters the storey. Places along walls are sampled, so the cost does not grow with the map.

use super::fit::Fit;
use super::settings::StackSettings;
use super::storey::{Storey, Well, any_cell};
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::Stair;
use crate::{Cell, Direction, Error, Rect, Result};

/// How many floor cells tell how far from the way in a stair can be.
const REACH_SAMPLES: usize = 24;
/// A stair is far enough at this many percent of that distance.
const FAR_ENOUGH: i32 = 70;
/// The cost of a stair right at the way in.
const NEARNESS_COST: i32 = 48;
/// The steps between two stairs that join the same storeys.
const SPACING: i32 = 10;
/// Sampling stops at once at the first cost, and after [`PATIENCE`] samples at the second.
const GOOD_COSTS: [i32; 2] = [1, 3];
const PATIENCE: usize = 24;
const MOST_SAMPLES: usize = 160;
/// How far a sample moves to reach a wall.
const MOST_SLIDE: usize = 12;
/// How many of the cheapest places are dug before the search gives up.
const MOST_DIGS: usize = 24;

/// The first stair of every storey comes before all further ones, so that it always has space.
pub async fn place(
    storeys: &mut [Storey],
    settings: &StackSettings,
    job: &mut Job<'_>,
) -> Result<Vec<Stair>> {
    let (mut stairs, mut searches) = (Vec::new(), Vec::new());
    for storey in 0..storeys.len() - 1 {
        job.checkpoint(1.0).await?;
        let mut rng = job.branch(Stage::Stairs, storey as u32);
        let start = (storey == 0).then(|| {
            storeys[0].carving.marks.first_room.unwrap_or_else(|| storeys[0].sample(&mut rng))
        });
        let mut search = Search { storey, start, settings, rng };
        let found = search.add(storeys, i32::MAX).or_else(|| {
            storeys[storey..=storey + 1]
                .iter_mut()
                .for_each(|it| it.give_up_pieces(it.carving.cells.bounds()));
            search.add(storeys, i32::MAX).map(|(stair, _)| (stair, Fit::OverPiece as i32))
        });
        let Some((stair, cost)) = found else {
            return Err(Error::SeedRefused(format!(
                "storeys {storey} and {} have no place for a stair. Raise size, or lower \
                 stair_length or min_wall_thickness.",
                storey + 1
            )));
        };
        if cost >= Fit::OverPiece as i32 {
            job.warn(format!(
                "the stair from storey {storey} found no place outside the pieces, so some pieces \
                 are changed and lose their scenes. Raise size, or allow procedural rooms."
            ));
        }
        stairs.push(stair);
        searches.push(search);
    }
    let wanted = settings.stair_count;
    for mut search in searches.into_iter().filter(|_| wanted.max > 1) {
        job.checkpoint(1.0).await?;
        for count in 1..search.rng.between(wanted.min, wanted.max) {
            let is_required = count < wanted.min;
            let most = if is_required { Fit::OverPiece } else { Fit::NewRoom };
            if let Some((stair, _)) = search.add(storeys, most as i32 - 1) {
                stairs.push(stair);
                continue;
            }
            if is_required {
                job.warn(format!(
                    "stair_count is {wanted}, but only {count} fit below storey {}. \
                     Lower stair_count, or raise size.",
                    search.storey + usize::from(settings.goes_up)
                ));
            }
            break;
        }
    }
    stairs.sort_by_key(|stair| stair.storey);
    Ok(stairs)
}

/// Looks for stairs from `storey` to the next.
struct Search<'a> {
    storey: usize,
    /// On the first storey, about where the level starts.
    start: Option<Cell>,
    settings: &'a StackSettings,
    rng: Stream,
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: i32,
    stair: Stair,
    fits: [Fit; 2],
}

/// The cells that a new stair keeps away from.
struct Distances {
    /// Where a player enters the first storey of the two, and leaves the second.
    ends: Vec<Cell>,
    far_enough: i32,
    /// The landings of the stairs that join the two storeys already.
    others: Vec<Cell>,
}

impl Distances {
    /// 0 for a cell that is far enough from all.
    fn cost(&self, cell: Cell) -> i32 {
        let cost = |cells: &[Cell], wanted: i32| {
            NEARNESS_COST * (wanted - nearest(cells, cell)).max(0) / wanted.max(1)
        };
        cost(&self.ends, self.far_enough) + cost(&self.others, SPACING)
    }
}

fn nearest(cells: &[Cell], cell: Cell) -> i32 {
    cells.iter().map(|other| other.steps_to(cell)).min().unwrap_or(i32::MAX)
}

impl Search<'_> {
    /// Builds the cheapest stair that was found, and returns it with its cost.
    fn add(&mut self, storeys: &mut [Storey], highest_cost: i32) -> Option<(Stair, i32)> {
        let pair: &mut [Storey; 2] = storeys[self.storey..].first_chunk_mut()?;
        let distances = self.distances(pair);
        let (sampled, best) = self.sample(pair, &distances);
        let highest_sampled = highest_cost.min(Fit::OverPiece as i32 - 1);
        let built = self.build(pair, Vec::from_iter(best), highest_sampled).or_else(|| {
            let rate = |stair| self.rate(pair, &distances, stair, i32::MAX);
            let all = sampled.into_iter().filter_map(rate).collect();
            self.build(pair, all, highest_sampled)
        });
        built.or_else(|| {
            // Only a stair that the level cannot do without is worth a look at every cell.
            let cells = pair[0].carving.frame.inner().cells().filter(|_| highest_cost == i32::MAX);
            let stairs = cells.flat_map(|cell| Direction::ALL.map(|way| self.stair(cell, way, 0)));
            let mut all: Vec<_> =
                stairs.filter_map(|it| self.rate(pair, &distances, it, i32::MAX)).collect();
            self.rng.shuffle(&mut all);
            let is_free = |it: &Candidate| it.cost < Fit::OverPiece as i32;
            let cheapest = all.iter().copied().filter(is_free).collect();
            // Cheap places lie close together and may all fail. So random ones get their turn too.
            all.iter_mut().for_each(|it| it.cost -= it.cost % Fit::OverPiece as i32);
            let (free, over_pieces) = all.into_iter().partition(is_free);
            [cheapest, free, over_pieces]
                .into_iter()
                .find_map(|all| self.build(pair, all, highest_cost))
        })
    }

    fn distances(&mut self, [first, second]: &[Storey; 2]) -> Distances {
        let landings = |storey: &Storey, leads_on: bool| -> Vec<Cell> {
            storey.wells.iter().filter(|it| it.leads_on == leads_on).map(|it| it.landing).collect()
        };
        let ends =
            [landings(first, false), landings(second, true), Vec::from_iter(self.start)].concat();
        let samples = (0..REACH_SAMPLES).map(|_| nearest(&ends, first.sample(&mut self.rng)));
        let far_enough = samples.max().unwrap_or(0) * FAR_ENOUGH / 100;
        Distances { ends, far_enough, others: landings(first, true) }
    }

    /// Some stairs, and the first of the cheapest. The others are seldom needed, so they are not rated.
    fn sample(
        &mut self,
        pair: &[Storey; 2],
        distances: &Distances,
    ) -> (Vec<Stair>, Option<Candidate>) {
        let (mut sampled, mut found, mut best, mut rated) = (Vec::new(), None, i32::MAX, 0);
        for number in 0..MOST_SAMPLES {
            let (end, storey) = (number % 2, &pair[number % 2]);
            let landing = if number % 8 < 6 {
                let (cell, way) = (storey.sample(&mut self.rng), Direction::ALL[self.rng.index(4)]);
                let next =
                    |cell: &Cell| Some(cell.step(way)).filter(|&it| storey.carving.is_open(it));
                std::iter::successors(Some(cell), next).take(MOST_SLIDE).last().unwrap_or(cell)
            } else {
                // A storey of authored pieces has space only around them.
                any_cell(storey.extent.grown(self.settings.stair_length + 2), &mut self.rng)
            };
            if distances.cost(landing) > best.min(Fit::NewRoom as i32) && found.is_some() {
                continue;
            }
            for way in Direction::ALL {
                let stair = self.stair(landing, way, end);
                sampled.push(stair);
                if let Some(candidate) = self.rate(pair, distances, stair, best) {
                    (found, best) = (Some(candidate), candidate.cost);
                }
            }
            rated += 1;
            if best <= GOOD_COSTS[usize::from(rated >= PATIENCE)] {
                break;
            }
        }
        (sampled, found)
    }

    /// The stair that begins at `landing` and leads toward `way`. That landing is its first or second `end`.
    fn stair(&self, landing: Cell, way: Direction, end: usize) -> Stair {
        let last = landing + way.offset() * self.settings.stair_length;
        let facing = if end == 0 { way } else { way.opposite() };
        Stair { storey: self.storey, cells: Rect::spanning(landing.step(way), last), facing }
    }

    fn wells(&self, stair: Stair) -> [Well; 2] {
        stair.ends().map(|(storey, landing, facing)| {
            let leads_on = storey == stair.storey;
            let leads_up = leads_on == self.settings.goes_up;
            Well { cells: stair.cells, landing, facing, leads_up, leads_on }
        })
    }

    /// `None` if `stair` does not fit, or does not cost less than `limit`.
    fn rate(
        &self,
        pair: &[Storey; 2],
        distances: &Distances,
        stair: Stair,
        limit: i32,
    ) -> Option<Candidate> {
        let (wells, mut cost) = (self.wells(stair), distances.cost(stair.from()));
        let mut fit = |end: usize| {
            let fit = (cost < limit).then(|| pair[end].fit(wells[end]))??;
            cost += fit as i32;
            Some(fit)
        };
        let fits = [fit(0)?, fit(1)?];
        (cost < limit).then_some(Candidate { cost, stair, fits })
    }

    fn build(
        &self,
        pair: &mut [Storey; 2],
        mut candidates: Vec<Candidate>,
        highest_cost: i32,
    ) -> Option<(Stair, i32)> {
        candidates.retain(|candidate| candidate.cost <= highest_cost);
        for _ in 0..MOST_DIGS {
            let cheapest = (0..candidates.len()).min_by_key(|&index| candidates[index].cost)?;
            let Candidate { cost, stair, fits } = candidates.swap_remove(cheapest);
            let before = fits.iter().any(|fit| fit.needs_digging()).then(|| pair.clone());
            let wells = self.wells(stair);
            if (0..2).all(|end| pair[end].add_well(wells[end], fits[end]).is_some()) {
                return Some((stair, cost));
            }
            *pair = before?;
        }
        None
    }
}
