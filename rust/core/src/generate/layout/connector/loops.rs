//! Links unused connectors where the link shortens a route.

use super::corridors;
use super::part::{ConnectorId, Part, State};
use super::placed_parts::PlacedParts;
use super::settings::ConnectorLayout;
use super::streams::LOOPS;
use super::tunnel::Tunnel;
use crate::base::random::Stage;
use crate::generate::job::Job;
use crate::{Cell, Result};

/// The most steps between two connectors that are linked.
const REACH: i32 = 20;
/// How many of the nearest connectors are tried.
const PARTNERS: usize = 3;
/// How far a link may detour around an obstacle, in cells.
const SWING: i32 = 3;

pub fn link_leftovers(
    layout: &ConnectorLayout,
    placed: &mut PlacedParts,
    job: &mut Job,
) -> Result<()> {
    let mut rng = job.branch(Stage::Layout, LOOPS);
    for connectors in placed.leftovers().chunks(256) {
        for &from in connectors {
            if placed[from].state == State::Open && rng.chance(layout.loop_chance) {
                link(from, placed);
            }
        }
        job.progress(0.85)?;
    }
    Ok(())
}

fn link(from: ConnectorId, placed: &mut PlacedParts) {
    let place = |id: ConnectorId| (id.part, placed[id].connector.rect.center());
    let to_connector = partners(from, placed)
        .filter(|&to| is_far(place(from), place(to), placed))
        .find_map(|to| route(from, to, placed));
    if let Some(corridor) = to_connector {
        placed.place(corridor);
    } else if let Some(tunnel) = Tunnel::find(from, REACH / 2, placed)
        && is_far(place(from), (tunnel.target, tunnel.opening.rect.center()), placed)
    {
        tunnel.dig(placed);
    }
}

/// The nearest open connectors of the same width on other parts.
fn partners(from: ConnectorId, placed: &PlacedParts) -> impl Iterator<Item = ConnectorId> {
    let at = placed[from].connector;
    let mut near: Vec<_> = placed
        .connectors_near(at.rect.grown(REACH), at.width())
        // The index holds each connector's front, which rules out most connectors without a
        // look-up.
        .filter(|(_, front)| {
            front.center().steps_to(at.rect.center()) <= REACH + placed.gap + at.width()
        })
        .map(|(to, _)| to)
        .filter(|&to| to.part != from.part && placed[to].state == State::Open)
        .map(|to| (placed[to].connector.rect.center().steps_to(at.rect.center()), to))
        .filter(|&(steps, _)| steps <= REACH)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(PARTNERS).map(|(_, to)| to)
}

/// Whether a link would at least halve every route between two places, each a part and a cell.
/// Routes are measured from joint to joint without obstacles, so their length is never
/// overestimated.
fn is_far(from: (u32, Cell), (goal_part, goal): (u32, Cell), placed: &PlacedParts) -> bool {
    let limit = 2 * (from.1.steps_to(goal) + 2 * SWING);
    let mut pending = vec![(from, 0)];
    let mut passed: Vec<(ConnectorId, i32)> = Vec::new();
    while let Some(((part, cell), steps)) = pending.pop() {
        if part == goal_part {
            return false;
        }
        for entrance in placed.part(part).connectors.iter().filter_map(|own| own.partner()) {
            let next = placed[entrance].connector.rect.center();
            let steps = steps + cell.steps_to(next);
            if steps + next.steps_to(goal) <= limit
                && !passed.iter().any(|&(id, earlier)| id == entrance && earlier <= steps)
            {
                passed.push((entrance, steps));
                pending.push(((entrance.part, next), steps));
            }
        }
    }
    true
}

/// The first corridor that fits between two connectors. Corridors with at most one bend are tried
/// first, then Z shapes from the middle outward, then U shapes.
fn route(from: ConnectorId, to: ConnectorId, placed: &PlacedParts) -> Option<Part> {
    let [from, to] = [from, to].map(|id| placed[id].connector);
    let [a, b] = [from, to].map(|end| end.front(placed.gap).top_left());
    let ends = [from, to].map(|end| end.counterpart(placed.gap));
    let (width, gap) = (from.width(), placed.gap);

    let elbows = [[a, Cell::new(a.x, b.y), b], [a, Cell::new(b.x, a.y), b]];
    let sideways = two_bends(a, b, width, gap);
    let upright = two_bends(a.transposed(), b.transposed(), width, gap)
        .map(|corners| corners.map(Cell::transposed));
    elbows
        .into_iter()
        .map(|corners| corridors::through(&corners, ends))
        .chain(sideways.chain(upright).map(|corners| corridors::through(&corners, ends)))
        .find(|corridor| placed.fits(corridor))
}

/// The corners of the ways from `a` to `b` whose middle leg runs along a column.
fn two_bends(a: Cell, b: Cell, width: i32, gap: i32) -> impl Iterator<Item = [Cell; 4]> {
    let (left, right, rise) = (a.x.min(b.x), a.x.max(b.x), (a.y - b.y).abs());
    let mut columns: Vec<_> = match rise {
        // The arms of a U need a whole wall between them.
        _ if rise >= width + gap => (left - SWING..=right + SWING).collect(),
        _ if rise >= width => (left..=right).collect(),
        _ => Vec::new(),
    };
    columns.sort_by_key(|x| (2 * x - left - right).abs());
    columns.into_iter().map(move |x| [a, Cell::new(x, a.y), Cell::new(x, b.y), b])
}
