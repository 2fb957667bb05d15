//! Repeats a growth that stalls, and reports what is missing if every attempt stalls.

use super::growth::Growth;
use super::kit::Kit;
use super::placed_parts::PlacedParts;
use super::settings::ConnectorLayout;
use super::streams::FIRST_ATTEMPT;
use super::target::GrowthTarget;
use crate::base::random::Stage;
use crate::generate::job::Job;
use crate::{Result, refuse};

const MAX_ATTEMPTS: u32 = 24;

/// Chance matters little on a level of many rooms. So the attempts end once they have placed this
/// many parts in total, and three times as many as the best attempt.
const PART_BUDGET: usize = 4000;

/// By how many hundredths each attempt shrinks the procedural rooms.
const SHRINK_PER_ATTEMPT: i32 = 2;

/// The first attempt that meets the target, or else the attempt that comes nearest.
pub fn best(
    layout: &ConnectorLayout,
    kit: &Kit,
    target: &GrowthTarget,
    job: &mut Job,
) -> Result<PlacedParts> {
    let lack = |growth: &Growth| {
        let missing = kit.entries.iter().map(|entry| i64::from(entry.missing(&growth.placed)));
        (missing.sum::<i64>(), target.rooms.min(kit.most_rooms()) - growth.rooms)
    };
    let mut attempt = |number: u32| -> Result<Growth> {
        let scale = target.scale * (100 - SHRINK_PER_ATTEMPT * number as i32) / 100;
        let rng = job.branch(Stage::Layout, FIRST_ATTEMPT + number);
        let is_urgent = number >= 2 && number.is_multiple_of(2);
        let mut growth =
            Growth::new(layout, kit, GrowthTarget { scale, ..*target }, is_urgent, rng);
        growth.run(job)?;
        Ok(growth)
    };

    let mut best = attempt(0)?;
    let mut spent = best.placed.parts.len();
    for number in 1..MAX_ATTEMPTS {
        if lack(&best) == (0, 0) || spent >= PART_BUDGET.max(3 * best.placed.parts.len()) {
            break;
        }
        let next = attempt(number)?;
        spent += next.placed.parts.len();
        if lack(&next) < lack(&best) {
            best = next;
        }
    }
    check_required(layout, kit, &best.placed)?;
    if best.rooms < target.rooms {
        job.warn(shortfall(layout, kit, target.rooms, best.rooms));
    }
    Ok(best.placed)
}

fn check_required(layout: &ConnectorLayout, kit: &Kit, placed: &PlacedParts) -> Result<()> {
    if let Some(entry) = kit.entries.iter().find(|entry| entry.missing(placed) > 0) {
        let or_turn = if entry.piece.can_rotate { "" } else { ", turn on can_rotate" };
        refuse!(
            "piece \"{}\": min_count is {}, but only {} could be placed, as no other open \
             connector of its width had space for its floor of {} within {}. \
             Raise size or room_count{or_turn}, or lower min_count.",
            entry.id,
            entry.piece.min_count,
            placed.uses[entry.index],
            entry.orientations[0].bounds.size(),
            layout.frame
        );
    }
    if placed.parts.is_empty() {
        refuse!("no room with a start spot fits {}. Raise size.", layout.frame);
    }
    Ok(())
}

fn shortfall(layout: &ConnectorLayout, kit: &Kit, wanted: i32, placed: i32) -> String {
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
