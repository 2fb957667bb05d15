//! Roles on every layout. `ROLE_SEEDS` makes the sweeps longer.

mod boss_floor;
mod drawings;
mod exit_locks;
mod locations;
mod named_rooms;
mod pieces;
mod refusals;
mod secrets;
#[path = "../support/mod.rs"]
mod support;
mod sweeps;
