//! Repeats a growth that stalls, and reports what is missing if every attempt stalls.

use super::growth::Growth;
use super::kit::Kit;
use super::placed_parts::PlacedParts;
use super::settings::ConnectorLayout;
use super::streams::{FIRST_ATTEMPT, TARGET};
use super::target::GrowthTarget;
use crate::Result;
use crate::base::random::Stream;
use crate::generate::job::Job;

const MAX_ATTEMPTS: u32 = 24;

/// Chance matters little on a level of many rooms. So the attempts end once they have placed this
/// many parts in total, and three times as many as the best attempt.
const PART_BUDGET: usize = 4000;

/// By how many hundredths each attempt shrinks the procedural rooms.
const SHRINK_PER_ATTEMPT: i32 = 2;

/// The first attempt that meets a random target, or else the attempt that comes nearest, and how many
/// parts all attempts placed. `stream` gives each branch of the random numbers.
pub async fn best<'a>(
    layout: &'a ConnectorLayout,
    kit: &'a Kit<'a>,
    stream: impl Fn(&Job, u32) -> Stream,
    job: &mut Job<'_>,
) -> Result<(Growth<'a>, usize)> {
    let target = GrowthTarget::draw(layout, kit, &mut stream(job, TARGET));
    let mut attempt = async |number: u32| -> Result<Growth> {
        let scale = target.scale * (100 - SHRINK_PER_ATTEMPT * number as i32) / 100;
        let rng = stream(job, FIRST_ATTEMPT + number);
        let is_urgent = number >= 2 && number.is_multiple_of(2);
        let mut growth = Growth::new(layout, kit, GrowthTarget { scale, ..target }, is_urgent, rng);
        growth.run(job).await?;
        Ok(growth)
    };

    let mut best = attempt(0).await?;
    let mut spent = best.placed.parts.len();
    for number in 1..MAX_ATTEMPTS {
        if best.lack() == (0, 0) || spent >= PART_BUDGET.max(3 * best.placed.parts.len()) {
            break;
        }
        let next = attempt(number).await?;
        spent += next.placed.parts.len();
        if next.lack() < best.lack() {
            best = next;
        }
    }
    Ok((best, spent))
}

/// Why `placed` is no level.
pub fn failure(layout: &ConnectorLayout, kit: &Kit, placed: &PlacedParts) -> String {
    let Some(entry) = kit.entries.iter().find(|entry| entry.missing(placed) > 0) else {
        if !placed.parts.is_empty() {
            return "its only room has no space for a start and an exit. Raise size or room_count, \
                    or draw the room larger.".into();
        }
        return format!("no room with a start spot fits {}. Raise size.", layout.frame);
    };
    let or_turn = if entry.piece.can_rotate { "" } else { ", turn on can_rotate" };
    format!(
        "piece \"{}\": min_count is {}, but only {} could be placed, as no other open \
         connector of its width had space for its floor of {} within {}. \
         Raise size or room_count{or_turn}, or lower min_count.",
        entry.id,
        entry.piece.min_count,
        placed.uses[entry.index],
        entry.orientations[0].bounds.size(),
        layout.frame
    )
}

pub fn shortfall(layout: &ConnectorLayout, kit: &Kit, wanted: i32, placed: i32) -> String {
    let reason = if placed == kit.most_rooms() {
        "the max_count of its pieces allows no more. Raise a max_count or procedural_share".into()
    } else if kit.entries.is_empty() {
        format!("no more fit {}. Raise size", layout.frame)
    } else {
        format!("no more fit {}. Raise size, give the pieces more connectors", layout.frame)
    };
    let remedy = if layout.fixed_room_count().is_some() { "lower" } else { "set" };
    format!("Placed {placed} of {wanted} rooms, as {reason}, or {remedy} room_count.")
}
