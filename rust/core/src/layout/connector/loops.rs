//! Links leftover connectors where that shortens a route.

use super::board::Board;
use super::breach::Breach;
use super::part::{Part, SocketId, State};
use super::{ConnectorLayout, LOOPS, corridors};
use crate::job::Job;
use crate::random::Stage;
use crate::{Cell, Result};

/// The most steps between two connectors that are linked.
const REACH: i32 = 20;
/// How many of the nearest connectors are tried.
const PARTNERS: usize = 3;
/// How far a link may swing out to get around something.
const SWING: i32 = 3;

pub fn link_leftovers(layout: &ConnectorLayout, board: &mut Board, job: &mut Job) -> Result<()> {
    let mut rng = job.branch(Stage::Layout, LOOPS);
    for sockets in board.leftovers().chunks(256) {
        for &from in sockets {
            if board[from].state == State::Open && rng.chance(layout.loop_chance) {
                link(from, board);
            }
        }
        job.progress(0.85)?;
    }
    Ok(())
}

fn link(from: SocketId, board: &mut Board) {
    let place = |id: SocketId| (id.part, board[id].connector.rect.center());
    let to_connector = partners(from, board)
        .filter(|&to| is_far(place(from), place(to), board))
        .find_map(|to| route(from, to, board));
    if let Some(corridor) = to_connector {
        board.place(corridor);
    } else if let Some(breach) = Breach::find(from, REACH / 2, board)
        && is_far(place(from), (breach.target, breach.opening.rect.center()), board)
    {
        breach.dig(board);
    }
}

/// The nearest open sockets of the same width on other parts.
fn partners(from: SocketId, board: &Board) -> impl Iterator<Item = SocketId> {
    let at = board[from].connector;
    let mut near: Vec<_> = board
        .sockets_near(at.rect.grown(REACH), at.width())
        // A front is at hand, and rules out most sockets before they are looked up.
        .filter(|(_, front)| {
            front.center().steps_to(at.rect.center()) <= REACH + board.gap + at.width()
        })
        .map(|(to, _)| to)
        .filter(|&to| to.part != from.part && board[to].state == State::Open)
        .map(|to| (board[to].connector.rect.center().steps_to(at.rect.center()), to))
        .filter(|&(steps, _)| steps <= REACH)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(PARTNERS).map(|(_, to)| to)
}

/// Whether every way between two places, each a part and a cell, is so long that a link would at
/// least halve it. Ways are measured from joint to joint as if nothing stood between, which can
/// only make them seem shorter.
fn is_far(from: (u32, Cell), (goal_part, goal): (u32, Cell), board: &Board) -> bool {
    let limit = 2 * (from.1.steps_to(goal) + 2 * SWING);
    let mut pending = vec![(from, 0)];
    let mut passed: Vec<(SocketId, i32)> = Vec::new();
    while let Some(((part, cell), steps)) = pending.pop() {
        if part == goal_part {
            return false;
        }
        for entrance in board.part(part).sockets.iter().filter_map(|socket| socket.partner()) {
            let next = board[entrance].connector.rect.center();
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

/// Searches the corridors of at most two bends between two sockets for one that fits: first those
/// with one bend or none, then Z shapes from the middle outward, then U shapes.
fn route(from: SocketId, to: SocketId, board: &Board) -> Option<Part> {
    let [from, to] = [from, to].map(|id| board[id].connector);
    let [a, b] = [from, to].map(|end| end.front(board.gap).top_left());
    let ends = [from, to].map(|end| end.mate(board.gap));
    let (width, gap) = (from.width(), board.gap);

    let elbows = [[a, Cell::new(a.x, b.y), b], [a, Cell::new(b.x, a.y), b]];
    let sideways = two_bends(a, b, width, gap);
    let upright = two_bends(a.transposed(), b.transposed(), width, gap)
        .map(|corners| corners.map(Cell::transposed));
    elbows
        .into_iter()
        .map(|corners| corridors::through(&corners, ends))
        .chain(sideways.chain(upright).map(|corners| corridors::through(&corners, ends)))
        .find(|corridor| board.fits(corridor))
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
