//! Closes every connector that is still open, with a dead end or with plain wall.

use smallvec::smallvec;

use super::kit::{Branching, Kit, PieceFilter};
use super::part::{ConnectorId, Part, PartConnector, Source, State};
use super::placed_parts::PlacedParts;
use super::settings::ConnectorLayout;
use super::streams::DEAD_ENDS;
use super::tunnel::Tunnel;
use crate::Result;
use crate::base::random::{Stage, Stream};
use crate::generate::job::Job;
use crate::map::AreaKind;

/// The most cells that an alcove reaches past its joint. A deeper alcove looks like an unfinished
/// corridor.
const MAX_DEPTH: i32 = 2;
/// The most cells of rock that a dead end digs through to reach another piece.
const TUNNEL_REACH: i32 = 4;

pub fn close_leftovers(
    layout: &ConnectorLayout,
    kit: &Kit,
    placed: &mut PlacedParts,
    job: &mut Job,
) -> Result<()> {
    let mut rng = job.branch(Stage::Layout, DEAD_ENDS);
    for connectors in placed.leftovers().chunks(256) {
        for &connector_id in connectors {
            if placed[connector_id].state != State::Open {
                continue;
            }
            // A corridor with only one joint always gets a dead end, unless alcoves are turned off.
            let part = placed.part(connector_id.part);
            let is_blind = part.kind == AreaKind::Corridor && part.neighbors().count() < 2;
            if rng.chance(layout.alcove_chance) || is_blind && layout.alcove_chance > 0.0 {
                add_dead_end(connector_id, kit, placed, &mut rng);
            }
            if placed[connector_id].state == State::Open {
                placed[connector_id].state = State::Closed;
            }
        }
        job.progress(0.9)?;
    }
    Ok(())
}

/// Gives every open connector a dead end, where one fits.
pub fn add_everywhere(kit: &Kit, placed: &mut PlacedParts, rng: &mut Stream) {
    for connector_id in placed.leftovers() {
        if placed[connector_id].state == State::Open {
            add_dead_end(connector_id, kit, placed, rng);
        }
    }
}

fn add_dead_end(connector_id: ConnectorId, kit: &Kit, placed: &mut PlacedParts, rng: &mut Stream) {
    let (at, kind) = (placed[connector_id].connector, AreaKind::DeadEnd);
    if !rng.chance(kit.procedural_chance(kind)) {
        let filter = PieceFilter {
            kind,
            branching: Branching::Any,
            only_missing: false,
            is_last_chance: false,
        };
        let entries = kit.in_order(filter, placed, rng);
        if let Some(part) = entries.iter().find_map(|entry| entry.join(at, placed, |_| true, rng)) {
            placed.place(part);
            return;
        }
    }
    if kit.has_procedural(kind) {
        add_alcove(connector_id, placed, rng);
    }
}

/// Digs a tunnel from `connector_id` if another piece lies close ahead, and a short alcove
/// otherwise.
fn add_alcove(connector_id: ConnectorId, placed: &mut PlacedParts, rng: &mut Stream) {
    let at = placed[connector_id].connector;
    let depth = rng.between(1, MAX_DEPTH);
    if let Some(tunnel) = Tunnel::find(connector_id, TUNNEL_REACH, placed) {
        return tunnel.dig(placed);
    }
    let alcove = |depth| Part {
        source: Source::Alcove,
        kind: AreaKind::DeadEnd,
        footprint: smallvec![at.ahead(placed.gap, depth)],
        connectors: smallvec![PartConnector::new(at.counterpart(placed.gap))],
    };
    if let Some(alcove) = (1..=depth).rev().map(alcove).find(|alcove| placed.fits(alcove)) {
        placed.place(alcove);
    }
}
