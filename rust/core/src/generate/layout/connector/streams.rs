//! The branches of the layout's random stream. Loops, dead ends and pillars each have a branch, so
//! that their settings never move a room.

pub(super) const TARGET: u32 = 0;

pub(super) const LOOPS: u32 = 1;

pub(super) const DEAD_ENDS: u32 = 2;

pub(super) const PILLARS: u32 = 3;

pub(super) const FIRST_ATTEMPT: u32 = 4;

/// Beyond the branches of all attempts.
pub(super) const FIRST_REDRAW: u32 = 1000;
