//! Finds a place for the required pieces when a seed's own attempts found none.
//!
//! A search with fixed random numbers decides whether the settings can be met, so its answer is the
//! same for every seed. The level that it finds is also the last resort of every seed.

use super::growth::Growth;
use super::kit::Kit;
use super::settings::ConnectorLayout;
use super::streams::FIRST_REDRAW;
use super::target::GrowthTarget;
use super::{attempts, dead_ends};
use crate::Result;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;

const MAX_DRAWS: u32 = 1024;
/// A search ends once it has placed this many parts, and has made [`MIN_DRAWS`] draws.
const PART_BUDGET: usize = 20_000;
const MIN_DRAWS: u32 = 8;
/// Settings that a tenth of all seeds can meet are missed by this many once in a thousand times.
const FIXED_SEEDS: i64 = 64;
/// How many more draws may look for the full number of rooms, once the required pieces fit.
const DRAWS_FOR_ROOMS: u32 = 24;

/// A playable growth, or `None` if the settings allow none.
pub async fn grow<'a>(
    layout: &'a ConnectorLayout,
    kit: &'a Kit<'a>,
    job: &mut Job<'_>,
) -> Result<Option<Growth<'a>>> {
    if job.expects_refusal() {
        return Ok(None);
    }
    let (own, last_resort) = match search(layout, kit, 0, |_, it| Stream::fixed(it), job).await? {
        Some(found) => {
            let stream = |job: &Job, number| job.branch(Stage::Layout, FIRST_REDRAW + number);
            (search(layout, kit, DRAWS_FOR_ROOMS, stream, job).await?, found)
        }
        // Every fixed draw failed, so the seed's own draws are not worth their time.
        None => match try_fixed_seeds(layout, kit, job).await? {
            Some(found) => (None, found),
            None => return Ok(None),
        },
    };
    if own.is_none() {
        job.warn(format!(
            "The pieces with a min_count barely fit {}, so this seed has the same rooms as some \
             other seeds. Raise size or room_count, or lower a min_count.",
            layout.frame
        ));
    }
    Ok(own.or(Some(last_resort)))
}

/// The first playable growth from the usual attempts of some fixed seeds. The draws of [`search`] lean
/// toward more rooms, and those can take the space that a required dead end needs.
async fn try_fixed_seeds<'a>(
    layout: &'a ConnectorLayout,
    kit: &'a Kit<'a>,
    job: &mut Job<'_>,
) -> Result<Option<Growth<'a>>> {
    let mut spent = 0;
    for seed in 1..=FIXED_SEEDS {
        let stream = |_: &Job, branch| Stream::new(seed, 0, Stage::Layout, branch);
        let (growth, parts) = attempts::best(layout, kit, stream, job).await?;
        if growth.is_playable() {
            return Ok(Some(growth));
        }
        spent += parts;
        if spent >= PART_BUDGET {
            break;
        }
    }
    Ok(None)
}

/// The playable growth that lacks the fewest rooms, among the first and `extra_draws` more.
async fn search<'a>(
    layout: &'a ConnectorLayout,
    kit: &'a Kit<'a>,
    extra_draws: u32,
    stream: impl Fn(&Job, u32) -> Stream,
    job: &mut Job<'_>,
) -> Result<Option<Growth<'a>>> {
    let (mut best, mut spent, mut last) = (None::<Growth>, 0, MAX_DRAWS);
    for number in 0..MAX_DRAWS {
        let mut growth = draw(layout, kit, number, stream(job, number));
        growth.run(job).await?;
        // A level of one cell has no place for an exit, unless it gets a dead end.
        if growth.lack().0 == 0 && !growth.is_playable() && layout.alcove_chance > 0.0 {
            dead_ends::add_everywhere(kit, &mut growth.placed, &mut stream(job, number));
        }
        spent += growth.placed.parts.len();
        if growth.is_playable() && best.as_ref().is_none_or(|best| growth.lack() < best.lack()) {
            last = last.min(number + extra_draws);
            best = Some(growth);
        }
        let is_complete = best.as_ref().is_some_and(|best| best.lack() == (0, 0));
        if is_complete || number >= last || spent >= PART_BUDGET && number >= MIN_DRAWS {
            break;
        }
    }
    Ok(best)
}

/// A growth with a target of its own, because a profile or a room count can rule a piece out. Later
/// draws may have smaller rooms, which leave more space, and more rooms, which have more connectors.
fn draw<'a>(layout: &'a ConnectorLayout, kit: &'a Kit, number: u32, mut rng: Stream) -> Growth<'a> {
    let mut target = GrowthTarget::draw(layout, kit, &mut rng);
    let freedom = number.min(60) as i32;
    target.scale = target.scale * (100 - rng.between(0, freedom)) / 100;
    if layout.fixed_room_count().is_none() {
        target.rooms = target.rooms.saturating_add(rng.between(0, freedom / 10));
        target.rooms = target.rooms.min(kit.most_rooms());
    }
    Growth::new(layout, kit, target, !number.is_multiple_of(4), rng)
}
