//! Closes every connector that is still open, with a dead end or with plain wall.

use smallvec::smallvec;

use super::board::Board;
use super::breach::Breach;
use super::kit::{Appetite, Kit, Wish};
use super::part::{Part, Socket, SocketId, Source, State};
use super::{ConnectorLayout, DEAD_ENDS};
use crate::Result;
use crate::job::Job;
use crate::map::AreaKind;
use crate::random::{Stage, Stream};

/// The most cells that an alcove reaches past its joint. A deeper one looks like a corridor that
/// was never finished.
const MAX_DEPTH: i32 = 2;
/// The thickest rock past its joint that a dead end breaks through to another piece.
const BREACH_REACH: i32 = 4;

pub fn close_leftovers(
    layout: &ConnectorLayout,
    kit: &Kit,
    board: &mut Board,
    job: &mut Job,
) -> Result<()> {
    let mut rng = job.branch(Stage::Layout, DEAD_ENDS);
    for sockets in board.leftovers().chunks(256) {
        for &socket in sockets {
            if board[socket].state != State::Open {
                continue;
            }
            // A corridor that leads nowhere should at least lead to something.
            let part = board.part(socket.part);
            let is_blind = part.kind == AreaKind::Corridor && part.neighbors().count() < 2;
            if rng.chance(layout.alcove_chance) || is_blind && layout.alcove_chance > 0.0 {
                add_dead_end(socket, kit, board, &mut rng);
            }
            if board[socket].state == State::Open {
                board[socket].state = State::Shut;
            }
        }
        job.progress(0.9)?;
    }
    Ok(())
}

fn add_dead_end(socket: SocketId, kit: &Kit, board: &mut Board, rng: &mut Stream) {
    let (at, kind) = (board[socket].connector, AreaKind::DeadEnd);
    if !rng.chance(kit.procedural_chance(kind)) {
        let wish =
            Wish { kind, appetite: Appetite::Any, only_missing: false, is_last_chance: false };
        let entries = kit.in_order(wish, board, rng);
        if let Some(part) = entries.iter().find_map(|entry| entry.join(at, board, |_| true, rng)) {
            board.place(part);
            return;
        }
    }
    if kit.has_procedural(kind) {
        add_alcove(socket, board, rng);
    }
}

/// Digs on from `socket` for a few cells, and through to another piece if that is what it meets.
fn add_alcove(socket: SocketId, board: &mut Board, rng: &mut Stream) {
    let at = board[socket].connector;
    let depth = rng.between(1, MAX_DEPTH);
    if let Some(breach) = Breach::find(socket, BREACH_REACH, board) {
        return breach.dig(board);
    }
    let alcove = |depth| Part {
        source: Source::Alcove,
        kind: AreaKind::DeadEnd,
        hull: smallvec![at.ahead(board.gap, depth)],
        sockets: smallvec![Socket::new(at.mate(board.gap))],
    };
    if let Some(alcove) = (1..=depth).rev().map(alcove).find(|alcove| board.fits(alcove)) {
        board.place(alcove);
    }
}
